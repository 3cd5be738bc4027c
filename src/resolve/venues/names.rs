//! Finds the series, and its acronym, in the name of one edition's proceedings or journal issue.

use crate::text::{fold, is_among, is_shouted, pattern, squeeze};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SeriesName {
    pub name: String,
    pub acronym: Option<String>,
    pub is_meeting: bool,
}

const NOT_ACRONYMS: &str =
    "ACM IEEE CVF IFIP SIAM USENIX ISCA RSJ USA UK US UAE EU AI II III IV LNCS";
const FILLER: &str =
    "the of on in for and a an de la proceedings proc annual international intl acm ieee cvf";
const MEETINGS: &str =
    "conference conf symposium workshop meeting congress colloquium proceedings proc actes";

/// `event` is the meeting's own name or acronym, where a source gives one.
pub fn parse(printed: &str, event: Option<&str>, is_conference: bool) -> SeriesName {
    let is_meeting = is_conference
        || pattern!(
            r"(?i)\b(?:conference|symposium|workshop|congress)\b|\b(?:19|20)[0-9]{2} proceedings"
        )
        .is_match(printed)
            && !printed.ends_with("Conference Series");
    if !is_meeting {
        let name = pattern!(r"(?i),? (?:volume|vol\.) [0-9].*| \([^()]*, [^()]*\)$| of the United States of America$").replace(printed, "");
        let acronym = pattern!(r"^(.+) \(([A-Z][A-Za-z]*[A-Z])\)$")
            .captures(&name)
            .filter(|found| is_acronym(&found[2]));
        return match acronym {
            Some(found) => SeriesName {
                name: found[1].to_owned(),
                acronym: Some(found[2].to_owned()),
                is_meeting,
            },
            None => SeriesName {
                acronym: is_acronym(&name).then(|| name.to_string()),
                name: name.into_owned(),
                is_meeting,
            },
        };
    }
    // Springer's "Computer Vision – ECCV 2020 Workshops".
    if let Some(found) = pattern!(r" [-–—] (\p{Lu}{3,}) [0-9]{4} Workshops\b").captures(printed)
    {
        return SeriesName { name: format!("{} Workshops", &found[1]), acronym: None, is_meeting };
    }
    let acronym = event.and_then(acronym_in).or_else(|| acronym_in(printed));
    let name = series(printed, acronym.as_deref()).or_else(|| series(event?, acronym.as_deref()));
    let acronym = acronym.or_else(|| name.clone().filter(|name| is_acronym(name)));
    SeriesName {
        name: name.or(acronym.clone()).unwrap_or_else(|| printed.to_owned()),
        acronym,
        is_meeting,
    }
}

pub fn has_meeting_word(text: &str) -> bool {
    text.split(' ').any(|word| is_among(word, MEETINGS))
}

fn is_acronym(word: &str) -> bool {
    let capitals = word.chars().filter(|c| c.is_uppercase()).count();
    let is_numeral = word.len() > 1 && word.chars().all(|c| "IVX".contains(c));
    let is_body = word.split(['/', '-']).all(|part| is_among(part, NOT_ACRONYMS));
    capitals >= 2
        && word.len() <= 16
        && !word.contains([' ', '.'])
        && !is_numeral
        && !is_body
        && !is_among(word, MEETINGS)
}

/// Where a name goes on to that of the meeting that hosts it.
pub fn host_phrase(text: &str) -> Option<usize> {
    let phrase = pattern!(
        r"(?i)\b(?:associated with|co-located|collocated|in conjunction|held (?:at|with))"
    );
    Some(phrase.find(text)?.start())
}

/// The words of a name that say what it is about.
pub fn subject(name: &str) -> Vec<String> {
    let mut words: Vec<String> = fold::words(name).split(' ').map(str::to_owned).collect();
    words.retain(|word| !is_among(word, FILLER) && !is_among(word, MEETINGS));
    words
}

/// "(ICPP 2010)", "(HiPINEB)", "SC 2007", "ICS '09".
fn acronym_in(text: &str) -> Option<String> {
    let bracketed = pattern!(r"\(([\p{L}*][\w&*@/+-]*?)(?:[ -]?['’]?[0-9]{2,4}|-[0-9IVX]+)?\)");
    let dated = pattern!(
        r"(?:^|[\s,(])([\p{L}*][\w&*@/+-]*?)(?: ?['’] ?[0-9]{2}|[ -]?(?:19|20)[0-9]{2})\b"
    );
    // In a name written in capitals, every word looks like an acronym.
    let is_loud = is_shouted(text) && text.split(' ').count() > 3;
    let found = bracketed.captures_iter(text).chain(dated.captures_iter(text).filter(|_| !is_loud));
    let words = found.filter_map(|found| found.get(1)).filter(|word| is_acronym(word.as_str()));
    // A workshop is named before the conference that hosts it.
    let host = host_phrase(text);
    let own = words
        .filter(|word| host.is_none_or(|host| word.start() < host))
        .min_by_key(regex::Match::start);
    let is_workshop_of = |word: &regex::Match| {
        pattern!(r"^\W*[0-9]*\W*(?: \w+){0,2} Workshops?\b").is_match(&text[word.end()..])
    };
    own.filter(|word| !is_workshop_of(word))
        .map(|word| word.as_str().to_owned())
        .or_else(|| is_acronym(text).then(|| text.to_owned()))
}

/// The name without its year, number, place and dates.
fn series(printed: &str, acronym: Option<&str>) -> Option<String> {
    let text = pattern!(r"\([^()]*\)|-Volume .*|\. Proceedings.*").replace_all(printed, " ");
    let segments: Vec<&str> = pattern!(r"[,:;] | [-–—] ").split(&text).collect();
    let is_label = |segment: &str| {
        let bare = without_edition(segment);
        bare.is_empty()
            || acronym.is_some_and(|acronym| fold::compact(&bare) == fold::compact(acronym))
    };
    let start = segments.iter().position(|segment| !is_label(segment))?;
    let is_detail = |segment: &&str| {
        is_label(segment)
            || pattern!(r"(?i)[0-9]|\b(?:proceedings|volume|papers|part)\b").is_match(segment)
    };
    let rest: Vec<&str> = segments[start + 1..]
        .iter()
        .copied()
        .take_while(|segment| !is_detail(segment))
        .take(3)
        .collect();
    // "Architectures, Languages and Systems" goes on; "Honolulu, HI" does not.
    let list = rest
        .iter()
        .position(|segment| segment.contains("and ") || segment.contains("& "))
        .map_or(0, |last| last + 1);
    let name = without_edition(&[&segments[start..=start], &rest[..list]].concat().join(", "));
    let named_later = segments[start + 1..]
        .iter()
        .map(|segment| without_edition(segment))
        .find(|later| has_meeting_word(later) && later.contains(" on "));
    let name = named_later.filter(|_| !has_meeting_word(&name)).unwrap_or(name);
    // What follows a bare acronym is a place.
    (start == 0 || has_meeting_word(&name) || name.split(' ').count() > 2).then_some(name)
}

/// Without years, numbers and "Proceedings of the".
pub fn without_edition(text: &str) -> String {
    let edition = pattern!(
        r"(?ix) \b(?:19|20)[0-9]{2}\b | ['’][0-9]{2}\b | \b[0-9]+(?:st|nd|rd|th|ème|e)\b | \s[0-9]{1,2}\s*$
        | \b(?:(?:twenty|thirty|forty|fifty|sixty)[-\ ]?)?(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)\b
        | \b(?:tenth|eleventh|twelfth|[a-z]+teenth|[a-z]+tieth)\b"
    );
    let text = squeeze(&edition.replace_all(text, " "));
    let framing = pattern!(
        r"(?i)^(?:in )?(?:(?:companion |online )?proc(?:eedings|\.)?(?: of| on)?(?: |$)|actes de la )?(?:the(?: |$))?(?:on )?| proceedings$"
    );
    framing.replace_all(&text, "").trim_matches([' ', ',', '.', '-']).to_owned()
}

impl SeriesName {
    /// The words that tell this series from others.
    pub fn words(&self) -> Vec<String> {
        let words = fold::words(&self.name);
        let is_filler =
            |word: &str| is_among(word, if self.is_meeting { FILLER } else { fold::SMALL_WORDS });
        let telling: Vec<String> =
            words.split(' ').filter(|word| !is_filler(word)).map(str::to_owned).collect();
        if telling.is_empty() { vec![words] } else { telling }
    }

    /// Without what PubMed adds to a journal's name: "Sensors (Basel)", "Tides : the official journal of…".
    pub fn without_additions(&self) -> Self {
        let additions = pattern!(r" : .*| \(\p{Lu}\p{Ll}+\)$");
        let name = if self.is_meeting {
            self.name.clone()
        } else {
            additions.replace(&self.name, "").into_owned()
        };
        Self { name, ..self.clone() }
    }

    pub fn is_bare_acronym(&self) -> bool {
        self.acronym.as_ref() == Some(&self.name)
    }

    /// The first letters of its words, as "ICML" has them.
    pub fn initials(&self) -> String {
        let is_skipped = |word: &&str| {
            is_among(word, "the of on in for and annual")
                || is_acronym(word)
                || is_among(word, NOT_ACRONYMS)
        };
        self.name
            .split(' ')
            .filter(|word| !is_skipped(word))
            .filter_map(|word| word.chars().next())
            .flat_map(char::to_uppercase)
            .collect()
    }

    /// Whether two names that share an acronym have a subject in common.
    pub fn resembles(&self, other: &Self) -> bool {
        let subject = |name: &Self| {
            name.words().into_iter().filter(|word| !is_among(word, MEETINGS)).collect::<Vec<_>>()
        };
        let theirs = subject(other);
        subject(self).iter().any(|word| theirs.contains(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn editions_reduce_to_their_series() {
        for (printed, name, acronym) in [
            (
                "2010 39th International Conference on Tides (ICT 2010)",
                "International Conference on Tides",
                "ICT",
            ),
            (
                "Proceedings of the ACM/IEEE Conference on Reefs, RC 2007, May 1-6, 2007, Reno, USA",
                "ACM/IEEE Conference on Reefs",
                "RC",
            ),
            (
                "SEA '19: Twenty-First Symposium on Sand, Salt and Spray, Bergen, Norway",
                "Symposium on Sand, Salt and Spray",
                "SEA",
            ),
            (
                "Dune Theory, 20th Annual Conference on Dune Theory, CoDT 2007, Lyon",
                "Annual Conference on Dune Theory",
                "CoDT",
            ),
            ("SEA 2001 Proceedings", "SEA", "SEA"),
            ("Proceedings of the Third Workshop on Kelp", "Workshop on Kelp", ""),
            ("Proceedings of the SEA 2010 Workshop on Kelp", "SEA Workshop on Kelp", ""),
        ] {
            let series = parse(printed, None, true);
            assert_eq!(
                (series.name.as_str(), series.acronym.as_deref().unwrap_or("")),
                (name, acronym)
            );
        }
        assert_eq!(
            parse("Journal of Seas, Volume 24, Number 1", None, false).name,
            "Journal of Seas"
        );
    }
}
