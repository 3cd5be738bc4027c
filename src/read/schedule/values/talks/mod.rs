//! Reads an entry's headline and the lines below it, which may describe several talks.

mod headline;
mod labelled;
mod notes;
mod progress;
mod unlabelled;

use super::facts::Facts;
use super::keys::Sorted;
use super::labelled_lines::{self, Labelled, Standing};
use crate::phrase::presenters;
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::Line;
use crate::text::{is_among, starts_with_any_case};

use notes::Fate;
use progress::Progress;

/// What one entry says.
pub struct Talks {
    pub talks: Vec<Facts>,
    /// The number of the line at which each talk but the first starts.
    pub starts: Vec<usize>,
    /// As Markdown.
    pub notes: String,
    /// The number and the label of each line that was kept out of the notes.
    pub withheld: Vec<(usize, String)>,
}

pub fn read(entry: Sorted, body: &[Line], is_post: bool, options: &Options) -> Talks {
    let mut progress = Progress {
        facts: entry.facts,
        stand_in: entry.file_name,
        fates: vec![Fate::Used; body.len()],
        is_post,
        has_title_line: body.iter().any(|line| line.role == Some(Meaning::Title)),
        ..Progress::default()
    };
    if let Some(title) = &entry.title {
        headline::read_title(&mut progress, title);
    }
    if let Some(headline) = &entry.headline {
        headline::read(&mut progress, headline, options);
    }
    let mut pieces = labelled_lines::read(body, options);
    withhold_roll_call(&mut pieces, options);
    if pieces.iter().any(names_presenter) {
        demote_hosts(&mut progress.facts);
    }
    promote_hosts(&mut pieces, progress.has_presenter());
    let mut withheld = Vec::new();
    for piece in pieces {
        progress.line = body[piece.index].number;
        progress.last_heading.take_if(|(index, _)| *index + 1 < piece.index);
        if piece.standing == Standing::Own
            && matches!(piece.meaning, None | Some(Meaning::Notes | Meaning::Remark))
        {
            progress.hear_cancellation(&piece.value.text());
        }
        let fate = match (piece.standing, piece.meaning) {
            (Standing::Withheld, _) => {
                withheld.push((progress.line, piece.label));
                Fate::Withheld
            }
            (Standing::Aside, _) => Fate::Kept,
            (Standing::Own, Some(Meaning::Title)) if piece.label.is_empty() => {
                unlabelled::read_title(
                    &mut progress,
                    &piece.value,
                    piece.index,
                    body[piece.index].kind,
                )
            }
            (Standing::Own, Some(meaning)) => {
                labelled::read(&mut progress, meaning, &piece.label, piece.value)
            }
            (Standing::Own, None)
                if body[piece.index].is_other_field && !piece.value.has_link() =>
            {
                Fate::Kept
            }
            (Standing::Own, None) => {
                unlabelled::read(&mut progress, &piece.value, piece.index, body[piece.index].kind)
            }
        };
        progress.fates[piece.index].add(fate);
    }
    progress.finish();
    if let [only] = &progress.finished[..]
        && let Some(talks) = only.line_by_line()
    {
        progress.starts = vec![0; talks.len() - 1];
        progress.finished = talks;
    }
    let notes = notes::join(&progress.remark, body, &progress.fates);
    Talks { talks: progress.finished, starts: progress.starts, notes, withheld }
}

/// Whether a piece of a line says who presents this talk.
fn names_presenter(piece: &Labelled) -> bool {
    piece.meaning == Some(Meaning::Presenter) && piece.standing == Standing::Own
}

/// A long list under a bare "Name" is of those who came, and not of those who present.
fn withhold_roll_call(pieces: &mut [Labelled], options: &Options) {
    /// No talk has so many presenters without a label that says so.
    const CROWD: usize = 6;
    for list in pieces.chunk_by_mut(|a, b| a.label == b.label) {
        let (label, policy) = (&list[0].label, &options.policy);
        if !is_among(label, "name names") || policy.maps(label) || policy.attendees {
            continue;
        }
        let names: usize =
            list.iter().map(|piece| presenters::split(&piece.value.text()).len()).sum();
        if names >= CROWD {
            for piece in list {
                piece.standing = Standing::Withheld;
            }
        }
    }
}

/// A key "host" stood for the presenter only while no one else was named.
fn demote_hosts(facts: &mut Facts) {
    for fact in facts.0.iter_mut().filter(|fact| fact.meaning == Meaning::Presenter) {
        if is_among(&fact.label, "host hosts") {
            fact.meaning = Meaning::Host;
        }
    }
}

/// Where nobody else is said to present, the host does.
fn promote_hosts(pieces: &mut [Labelled], has_presenter: bool) {
    if has_presenter || pieces.iter().any(names_presenter) {
        return;
    }
    // Beside a "Guest" or a "Name", which have this meaning too, the host stays the host.
    let is_host = |piece: &Labelled| starts_with_any_case(&piece.label, "host");
    let has_guest =
        pieces.iter().any(|piece| piece.meaning == Some(Meaning::Host) && !is_host(piece));
    for piece in pieces.iter_mut().filter(|piece| piece.meaning == Some(Meaning::Host)) {
        if !has_guest || !is_host(piece) {
            piece.meaning = Some(Meaning::Presenter);
        }
    }
}
