//! Recognises a well-known venue in the name of one edition's proceedings or journal issue.

use super::names::{self, SeriesName};
use crate::config::VenueRule;
use crate::ident::known_venues::{self, KnownVenue};
use crate::text::{fold, is_among, listed, pattern, squeeze};

/// `series` is what [`names::parse`] made of the other two.
pub fn recognise(
    printed: &str,
    event: Option<&str>,
    series: &SeriesName,
) -> Option<&'static KnownVenue> {
    let mut found =
        if series.is_meeting { meeting(printed, series) } else { journal(printed, series) };
    // A workshop's `event` is often its host.
    if found.is_none() && series.is_meeting && !is_side_event(printed) {
        found = meeting(event?, series);
    }
    found.filter(|venue| series.acronym.as_deref().is_none_or(|stated| agrees(stated, venue)))
}

/// Whether it is a workshop, or an event that another hosts. A students' workshop is a track.
pub fn is_side_event(printed: &str) -> bool {
    let name = without_tracks(printed);
    listed!("venues.side_events").is_in(&fold::words(&name))
        || name.contains('@')
        || names::host_phrase(&name).is_some()
}

/// The well-known venue that a rule renames: the one whose name or short name it gives.
pub fn overridden_by(rule: &VenueRule) -> Option<&'static KnownVenue> {
    for name in rule.names() {
        let Some(venue) = known_venues::named(name) else { continue };
        let is_own_name = names::subject(name) == names::subject(venue.name);
        let is_short = venue.short.is_some_and(|short| fold::compact(short) == fold::compact(name));
        if is_own_name || is_short && (*name == rule.name || has_subject(&rule.name, venue)) {
            return Some(venue);
        }
    }
    None
}

/// A journal's name counts only whole: "Nature, Society and Thought" is not Nature.
fn journal(printed: &str, series: &SeriesName) -> Option<&'static KnownVenue> {
    let volume_or_year = pattern!(r"[ ,]+[0-9]{1,4}$| ?['’][0-9]{2}$| \((?:19|20)[0-9]{2}\)$");
    let name = series.without_additions().name;
    known_venues::find(printed).or_else(|| known_venues::find(&volume_or_year.replace(&name, "")))
}

fn meeting(printed: &str, series: &SeriesName) -> Option<&'static KnownVenue> {
    if let Some(venue) = known_venues::find(printed) {
        return Some(venue);
    }
    let name = without_tracks(printed);
    let is_side_event = is_side_event(printed);
    for part in parts(&name, series) {
        let part = names::without_edition(&part);
        let is_spelled_out = part.contains(' ');
        let may_be_own = !is_side_event || fold::words(&part).contains("workshop");
        if is_spelled_out
            && may_be_own
            && let Some(venue) = known_venues::find(&part)
            && venue.is_meeting
        {
            return Some(venue);
        }
    }
    if is_side_event {
        return None;
    }
    let bare = names::without_edition(&name);
    if let Some(venue) = of_acronym(&bare) {
        return Some(venue);
    }
    let venue = of_acronym(series.acronym.as_deref()?)?;
    (series.is_bare_acronym() || has_subject(&name, venue)).then_some(venue)
}

/// The parts of a name that may be a meeting's own, likeliest first. Of a joint edition's
/// meetings, the first one named counts.
fn parts(name: &str, series: &SeriesName) -> Vec<String> {
    let without_brackets = pattern!(r"\([^()]*\)").replace_all(name, " ");
    let mut parts = vec![without_brackets.to_string(), without_tracks(&series.name)];
    for segment in pattern!(r"[,:;] | [-–—] |\. [A-Z][a-z]{3}").split(&without_brackets) {
        parts.push(segment.to_owned());
        for joint in pattern!(" and (?:the )?").find_iter(segment) {
            if names::has_meeting_word(&segment[joint.end()..]) {
                parts.push(segment[..joint.start()].to_owned());
            }
        }
        // What follows a meeting's own name is a subtitle, a host or a place.
        if names::has_meeting_word(&names::without_edition(segment)) {
            break;
        }
    }
    parts
}

/// Without the words for one volume or track of an edition.
fn without_tracks(name: &str) -> String {
    let track = pattern!(
        r"(?ix) \b(?: student\ (?:research\ workshop|session) | main\ conference | poster\ sessions?
        | (?:system\ |software\ )?demo(?:nstration)?s?(?:\ session)? | interactive\ presentation\ sessions
        | (?:conference\ )?(?:short|long|technical)\ papers | posters? | tutorials?(?:\ abstracts)? | oral | spotlight
        | (?:industry|research|main)\ track | (?:track\ on\ )?datasets\ (?:and|&)\ benchmarks(?:\ track)?
        | companion\ volume | joint\ conference\ of\ the )\b (?:\ (?:at|to)\ the\b)?"
    );
    squeeze(&track.replace_all(name, " "))
}

/// The meeting of "ACL", "ACL-08" or a joint "ACL-IJCNLP".
fn of_acronym(acronym: &str) -> Option<&'static KnownVenue> {
    if let Some(venue) = known_venues::named(acronym) {
        return Some(venue);
    }
    let mut first = None;
    for part in acronym.split(['-', '/', ' ']) {
        let is_extra = is_among(part, "HLT") || part.bytes().all(|byte| byte.is_ascii_digit());
        if !is_extra {
            let venue = known_venues::named(part).filter(|venue| venue.is_meeting)?;
            first = first.or(Some(venue));
        }
    }
    first
}

/// Two meetings may have one name, and only their acronyms tell them apart.
fn agrees(stated: &str, venue: &KnownVenue) -> bool {
    let own = fold::words(&venue.names().join(" "));
    fold::words(stated).split(' ').any(|part| {
        let part = part.trim_end_matches(|c: char| c.is_ascii_digit());
        is_among(part, &own) || is_among(part, "HLT") || known_venues::named(part).is_some()
    })
}

/// Whether a text has at least half of the words that say what the venue is about.
fn has_subject(text: &str, venue: &KnownVenue) -> bool {
    let (present, wanted) = (names::subject(text), names::subject(venue.name));
    2 * wanted.iter().filter(|word| present.contains(word)).count() >= wanted.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn label(printed: &str, is_conference: bool) -> Option<&'static str> {
        let venue = recognise(printed, None, &names::parse(printed, None, is_conference))?;
        Some(venue.short.unwrap_or(venue.name))
    }

    #[test]
    fn editions_tracks_and_joint_meetings_are_their_series() {
        let acl = "Annual Meeting of the Association for Computational Linguistics";
        let ijcnlp = "International Joint Conference on Natural Language Processing";
        for (printed, short) in [
            (format!("Proceedings of the 90th {acl} (Volume 1: Long Papers)"), "ACL"),
            (format!("Proceedings of the 91st {acl} and the 30th {ijcnlp}"), "ACL"),
            (format!("Proceedings of the 92nd {acl}: Student Research Workshop"), "ACL"),
            ("Proceedings of ACL-IJCNLP 2051 System Demonstrations".to_owned(), "ACL"),
            ("Advances in Neural Information Processing Systems 60".to_owned(), "NeurIPS"),
            ("NIPS'09".to_owned(), "NeurIPS"),
            ("Computer Vision – ECCV 2050".to_owned(), "ECCV"),
            ("2050 IEEE Symposium on Security and Privacy (SP)".to_owned(), "IEEE S&P"),
            ("Proceedings of the 40th Workshop on Hot Topics in Networks".to_owned(), "HotNets"),
        ] {
            assert_eq!(label(&printed, true), Some(short), "{printed}");
        }
        assert_eq!(label("Phys. Rev. Lett.", false), Some("PRL"));
        assert_eq!(label("NeurIPS 2050", false), Some("NeurIPS"));
    }

    #[test]
    fn workshops_and_namesakes_are_not() {
        for printed in [
            "ICML 2050 Workshop on Reef Learning",
            "Computer Vision – ECCV 2050 Workshops",
            "Conference on Coastal Seas (CCS 2050)",
            "International Conference on Machine Learning and Tides",
            "International Conference on Data Mining (DAMI 2050)",
        ] {
            assert_eq!(label(printed, true), None, "{printed}");
        }
        for printed in ["Nature, Tides and Thought", "Science of Seas", "Cell (Harbour Edition)"] {
            assert_eq!(label(printed, false), None, "{printed}");
        }
    }
}
