//! What a word or a few words look like, before anything is known of their place.

use strum::IntoStaticStr;

use crate::phrase::name_likeness;
use crate::read::schedule::meanings::words;
use crate::text::{is_among, vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
pub enum Look {
    Year,
    Number,
    /// "B12", "GPT4"
    Code,
    /// "University"
    Institution,
    /// "Proceedings"
    Venue,
    /// "Speaker", "host"
    Role,
    /// "Meeting", "slides"
    Generic,
    Honorific,
    Initial,
    /// "van"
    Particle,
    EtAl,
    /// An everyday word, or one of titles, in lower case.
    Lower,
    /// The same with a capital.
    Capitalised,
    /// Any other word in lower case.
    Odd,
    Capitals,
    /// "StyleGAN"
    Mixed,
    /// "Ida", but also "Mamba".
    Name,
    /// Two to four characters of Chinese, Japanese or Korean.
    UnspacedName,
    Unspaced,
    /// This and the rest are looks of several words: "Ida Marn".
    Person,
    /// "Ida Field"
    NearlyPerson,
    FewWords,
    Words,
}

impl Look {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_in_name(self) -> bool {
        matches!(self, Self::Name | Self::Initial | Self::Honorific | Self::Particle)
    }

    /// From 0 to 1, which is for a full name.
    pub fn of_person(self) -> f32 {
        match self {
            Self::Person => 1.0,
            Self::Name | Self::UnspacedName => 0.6,
            Self::NearlyPerson => 0.4,
            _ => 0.0,
        }
    }
}

pub fn of_word(word: &str) -> Look {
    let lower = word.to_lowercase().replace('.', "");
    let length = word.chars().count();
    if vocabulary::is_number(word.trim_end_matches(['a', 'b'])) {
        let is_year = length >= 4 && (word.starts_with("19") || word.starts_with("20"));
        if is_year && length <= 5 { Look::Year } else { Look::Number }
    } else if words::INSTITUTION.is_in(&lower) || lower.starts_with("universi") {
        Look::Institution
    } else if words::PRINTING.has(&lower) {
        Look::Venue
    } else if words::PRESENTER.has(&lower) || is_among(word, "host guest") {
        Look::Role
    } else if words::GENERIC.iter().any(|list| list.has(&lower)) {
        Look::Generic
    } else if word.starts_with('第') && length <= 5 {
        // "第三章", the third chapter
        Look::Code
    } else if vocabulary::is_unspaced(word) {
        let is_polite = word.ends_with("さん") || word.ends_with('님');
        if (2..=4).contains(&length) || is_polite { Look::UnspacedName } else { Look::Unspaced }
    } else if word.contains(char::is_numeric) {
        Look::Code
    } else if is_among(word, "dr prof professor mr ms mrs") {
        Look::Honorific
    } else if word.starts_with('?') {
        // It stands for "TBD".
        Look::Capitals
    } else if lower == "al" {
        Look::EtAl
    } else {
        by_case(word, &lower)
    }
}

fn by_case(word: &str, lower: &str) -> Look {
    let is_ordinary = name_likeness::is_ordinary(lower);
    if !word.starts_with(char::is_uppercase) {
        match (name_likeness::is_particle(word), is_ordinary) {
            (true, _) => Look::Particle,
            (_, true) => Look::Lower,
            _ => Look::Odd,
        }
    } else if word.chars().count() == 1 {
        Look::Initial
    } else if is_ordinary {
        Look::Capitalised
    } else if !word.contains(char::is_lowercase) {
        Look::Capitals
    } else if name_likeness::has_shape_of_name(word) {
        Look::Name
    } else {
        Look::Mixed
    }
}

/// The look of words that stand together, from the look of each. The first arm that fits decides.
pub fn of_words(words: &[Look]) -> Look {
    use Look::*;
    let has = |look: Look| words.contains(&look);
    let only = |looks: &[Look]| words.iter().all(|word| looks.contains(word));
    let is_edition = (has(Capitals) || has(Mixed)) && has(Number);
    match words.len() {
        1 => words[0],
        ..=5 if has(EtAl) => EtAl,
        ..=5 if has(Name) && words.iter().all(|word| word.is_in_name()) => Person,
        2 if only(&[UnspacedName]) => UnspacedName,
        ..=7 if has(Institution) => Institution,
        _ if only(&[Number]) => Number,
        _ if only(&[Number, Year]) => Year,
        _ if has(Role) && only(&[Role, Generic]) => Role,
        _ if has(Generic) && only(&[Generic, Number, Year, Code]) => Generic,
        ..=6 if has(Venue) || has(Year) || is_edition => Venue,
        // In France, "Ida MARN".
        2 if words == [Name, Capitals] => NearlyPerson,
        ..=3 if has(Name) && only(&[Name, Capitalised, Generic, Mixed, Initial, Honorific]) => {
            NearlyPerson
        }
        ..=3 if !has(Unspaced) => FewWords,
        _ => Words,
    }
}
