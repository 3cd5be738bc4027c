//! Makes meetings of the listings that are taken, and keeps account of those that are not.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::account::Account;
use super::doubts::Unread;
use super::family::{self, Family};
use super::judge;
use super::known::Known;
use super::linked_files::{Files, Finder};
use super::posts::{Choice, Folder};
use super::signs::FamilySigns;
use super::verdict::{Ground, Objection};
use super::{meetings, remarks, zone};
use crate::diagnostic::Place;
use crate::ident::SitePath;
use crate::model::{Claims, Doubt, Shape};
use crate::phrase::dates::{Order, TypedDate};
use crate::read::input::Options;
use crate::read::schedule::draft::{Draft, Understood};
use crate::read::schedule::listing::{Purpose, Span};
use crate::read::schedule::when::dated_names;
use crate::read::schedule::when::dates::{self, Day, Evidence, Settled};
use crate::read::schedule::when::years::LEAP_YEAR;
use crate::text::{extend_unique, extension, is_among};

/// What was taken from one file.
#[derive(Default)]
pub struct Taken {
    pub kinds: Vec<(Shape, Purpose)>,
    /// What must leave its page.
    pub spans: Vec<Span>,
    /// Whether it is a post whose text `convert` has copied into a note.
    pub is_replaced: bool,
    /// Whether it is a data file that gives no sessions any more, and may still have private keys.
    pub holds_data: bool,
}

/// What was decided about all the listings of a site.
#[derive(Default)]
pub struct Decisions {
    pub files: BTreeMap<SitePath, Taken>,
    /// The files and folders that hold the schedule, as `schedules` would name them.
    pub paths: Vec<String>,
    /// The order of day and month, if the site's files agree on one.
    pub order: Option<Order>,
    /// The time zones that the sessions name.
    pub zones: Vec<TimeZone>,
    pub accounts: Vec<Account>,
    pub doubts: Vec<Doubt>,
    pub unread: Vec<Unread>,
    /// Only while the weights are fitted.
    pub signs: Vec<FamilySigns>,
}

pub struct Taker<'a> {
    pub options: &'a Options,
    pub claims: &'a mut Claims,
    pub decisions: Decisions,
    finder: Finder<'a>,
    evidence: &'a Evidence,
    /// The paths that `decisions` has already.
    seen_paths: BTreeSet<String>,
}

impl<'a> Taker<'a> {
    pub fn new(
        files: &'a Files,
        evidence: &'a Evidence,
        options: &'a Options,
        claims: &'a mut Claims,
    ) -> Self {
        let decisions = Decisions { order: evidence.order, ..Decisions::default() };
        Self {
            options,
            claims,
            decisions,
            finder: Finder::new(files),
            evidence,
            seen_paths: BTreeSet::new(),
        }
    }

    pub fn has_meetings(&self) -> bool {
        !self.claims.meetings.is_empty()
    }

    /// The meetings that have been taken so far.
    pub fn known(&self) -> Known<'_> {
        Known::new(&self.claims.meetings, &self.zone())
    }

    fn zone(&self) -> TimeZone {
        zone::of_site(&self.decisions.zones, self.claims, self.options)
    }

    fn holds_schedule(&self, file: &SitePath) -> bool {
        let Some(taken) = self.decisions.files.get(file) else { return false };
        taken.kinds.iter().any(|(_, purpose)| *purpose == Purpose::Schedule)
    }

    pub fn pass_over(&mut self, family: &Family, objection: Objection) {
        self.claims.notes.extend(remarks::passed_over(family, objection));
        self.pass_over_quietly(family, objection);
    }

    /// Its listings leave their pages too.
    pub fn pass_over_privately(&mut self, family: &Family, objection: Objection) {
        for listing in &family.listings {
            self.withhold(listing);
        }
        self.pass_over(family, objection);
    }

    /// Its entries give no sessions, and leave their pages all the same.
    pub fn drop(&mut self, family: &Family, objection: Objection) {
        for listing in &family.listings {
            let taken = self.decisions.files.entry(listing.place.file.clone()).or_default();
            taken.is_replaced |= objection == Objection::Converted && listing.shape == Shape::Post;
            taken.holds_data |= listing.shape == Shape::Data;
            if !listing.shape.is_file_each() {
                taken.spans.extend(listing.consumed.iter().cloned());
                // "31 November" gave no session, and stays where it is.
                let is_day = |date: &TypedDate| {
                    date.in_year(LEAP_YEAR, date.possible_order(Order::Dmy)).is_some()
                };
                let read = listing
                    .drafts
                    .iter()
                    .filter(|draft| draft.date.typed.as_ref().is_none_or(is_day));
                taken.spans.extend(read.map(|draft| draft.span.clone()));
            }
        }
        self.pass_over_quietly(family, objection);
    }

    /// Only `explain` tells of it.
    pub fn pass_over_quietly(&mut self, family: &Family, objection: Objection) {
        for listing in &family.listings {
            self.decisions.accounts.push(Account::passed_over(listing, objection));
        }
    }

    /// Takes a listing off its page, though it gives no session.
    pub fn withhold(&mut self, listing: &Understood) {
        if !listing.shape.is_file_each() {
            let taken = self.decisions.files.entry(listing.place.file.clone()).or_default();
            taken.spans.extend(listing.consumed.iter().cloned());
            let is_table = listing.shape == Shape::Table;
            if is_table && !listing.consumed.is_empty() {
                self.claims.notes.push(remarks::withheld_table(listing));
            } else if !is_table && judge::is_register(listing) {
                taken.spans.extend(listing.drafts.iter().map(|draft| draft.span.clone()));
            }
        }
    }

    /// Its papers join the library, and it gives nothing else.
    pub fn take_papers(&mut self, family: &Family) {
        for draft in family.drafts().filter(|draft| draft.has_sure_paper()) {
            self.claims.items.push((draft.place().clone(), draft.agenda.clone()));
        }
    }

    /// Makes a meeting of each dated entry, and a suggestion of each undated one.
    pub fn take(&mut self, family: &Family, settled: Settled, ground: Ground) {
        let mut days = settled.days.iter();
        for listing in &family.listings {
            self.decisions.accounts.push(Account::taken(
                listing,
                ground,
                settled.order,
                days.as_slice(),
            ));
            self.claims.hidden.extend(meetings::hidden(
                listing,
                days.as_slice(),
                settled.order.value,
            ));
            let mut spans = listing.consumed.clone();
            for (draft, day) in listing.drafts.iter().zip(&mut days) {
                match day {
                    Day::On(day) => {
                        let first = meetings::meeting(draft, day.value, family.shape, &self.finder);
                        let order = settled.order.value;
                        meetings::add_with_further_days(
                            first,
                            draft,
                            day.value,
                            order,
                            self.claims,
                        );
                    }
                    Day::Undated => meetings::suggest(draft, self.claims),
                    // It stays on its page, unless it is a row.
                    Day::Unreadable => continue,
                }
                self.claims.warnings.extend(draft.warnings.iter().cloned());
                if family.shape != Shape::Table {
                    spans.push(draft.span.clone());
                }
            }
            if listing.purpose == Purpose::Suggestions {
                self.claims.ballots.push(last_line(listing));
            }
            self.mark_taken(listing, spans);
        }
        self.report(family, settled);
    }

    /// For slides from a time that the schedule covers. Those in the dated folder of a session's post
    /// are that session's. If most others are of listed meetings, the rest are of meetings that
    /// nobody listed, which get a session but not the file.
    pub fn take_covered_slides(&mut self, mut family: Family, settled: &Settled) {
        let mut folders = BTreeSet::new();
        for meeting in
            self.claims.meetings.iter().filter(|meeting| meeting.shape() == Some(Shape::Post))
        {
            folders.extend(dated_names::dated_folder(&meeting.place.file));
        }
        let known = self.known();
        let mut unlisted = Vec::new();
        for (draft, day) in family.drafts().zip(&settled.days) {
            if let Some(day) = day.date()
                && !known.has_any_near(day)
            {
                let mut meeting = meetings::meeting(draft, day, Shape::Slides, &self.finder);
                Arc::make_mut(&mut meeting.agenda).materials.clear();
                unlisted.push(meeting);
            }
        }
        if known.has_most_of(&settled.dates()) {
            self.claims.meetings.append(&mut unlisted);
        }
        family.listings.retain(|listing| {
            dated_names::dated_folder(&listing.place.file)
                .is_some_and(|folder| folders.contains(&folder))
        });
        if let Ok(settled) = dates::settle(&family.dates(), self.evidence, self.options) {
            self.take(&family, settled, Ground::KnownMeeting);
        }
    }

    /// Posts are taken one by one: even where they are no schedule, some may be about its meetings.
    pub fn take_posts(
        &mut self,
        family: &Family,
        settled: Settled,
        objection: Option<Objection>,
        is_named: bool,
    ) {
        let others = self.claims.meetings.clone();
        let known = Known::new(&others, &self.zone());
        let folder =
            Folder::new(family, &settled.days, known, objection.is_none(), is_named, self.options);
        let mut taken = family.emptied();
        let mut left = family.emptied();
        let ground = if objection.is_none() {
            judge::ground(family, is_named)
        } else {
            Ground::KnownMeeting
        };
        let mut days = settled.days.iter();
        for listing in &family.listings {
            let own_days = days.as_slice();
            let mut is_taken = false;
            // A post that holds the schedule is no session.
            let is_schedule = self.holds_schedule(&listing.place.file);
            for (post, day) in listing.drafts.iter().zip(&mut days) {
                let (Some(own_day), false) = (day.date(), is_schedule) else { continue };
                match folder.choose(listing, post, own_day) {
                    Choice::Untouched => {}
                    Choice::PassedOver => left.listings.push(listing),
                    Choice::On(day) => {
                        self.add_post(post, day, settled.order.value, folder.presenters(post, day));
                        self.mark_taken(listing, vec![post.span.clone()]);
                        taken.listings.push(listing);
                        is_taken = true;
                    }
                }
            }
            if is_taken {
                self.decisions.accounts.push(Account::taken(
                    listing,
                    ground,
                    settled.order,
                    own_days,
                ));
            }
        }
        self.pass_over(&left, objection.unwrap_or(Objection::UnlikeTheRest));
        if !is_named && !others.is_empty() {
            self.claims.notes.extend(remarks::published_as_notes(&taken, self.options));
        }
        if objection.is_none() || left.listings.is_empty() && !taken.listings.is_empty() {
            self.report(&taken, settled);
        }
    }

    fn add_post(&mut self, post: &Draft, day: Date, order: Order, presenters: Vec<String>) {
        let mut meeting = meetings::meeting(post, day, Shape::Post, &self.finder);
        meetings::set_last_day(&mut meeting, post, day, order);
        Arc::make_mut(&mut meeting.agenda).presenters = presenters;
        self.claims.meetings.push(meeting);
        self.claims.warnings.extend(post.warnings.iter().cloned());
    }

    /// Notes that a listing was taken, and that `spans` must leave its page.
    fn mark_taken(&mut self, listing: &Understood, mut spans: Vec<Span>) {
        let taken = self.decisions.files.entry(listing.place.file.clone()).or_default();
        extend_unique(&mut taken.kinds, [(listing.shape, listing.purpose)]);
        taken.spans.append(&mut spans);
        self.claims.withheld.extend_from_slice(&listing.withheld);
    }

    /// Keeps the place and the zone of a family that was taken, and says what was unsure about it.
    fn report(&mut self, family: &Family, mut settled: Settled) {
        for listing in family.listings.iter().filter(|listing| listing.purpose == Purpose::Schedule)
        {
            // A run of posts may lie in a folder for each term.
            let mut path = family::folder_of(&listing.place.file);
            if path.is_empty() || !family.shape.is_file_each() {
                path = listing.place.file.to_string();
            }
            if self.seen_paths.insert(path.clone()) {
                self.decisions.paths.push(path);
            }
        }
        let zones: Vec<_> = family.drafts().filter_map(|draft| draft.timing.zone.clone()).collect();
        // A row or two of a table may be a guest's time.
        if family.shape != Shape::Table || 2 * zones.len() > family.drafts().count() {
            extend_unique(&mut self.decisions.zones, zones);
        }
        self.claims.warnings.append(&mut settled.warnings);
        self.claims.notes.extend(remarks::labels_left_out(&family.listings, &family.place()));
        self.claims.notes.extend(remarks::filled_dates(family));
        self.claims.notes.extend(remarks::guessed_year(family, &settled.days));
    }
}

/// Where a table's rows end. In an empty Markdown table, that is the rule below its header.
fn last_line(table: &Understood) -> Place {
    match table.drafts.last() {
        Some(last) => last.place().clone(),
        None if is_among(extension(&table.place.file), "md markdown") => table.place.below(1),
        None => table.place.clone(),
    }
}
