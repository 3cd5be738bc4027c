//! What a label can mean.

use crate::config::Column;

/// What a column, a key or a labelled line of a schedule holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Date,
    Time,
    Presenter,
    Proposer,
    Title,
    Paper,
    Link,
    Pmid,
    Room,
    Slides,
    Recording,
    Notes,
    Description,
    Topics,
    Status,
    Id,
    Affiliation,
    Authors,
    /// The journal or conference in which the paper appeared.
    Venue,
    /// The year in which the paper appeared.
    Published,
    /// The presenter, unless another label names one.
    Host,
    /// The presenter's own page.
    HomePage,
    /// The link to a video call.
    Join,
    /// How many want a suggested paper, besides its proposers.
    Votes,
    /// Why a paper is suggested.
    Reason,
    /// Published under its own label.
    Show,
    Ignore,
    /// The year of the dates beside it.
    Year,
    /// Says whether the entry is published: "Hidden", "Draft".
    Mark,
    /// Words beside a paper in a line of prose.
    Remark,
    /// Its label is not known. It is not published, but may say "cancelled" or hold a DOI.
    Unknown,
    Form(FormPart),
}

/// What only the answers to a form have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FormPart {
    /// When the form was filled in.
    Stamp,
    /// The papers that someone voted for.
    Choice,
    /// Who filled it in. That is not published, but keeps anyone from counting twice.
    Voter,
}

impl From<Column> for Meaning {
    fn from(setting: Column) -> Self {
        match setting {
            Column::Date => Self::Date,
            Column::Time => Self::Time,
            Column::Presenter => Self::Presenter,
            Column::Proposer => Self::Proposer,
            Column::Title => Self::Title,
            Column::Paper => Self::Paper,
            Column::Link => Self::Link,
            Column::Pmid => Self::Pmid,
            Column::Room => Self::Room,
            Column::Slides => Self::Slides,
            Column::Recording => Self::Recording,
            Column::Notes => Self::Notes,
            Column::Description => Self::Description,
            Column::Topics => Self::Topics,
            Column::Status => Self::Status,
            Column::Id => Self::Id,
            Column::Affiliation => Self::Affiliation,
            Column::Authors => Self::Authors,
            Column::Venue => Self::Venue,
            Column::Published => Self::Published,
            Column::Host => Self::Host,
            Column::HomePage => Self::HomePage,
            Column::Join => Self::Join,
            Column::Votes => Self::Votes,
            Column::Reason => Self::Reason,
            Column::Show => Self::Show,
            Column::Ignore => Self::Ignore,
        }
    }
}
