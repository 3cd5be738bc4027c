//! A site's sessions as one table. It is written from the catalog, which holds nothing private.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;

use super::notes;
use super::row_syntax::markdown_cell;
use crate::ident::SitePath;
use crate::model::{
    Catalog, Format, MaterialKind, Paper, PaperId, Session, Status, Suggestion, Target,
};
use crate::text::{pattern, squeeze};

/// The headers in their order. Those before `Time` are always there, for `add` and `plan`.
const HEADERS: [&str; 20] = [
    "Date",
    "Presenter",
    "Title",
    "Paper",
    "Time",
    "Authors",
    "Journal",
    "Year",
    "Room",
    "Status",
    "Slides",
    "Recording",
    "Zoom",
    "Notes",
    "Topics",
    "Affiliation",
    "Host",
    "Abstract",
    "Votes",
    "Id",
];
const ALWAYS: usize = 4;

/// One line of a cell: its words, and where they link to.
type Piece = (String, Option<String>);

/// The cells of one row, by their headers.
#[derive(Default)]
pub struct Row(BTreeMap<String, Vec<Piece>>);

impl Row {
    pub fn add(&mut self, header: &str, words: &str, link: Option<String>) {
        if !words.trim().is_empty() || link.is_some() {
            self.0.entry(header.to_owned()).or_default().push((squeeze(words), link));
        }
    }

    /// Under a usual header, "moved to 3 March" would move the session once more.
    fn add_prose(&mut self, header: &str, words: &str) {
        let is_move =
            pattern!(r"(?i)\b(?:moved|rescheduled|postponed) to\b.*[0-9]").is_match(words);
        self.add(if is_move { "Change" } else { header }, words, None);
    }

    /// `name` is that of the table's file, and `zone` the site's.
    pub fn of_session(catalog: &Catalog, session: &Session, name: &str, zone: &TimeZone) -> Self {
        let mut row = Self::default();
        let last_day = session.last_day.map(|day| format!(" to {day}")).unwrap_or_default();
        row.add("Date", &format!("{}{last_day}", session.date), None);
        if !session.has_usual_time {
            row.add("Time", &hours(session, zone), None);
        }
        for presenter in session.presenters.iter().map(|id| &catalog[*id]) {
            row.add(
                "Presenter",
                &presenter.name,
                presenter.home_page.as_ref().map(ToString::to_string),
            );
        }
        if session.lacks_presenter {
            row.add("Presenter", "TBD", None);
        } else if session.needs_no_presenter {
            row.add("Presenter", "Everyone", None);
        }
        // Without a title of its own, a session is called after its papers.
        let is_papers =
            matches!(session.papers[..], [only] if catalog[only].work.label() == *session.title);
        if session.identity.title.is_some() && !is_papers {
            row.add("Title", &session.title, None);
        }
        row.add_papers(catalog, &session.papers, name);
        if !session.has_usual_room {
            row.add("Room", session.room().unwrap_or_default(), None);
        }
        match session.status {
            Status::Cancelled => row.add("Status", "Cancelled", None),
            Status::Break if session.title.is_empty() => row.add("Status", "No meeting", None),
            _ => {}
        }
        row.add_details(catalog, session, name);
        row
    }

    pub fn of_suggestion(catalog: &Catalog, suggestion: &Suggestion, name: &str) -> Self {
        let mut row = Self::default();
        row.add("Title", &suggestion.title, None);
        for proposer in &suggestion.proposers {
            row.add("Presenter", proposer, None);
        }
        row.add_papers(catalog, &suggestion.papers, name);
        if suggestion.votes > suggestion.proposers.len() {
            row.add("Votes", &(suggestion.votes - suggestion.proposers.len()).to_string(), None);
        }
        row
    }

    fn add_details(&mut self, catalog: &Catalog, session: &Session, name: &str) {
        for material in &session.materials {
            let (header, words) = match material.kind {
                MaterialKind::Slides => ("Slides", "slides"),
                MaterialKind::Recording => ("Recording", "recording"),
                MaterialKind::Join => ("Zoom", "join"),
                MaterialKind::Notes => ("Notes", "notes"),
                MaterialKind::Other => ("Notes", "link"),
            };
            let address = match &material.target {
                Target::Web(address) => address.clone(),
                Target::File(path) => notes::address(path, name),
            };
            self.add(
                header,
                if material.label.is_empty() { words } else { &material.label },
                Some(address),
            );
        }
        // A short note is a remark, and part of the description too.
        let mut description = session.description.to_string();
        for remark in &session.remarks {
            self.add_prose("Notes", remark);
            description = description.replacen(
                remark.as_str(),
                "",
                usize::from(description.lines().any(|line| line == remark.as_str())),
            );
        }
        for paragraph in description.lines() {
            self.add_prose("Abstract", paragraph);
        }
        for topic in &session.topics {
            self.add("Topics", &catalog[*topic].name, None);
        }
        for affiliation in &session.affiliations {
            self.add("Affiliation", affiliation, None);
        }
        for host in &session.hosts {
            self.add("Host", host, None);
        }
        for fact in &session.facts {
            // Under one of the table's own headers, it would be read as something else.
            let is_taken = HEADERS.iter().any(|header| header.eq_ignore_ascii_case(&fact.label));
            self.add(
                &if is_taken { format!("{} (as typed)", fact.label) } else { fact.label.clone() },
                &fact.text,
                None,
            );
        }
    }

    /// A paper that has a record needs only its name. Authors, venues and years need a line for each paper.
    fn add_papers(&mut self, catalog: &Catalog, ids: &[PaperId], name: &str) {
        let papers: Vec<&Paper> = ids.iter().map(|id| &catalog[*id]).collect();
        for paper in &papers {
            // A note may find its paper by the title that it corrects.
            let is_corrected = paper
                .records
                .iter()
                .any(|record| record.format == Format::Note && record.key.is_some());
            let uncorrected =
                paper.records.iter().find(|record| is_corrected && record.format != Format::Note);
            let work = uncorrected.map_or(&*paper.work, |record| &record.work);
            let link = work
                .link()
                .or_else(|| work.pdf.clone())
                .or(work.local_pdf.as_ref().map(|path: &SitePath| notes::address(path, name)));
            let key = paper
                .records
                .iter()
                .find(|record| record.format == Format::Bibtex)
                .and_then(|record| record.key.as_ref());
            match key {
                Some(key) if !work.has_id() => self.add("Paper", &format!("[@{key}]"), None),
                _ if work.title.is_empty() => {
                    let words = work.extras.cited_as.as_deref().unwrap_or_default();
                    self.add("Paper", words, link)
                }
                _ => self.add("Paper", work.title.plain(), link),
            }
        }
        if !papers.iter().any(|paper| has_typed_credits(paper)) {
            return;
        }
        let authors = papers.iter().map(|paper| authors_of(paper)).collect();
        let venues =
            papers.iter().map(|paper| paper.work.venue.clone().unwrap_or_default()).collect();
        let years = papers
            .iter()
            .map(|paper| paper.work.year.map(|year| year.to_string()).unwrap_or_default())
            .collect();
        for (header, lines) in [("Authors", authors), ("Journal", venues), ("Year", years)] {
            let lines: Vec<String> = lines;
            if lines.iter().any(|line| !line.is_empty()) {
                for line in lines {
                    self.add(header, if line.is_empty() { "-" } else { &line }, None);
                }
            }
        }
    }
}

/// Whether the schedule told more of a paper than a record or its link does.
fn has_typed_credits(paper: &Paper) -> bool {
    let work = &paper.work;
    let is_preprint =
        work.arxiv.is_some() && work.venue.as_deref().is_none_or(|venue| venue == "arXiv");
    paper.records.iter().all(|record| record.format >= Format::Talk)
        && !(is_preprint && work.authors.is_empty())
}

fn authors_of(paper: &Paper) -> String {
    let names: Vec<String> =
        paper.work.authors.iter().map(|author| author.name.display()).collect();
    names.join("; ") + if paper.work.et_al && !names.is_empty() { " et al." } else { "" }
}

/// "16:00-17:00". A time in another zone than the site's, which is then unknown, is in UTC.
fn hours(session: &Session, zone: &TimeZone) -> String {
    let Some(start) = &session.start else { return String::new() };
    let end =
        session.end.as_ref().map(|end| end.strftime("-%H:%M").to_string()).unwrap_or_default();
    let own_zone = if zone.is_unknown() && !start.time_zone().is_unknown() { " UTC" } else { "" };
    format!("{}{end}{own_zone}", start.strftime("%H:%M"))
}

/// The usual headers that are needed, and then those of facts that are only shown.
pub fn headers(rows: &[Row]) -> (Vec<&str>, Vec<&str>) {
    let mut usual = HEADERS[..ALWAYS].to_vec();
    usual.extend(
        HEADERS[ALWAYS..]
            .iter()
            .filter(|header| rows.iter().any(|row| row.0.contains_key(**header))),
    );
    let mut own: Vec<&str> = rows
        .iter()
        .flat_map(|row| row.0.keys())
        .map(String::as_str)
        .filter(|header| !HEADERS.contains(header))
        .collect();
    own.sort_unstable();
    own.dedup();
    (usual, own)
}

/// The table in Markdown. Its rows start on the third line.
pub fn markdown(headers: &[&str], rows: &[Row]) -> String {
    let names: Vec<String> = headers.iter().map(|header| markdown_cell(header, None)).collect();
    let mut text = format!("| {} |\n|{}\n", names.join(" | "), " --- |".repeat(headers.len()));
    for row in rows {
        let cells: Vec<String> = headers
            .iter()
            .map(|header| as_markdown(row.0.get(*header).map_or(&[], Vec::as_slice)))
            .collect();
        text += &format!("| {} |\n", cells.join(" | "));
    }
    text
}

fn as_markdown(pieces: &[Piece]) -> String {
    let mut lines = Vec::new();
    for (words, link) in pieces {
        let is_key = words.starts_with("[@") && link.is_none();
        let words = if words.is_empty() { "paper" } else { words };
        let link = link.as_ref().map(|link| link.replace(' ', "%20"));
        lines.push(if is_key { words.to_owned() } else { markdown_cell(words, link.as_deref()) });
    }
    lines.join("<br>")
}

/// The table as CSV, with one line for each row. Its rows start on the second line.
pub fn csv(headers: &[&str], rows: &[Row]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Writing to memory does not fail.
    let _ =
        writer.write_record(headers.iter().map(|header| as_typed(&[((*header).to_owned(), None)])));
    for row in rows {
        let _ = writer.write_record(
            headers.iter().map(|header| as_typed(row.0.get(*header).map_or(&[], Vec::as_slice))),
        );
    }
    // The mark tells Excel that the file is UTF-8.
    format!("\u{feff}{}", String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()))
}

/// A cell of a spreadsheet is read as Markdown only if it has a link or a tag.
fn as_typed(pieces: &[Piece]) -> String {
    let text = match pieces {
        [(words, None)] => words.clone(),
        _ => as_markdown(pieces),
    };
    // A spreadsheet program would run these as a formula.
    match (text.starts_with(['=', '+', '-', '@']), pieces) {
        (false, _) => text,
        (true, [(_, None)]) => format!("'{text}"),
        (true, _) => format!("\\{text}"),
    }
}
