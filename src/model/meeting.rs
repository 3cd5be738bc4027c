//! One entry's or one calendar occurrence's claims about a meeting.

use std::sync::Arc;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use super::document::Document;
use super::record::{Format, Record};
use super::work::Work;
use crate::diagnostic::Place;
use crate::ident::SitePath;
use crate::markup::inline::{self, Dialect};
use crate::text::fold;

/// Several titles are chained into one only up to so many characters.
pub const LONGEST_CHAIN: usize = 60;

/// A start or an end, as exactly as its source gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum When {
    Day(Date),
    /// On the site's clock.
    Local(DateTime),
    Instant(Timestamp),
}

impl When {
    /// `None` for a whole day. An instant never floats, so it is in UTC if `zone` is unknown.
    pub fn zoned(self, zone: &TimeZone) -> Option<ZonedDateTime> {
        match self {
            Self::Day(_) => None,
            Self::Local(time) => zone.to_zoned_datetime(time).ok(),
            Self::Instant(instant) if zone.is_unknown() => {
                Some(instant.to_zoned_datetime(TimeZone::UTC))
            }
            Self::Instant(instant) => Some(instant.to_zoned_datetime(zone.clone())),
        }
    }

    pub fn day(self, zone: &TimeZone) -> Date {
        match self {
            Self::Day(date) => date,
            Self::Local(time) => time.date(),
            Self::Instant(instant) => zone.to_datetime(instant).date(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    #[default]
    Scheduled,
    /// A free slot.
    Open,
    Cancelled,
    Break,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Scheduled => "scheduled",
            Self::Open => "open",
            Self::Cancelled => "cancelled",
            Self::Break => "break",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MaterialKind {
    Slides,
    Recording,
    Notes,
    /// A video call.
    Join,
    Other,
}

/// Something that a session links to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    pub kind: MaterialKind,
    pub label: String,
    pub target: Target,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Web(String),
    /// A path in the site.
    File(SitePath),
}

/// What an entry or an event says, apart from when it is. It may hold addresses and passwords.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    pub title: String,
    pub location: Option<String>,
    pub presenters: Vec<String>,
    /// Presenters' names, each with an address.
    pub home_pages: Vec<(String, String)>,
    pub hosts: Vec<String>,
    pub attendees: Vec<String>,
    pub papers: Vec<Arc<Record>>,
    pub topics: Vec<String>,
    pub materials: Vec<Material>,
    pub description: String,
    /// What members should see at a glance: "sections 1-3 only", "room changed".
    pub remarks: Vec<String>,
    pub affiliations: Vec<String>,
    pub facts: Vec<ShownFact>,
    /// The text under its heading, or the rest of its post.
    pub notes: Option<Arc<Document>>,
    pub bio: String,
    pub photo: Option<SitePath>,
    /// The heading above it, if that names a term.
    pub term: Option<String>,
    pub lead: Lead,
    pub title_rank: Rank,
    pub presenter_rank: Rank,
    /// Words that cancel the meeting, unless a record has them as its title: "Cancelled: Why ferries stop".
    pub cancelling_title: Option<String>,
    /// Only for a suggestion.
    pub backing: Backing,
}

impl Agenda {
    /// Whether this is its title, or that of one of its papers if it has none of its own.
    pub fn is_called(&self, title: &str) -> bool {
        let key = fold::title_key(title);
        if self.title.is_empty() {
            self.papers.iter().any(|paper| paper.title_key == key)
        } else {
            fold::title_key(&self.title) == key
        }
    }

    /// Its only paper gets the title too, if that was read as more words or fewer. A presenter who
    /// was read from these words is none.
    pub fn set_title(&mut self, title: &str) {
        let key = fold::title_key(title);
        if let [paper] = &mut self.papers[..]
            && paper.format == Format::Link
            && paper.key.is_none()
            && (paper.title_key.contains(&key) || key.contains(&paper.title_key))
        {
            let work =
                Work { title: inline::line(title, Dialect::Markup), ..Work::clone(&paper.work) };
            *paper = Arc::new(Record::new(paper.place.clone(), None, Format::Link, work));
        }
        self.presenters.retain(|name| fold::title_key(name) != key);
        title.clone_into(&mut self.title);
    }

    /// A title that is only one of these names is none.
    pub fn set_presenters(&mut self, names: Vec<String>) {
        if names.iter().any(|name| fold::compact(name) == fold::compact(&self.title)) {
            self.title.clear();
        }
        self.hosts.retain(|host| !names.contains(host));
        self.presenters = names;
        self.lead = Lead::Settled;
    }
}

/// How much an entry's word counts, where another file describes the same meeting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    High,
    #[default]
    Usual,
    Low,
}

/// What an entry says of who presents.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lead {
    /// Its listing has no place for a presenter.
    #[default]
    Unstated,
    /// That place is empty.
    Blank,
    /// It holds "TBD" or the like.
    Wanted,
    /// It holds names, or "Everyone".
    Settled,
}

/// What speaks for a suggestion, besides its proposers' names.
#[derive(Clone, Debug, Default)]
pub struct Backing {
    /// `None` where its listing counts none.
    pub votes: Option<usize>,
    pub reason: String,
    /// Whose vote it is, in a form. Never published.
    pub voter: Option<String>,
}

/// A field that is published under its own label.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownFact {
    pub label: String,
    pub text: String,
}

/// The shapes of schedules. Where several describe one meeting, the earlier one here leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Table,
    Data,
    Headings,
    List,
    Post,
    Slides,
}

impl Shape {
    /// Whether each session has a file of its own.
    pub fn is_file_each(self) -> bool {
        matches!(self, Self::Post | Self::Slides)
    }
}

/// Where a meeting was read from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// `uid` tells the occurrences of a series apart.
    Calendar {
        uid: Option<String>,
        sequence: u32,
    },
    Listing {
        shape: Shape,
        id: Option<String>,
    },
}

#[derive(Clone, Debug)]
pub struct Meeting {
    pub place: Place,
    pub origin: Origin,
    pub start: When,
    pub end: Option<When>,
    pub status: Status,
    /// Shared by the occurrences of a series.
    pub agenda: Arc<Agenda>,
}

impl Meeting {
    /// Whether it is from a calendar, and not from a listing.
    pub fn is_event(&self) -> bool {
        matches!(self.origin, Origin::Calendar { .. })
    }

    /// `None` for a calendar's event.
    pub fn shape(&self) -> Option<Shape> {
        if let Origin::Listing { shape, .. } = self.origin { Some(shape) } else { None }
    }
}

/// An entry of the schedule that is marked as hidden.
#[derive(Clone, Debug)]
pub struct HiddenTalk {
    /// False if its speaker declined, or was not asked yet.
    pub takes_place: bool,
    pub day: Date,
    pub title: String,
    pub presenters: Vec<String>,
}

/// An undated entry. Its presenters are those who proposed it.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub place: Place,
    pub agenda: Arc<Agenda>,
}
