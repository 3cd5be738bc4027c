//! What titles, authors and printing details say about two records being one paper.

use std::collections::BTreeSet;

use crate::model::{Format, Kind, Record, Work};
use crate::text::{fold, is_among, pattern};

const GENERIC_TITLES: &str = "editorial editorials guesteditorial editorsnote editorsintroduction fromtheeditor \
    fromtheeditors editorscomments editorialboard introduction introductiontothespecialissue preface foreword \
    frontmatter backmatter index authorindex contents tableofcontents bookreview bookreviews review reviews \
    newsandviews letter letters lettertotheeditor \
    reply authorsreply response comment commentary discussion erratum errata \
    correction corrigendum retraction conclusion conclusions abstract abstracts summary overview keynote \
    invitedtalk obituary news announcements untitled acknowledgments acknowledgements inthisissue";

/// "Message from the Program Chairs" and its like come back in every volume.
const GENERIC_OPENINGS: &str = "messagefromthe welcomefromthe welcomemessage letterfromthe notefromthe \
    prefacetothe forewordtothe guesteditor programcommittee organizingcommittee listofreviewers \
    booksreceived publicationsreceived brieflynoted callforpapers titlepage copyrightnotice subjectindex";

pub fn is_generic(title_key: &str) -> bool {
    let is_listed = title_key.len() < 32 && is_among(title_key, GENERIC_TITLES);
    let has_generic_opening = title_key.len() < 60
        && GENERIC_OPENINGS.split(' ').any(|opening| title_key.starts_with(opening));
    title_key.is_empty() || is_listed || has_generic_opening
}

/// Whether neither the titles nor the first authors have anything in common.
pub fn are_strangers(a: &Record, b: &Record) -> bool {
    let shares_author = |a: &Work, b: &Work| {
        a.authors.first().is_none_or(|first| {
            b.authors.iter().any(|other| other.last_word() == first.last_word())
        })
    };
    let is_described =
        |record: &Record| !record.format.is_pointer() && !record.title_key.is_empty();
    if a.format == Format::Link && b.format == Format::Link {
        // "BERT" and "Part 2" are what people call a paper, not other papers.
        return telling_words(a).len() >= 2
            && telling_words(b).len() >= 2
            && have_other_titles(a, b);
    }
    is_described(a)
        && is_described(b)
        && !shares_author(&a.work, &b.work)
        && !shares_author(&b.work, &a.work)
        && strsim::sorensen_dice(&a.title_key, &b.title_key) < 0.5
}

/// Whether two typed titles have no word in common, or number different chapters.
pub fn have_other_titles(a: &Record, b: &Record) -> bool {
    let chapter = |record: &Record| {
        let found =
            pattern!(r"(?i)\b(?:chapters?|ch\.?) ?([0-9]+)").captures(record.work.title.plain())?;
        Some(found[1].to_owned())
    };
    if let (Some(one), Some(other)) = (chapter(a), chapter(b)) {
        return one != other && !a.work.has_id();
    }
    let (ours, theirs) = (telling_words(a), telling_words(b));
    // A title may be given once in English and once in the group's language.
    let is_one_script = a.title_key.is_ascii() == b.title_key.is_ascii();
    is_one_script && !ours.is_empty() && !theirs.is_empty() && ours.is_disjoint(&theirs)
}

/// The first letters of a title's longer words, so that "tide" and "tides" are one.
fn telling_words(record: &Record) -> BTreeSet<String> {
    const IDLE: &str = "with from part chapter section sections continued paper papers discussion second \
        first half journal club reading readings group week seminar session suggested further";
    let mut words = BTreeSet::new();
    for word in fold::words(record.work.title.plain()).split(' ') {
        if word.chars().count() >= 4 && !is_among(word, IDLE) {
            words.insert(word.chars().take(4).collect());
        }
    }
    words
}

pub fn is_sequel(title: &str) -> bool {
    pattern!(r"[:—]\s*(?:[IVX0-9]+(?:$|[.:])|(?i:(?:part|volume|vol\.?) |(?:an? )?(?:reply|response|comment|rejoinder|erratum|correction)\b))").is_match(title)
}

/// Whether two names could be one journal's, as "J Neurosci" and "Journal of Neuroscience".
fn is_same_venue(a: &str, b: &str) -> bool {
    let (a, b) = (fold::telling_words(a), fold::telling_words(b));
    a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| a.starts_with(b) || b.starts_with(a))
}

/// Whether year, venue, volume and pages allow two records to be one paper.
pub fn could_be_one_printing(a: &Work, b: &Work) -> bool {
    let gap = a.year.zip(b.year).map_or(0, |(a, b)| (a - b).abs());
    if a.is_preprint() || b.is_preprint() {
        return gap <= 3;
    }
    let differ = |a: Option<&str>, b: Option<&str>| {
        a.zip(b).is_some_and(|(a, b)| fold::compact(a) != fold::compact(b))
    };
    let (a_page, b_page) =
        (a.page_range().map(|pages| pages.0), b.page_range().map(|pages| pages.0));
    let is_elsewhere =
        a.venue.as_ref().zip(b.venue.as_ref()).is_some_and(|(a, b)| !is_same_venue(a, b));
    let is_numbered_apart = differ(a.volume.as_deref(), b.volume.as_deref())
        || differ(a_page, b_page)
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
    let gap = a.year.zip(b.year).map_or(0, |(a, b)| (a - b).abs());
    shares_author && gap <= 3
}
