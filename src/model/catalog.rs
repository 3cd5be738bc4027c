//! The joined result: each paper, person, venue, topic and session once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;
use std::sync::Arc;

use jiff::ZonedDateTime;
use jiff::civil::Date;

use super::connections::Connections;
use super::document::Document;
use super::ids::{DocumentId, ListId, PaperId, PersonId, PresenterId, SessionId, TopicId, VenueId};
use super::meeting::{Material, MaterialKind, ShownFact, Status, Target};
use super::mention::Mention;
use super::pointing::Pointing;
use super::public::{Public, Withheld};
use super::record::{Format, Record};
use super::term::{Term, TermId};
use super::work::Work;
use crate::diagnostic::Place;
use crate::ident::SitePath;

/// Makes an id an index into one of the catalog's lists.
macro_rules! id {
    ($id:ident, $item:ty, $list:ident) => {
        impl Index<$id> for Catalog {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }
    };
}

id!(PaperId, Paper, papers);
id!(PersonId, Person, people);
id!(VenueId, Venue, venues);
id!(TopicId, Topic, topics);
id!(SessionId, Session, sessions);
id!(PresenterId, Presenter, presenters);
id!(TermId, Term, terms);
id!(ListId, ReadingList, lists);
id!(DocumentId, Public<Arc<Document>>, documents);

#[derive(Debug, Default)]
pub struct Catalog {
    /// Newest first.
    pub papers: Vec<Paper>,
    /// A digest of the [outlines](Record::outline) of the papers' records, and of the rules for people
    /// and venues. While it stays the same, so do the people, the venues and what their URLs are made of.
    pub outline: u64,
    /// The days of the entries that are marked as hidden.
    pub hidden_days: BTreeSet<Date>,
    /// BibTeX entries that only lend fields.
    pub parents: Vec<Arc<Record>>,
    /// Works that papers cite, which were looked up for their titles.
    pub cited: Vec<Arc<Record>>,
    pub people: Vec<Person>,
    pub venues: Vec<Venue>,
    pub topics: Vec<Topic>,
    /// Earliest first.
    pub sessions: Vec<Session>,
    pub presenters: Vec<Presenter>,
    /// Most wanted first.
    pub suggestions: Vec<Suggestion>,
    /// Where a suggestion may be added, the best place first.
    pub ballots: Vec<Place>,
    pub documents: Vec<Public<Arc<Document>>>,
    /// Documents with a page of their own.
    pub pages: Vec<DocumentId>,
    /// The pages that are reading lists.
    pub lists: Vec<ReadingList>,
    /// Files of which nothing is left once their schedule is taken out.
    pub emptied: Vec<Arc<Document>>,
    /// Posts that became a session, and pages that became its notes, each with that session.
    pub posts: Vec<(Arc<Document>, SessionId)>,
    /// Documents that open a built-in page, with the page's folder ("" for the home page).
    pub intros: Vec<(&'static str, DocumentId)>,
    /// The site's files that are published because something links to them.
    pub attachments: BTreeSet<SitePath>,
    /// The files that had an address on the old site, each with it.
    pub old_addresses: Vec<(SitePath, String)>,
    pub unlinked_slides: UnlinkedSlides,
    /// Those that have a session, by their first ones.
    pub terms: Vec<Term>,
    /// What was kept off the site, and where it stood.
    pub withheld: BTreeSet<Withheld>,
    /// What may be wrong with the sessions, the weightiest first.
    pub doubts: Vec<super::doubt::Doubt>,
    /// The papers of each year.
    pub years: BTreeMap<i16, Vec<PaperId>>,
    pub connections: Connections,
    pub pointing: Pointing,
}

/// Slides and notebooks that have a session's date in their path, and that nothing links to.
#[derive(Debug, Default)]
pub struct UnlinkedSlides {
    pub published: Vec<SitePath>,
    pub left_out: Vec<SitePath>,
}

/// The folders that hold the built-in pages.
pub const SECTIONS: [&str; 10] = [
    "papers",
    "authors",
    "venues",
    "topics",
    "years",
    "schedule",
    "sessions",
    "presenters",
    "suggestions",
    "overview",
];

#[derive(Debug)]
pub struct Paper {
    pub work: Arc<Work>,
    /// Most trusted first.
    pub records: Vec<Arc<Record>>,
    /// One for each of `work.authors`.
    pub authors: Vec<PersonId>,
    pub venue: Option<VenueId>,
    pub topics: Vec<TopicId>,
    pub sessions: Vec<SessionId>,
    pub notes: Vec<DocumentId>,
    pub lists: Vec<ListId>,
}

impl Paper {
    /// Whether it is a link, a title or a typed citation that no record describes yet.
    pub fn is_unresolved(&self) -> bool {
        let describes = |record: &Arc<Record>| match record.format {
            Format::Link => false,
            Format::Note => !record.work.authors.is_empty(),
            _ => true,
        };
        !self.records.iter().any(describes)
    }

    /// The folded title of the most trusted record that has one.
    pub fn title_key(&self) -> &str {
        self.records
            .iter()
            .map(|record| record.title_key.as_str())
            .find(|key| !key.is_empty())
            .unwrap_or("")
    }
}

/// A place in a paper's list of authors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Authorship {
    pub paper: PaperId,
    pub position: usize,
}

#[derive(Clone, Debug)]
pub struct Person {
    /// Where the fullest form of the name is printed.
    pub fullest: Authorship,
    /// The name that `site.toml` gives.
    pub chosen_name: Option<String>,
    pub orcid: Option<String>,
    pub authorships: Vec<Authorship>,
    /// Those whom an abbreviated name might stand for.
    pub candidates: Vec<PersonId>,
    /// The others whose name is the same, or may stand for this one.
    pub namesakes: Vec<PersonId>,
}

#[derive(Clone, Debug)]
pub struct Venue {
    pub name: String,
    pub short: Option<String>,
    /// The folded names it was printed under.
    pub keys: Vec<String>,
    pub papers: Vec<PaperId>,
}

impl Venue {
    pub fn label(&self) -> &str {
        self.short.as_deref().unwrap_or(&self.name)
    }
}

#[derive(Debug)]
pub struct Topic {
    pub name: String,
    /// Its folded spellings.
    pub keys: Vec<String>,
    /// The further terms that a rule gives, folded.
    pub matches: Vec<String>,
    pub papers: Vec<PaperId>,
    pub sessions: Vec<SessionId>,
}

#[derive(Debug, Default)]
pub struct Session {
    pub date: Date,
    /// In the site's zone.
    pub start: Option<ZonedDateTime>,
    pub end: Option<ZonedDateTime>,
    /// The last day of a whole-day event that takes several.
    pub last_day: Option<Date>,
    /// As written, else made of its papers' titles. May be empty.
    pub title: Public,
    pub status: Status,
    pub location: Option<Public>,
    /// Whether no entry names its time, which is then that of `[meeting]`, if it has any.
    pub has_usual_time: bool,
    /// The same for its room.
    pub has_usual_room: bool,
    pub description: Public,
    pub remarks: Vec<Public>,
    pub presenters: Vec<PresenterId>,
    /// Those of them whose entry has only their first name.
    pub by_first_name: Vec<PresenterId>,
    /// Whether it has its subject, and still needs someone to present it.
    pub lacks_presenter: bool,
    /// Whether its entry says "Everyone" or the like in place of a presenter.
    pub needs_no_presenter: bool,
    pub affiliations: Vec<Public>,
    pub hosts: Vec<Public>,
    pub facts: Vec<Public<ShownFact>>,
    pub attendees: Vec<Public>,
    pub papers: Vec<PaperId>,
    pub topics: Vec<TopicId>,
    pub materials: Vec<Public<Material>>,
    pub notes: Vec<DocumentId>,
    /// What the presenter says of themselves.
    pub bio: Public,
    pub photo: Option<SitePath>,
    pub term: TermId,
    pub identity: SessionIdentity,
    /// The entries and events that it was made of.
    pub places: Vec<Place>,
}

impl Session {
    /// Whether a member could take it.
    pub fn is_vacant(&self) -> bool {
        self.status == Status::Open || self.lacks_presenter
    }

    /// The day on which it ends, which for most is the day on which it starts.
    pub fn final_day(&self) -> Date {
        self.last_day.unwrap_or(self.date)
    }

    pub fn room(&self) -> Option<&str> {
        Some(self.location.as_ref()?)
    }

    /// The address of its video call.
    pub fn call(&self) -> Option<&str> {
        let call = self.materials.iter().find(|material| material.kind == MaterialKind::Join)?;
        if let Target::Web(address) = &call.target { Some(address) } else { None }
    }
}

/// What a session can be recognised by after it has changed, strongest first.
#[derive(Debug, Default)]
pub struct SessionIdentity {
    pub uid: Option<String>,
    pub id: Option<String>,
    /// Its papers, as the schedule names them.
    pub papers: Option<String>,
    pub title_and_presenters: Option<String>,
    /// Its title, as the schedule has it.
    pub title: Option<String>,
    /// Whether others have that title too, as with "Lab meeting".
    pub shares_title: bool,
    /// Where several listings describe it: what each one's entries alone would be known by.
    pub parts: Vec<Self>,
    /// For an occurrence of a calendar's series: the series' UID, and how many came before.
    pub series: Option<(String, usize)>,
    /// The [keys](Document::note_key) of the notes and slides that belong to it by their date.
    pub notes: Vec<u64>,
    /// The calendar's own count of revisions.
    pub sequence: u32,
}

/// What the lock file remembers of sessions that may have moved since.
#[derive(Default)]
pub struct Moves {
    /// By the [key](Document::note_key) of a note.
    pub of_note: BTreeMap<u64, SessionId>,
    /// By the day that a session had.
    pub of_day: BTreeMap<Date, SessionId>,
    /// For each note of a session that is gone, the last day that this had.
    pub of_gone: BTreeMap<u64, Date>,
}

#[derive(Debug, Default)]
pub struct Presenter {
    pub name: Public,
    pub home_page: Option<Public>,
    /// As the schedule has it, with titles or in part.
    pub typed_names: Vec<String>,
    pub keys: Vec<String>,
    pub sessions: Vec<SessionId>,
}

#[derive(Debug)]
pub struct ReadingList {
    pub document: DocumentId,
    /// The papers of each item, by the number in its [mark](Document::item_mark).
    pub items: BTreeMap<usize, Vec<PaperId>>,
    /// In the list's order, each once.
    pub papers: Vec<PaperId>,
}

/// One paper or title, however many suggested it.
#[derive(Debug, Default)]
pub struct Suggestion {
    pub title: Public,
    pub papers: Vec<PaperId>,
    pub proposers: Vec<Public>,
    /// Its proposers, and the votes beside them.
    pub votes: usize,
    pub reasons: Vec<Pitch>,
}

/// What was said for a suggestion, and by whom.
#[derive(Debug)]
pub struct Pitch {
    pub text: Public,
    pub proposers: Vec<Public>,
}

impl Catalog {
    pub fn paper_ids(&self) -> impl Iterator<Item = PaperId> + use<> {
        (0..self.papers.len()).map(PaperId)
    }

    pub fn session_ids(&self) -> impl DoubleEndedIterator<Item = SessionId> + use<> {
        (0..self.sessions.len()).map(SessionId)
    }

    pub fn list_ids(&self) -> impl Iterator<Item = ListId> + use<> {
        (0..self.lists.len()).map(ListId)
    }

    /// The reading list that a page is, if it is one.
    pub fn list_of(&self, page: DocumentId) -> Option<ListId> {
        self.lists.binary_search_by_key(&page, |list| list.document).ok().map(ListId)
    }

    pub fn mention(&self, authorship: Authorship) -> &Mention {
        &self[authorship.paper].work.authors[authorship.position]
    }

    pub fn name_of(&self, person: &Person) -> String {
        person.chosen_name.clone().unwrap_or_else(|| self.mention(person.fullest).name.display())
    }

    pub fn presenter_names(&self, session: &Session) -> Vec<&str> {
        session.presenters.iter().map(|id| self.presenter_name(session, *id)).collect()
    }

    /// A session that names someone by a first name alone shows just that.
    pub fn presenter_name(&self, session: &Session, id: PresenterId) -> &str {
        let name = self[id].name.as_str();
        if session.by_first_name.contains(&id) {
            name.split(' ').next().unwrap_or(name)
        } else {
            name
        }
    }

    /// The sessions of a day, without its breaks.
    pub fn sessions_on(&self, date: Date) -> Vec<SessionId> {
        let first = self.sessions.partition_point(|session| session.date < date);
        let end = self.sessions.partition_point(|session| session.date <= date);
        (first..end).map(SessionId).filter(|id| self[*id].status != Status::Break).collect()
    }

    /// The sessions before `today` at which a paper was discussed.
    pub fn readings(&self, paper: PaperId, today: Date) -> impl Iterator<Item = SessionId> {
        let was_held =
            move |id: &SessionId| self[*id].status == Status::Scheduled && self[*id].date < today;
        self[paper].sessions.iter().copied().filter(was_held)
    }

    /// The sessions that will take place, from `today` on.
    pub fn upcoming(&self, today: Date) -> impl Iterator<Item = SessionId> {
        self.session_ids()
            .filter(move |id| self[*id].status == Status::Scheduled && self[*id].date >= today)
    }
}
