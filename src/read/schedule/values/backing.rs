//! The votes and the reasons in an entry that suggests a paper.

use unicode_normalization::UnicodeNormalization;

use super::facts::Facts;
use crate::diagnostic::{Diagnostic, Place};
use crate::model::Backing;
use crate::phrase::{presenters, status};
use crate::read::meaning::{FormPart, Meaning};
use crate::text::pattern;

/// `counts_votes` says that the listing has a label for them, so that a blank means none.
pub fn read(
    facts: &Facts,
    counts_votes: bool,
    place: &Place,
    warnings: &mut Vec<Diagnostic>,
) -> Backing {
    let mut backing = Backing::default();
    if counts_votes {
        backing.votes = Some(0);
    }
    let mut proposers = Vec::new();
    for names in facts.texts(&[Meaning::Proposer, Meaning::Presenter]) {
        proposers.extend(presenters::split(&names));
    }
    for text in facts.texts(&[Meaning::Votes]) {
        match count(&text, &proposers) {
            Some(votes) => backing.votes = Some(backing.votes.unwrap_or(0) + votes),
            None => warnings.push(place.says(
                format!("`{text}` is not a number of votes, so it is not counted"),
                "write a whole number, the voters' names, or +1 for each",
            )),
        }
    }
    let mut reasons = Vec::new();
    for fact in facts.of(&[Meaning::Reason]) {
        let text = fact.value.with_addresses();
        if !status::is_placeholder(&text) {
            reasons.push(text);
        }
    }
    backing.reason = reasons.join("\n\n");
    backing.voter = facts.texts(&[Meaning::Form(FormPart::Voter)]).next();
    backing
}

/// "3", "3 votes", "+1 +1 +1", three thumbs, three handles, or three names besides the `proposers`.
fn count(text: &str, proposers: &[String]) -> Option<usize> {
    // "3", "+3", "3.0", "3 votes", "👍 x3"
    let number = pattern!(r"(?i)^(?:\+|👍 ?[x×]? ?)?([0-9]{1,6})(?:[.,]0)? ?(?:votes?|👍)?$");
    // East Asian keyboards type digits of full width.
    if let Some(found) = number.captures(&text.nfkc().collect::<String>()) {
        return found[1].parse().ok();
    }
    // One stroke of a tally.
    let mark = pattern!(r"\+1|:\+1:|:thumbsup:|[👍✅✓✔⭐★❤+xXI|]");
    let is_tally = !mark.replace_all(text, "").contains(char::is_alphanumeric);
    if is_tally && mark.is_match(text) {
        return Some(mark.find_iter(text).count());
    }
    if status::is_placeholder(text) {
        return Some(0);
    }
    let handle = pattern!(r"\B@[\w-]+");
    if handle.is_match(text) && !handle.replace_all(text, "").contains(char::is_alphanumeric) {
        return Some(handle.find_iter(text).count());
    }
    let names = presenters::split(text);
    let has_common_word = names.iter().any(|name| name.starts_with(char::is_lowercase));
    if text.contains(char::is_numeric) || has_common_word || text.contains('👎') {
        return None;
    }
    Some(names.iter().filter(|name| !proposers.contains(name)).count())
}

#[cfg(test)]
mod tests {
    use super::count;

    #[test]
    fn votes_are_counted_as_people_write_them() {
        for text in [
            "3",
            "+3",
            "3.0",
            "３",
            "3 votes",
            "👍 3",
            "👍👍🏽👍",
            "+1 +1 +1",
            "III",
            "@ida @wen, @odo2",
            "Ida, Pia Sorn, Wen, Odo",
            "Ida, Wen & Odo",
        ] {
            assert_eq!(count(text, &["Pia Sorn".to_owned()]), Some(3), "{text}");
        }
        assert_eq!(count("-", &[]), Some(0));
        for text in ["-2", "2.5", "3/5", "lots", "Ida 👍, Wen 👎"] {
            assert_eq!(count(text, &[]), None, "{text}");
        }
    }
}
