//! Finds the passwords of calls and doors in text.

use regex::{Captures, Regex};

use crate::text::{has_any_case, is_among, pattern};

/// A password goes with its label. In a sentence, `stand_in` takes its place.
pub fn without_passwords(text: &str, stand_in: &str) -> String {
    let text =
        without_unlabelled_codes(&link_without_password(&without_keys(text, stand_in)), stand_in);
    let text = without_later_codes(&text, stand_in);
    let replace = |found: &Captures| {
        let words = &found[0];
        let rest = &text[found.get_match().end()..];
        let is_done = words.contains(stand_in) || rest.trim_start().starts_with(stand_in);
        if is_done && !words.contains(char::is_numeric) || only_points_to_it(words, rest) {
            return words.to_owned();
        }
        // The words up to "is" stay: "passcode is [withheld]".
        match pattern!(r"^[^:=]*? is\b").find(words) {
            Some(opening) => format!("{} {stand_in}", opening.as_str()),
            None => String::new(),
        }
    };
    password_in_words().replace_all(&text, replace).into_owned()
}

/// The keys of online services, as code holds them: `API_KEY = "hush"`, or one that is known by its start.
fn without_keys(text: &str, stand_in: &str) -> String {
    let key = pattern!(
        r#"(?x-u) (?<before> (?i:api_?key|token|secret)[a-zA-Z_]* ["']?\]? \ ?[:=]\ ? ["'] ) [\w./+=-]{8,}
        | \b (?: sk- | hf_ | gh[pos]_ | github_pat_ | xox[bp]- | AKIA | AIza ) [\w-]*[A-Z0-9][\w-]{15,}"#
    );
    key.replace_all(text, |found: &Captures| {
        format!("{}{stand_in}", found.name("before").map_or("", |before| before.as_str()))
    })
    .into_owned()
}

/// A code that only its place tells: right after the link to a call, or in `<span class="passcode">`.
fn without_unlabelled_codes(text: &str, stand_in: &str) -> String {
    if !has_any_case(text, &["zoom.", "webex.", "tencent.", "pass", "pwd"]) {
        return text.to_owned();
    }
    let code = pattern!(
        r#"(?ix) (?<link> [./](?:zoom|webex|tencent)\.[^\s<>]+ [\ ,/|(`*-]*\ [(`*]* ) (?:[0-9]{5,8}|(?-i:[a-z]{2,}[0-9]{3,}[a-z0-9]*)) (?<end>[)`*]|\.?(?m:$))
        | (?<tag> <(?:span|code|b|strong|kbd)\ [^<>]*(?:class|id)=["'][^"'<>]*(?:pass(?:code|word)|pwd)[^<>]*> ) [[:graph:]--<]+ (?<close></)"#
    );
    code.replace_all(text, |found: &Captures| {
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        [part("link"), part("tag"), stand_in, part("end"), part("close")].concat()
    })
    .into_owned()
}

/// A code that stands some way after its label: "The passcode has changed to 481024", or after the
/// number of a call: "812 3456 7890 / 481024".
fn without_later_codes(text: &str, stand_in: &str) -> String {
    if !has_any_case(text, &["pass", " code"]) && !pattern!("[0-9] [0-9]{4} ?/").is_match(text) {
        return text.to_owned();
    }
    let code = pattern!(
        r"(?ix) (?<before> \b(?:pass\ ?code|password|(?:access|door|entry)\ code)\ (?:[a-zà-ž'’]+\ ){0,5}?
                  (?:(?:now|was|to|be)\ |[a-zà-ž'’]+\ is\ |(?:[a-zà-ž]+\ ){2}[a-zà-ž]+:\ )[*_`]*
                | \b[0-9]{3}\ [0-9]{3,4}\ [0-9]{4}\ ?/\ ? )
          (?<code> [0-9]{3}\ [0-9]{3}\b | [a-z]*[0-9][\w!\#]* )"
    );
    let replace = |found: &Captures| {
        // "The password was 8 letters long", "The passcode goes to 2027's members"
        let is_number =
            found["code"].len() < 4 || pattern!(r"^(?:19|20)[0-9]{2}$").is_match(&found["code"]);
        if is_number { found[0].to_owned() } else { format!("{}{stand_in}", &found["before"]) }
    };
    code.replace_all(text, replace).into_owned()
}

/// Whether a label and its first word only say where to get the password: "Password: ask Ida".
fn only_points_to_it(words: &str, rest: &str) -> bool {
    let first = words.rsplit([' ', ':', '*']).next().unwrap_or_default();
    let next = rest.strip_prefix(' ').and_then(|rest| rest.split_whitespace().next());
    is_among(first, "ask see same in on via sent available by from please contact check will upon")
        && next.is_some_and(|next| {
            next.starts_with(char::is_alphabetic) && !next.contains(char::is_numeric)
        })
}

/// Titles are about passwords too. So only a value with a digit counts, and the opening words only
/// if they are all there is.
pub fn title_without_passwords(title: &str, stand_in: &str) -> String {
    let keep_words = |found: &Captures| {
        let opens_title = found.get_match().start() == 0 && found[0].len() < title.trim_end().len();
        let is_secret = !opens_title && found[0].contains(|c: char| c.is_ascii_digit());
        // The bracket of "Tides (Zoom pw 4711)" opened before the password.
        let closes_bracket = found[0].ends_with(')') && !found[0].contains('(');
        match (is_secret, closes_bracket) {
            (false, _) => found[0].to_owned(),
            (true, true) => ")".to_owned(),
            (true, false) => String::new(),
        }
    };
    let rest = without_later_codes(&link_without_password(title), stand_in);
    password_in_words().replace_all(&rest, keep_words).into_owned()
}

/// Takes the passwords out of the addresses in a text.
pub fn link_without_password(text: &str) -> String {
    // "?pwd=hush", also in the escapes of a link inside a link.
    // GitHub adds "?token=GHSAT…" to the address of a private file.
    // Mail filters wrap links, and add the recipient's address.
    let in_link = pattern!(
        r#"(?i)(?:[?&#]|&amp;|%3F|%26|-3F|-26)(?:(?:pwd?|pass(?:code|word|wd)?|access[_-]?code|access_token|api_?key|zak|pin|p)(?:=|%3D|-3D)|token=GHSAT|data=[^\s&]*%40)[^\s&<>"')\]]*(&?)"#
    );
    // The path of a chat's webhook is its password.
    let webhook =
        pattern!(r"(hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/[[:word:]/-]+");
    let mut text = webhook.replace_all(text, "$1").into_owned();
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
const PASSWORD: &str = "password|passwd|pwd|pw|p/w|passwort|wachtwoord|mot de passe|clave|senha|parola|hasło|heslo\
    |lösenord|passord|salasana|şifre|jelszó|parolă|lozinka|סיסמה|كلمة المرور|mật khẩu|пароль";

/// What a mere "code" or "key" may open.
const OPENS: &str = "zoom|teams|webex|meeting|join|dial-in|entrance|building|gate|recording";

/// The words for a password in scripts that put no space around a word.
const UNSPACED: &str =
    "(?:会议|會議|入会)?密[码碼]|提取码|パスコード|パスワード|비밀번호|비번|패스워드|암호|รหัสผ่าน";

/// A password with its label.
fn password_in_words() -> &'static Regex {
    pattern!(&{
        // Webex adds a second code: "hush (4874 from phones)".
        let value =
            r#"(?:["“][^"”\n]{1,60}["”]|[0-9]+(?: [0-9]+)+#?|\S+)(?: \([0-9]{4,}[^()]*\))?"#;
        // "abc123", "123 456#"
        let with_digit = r"[*_`]*(?:[0-9]+(?: [0-9]+)+#?|[a-z]*[0-9]\S*)";
        let colon = r" ?[:=：][*_ ]*";
        let end = r"(?:\.?(?m:$)|\.? |[,;)])";
        // " (case sensitive)", " for the talk"
        let purpose = r"(?: ?\([^()]*\)| (?:for|to|of|für|pour|para)(?: [^\s:=：.,]+){1,4}?)?[*_]*";
        // " for the Zoom call", which makes a mere "password" a meeting's
        let call = r" (?:for|to|of) (?:the )?(?:call|meeting|room|zoom|teams|webex|recording)(?: (?:call|meeting|room))?";
        let passcode = format!(
            r"(?:(?:\<(?:meeting |zoom )?(?:{PASSCODE})|passcode)\>{purpose}|\<(?:meeting |zoom )?password{call})"
        );
        let forms = [
            // "Passcode for Zoom: hush", "The passcode is hush", or the code on the next line
            format!(r"{passcode}(?: is\>|[ \t]*[:=：–→\n]| -> | - )[\s*_:]*{value}"),
            // "Passcode 4711", but not "the passcode before Monday"
            format!(r"{passcode} +{with_digit}"),
            // "Password: hush"
            format!(r"(?:\<(?:{PASSWORD})|{UNSPACED})[*_]*(?:[ \t]*[:=：]| - )[*_]*\s*{value}"),
            // "password is abc123", "PIN: 123 456#". Without a digit, "Pin: a tracer" is a title.
            format!(r"\<(?:password|pwd|pw|pin)(?: is)?(?: +|[*_]* ?[:=][*_]* *){with_digit}"),
            format!(r"(?:{UNSPACED})[はが是为為는은 ]*{with_digit}"),
            // "Das Passwort ist abc123", "Пароль 481024"
            format!(
                r"\<(?:{PASSWORD}|{PASSCODE})(?: (?:ist|lautet|est|es|é|è) {with_digit}| [0-9]{{5,}})"
            ),
            // "Zoom code: hush". Without its colon, "Zoom code" may go on in any way.
            format!(
                r"\<(?:{OPENS}) (?:code|pass|key|pin)[*_]*(?:{colon}{value}|(?: is| -)? {with_digit})"
            ),
            // "Pass: hush7a" and "Code: 731015", but not "First pass: 5 minutes" or "Code: word2vec"
            format!(r"\<(?:pass|code)[*_]*(?:{colon}[0-9]{{3}} ?| [0-9]{{5}})[0-9]+#?{end}"),
            format!(r"\<pass[*_]*{colon}(?:[a-z]+|[0-9]+[a-z]+)[0-9][\w!]*{end}"),
            // "🔑 481024"
            format!(r"[🔑🔐🔒]\u{{fe0f}}? *{with_digit}{end}"),
            // "(passcode hush)", where nothing follows
            format!(r"{passcode} +[^\s.,?]+\)?(?m:$)"),
            // "use 4711 as the passcode"
            r"(?:use )?\<[a-z]*[0-9]\S* as (?:the )?pass(?:code|word)\>".to_owned(),
            // What a phone dials after a number: ",,123#,,,,*456#"
            r"(?:,{2,}\*?[0-9]+#)+".to_owned(),
        ];
        // The marks of bold type that open the label go with it.
        let all = format!(r"(?i)\(?(?:\*\*)?(?:{})", forms.join("|"));
        // A word's edge by Unicode's rules makes the search of a text with one "é" very slow.
        all.replace(r"\<", r"(?-u:\b{start-half})").replace(r"\>", r"(?-u:\b{end-half})")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_goes_and_the_rest_stays() {
        for (text, expected) in [
            ("https://zoom.example/j/1?pwd=a.1&from=x", "https://zoom.example/j/1?from=x"),
            ("https://call.example/1?accessCode=731016", "https://call.example/1"),
            ("https://a.example/b.pdf?token=GHSAT0AB", "https://a.example/b.pdf"),
            ("https://a.example/?access_token=a1&token=b2", "https://a.example/?token=b2"),
            ("https://hooks.slack.com/services/T0/B0/a1", "https://hooks.slack.com/services"),
            ("https://zoom.example/j/1#pwd=a1", "https://zoom.example/j/1"),
            ("Room 4 (Passcode: 123 456", "Room 4"),
            ("Zoom, password is abc123", "Zoom, password is …"),
            ("线上Passcode: hush", "线上"),
            ("Online (passcode hush)", "Online"),
            ("A. Passcode\nhush", "A."),
            ("A. The passcode is **hush**", "A. The passcode is …"),
            ("The passcode is now 481024.", "The passcode is now [withheld]."),
            ("The passcode has changed to 481 024", "The passcode has changed to [withheld]"),
            ("New passcode from next week: 481024", "New passcode from next week: [withheld]"),
            ("Password for the slides is reef2027", "Password for the slides is [withheld]"),
            ("The passcode for today was 481024", "The passcode for today was [withheld]"),
            ("Zoom: 812 3456 7890 / 481001", "Zoom: 812 3456 7890 / [withheld]"),
            ("https://sea.zoom.us/j/1 (481024)", "https://sea.zoom.us/j/1 ([withheld])"),
            ("[Call](https://zoom.us/j/1) `reef481`", "[Call](https://zoom.us/j/1) `[withheld]`"),
            ("<span class=\"zoom-pwd\">hush</span>", "<span class=\"zoom-pwd\">[withheld]</span>"),
            ("The Zoom code is 731015 today", "The Zoom code is … today"),
            (
                "https://wrap.example/?u=j_1-3Fpwd-3Dhush&data=05%7Cida%40lab.example",
                "https://wrap.example/?u=j_1",
            ),
        ] {
            assert_eq!(
                without_passwords(text, "[withheld]").trim(),
                expected.replace('…', "[withheld]")
            );
        }
    }

    /// `tests/site/layers.rs` cannot compile a pattern that is put together, so each form is used here.
    #[test]
    fn every_form_of_a_label_is_found() {
        for secret in [
            "Passcode for Zoom: hush",
            "Passcode 4711",
            "Password = \"blue whale\"",
            "**Password:** hunter",
            "Meeting password: abc55 (55526 from phones)",
            "Meeting password (case sensitive): hush",
            "Password for Zoom: hush",
            "PIN: 123 456#",
            "パスワードは4711",
            "Passwort lautet hush7",
            "mot de passe est 4711",
            "Пароль 481024",
            "会议密码为4711",
            "비번: 4711",
            "Zoom code: hush",
            "Gate code 4711",
            "p/w: 481022",
            "Passcode → 481025",
            "Pass: hush7a",
            "(code: 731 015)",
            "code 731015",
            "(passcode hush)",
            "use 4711 as the passcode",
            ",,123#,,,,*456#",
        ] {
            assert_eq!(without_passwords(secret, "…"), "", "{secret}");
        }
    }

    #[test]
    fn words_about_passwords_and_code_stay() {
        for text in [
            "Ask for the passcode before Monday.",
            "Pin: tracing tides",
            "Password: ask Ida.",
            "Passcode: same as last week",
            "The password was 8 letters long.",
            "Password strength at https://blog.example/?p=3",
            "Pass: a route through sea ice",
            "First pass: 5 minutes, second pass: 60min",
            "Code: https://example.org/kelp2",
            "Code: word2vec",
            "https://zoom.us/j/1 (Room 12345)",
            "https://zoom.us/j/1 (SEA120)",
            "https://zoom.us/j/1 (16:00)",
            "Code: 2101.00011",
            "The meeting code of conduct: be kind",
        ] {
            assert_eq!(without_passwords(text, "…"), text);
        }
    }

    #[test]
    fn passcodes_are_found_in_the_languages_of_invitations() {
        let labels = "Kenncode;Código de acceso;Código de acesso;Code d’accès;Codice d'accesso;Wachtwoordcode;\
            Kod dostępu;Код доступа;Lösenord;Mật mã;Parola;会议密码;密碼;パスコード;암호;비밀번호";
        for label in labels.split(';') {
            assert_eq!(without_passwords(&format!("A. {label}: hush"), "…"), "A. ", "{label}");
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
            assert_eq!(title_without_passwords(title, ""), title);
        }
        assert_eq!(title_without_passwords("Tides (passcode 4711)", ""), "Tides ");
    }
}
