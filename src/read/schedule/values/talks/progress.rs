//! What is known so far while an entry is read from top to bottom.

use super::notes::Fate;
use crate::ident::is_local;
use crate::markup::tags;
use crate::phrase::status;
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::{link_words, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::values::facts::{Facts, SUBJECT};
use crate::read::schedule::values::paper_in_line::PaperLine;
use crate::read::schedule::values::{asides, titles};
use crate::text::{fold, is_among, vocabulary};

#[derive(Default)]
pub struct Progress {
    /// Whether the entry is a whole file, which is about one talk unless labels say otherwise.
    pub is_post: bool,
    /// Whether the listing's pattern has told which line is the title, so that no other is.
    pub has_title_line: bool,
    /// The index of the last such line that has been read.
    pub title_line: Option<usize>,
    /// The talks above the one that is being read.
    pub finished: Vec<Facts>,
    /// The number of the line at which each talk but the first starts.
    pub starts: Vec<usize>,
    /// The number of the line that is being read.
    pub line: usize,
    /// Of the talk that is being read.
    pub facts: Facts,
    /// A title such as "Meeting 12", which will do only if there is no better one.
    pub stand_in: Option<Cell>,
    /// A line that is a paper's title if that paper's link or authors follow, with its index.
    pub candidate: Option<(usize, Cell)>,
    /// A heading right above the line that is being read, with its index.
    pub last_heading: Option<(usize, Cell)>,
    /// Whether prose has begun. Papers that come up after that were only mentioned.
    pub is_in_notes: bool,
    /// The index of the last line that held a paper's link and nothing else.
    pub last_bare_link: Option<usize>,
    /// Whether "Link" has given the paper, whose title may still follow.
    pub has_only_link: bool,
    /// One for each line.
    pub fates: Vec<Fate>,
    /// What the headline says besides its paper and presenter, as Markdown.
    pub remark: String,
}

impl Progress {
    /// Whether the talk has a title, a paper, or a line that may turn out to be one.
    pub fn has_subject(&self) -> bool {
        self.facts.has(SUBJECT) || self.candidate.is_some()
    }

    pub fn has_presenter(&self) -> bool {
        self.facts.has(&[Meaning::Presenter])
    }

    /// Whether the candidate is in bold or italics, as titles are.
    pub fn candidate_stands_out(&self) -> bool {
        self.candidate.as_ref().is_some_and(|(_, title)| title.is_all_emphasised())
    }

    /// Whether this entry names the presenter before the subject.
    pub fn is_presenter_first(&self) -> bool {
        let first = self.facts.of(&[Meaning::Presenter, Meaning::Title, Meaning::Paper]).next();
        first.is_some_and(|fact| fact.meaning == Meaning::Presenter)
    }

    /// Where presenters come first, one that follows a subject starts the next talk.
    pub fn add_presenter(&mut self, label: &str, names: Cell) {
        let has_subject = if self.is_post { self.facts.has(SUBJECT) } else { self.has_subject() };
        if self.is_presenter_first() && has_subject {
            // If the last talk stood under its title, so does this one.
            let follows_title = self.has_title_line && self.candidate.is_some();
            self.next_talk();
            let heading = self.last_heading.take();
            if follows_title {
                self.candidate = heading;
            }
        }
        self.facts.add(Meaning::Presenter, label, names);
    }

    /// Where presenters come last, a subject that follows one starts the next talk.
    pub fn add_subject(&mut self, meaning: Meaning, label: &str, value: Cell) {
        if meaning == Meaning::Paper
            && std::mem::take(&mut self.has_only_link)
            && self.facts.name_bare_link(label, &value)
        {
            return;
        }
        let last = self
            .facts
            .0
            .iter()
            .rfind(|fact| fact.meaning == meaning || fact.meaning == Meaning::Presenter);
        let follows_presenter =
            last.is_some_and(|fact| fact.meaning == Meaning::Presenter && !fact.label.is_empty());
        if follows_presenter && self.facts.has(&[meaning]) {
            self.next_talk();
        }
        self.facts.add(meaning, label, value);
    }

    /// Returns what is left of the line for the notes.
    pub fn add_papers(&mut self, found: PaperLine) -> Fate {
        let stays_whole = found.must_stay_whole();
        if found.has_title {
            self.add_subject(Meaning::Paper, "", found.papers);
        } else {
            self.add_link(found.papers);
        }
        if stays_whole {
            Fate::Kept
        } else {
            self.add_remark(&found.remark);
            Fate::Replaced(tags::as_markdown(&found.remark))
        }
    }

    /// Before its prose begins, a talk's lines may say that it is off.
    pub fn hear_cancellation(&mut self, line: &str) {
        let has_talk = self.has_subject() || self.has_presenter();
        if has_talk && !self.is_in_notes && status::calls_meeting_off(line) {
            self.facts.add(Meaning::Status, "", Cell::plain("cancelled"));
            self.facts.add(Meaning::Remark, "", Cell::plain(line));
        }
    }

    /// Words beside a paper. They stay in the notes, and are shown in lists of sessions too.
    pub fn add_remark(&mut self, words: &str) {
        if !self.is_in_notes
            && let Some(remark) = asides::on_paper(words)
        {
            self.facts.add(Meaning::Remark, "", Cell::plain(&remark));
        }
    }

    /// A link without a title belongs to the title above it.
    pub fn add_link(&mut self, links: Cell) {
        let is_repeat =
            links.links().count() == 1 && links.links().all(|(_, address)| self.has_link(address));
        if is_repeat {
            return;
        }
        let is_title_waiting = self.facts.awaits_link()
            || self.facts.has(&[Meaning::Title]) && !self.facts.has(&[Meaning::Paper]);
        if !is_title_waiting || self.candidate_stands_out() {
            self.confirm_candidate();
        }
        self.facts.add_paper_link(links);
    }

    fn has_link(&self, address: &str) -> bool {
        self.facts
            .of(SUBJECT)
            .flat_map(|fact| fact.value.links())
            .any(|(_, known)| known == address)
    }

    /// Takes the slides, recordings, calls and handouts that a line of the notes links to by those names.
    pub fn add_materials(&mut self, cell: &Cell) {
        for (text, address) in cell.links() {
            let label = vocabulary::folded(text);
            let kinds = [&words::SLIDES, &words::RECORDING, &words::CALL];
            let is_own_file = is_local(address) && words::HANDOUT.is_in(&label);
            if link_words::is_label(text) && kinds.iter().any(|kind| kind.is_in(&label))
                || is_own_file
            {
                self.facts.add(Meaning::Notes, "", Cell::linked(text, address));
            }
        }
    }

    /// The next talk of the day has the same date, time and room.
    pub fn next_talk(&mut self) {
        self.settle_candidate();
        let shared =
            self.facts.of(&[Meaning::Date, Meaning::Time, Meaning::Room]).cloned().collect();
        self.finished.push(std::mem::replace(&mut self.facts, Facts(shared)));
        self.starts.push(self.line);
        self.is_in_notes = false;
        self.has_only_link = false;
    }

    /// Takes the candidate for a paper's title.
    pub fn confirm_candidate(&mut self) {
        if let Some((index, title)) = self.candidate.take() {
            self.fates[index] = Fate::Used;
            self.add_subject(Meaning::Paper, "", title);
        }
    }

    /// A line that no paper came to claim is the title, if the talk has none.
    pub fn settle_candidate(&mut self) {
        let Some((index, title)) = self.candidate.take() else { return };
        if self.has_title_line && !self.facts.has(&[Meaning::Paper]) {
            self.facts.demote_headline(&title.text());
        }
        // The line that the listing's pattern chose is the title, also beside what was read for it.
        let is_chosen =
            self.title_line == Some(index) || self.has_title_line && !self.finished.is_empty();
        let rivals = if is_chosen { &[Meaning::Title] } else { SUBJECT };
        if !self.facts.has(rivals)
            && (!self.is_post || title.is_all_emphasised() || self.has_title_line)
        {
            self.fates[index] = Fate::Used;
            self.facts.add(Meaning::Title, "", title);
        }
    }

    /// Ends the last talk, after the last line.
    pub fn finish(&mut self) {
        self.settle_candidate();
        if let Some(title) = self.stand_in.take()
            && self.facts.of(SUBJECT).all(|fact| titles::own_words(&fact.value).is_empty())
            && self.finished.is_empty()
            && !self.is_presenters_name(&title.text())
        {
            self.facts.add(Meaning::Title, "", title);
        }
        self.finished.push(std::mem::take(&mut self.facts));
    }

    /// A talk's file is often called after its speaker: `2027-01-12-marn.md`.
    fn is_presenters_name(&self, text: &str) -> bool {
        let names =
            fold::words(&self.facts.texts(&[Meaning::Presenter]).collect::<Vec<_>>().join(" "));
        !names.is_empty() && fold::words(text).split(' ').all(|word| is_among(word, &names))
    }
}
