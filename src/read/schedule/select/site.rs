//! Screens, dates and scores all the listings of a site, and takes those that are its schedule.

use jiff::civil::Date;

use super::doubts::{self, Unread};
use super::family::{self, Family};
use super::judge;
use super::linked_files::Files;
use super::merit::{self, Merit};
use super::screening::Screen;
use super::taking::{Decisions, Taker};
use super::verdict::Objection;
use super::{evidence, signs};
use crate::diagnostic::{Diagnostic, Outcome};
use crate::model::{Claims, Shape};
use crate::read::input::{Options, is_home_page};
use crate::read::schedule::draft::Understood;
use crate::read::schedule::listing::Purpose;
use crate::read::schedule::when::dates::{self, Evidence, Settled};
use crate::read::schedule::when::rhythm;
use crate::text::tally::FEW;
use crate::text::{extension, is_among};

/// A family that passed the screening.
struct Candidate<'a> {
    family: Family<'a>,
    is_named: bool,
    /// Whether another generator made its pages.
    is_output: bool,
    /// `Err` if the order of day and month stays open.
    settled: Outcome<Settled>,
    merit: Merit,
}

/// Adds the meetings and suggestions to `claims`, which hold the calendars' events already.
pub fn decide(
    listings: &[&Understood],
    files: &Files,
    year_in_prose: Option<i16>,
    options: &Options,
    claims: &mut Claims,
) -> Outcome<Decisions> {
    let families = family::group(listings);
    let evidence = Evidence { year: year_in_prose, ..evidence::gather(&families, options) };
    let screen = Screen::new(&families, !claims.meetings.is_empty(), options);
    let mut taker = Taker::new(files, &evidence, options, claims);
    let mut candidates = Vec::new();
    for mut family in families {
        let is_named = screen.is_named(&family);
        screen.sift(&mut family, is_named, &mut taker);
        if !family.listings.is_empty() {
            let is_output = family.is_output(files) && !is_named && !options.names(&family.path);
            candidates.push(Candidate::new(family, is_named, is_output, &evidence, options));
        }
    }
    let dated = candidates.iter_mut().filter(|candidate| !candidate.merit.days.is_empty());
    let mut rivals: Vec<_> =
        dated.map(|candidate| (&candidate.family, &mut candidate.merit)).collect();
    merit::compare(&mut rivals, options);
    // A page that was made from another file comes last, for when that file cannot be read.
    candidates.sort_by_key(|candidate| {
        (candidate.is_output, candidate.is_output && !candidate.merit.is_best)
    });
    for candidate in candidates {
        if options.keeps_signs
            && let Ok(settled) = &candidate.settled
        {
            taker.decisions.signs.push(signs::of_family(
                &candidate.family,
                settled,
                &candidate.merit,
            ));
        }
        let has_plain_schedule = screen.has_schedule_beside(&candidate.family);
        hear(candidate, has_plain_schedule, &mut taker)?;
    }
    Ok(taker.decisions)
}

impl<'a> Candidate<'a> {
    fn new(
        family: Family<'a>,
        is_named: bool,
        is_output: bool,
        site: &Evidence,
        options: &Options,
    ) -> Self {
        // Only what plainly is a schedule may borrow its years from the rest of the site.
        let is_plain = is_named || judge::is_evident(&family) || judge::is_announced(&family);
        let order_alone = Evidence { order: site.order, ..Evidence::default() };
        let settled =
            dates::settle(&family.dates(), if is_plain { site } else { &order_alone }, options);
        let merit = match &settled {
            Ok(settled) if judge::other_numbers(&family, &settled.dates()).is_none() => {
                Merit::alone(&family, &settled.days)
            }
            _ => Merit::default(),
        };
        Self { family, is_named, is_output, settled, merit }
    }
}

/// Takes a family or passes it over.
fn hear(candidate: Candidate, has_plain_schedule: bool, taker: &mut Taker) -> Outcome<()> {
    let Candidate { family, is_named, is_output, settled, merit } = candidate;
    // Its source may be gone, and then its days are from another time.
    let is_new = is_output && merit.days.len() >= FEW && is_of_other_time(&merit.days, taker);
    if is_output && family.shape != Shape::Post && taker.has_meetings() && !is_new {
        taker.pass_over_quietly(&family, Objection::Output);
        return Ok(());
    }
    let settled = match settled {
        Ok(settled) => settled,
        Err(failure) => return leave_unordered(&family, is_named, failure, taker),
    };
    let days = settled.dates();
    let objection = if is_named || family.share_of(|listing| listing.is_kept) > 0.5 {
        None
    } else {
        objection_to(&family, &days, &merit, has_plain_schedule, taker)
    };
    // Slides that the schedule does not link to stay private.
    let is_covered = family.shape == Shape::Slides && !is_named && taker.known().covers(&days);
    if family.listings[0].purpose == Purpose::Schedule && !is_covered {
        keep_doubts(&family, &settled, &merit, objection, is_named, taker);
    }
    match (family.shape, objection) {
        (Shape::Post, _) => taker.take_posts(&family, settled, objection, is_named),
        (_, Some(objection)) => taker.pass_over(&family, objection),
        (_, None) if is_covered => taker.take_covered_slides(family, &settled),
        (_, None) => taker.take(&family, settled, judge::ground(&family, is_named)),
    }
    Ok(())
}

/// Whether hardly any of these days is close to a meeting that has been taken.
fn is_of_other_time(days: &[Date], taker: &Taker) -> bool {
    let known = taker.known();
    5 * days.iter().filter(|day| known.has_any_near(**day)).count() < days.len()
}

/// Why a family is no schedule, by itself or beside the site's others.
fn objection_to(
    family: &Family,
    days: &[Date],
    merit: &Merit,
    has_plain_schedule: bool,
    taker: &Taker,
) -> Option<Objection> {
    if let Some(objection) = judge::other_numbers(family, days) {
        return Some(objection);
    }
    let has_letters = family.listings.iter().all(|listing| judge::is_document(&listing.place.file));
    if has_letters && (has_plain_schedule || taker.has_meetings()) {
        return Some(Objection::Unannounced);
    }
    let is_evident = judge::is_evident(family) && family.shape != Shape::Slides;
    if merit.score() < needed_score(family, merit, is_evident, taker.options) {
        return Some(if is_evident { Objection::BesideSchedule } else { Objection::TooLittle });
    }
    if has_plain_schedule && needs_words(family, days, taker) && !judge::is_outspoken_family(family)
    {
        return Some(Objection::BesideSchedule);
    }
    None
}

/// The plainer a family's own entries are, the more it takes to pass it over.
fn needed_score(family: &Family, merit: &Merit, is_evident: bool, options: &Options) -> f32 {
    if !is_evident {
        let is_enough = merit.days.len() >= FEW || merit.is_best && judge::is_announced(family);
        // A post about one meeting may list its deadlines.
        let is_aside = family.is_inside_post && !merit.is_best;
        return if is_enough && !is_aside { 0.0 } else { f32::INFINITY };
    }
    // A few days show no rhythm, so their words must do.
    let says_so =
        merit.days.len() < FEW && judge::is_outspoken_family(family) && !merit.is_in_best_file;
    if merit.is_best || merit.days.is_empty() || options.is_own(&family.listings[0].place.file) {
        f32::NEG_INFINITY
    } else if says_so || family.share_of(judge::labels_presenters) >= 0.5 && !merit.is_outside {
        -3.0
    } else {
        -0.5
    }
}

/// Whether a family must say that it is about meetings, to stand beside a plain schedule. A dated
/// list of people may as well be one of absences. On a page that is public anyway, a rhythm is enough.
fn needs_words(family: &Family, days: &[Date], taker: &Taker) -> bool {
    let file = &family.listings[0].place.file;
    let is_public = taker.options.is_public(file);
    let is_weekly = days.len() >= 2 && rhythm::usual_weekday(days).is_some();
    let is_excused = match family.shape {
        // A dated PDF may as well be an invoice.
        Shape::Slides => {
            taker.known().covers(days)
                || taker.known().is_mostly_among(days)
                || family.drafts().any(|draft| !draft.agenda.materials.is_empty())
                || family.share_of(judge::names_group) >= 0.5
        }
        Shape::Post => is_public,
        _ => is_home_page(file) || is_public && is_weekly,
    };
    !is_excused
}

/// Keeps what may be wrong with taking a family, or with passing it over.
fn keep_doubts(
    family: &Family,
    settled: &Settled,
    merit: &Merit,
    objection: Option<Objection>,
    is_named: bool,
    taker: &mut Taker,
) {
    let new = taker.known().count_new(&merit.days);
    let decisions = &mut taker.decisions;
    match objection {
        None => {
            decisions.doubts.extend(doubts::of_family(family, &settled.days));
            let is_plain = taker.options.is_own(&family.listings[0].place.file)
                || merit.is_best && judge::is_evident(family);
            let is_confirmed = family.listings.iter().any(|listing| listing.has_example());
            if !is_named && !is_plain && !is_confirmed {
                decisions.doubts.extend(doubts::of_taking(family, merit, new));
            }
        }
        Some(Objection::TooLittle | Objection::BesideSchedule | Objection::Numbering)
            if taker.options.schedules.is_none() =>
        {
            decisions.unread.push(Unread {
                place: family.place(),
                days: settled.dates(),
                entries: family.drafts().filter(|draft| draft.date.typed.is_some()).count(),
                is_likely: objection != Some(Objection::Numbering)
                    && merit.score() > doubts::UNLIKELY,
            });
        }
        Some(_) => {}
    }
}

/// If the order of day and month stays open, a table fails the build, and anything else is left out.
fn leave_unordered(
    family: &Family,
    is_named: bool,
    mut failure: Diagnostic,
    taker: &mut Taker,
) -> Outcome<()> {
    if family.has_known_headers() && !is_among(extension(&family.path), "html htm org rst") {
        return Err(failure);
    }
    let is_plain = judge::is_evident(family) && family.shape != Shape::Slides;
    match judge::other_numbers(family, &[]) {
        Some(objection) if !is_named => taker.pass_over(family, objection),
        _ if !is_named && !is_plain => taker.pass_over(family, Objection::TooLittle),
        _ => {
            let entries = family.drafts().count();
            let unread =
                Unread { place: family.place(), days: Vec::new(), entries, is_likely: true };
            taker.decisions.unread.push(unread);
            failure.cause += "; these sessions are left out";
            taker.claims.warnings.push(failure);
            taker.pass_over_quietly(family, Objection::Order);
        }
    }
    Ok(())
}
