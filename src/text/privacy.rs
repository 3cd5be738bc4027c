//! Takes e-mail addresses and meeting passwords out of text that is about to be published.

/// What `site.toml` allows to stay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Allowed {
    pub emails: bool,
    pub meeting_passwords: bool,
}

impl Allowed {
    pub fn scrub(self, text: &str) -> String {
        let text = if self.emails { text.to_owned() } else { without_emails(text) };
        if self.meeting_passwords { text } else { without_passwords(&text) }
    }
}

pub fn without_emails(text: &str) -> String {
    if !text.contains('@') {
        return text.to_owned();
    }
    let address = pattern!(
        r"(?i)(?:(?:electronic address|e-?mail): *)?<?(?:mailto:)?(?:\{[^{}\n]*\}|[\w.%+'-]+)@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}>?"
    );
    address.replace_all(text, "").replace(" ()", "")
}

fn without_passwords(text: &str) -> String {
    // Mail filters wrap links, and add the recipient's address.
    let in_link = pattern!(
        r#"(?i)(?:[?&]|&amp;|%3F|%26|-3F|-26)(?:(?:pwd|passcode|password|pin|p)(?:=|%3D|-3D)|data=[^\s&]*%40)[^\s&<>"')\]]*(&?)"#
    );
    let mut text = text.to_owned();
    // Twice, since a match takes the "&" that the next one would start with.
    for _ in 0..2 {
        let remove = |found: &regex::Captures| {
            // `p` is a password to Teams, and a page number to everyone else.
            let is_page = found[0][1..].starts_with("p=") && !text.contains("teams.");
            let joint =
                if found[0].starts_with('?') && !found[1].is_empty() { "?" } else { &found[1] };
            if is_page { &found[0] } else { joint }.to_owned()
        };
        text = in_link.replace_all(&text, remove).into_owned();
    }
    // Papers are written on passwords and PINs, so those words need a colon, a meeting or a digit.
    let in_words = pattern!(
        r"(?ix) \(? (?:
            (?: \b(?:meeting\ |zoom\ )?(?:pass\ ?code|kenncode|kennwort|host\ key|code\ secret|contraseña|access\ code)\b
              | \b(?:meeting|zoom)\ password\b | \bpassword\ for\ the\ (?:call|meeting|room|zoom)\b | 会议密码 )
            (?:\ ?\([^()]*\))? [*_]* (?:\ is\b)? [\s*_:=：–-]*
          | (?:\b(?:password|passwort|mot\ de\ passe|pwd|pw|pin)|密码|パスコード|パスワード|비밀번호|암호|código\ de\ acceso) [*_]* (?:[\ \t]*[:=：]|\ -\ ) [*_]* \s*
        ) (?:[0-9]+(?:\ [0-9]+)+\#?|\S+)
        | \b(?:password|pwd|pw|pin)(?:\ is)?\ +[*_`]*[a-z]*[0-9]\S*
        | ,,,*\*[0-9]+\#"
    );
    in_words.replace_all(&text, "").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go_and_the_rest_stays() {
        for (text, expected) in [
            ("Ida <ida@lab.example>", "Ida"),
            ("https://zoom.example/j/1?pwd=a.1&from=x", "https://zoom.example/j/1?from=x"),
            ("Room 4 (Passcode: 123 456", "Room 4"),
            ("Zoom, password is abc123", "Zoom,"),
            ("**Password:** hunter", "**"),
            ("A. Passcode\nhush", "A."),
            ("A. The passcode is **hush**", "A. The"),
            ("Meeting password (case sensitive): hush", ""),
            ("会议密码：hush", ""),
            (
                "https://wrap.example/?u=j_1-3Fpwd-3Dhush&data=05%7Cida%40lab.example",
                "https://wrap.example/?u=j_1",
            ),
            (
                "Password strength at https://blog.example/?p=3",
                "Password strength at https://blog.example/?p=3",
            ),
        ] {
            assert_eq!(Allowed::default().scrub(text).trim(), expected);
        }
    }
}
