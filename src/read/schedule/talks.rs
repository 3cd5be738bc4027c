//! Reads an entry's headline and the lines below it, which may describe several talks.

use super::cell::Cell;
use super::facts::{Facts, SUBJECT};
use super::labelled_lines::{self, Labelled, Standing};
use super::listing::{Line, LineKind};
use super::notes::{self, Fate};
use super::paper_in_line::{self, PaperLine};
use super::people::{self, Form};
use super::{keys, link_words, titles, words};
use crate::config::Column;
use crate::read::input::Options;
use crate::text::name_likeness::{self, Likeness};
use crate::text::{citation, is_among, markup, pattern, status, vocabulary};

pub struct Reader<'a> {
    options: &'a Options,
    /// Where the listing's headlines have their presenters.
    habit: Option<Form>,
    earlier: Vec<Facts>,
    /// Of the talk that is being read.
    facts: Facts,
    /// A title such as "Meeting 12", which will do only if there is no better one.
    stand_in: Option<Cell>,
    /// A line that is a paper's title if that paper's link or authors follow.
    candidate: Option<(usize, Cell)>,
    /// Whether prose has begun. Papers that come up after that were only mentioned.
    is_in_notes: bool,
    /// Whether the entry is a whole file, which is about one talk unless labels say otherwise.
    is_post: bool,
    fates: Vec<Fate>,
    /// What the headline says besides its paper and presenter.
    remark: String,
    withheld: Vec<String>,
}

pub struct Talks {
    pub talks: Vec<Facts>,
    /// As Markdown.
    pub notes: String,
    /// The labels of the lines that were kept out of the notes.
    pub withheld: Vec<String>,
}

impl<'a> Reader<'a> {
    /// `facts` are those of the entry's labelled fields.
    pub fn new(
        facts: Facts,
        is_post: bool,
        stand_in: Option<Cell>,
        habit: Option<Form>,
        options: &'a Options,
    ) -> Self {
        Self {
            options,
            habit,
            facts,
            earlier: Vec::new(),
            stand_in,
            is_post,
            candidate: None,
            is_in_notes: false,
            fates: Vec::new(),
            remark: String::new(),
            withheld: Vec::new(),
        }
    }

    pub fn headline(&mut self, cell: &Cell) {
        for piece in labelled_lines::split_at_labels(cell, self.options) {
            let labelled = labelled_lines::cut_label(&piece, false, self.options);
            if let Some((label, value)) = labelled
                && let Some(meaning) = labelled_lines::meaning_of(&label, &value, self.options)
            {
                if meaning.value == Column::Title || meaning.value == Column::Paper {
                    let value = self.without_presenter(&value, self.habit);
                    self.facts.add(meaning.value, "", value);
                } else {
                    self.facts.add(meaning.value, &label, value);
                }
                continue;
            }
            let rest = self.without_presenter(&titles::without_number(&piece), self.habit);
            self.subject(rest);
        }
    }

    /// A post's title, or a name in a data file.
    pub fn title(&mut self, cell: &Cell) {
        let cell = titles::without_number(cell);
        match people::announced(&cell) {
            Some(parted) => {
                self.facts.add(Column::Presenter, "", Cell::plain(&parted.names));
                self.subject(parted.rest);
            }
            None => self.subject(cell),
        }
        // A post's description may be where it says who presented.
        let announced =
            self.facts.of(&[Column::Description]).find_map(|fact| people::announced(&fact.value));
        if let Some(parted) = announced.filter(|_| !self.facts.has(&[Column::Presenter])) {
            self.facts.add(Column::Presenter, "", Cell::plain(&parted.names));
        }
    }

    fn without_presenter(&mut self, cell: &Cell, habit: Option<Form>) -> Cell {
        let is_break = status::says_no_meeting(&cell.text()) || status::names_holiday(&cell.text());
        match people::part(cell, habit) {
            Some(parted) if !is_break => {
                let names = Cell { is_struck: cell.is_struck, ..Cell::plain(&parted.names) };
                self.facts.add(Column::Presenter, "", names);
                parted.rest
            }
            _ => cell.clone(),
        }
    }

    fn subject(&mut self, cell: Cell) {
        let words = titles::own_words(&cell);
        let is_remark =
            pattern!(r"^\([^()]*\)$|^[^(]*\)$").is_match(&words) && cell.links().next().is_none();
        if is_remark
            && !status::says_cancelled(&words)
            && !status::says_no_meeting(&words)
            && !status::names_holiday(&words)
        {
            self.remark = markup::as_markdown(words.trim_matches(['(', ')']));
        } else if let Some(found) = paper_in_line::read(&cell).filter(|found| found.has_title) {
            if status::says_cancelled(&words) {
                self.facts.add(Column::Status, "", Cell::plain("cancelled"));
            } else {
                self.remark = if found.is_mention {
                    cell.to_markdown()
                } else {
                    markup::as_markdown(&found.remark)
                };
            }
            self.facts.add(Column::Paper, "", Cell { is_struck: cell.is_struck, ..found.papers });
        } else if titles::is_generic(&words) {
            self.facts.add(Column::Link, "", cell.only_links());
        } else if is_label_of_meeting(&cell) {
            self.stand_in = Some(cell);
        } else {
            self.facts.add(Column::Title, "", cell);
        }
    }

    pub fn finish(mut self, lines: &[Line]) -> Talks {
        self.fates = vec![Fate::Used; lines.len()];
        let labelled = labelled_lines::read(lines, self.options);
        let names_presenter = self.facts.has(&[Column::Presenter])
            || labelled.iter().any(|line| {
                line.meaning == Some(Column::Presenter) && line.standing == Standing::Own
            });
        for mut line in labelled {
            if line.meaning == Some(Column::Host) && !names_presenter {
                line.meaning = Some(Column::Presenter);
            }
            let fate = match (line.standing, line.meaning) {
                (Standing::Withheld, _) => {
                    self.withheld.push(line.label.clone());
                    Fate::Withheld
                }
                (Standing::Aside, _) => Fate::Kept,
                (Standing::Own, Some(meaning)) => self.labelled(meaning, &line),
                (Standing::Own, None) => {
                    self.unlabelled(&line.value, line.index, &lines[line.index], names_presenter)
                }
            };
            self.fates[line.index].add(fate);
        }
        self.settle_candidate();
        if let Some(title) =
            self.stand_in.take().filter(|_| !self.facts.has(SUBJECT) && self.earlier.is_empty())
        {
            self.facts.add(Column::Title, "", title);
        }
        self.earlier.push(self.facts);
        let notes = notes::join(&self.remark, lines, &self.fates);
        Talks { talks: self.earlier, notes, withheld: self.withheld }
    }

    fn labelled(&mut self, meaning: Column, line: &Labelled) -> Fate {
        let (label, value, text) = (line.label.as_str(), line.value.clone(), line.value.text());
        match meaning {
            Column::Description | Column::Notes => {
                self.is_in_notes |= !value.is_empty();
                self.materials_in(&value);
                return Fate::Kept;
            }
            Column::Authors => {
                if !self.facts.awaits_link() {
                    self.confirm_candidate();
                }
                return Fate::Kept;
            }
            Column::Ignore | Column::Host | Column::Proposer | Column::Id => return Fate::Kept,
            _ if value.is_empty() => {}
            // "Presented: [Tides](…)"
            Column::Presenter
                if label.eq_ignore_ascii_case("presented")
                    && paper_in_line::read(&value).is_some() =>
            {
                return self.labelled_subject(Column::Paper, label, value);
            }
            Column::Presenter => return self.presenter(label, value),
            Column::Title if self.is_area(label) && text.len() > 40 => return Fate::Kept,
            Column::Title if self.is_area(label) => self.facts.add(Column::Topics, label, value),
            Column::Title | Column::Paper | Column::Link => {
                return self.labelled_subject(meaning, label, value);
            }
            Column::Slides | Column::Recording
                if value.links().next().is_none() && text.contains(' ') =>
            {
                return Fate::Kept;
            }
            Column::Date if text.len() > 60 && !keys::holds_date(&text) => return Fate::Kept,
            Column::Time | Column::Room | Column::Status
                if self.is_in_notes || text.len() > 120 =>
            {
                return Fate::Kept;
            }
            Column::Date | Column::Time | Column::Room if self.facts.has(&[meaning]) => {
                // The heading gave the date, and this line may add the time.
                self.facts.add(
                    Column::Time,
                    label,
                    if meaning == Column::Date { value } else { Cell::default() },
                );
                return if meaning == Column::Date && !self.is_in_notes {
                    Fate::Used
                } else {
                    Fate::Kept
                };
            }
            _ => self.facts.add(meaning, label, value),
        }
        Fate::Used
    }

    /// Whether a "Topic" stands beside a title, and so is the area that the title belongs to.
    fn is_area(&self, label: &str) -> bool {
        is_among(label, "topic topics")
            && self.facts.of(&[Column::Title]).any(|fact| !is_among(&fact.label, "topic topics"))
    }

    fn presenter(&mut self, label: &str, value: Cell) -> Fate {
        let text = value.text();
        if let Some(names) = people::subject_of_sentence(&text) {
            self.add_presenter(label, Cell::plain(names));
            return Fate::Kept;
        }
        if paper_in_line::is_sentence(&text) && !name_likeness::is_list_of_names(&text) {
            return Fate::Kept;
        }
        self.add_presenter(label, value);
        Fate::Used
    }

    fn labelled_subject(&mut self, meaning: Column, label: &str, value: Cell) -> Fate {
        let value = if meaning == Column::Link || self.facts.has(&[Column::Presenter]) {
            value
        } else {
            self.without_presenter(&value, None)
        };
        match paper_in_line::read(&value) {
            Some(found) if meaning != Column::Title || found.has_title && !found.is_mention => {
                self.add_papers(found)
            }
            _ if titles::own_words(&value).is_empty()
                && (meaning == Column::Paper || words::PAPER.is_in(&vocabulary::folded(label))) =>
            {
                self.add_link(value);
                Fate::Used
            }
            _ if meaning == Column::Link => {
                self.facts.add(Column::Notes, label, value.only_links());
                if value.links().next().is_some() { Fate::Used } else { Fate::Kept }
            }
            _ if paper_in_line::is_sentence(&value.text())
                && (meaning == Column::Paper || self.facts.has(SUBJECT)) =>
            {
                Fate::Kept
            }
            _ => {
                let quoted =
                    paper_in_line::quoted_title(&value.text()).filter(|_| meaning == Column::Paper);
                if let Some(title) = quoted {
                    self.add_subject(meaning, label, Cell::plain(&title));
                    return Fate::Kept;
                }
                if meaning == Column::Title {
                    self.facts.demote_headline(&value.text());
                }
                self.add_subject(meaning, label, value);
                Fate::Used
            }
        }
    }

    fn unlabelled(
        &mut self,
        cell: &Cell,
        index: usize,
        line: &Line,
        names_presenter: bool,
    ) -> Fate {
        let words = titles::own_words(cell);
        if cell.is_empty() || line.kind == LineKind::Quote && self.facts.has(SUBJECT) {
            return Fate::Kept;
        }
        let has_paper = self.facts.has(&[Column::Paper, Column::Link]);
        if let Some(found) = paper_in_line::read(cell) {
            let awaits_link = !found.has_title && !found.is_mention && self.candidate.is_some();
            // A line that starts with a paper's linked title opens the notes on one more paper.
            let opens = line.kind == LineKind::Text
                && !self.is_post
                && found.has_title
                && cell.starts_with_link();
            if (self.is_in_notes && !opens || found.is_mention) && has_paper && !awaits_link {
                return Fate::Kept;
            }
            let fate = self.paper_line(cell, found, names_presenter);
            // Among notes on several papers, each title stays to head its part.
            return if self.is_in_notes { Fate::Kept } else { fate };
        }
        if words.is_empty() {
            self.facts.add(Column::Notes, "", cell.only_links());
            return if cell.links().next().is_some() { Fate::Used } else { Fate::Kept };
        }
        // Below its title, a post's headings are those of its text.
        self.is_in_notes |= self.is_post && line.level().is_some() && index > 1;
        if self.is_in_notes && !(is_numbered(cell) && line.kind == LineKind::Text) {
            self.materials_in(cell);
            return Fate::Kept;
        }
        self.words_line(cell, &words, index, names_presenter)
    }

    fn paper_line(&mut self, cell: &Cell, mut found: PaperLine, names_presenter: bool) -> Fate {
        if !names_presenter
            && !found.is_mention
            && let Some(parted) = people::part(cell, self.habit)
            && let Some(rest) = paper_in_line::read(&parted.rest)
        {
            self.add_presenter("", Cell::plain(&parted.names));
            found = rest;
        }
        // Under a title in bold, "Sea Letters 2020 [PDF]" is where that paper appeared.
        let is_under_citation = self.facts.awaits_link()
            && citation::title(&cell.text()).is_none()
            && pattern!(r"[0-9]{4}|[0-9]\([0-9]").is_match(&cell.text());
        let is_under_title = (is_under_citation
            || self.candidate.as_ref().is_some_and(|(_, title)| title.is_all_emphasised()))
            && found.papers.links().all(|(text, _)| link_words::is_label(text));
        if is_under_title && found.has_title {
            self.add_link(paper_in_line::labelled_links(cell));
            return Fate::Replaced(markup::as_markdown(&titles::own_words(cell)));
        }
        self.add_papers(found)
    }

    /// A line near the top that links to no paper: a name, a title, a byline, or the first prose.
    fn words_line(
        &mut self,
        cell: &Cell,
        words: &str,
        index: usize,
        names_presenter: bool,
    ) -> Fate {
        let has_subject = self.facts.has(SUBJECT) || self.candidate.is_some();
        if (status::says_no_meeting(words)
            || status::says_cancelled(words)
            || status::names_holiday(words))
            && !has_subject
        {
            self.facts.add(Column::Title, "", cell.clone());
            return Fate::Used;
        }
        if !names_presenter && let Some(fate) = self.name_line(cell, words, has_subject) {
            return fate;
        }
        if let Some(title) = citation::title(words) {
            self.add_subject(Column::Paper, "", Cell::plain(title));
            return Fate::Kept;
        }
        if has_subject && (titles::is_byline(words) || name_likeness::is_list_of_names(words)) {
            self.confirm_candidate();
            return Fate::Kept;
        }
        let is_linked_title = cell
            .links()
            .any(|(text, address)| titles::tidy(text) == words && !address.ends_with('/'));
        if is_linked_title && !self.is_post && self.takes_linked_title() {
            self.settle_candidate();
            if self.facts.has(SUBJECT) {
                self.next_talk();
            }
            self.facts.add(Column::Title, "", cell.clone());
            return Fate::Used;
        }
        self.materials_in(cell);
        if paper_in_line::is_sentence(words) {
            self.is_in_notes = true;
        } else if titles::could_be_title(words)
            && !titles::is_generic(words)
            && !cell.text().ends_with(':')
        {
            let is_better = self
                .candidate
                .as_ref()
                .is_none_or(|(_, title)| !title.is_all_emphasised() && cell.is_all_emphasised());
            let has_linked_paper =
                self.facts.of(&[Column::Paper]).any(|fact| fact.value.links().next().is_some());
            let stands_out = cell.is_all_emphasised() || is_numbered(cell);
            if is_better && (stands_out || !has_linked_paper) {
                self.candidate = Some((index, titles::without_number(cell)));
            }
        }
        Fate::Kept
    }

    /// A line that is one link is the talk's title, unless the talk has its subject from elsewhere.
    fn takes_linked_title(&self) -> bool {
        self.facts.of(SUBJECT).all(|fact| {
            fact.meaning == Column::Title
                && fact.label.is_empty()
                && fact.value.links().next().is_some()
        })
    }

    /// Takes the presenter from "Ida Marn", "Presented by Ida Marn" or "Ida Marn - Tides".
    fn name_line(&mut self, cell: &Cell, words: &str, has_subject: bool) -> Option<Fate> {
        let has_presenter = self.facts.has(&[Column::Presenter]);
        if let Some(parted) = people::announced(cell).filter(|_| !has_presenter) {
            self.add_presenter("", Cell::plain(&parted.names));
            return Some(if titles::own_words(&parted.rest).is_empty() {
                Fate::Used
            } else {
                Fate::Kept
            });
        }
        let is_credit = words.starts_with("by ") || words.starts_with("By ");
        let names = if is_credit { &words[3..] } else { words };
        let is_first = !has_subject && !has_presenter;
        let likeness = if is_first
            && names.matches(',').count() >= 2
            && name_likeness::is_list_of_names(names)
        {
            Likeness::Likely
        } else {
            name_likeness::of_presenters(names)
        };
        // Under a paper's title, names are its authors; under a talk's, its speakers.
        let is_under_talk = !has_presenter
            && (self.facts.has(&[Column::Title]) || !self.facts.has(&[Column::Paper]))
            && self.candidate.is_none();
        let follows_name = self
            .facts
            .0
            .last()
            .is_some_and(|fact| fact.meaning == Column::Presenter && fact.label.is_empty())
            && self.candidate.is_none()
            && !has_subject;
        let starts_talk = !self.is_post
            && has_presenter
            && has_subject
            && self.is_presenter_first()
            && !is_credit;
        if likeness == Likeness::Likely && (is_under_talk || starts_talk || follows_name)
            || likeness == Likeness::Possible && !has_subject && !has_presenter && is_credit
        {
            self.add_presenter("", Cell::plain(names));
            self.facts.add(Column::Notes, "", paper_in_line::labelled_links(cell));
            return Some(Fate::Used);
        }
        if has_subject && !starts_talk || paper_in_line::is_sentence(words) {
            return None;
        }
        let parted = people::part(cell, self.habit)?;
        self.add_presenter("", Cell::plain(&parted.names));
        self.facts.add(Column::Title, "", parted.rest);
        Some(Fate::Used)
    }

    /// Takes the slides and recordings that a line of the notes links to by those names.
    fn materials_in(&mut self, cell: &Cell) {
        for (text, address) in cell.links() {
            let label = vocabulary::folded(text);
            if link_words::is_label(text)
                && (words::SLIDES.is_in(&label) || words::RECORDING.is_in(&label))
            {
                self.facts.add(Column::Notes, "", Cell::linked(text, address));
            }
        }
    }

    fn add_papers(&mut self, found: PaperLine) -> Fate {
        if found.has_title {
            self.add_subject(Column::Paper, "", found.papers);
        } else {
            self.add_link(found.papers);
        }
        if found.is_mention {
            Fate::Kept
        } else {
            Fate::Replaced(markup::as_markdown(&found.remark))
        }
    }

    /// A link without a title belongs to the title above it.
    fn add_link(&mut self, links: Cell) {
        let is_known = |address: &str| {
            self.facts.of(SUBJECT).any(|fact| fact.value.links().any(|(_, known)| known == address))
        };
        if links.links().count() == 1 && links.links().all(|(_, address)| is_known(address)) {
            return;
        }
        let has_title = self.facts.has(&[Column::Title]) && !self.facts.has(&[Column::Paper]);
        let stands_out =
            self.candidate.as_ref().is_some_and(|(_, title)| title.is_all_emphasised());
        if !has_title && !self.facts.awaits_link() || stands_out {
            self.confirm_candidate();
        }
        self.facts.add_paper_link(links);
    }

    fn add_presenter(&mut self, label: &str, names: Cell) {
        if self.is_presenter_first()
            && (self.facts.has(SUBJECT) || self.candidate.is_some() && !self.is_post)
        {
            self.settle_candidate();
            self.next_talk();
        }
        self.facts.add(Column::Presenter, label, names);
    }

    fn add_subject(&mut self, meaning: Column, label: &str, value: Cell) {
        let is_complete = self.facts.has(&[meaning]) && self.facts.has(&[Column::Presenter]);
        let ends_with_presenter = self
            .facts
            .0
            .iter()
            .rfind(|fact| fact.meaning == meaning || fact.meaning == Column::Presenter);
        if is_complete
            && ends_with_presenter
                .is_some_and(|fact| fact.meaning == Column::Presenter && !fact.label.is_empty())
        {
            self.next_talk();
        }
        self.facts.add(meaning, label, value);
    }

    /// Whether this entry names the presenter before the subject.
    fn is_presenter_first(&self) -> bool {
        let first = self.facts.of(&[Column::Presenter, Column::Title, Column::Paper]).next();
        first.is_some_and(|fact| fact.meaning == Column::Presenter)
    }

    /// The next talk of the day has the same date, time and room.
    fn next_talk(&mut self) {
        let shared = self.facts.of(&[Column::Date, Column::Time, Column::Room]).cloned().collect();
        self.earlier.push(std::mem::replace(&mut self.facts, Facts(shared)));
        self.is_in_notes = false;
    }

    fn confirm_candidate(&mut self) {
        if let Some((index, title)) = self.candidate.take() {
            self.fates[index] = Fate::Used;
            self.add_subject(Column::Paper, "", title);
        }
    }

    /// A line that no paper came to claim is the title, if the talk has none.
    fn settle_candidate(&mut self) {
        if let Some((index, title)) = self.candidate.take().filter(|_| !self.facts.has(SUBJECT))
            && (!self.is_post || title.is_all_emphasised())
        {
            self.fates[index] = Fate::Used;
            self.facts.add(Column::Title, "", title);
        }
    }
}

/// "Minutes #12", "Chapter 3" or "[Basics]", which say less than a title would.
fn is_label_of_meeting(cell: &Cell) -> bool {
    pattern!(r"^(?:\p{L}+(?: #?|#)[0-9]+|\[[^\]]*\])$").is_match(titles::trim(&cell.text()))
        && cell.links().next().is_none()
}

/// "2.Tides", with no space that would make it an item.
fn is_numbered(cell: &Cell) -> bool {
    pattern!(r"^\s*[0-9]{1,2}[.、)]\s*\p{L}").is_match(&cell.lines())
}
