//! Finds e-mail addresses and phone numbers in text.

use regex::{Captures, NoExpand};

use crate::text::pattern;

/// "ida@lab.example", "{ida,wen}@lab.example", "ida [at] lab.example", or with its "@" escaped
const ADDRESS: &str = r"(?:mailto:)?(?:\{[^{}\n]*\}|[\w.%+'-]+)(?:\\?[@＠]|&#64;| ?[\[(]at[\])] ?)[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}";

/// A quick test that spares most texts the patterns.
fn may_hold_address(text: &str) -> bool {
    text.contains(['@', '＠'])
        || text.contains("&#64;")
        || text.contains("[at]")
        || text.contains("(at)")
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
    // A long number, and the word before it if that tells what the number is.
    let number = pattern!(
        r"(?ix) (?: (?-u:\b)(?<id>id|isbn)[.:*]*\ *
          | (?<label> (?-u:\b)(?:tel|ph|mob|cell|(?:tele|cell)?phone|tel[eé]f[oó]no?|mobile?|handy|portable|whatsapp
              |call|text|ring|sms)(?:\ \w+\ (?:on|at))?(?:\ (?:me|us|no|number|on|at|is))*[.:*]*\ *
            | (?:电话|手机|電話|携帯|전화)\p{Lo}{0,2}[:：\ ]* )
          | (?: ^ | [\s(:：（，,|>*\[\p{Lo}] ) )
          (?<number> \+?\(?[0-9] (?:(?:[\ ()\u{a0}–-]{0,2}|[./])[0-9]){8,14} ) (?-u:\b)"
    );
    let replace = |found: &Captures| {
        let digits = &found["number"];
        let is_phone = match (found.name("id"), found.name("label")) {
            (Some(_), _) => false,
            // "Call 2027-01-12 16:00"
            (_, Some(_)) => !digits.starts_with("20") || digits.find('-') != Some(4),
            _ => looks_like_phone_number(digits),
        };
        if is_phone { found[0].replace(digits, stand_in) } else { found[0].to_owned() }
    };
    number.replace_all(text, replace).into_owned()
}

/// Whether a long number is grouped as phone numbers are, and not as an ISBN or a date is.
fn looks_like_phone_number(number: &str) -> bool {
    pattern!(
        r"(?x)^(?:
            \(?\+[1-9][0-9]*(?:$|[^.0-9]|\.[0-9]+\.)                  # +1 202 555 0143
          | \(?0[1-9][0-9]{0,3}\)?[\ /][0-9]{3} | 0[1-9][0-9]{1,3}-[0-9]{6}  # 0171 2345605
          | (?:1[\ .-])?\(?[2-9][0-9]{2}(?:\)\ ?|[\ .-])[0-9]{3}[\ .-][0-9]{4}(?:$|\ )  # 202.555.0143
          | 0[1-9](?:[\ .-][0-9]{2}){4}                               # 06 39 98 01 43
          | 0[1-9][0-9]{0,2}-[0-9]{3,4}-[0-9]{4}                      # 090-0000-0143
          | (?:1[3-9]|07|01)[0-9][\ -]?[0-9]{4}[\ -]?[0-9]{4}$        # 138 0000 0143
        )"
    )
    .is_match(&number.replace('\u{a0}', " ").replace('–', "-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_goes_and_the_sentence_stays() {
        for (text, expected) in [
            ("Ida <ida@lab.example>", "Ida"),
            ("Ida Marn (ida@lab.example)", "Ida Marn"),
            ("Write to ida@lab.example to join.", "Write to … to join."),
            ("Ask [Ida](mailto:ida@lab.example) or <wen@lab.example>.", "Ask Ida or …."),
            ("Ring 07700 900103 or odo [at] lab.example", "Ring … or …"),
        ] {
            assert_eq!(without_contacts(text, "…"), expected);
        }
        assert_eq!(without_emails("Reef Lab. E-mail: ida@lab.example"), "Reef Lab. ");
        assert_eq!(without_emails("Wen Luo (wen [at] lab.example)"), "Wen Luo");
    }

    #[test]
    fn phone_numbers_are_known_by_their_form_or_their_label() {
        let numbers = "+1 202 555 0143;+1.202.555.0143;(202) 555-0143;202.555.0143;202 555 0143;\
            1-202-555-0143;06 39 98 01 43;06.39.98.01.43;090-0000-0143;0171/2345605;030 1234 5678;\
            07700900103;138 0000 0143;(020) 7946 0143;202–555–0143";
        for number in numbers.split(';') {
            assert_eq!(without_contacts(&format!("Ida, {number}."), "…"), "Ida, ….", "{number}");
        }
        for label in ["Tel. ", "cell: ", "**Phone:** ", "text me on ", "Text Wen at ", "电话："]
        {
            assert_eq!(without_contacts(&format!("{label}2025550143"), "…"), format!("{label}…"));
        }
    }

    #[test]
    fn other_numbers_stay() {
        for text in [
            "ISBN 978 3 16 148410 0, 16:00 +0100",
            "pages 101-143 of the 2019 edition",
            "Meeting ID: 812 555 0143",
            "Call 2027-01-12 16:00",
            "05.01.2027 10.30",
            "05-01-2027 10",
            "0000-0002-1825-0097",
            "10.1145/3292500.3330701 and 2101.00011",
            "a gain of +0.12345678 or +1.234567890 at 192.168.100.200",
        ] {
            assert_eq!(without_contacts(text, "…"), text);
        }
    }
}
