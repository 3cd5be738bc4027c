//! The lines of an iCalendar file (RFC 5545, 3.1 and 3.3.11).

/// A text as the value of a property.
pub fn escape(text: &str) -> String {
    let text =
        text.replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,").replace('\n', "\\n");
    text.replace(char::is_control, " ")
}

/// The most that a line may hold, without its end.
const LINE_OCTETS: usize = 75;

/// The line, folded between characters at 75 octets and ended by CRLF.
pub fn fold(mut line: &str) -> String {
    let mut folded = String::with_capacity(line.len() + 8);
    let mut room = LINE_OCTETS;
    while line.len() > room {
        let (head, rest) = line.split_at(line.floor_char_boundary(room));
        folded.push_str(head);
        folded.push_str("\r\n ");
        line = rest;
        // The space that marks a continued line counts too.
        room = LINE_OCTETS - 1;
    }
    folded + line + "\r\n"
}
