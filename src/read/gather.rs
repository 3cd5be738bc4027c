//! Puts together what the files say, and settles what no file could settle alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::file::Reading;
use super::input::{Input, Options, is_home_page};
use super::records::bibtex;
use super::role::{FileUse, Role};
use super::schedule::draft::Understood;
use super::schedule::listing::{Purpose, Span};
use super::schedule::select::account::Account;
use super::schedule::select::signs::FamilySigns;
use super::schedule::select::taking::{Decisions, Taken};
use super::schedule::select::{doubts, folders, site, zone};
use super::schedule::when::years;
use super::{calendar, left_out, overlooked, reading_lists};
use crate::config::Correction;
use crate::diagnostic::Outcome;
use crate::ident::is_notebook;
use crate::model::{Claims, Document, Doubt, Extent, Shape};
use crate::phrase::dates::Order;

/// All that the files of a site say.
pub struct Read {
    pub claims: Claims,
    /// One for each input.
    pub uses: Vec<FileUse>,
    /// The files and folders that hold the schedule, as `schedules` would name them.
    pub schedules: Vec<String>,
    /// The order of day and month, if the site's files agree on one.
    pub date_order: Option<Order>,
    /// The one that the settings or the sessions name, or the unknown one.
    pub zone: TimeZone,
    /// What may be wrong with the schedule, the weightiest first.
    pub doubts: Vec<Doubt>,
    /// Why each listing was taken or passed over, for `explain`.
    pub accounts: Vec<Account>,
    /// Only while the weights are fitted.
    pub signs: Vec<FamilySigns>,
}

/// There is one reading for each input, and the inputs are in the order of their names.
pub fn gather(
    inputs: &[Input],
    readings: &[Arc<Reading>],
    corrections: &[Correction],
    options: &Options,
) -> Outcome<Read> {
    let mut claims = Claims { corrections: corrections.to_vec(), ..Claims::default() };
    for reading in readings {
        claims.records.extend_from_slice(&reading.claims.records);
        claims.meetings.extend_from_slice(&reading.claims.meetings);
        claims.zones.extend(reading.claims.zones.clone());
        claims.warnings.extend_from_slice(&reading.claims.warnings);
        claims.notes.extend_from_slice(&reading.claims.notes);
        claims.withheld.extend_from_slice(&reading.claims.withheld);
    }
    let of_folders = of_folders(readings, options);
    let listings = listings(readings, &of_folders);
    bibtex::inherit(readings.iter().map(|reading| &reading.bibtex), &mut claims);
    let names = inputs.iter().map(|input| &input.name).chain(&*options.static_files);
    let files = names.map(|name| &**name).collect();
    let home_pages = inputs.iter().zip(readings).filter(|(input, _)| is_home_page(&input.name));
    let year = years::of_term(&options.site_title)
        .or(home_pages.filter_map(|(_, home)| home.found.year_in_prose).next())
        .or(years::of_term(&options.repository_name));
    let mut decisions = site::decide(&listings, &files, year, options, &mut claims)?;
    let zone = zone::of_site(&decisions.zones, &claims, options);
    let foreign = calendar::foreign::leave_out(inputs, &zone, options, &mut claims);
    for (input, reading) in inputs.iter().zip(readings) {
        add_document(reading, decisions.files.get(&input.name), &mut claims);
        for address in reading.prose.iter().flat_map(|prose| &prose.old_addresses) {
            claims.old_addresses.push((input.name.clone(), address.clone()));
        }
    }
    let lists = reading_lists::find(&listings, &mut decisions, options, &mut claims);
    for (input, reading) in inputs.iter().zip(readings) {
        if let Some(items) = lists.get(&input.name) {
            let removed = removed(reading, decisions.files.get(&input.name));
            reading_lists::add(items, reading.prose.as_ref(), &removed, &mut claims);
        }
    }
    // A calendar that was left out has no say in it.
    let zone = zone::of_site(&decisions.zones, &claims, options);
    let doubts = all_doubts(&mut decisions, inputs, readings, &claims, &zone, options);
    let mut uses = uses(inputs, readings, &decisions, &claims, &zone);
    for file in uses.iter_mut().filter(|file| foreign.contains(&file.name)) {
        file.roles = vec![Role::Register];
    }
    for (file, reading) in uses.iter().zip(readings) {
        if file.is_used() || !reading.claims.warnings.is_empty() {
            claims.notes.extend(reading.doubt.clone());
            claims.warnings.extend(reading.conflict.clone());
        }
        if file.has_schedule() {
            claims.warnings.extend(reading.cut_off.clone());
        }
        insist_on_whole_schedule(file, reading, options)?;
    }
    left_out::note_other_tables(&uses, &options.converted, &mut claims.notes);
    left_out::note_skipped(&uses, &mut claims.notes);
    let mut schedules = decisions.paths;
    for file in &uses {
        if file.roles.contains(&Role::Calendar) {
            schedules.push(file.name.to_string());
        }
    }
    Ok(Read {
        zone,
        doubts,
        claims,
        uses,
        schedules,
        date_order: decisions.order,
        accounts: decisions.accounts,
        signs: decisions.signs,
    })
}

/// The listings of the files that are one entry each.
pub fn of_folders(readings: &[Arc<Reading>], options: &Options) -> Vec<Arc<Understood>> {
    let own_entries: Vec<_> =
        readings.iter().flat_map(|reading| &reading.found.own_entry).collect();
    folders::read(&own_entries, options)
}

pub fn listings<'a>(
    readings: &'a [Arc<Reading>],
    of_folders: &'a [Arc<Understood>],
) -> Vec<&'a Understood> {
    let in_files = readings.iter().flat_map(|reading| &reading.found.listings);
    in_files.chain(of_folders.iter().map(Arc::as_ref)).collect()
}

/// The doubts about each listing, and those that only the whole site shows.
fn all_doubts(
    decisions: &mut Decisions,
    inputs: &[Input],
    readings: &[Arc<Reading>],
    claims: &Claims,
    zone: &TimeZone,
    options: &Options,
) -> Vec<Doubt> {
    let mut all = std::mem::take(&mut decisions.doubts);
    let mut listed = Vec::new();
    let mut days = BTreeSet::new();
    for meeting in &claims.meetings {
        let day = meeting.start.day(zone);
        days.insert(day);
        if meeting.shape().is_some() {
            listed.push((day, &meeting.place));
        }
    }
    for unread in readings.iter().flat_map(|reading| &reading.found.unread) {
        if options.schedules.is_none() || options.names(&unread.place.file) {
            decisions.unread.push(unread.clone());
        }
    }
    all.extend(doubts::of_unread(&decisions.unread, &days));
    all.extend(doubts::of_unread_siblings(&decisions.unread, &listed));
    if days.is_empty() {
        all.extend(overlooked::unopened_files(inputs, readings));
        if all.is_empty() && options.schedules.is_none() {
            all.extend(overlooked::weekly_dates(inputs, readings));
        }
    }
    all.extend(doubts::of_outliers(listed, &claims.corrections));
    all.sort_by_key(|doubt| Reverse(doubt.entries));
    for doubt in &mut all {
        doubt.question = options.policy.scrub(&doubt.question);
    }
    all
}

/// A schedule that cannot be read whole stops the run, so that no thinner site takes its site's place.
fn insist_on_whole_schedule(file: &FileUse, reading: &Reading, options: &Options) -> Outcome<()> {
    let is_named = options.names_itself(&file.name);
    let looks_like_one =
        file.has_schedule() || file.roles.contains(&Role::Suggestions) || reading.failure.is_some();
    // A notebook is at most one session's material.
    let may_be_schedule = is_named || looks_like_one && !is_notebook(&file.name);
    match (&reading.conflict, &reading.failure) {
        (Some(conflict), _) if may_be_schedule => Err(conflict.clone()),
        (_, Some(failure)) if is_named => Err(failure.clone()),
        _ => Ok(()),
    }
}

/// What must leave a file's page.
fn removed(reading: &Reading, taken: Option<&Taken>) -> Vec<Span> {
    let mut spans = reading.found.withheld.clone();
    if let Some(taken) = taken {
        spans.extend_from_slice(&taken.spans);
    }
    spans
}

/// Adds the page that is left of a Markdown file once its schedules are `taken`.
fn add_document(reading: &Reading, taken: Option<&Taken>, claims: &mut Claims) {
    let Some(prose) = &reading.prose else { return };
    let document = match (taken, &reading.whole) {
        // A post is its session's notes now.
        (Some(taken), _) if taken.kinds.contains(&(Shape::Post, Purpose::Schedule)) => return,
        // Only its address is left of it, which leads to its session.
        (Some(taken), _) if taken.is_replaced => {
            prose.without(&[]).map(|post| Arc::new(Document { extent: Extent::Post, ..post }))
        }
        (None, Some(whole)) => whole.clone(),
        (Some(taken), Some(whole)) if taken.kinds.contains(&(Shape::Slides, Purpose::Schedule)) => {
            whole.clone()
        }
        _ => {
            let spans = removed(reading, taken);
            let is_prose = |(shape, _): &(Shape, Purpose)| *shape != Shape::Table;
            let has_prose_schedule = taken.is_some_and(|taken| taken.kinds.iter().any(is_prose));
            prose
                .without(&spans)
                .map(|document| Arc::new(Document { has_prose_schedule, ..document }))
        }
    };
    match document {
        Ok(document) => claims.documents.push(document),
        Err(warning) => claims.warnings.push(warning),
    }
}

/// What was made of each input.
fn uses(
    inputs: &[Input],
    readings: &[Arc<Reading>],
    decisions: &Decisions,
    claims: &Claims,
    zone: &TimeZone,
) -> Vec<FileUse> {
    let mut last_days: BTreeMap<&str, Date> = BTreeMap::new();
    for meeting in &claims.meetings {
        let day = meeting.start.day(zone);
        let last = last_days.entry(&meeting.place.file).or_insert(day);
        *last = day.max(*last);
    }
    let mut uses = Vec::new();
    for (input, reading) in inputs.iter().zip(readings) {
        uses.push(FileUse {
            name: input.name.clone(),
            roles: roles(reading, decisions.files.get(&input.name)),
            is_broken: reading.failure.is_some() || reading.cut_off.is_some(),
            stray_lines: reading.found.stray_lines.clone(),
            last_day: last_days.get(&*input.name).copied(),
        });
    }
    uses
}

/// The roles that a file has by itself, and those that its listings were `taken` for.
fn roles(reading: &Reading, taken: Option<&Taken>) -> Vec<Role> {
    let mut roles = reading.roles.clone();
    if let Some(taken) = taken {
        if !taken.kinds.is_empty() && reading.prose.is_none() {
            roles.retain(|role| *role != Role::Register);
        }
        if taken.holds_data && roles.is_empty() && taken.kinds.is_empty() {
            roles.push(Role::OtherTable);
        }
        for (shape, purpose) in &taken.kinds {
            roles.push(match purpose {
                Purpose::Schedule => Role::Schedule(*shape),
                Purpose::Suggestions => Role::Suggestions,
                Purpose::Readings => Role::ReadingList,
            });
        }
    }
    // A roster that was passed over is no less private for that.
    if roles.is_empty()
        && reading.found.listings.iter().any(|listing| listing.shape == Shape::Table)
    {
        roles.push(Role::OtherTable);
    }
    roles
}
