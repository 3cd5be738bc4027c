//! Judges whether a value is private, by its label and by how the value starts.

use super::labels::{self, ABSENCE, ATTENDANCE, GRADES, PRESENCE, SCORES};
use super::line_forms::starts_with_name;
use super::policy::{Kind, Policy, Secret};
use crate::text::{fold, is_among, listed, pattern, vocabulary};

/// What is withheld under a label, given the start of what stands under it.
pub fn secret_under(label: &str, value: &str, policy: &Policy, kind: Kind) -> Option<Secret> {
    if label.is_empty() || policy.maps(label) {
        return None;
    }
    let is_ignored = kind == Kind::Notes && policy.ignores(label);
    if is_ignored || labels::is_internal(&vocabulary::folded(label)) {
        return Some(Secret::Line(label.to_owned()));
    }
    // "Ida's grade", "Grade for Ida", "Absent (ill)" and "Absent, ill" are "grade" and "absent".
    let whose =
        pattern!(r"^(?:\w[\w'’-]* )*\w[\w'’-]*['’]s | ?[(（].*| (?:for|from) .*|, \p{Ll}+$");
    // "Présent·e·s" and "Teilnehmer*innen" are "Présents" and "Teilnehmer".
    let label_for_all = pattern!(r"[.·•-]e[.·•-]?(s)$|(?:[*/_]-?i|I)nnen$").replace(label, "$1");
    let words = vocabulary::folded(&whose.replace_all(&label_for_all, ""));
    let is_record = kind == Kind::Notes || !states_rule(value);
    let lists_those_present = (kind == Kind::Notes || words == "present")
        && (labels::is_just(&words, &PRESENCE)
            || labels::asks_who_came(&words) && !is_among(label, "here"))
        && (starts_with_name(value) || is_one_word(value));
    let tells_who_came = labels::tells_how_they_came(&words)
        && (kind == Kind::Notes || words != "people")
        && is_people(value);
    let secret = if labels::is_just(&words, &ABSENCE) || labels::is_just(&words, &ATTENDANCE) {
        is_record.then_some(Secret::Attendees)
    } else if lists_those_present || tells_who_came {
        Some(Secret::Attendees)
    } else if is_among(&words, "votes voters upvotes") && is_people(value) {
        Some(Secret::Line(label.to_owned()))
    } else if labels::is_just(&words, &GRADES) {
        // In medicine, GRADE rates a paper's evidence.
        let is_of_evidence =
            label == "GRADE" && listed!("private.of_evidence").is_in(&fold::words(value));
        (is_record && !is_of_evidence).then_some(Secret::Grades)
    } else if kind == Kind::Notes
        && (labels::is_just(&words, &SCORES) && is_mark(value) || is_european_mark(&words, value))
    {
        Some(Secret::Grades)
    } else {
        None
    };
    secret.filter(|secret| policy.withholds(secret))
}

/// "Attendance is required", "Grade: 50% for the talk"
pub(super) fn states_rule(value: &str) -> bool {
    let rule = pattern!(
        r"(?i)\b(?:required|mandatory|compulsory|optional|voluntary|expected|encouraged|welcome|anyone|based|will|must|should|please)\b|% +\w|\w \([0-9]+%"
    );
    rule.is_match(value)
}

/// "Ida Marn, Wen", but not "Oak Hall", "Zoom" or "B12".
fn is_people(value: &str) -> bool {
    let place = pattern!(
        r"(?i)[0-9/\[]|\b(?:room|hall|building|floor|library|lab|cent(?:re|er)|auditorium|theat(?:re|er)|campus|institute|university|college|school|department|house|street|lounge|cafe|office|raum|salle|sala|aula|zoom|teams|meet|webex|jitsi|discord|slack|skype|youtube|link|yes|no|none|only|see|ask|tb[acd]|\w+days?)\b|[室楼館堂]|会议"
    );
    // What stands in brackets is said of a person: "Odo (from 4pm)".
    let names = value.split('(').next().unwrap_or_default();
    starts_with_name(names) && !place.is_match(names)
}

/// Whether a list starts with one word, as a list of user names does.
fn is_one_word(value: &str) -> bool {
    let first = value.split(',').next().unwrap_or_default();
    first.starts_with(char::is_alphabetic) && !first.contains([' ', '='])
}

/// "B+", "8/10", "72"
fn is_mark(value: &str) -> bool {
    pattern!(r"^(?:[A-F][+−-]?|[1-9][0-9]{0,2}(?:\.[0-9])?(?: ?%| ?(?:/|out of) ?[0-9]+)?)(?:$|[,;.]? \(|[,;.] |\.$)")
        .is_match(value)
}

/// "Note: 1,7" in German, "Note: 17/20" in French, "Nota: 8,5" in Spanish.
fn is_european_mark(words: &str, value: &str) -> bool {
    is_among(words, "note nota voto")
        && pattern!(r"^[0-9]{1,2}(?:[.,][0-9]{1,2})?(?: ?/ ?[0-9]{2})?\.?$").is_match(value)
}
