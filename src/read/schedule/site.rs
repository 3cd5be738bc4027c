//! Hears all the listings of a site, and takes those that are its schedule.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::dates::{self, Day, Evidence, Settled};
use super::decided::Reason;
use super::draft::{Draft, Understood};
use super::family::{self, Family};
use super::judge::{self, Doubt};
use super::listing::{Purpose, Span};
use super::meetings::{self, Files};
use super::posts::{Custom, Known};
use super::shapes::dated_names;
use super::words;
use crate::diagnostic::{Outcome, Place, counted};
use crate::model::{Claims, Shape};
use crate::read::input::Options;
use crate::text::dates::Order;
use crate::text::{extend_unique, pattern, vocabulary};

/// What was taken from one file.
#[derive(Default)]
pub struct Taken {
    pub kinds: Vec<(Shape, Purpose)>,
    /// What must leave its page.
    pub spans: Vec<Span>,
}

#[derive(Default)]
pub struct Decisions {
    pub files: BTreeMap<Arc<str>, Taken>,
    /// The files and folders that hold the schedule, as `schedules` would name them.
    pub paths: Vec<String>,
    /// The order of day and month, if the site's files agree on one.
    pub order: Option<Order>,
    /// The time zones that the sessions name, outside tables.
    pub zones: Vec<TimeZone>,
}

struct Hearing<'a> {
    files: &'a Files<'a>,
    options: &'a Options,
    evidence: Evidence,
    claims: &'a mut Claims,
    decisions: Decisions,
}

/// Adds the meetings and suggestions to `claims`, which hold the calendars' events already.
pub fn decide(
    listings: &[&Understood],
    files: &Files,
    options: &Options,
    claims: &mut Claims,
) -> Outcome<Decisions> {
    let mut families = family::group(listings);
    // A page that was made from another file says nothing new, unless that file cannot be read.
    families.sort_by_key(|family| is_output(family, files));
    let evidence = evidence(&families, options);
    let decisions = Decisions { order: evidence.order, ..Decisions::default() };
    let mut hearing = Hearing { files, options, evidence, claims, decisions };
    let posts: BTreeSet<&str> = listings
        .iter()
        .filter(|listing| listing.shape == Shape::Post)
        .map(|listing| &*listing.place.file)
        .collect();
    for family in families {
        // The one dated heading or line of a post is the post's own date.
        let is_part_of_post = matches!(family.shape, Shape::Headings | Shape::List)
            && posts.contains(family.path.as_str())
            && family.drafts().map(|draft| &draft.date.text).collect::<BTreeSet<_>>().len() < 2;
        let is_needless = is_output(&family, files)
            && family.shape != Shape::Post
            && !hearing.claims.meetings.is_empty()
            && !options.names(&family.path);
        if !is_part_of_post && !is_needless {
            hearing.hear(family)?;
        }
    }
    Ok(hearing.decisions)
}

fn is_output(family: &Family, files: &Files) -> bool {
    if family.listings.iter().all(|listing| listing.is_generated) {
        return true;
    }
    let Some(stem) = family.listings[0].place.file.strip_suffix(".html") else { return false };
    ["md", "org", "qmd", "Rmd", "rst"]
        .iter()
        .any(|ending| files.contains(format!("{stem}.{ending}").as_str()))
}

/// What the listings that plainly are schedules, and the dated slides, say about the site's dates.
fn evidence(families: &[Family], options: &Options) -> Evidence {
    let mut evidence = Evidence::default();
    let mut orders = Vec::new();
    let is_needed = families.len() > 1;
    for family in families
        .iter()
        .filter(|family| is_needed && (family.shape.is_file_each() || judge::is_evident(family)))
    {
        let Ok(settled) = dates::settle(&family.dates(), &Evidence::default(), options) else {
            continue;
        };
        if matches!(settled.order.because, Reason::Content | Reason::Label) {
            extend_unique(&mut orders, [settled.order.value]);
        }
        for day in settled.days {
            if let Day::On(day) = day
                && day.because != Reason::Weekday
            {
                evidence.days.insert(day.value);
            }
        }
    }
    if let [order] = orders[..] {
        evidence.order = Some(order);
    }
    evidence
}

impl Hearing<'_> {
    fn hear(&mut self, mut family: Family) -> Outcome<()> {
        family.listings.retain(|listing| !self.is_taken_already(listing));
        let is_named =
            family.listings.iter().any(|listing| self.options.names(&listing.place.file));
        let has_unopposed =
            family.listings.iter().any(|listing| judge::objection(listing).is_none());
        if !is_named || has_unopposed {
            self.pass_over_opposed(&mut family);
        }
        if self.options.schedules.is_some() {
            self.pass_over_unnamed(&mut family);
        }
        if family.listings.is_empty() {
            return Ok(());
        }
        // Only what plainly is a schedule may borrow its years from the rest of the site.
        let order_alone = Evidence { order: self.evidence.order, ..Evidence::default() };
        let evidence = if is_named || judge::is_evident(&family) || judge::is_announced(&family) {
            &self.evidence
        } else {
            &order_alone
        };
        let settled = match dates::settle(&family.dates(), evidence, self.options) {
            Ok(settled) => settled,
            Err(failure) if family.shape == Shape::Table => return Err(failure),
            Err(mut failure) => {
                if is_named || judge::doubt(&family, &[], false).is_none() {
                    failure.cause += "; these sessions are left out";
                    self.claims.warnings.push(failure);
                } else {
                    self.pass_over(&family, Doubt::TooLittle);
                }
                return Ok(());
            }
        };
        let days: Vec<Date> = settled.days.iter().filter_map(Day::date).collect();
        let is_only_hope =
            self.claims.meetings.is_empty() && is_named_like_a_group(&self.options.site_title);
        let doubt = if is_named { None } else { judge::doubt(&family, &days, is_only_hope) };
        match (family.shape, doubt) {
            (Shape::Post, _) => self.take_posts(&family, settled, doubt, is_named),
            (_, Some(doubt)) => self.pass_over(&family, doubt),
            (Shape::Slides, None) if !is_named && self.is_covered(&days) => {
                self.take_slides_beside_posts(family)
            }
            (_, None) => self.take(&family, settled),
        }
        Ok(())
    }

    /// A dated item under a session's heading is part of its notes, and a post that holds the
    /// schedule is no session.
    fn is_taken_already(&self, listing: &Understood) -> bool {
        let Some(taken) = self.decisions.files.get(&listing.place.file) else { return false };
        match listing.shape {
            Shape::Post => taken.kinds.iter().any(|(_, purpose)| *purpose == Purpose::Schedule),
            Shape::List => listing
                .drafts
                .iter()
                .any(|draft| taken.spans.iter().any(|span| span.contains(&draft.span.start))),
            _ => false,
        }
    }

    fn pass_over_opposed(&mut self, family: &mut Family) {
        for doubt in [Doubt::Label, Doubt::Surroundings] {
            let (opposed, rest) = family
                .listings
                .iter()
                .partition(|listing| judge::objection(listing) == Some(doubt));
            family.listings = rest;
            let opposed: Vec<&Understood> = opposed;
            for listing in opposed.iter().filter(|listing| listing.has_private) {
                self.withhold(listing);
            }
            if self.options.schedules.is_none() {
                self.pass_over(&Family { listings: opposed, ..family.clone() }, doubt);
            }
        }
    }

    fn pass_over_unnamed(&mut self, family: &mut Family) {
        let is_wanted = |listing: &&Understood| {
            listing.purpose != Purpose::Schedule || self.options.names(&listing.place.file)
        };
        let (wanted, unnamed) = family.listings.iter().copied().partition(is_wanted);
        family.listings = wanted;
        let unnamed = Family { listings: unnamed, ..family.clone() };
        if judge::is_evident(&unnamed) {
            self.pass_over(&unnamed, Doubt::NotNamed);
        }
        // A rota stays on its page only if all its columns are known to be public.
        for listing in unnamed.listings.iter().filter(|listing| listing.has_unpublished) {
            self.withhold(listing);
        }
    }

    /// Takes a table off its page, though it gives no session.
    fn withhold(&mut self, listing: &Understood) {
        if !listing.consumed.is_empty() {
            let taken = self.decisions.files.entry(listing.place.file.clone()).or_default();
            taken.spans.extend(listing.consumed.iter().cloned());
            let cause = "this table is left off its page, since some of its columns may be private"
                .to_owned();
            self.note(
                listing.place.clone(),
                cause,
                "move those columns to a file that is not published",
            );
        }
    }

    fn pass_over(&mut self, family: &Family, doubt: Doubt) {
        let count = family.drafts().filter(|draft| draft.date.typed.is_some()).count();
        let is_worth_saying = count >= 3
            && (doubt != Doubt::Numbering || judge::is_evident(family))
            || count > 0 && (family.shape == Shape::Table || doubt == Doubt::NotNamed);
        if is_worth_saying {
            let noun = if family.shape.is_file_each() { "dated file" } else { "dated item" };
            let cause = format!(
                "{} here {} not read as sessions: {}",
                counted(count, noun),
                if count == 1 { "is" } else { "are" },
                doubt.words()
            );
            let remedy =
                "if these are meetings, name their file or folder in `schedules` in site.toml";
            self.claims.notes.push(family.place().says(cause, remedy));
        }
    }

    /// Whether the schedule has most of these days. Slides that it does not link to then stay private.
    fn is_covered(&self, days: &[Date]) -> bool {
        let known = Known::new(&self.claims.meetings);
        2 * days.iter().filter(|day| known.surrounds(**day)).count() >= days.len()
    }

    /// Slides in the dated folder of a session's post are that session's.
    fn take_slides_beside_posts(&mut self, mut family: Family) {
        let mut folders = BTreeSet::new();
        for meeting in
            self.claims.meetings.iter().filter(|meeting| meeting.shape() == Some(Shape::Post))
        {
            folders.extend(dated_names::dated_folder(&meeting.place.file));
        }
        family.listings.retain(|listing| {
            dated_names::dated_folder(&listing.place.file)
                .is_some_and(|folder| folders.contains(&folder))
        });
        if let Ok(settled) = dates::settle(&family.dates(), &self.evidence, self.options) {
            self.take(&family, settled);
        }
    }

    fn take(&mut self, family: &Family, settled: Settled) {
        let mut days = settled.days.iter();
        for listing in &family.listings {
            for (draft, day) in listing.drafts.iter().zip(&mut days) {
                match day {
                    Day::On(day) => {
                        self.claims.meetings.push(meetings::meeting(
                            draft,
                            day.value,
                            family.shape,
                            self.files,
                            self.options,
                        ));
                        self.claims.warnings.extend(draft.warnings.iter().cloned());
                    }
                    Day::Undated => meetings::suggest(draft, self.claims),
                    // It stays on its page, unless it is a row.
                    Day::Unreadable => continue,
                }
                self.taken(listing).spans.push(draft.span.clone());
            }
            self.taken(listing).spans.extend(listing.consumed.iter().cloned());
        }
        self.report(family, settled);
    }

    fn take_posts(
        &mut self,
        family: &Family,
        settled: Settled,
        doubt: Option<Doubt>,
        is_named: bool,
    ) {
        let posts: Vec<&Draft> = family.drafts().collect();
        let days: Vec<Date> = settled.days.iter().filter_map(Day::date).collect();
        let custom = Custom::of(&posts, &days);
        let others = self.claims.meetings.clone();
        let known = Known::new(&others);
        let are_minutes = judge::is_announced(family)
            || posts.iter().all(|post| {
                pattern!(r"(?i)posts?/|notes|summar|minutes|agenda").is_match(&post.place().file)
            });
        let (mut taken, mut left) = (
            Family { listings: Vec::new(), ..family.clone() },
            Family { listings: Vec::new(), ..family.clone() },
        );
        let mut settled_days = settled.days.iter();
        for listing in &family.listings {
            for (post, day) in listing.drafts.iter().zip(&mut settled_days) {
                let Some(own_day) = day.date() else { continue };
                let is_labelled = post.has_presenter() && post.is_labelled;
                let day = match known.day_of(post, own_day) {
                    Some(_) if listing.is_generated => continue,
                    // Under content/, a dated page is that session's note just as it is.
                    Some(day)
                        if day == own_day
                            && !is_labelled
                            && post.place().file.starts_with("content/") =>
                    {
                        continue;
                    }
                    Some(day) if doubt.is_none() || are_minutes => day,
                    None if doubt.is_none()
                        && custom.is_session(post, own_day)
                        && (is_named
                            || post.has_presenter()
                            || post.date.is_stated
                            || !known.surrounds(own_day)) =>
                    {
                        own_day
                    }
                    _ => {
                        left.listings.push(listing);
                        continue;
                    }
                };
                let mut meeting =
                    meetings::meeting(post, day, Shape::Post, self.files, self.options);
                if known.is_about(post, day) {
                    // The schedule's word stands, so that the two cannot disagree and part.
                    let agenda = Arc::make_mut(&mut meeting.agenda);
                    agenda.presenters.retain(|_| !known.has_presenter(day));
                }
                if !post.has_presenter() && !known.has_presenter(day) && doubt.is_none() {
                    Arc::make_mut(&mut meeting.agenda).presenters = custom.signers(post);
                }
                self.claims.meetings.push(meeting);
                self.claims.warnings.extend(post.warnings.iter().cloned());
                self.taken(listing).spans.push(post.span.clone());
                taken.listings.push(listing);
            }
        }
        let is_covered = days.iter().any(|day| known.surrounds(*day));
        self.pass_over(
            &left,
            doubt.unwrap_or(if is_covered { Doubt::Covered } else { Doubt::TooLittle }),
        );
        if doubt.is_none() {
            self.report(&taken, settled);
        }
    }

    fn taken(&mut self, listing: &Understood) -> &mut Taken {
        let taken = self.decisions.files.entry(listing.place.file.clone()).or_default();
        extend_unique(&mut taken.kinds, [(listing.shape, listing.purpose)]);
        taken
    }

    /// Says what was unsure about a family that was taken.
    fn report(&mut self, family: &Family, mut settled: Settled) {
        self.claims.warnings.append(&mut settled.warnings);
        if family.shape != Shape::Table {
            extend_unique(
                &mut self.decisions.zones,
                family.drafts().filter_map(|draft| draft.timing.zone.clone()),
            );
        }
        let mut left_out = Vec::new();
        for listing in &family.listings {
            extend_unique(&mut left_out, listing.left_out.iter().map(|label| format!("`{label}`")));
            if listing.purpose == Purpose::Schedule {
                let path = if family.path.is_empty() { &*listing.place.file } else { &family.path };
                extend_unique(&mut self.decisions.paths, [path.to_owned()]);
            }
        }
        if !left_out.is_empty() {
            let cause = format!("what stands under {} is not published", left_out.join(", "));
            self.note(family.place(), cause, "to publish it, map the label to \"show\" under [columns] in site.toml; \"ignore\" ends this note");
        }
        for day in &settled.days {
            let Day::On(day) = day else { continue };
            let source = match day.because {
                Reason::Weekday => "the day of the week",
                Reason::OtherFiles => "the site's other files",
                _ => continue,
            };
            let cause =
                format!("these dates have no year; going by {source}, the first is {}", day.value);
            self.note(
                family.place(),
                cause,
                "put the year in a heading above them, or in the file's name",
            );
            break;
        }
    }

    fn note(&mut self, place: Place, cause: String, remedy: &str) {
        self.claims.notes.push(place.says(cause, remedy));
    }
}

fn is_named_like_a_group(title: &str) -> bool {
    words::MEETINGS.is_in(&vocabulary::folded(title))
}
