//! What an announcement says. `chat.rs` writes it in each service's markup.

use jiff::civil::Date;

use super::chat::{Block, Fact, Piece};
use super::site::Site;
use super::{edit_links, export, words};
use crate::model::{PaperId, Session, SessionId, Status};
use crate::text::{shorten, squeeze};

/// How many of a paper's authors are named.
const AUTHORS: usize = 6;
/// In characters.
const ABSTRACT_LENGTH: usize = 300;
/// How many meetings are looked at for what they still lack.
const OUTLOOK: usize = 6;

/// A block for each session, and one for what the meetings from then on still need.
pub fn blocks(site: &Site, sessions: &[SessionId]) -> Vec<Block> {
    let mut blocks: Vec<Block> = sessions.iter().map(|id| session(site, *id)).collect();
    if let Some(last) = sessions.last() {
        let facts = outlook(site, site.catalog[*last].date, sessions);
        if !facts.is_empty() {
            blocks.push(Block { heading: site.theme.words.get("coming_up").to_owned(), facts });
        }
    }
    blocks
}

/// A line with one of the theme's words as its label. Those without text are dropped later.
fn fact(site: &Site, word: &str, text: &str) -> Fact {
    Fact::new(site.theme.words.get(word), Piece::all_in(&squeeze(text)))
}

fn session(site: &Site, id: SessionId) -> Block {
    let (session, words) = (&site.catalog[id], &site.theme.words);
    let heading = match session.status {
        Status::Cancelled if session.title.is_empty() => words.get("cancelled").to_owned(),
        Status::Cancelled => format!("{} – {}", words.get("cancelled"), session.title),
        _ => words.label(session).to_owned(),
    };
    let mut facts = vec![fact(site, "when", &when(site, session))];
    if matches!(session.status, Status::Scheduled | Status::Open) {
        facts.extend(agenda(site, id));
    }
    facts.push(fact(site, "remark", &export::joined(&session.remarks, "; ")));
    let address = site.absolute(&site.urls.sessions[id.0]).unwrap_or_default();
    facts.push(fact(site, "details", &address));
    facts.retain(|fact| !fact.value.is_empty());
    Block { heading: format!("{}: {heading}", site.config.title), facts }
}

/// Its day or days, and its hours.
fn when(site: &Site, session: &Session) -> String {
    let words = &site.theme.words;
    let mut when = words.date("date_long", session.date);
    if let Some(last) = session.last_day {
        when += &format!(" – {}", words.date("date_long", last));
    }
    if let Some(hours) = words::hours(session) {
        when += &format!(", {hours}");
    }
    when
}

/// What those who come need to know.
fn agenda(site: &Site, id: SessionId) -> Vec<Fact> {
    let session = &site.catalog[id];
    let mut facts = vec![
        fact(site, "where", session.room().unwrap_or_default()),
        fact(site, "join", session.call().unwrap_or_default()),
        fact(site, "presenter", &export::presenters(site, session)),
        fact(site, "host", &export::joined(&session.hosts, ", ")),
    ];
    if session.is_vacant() {
        facts.push(fact(site, "presenter", site.theme.words.get("presenter_wanted")));
        facts.push(fact(site, "take_slot", &edit_links::take(site, session).unwrap_or_default()));
    }
    for id in &session.papers {
        facts.extend(paper(site, *id));
    }
    // A talk's abstract is in the schedule, where remarks are part of the description too.
    if session.papers.iter().all(|id| site.catalog[*id].work.summary.is_empty()) {
        let mut paragraphs = session.description.split("\n\n");
        let own = paragraphs.find(|text| session.remarks.iter().all(|remark| **remark != **text));
        let word = if session.papers.is_empty() { "abstract" } else { "remark" };
        facts.push(fact(site, word, &opening(own.unwrap_or_default())).optional());
    }
    facts
}

/// Its linked title, its authors and its abstract.
fn paper(site: &Site, id: PaperId) -> [Fact; 3] {
    let (work, words) = (&site.catalog[id].work, &site.theme.words);
    let title = match work.link().or_else(|| site.absolute(&site.urls.papers[id.0])) {
        Some(address) if work.title.is_empty() => Piece::Link { words: String::new(), address },
        Some(address) => Piece::Link { words: work.label(), address },
        None => Piece::Text(work.label()),
    };
    let names: Vec<String> =
        work.authors.iter().take(AUTHORS).map(|author| author.name.display()).collect();
    let mut authors = names.join(", ");
    if work.et_al || work.authors.len() > AUTHORS {
        authors += &format!(" {}", words.get("et_al"));
    }
    [
        Fact::new(words.get("paper"), vec![title]),
        fact(site, "authors", &authors).optional(),
        fact(site, "abstract", &opening(work.summary.plain())).optional(),
    ]
}

/// The start of an abstract, on one line.
fn opening(text: &str) -> String {
    shorten(&squeeze(text), ABSTRACT_LENGTH)
}

/// Who has no paper yet, which days have no presenter, and after a day off, when the group meets next.
fn outlook(site: &Site, from: Date, announced: &[SessionId]) -> Vec<Fact> {
    let (catalog, words) = (&site.catalog, &site.theme.words);
    let mut facts = Vec::new();
    let from = from.max(site.today);
    let later = catalog.session_ids().filter(|id| catalog[*id].date >= from);
    let ahead: Vec<SessionId> = later.filter(|id| !is_off(&catalog[*id])).take(OUTLOOK).collect();
    if announced.iter().all(|id| is_off(&catalog[*id]))
        && let Some(next) = ahead.first()
    {
        facts.push(fact(site, "next_session", &words.date("date_long", catalog[*next].date)));
    }
    let mut undecided = Vec::new();
    let mut vacant = Vec::new();
    for id in ahead {
        let session = &catalog[id];
        let day = words.date("date_short", session.date);
        if session.is_vacant() && !announced.contains(&id) {
            vacant.push(day);
        } else if lacks_subject(session) {
            undecided.push(format!("{} ({day})", catalog.presenter_names(session).join(", ")));
        }
    }
    facts.push(fact(site, "no_paper_yet", &undecided.join("; ")));
    facts.push(fact(site, "presenter_wanted", &vacant.join("; ")));
    facts.retain(|fact| !fact.value.is_empty());
    facts
}

/// Whether the group does not meet after all.
fn is_off(session: &Session) -> bool {
    matches!(session.status, Status::Cancelled | Status::Break)
}

/// Whether someone has taken it, and has not said what it is about.
fn lacks_subject(session: &Session) -> bool {
    session.papers.is_empty() && session.title.is_empty() && !session.presenters.is_empty()
}
