//! What `[columns]` can say of a label.

use serde::Deserialize;

/// A value under `[columns]`. The reader finds more meanings than a setting can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Column {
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
    Venue,
    #[serde(rename = "year")]
    Published,
    Host,
    #[serde(rename = "homepage")]
    HomePage,
    Join,
    Votes,
    Reason,
    Show,
    Ignore,
}
