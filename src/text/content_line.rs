//! The lines of an iCalendar file (RFC 5545, 3.1 and 3.3.11).

pub fn escape(text: &str) -> String {
    let text =
        text.replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,").replace('\n', "\\n");
    text.replace(char::is_control, " ")
}

/// The line, folded between characters at 75 octets and ended by CRLF.
pub fn fold(mut line: &str) -> String {
    let mut folded = String::with_capacity(line.len() + 8);
    let mut room = 75;
    while line.len() > room {
        let (head, rest) = line.split_at(line.floor_char_boundary(room));
        folded.push_str(head);
        folded.push_str("\r\n ");
        (line, room) = (rest, 74);
    }
    folded + line + "\r\n"
}
