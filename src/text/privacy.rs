//! Finds e-mail addresses, phone numbers and meeting passwords in text.

use regex::{Captures, NoExpand, Regex};

use super::pattern::pattern;

/// What stands for an address in a sentence, unless the site has its own word.
pub const STAND_IN: &str = "[withheld]";

/// What `site.toml` allows to stay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Allowed {
    /// E-mail addresses and phone numbers.
    pub contacts: bool,
    pub meeting_passwords: bool,
}

impl Allowed {
    /// For copies and messages. What is published passes `resolve/public.rs` instead.
    pub fn scrub(self, text: &str) -> String {
        let text = if self.meeting_passwords {
            text.to_owned()
        } else {
            without_passwords(text, STAND_IN)
        };
        if self.contacts { text } else { without_contacts(&text, STAND_IN) }
    }

    /// As [`Self::scrub`], but sparing a title that is about passwords.
    pub fn scrub_title(self, title: &str) -> String {
        let title =
            if self.meeting_passwords { title.to_owned() } else { title_without_passwords(title) };
        if self.contacts { title } else { without_contacts(&title, STAND_IN) }
    }
}

/// "ida@lab.example", "{ida,wen}@lab.example", "ida [at] lab.example"
const ADDRESS: &str =
    r"(?:mailto:)?(?:\{[^{}\n]*\}|[\w.%+'-]+)(?:@| ?[\[(]at[\])] ?)[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}";

/// A quick test that spares most texts the patterns.
fn may_hold_address(text: &str) -> bool {
    text.contains('@') || text.contains("[at]") || text.contains("(at)")
}

/// For names, affiliations and links, which are no sentences.
pub fn without_emails(text: &str) -> String {
    if !may_hold_address(text) {
        return text.to_owned();
    }
    // "Electronic address: ida@lab.example", as PubMed ends an affiliation
    let address = pattern!(&format!(r"(?i)(?:(?:electronic address|e-?mail): *)?<?{ADDRESS}>?"));
    address.replace_all(text, "").replace(" ()", "")
}

/// An address beside a name or behind a link's words just goes. Elsewhere `stand_in` takes its
/// place, so that the sentence stays whole.
pub fn without_contacts(text: &str, stand_in: &str) -> String {
    if may_hold_address(text) {
        without_phone_numbers(&without_addresses(text, stand_in), stand_in)
    } else {
        without_phone_numbers(text, stand_in)
    }
}

/// The part of [`without_contacts`] that deals with e-mail.
fn without_addresses(text: &str, stand_in: &str) -> String {
    // "[Ida](mailto:ida@lab.example)", or the same in HTML
    let link =
        pattern!(r#"(?i)\[([^\[\]]*)\]\(<?mailto:[^()]*\)|<a\s[^<>]*mailto:[^<>]*>([^<>]*)</a>"#);
    // "Ida <ida@lab.example>"
    let after_name = pattern!(&format!(r"(\p{{Lu}}\p{{L}}*|\p{{Lo}}) ?[<(（](?i:{ADDRESS})[>)）]"));
    let anywhere = pattern!(&format!(r"(?i)<{ADDRESS}>|{ADDRESS}"));
    let text = link.replace_all(text, "$1$2");
    let text = after_name.replace_all(&text, "$1");
    anywhere.replace_all(&text, NoExpand(stand_in)).into_owned()
}

/// The part of [`without_contacts`] that deals with phones.
fn without_phone_numbers(text: &str, stand_in: &str) -> String {
    // "+1 202 555 0143", "0171 2345605", "(202) 555-0143", or any long number after a word such as "Tel."
    let phone = pattern!(
        r"(?<before>^|[\s(:]|(?i:(?-u:\b)(?:tel|phone|mobile|whatsapp)[.:]* ?))(?<number>\+?\(?[0-9](?:[ ()-]{0,2}[0-9]){8,14})(?-u:\b)"
    );
    let replace = |found: &Captures| {
        let before = &found["before"];
        let is_labelled = before.contains(char::is_alphabetic);
        if is_labelled || looks_like_phone_number(&found["number"]) {
            format!("{before}{stand_in}")
        } else {
            found[0].to_owned()
        }
    };
    phone.replace_all(text, replace).into_owned()
}

/// Whether a long number is grouped as phone numbers are, and not as an ISBN is.
fn looks_like_phone_number(number: &str) -> bool {
    pattern!(
        r"^(?:\+|0[1-9][0-9]{1,3} [0-9]{3}|\([0-9]{3}\) ?[0-9]{3}-|[0-9]{3}-[0-9]{3}-[0-9]{4}$)"
    )
    .is_match(number)
}

/// A password goes with its label. In a sentence, `stand_in` takes its place.
pub fn without_passwords(text: &str, stand_in: &str) -> String {
    // The words up to "is" stay: "passcode is [withheld]".
    let replace = |found: &Captures| match pattern!(r"^[^:=]*? is\b").find(&found[0]) {
        Some(opening) => format!("{} {stand_in}", opening.as_str()),
        None => String::new(),
    };
    password_in_words().replace_all(&link_without_password(text), replace).into_owned()
}

/// Titles are about passwords too. So only a value with a digit counts, and never the opening words.
pub fn title_without_passwords(title: &str) -> String {
    let keep_words = |found: &Captures| {
        let is_secret =
            found.get_match().start() > 0 && found[0].contains(|c: char| c.is_ascii_digit());
        if is_secret { String::new() } else { found[0].to_owned() }
    };
    password_in_words().replace_all(&link_without_password(title), keep_words).into_owned()
}

/// Takes the passwords out of the addresses in a text.
pub fn link_without_password(text: &str) -> String {
    // "?pwd=hush", also in the escapes of a link inside a link.
    // Mail filters wrap links, and add the recipient's address.
    let in_link = pattern!(
        r#"(?i)(?:[?&]|&amp;|%3F|%26|-3F|-26)(?:(?:pwd|passcode|password|zak|pin|p)(?:=|%3D|-3D)|data=[^\s&]*%40)[^\s&<>"')\]]*(&?)"#
    );
    let mut text = text.to_owned();
    // Twice, since a match takes the "&" that the next one would start with.
    for _ in 0..2 {
        let is_for_teams = text.contains("teams.");
        text = in_link
            .replace_all(&text, |found: &Captures| rest_of_parameter(found, is_for_teams))
            .into_owned();
    }
    text
}

/// What stays of a link's parameter: the sign that the next parameter needs before it.
fn rest_of_parameter(found: &Captures, is_for_teams: bool) -> String {
    let parameter = &found[0];
    let next_ampersand = &found[1];
    // `p` is a password to Teams, and a page number to everyone else.
    if parameter[1..].starts_with("p=") && !is_for_teams {
        parameter.to_owned()
    } else if parameter.starts_with('?') && !next_ampersand.is_empty() {
        "?".to_owned()
    } else {
        next_ampersand.to_owned()
    }
}

/// Words that only ever head a meeting's password, in the languages of Zoom's and Teams' invitations.
const PASSCODE: &str = "pass ?code|host key|(?:access|door|entry) code|(?:meeting|zoom|teams|webex) password\
    |kenncode|kennwort|zugangscode|wachtwoordcode|toegangscode|code secret|code d['’]accès\
    |contraseña|código de ac?cess?o|código secreto|senha de acesso|codice d(?:['’]|i )accesso\
    |kod dostępu|přístupový kód|lösenkod|adgangskode|tunnuskoodi|geçiş kodu|kode sandi|mật mã\
    |κωδικός πρόσβασης|код доступа|код доступу|секретный код";

/// Words that papers are written on too. They need a colon.
const PASSWORD: &str = "password|pwd|pw|passwort|wachtwoord|mot de passe|clave|senha|parola|hasło|heslo\
    |lösenord|passord|salasana|şifre|jelszó|parolă|lozinka|סיסמה|كلمة المرور|mật khẩu|пароль";

/// The same in scripts that put no space around a word.
const UNSPACED: &str = "(?:会议|會議|入会)?密[码碼]|パスコード|パスワード|비밀번호|암호|รหัสผ่าน";

/// A password with its label.
fn password_in_words() -> &'static Regex {
    pattern!(&{
        // Webex adds a second code: "hush (4874 from phones)".
        let value =
            r#"(?:["“][^"”\n]{1,60}["”]|[0-9]+(?: [0-9]+)+#?|\S+)(?: \([0-9]{4,}[^()]*\))?"#;
        // "abc123", "123 456#"
        let with_digit = r"[*_`]*(?:[0-9]+(?: [0-9]+)+#?|[a-z]*[0-9]\S*)";
        // " (case sensitive)", " for the talk"
        let purpose = r"(?: ?\([^()]*\)| (?:for|to|of|für|pour|para)(?: \w+){1,4}?)?[*_]*";
        // " for the Zoom call", which makes a mere "password" a meeting's
        let call = r" (?:for|to|of) (?:the )?(?:call|meeting|room|zoom|teams|webex|recording)(?: (?:call|meeting|room))?";
        let passcode = format!(
            r"(?:(?:\b(?:meeting |zoom )?(?:{PASSCODE})|passcode)\b{purpose}|\b(?:meeting |zoom )?password{call})"
        );
        let forms = [
            // "Passcode for Zoom: hush", "The passcode is hush", or the code on the next line
            format!(r"{passcode}(?: is\b|[ \t]*[:=：–\n]| - )[\s*_:]*{value}"),
            // "Passcode 4711", but not "the passcode before Monday"
            format!(r"{passcode} +{with_digit}"),
            // "Password: hush"
            format!(r"(?:\b(?:{PASSWORD})|{UNSPACED})[*_]*(?:[ \t]*[:=：]| - )[*_]*\s*{value}"),
            // "password is abc123", "PIN: 123 456#". Without a digit, "Pin: a tracer" is a title.
            format!(r"\b(?:password|pwd|pw|pin)(?: is)?(?: +|[*_]* ?[:=][*_]* *){with_digit}"),
            format!(r"(?:{UNSPACED})[はが是 ]*{with_digit}"),
            // "(passcode hush)", where nothing follows
            format!(r"{passcode} +[^\s.,?]+\)?(?m:$)"),
            // "use 4711 as the passcode"
            r"(?:use )?\b[a-z]*[0-9]\S* as (?:the )?pass(?:code|word)\b".to_owned(),
            // What a phone dials after a number: ",,123#,,,,*456#"
            r"(?:,{2,}\*?[0-9]+#)+".to_owned(),
        ];
        // The marks of bold type that open the label go with it.
        format!(r"(?i)\(?(?:\*\*)?(?:{})", forms.join("|"))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn secrets_go_and_the_rest_stays() {
        for (text, expected) in [
            ("Ida <ida@lab.example>", "Ida"),
            ("Write to ida@lab.example to join.", "Write to [withheld] to join."),
            ("Ask [Ida](mailto:ida@lab.example) or <wen@lab.example>.", "Ask Ida or [withheld]."),
            ("Call +1 202 555 0143 or Tel. 030 1234 5678", "Call [withheld] or Tel. [withheld]"),
            ("ISBN 978 3 16 148410 0, 16:00 +0100", "ISBN 978 3 16 148410 0, 16:00 +0100"),
            ("https://zoom.example/j/1?pwd=a.1&from=x", "https://zoom.example/j/1?from=x"),
            ("Room 4 (Passcode: 123 456", "Room 4"),
            ("Zoom, password is abc123", "Zoom, password is [withheld]"),
            ("Ask for the passcode before Monday.", "Ask for the passcode before Monday."),
            ("Use 771119 as passcode", ""),
            ("线上Passcode: hush", "线上"),
            ("Passcode for Zoom: 771113", ""),
            ("Online (passcode hush)", "Online"),
            ("Password = \"blue whale\"", ""),
            ("Meeting password: abc55 (55526 from phones)", ""),
            ("Ring 07700 900103 or odo [at] lab.example", "Ring [withheld] or [withheld]"),
            ("**Password:** hunter", ""),
            ("A. Passcode\nhush", "A."),
            ("A. The passcode is **hush**", "A. The passcode is [withheld]"),
            ("Meeting password (case sensitive): hush", ""),
            ("Password for Zoom: hush", ""),
            ("PIN: 123 456#", ""),
            ("+12025550143,,,,,,0#,,731004#", "[withheld]"),
            ("Pin: tracing tides", "Pin: tracing tides"),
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

    /// `tests/site/layers.rs` cannot compile the patterns that are put together, so each is used here.
    #[test]
    fn every_assembled_pattern_finds_its_example() {
        assert_eq!(without_emails("Reef Lab. E-mail: ida@lab.example"), "Reef Lab. ");
        assert_eq!(without_emails("Wen Luo (wen [at] lab.example)"), "Wen Luo");
        assert_eq!(without_contacts("Ida Marn (ida@lab.example)", "…"), "Ida Marn");
        assert_eq!(without_contacts("ask ida@lab.example", "…"), "ask …");
        // One for each form of a password with its label.
        for secret in [
            "Passcode for Zoom: hush",
            "Passcode 4711",
            "Password: hush",
            "PIN 4711",
            "パスワードは4711",
            "(passcode hush)",
            "use 4711 as the passcode",
            ",,123#,,,,*456#",
        ] {
            assert_eq!(without_passwords(secret, "…"), "", "{secret}");
        }
    }

    #[test]
    fn passcodes_are_found_in_the_languages_of_invitations() {
        let labels = "Kenncode;Código de acceso;Código de acesso;Code d’accès;Codice d'accesso;Wachtwoordcode;\
            Kod dostępu;Код доступа;Lösenord;Mật mã;Parola;会议密码;密碼;パスコード;암호;비밀번호";
        for label in labels.split(';') {
            assert_eq!(Allowed::default().scrub(&format!("A. {label}: hush")), "A. ", "{label}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_secret_goes_whatever_stands_around_it(
            before in "[a-zé网 ,.*(]{0,20}",
            secret in select(vec!["hush@lab.example", "Passcode: hush", "https://a.example/?pwd=hush", "密码：hush"]),
            after in "[a-gé网 ,.*)\n]{0,20}",
        ) {
            let scrubbed = Allowed::default().scrub(&format!("{before} {secret} {after}"));
            prop_assert_eq!(scrubbed.matches("hush").count(), before.matches("hush").count());
        }
    }

    #[test]
    fn a_title_loses_a_passcode_but_no_words() {
        for title in [
            "Pin: 2 ways to trace",
            "Password: a history",
            "Why a passcode is weak",
            "Beyond the password: keys",
        ] {
            assert_eq!(Allowed::default().scrub_title(title), title);
        }
        assert_eq!(Allowed::default().scrub_title("Tides (passcode 4711)"), "Tides ");
    }
}
