//! Finds attendance and grades in sentences that have no label.

use super::policy::{Policy, Secret};
use crate::text::{has_any_case, pattern};

/// "Ida Marn, Wen and Odo"
const NAMES: &str = r"\p{Lu}\p{Ll}+(?:(?:,? and |, | & |[ -])\p{Lu}\p{Ll}+)*";
/// "ill", "off sick", "on parental leave"
const AWAY: &str = r"ill|(?:off |out )?sick|on (?:\w+ )?leave";

/// "Odo was absent (ill).", "Apologies from Odo.", "👥 Ida, Wen, Odo", but not "Fever was absent in most cases."
pub fn without_attendance(text: &str, policy: &Policy, secrets: &mut Vec<Secret>) -> String {
    if !has_any_case(
        text,
        &[
            "absent",
            "excused",
            "attend",
            "make it",
            "apologies",
            " were present",
            " were there",
            " ill",
            " sick",
            " leave",
            "👥",
        ],
    ) {
        return text.to_owned();
    }
    let sentence = pattern!(&format!(
        r"(?m)(?:{NAMES} (?:(?:was|were) (?:absent|excused|in attendance)|(?:is|was|will be) (?:{AWAY})|attended|could(?: not|n['’]t) (?:attend|make it)|(?:sends?|sent) (?:\w+ )?apologies)(?: today| this week| (?:because|due to|as) [^.\n]*)?|(?:Apologies (?:were received )?from|Attended by) {NAMES})(?: \([^()\n]*\))?(\.|$)|(?:{NAMES}(?:,? and |, | & ){NAMES} were (?:present|there))(?:\.|$)|👥:? (?:{NAMES}, ){{2}}{NAMES}$"
    ));
    if !sentence.is_match(text) {
        return text.to_owned();
    }
    secrets.push(Secret::Attendees);
    sentence.replace_all(text, format!("{}${{1}}", stand_in(policy))).into_owned()
}

/// The aside in "Tides (Odo absent)" and "Tides - Odo is on sick leave". In a title it needs the mark before it.
pub fn without_absence(text: &str, is_title: bool) -> String {
    if ![" absent", " ill", " sick", " leave"].iter().any(|word| text.contains(word)) {
        return text.to_owned();
    }
    let aside = pattern!(&format!(
        r"(?m)(?<mark>^ *(?:[-*+] )?|[(,;] ?| [-–—] ){NAMES} (?:is |was |will be )?(?:absent|{AWAY})(?: today| this week)?(?<end>\)|\.?$)"
    ));
    let rest = |found: &regex::Captures| match (&found["mark"], &found["end"]) {
        ("", _) if is_title => found[0].to_owned(),
        ("(" | "( ", _) | (_, "" | ".") => String::new(),
        (_, end) => end.to_owned(),
    };
    let kept = aside.replace_all(text, rest);
    if kept == text { text.to_owned() } else { kept.trim_end_matches(' ').to_owned() }
}

/// "She got a grade of B+.", "Ida got 17/20 for her talk", but not "grade A evidence".
pub fn without_grades(text: &str, policy: &Policy, secrets: &mut Vec<Secret>) -> String {
    // Each form has a group before the grade, and one after it.
    let grade = pattern!(
        r"(?mx) (\b[Gg]raded?\ (?:of\ |is\ |was\ )?) (?:[A-F][+−-]|[0-9]+\ ?/\ ?[0-9]+) (\W|$)
        | (\b[Gg]raded?\ (?:of\ |is\ |was\ )?) [A-F] ([.,;)]|$)
        | (\b(?:got|gets|received|scored|earned)\ (?:an?\ )?) (?:[A-F][+−-]?|[0-9.,]+\ ?(?:/\ ?[0-9]+|%|points)?)
          (\ (?:for|on)\ (?:the|her|his|their)\ (?:talk|presentation|essay|report)\b)"
    );
    if !grade.is_match(text) {
        return text.to_owned();
    }
    secrets.push(Secret::Grades);
    let replacement = format!("${{1}}${{3}}${{5}}{}${{2}}${{4}}${{6}}", stand_in(policy));
    grade.replace_all(text, replacement).into_owned()
}

/// The policy's stand-in, as a replacement must spell it.
fn stand_in(policy: &Policy) -> String {
    policy.stand_in().replace('$', "$$")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_on_a_person_goes_and_one_on_a_paper_stays() {
        for (text, expected) in [
            ("We met. Odo Brell was absent (sick leave). Tides.", "We met. [withheld]. Tides."),
            ("Apologies from Odo and Pia Sorn.", "[withheld]."),
            ("Odo, Pia and Wen attended.", "[withheld]."),
            ("Pia attended a school on tides.", "Pia attended a school on tides."),
            ("Attended by Odo, Pia", "[withheld]"),
            ("👥 Odo Brell, Pia, Wen", "[withheld]"),
            ("Ida got 17.5/20 for the talk.", "Ida got [withheld] for the talk."),
            ("Fever was absent in most cases.", "Fever was absent in most cases."),
            ("The model got 9/10 on the test.", "The model got 9/10 on the test."),
        ] {
            let (policy, mut secrets) = (Policy::default(), Vec::new());
            let rest = without_attendance(text, &policy, &mut secrets);
            assert_eq!(without_grades(&rest, &policy, &mut secrets), expected);
        }
    }
}
