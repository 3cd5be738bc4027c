//! Scores how much a family of listings looks like the group's meetings: alone, and beside the others.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jiff::civil::{Date, Weekday};

use super::family::{self, Family};
use super::judge::{self, Surroundings};
use crate::model::{Shape, Status};
use crate::read::input::{Options, is_home_page};
use crate::read::schedule::draft::{Draft, Understood};
use crate::read::schedule::meanings::words;
use crate::read::schedule::when::dates::Day;
use crate::read::schedule::when::rhythm;
use crate::text::tally::{FEW, share};
use crate::text::weights::Weights;
use crate::text::{extension, fold, is_among, listed, vocabulary};

static WEIGHTS: LazyLock<Weights<2>> =
    LazyLock::new(|| Weights::parse(include_str!("weights.tsv")));

/// The table's columns: for finding a site's best family, and for taking any.
const BEST: usize = 0;
const TAKEN: usize = 1;

/// What is known of one family.
#[derive(Default)]
pub struct Merit {
    /// Those of its meetings, in order.
    pub days: Vec<Date>,
    /// Each with how far it holds, from 0 to 1.
    pub signs: Vec<(&'static str, f32)>,
    /// Whether no other family of the site is more like its schedule.
    pub is_best: bool,
    pub is_in_best_file: bool,
    /// Whether the best is said to be a reading group's, and it is not.
    pub is_outside: bool,
    presenters: BTreeSet<String>,
}

impl Merit {
    /// `settled` has one day for each of the family's drafts.
    pub fn alone(family: &Family, settled: &[Day]) -> Self {
        let mut days = BTreeSet::new();
        let mut held = Vec::new();
        for (draft, day) in family.drafts().zip(settled) {
            if let Some(day) = day.date()
                && draft.status != Status::Break
            {
                days.insert(day);
                held.push(draft);
            }
        }
        let days: Vec<Date> = days.into_iter().collect();
        let per_day = share(held.len(), days.len()).max(1.0).ln().min(1.0);
        let signers: BTreeSet<&String> = held.iter().flat_map(|draft| &draft.byline).collect();
        let signs = [
            signs_of_entries(&held),
            signs_of_days(&days),
            signs_of_listings(family),
            vec![
                ("entries a day", per_day),
                ("signed by many", share(signers.len().min(8), 8)),
                ("any", 1.0),
            ],
        ];
        let presenters = held.iter().flat_map(|draft| draft.agenda.presenters.clone()).collect();
        Self { days, signs: signs.concat(), presenters, ..Self::default() }
    }

    /// The log of the odds that the family is the group's.
    pub fn score(&self) -> f32 {
        self.sum(TAKEN)
    }

    fn sum(&self, column: usize) -> f32 {
        self.signs.iter().map(|(name, value)| WEIGHTS.of(&[name, "", ""])[column] * value).sum()
    }
}

fn signs_of_entries(held: &[&Draft]) -> Vec<(&'static str, f32)> {
    let of =
        |has: fn(&Draft) -> bool| share(held.iter().filter(|draft| has(draft)).count(), held.len());
    vec![
        ("has presenter", of(Draft::has_presenter)),
        ("labels its speaker", of(|draft| draft.names_speaker && draft.has_presenter())),
        ("has sure paper", of(Draft::has_sure_paper)),
        ("has subject", of(Draft::has_subject)),
        ("has both", of(|draft| draft.has_presenter() && draft.has_subject())),
        ("reads like news", of(|draft| judge::is_news(&draft.agenda.title))),
        ("dated by its post", of(|draft| !draft.date.is_stated)),
        ("has a time", of(|draft| draft.timing.has_time())),
        ("has materials", of(|draft| !draft.agenda.materials.is_empty())),
        (
            "tells of coursework",
            (5.0 * of(|draft| {
                listed!("schedule.coursework").is_in(&fold::words(&draft.agenda.title))
            }))
            .min(1.0),
        ),
        ("has an abstract", of(|draft| !draft.agenda.description.is_empty())),
        ("has an affiliation", of(|draft| !draft.agenda.affiliations.is_empty())),
        ("has room", of(|draft| draft.agenda.location.is_some())),
        ("title is unclear", of(|draft| draft.certainty.title < 0.5)),
    ]
}

fn signs_of_days(days: &[Date]) -> Vec<(&'static str, f32)> {
    let of = |has: fn(&Date) -> bool| share(days.iter().filter(|day| has(day)).count(), days.len());
    vec![
        ("on one weekday", rhythm::on_one_weekday(days)),
        ("days apart", rhythm::with_steps(days, 0..=3)),
        ("weeks apart", rhythm::with_steps(days, 5..=35)),
        ("months apart", rhythm::with_steps(days, 100..=i32::MAX)),
        // A paper's date is often only its month.
        ("on the first", of(|day| day.day() == 1)),
        ("at weekends", of(|day| matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday))),
        ("many days", (days.len().max(1) as f32).ln().min(4.0) / 4.0),
        ("few days", f32::from(days.len() <= FEW)),
    ]
}

fn signs_of_listings(family: &Family) -> Vec<(&'static str, f32)> {
    let of = |has: fn(&Understood) -> bool| family.share_of(has);
    let shape = match family.shape {
        Shape::Table => "is a table",
        Shape::Data => "is data",
        Shape::Headings => "is headings",
        Shape::List => "is a list",
        Shape::Post => "is posts",
        Shape::Slides => "is slides",
    };
    vec![
        (shape, 1.0),
        ("names the group", of(judge::names_group)),
        ("called meetings", of(|listing| judge::surroundings(listing) == Surroundings::Meetings)),
        ("called otherwise", of(|listing| judge::surroundings(listing) == Surroundings::Other)),
        (
            "in a folder of something else",
            f32::from(words::NOT_MEETINGS.is_in(&vocabulary::folded(&family.path))),
        ),
        ("of a course", of(is_of_course)),
        ("named after term", of(judge::is_named_after_term)),
        ("on the home page", of(|listing| is_home_page(&listing.place.file))),
        ("has known headers", of(|listing| listing.has_known_headers)),
        ("in a script", f32::from(is_among(extension(&family.path), "js ts mjs"))),
        ("inside a post", f32::from(family.is_inside_post)),
        ("deep in folders", family.path.matches('/').count().min(4) as f32 / 4.0),
    ]
}

/// Whether a listing's path, title or headings speak of teaching.
fn is_of_course(listing: &Understood) -> bool {
    let names =
        format!("{} {} {}", listing.place.file, listing.page_title, listing.headings.join(" "));
    listed!("schedule.courses").is_in(&vocabulary::folded(&names))
}

/// Adds to each family's merit how it stands to the best of them.
pub fn compare(families: &mut [(&Family, &mut Merit)], options: &Options) {
    let scores: Vec<f32> = families.iter().map(|(_, merit)| merit.sum(BEST)).collect();
    let Some(best) = (0..families.len()).max_by(|a, b| scores[*a].total_cmp(&scores[*b])) else {
        return;
    };
    // The days of the best, and of those that are nearly as good, each with those that have it.
    let mut strong = std::collections::BTreeMap::<Date, Vec<usize>>::new();
    for at in (0..families.len()).filter(|at| scores[*at] > scores[best] - 1.0) {
        for day in &families[at].1.days {
            strong.entry(*day).or_default().push(at);
        }
    }
    // The files of a group's terms are named alike, and stand or fall together.
    let names: Vec<String> =
        families.iter().map(|(family, _)| family::without_term(&family.path)).collect();
    let mut best_of_name = std::collections::BTreeMap::<&str, f32>::new();
    for (name, score) in names.iter().zip(&scores) {
        let highest = best_of_name.entry(name).or_insert(*score);
        *highest = highest.max(*score);
    }
    let is_labs_site = !words::is_of_group(&vocabulary::folded(&options.site_title));
    for at in (0..families.len()).filter(|at| *at != best) {
        let ((family, merit), (top, top_merit)) = (&families[at], &families[best]);
        let mut shared = 0;
        let mut between = 0;
        for day in &merit.days {
            let is_others = |(_, owners): &(&Date, &Vec<usize>)| owners[..] != [at];
            let earlier = strong.range(..=day).rev().take(FEW).find(is_others);
            let later = strong.range(day..).take(FEW).find(is_others);
            if let (Some((earlier, _)), Some((later, _))) = (earlier, later) {
                shared += usize::from(earlier == later);
                between += usize::from(earlier != later && (*later - *earlier).get_days() < 62);
            }
        }
        let weekday = rhythm::commonest_weekday(&top_merit.days).map(|(weekday, _)| weekday);
        let on_weekday = merit.days.iter().filter(|day| Some(day.weekday()) == weekday).count();
        let same_people = merit.presenters.intersection(&top_merit.presenters).count();
        let is_outside =
            top.share_of(judge::names_group) > 0.5 && family.share_of(judge::names_group) < 0.5;
        let signs = [
            ("beside: behind the best", (scores[best] - scores[at]).clamp(0.0, 6.0) / 6.0),
            (
                "beside: the best of its name is behind",
                (scores[best] - best_of_name[&*names[at]]).clamp(0.0, 6.0) / 6.0,
            ),
            ("beside: on the best's days", share(shared, merit.days.len())),
            ("beside: between the best's days", share(between, merit.days.len())),
            ("beside: on the best's weekday", share(on_weekday, merit.days.len())),
            ("beside: has the best's people", share(same_people, merit.presenters.len() + 1)),
            (
                "beside: in the best's file",
                f32::from(family.path == top.path && !family.shape.is_file_each()),
            ),
            (
                "beside: in the best's folder",
                f32::from(family.path == top.path && family.shape.is_file_each()),
            ),
            ("beside: shaped like the best", f32::from(family.shape == top.shape)),
            ("beside: named like the best", f32::from(names[at] == names[best])),
            ("beside: outside the group's corner", f32::from(is_outside)),
            (
                "beside: outside the group's corner of a lab's site",
                f32::from(is_outside && is_labs_site),
            ),
        ];
        families[at].1.is_in_best_file = family.path == top.path;
        families[at].1.is_outside = is_outside;
        families[at].1.signs.extend(signs);
    }
    families[best].1.signs.push(("beside: is the best", 1.0));
    families[best].1.is_best = true;
}
