//! What titles, authors and printing details say about two records being one paper.

use std::collections::BTreeSet;

use crate::model::{Format, Kind, Record, Work};
use crate::phrase::common_words;
use crate::text::{fold, is_shouted, listed, pattern};

/// From these lengths on, a folded title is none of the generic ones, or says more than its opening.
const LONG_TITLE: usize = 32;
const LONG_OPENED_TITLE: usize = 60;
/// Unrelated titles share less than this of their pairs of letters.
const UNRELATED: f64 = 0.5;
/// Words are compared by this many letters, and shorter ones do not count.
const STEM: usize = 4;
/// The most years between a paper and its preprint, or the year that someone remembers.
const MOST_YEARS_APART: i16 = 3;

/// "Message from the Program Chairs" and its like come back in every volume.
const GENERIC_OPENINGS: &str = "messagefromthe welcomefromthe welcomemessage letterfromthe notefromthe \
    prefacetothe forewordtothe guesteditor programcommittee organizingcommittee listofreviewers \
    booksreceived publicationsreceived brieflynoted callforpapers titlepage copyrightnotice subjectindex";

/// Whether many unrelated works have this folded title.
pub fn is_generic(title_key: &str) -> bool {
    let is_listed =
        title_key.len() < LONG_TITLE && listed!("titles.in_every_volume").has(title_key);
    let has_generic_opening = title_key.len() < LONG_OPENED_TITLE
        && GENERIC_OPENINGS.split(' ').any(|opening| title_key.starts_with(opening));
    title_key.is_empty() || is_listed || has_generic_opening
}

/// Whether neither the titles nor the first authors have anything in common.
pub fn are_strangers(a: &Record, b: &Record) -> bool {
    if a.format == Format::Link && b.format == Format::Link {
        // "BERT" and "Part 2" are what people call a paper, not other papers.
        return telling_words(a).len() >= 2
            && telling_words(b).len() >= 2
            && have_other_titles(a, b);
    }
    is_described(a)
        && is_described(b)
        && !has_first_author_of(&b.work, &a.work)
        && !has_first_author_of(&a.work, &b.work)
        && strsim::sorensen_dice(&a.title_key, &b.title_key) < UNRELATED
}

fn is_described(record: &Record) -> bool {
    !record.format.is_pointer() && !record.title_key.is_empty()
}

/// By family name. True if `other` has no authors.
fn has_first_author_of(work: &Work, other: &Work) -> bool {
    let Some(first) = other.authors.first() else { return true };
    work.authors.iter().any(|author| author.last_word() == first.last_word())
}

/// The number in "Chapter 3" or "ch. 3".
fn chapter(record: &Record) -> Option<&str> {
    let found =
        pattern!(r"(?i)\b(?:chapters?|ch\.?) ?([0-9]+)").captures(record.work.title.plain())?;
    Some(found.get(1)?.as_str())
}

/// Whether two typed titles have hardly a word in common, or number different chapters.
pub fn have_other_titles(a: &Record, b: &Record) -> bool {
    if let (Some(one), Some(other)) = (chapter(a), chapter(b)) {
        return one != other && !a.work.has_id();
    }
    let (ours, theirs) = (telling_words(a), telling_words(b));
    // A title may be given once in English and once in the group's language.
    let is_one_script = a.title_key.is_ascii() == b.title_key.is_ascii();
    let shared: Vec<&String> = ours.intersection(&theirs).collect();
    let fewest = ours.len().min(theirs.len());
    let is_by_chance = matches!(shared[..], [only] if fewest >= 4 && has_common_word(a, only));
    is_one_script && fewest > 0 && (shared.is_empty() || is_by_chance)
}

/// Whether the title's word with this `stem` is one that many have: "learning", but not "BERT".
fn has_common_word(record: &Record, stem: &str) -> bool {
    let mut words = record.work.title.plain().split(|c: char| !c.is_alphanumeric());
    words.any(|word| {
        word.to_lowercase().starts_with(stem)
            && !is_shouted(word)
            && common_words::is_of_titles(word)
    })
}

/// The first letters of a title's longer words, so that "tide" and "tides" are one.
fn telling_words(record: &Record) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for word in fold::words(record.work.title.plain()).split(' ') {
        if word.chars().count() >= STEM && !listed!("titles.idle_words").has(word) {
            words.insert(word.chars().take(STEM).collect());
        }
    }
    words
}

/// Whether the subtitle makes it another paper: "Tides: II", "Tides: Part 2", "Tides: a reply".
pub fn is_sequel(title: &str) -> bool {
    pattern!(r"[:—]\s*(?:[IVX0-9]+(?:$|[.:])|(?i:(?:part|volume|vol\.?) |(?:an? )?(?:reply|response|comment|rejoinder|erratum|correction)\b))").is_match(title)
}

/// Whether two names could be one journal's, as "J Neurosci" and "Journal of Neuroscience".
fn is_same_venue(a: &str, b: &str) -> bool {
    let (a, b) = (fold::telling_words(a), fold::telling_words(b));
    a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| a.starts_with(b) || b.starts_with(a))
}

/// 0 if either has no year.
fn years_apart(a: &Work, b: &Work) -> i16 {
    match (a.year, b.year) {
        (Some(a), Some(b)) => (a - b).abs(),
        _ => 0,
    }
}

/// Whether both are given, and differ in more than spelling.
fn differ(a: Option<&str>, b: Option<&str>) -> bool {
    matches!((a, b), (Some(a), Some(b)) if fold::compact(a) != fold::compact(b))
}

fn first_page(work: &Work) -> Option<&str> {
    Some(work.page_range()?.0)
}

/// Whether year, venue, volume and pages allow two records to be one paper.
pub fn could_be_one_printing(a: &Work, b: &Work) -> bool {
    let gap = years_apart(a, b);
    if a.is_preprint() || b.is_preprint() {
        return gap <= MOST_YEARS_APART;
    }
    let is_elsewhere = matches!((&a.venue, &b.venue), (Some(a), Some(b)) if !is_same_venue(a, b));
    let is_numbered_apart = differ(a.volume.as_deref(), b.volume.as_deref())
        || differ(first_page(a), first_page(b))
            && (is_elsewhere || gap > 0 || differ(a.issue.as_deref(), b.issue.as_deref()));
    let is_thesis_and_paper = (a.kind == Kind::Thesis) != (b.kind == Kind::Thesis)
        && a.kind != Kind::Other
        && b.kind != Kind::Other;
    // A workshop's version and a conference's may share a title, but seldom the order of authors too.
    let has_other_authors =
        a.authors.iter().zip(&b.authors).any(|(a, b)| a.last_word() != b.last_word());
    let are_unsigned =
        [a, b].iter().all(|work| work.authors.is_empty() && work.kind != Kind::Other);
    // Without authors, nothing but the title says that two volumes hold the same text.
    let is_common_title = is_elsewhere && are_unsigned;
    let is_timely = match gap {
        0 => !(is_elsewhere && has_other_authors),
        // Online in one year, in print the next.
        1 => !is_elsewhere && a.authors.len() + b.authors.len() > 0,
        _ => false,
    };
    is_timely && !is_common_title && !is_numbered_apart && !is_thesis_and_paper
}

/// Whether two works of one title could be one, if people typed either from memory.
pub fn could_be_as_typed(a: &Work, b: &Work) -> bool {
    const COMPARED: usize = 50;
    let mut shares_author = a.authors.is_empty() || b.authors.is_empty();
    for mine in a.authors.iter().take(COMPARED) {
        shares_author |=
            b.authors.iter().take(COMPARED).any(|theirs| mine.last_word() == theirs.last_word());
    }
    shares_author && years_apart(a, b) <= MOST_YEARS_APART
}
