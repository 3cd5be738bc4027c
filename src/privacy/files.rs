//! The files that are private as a whole: by their folder, their name or their opening words.

use super::labelled;
use super::labels::{ABSENCE, ATTENDANCE, GRADES, is_for_organisers};
use super::line_forms::bare;
use crate::text::vocabulary::{self, Vocabulary};
use crate::text::{is_among, pattern};

/// What marks a folder or a file as not for the site.
static MARKS: Vocabulary = Vocabulary::new("private.marks");

/// What a list about people's own affairs is called, besides grades and attendance.
static AFFAIRS: Vocabulary = Vocabulary::new("private.affairs");

/// What a list of people is called. It may also be a rota, or a page of members.
static ROSTERS: Vocabulary = Vocabulary::new("private.rosters");

/// Words that say nothing of what a file is about.
static GENERIC: Vocabulary = Vocabulary::new("private.generic");

/// What a folder of things for the meetings is called.
static MATERIALS: Vocabulary = Vocabulary::new("private.materials");

/// What slides may be about that are for a few, though they have a meeting's date.
static BUSINESS: Vocabulary = Vocabulary::new("private.business");

/// Whether a file that nothing links to was put there for a meeting, as far as its path tells:
/// "slides/2027-01-12.pdf", but not "hiring/2027-01-12.pptx".
pub fn is_meant_for_meeting(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    for folder in folders.split('/').filter(|folder| !folder.contains(char::is_numeric)) {
        let is_plain = |word: &str| MATERIALS.is_in(word) || GENERIC.has(word) || word.is_empty();
        if !vocabulary::folded(folder).split(' ').all(is_plain) {
            return false;
        }
    }
    let words = words_of(name);
    !BUSINESS.is_in(&words) && !is_for_organisers(&words) && !MARKS.is_in(&words)
}

/// The start of a path, up to and including the folder or the file whose name marks it as private.
pub fn marked_part(path: &str) -> Option<&str> {
    let mut end = 0;
    for name in path.split_inclusive('/') {
        end += name.len();
        // "differentially-private-sgd.md" is about a paper.
        let is_marked = is_only(&words_of(name), &[&MARKS])
            || name.contains(".draft.")
            || is_among(name, "hidden/ trash/")
            || pattern!(r"^(?:[0-9-]+-)?DRAFT[-_ ]").is_match(name)
            // Jekyll builds no post whose name starts with an underscore.
            || name.starts_with('_') && !name.ends_with('/') && path[..end - name.len()].ends_with("_posts/");
        if is_marked {
            return Some(&path[..end]);
        }
    }
    None
}

/// Whether a text opens with "Confidential", "Internal use only" or "Please do not share".
pub fn opens_as_private(text: &str) -> bool {
    const TOP_LINES: usize = 4;
    let says_so = pattern!(
        r"(?ix) (?:^[\W\u{fe0f}]*|[(\[]|\ [-–—]\ ) (?:strictly\ |for\ )?
            (?:confidential|private(?:\ (?:and|&)\ confidential)?|internal(?:\ use)?|vertraulich|confidentiel|confidencial|机密|保密|部外秘|社外秘|대외비)
            (?:\ only|\ notes?|\ document|\ draft|\ review|\ report)? [*_]* (?:[\s,;\p{So}\u{fe0f}]*$|\ [-–—]|[.!)\]–—])
        | ^\W* (?: this\ (?:page|document|file|note|review|list)\ is\ (?:strictly\ )?(?:confidential|private|internal)\b
            | confidential\ (?:review(?:er)?s?|referee|comments|notes|minutes|feedback|reports?|letter|assessment)\b
            | (?-i:CONFIDENTIAL\b\W*(?:$|\p{Lu}?\p{Ll}|DO)) | confidential[*_]*: )
        | (?:^\W*|[-–—:.,]\ |\()(?:please\ )?(?:do\ not|don['’]t|not\ to\ be|not\ for)
            \ (?:publi(?:sh|cation)|shar(?:e|ing)|distribut(?:e|ion)|circulat(?:e|ion)|forward)(?:e?d)?(?:\ this(?:\ \w+)?)?[*_]*\s*(?:$|[.!),])"
    );
    let mut top = Vec::new();
    for line in text.lines().filter(|line| !bare(line).is_empty()).take(TOP_LINES) {
        // What a row or an item says, it says of itself alone.
        let is_entry = line.trim_start().starts_with(['|', '@', '{']) || line.starts_with("- ");
        let fields = line.split([',', ';', '\t']).filter(|field| !field.trim().is_empty());
        if is_entry || fields.count() > 2 {
            break;
        }
        top.push(bare(line));
    }
    top.iter().any(|line| says_so.is_match(line))
}

/// Whether a heading, or the name of a file or a folder, is that of a list of grades, attendance,
/// leave or one-to-ones.
pub fn names_register(name: &str) -> bool {
    let words = words_of(name);
    // These would else be told by the words "one" and "off".
    let phrase = pattern!(
        r"\b(?:(?:one|1) ?(?:on|to| ) ?(?:ones?|1 ?s?)|(?:time|days) off|out of office|(?:individual|supervision|mentoring) (?:meetings|log))\b"
    );
    // "week-1-1" and "2027-1-1" are numbers.
    let is_numbering = words.contains("1 1") && !name.contains("1:1");
    let words = if is_numbering { words } else { phrase.replace(&words, "leave").into_owned() };
    is_only(&words, &[&GRADES, &ATTENDANCE, &ABSENCE, &AFFAIRS])
}

/// As [`names_register`], for a file or any of its folders.
pub fn is_among_registers(path: &str) -> bool {
    path.split_inclusive('/').any(names_register)
}

/// As [`is_among_registers`], and for someone's own calendar. Google names that by their address.
pub fn names_private_calendar(path: &str) -> bool {
    let own = pattern!(
        r"(?i)(?:^|/)(?:my[ _-])?(?:personal|family|home|birthdays|[^/]+@[^/]+)(?:[ _-]calendar)?\.[iv]cs$"
    );
    is_among_registers(path) || own.is_match(path) && !path.contains("calendar.google.com")
}

/// Whether a file is named as a list of people is.
pub fn names_roster(name: &str) -> bool {
    is_only(&words_of(name), &[&ROSTERS]) || words_of(name).contains("class list")
}

/// Whether a page that is named like a register only states the rules: "Attendance is required."
pub fn states_rules(body: &str) -> bool {
    let first = body.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    first.is_some_and(labelled::states_rule)
}

/// The folded words of a name, without a file's extension.
fn words_of(name: &str) -> String {
    match name.rsplit_once('.') {
        Some((stem, end)) if !stem.is_empty() && !end.contains(['/', ' ']) => {
            vocabulary::folded(stem)
        }
        _ => vocabulary::folded(name),
    }
}

/// Whether folded words hold a listed one, and otherwise only generic words and numbers.
fn is_only(words: &str, lists: &[&Vocabulary]) -> bool {
    /// Characters. A longer run of Chinese or Japanese is a title.
    const LONGEST_UNSPACED: usize = 5;
    let mut has_listed = false;
    for word in words.split(' ') {
        let is_title = vocabulary::is_unspaced(word) && word.chars().count() > LONGEST_UNSPACED;
        if lists.iter().any(|list| list.is_in(word)) && !is_title {
            has_listed = true;
        } else if !GENERIC.has(word) && !vocabulary::is_number(word) && !is_among(word, "s v") {
            return false;
        }
    }
    has_listed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_counts_only_where_it_is_no_part_of_a_subject() {
        for (path, part) in [
            ("a/Private/b.bib", "a/Private/"),
            ("_drafts/a.csv", "_drafts/"),
            ("private-notes/a.md", "private-notes/"),
            ("schedule-draft-v2.csv", "schedule-draft-v2.csv"),
            ("kelp.draft.md", "kelp.draft.md"),
        ] {
            assert_eq!(marked_part(path), Some(part));
        }
        for path in
            ["differentially-private.md", "internal-waves/a.md", "draft-genome.pdf", "notes/a.md"]
        {
            assert_eq!(marked_part(path), None, "{path}");
        }
    }

    #[test]
    fn an_opening_counts_only_if_it_speaks_of_the_page() {
        for text in [
            "CONFIDENTIAL",
            "# Review\n\n**Confidential** - do not share",
            "# Candidates (confidential)",
            "> ⚠️ For internal use only",
            "Confidential: my report",
            "This page is confidential.",
            "Confidential reviewer comments for Ida",
            "Confidential,,\nDate,Who,Paper",
            "% Please do not distribute.\n@article{a,}",
            "<h1>Private</h1>",
        ] {
            assert!(opens_as_private(text), "{text}");
        }
        for text in [
            "# Confidential computing",
            "# CONFIDENTIAL COMPUTING",
            "# Private-key systems",
            "Do not share the Zoom link.",
            "Date,Who,Paper\n2027-01-12,Ida,Confidential.",
            "# Talks\n\n- Tides (internal)",
        ] {
            assert!(!opens_as_private(text), "{text}");
        }
    }

    #[test]
    fn registers_are_known_by_name() {
        for name in [
            "sick-leave.csv",
            "Grades 2027",
            "one-on-ones.csv",
            "1:1s",
            "1on1.md",
            "Time off",
            "individual meetings.csv",
            "Einzelgespräche.csv",
            "attendance/",
        ] {
            assert!(names_register(name), "{name}");
        }
        for name in [
            "leave-one-out.pdf",
            "credit-scores.md",
            "2027-1-1.md",
            "11.md",
            "week11/",
            "One",
            "Students",
        ] {
            assert!(!names_register(name), "{name}");
        }
    }
}
