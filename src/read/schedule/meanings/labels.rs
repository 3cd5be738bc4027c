//! What a label means, be it a table's header, a key, or the words before a colon.

use super::words;
use crate::privacy;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::decided::{Decided, Reason};
use crate::text::vocabulary::{self, Vocabulary};
use crate::text::{fold, is_among, listed, pattern};

/// Where a label holds words of several meanings, the first here wins: "Paper link" is a link.
static MEANINGS: [(Meaning, &Vocabulary); 17] = [
    (Meaning::Ignore, &words::BESIDE_THE_POINT),
    (Meaning::Affiliation, &words::AFFILIATION),
    (Meaning::Slides, &words::SLIDES),
    (Meaning::Recording, &words::RECORDING),
    (Meaning::Proposer, &words::PROPOSER),
    (Meaning::Pmid, &PMID),
    (Meaning::Link, &words::LINK),
    (Meaning::Date, &words::DATE),
    (Meaning::Time, &words::TIME),
    (Meaning::Presenter, &words::PRESENTER),
    (Meaning::Room, &words::ROOM),
    (Meaning::Description, &words::ABSTRACT),
    (Meaning::Paper, &words::PAPER),
    (Meaning::Title, &words::TITLE),
    (Meaning::Topics, &words::TOPICS),
    (Meaning::Notes, &words::NOTES),
    (Meaning::Status, &STATUS),
];

static PMID: Vocabulary = Vocabulary::new("label.pmid");
static STATUS: Vocabulary = Vocabulary::new("label.status");

/// Words that have a meaning only where no other label has it.
pub static FALLBACKS: [(Meaning, &Vocabulary); 4] = [
    (Meaning::Date, &WHEN),
    (Meaning::Presenter, &PERSON),
    (Meaning::Title, &CONTENT),
    (Meaning::Room, &VENUE),
];

/// Labels that may head a date, an hour or only a count.
pub static WHEN: Vocabulary = Vocabulary::new("label.when");
/// Labels that head people, who need not present.
pub static PERSON: Vocabulary = Vocabulary::new("label.person");
/// Labels that may head a title or a description.
static CONTENT: Vocabulary = Vocabulary::new("label.content");
static VENUE: Vocabulary = Vocabulary::new("label.venue");

/// What `[columns]` in `site.toml` says of a label.
pub fn mapped(label: &str, options: &Options) -> Option<Decided<Meaning>> {
    let (_, column) =
        options.columns.iter().find(|(name, _)| fold::terms(name) == fold::terms(label))?;
    Some(Reason::Setting.gives(*column))
}

/// The meaning of a table's header, where one known word is enough: "Who is presenting this week?"
pub fn of_header(header: &str, options: &Options) -> Option<Decided<Meaning>> {
    // "발 표 자" is spaced out to fill its column.
    if header.contains(' ')
        && header
            .split_whitespace()
            .all(|word| vocabulary::is_unspaced(word) && word.chars().count() == 1)
    {
        return mapped(header, options).or_else(|| of_header(&header.replace(' ', ""), options));
    }
    // Of "Speaker & affiliation" or "Paper (link)", what comes first says what the column is.
    let first = pattern!(r"[(/&,+（]| and | with ").split(header).next().unwrap_or(header);
    if let Some(column) = mapped(header, options) {
        return Some(column);
    }
    let column =
        named(&vocabulary::folded(first)).or_else(|| named(&vocabulary::folded(header)))?;
    if says_private(header, column) {
        return Some(Reason::Label.gives(Meaning::Ignore));
    }
    if column != Meaning::Ignore && may_be_own_notes(first, header) {
        return None;
    }
    Some(Reason::Label.gives(column))
}

/// Whether a header only contains a word for notes: "Ida's notes", "Notes on the speaker".
/// `first` is the part of it that says what the column is.
fn may_be_own_notes(first: &str, header: &str) -> bool {
    let is_of_notes = listed!("label.remarks");
    let public =
        [&words::NOTES, &words::OF_PUBLIC_NOTES, &words::FILLER, &words::LINK, &words::SLIDES];
    let subjects = [&words::PAPER, &words::TITLE, &words::RECORDING, &words::ABSTRACT];
    let is_harmless = |word: &str| public.iter().chain(&subjects).any(|list| list.is_in(word));
    is_of_notes.is_in(&vocabulary::folded(first))
        && !vocabulary::folded(header).split(' ').all(is_harmless)
}

/// The meaning of a header or a key that speaks for a suggestion: "Votes", "Why this paper?".
/// Prose is never asked, since there such a line is part of a session's notes.
pub fn of_backing(label: &str, options: &Options) -> Option<Decided<Meaning>> {
    let folded = vocabulary::folded(label);
    let is_private = privacy::labels::secret_in(&folded).is_some()
        || says_private(label, Meaning::Reason)
        || mapped(label, options).is_some();
    if is_private {
        return None;
    }
    let counts_votes = words::VOTES.is_in(&folded) && folded.split(' ').all(is_vote_word);
    // In "Paper and why", the reason is only an afterthought.
    let afterthought = pattern!(r"(?i)(?:\band|[,&/+]) *why");
    if counts_votes || label.trim() == "👍" {
        Some(Reason::Label.gives(Meaning::Votes))
    } else if words::REASON.is_in(&folded) && !afterthought.is_match(label) {
        Some(Reason::Label.gives(Meaning::Reason))
    } else {
        None
    }
}

/// A word of "Votes" or "Total number of votes".
fn is_vote_word(word: &str) -> bool {
    words::VOTES.is_in(word) || is_among(word, "no nr number of total count")
}

/// Whether the rest of a header takes back its first word: "Notes (organisers only)", "Room (door code)".
pub fn says_private(header: &str, column: Meaning) -> bool {
    let bracket =
        vocabulary::folded(header.split_once(['(', '（']).map_or("", |(_, inside)| inside));
    let for_any = listed!("label.not_for_readers");
    let folded = vocabulary::folded(header);
    let for_this = match column {
        Meaning::Presenter => "hotel travel flight fee phone mobile grade score",
        Meaning::Room => "door code key pin",
        Meaning::Join => "host password passcode",
        _ => "",
    };
    for_any.is_in(&folded)
        || privacy::labels::says_internal(&bracket)
        || privacy::labels::is_for_organisers(&folded)
        || bracket.split_whitespace().any(|word| is_among(word, for_this))
}

/// The meaning of a key or of the words before a colon. Every word must be known, since titles
/// have colons too: "Talk title" is a label, and "Time series" is none.
pub fn of_key(key: &str, options: &Options) -> Option<Decided<Meaning>> {
    if let Some(column) = mapped(key, options) {
        return Some(column);
    }
    // "l'article", "talkdate"
    let joined = pattern!(
        r"(?i)(l)['’]|^(talk|event|meeting|session|seminar|start|paper|speaker)(date|time|title|name|link|url)$"
    );
    let label = vocabulary::folded(&joined.replace_all(key, "$1$2 $3"));
    if is_longer_than(&label, 4, 6) {
        return None;
    }
    // "Ida's slides", "分享 PPT": the last word says what is linked, whatever comes before it.
    let names_slides =
        label.rsplit(' ').next().is_some_and(|word| is_among(word, "slides ppt pptx"));
    let is_known = label.split(' ').all(is_label_word)
        || names_slides
        || names_call(&label)
        || printing(&label).is_some();
    if !is_known {
        return None;
    }
    Some(Reason::Label.gives(named(&label)?))
}

/// Why a key or a line's label came to have this meaning.
pub fn reason_for(key: &str, meaning: Meaning, options: &Options) -> Decided<Meaning> {
    if meaning == Meaning::Unknown {
        return Reason::Default.gives(meaning);
    }
    match of_key(key, options) {
        Some(known) if known.value == meaning => known,
        _ => Reason::Neighbour.gives(meaning),
    }
}

fn is_label_word(word: &str) -> bool {
    words::FILLER.has(word)
        || words::AUTHORS.is_in(word)
        || vocabulary::is_number(word)
        || privacy::labels::is_private_word(word)
        || MEANINGS.iter().any(|(_, words)| words.is_in(word))
}

/// The meaning that a label has if no other label of its entry has it.
pub fn as_fallback(key: &str) -> Option<Meaning> {
    let label = vocabulary::folded(key);
    let (column, _) = FALLBACKS.iter().find(|(_, words)| words.has(&label))?;
    Some(*column)
}

/// Scripts without spaces are measured in characters.
fn is_longer_than(label: &str, words: usize, characters: usize) -> bool {
    label.split(' ').count() > words
        || vocabulary::is_unspaced(label) && label.chars().count() > characters
}

/// Whether a folded label has one of the words in `listed`.
fn has_word(label: &str, listed: &str) -> bool {
    label.split(' ').any(|word| is_among(word, listed))
}

/// The meaning of a folded label.
fn named(label: &str) -> Option<Meaning> {
    match label {
        "id" | "uid" | "session id" => return Some(Meaning::Id),
        "reading time" => return Some(Meaning::Ignore),
        "paper id" | "paperid" | "identifier" => return Some(Meaning::Link),
        _ => {}
    }
    if let Some(column) = printing(label) {
        return Some(column);
    }
    if is_longer_than(label, 8, 16) {
        return None;
    }
    if names_call(label) {
        return Some(Meaning::Join);
    }
    // "Speaker's website", "Home page"
    if listed!("label.home_page").has(label) {
        return Some(Meaning::HomePage);
    }
    if is_misleading(label) || privacy::labels::secret_in(label).is_some() {
        return Some(Meaning::Ignore);
    }
    let names_authors = words::AUTHORS.is_in(label) && !words::TITLE.is_in(label);
    // "Suggested paper" holds papers, and "Paper presented" too.
    if words::PAPER.is_in(label)
        && has_word(label, "proposed suggested presented")
        && !has_word(label, "by")
    {
        return Some(Meaning::Paper);
    }
    match MEANINGS.iter().find(|(_, words)| words.is_in(label)) {
        Some((Meaning::Paper, _)) | None if names_authors => Some(Meaning::Authors),
        Some((Meaning::Presenter | Meaning::Proposer | Meaning::Room, words))
            if !is_about(label, words) =>
        {
            None
        }
        found => found.map(|(column, _)| *column),
    }
}

/// "Date proposed" is not when the group meets, nor is "Speaker's link" or "Year of paper" a paper.
fn is_misleading(label: &str) -> bool {
    let is_other_date = has_word(label, "date") && words::PROPOSER.is_in(label);
    let is_other_link =
        words::LINK.is_in(label) && has_word(label, "speaker presenter meeting code");
    let is_detail_of_paper =
        has_word(label, "paper") && has_word(label, "year venue") && !has_word(label, "title");
    is_other_date || is_other_link || is_detail_of_paper
}

/// The labels of where and when a paper appeared. A bare "Venue" or "Year" may be the meeting's.
fn printing(label: &str) -> Option<Meaning> {
    if listed!("label.venue_of_paper").has(label) {
        Some(Meaning::Venue)
    } else if listed!("label.year_of_paper").has(label) {
        Some(Meaning::Published)
    } else {
        None
    }
}

/// "Zoom", "Meeting link", "Video call" or "Join online", but not "Zoom password".
fn names_call(label: &str) -> bool {
    let says_so = words::CALL.is_in(label) || listed!("label.call").is_in(label);
    says_so && label.split(' ').all(is_call_word)
}

fn is_call_word(word: &str) -> bool {
    words::CALL.has(word) || listed!("label.beside_call").has(word)
}

/// Whether a label is about what its known word means. "Guest speaker" and "Who is presenting?"
/// are about the presenter; "Speaker's hotel" and "Backup speaker" are not.
fn is_about(label: &str, known: &Vocabulary) -> bool {
    if listed!("label.not_this_one").is_in(label) {
        return false;
    }
    if known.has(label) {
        return true;
    }
    let mut from_last = label.rsplit(' ').skip_while(|word| !known.is_in(word) && is_trailer(word));
    let head = from_last.next().unwrap_or_default();
    let head = head.trim_end_matches(['姓', '氏', '名', '人', '者']);
    if vocabulary::is_unspaced(head) {
        // These scripts have no spaces, so it is the end of the word that counts.
        return known.is_in(label) && !known.is_in(&without_last_letters(head));
    }
    known.has(head)
}

/// Without the two characters that a further noun would take at least.
fn without_last_letters(word: &str) -> String {
    word.chars().take(word.chars().count().saturating_sub(2)).collect()
}

/// Whether a word may follow "Speaker" or "Room" without making something else of it.
fn is_trailer(word: &str) -> bool {
    words::FILLER.has(word)
        || vocabulary::is_number(word)
        || word.len() == 1
        || listed!("label.after_its_noun").has(word)
}

/// Whether what stands under this label is kept off the site, also out of a session's notes.
pub fn is_withheld(label: &str, meaning: Decided<Meaning>, options: &Options) -> bool {
    let secret = privacy::labels::secret_in(label);
    let is_secret = secret.is_some_and(|secret| options.policy.withholds(&secret));
    meaning.value == Meaning::Ignore && (meaning.because == Reason::Setting || is_secret)
}

/// Whether a column is unpublished on purpose: by its label, or by a setting.
pub fn is_private(label: &str, options: &Options) -> bool {
    of_header(label, options).is_some_and(|meaning| is_withheld(label, meaning, options))
}

/// Whether a label can only mean one who presents. "Who" and "Lead" head other lists too.
pub fn says_speaker(label: &str) -> bool {
    let label = vocabulary::folded(label);
    words::PRESENTER.is_in(&label)
        && !is_among(&label, "who wer qui lead chair owner responsible responsable 担当 담당")
}

/// Whether a folded label may be about who presents: "Guest", "Student name", but not "Speaker's hotel".
pub fn may_head_people(label: &str) -> bool {
    let is_short_for_it = listed!("label.short_for_presenter").has(label);
    is_short_for_it
        || [&words::PRESENTER, &PERSON]
            .into_iter()
            .any(|known| known.is_in(label) && is_about(label, known))
}

/// Whether a folded label may be about what a meeting is on: "Agenda", "Material", but not "Event costs".
pub fn may_head_subjects(label: &str) -> bool {
    let is_short_for_it = listed!("label.short_for_subject").has(label);
    is_short_for_it
        || [&words::TITLE, &words::PAPER, &CONTENT]
            .into_iter()
            .any(|known| known.is_in(label) && is_about(label, known))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_known_in_several_languages() {
        let options = Options::for_tests();
        for (column, labels) in [
            (
                Meaning::Presenter,
                ["Presented by", "Speaker(s)", "Intervenant", "分享人", "発表者", "발표자"],
            ),
            (
                Meaning::Link,
                ["paper_url", "Link to the paper", "Lien", "论文链接", "リンク", "논문 링크"],
            ),
            (Meaning::Date, ["sessionDate", "Date & time", "Fecha", "日期", "開催日", "날짜"]),
        ] {
            for label in labels {
                assert_eq!(of_key(label, &options), Some(Reason::Label.gives(column)), "{label}");
            }
        }
    }

    #[test]
    fn a_header_may_hold_other_words_but_a_key_may_not() {
        let options = Options::for_tests();
        assert_eq!(of_header("Time series", &options), Some(Reason::Label.gives(Meaning::Time)));
        assert_eq!(of_key("Time series", &options), None);
    }

    #[test]
    fn a_setting_beats_the_known_words() {
        let mut options = Options::for_tests();
        options.columns.insert("Speaker".to_owned(), Meaning::Ignore);
        assert_eq!(of_key("speaker", &options), Some(Reason::Setting.gives(Meaning::Ignore)));
    }
}
