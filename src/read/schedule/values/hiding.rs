//! Tells the entries that are marked as hidden.

use super::facts::SUBJECT;
use super::keys::{self, Sorted};
use crate::phrase::{dates, presenters};
use crate::privacy::marks;
use crate::read::meaning::Meaning;
use crate::read::schedule::draft::HiddenEntry;
use crate::read::schedule::listing::{Entry, Label, Line, LineKind, Listing};
use crate::read::schedule::meanings::words;
use crate::read::schedule::syntax::cell::Cell;
use crate::text::vocabulary;

/// Whether an entry's own words say that it is not for the site.
pub fn is_marked(entry: &Entry) -> bool {
    has_marked_headline(entry) || has_hiding_line(&entry.body)
}

/// "[DRAFT] Tides (Ida)". It is asked before the words are taken apart.
pub fn has_marked_headline(entry: &Entry) -> bool {
    let mut headlines =
        entry.fields.iter().filter(|field| matches!(field.label, Label::Headline | Label::Title));
    headlines.any(|field| keys::has_mark(&field.value))
}

/// Takes the items out of a reading list that are marked, or that stand under a marked heading.
pub fn take_marked_items(list: &mut Listing) -> Vec<Entry> {
    let is_all = list.headings.iter().any(|heading| marks::is_typed_in(heading));
    list.entries.extract_if(.., |item| is_all || is_marked(item)).collect()
}

/// Whether a line below an entry says "Draft: yes", "Status: hidden", "Title: Tides [private]" or
/// "Do not publish."
pub fn has_hiding_line(body: &[Line]) -> bool {
    for line in body {
        let text = line.cell.text();
        // In a list, it may be one of the choices that the group spoke of.
        if marks::opens(&text) && (line.kind != LineKind::Item || body.len() == 1) {
            return true;
        }
        if let Some((label, value)) = text.split_once(':') {
            if marks::is_tagged(value) && words::TITLE.has(&vocabulary::folded(label)) {
                return true;
            }
            let is_status = label.eq_ignore_ascii_case("status") && !value.trim().contains(' ');
            if marks::hides_entry(label, value) || is_status && marks::is_unpublished(value) {
                return true;
            }
        }
    }
    false
}

/// What another file's word of the same talk can be told by. `None` if the entry has no date.
pub fn remains(line: usize, sorted: &Sorted) -> Option<HiddenEntry> {
    let stated = sorted.facts.texts(&[Meaning::Date]).next();
    let date = dates::find(&stated.or(sorted.posted.as_ref().map(Cell::text))?)?;
    let subjects = sorted.facts.of(SUBJECT).map(|fact| &fact.value);
    let title = subjects.chain(&sorted.title).chain(&sorted.headline).next().map(Cell::text);
    let names = sorted.facts.texts(&[Meaning::Presenter]);
    let presenters = names.flat_map(|names| presenters::split(&names)).collect();
    let mut statuses = sorted.facts.texts(&[Meaning::Status]).map(|text| text.to_lowercase());
    let takes_place =
        !statuses.any(|status| status.contains("declined") || status.contains("invit"));
    Some(HiddenEntry { takes_place, line, date, title: title.unwrap_or_default(), presenters })
}
