//! One item of a reading list: its papers, and the curator's comment on them.

use super::facts::Facts;
use super::paper_in_line::{self, PaperLine};
use super::{agenda, titles};
use crate::diagnostic::Place;
use crate::markup::tags;
use crate::model::Agenda;
use crate::phrase::citation;
use crate::read::input::is_among_lists;
use crate::read::meaning::Meaning;
use crate::read::schedule::draft::Draft;
use crate::read::schedule::listing::{Entry, Line};
use crate::read::schedule::meanings::link_words;
use crate::read::schedule::syntax::cell::{Cell, Definitions};
use crate::read::schedule::syntax::outline::markdown;
use crate::text::{filled, pattern};

/// More words before an identifier are its title.
const LEAD_IN_WORDS: usize = 2;

/// The draft's notes are the comment. It `is_labelled` unless it has no more than a title's look.
pub fn read(entry: &Entry, file: &Place) -> Option<Draft> {
    let (line, below) = entry.body.split_first()?;
    let is_list = is_among_lists(&file.file);
    let whole = &entry.fields.first()?.value;
    if is_struck_out(line) {
        return None;
    }
    let parts = part(line, is_list).or_else(|| part_without_mark(line, is_list));
    let (head, tail) = match parts {
        Some(parts) if *whole == line.cell => parts,
        _ => (whole.clone(), String::new()),
    };
    let mut found = papers_in(&head, is_list)?;
    found.is_mention |= is_list && paper_in_line::is_woven_in(&head);
    let words = if found.must_stay_whole() {
        tags::as_markdown(&head.text())
    } else {
        tags::as_markdown(&found.remark)
    };
    let mut comment = vec![words, tail.clone()];
    // "Marn and Luo, 2021" after the dash credits the paper.
    found.papers.bylines.push((None, cell_of(&tail).text()));
    let title = titles::own_words(&found.papers);
    let mut facts = Facts::default();
    facts.add(Meaning::Paper, "", found.papers);
    let place = file.at_line(entry.line);
    let agenda = agenda::read(&facts, &place, false);
    if agenda.papers.is_empty() {
        return None;
    }
    // Words beside two papers are the title of neither.
    if agenda.papers.len() > 1 && agenda.papers.iter().all(|paper| paper.title_key.is_empty()) {
        comment.insert(0, tags::as_markdown(&title));
    }
    comment.push(dedented(below));
    comment.push(other_links(&head, &agenda));
    comment.retain(|paragraph| !paragraph.trim().is_empty());
    let is_numbered = line.markdown.trim_start().starts_with(char::is_numeric);
    let is_numbered_title = is_numbered && !head.text().ends_with(['.', '!', ':']);
    Some(Draft {
        notes: comment.join("\n\n"),
        is_labelled: !is_list || is_cited(&agenda) || is_numbered_title,
        ..Draft::undated(place, entry.span.clone(), agenda)
    })
}

/// Whether a line opens with struck words, and names no paper besides.
fn is_struck_out(line: &Line) -> bool {
    let opens_struck =
        ["~~", "<s>", "<del>"].iter().any(|mark| markdown::content_of(line).starts_with(mark));
    line.cell.is_struck || opens_struck && paper_in_line::read(&line.cell).is_none()
}

/// Whether a paper has more than a title: a link, a key or authors.
pub fn is_cited(agenda: &Agenda) -> bool {
    agenda.papers.iter().any(|paper| {
        paper.key.is_some()
            || paper.work.reference().is_some()
            || paper.work.local_pdf.is_some()
            || !paper.work.authors.is_empty()
    })
}

fn cell_of(source: &str) -> Cell {
    Cell::markdown(source, &Definitions::default())
}

/// Under `lists/`, any link, a `[@key]` or a title will do.
fn papers_in(cell: &Cell, is_list: bool) -> Option<PaperLine> {
    if let Some(found) = paper_in_line::read(cell) {
        return if found.is_mention && !is_list { None } else { Some(found) };
    }
    let words = titles::own_words(cell);
    let mut found = PaperLine {
        papers: cell.clone(),
        has_title: true,
        is_mention: false,
        remark: String::new(),
    };
    // "[@marn21]; [@luo22]"
    if let Some(keys) = pattern!(r"^(?:\[@[^\s\]]+\][;, ]*)+").find(&words) {
        found.papers = Cell::plain(keys.as_str());
        found.remark = titles::tidy(&words[keys.end()..]);
    } else if words.contains("[@")
        || paper_in_line::is_sentence(&words) && citation::read(&words).is_none()
    {
        return None;
    }
    if is_list { Some(found) } else { None }
}

/// Parts a line at the dash or the colon that follows its paper. The comment is Markdown.
fn part(line: &Line, is_list: bool) -> Option<(Cell, String)> {
    /// A line with more marks than these is prose.
    const MOST: usize = 8;
    let source = markdown::content_of(line);
    let is_linked = paper_in_line::read(&line.cell).is_some();
    for mark in pattern!(r" (?:-|--|–|—) |: |—").find_iter(source).take(MOST) {
        let (head, tail) = (&source[..mark.start()], source[mark.end()..].trim());
        let cell = cell_of(head);
        // A colon after plain words is that of a subtitle.
        let is_subtitle =
            mark.as_str() == ": " && !is_linked && !head.ends_with([']', ')', '*', '"']);
        if is_subtitle || is_open(head) || tail.is_empty() {
            continue;
        }
        if let Some(found) = papers_in(&cell, is_list && !is_linked)
            && (found.has_title || !is_title(&cell_of(tail), &cell))
        {
            return Some((cell, tail.to_owned()));
        }
    }
    None
}

/// Parts a line whose comment follows no dash: "10.5555/a skip section 3".
fn part_without_mark(line: &Line, is_list: bool) -> Option<(Cell, String)> {
    let source = markdown::content_of(line);
    // "…, 1-9. A gentle start."
    if is_list
        && let Some(cited) = citation::authors_first(source)
        && let Some(head) = source.strip_suffix(cited.remark)
        && !cited.remark.is_empty()
        && !cell_of(cited.remark).has_link()
        && !is_open(head)
    {
        return Some((cell_of(head), cited.remark.to_owned()));
    }
    // A bare address or identifier, and then words that go on in lower case.
    let bare = pattern!(
        r"(?:^|\s)((?i:https?://|arxiv:|doi:|10\.[0-9]{4,9}/)\S*[^\s,;.])[,;.]? (\p{Ll}+[ ,.].*|\p{Ll}+)$"
    );
    let found = bare.captures(source)?;
    let (head, tail) = (cell_of(&found[1]), &found[2]);
    let is_credit = tail.starts_with("by ") || tail.starts_with("and ");
    if is_credit || paper_in_line::read(&head).is_none() {
        return None;
    }
    let before = &source[..found.get_match().start()];
    if before.is_empty() {
        Some((head, tail.to_owned()))
    } else if is_list && before.split_whitespace().count() <= LEAD_IN_WORDS && tail.contains(' ') {
        // In "Before reading 10.5555/a, watch the talk", the whole sentence is the comment.
        Some((head, source.to_owned()))
    } else {
        None
    }
}

/// Whether a link, a bracket, a quotation or an emphasis goes on after this Markdown.
fn is_open(head: &str) -> bool {
    let count = |mark: &str| head.matches(mark).count();
    count("[") > count("]")
        || count("(") > count(")")
        || count("<a ") > count("</a>")
        || count("“") > count("”")
        || count("\"") % 2 == 1
        || count("**") % 2 == 1
        || count("*") % 2 == 1
}

/// After "[PDF]" may come the title. After a bare identifier, only one that has a title's capitals.
fn is_title(tail: &Cell, head: &Cell) -> bool {
    let words = titles::own_words(tail);
    let has_label = head.links().any(|(text, _)| !text.is_empty());
    !words.starts_with(char::is_lowercase)
        && !paper_in_line::is_sentence(&words)
        && (has_label || words.split(' ').count() >= 3 && paper_in_line::is_title_case(&words))
}

/// The Markdown of nested lines, as if it stood alone.
fn dedented(lines: &[Line]) -> String {
    let indent = lines.iter().map(|line| line.indent).find(|indent| *indent > 0).unwrap_or(0);
    let mut text = String::new();
    for line in lines {
        if line.starts_block {
            text.push('\n');
        }
        let spaces = line.markdown.len() - line.markdown.trim_start_matches(' ').len();
        text += &line.markdown[spaces.min(indent)..];
        text.push('\n');
    }
    text
}

/// The links that the papers' own pages will not have, such as code or a talk.
fn other_links(head: &Cell, agenda: &Agenda) -> String {
    let mut links = Vec::new();
    for (text, address) in head.links() {
        let leads_to_paper = link_words::is_paper(text, address)
            || agenda.papers.iter().any(|paper| paper.work.url.as_deref() == Some(address));
        if !leads_to_paper {
            links.extend(filled(&Cell::linked(text, address).to_markdown()));
        }
    }
    links.join(" · ")
}
