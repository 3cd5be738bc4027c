//! Joins the entries that describe one meeting: a rota's row, its minutes and a post about it.

use std::collections::BTreeMap;

use jiff::SignedDuration;
use jiff::tz::TimeZone;

use super::paper_of::PaperOf;
use crate::model::{Meeting, Origin, PaperId, Shape, Status, When};
use crate::phrase::presenters;
use crate::text::fold;

/// The most sessions of one day that an entry is compared with.
pub const COMPARISONS: usize = 200;
/// Starts that are no further apart may be one meeting's.
pub const SAME_TIME: SignedDuration = SignedDuration::from_mins(20);
/// Several meetings of a day may have a title with fewer letters, such as "Paper discussion".
const TELLING: usize = 20;
/// The score of a shared subject or time. A shared presenter scores 1.
pub const STRONG: usize = 2;

/// The entries of one day, as sessions. In each, the entries of the leading listing come first.
pub fn group(entries: Vec<Meeting>, zone: &TimeZone, paper_of: &PaperOf) -> Vec<Vec<Meeting>> {
    let mut alike: BTreeMap<_, Vec<Meeting>> = BTreeMap::new();
    for entry in entries {
        let time = entry.start.zoned(zone).map(|start| start.timestamp());
        let key = (
            entry.shape(),
            time,
            presenter_keys(&entry),
            entry.status,
            entry.origin.clone(),
            talk_key(&entry),
        );
        alike.entry(key).or_default().push(entry);
    }
    let mut sessions: Vec<Vec<Meeting>> = Vec::new();
    for entries in alike.into_values() {
        let mut best: Option<(usize, usize)> = None;
        for (at, session) in sessions.iter().enumerate().take(COMPARISONS) {
            if let Some(score) = agreement(session, &entries, zone, paper_of)
                && best.is_none_or(|(most, _)| score > most)
            {
                best = Some((score, at));
            }
        }
        match best {
            Some((_, at)) => sessions[at].extend(entries),
            None => sessions.push(entries),
        }
    }
    sessions
}

fn presenter_keys(meeting: &Meeting) -> Vec<String> {
    let mut keys: Vec<String> =
        meeting.agenda.presenters.iter().map(|name| fold::words(name)).collect();
    keys.sort_unstable();
    keys
}

/// Outside tables, two titles on one day are two talks, where two papers are one discussion.
fn talk_key(meeting: &Meeting) -> String {
    let agenda = &meeting.agenda;
    let is_talk = meeting.shape() != Some(Shape::Table)
        && agenda.papers.is_empty()
        && agenda.presenters.is_empty();
    if is_talk { fold::title_key(&agenda.title) } else { String::new() }
}

/// Whether two entries are from one listing, and have the same time and presenters.
pub fn is_same_talk(a: &Meeting, b: &Meeting) -> bool {
    is_same_listing(a, b) && a.start == b.start && presenter_keys(a) == presenter_keys(b)
}

fn is_same_listing(a: &Meeting, b: &Meeting) -> bool {
    a.shape() == b.shape() && a.place.file == b.place.file
}

/// How much speaks for two groups of entries being one meeting. `None` if they cannot be.
fn agreement(
    ours: &[Meeting],
    theirs: &[Meeting],
    zone: &TimeZone,
    paper_of: &PaperOf,
) -> Option<usize> {
    let other = &theirs[0];
    let (mine, yours) = (Summary::of(ours, paper_of), Summary::of(theirs, paper_of));
    let is_break = other.status == Status::Break;
    if ours.iter().any(|own| has_other_id(own, other) || (own.status == Status::Break) != is_break)
    {
        return None;
    }
    let has_same_title =
        mine.titles.iter().any(|title| title.len() >= TELLING && yours.titles.contains(title));
    let is_same_person = if has_same_title { presenters::is_nearly } else { presenters::could_be };
    let shares_presenter = mine
        .presenters
        .iter()
        .any(|name| yours.presenters.iter().any(|other| is_same_person(name, other)));
    let shares_subject = mine.papers.iter().any(|paper| yours.papers.contains(paper))
        || mine.titles.iter().any(|title| {
            yours.titles.iter().any(|other| title.contains(other) || other.contains(title))
        });
    let has_other_presenter =
        !mine.presenters.is_empty() && !yours.presenters.is_empty() && !shares_presenter;
    let has_other_subject =
        mine.has_subject() && yours.has_subject() && !shares_subject && !is_break;
    let has_other_time = match (ours[0].start.zoned(zone), other.start.zoned(zone)) {
        (Some(a), Some(b)) => a.duration_until(&b).abs() > SAME_TIME,
        _ => false,
    };
    let is_contradicted = if ours.iter().any(|own| is_same_listing(own, other)) {
        // A post may repeat in its text what its front matter says. Else a listing tells of a meeting once.
        let has_one_time =
            [&ours[0], other].iter().any(|entry| matches!(entry.start, When::Day(_)));
        let is_repeated = has_same_title
            && has_one_time
            && !yours.presenters.is_empty()
            && presenter_keys(&ours[0]) == presenter_keys(other)
            && ours[0].status == other.status;
        !is_repeated
    } else if ours[0].shape() == other.shape() {
        has_other_presenter || has_other_time || has_other_subject && !shares_presenter
    } else {
        // Minutes may well call a meeting something else than the rota does.
        !shares_subject && (has_other_presenter || has_other_time && !shares_presenter)
            || has_other_subject
                && !shares_presenter
                && ours.iter().any(|own| own.shape() == other.shape())
    };
    if is_contradicted { None } else { Some(score(shares_subject, shares_presenter)) }
}

/// How much these speak for two entries being one meeting.
pub fn score(shares_subject: bool, shares_presenter: bool) -> usize {
    let of_subject = if shares_subject { STRONG } else { 0 };
    if shares_presenter { of_subject + 1 } else { of_subject }
}

fn has_other_id(a: &Meeting, b: &Meeting) -> bool {
    match (&a.origin, &b.origin) {
        (Origin::Listing { id: Some(one), .. }, Origin::Listing { id: Some(other), .. }) => {
            one != other
        }
        _ => false,
    }
}

/// Who and what some entries name.
struct Summary<'a> {
    presenters: Vec<&'a String>,
    papers: Vec<PaperId>,
    /// Folded, and with those of the papers.
    titles: Vec<String>,
}

impl<'a> Summary<'a> {
    fn of(entries: &'a [Meeting], paper_of: &PaperOf) -> Self {
        let mut summary = Self { presenters: Vec::new(), papers: Vec::new(), titles: Vec::new() };
        for entry in entries.iter().take(COMPARISONS) {
            summary.presenters.extend(&entry.agenda.presenters);
            summary.papers.extend(paper_of.all(&entry.agenda.papers));
            summary.titles.push(fold::title_key(&entry.agenda.title));
            summary.titles.extend(entry.agenda.papers.iter().map(|paper| paper.title_key.clone()));
        }
        summary.titles.retain(|title| !title.is_empty());
        summary
    }

    fn has_subject(&self) -> bool {
        !self.papers.is_empty() || !self.titles.is_empty()
    }
}
