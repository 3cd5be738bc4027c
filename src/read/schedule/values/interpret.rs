//! The one interpreter: gives the entries of any shape, and the text of events, their meaning.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::drafting::{date_of, draft, take_byline};
use super::facts::{Facts, SUBJECT};
use super::keys::{self, Sorted};
use super::talks::{self, Talks};
use super::{breaks, changes, ends, hiding, list_item, taught};
use crate::config::{DateOrder, ScheduleSource};
use crate::diagnostic::Place;
use crate::model::{Lead, Shape, Withheld};
use crate::phrase::dates;
use crate::phrase::status::is_placeholder;
use crate::privacy::Secret;
use crate::read::input::Options;
use crate::read::meaning::{FormPart, Meaning};
use crate::read::schedule::decided::{Decided, Reason};
use crate::read::schedule::draft::{Certainty, Source, Understood};
use crate::read::schedule::grid::mapping::Mapping;
use crate::read::schedule::grid::marking;
use crate::read::schedule::listing::{Around, Entry, Field, Label, Listing, Purpose, Strip};
use crate::read::schedule::meanings::labels;
use crate::read::schedule::when::date_field::{self};
use crate::read::schedule::when::dated_names;
use crate::read::schedule::when::{date_order, years};
use crate::text::fold;

/// What a file says about all its listings.
#[derive(Clone)]
pub struct Context {
    pub file: Place,
    pub title: String,
    pub year_in_prose: Option<i16>,
    /// The words of its front matter that may name a year.
    pub front_matter: String,
    pub is_generated: bool,
    /// Whether hidden entries get a draft too, as editing a table needs.
    pub keeps_hidden: bool,
    /// The line, the level and the words of each heading, if `schedules` asks what entries stand under.
    pub outline: Vec<(usize, usize, String)>,
    /// Empty unless there are corrections.
    pub strips: Arc<[Strip]>,
}

impl Context {
    /// The entry of `schedules` that speaks of a listing. One that names its heading comes first.
    fn source_of<'a>(&self, listing: &Listing, options: &'a Options) -> Option<&'a ScheduleSource> {
        let mut headings: Vec<&String> = listing.headings.iter().collect();
        let mut level = usize::MAX;
        for (_, own_level, words) in
            self.outline.iter().rev().filter(|(line, ..)| *line < listing.line)
        {
            if *own_level < level {
                level = *own_level;
                headings.push(words);
            }
        }
        let sources: Vec<&ScheduleSource> = options.sources_of(&self.file.file).collect();
        for heading in headings.into_iter().map(|heading| format!(" {} ", fold::words(heading))) {
            for source in &sources {
                if source
                    .under
                    .as_ref()
                    .is_some_and(|under| heading.contains(&format!(" {} ", fold::words(under))))
                {
                    return Some(source);
                }
            }
        }
        // Of a folder and a file in it, the file's own settings count, if it has any.
        sources
            .into_iter()
            .filter(|source| source.under.is_none())
            .max_by_key(|source| (source.has_settings(), source.path.text.len()))
    }
}

/// Makes drafts of a listing's entries. `mapping` gives the roles that no label does.
pub fn listing(
    listing: Listing,
    mapping: Option<&Arc<Mapping>>,
    context: &Context,
    options: &Options,
) -> Understood {
    let source = context.source_of(&listing, options);
    let arounds = Around::of_each(&listing, &context.strips);
    let is_exact = source.is_some_and(|source| source.exact);
    let is_outside = source.is_none() && options.sources_of(&context.file.file).next().is_some();
    let Listing { shape, purpose, line, headings, date_header, first_filled, entries, consumed } =
        listing;
    let understood = Understood {
        place: context.file.at_line(line),
        shape,
        purpose,
        headings,
        consumed,
        first_filled,
        drafts: Vec::new(),
        is_generated: context.is_generated,
        labels: Vec::new(),
        withheld: Vec::new(),
        hidden: Vec::new(),
        left_out: Vec::new(),
        page_title: context.title.clone(),
        is_named: options.names(&context.file.file) && !is_outside,
        is_kept: options.lessons.kept.contains(&line),
        is_taught: false,
        is_dropped: options.lessons.dropped.contains(&line),
        has_known_headers: false,
        has_foreign_label: false,
        has_unpublished: false,
        has_private: false,
    };
    let mut interpreter = Interpreter {
        understood,
        date_header: &date_header,
        source,
        context,
        options,
        left_out: FxHashSet::default(),
    };
    for (mut entry, around) in entries.into_iter().zip(arounds) {
        if purpose == Purpose::Readings {
            interpreter.understood.drafts.extend(list_item::read(&entry, &context.file));
            continue;
        }
        let is_marked = hiding::has_marked_headline(&entry);
        let mut certainty = Certainty::default();
        let mut source = None;
        if !is_exact && let Some(mapping) = mapping {
            if options.keeps_entries {
                source = Some(Arc::new(Source {
                    entry: entry.clone(),
                    mapping: mapping.clone(),
                    around: around.clone(),
                }));
            }
            certainty = marking::mark(&mut entry, mapping, options);
            marking::fill_by_stencils(&mut entry, &around, options);
        }
        if is_exact {
            part_lines(&mut entry);
        }
        let first = interpreter.understood.drafts.len();
        let example = options.lessons.examples.get(&entry.line).copied();
        let pins = options.lessons.pins_at(entry.line);
        interpreter.add_entry(entry, is_marked);
        if let [only] = &mut interpreter.understood.drafts[first..] {
            taught::insist(only, &mut certainty, &around, pins);
        }
        if let Some(draft) = interpreter.understood.drafts.get_mut(first) {
            (draft.certainty, draft.source, draft.example) = (certainty, source, example);
            draft.date.true_day = example.map(|example| example.day);
            interpreter.understood.is_named |=
                example.is_some_and(|example| example.was_passed_over);
        }
    }
    if !is_exact {
        breaks::mark(&mut interpreter.understood.drafts);
    }
    interpreter.understood
}

/// Works through the entries of one listing.
struct Interpreter<'a> {
    understood: Understood,
    date_header: &'a str,
    source: Option<&'a ScheduleSource>,
    context: &'a Context,
    options: &'a Options,
    /// The labels that `understood.left_out` has already.
    left_out: FxHashSet<String>,
}

impl Interpreter<'_> {
    /// Adds a draft for each talk of an entry, unless the entry is hidden.
    fn add_entry(&mut self, entry: Entry, is_marked: bool) {
        let context = self.context;
        let struck_title = changes::struck_title(&entry);
        let mut sorted = self.sort_fields(entry.fields);
        ends::settle(&mut sorted);
        let is_marked = is_marked || sorted.is_hidden || hiding::has_hiding_line(&entry.body);
        if is_marked || keys::is_affair(&sorted, self.options) {
            self.understood.has_private = true;
            self.understood.has_unpublished = true;
            // It must leave its page with the rest.
            self.understood.consumed.push(entry.span.clone());
            self.withhold(entry.line, if is_marked { Secret::Entry } else { Secret::Affair });
            // Under a heading stand minutes, which may be a draft though their talk is public.
            if is_marked && self.understood.shape != Shape::Headings {
                self.understood.hidden.extend(hiding::remains(entry.line, &sorted));
            }
            if !context.keeps_hidden {
                return;
            }
        }
        for secret in entry.secrets {
            self.withhold(entry.line, secret);
        }
        let is_post = self.understood.shape == Shape::Post;
        let byline = if is_post { take_byline(&mut sorted.facts) } else { Vec::new() };
        let posted = sorted.posted.take();
        let likely_date = sorted.likely_date.take();
        let Talks { talks, starts, mut notes, withheld } =
            talks::read(sorted, &entry.body, is_post, self.options);
        for (line, label) in withheld {
            self.leave_out(&label);
            self.withhold(line, Secret::Line(label));
        }
        let term = match self.source.and_then(|source| source.year) {
            Some(year) => Reason::Setting.gives(year.0.to_string()),
            None => term_of(self.date_header, &entry.term, self.understood.shape, context),
        };
        let own_order = self.source.and_then(|source| source.date_order);
        let first_lines = std::iter::once(entry.line).chain(starts);
        for (mut facts, line) in talks.into_iter().zip(first_lines) {
            if let Some(title) = &struck_title
                && !facts.has(SUBJECT)
            {
                facts.add(Meaning::Title, "", title.clone());
            }
            if let Some(date) = &likely_date
                && !facts.has(&[Meaning::Date])
            {
                facts.add(Meaning::Date, "", date.clone());
            }
            let place = context.file.at_line(line.max(entry.line));
            self.add_labels(&facts);
            let mut date =
                date_of(&mut facts, posted.as_ref(), &place, term.clone(), &self.understood);
            date.order = own_order
                .map(DateOrder::of_day_and_month)
                .or_else(|| date_order::in_header(self.date_header));
            date.is_year_first = own_order.or(self.options.date_order) == Some(DateOrder::Ymd)
                || own_order.is_none() && date_field::says_year_first(self.date_header);
            date.year_in_prose = context.year_in_prose;
            let mut draft =
                draft(&facts, date, self.date_header, &self.understood, &self.options.zone);
            // `convert` writes a column for presenters, also for a group that has none.
            if draft.agenda.lead == Lead::Blank && self.source.is_some_and(|source| source.exact) {
                Arc::make_mut(&mut draft.agenda).lead = Lead::Unstated;
            }
            draft.span = entry.span.clone();
            // The notes go with the first talk.
            draft.notes = std::mem::take(&mut notes);
            draft.byline.clone_from(&byline);
            self.understood.drafts.push(draft);
        }
    }

    /// Gives an entry's fields their meanings, and notes what they say of the whole listing.
    fn sort_fields(&mut self, fields: Vec<Field>) -> Sorted {
        let options = self.options;
        self.understood.has_foreign_label |= keys::has_foreign_label(&fields);
        for field in &fields {
            if let Label::Header(header, meaning) = &field.label {
                self.understood.add_label(header, *meaning);
            }
        }
        let mut sorted = keys::sort(fields, options);
        let has_date = sorted.facts.texts(&[Meaning::Date]).any(|text| !is_placeholder(&text));
        if has_date || sorted.posted.is_some() {
            sorted.leave_out_backing();
        }
        for label in std::mem::take(&mut sorted.unknown) {
            self.leave_out(&label);
        }
        for fact in
            sorted.facts.of(&[Meaning::Ignore, Meaning::Unknown, Meaning::Form(FormPart::Voter)])
        {
            self.understood.has_unpublished = true;
            if !self.understood.has_private {
                self.understood.has_private = labels::is_private(&fact.label, options);
            }
        }
        sorted
    }

    /// Keeps the meaning of each new label, for `explain`.
    fn add_labels(&mut self, facts: &Facts) {
        for fact in &facts.0 {
            if !self.understood.has_label(&fact.label) {
                let meaning = labels::reason_for(&fact.label, fact.meaning, self.options);
                self.understood.add_label(&fact.label, meaning);
            }
        }
    }

    fn leave_out(&mut self, label: &str) {
        if !self.left_out.contains(label) {
            self.left_out.insert(label.to_owned());
            self.understood.left_out.push(label.to_owned());
        }
    }

    fn withhold(&mut self, line: usize, what: Secret) {
        self.understood.withheld.push(Withheld { place: self.context.file.at_line(line), what });
    }
}

/// Makes each line of a cell a paper, a remark or an affiliation, and never more of the line above.
fn part_lines(entry: &mut Entry) {
    let lists = [Meaning::Paper, Meaning::Notes, Meaning::Affiliation];
    for Field { label, value } in std::mem::take(&mut entry.fields) {
        let is_list = matches!(&label, Label::Header(_, meaning) if lists.contains(&meaning.value));
        let lines = if is_list { value.split_lines() } else { vec![value] };
        entry.fields.extend(lines.into_iter().map(|value| Field { label: label.clone(), value }));
    }
}

/// The nearest words that name a year.
fn term_of(date_header: &str, heading: &str, shape: Shape, context: &Context) -> Decided<String> {
    let mut candidates = vec![
        Reason::Label.gives(date_header),
        Reason::Heading.gives(heading),
        Reason::FrontMatter.gives(context.front_matter.as_str()),
    ];
    // In "2026/03-17 Marn 2019.pdf", the year after the date is the paper's.
    let named = if shape.is_file_each() { dated_names::read(&context.file.file) } else { None };
    let yearless = named.filter(|named| dates::year_in(&named.date).is_none());
    let path = yearless.as_ref().map_or(&*context.file.file, |named| &named.folder);
    candidates.extend(path.rsplit('/').take(3).map(|name| Reason::Path.gives(name)));
    match candidates.into_iter().find(|words| years::of_term(words.value).is_some()) {
        Some(words) => words.because.gives(words.value.to_owned()),
        None => Reason::Default.gives(String::new()),
    }
}
