//! What `convert` changes in `site.toml`.

use std::collections::BTreeSet;

use jiff::civil::Date;
use toml_edit::{Array, InlineTable, Value};

use super::comparison;
use super::new_files::{self, NewFiles};
use crate::edit::settings::{SettingsText, day};
use crate::ident::is_at_or_below;
use crate::model::{Extent, Shape, Withheld};
use crate::pipeline::Run;
use crate::privacy::Secret;
use crate::read::is_remote;

/// Makes the table the only schedule. The corrections are part of it now.
pub fn point_at(files: &NewFiles, before: &Run, settings: &mut SettingsText) {
    let config = &before.site.config;
    let mut source = InlineTable::from_iter([
        ("path", Value::from(files.name.as_str())),
        ("exact", true.into()),
    ]);
    let shown = files.shown_headers();
    if !shown.is_empty() {
        source.insert(
            "columns",
            InlineTable::from_iter(shown.into_iter().map(|header| (header, "show"))).into(),
        );
    }
    settings.set("schedules", Array::from_iter([source]));
    settings.set("schedule", files.name.as_str());
    for path in originals(before) {
        settings.add_to("converted", &path);
    }
    // The table has no hidden entries, which kept these notes and slides off the site.
    for Withheld { place, what } in &before.site.catalog.withheld {
        if *what == Secret::OfHiddenTalk && place.line == 0 {
            settings.add_to("exclude", &format!("/{}", globset::escape(&place.file)));
        }
    }
    // The old entries may have been all that named it.
    if let Some(zone) = config.zone().iana_name() {
        settings.set("timezone", zone);
    }
    let catalog = &before.site.catalog;
    for (name, from, to) in terms_of_headings(before) {
        settings.add_table("terms", [("name", name.into()), ("from", day(from)), ("to", day(to))]);
    }
    let has_remote =
        !config.remote.is_empty() || catalog.sessions.iter().any(new_files::is_followed);
    if !has_remote {
        settings.remove_sessions();
    }
}

/// The terms that only the old files name, each with its first and last day. None may overlap another.
fn terms_of_headings(run: &Run) -> Vec<(&str, Date, Date)> {
    let (catalog, rules) = (&run.site.catalog, &run.site.config.terms);
    let mut terms = Vec::new();
    for of_term in catalog.sessions.chunk_by(|a, b| a.term == b.term) {
        let (from, to) = (of_term[0].date, of_term[of_term.len() - 1].date);
        let is_taken = rules.iter().any(|rule| rule.from.0 <= to && from <= rule.to.0)
            || terms.last().is_some_and(|(_, _, last)| *last >= from);
        if let (Some(name), false) = (&catalog[of_term[0].term].name, is_taken) {
            terms.push((name.as_str(), from, to));
        }
    }
    terms
}

/// The files whose sessions are copied. A folder stands for its posts if all of them are.
fn originals(run: &Run) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for file in run.uses.iter().filter(|file| file.has_schedule() && !is_remote(&file.name)) {
        let folder = crate::explain::summary::origin(run, &file.name);
        let mut others = run
            .accounts
            .iter()
            .filter(|account| account.shape == Shape::Post && account.verdict.is_err());
        // A post that is a page or a note by itself is not copied, and must stay one.
        let mut pages =
            run.site.catalog.documents.iter().filter(|page| page.extent == Extent::File);
        let is_whole = folder == &*file.name
            || !others.any(|account| is_at_or_below(&account.place.file, folder))
                && !pages.any(|page| is_at_or_below(&page.place.file, folder));
        paths.insert(if is_whole { folder.to_owned() } else { file.name.to_string() });
    }
    paths
}

/// Adds a correction for each row whose title, presenters or status would be read otherwise, as
/// "Tides (cancelled)" or "Marn, Ida" would. Returns whether there is any.
pub fn correct_rows(
    files: &NewFiles,
    before: &Run,
    after: &Run,
    settings: &mut SettingsText,
) -> bool {
    let (old, new) = (&before.site.catalog, &after.site.catalog);
    let mut has_any = false;
    for (old_id, new_id) in comparison::pairs(files, after) {
        let (was, Some(is)) = (&old[old_id], new_id.map(|id| &new[id])) else { continue };
        let mut keys = Vec::new();
        if was.title != is.title {
            keys.push(("title", was.title.as_str().into()));
        }
        if old.presenter_names(was) != new.presenter_names(is) {
            keys.push(("presenters", Array::from_iter(old.presenter_names(was)).into()));
        }
        if was.status != is.status
            || !keys.is_empty() && was.status != crate::model::Status::Scheduled
        {
            keys.push(("status", was.status.name().into()));
        }
        if keys.is_empty() {
            continue;
        }
        keys.insert(0, ("date", day(is.date)));
        keys.extend(is.identity.id.as_deref().map(|id| ("which", id.into())));
        settings.set_session(None, keys);
        has_any = true;
    }
    has_any
}
