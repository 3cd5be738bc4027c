//! Learns from the corrections in `site.toml` how to read the files that they speak of.
//!
//! `finding` looks for each correction's entry. The files are read again after each thing that is
//! learnt: which files to look into and where their entries are (`cuts`), what their `labels` mean,
//! and where their `roles` stand. A correction may speak of a session that only an earlier one has
//! made or moved, and then waits until that is read. Last, `sparing` takes the roles' lessons back
//! from the entries that did not share the corrected mistake.

mod cuts;
mod dropping;
mod events;
mod finding;
mod labels;
mod roles;
mod sparing;
mod stencils;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::file::Reading;
use super::gather::{self, Read};
use super::input::{Input, Options};
use super::lessons::Taught;
use super::schedule::draft::Understood;
use crate::config::{self, Correction, Dropped};
use crate::diagnostic::{Diagnostic, Outcome, Place};
use cuts::Files;
use finding::{Before, Entries, Found};

/// Reads all files with some lessons. There is one reading for each input.
type Reader<'a> = dyn FnMut(&Taught) -> Vec<Arc<Reading>> + 'a;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Files,
    Cuts,
    Labels,
    Roles,
}

struct Learner<'a> {
    options: &'a Options,
    before: Before,
    taught: Taught,
    /// What `resolve` still has to do.
    left: Vec<Correction>,
    /// Those that are looked for again, once the others have been learnt.
    waiting: Vec<Correction>,
    notes: Vec<Diagnostic>,
    reserves: Vec<roles::Reserve>,
}

/// Reads the files with all that the corrections teach.
pub fn read(
    inputs: &[Input],
    corrections: &[Correction],
    options: &Options,
    read: &mut Reader,
) -> Outcome<Read> {
    let mut readings = read(&Taught::new());
    let uncorrected = gather::gather(inputs, &readings, &[], options);
    if corrections.is_empty() {
        return uncorrected;
    }
    let before = Before::new(uncorrected.ok());
    let mut learner = Learner {
        options,
        before,
        taught: Taught::new(),
        left: Vec::new(),
        waiting: Vec::new(),
        notes: Vec::new(),
        reserves: Vec::new(),
    };
    for step in [Step::Files, Step::Cuts, Step::Labels] {
        learner.learn(step, corrections, &Files { inputs, readings: &readings });
        readings = read(&learner.taught);
    }
    learner.learn(Step::Roles, corrections, &Files { inputs, readings: &readings });
    let mut pinned = read(&learner.taught);
    while learner.learn_late(&Files { inputs, readings: &pinned }) {
        pinned = read(&learner.taught);
    }
    if !learner.reserves.is_empty() {
        let of_folders = gather::of_folders(&pinned, options);
        let listings = gather::listings(&pinned, &of_folders);
        if roles::call_up(&learner.reserves, &listings, &mut learner.taught) {
            pinned = read(&learner.taught);
        }
    }
    sparing::spare(&readings, &pinned, &mut learner.taught, options);
    let readings = read(&learner.taught);
    let mut read = gather::gather(inputs, &readings, &learner.left, options)?;
    read.claims.notes.append(&mut learner.notes);
    Ok(read)
}

impl Learner<'_> {
    fn learn(&mut self, step: Step, corrections: &[Correction], files: &Files) {
        let options = self.options;
        let of_folders = gather::of_folders(files.readings, options);
        let listings = gather::listings(files.readings, &of_folders);
        let entries = Entries::new(&listings, &self.before);
        let mut wanted = BTreeSet::new();
        let is_converted = !options.converted.is_empty();
        for correction in corrections {
            // Its words are in the old files too, which must not be read again for that.
            if is_converted
                && correction.teaches()
                && self.before.has_meeting(correction.day_as_read())
            {
                if step == Step::Roles {
                    self.left.push(correction.clone());
                }
                continue;
            }
            let found = entries.of(correction);
            // Beside the table of `convert` it gives no sessions anyway, but must stay off its page.
            if is_converted && correction.drop == Dropped::Listing && found.is_empty() {
                if step == Step::Roles {
                    dropping::drop_each(
                        &entries.unused_on(correction),
                        &listings,
                        &mut self.taught,
                    );
                }
                continue;
            }
            let is_lost = found.is_empty() && !self.before.has_meeting(correction.day_as_read());
            let is_sought = is_lost && correction.names_talk();
            wanted.extend(found.iter().map(|found| found.listing.place.file.clone()));
            match (step, correction.teaches()) {
                (Step::Files, true) if is_sought => files.ask_for(correction, &mut self.taught),
                (Step::Cuts, true) if is_sought => files.learn(correction, &mut self.taught),
                (Step::Labels, true) => {
                    let news = self.before.news_in(correction, &found);
                    labels::learn(&news, &found, &listings, &mut self.taught, options)
                }
                (Step::Roles, _) if is_lost => self.waiting.push(correction.clone()),
                (Step::Roles, _) => self.learn_from(correction, &found, &listings),
                _ => {}
            }
        }
        if step == Step::Roles {
            for listing in listings.iter().filter(|listing| {
                listing.drafts.iter().any(|draft| self.before.day_of(draft).is_some())
            }) {
                if let Some(lessons) = self.taught.get_mut(&listing.place.file) {
                    lessons.kept.insert(listing.place.line);
                }
            }
        }
        if step == Step::Cuts {
            // A file that only has the words is read as it was.
            self.taught.retain(|file, lessons| {
                wanted.contains(file)
                    || !lessons.date_rules.is_empty()
                    || !lessons.labels.is_empty()
            });
        }
    }

    /// Looks for the entries of those that wait, in the site as the other corrections have made it.
    /// Returns whether it found any. If not, they are left to `resolve`.
    fn learn_late(&mut self, files: &Files) -> bool {
        if self.waiting.is_empty() {
            return false;
        }
        let now = Before::new(gather::gather(files.inputs, files.readings, &[], self.options).ok());
        let of_folders = gather::of_folders(files.readings, self.options);
        let listings = gather::listings(files.readings, &of_folders);
        let entries = Entries::new(&listings, &now);
        let waiting = std::mem::take(&mut self.waiting);
        let count = waiting.len();
        for correction in waiting {
            match &entries.of(&correction)[..] {
                [] => self.waiting.push(correction),
                found => self.learn_from(&correction, found, &listings),
            }
        }
        let has_found = self.waiting.len() < count;
        if !has_found {
            self.left.append(&mut self.waiting);
        }
        has_found
    }

    fn learn_from(&mut self, correction: &Correction, found: &[Found], listings: &[&Understood]) {
        if correction.teaches() {
            self.learn_roles(correction, found, listings);
        } else if correction.drop != Dropped::Listing
            || !dropping::drop_listing(found, listings, &mut self.taught)
        {
            self.left.push(Correction { entry: only_place(found), ..correction.clone() });
        }
    }

    fn learn_roles(&mut self, correction: &Correction, found: &[Found], listings: &[&Understood]) {
        let news = self.before.news_in(correction, found);
        for found in found {
            let reserves = roles::learn(&news, found, listings, &mut self.taught, self.options);
            self.reserves.extend(reserves);
        }
        if found.is_empty() {
            events::learn(correction, &self.before.events, &mut self.taught);
        }
        // The entry may have been changed since, and its writer would not know why the site has not.
        if let Some(first) = found.first()
            && !found.iter().any(|found| finding::has_all_words(found, correction))
        {
            let cause = format!(
                "this correction differs from {}, and is used in its place",
                first.draft.place()
            );
            let remedy = "if the file is right, delete the correction";
            self.notes.push(Place::file(config::FILE).at_line(correction.line).says(cause, remedy));
        }
        // An entry that can have the true date is read so from now on.
        let is_redated = found.iter().any(|found| found.draft.date.could_be(correction.day()));
        let was = if is_redated { None } else { correction.was.clone() };
        self.left.push(Correction { was, entry: only_place(found), ..correction.clone() });
    }
}

fn only_place(found: &[Found]) -> Option<Place> {
    if let [only] = found { Some(only.draft.place().clone()) } else { None }
}
