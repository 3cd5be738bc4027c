//! What the columns of a table hold, told by their headers.

use super::library;
use super::row::{Row, RowKind};
use crate::config::Column;
use crate::read::input::Options;
use crate::text::dates::{self, Order};
use crate::text::{fold, is_among, pattern};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Schedule,
    Suggestions,
    /// A bibliography: one record a row.
    Library,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub columns: Vec<Column>,
    pub purpose: Purpose,
    /// From a header such as "Date (DD/MM)".
    pub order: Option<Order>,
    /// The headers of the date and time columns, which may name a year or a zone.
    pub hint: String,
    /// A Year column beside the dates.
    pub year: Option<usize>,
    /// The Private column of a calendar's CSV export.
    pub private: Option<usize>,
}

/// Words that name a column, also inside a longer header. The first column that fits wins.
const WORDS: [(Column, &str); 16] = [
    (
        Column::Ignore,
        "email mail phone contact private internal password passcode affiliation institution \
        published publication added deadline due updated released signed confirmed website homepage bio \
        snacks food lunch zoom count votes joined birthday organiser organizer duration attendance attendees",
    ),
    (Column::Slides, "slides slide deck folien"),
    (Column::Recording, "recording recordings video videos youtube"),
    (Column::Proposer, "proposer proposed suggested suggester nominated submitter"),
    (Column::Pmid, "pmid pubmed"),
    (Column::Link, "link links url urls doi arxiv pdf"),
    (Column::Date, "date dates datum fecha termin 日期 日付"),
    (Column::Time, "time uhrzeit zeit heure hora"),
    (
        Column::Presenter,
        "presenter presenters speaker speakers lead leads leader leaders led presented \
        presenting who moderator facilitator discussant referent vortragende ponente chair \
        报告人 分享人 発表者",
    ),
    (Column::Room, "room location where place raum ort salle"),
    (Column::Description, "abstract"),
    (Column::Paper, "paper papers reading readings article articles articulo chapter 论文 論文"),
    (Column::Title, "title titles topic topics subject talk titel thema titre sujet 主题 题目"),
    (Column::Topics, "category categories tag tags keywords area track"),
    (Column::Notes, "notes minutes summary materials material resources"),
    (Column::Status, "status"),
];

/// Words that name a column only where no other header does.
const FALLBACKS: [(Column, &str); 4] = [
    (Column::Date, "when week day meeting session time data 时间"),
    (Column::Presenter, "name host person student member owner volunteer"),
    (Column::Title, "description discussion theme agenda event content"),
    (Column::Room, "venue"),
];

impl Header {
    /// `below` are the rows that follow, which decide where headers alone cannot.
    pub fn read(row: &Row, below: &[Row], options: &Options) -> Option<Self> {
        let texts: Vec<String> = row.cells.iter().map(|cell| cell.text()).collect();
        let is_data = |text: &String| {
            text.len() > 120
                || text.contains(|c: char| c.is_ascii_digit()) && dates::find(text).is_some()
        };
        if row.kind == RowKind::Heading || row.kind != RowKind::First && row.filled().count() < 2 {
            return None;
        }
        let labels: Vec<String> = texts.iter().map(|text| label(text)).collect();
        let mapped = |text: &str| {
            options
                .columns
                .iter()
                .find(|(name, _)| fold::terms(name) == fold::terms(text))
                .map(|(_, column)| *column)
        };
        let mut columns: Vec<Option<Column>> = texts
            .iter()
            .zip(&labels)
            .map(|(text, label)| {
                mapped(text).or_else(|| named(&first_part(text))).or_else(|| named(label))
            })
            .collect();
        if columns.iter().all(Option::is_none)
            || texts
                .iter()
                .zip(&labels)
                .any(|(text, label)| is_data(text) && !label.contains("date"))
        {
            return None;
        }
        let is_library = library::is_header(&labels, &columns);
        let is_plain = row.filled().count() > columns.iter().flatten().count() + 1;
        let has_real_subject = columns
            .iter()
            .flatten()
            .any(|column| *column != Column::Date && *column != Column::Ignore);
        apply_fallbacks(&mut columns, &labels, below);
        let mut columns: Vec<Column> =
            columns.into_iter().map(|column| column.unwrap_or(Column::Ignore)).collect();
        separate_topics(&mut columns, &labels);
        let has = |wanted: &[Column]| columns.iter().any(|column| wanted.contains(column));
        let has_subject =
            has(&[Column::Presenter, Column::Title, Column::Paper, Column::Link, Column::Pmid]);
        let purpose = match () {
            () if is_library && row.kind == RowKind::Plain => Purpose::Library,
            // "Version | Date | Description" is a changelog.
            () if has(&[Column::Date]) && has_subject && (has_real_subject || !is_plain) => {
                Purpose::Schedule
            }
            () if has(&[Column::Date]) => return None,
            () if has(&[Column::Paper, Column::Pmid]) => Purpose::Suggestions,
            () if has(&[Column::Title, Column::Link])
                && (has(&[Column::Proposer]) || links_to_papers(below)) =>
            {
                Purpose::Suggestions
            }
            () => return None,
        };
        let timing = texts
            .iter()
            .zip(&columns)
            .filter(|(_, column)| matches!(column, Column::Date | Column::Time));
        let hint = timing.map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" ");
        let labelled = |wanted: &str| labels.iter().position(|label| label == wanted);
        let date = columns.iter().position(|column| *column == Column::Date).unwrap_or(0);
        let year = labelled("year").filter(|at| *at <= date + 1);
        Some(Self {
            columns,
            purpose,
            order: order_in(&hint),
            hint,
            year,
            private: labelled("private"),
        })
    }

    pub fn position(&self, wanted: Column) -> Option<usize> {
        self.columns.iter().position(|column| *column == wanted)
    }
}

/// Folded words, with "PaperTitle" as two.
fn label(text: &str) -> String {
    let text =
        text.replace("arXiv", "arxiv").replace("PubMed", "pubmed").replace("YouTube", "youtube");
    fold::words(&pattern!(r"([a-z])([A-Z][a-z])").replace_all(&text, "$1 $2"))
}

fn named(label: &str) -> Option<Column> {
    let words: Vec<&str> = label.split(' ').collect();
    match label {
        "id" | "uid" | "session id" => return Some(Column::Id),
        "reading time" => return Some(Column::Ignore),
        "paper id" | "paperid" | "identifier" => return Some(Column::Link),
        _ if words.len() > 8 => return None,
        _ => {}
    }
    let fits = |list: &str| words.iter().any(|word| is_among(word, list));
    // "Date proposed" is not when the group meets, nor is "Speaker's link" a paper.
    let is_aside = fits("date") && fits(WORDS[3].1)
        || fits(WORDS[5].1) && fits("speaker presenter meeting code");
    // "Suggested paper" holds papers, and "Paper presented" too.
    let is_paper = fits(WORDS[11].1) && fits("proposed suggested presented") && !fits("by");
    match () {
        () if is_aside || fits("paper") && fits("author authors year venue") && !fits("title") => {
            Some(Column::Ignore)
        }
        () if is_paper => Some(Column::Paper),
        () => WORDS.iter().find(|(_, list)| fits(list)).map(|(column, _)| *column),
    }
}

fn apply_fallbacks(columns: &mut [Option<Column>], labels: &[String], below: &[Row]) {
    let holds_dates = |at: usize| {
        let cells = below
            .iter()
            .take(30)
            .take_while(|row| row.kind == RowKind::Plain)
            .filter_map(|row| row.cells.get(at));
        below.first().is_none_or(|row| row.kind != RowKind::Plain)
            || cells
                .map(crate::read::schedule::cell::Cell::text)
                .any(|text| dates::find(&text).is_some() || dates::from_serial(&text).is_some())
    };
    for (column, list) in FALLBACKS {
        let is_needless = columns.contains(&Some(column))
            || column == Column::Room && columns.contains(&Some(Column::Paper))
            || column != Column::Date && !columns.contains(&Some(Column::Date));
        let fits = |at: &usize| {
            let is_free = columns[*at].is_none()
                || column == Column::Date && columns[*at] == Some(Column::Time);
            is_free
                && labels[*at].split(' ').any(|word| is_among(word, list))
                && (column != Column::Date || holds_dates(*at))
        };
        if let Some(at) = (0..columns.len()).find(fits).filter(|_| !is_needless) {
            columns[at] = Some(column);
        }
    }
    for (column, label) in columns.iter_mut().zip(labels).filter(|(column, _)| column.is_none()) {
        match label.as_str() {
            "when" | "start" => *column = Some(Column::Time),
            "description" => *column = Some(Column::Description),
            "theme" => *column = Some(Column::Topics),
            _ => {}
        }
    }
}

/// Beside a "Title", a "Topic" is the area that the title belongs to.
fn separate_topics(columns: &mut [Column], labels: &[String]) {
    let titles: Vec<usize> =
        (0..columns.len()).filter(|at| columns[*at] == Column::Title).collect();
    if let [first, second] = titles[..]
        && let Some(topic) = [first, second].into_iter().find(|at| labels[*at].starts_with("topic"))
    {
        columns[topic] = Column::Topics;
    }
}

fn links_to_papers(below: &[Row]) -> bool {
    let rows = below.iter().take(30).take_while(|row| row.kind == RowKind::Plain);
    let mut texts =
        rows.flat_map(|row| &row.cells).map(crate::read::schedule::cell::Cell::with_addresses);
    texts.any(|text| {
        crate::text::ids::arxiv(&text).is_some() || crate::text::ids::doi(&text).is_some()
    })
}

fn order_in(hint: &str) -> Option<Order> {
    let found = pattern!(r"(?i)\b(dd?|tt|jj|day|mm?|month) ?[-/.] ?(?:dd?|day|mm?|month)\b")
        .captures(hint)?;
    Some(if found[1].starts_with(['m', 'M']) { Order::Mdy } else { Order::Dmy })
}

/// Of "Speaker & affiliation" or "Paper (link)", what comes first says what the column is.
fn first_part(text: &str) -> String {
    label(pattern!(r"[(/&,+]| and ").split(text).next().unwrap_or(text))
}
