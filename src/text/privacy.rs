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
    let in_link = pattern!(
        r#"(?i)(?:[?&]|&amp;|%3F|%26)(?:pwd|passcode|password|pin|p)(?:=|%3D)[^\s&<>"')\]]*(&?)"#
    );
    let text = in_link.replace_all(text, |found: &regex::Captures| {
        // `p` is a password to Teams, and a page number to everyone else.
        let is_page = found[0][1..].starts_with("p=") && !text.contains("teams.");
        match (is_page, found[1].is_empty()) {
            (true, _) => found[0].to_owned(),
            (_, true) => String::new(),
            _ => found[0][..1].to_owned(),
        }
    });
    let in_words = pattern!(
        r"(?i)\(?\b(?:meeting )?(?:(?:pass ?code|password|passwort|kenncode|mot de passe|access code|pwd|pw|pin)[*_]*[ \t]*[:=：][*_]*\s*(?:[0-9]+(?: [0-9]+)+#?|\S+)|(?:pass ?code|password|pin)(?: is)? +[a-z]*[0-9]\S*)|,,,*\*[0-9]+#"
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
            (
                "Password strength at https://blog.example/?p=3",
                "Password strength at https://blog.example/?p=3",
            ),
        ] {
            assert_eq!(Allowed::default().scrub(text).trim(), expected);
        }
    }
}
