//! Takes out the listings that are no schedule however they score: those that are private, those
//! that are called something else, and those that `schedules` does not name.

use std::collections::{BTreeMap, BTreeSet};

use super::converted::NewTable;
use super::doubts::Unread;
use super::family::{self, Family};
use super::taking::Taker;
use super::verdict::Objection;
use super::{judge, undated};
use crate::model::Shape;
use crate::read::input::{Options, is_home_page};
use crate::read::schedule::listing::Purpose;
use crate::text::tally::{FEW, counts};

pub struct Screen<'a> {
    options: &'a Options,
    /// The path and the shape of each family that plainly is the schedule.
    plain: BTreeSet<(String, Shape)>,
    has_calendar: bool,
    table: NewTable,
    /// How many posts `schedules` names in each folder.
    named_posts: BTreeMap<String, usize>,
    /// The shapes and paths, without their terms, of the listings that only a correction asks for.
    called_for: BTreeSet<(Shape, String)>,
}

impl<'a> Screen<'a> {
    pub fn new(families: &[Family], has_calendar: bool, options: &'a Options) -> Self {
        let plain = families.iter().filter(|family| is_plain_schedule(family));
        let plain = plain.map(|family| (family.path.clone(), family.shape)).collect();
        let posts = families
            .iter()
            .filter(|family| family.shape == Shape::Post)
            .flat_map(|family| &family.listings);
        let named_posts = counts(
            posts.filter(|post| post.is_named).map(|post| family::folder_key(&post.place.file)),
        );
        let table = NewTable::new(families, options);
        let mut called_for = BTreeSet::new();
        for family in families.iter().filter(|family| !family.shape.is_file_each()) {
            if family.listings.iter().any(|listing| listing.is_called_for()) {
                called_for.insert((family.shape, family::without_term(&family.path)));
            }
        }
        Self { options, called_for, table, has_calendar, plain, named_posts }
    }

    /// Whether the site has a calendar, or another family that plainly is its schedule. This one
    /// then needs more than its look.
    pub fn has_schedule_beside(&self, family: &Family) -> bool {
        self.has_calendar
            || self.plain.iter().any(|(path, shape)| (path, *shape) != (&family.path, family.shape))
    }

    /// A file is named for its schedule, and not for whatever else it holds.
    pub fn is_named(&self, family: &Family) -> bool {
        // One of several posts is named for its meeting, and not for the deadlines that it lists.
        let is_in_post = family.is_inside_post
            && self
                .named_posts
                .get(&family::folder_key(&family.path))
                .is_some_and(|count| *count >= FEW);
        let is_beside_schedule = is_in_post
            || self.plain.iter().any(|(path, _)| *path == family.path)
                && !is_plain_schedule(family);
        // A correction in season1/README.md speaks of season2/README.md too.
        let is_like_called = self.options.schedules.is_none()
            && self.called_for.contains(&(family.shape, family::without_term(&family.path)));
        is_like_called
            || family
                .listings
                .iter()
                .any(|listing| listing.is_called_for() || listing.is_named && !is_beside_schedule)
    }

    pub fn sift(&self, family: &mut Family, is_named: bool, taker: &mut Taker) {
        let options = self.options;
        let registers = family.split_off(|listing| {
            judge::is_register(listing) && !options.names_itself(&listing.place.file)
        });
        taker.pass_over_privately(&registers, Objection::Register);
        taker.drop(&family.split_off(|listing| listing.is_dropped), Objection::Dropped);
        let converted = family.split_off(|listing| self.table.replaces(listing, options));
        if !converted.listings.is_empty() {
            taker.claims.notes.extend(self.table.note(&converted, options));
        }
        taker.drop(&converted, Objection::Converted);
        self.sift_undated(family, taker);
        // In a file that is named, the news beside the schedule are still news.
        if !is_named || family.listings.iter().any(|listing| judge::objection(listing).is_none()) {
            self.sift_opposed(family, taker);
        }
        if (self.has_calendar || !self.plain.is_empty()) && !is_named {
            // Beside only a calendar, a graded list of talks is still the schedule.
            let marks = family.split_off(|listing| {
                judge::gives_marks(listing)
                    && (!self.plain.is_empty() || !judge::lists_talks(listing))
            });
            taker.pass_over_privately(&marks, Objection::Label);
        }
        if !is_named {
            let unmeant = family.split_off(|listing| {
                judge::has_only_its_look(listing)
                    && (listing.has_private || !judge::may_go_by_look(listing, options))
                    || judge::is_log_of_people(listing, options)
            });
            taker.pass_over(&unmeant, Objection::Unannounced);
            if !unmeant.listings.is_empty() && options.schedules.is_none() {
                let typed = unmeant.drafts().flat_map(|draft| &draft.date.typed);
                taker.decisions.unread.push(Unread {
                    place: unmeant.place(),
                    days: typed.filter_map(|date| date.complete()).collect(),
                    entries: unmeant.drafts().count(),
                    // The rest of its file is the schedule.
                    is_likely: !family.shape.is_file_each()
                        && self.plain.iter().any(|(path, _)| *path == family.path),
                });
            }
        }
        if options.schedules.is_some() {
            let is_called_for = family.listings.iter().any(|listing| listing.is_called_for());
            let unnamed = family.split_off(|listing| {
                let is_beside_called = is_called_for && !options.names(&listing.place.file);
                listing.purpose == Purpose::Schedule && !listing.is_named && !is_beside_called
            });
            taker.pass_over(&unnamed, Objection::NotNamed);
            // A rota stays on its page only if all its columns are known to be public.
            for listing in unnamed.listings.iter().filter(|listing| listing.has_unpublished) {
                taker.withhold(listing);
            }
        }
    }

    /// Other tables have papers and no dates too, as suggestions do.
    fn sift_undated(&self, family: &mut Family, taker: &mut Taker) {
        for objection in [Objection::OwnWork, Objection::Undated, Objection::InNotes] {
            let tables = family
                .split_off(|table| undated::objection(table, self.options) == Some(objection));
            for table in tables.listings.iter().filter(|table| table.has_unpublished) {
                taker.withhold(table);
            }
            if let Some(first) = tables.listings.first() {
                taker.claims.notes.push(undated::note(&first.place, objection));
            }
            if objection == Objection::Undated {
                taker.take_papers(&tables);
            }
            taker.pass_over_quietly(&tables, objection);
        }
    }

    fn sift_opposed(&self, family: &mut Family, taker: &mut Taker) {
        use Objection::{Label, News, Register, Surroundings};
        for objection in [Register, News, Label, Surroundings] {
            let opposed = family.split_off(|listing| {
                judge::objection(listing) == Some(objection) && !listing.is_called_for()
            });
            for listing in &opposed.listings {
                if listing.has_private || objection == Register {
                    taker.withhold(listing);
                }
            }
            if self.options.schedules.is_none() {
                taker.pass_over(&opposed, objection);
            } else {
                taker.pass_over_quietly(&opposed, objection);
            }
        }
    }
}

/// Whether a family's entries are meetings, and it says so or is on the home page.
fn is_plain_schedule(family: &Family) -> bool {
    let mut unopposed = family.emptied();
    for listing in &family.listings {
        if listing.purpose == Purpose::Schedule
            && !listing.is_dropped
            && judge::objection(listing).is_none()
            && !judge::gives_marks(listing)
            && (judge::is_outspoken(listing) || is_home_page(&listing.place.file))
        {
            unopposed.listings.push(listing);
        }
    }
    // One dated line may only announce the next meeting.
    let dated: Vec<_> = unopposed.drafts().filter(|draft| draft.date.typed.is_some()).collect();
    let is_enough =
        dated.len() > 1 || dated.iter().any(|draft| draft.is_labelled || draft.has_presenter());
    is_enough && judge::is_evident(&unopposed)
}
