//! A file parsed once, in the forms that shapes look at.

use super::outline::{asciidoc, html, markdown, org, rst};
use super::table::row::Row;
use super::table::{delimited, pipe, workbook};
use crate::diagnostic::{Diagnostic, LineCounter, Place};
use crate::limits;
use crate::markup::templating;
use crate::privacy::hidden;
use crate::read::data::node::{Broken, Node};
use crate::read::data::{script, toml_tree, yaml};
use crate::read::front_matter::{self, FrontMatter};
use crate::read::input::Options;
use crate::read::schedule::listing::{Line, Span};
use crate::read::source::Source;
use crate::text::{extension, is_among, pattern};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Workbook,
    Delimited(u8),
    Markdown,
    /// Read as Markdown is, but never published as a page.
    PlainText,
    Org,
    Html,
    Yaml,
    Toml,
    /// JSON too.
    Script,
    /// Only its name says anything.
    Unread,
}

pub struct Parsed<'a> {
    pub name: &'a str,
    pub syntax: Syntax,
    /// Its text, without what the group's own tool hides.
    pub visible: String,
    pub front: FrontMatter,
    /// From its front matter, its `<title>` or its first heading.
    pub title: String,
    /// Whether it is paperclub's own kind of note on one paper, which is no listing.
    pub is_note: bool,
    /// Whether it is a page that says that a program made it.
    pub is_generated: bool,
    /// Where the hidden elements of an HTML page stand.
    pub hidden: Vec<Span>,
    /// Where the text below the front matter starts.
    pub body_start: usize,
    /// Of all its tables, with the headings between them.
    pub rows: Vec<Row>,
    pub tables: Vec<Span>,
    pub lines: Vec<Line>,
    /// A data file's values, or the front matter's.
    pub data: Node,
}

/// `Err` means that nothing of the file may be used.
pub fn parse<'a>(
    source: &'a Source,
    syntax: Syntax,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Parsed<'a>, Diagnostic> {
    let (text, place) = (&*source.text, source.place());
    let mut parsed = Parsed {
        name: source.name(),
        syntax,
        visible: String::new(),
        front: FrontMatter::default(),
        title: String::new(),
        is_note: false,
        is_generated: false,
        hidden: Vec::new(),
        body_start: 0,
        rows: Vec::new(),
        tables: Vec::new(),
        lines: Vec::new(),
        data: Node::default(),
    };
    if matches!(syntax, Syntax::Markdown | Syntax::PlainText | Syntax::Org) {
        insist_on_size(text, &place)?;
    }
    if matches!(syntax, Syntax::Markdown | Syntax::Html) {
        (parsed.data, parsed.body_start) = front_matter::read(text, &place)?;
        parsed.front = FrontMatter::new(&parsed.data);
        parsed.is_note = parsed.front.is_note_on_paper() && !options.has_old_generator;
    }
    match syntax {
        Syntax::Workbook => {
            parsed.rows = workbook::rows(&source.input.bytes).map_err(|cause| {
                place.says(
                    format!("this workbook is left out: {cause}"),
                    "save the schedule's sheet alone, as .xlsx or .csv",
                )
            })?;
        }
        Syntax::Delimited(delimiter) => {
            parsed.rows = delimited::rows(text, delimiter).ok_or_else(|| {
                too_large(
                    &place,
                    &format!("{} rows or {} cells", limits::TABLE_ROWS, limits::CSV_CELLS),
                )
            })?;
            let mut lines = LineCounter::new(text.as_bytes(), place.at_line(1));
            for at in delimited::unclosed_quotes(text, delimiter) {
                warnings.push(unclosed_quote(&lines.place(at)));
            }
        }
        Syntax::PlainText if is_among(extension(source.name()), "rst") => {
            parsed.add_markdown(&rst::to_markdown(text), options)
        }
        Syntax::PlainText if is_among(extension(source.name()), "adoc") => {
            parsed.add_markdown(&asciidoc::to_markdown(text), options)
        }
        Syntax::Markdown | Syntax::PlainText => parsed.add_markdown(text, options),
        Syntax::Org => parsed.add_markdown(&org::to_markdown(text), options),
        Syntax::Html => {
            let page = html::read(&templating::with_blank_comments(text), parsed.body_start);
            parsed.is_generated = page.is_generated;
            parsed.hidden = page.hidden;
            parsed.title = page.title.unwrap_or_default();
            // Only a page with front matter passes through a generator, and can call its templates.
            if parsed.body_start > 0 {
                parsed.visible = hidden::blanked(text, parsed.body_start, false);
            }
            parsed.rows = page.rows;
            parsed.tables = page.tables;
            parsed.lines = page.lines;
        }
        Syntax::Yaml => parsed.data = data_of(yaml::parse(text), source, options)?,
        Syntax::Toml => parsed.data = data_of(toml_tree::parse(text), source, options)?,
        Syntax::Script => {
            let is_json = extension(source.name()).eq_ignore_ascii_case("json");
            parsed.data = data_of(script::parse(text, is_json), source, options)?
        }
        Syntax::Unread => {}
    }
    if let Some(title) = parsed.front.get("title") {
        parsed.title = title.to_owned();
    } else if let Some(heading) = parsed.lines.iter().find(|line| line.level().is_some()) {
        parsed.title = format!("{} {}", parsed.title, heading.cell.text());
    }
    Ok(parsed)
}

fn unclosed_quote(row: &Place) -> Diagnostic {
    let cause = "a quote in this row is never closed, so the row is read without it";
    row.says(cause, "close the quote, and double any quote inside a cell")
}

/// Counts lines and cells without parsing them, so that a refusal is quick.
fn insist_on_size(text: &str, file: &Place) -> Result<(), Diagnostic> {
    if text.matches('\n').count() > limits::TEXT_LINES {
        Err(too_large(file, &format!("{} lines", limits::TEXT_LINES)))
    } else if text.matches('|').count() > limits::TEXT_CELLS {
        Err(too_large(file, &format!("{} cells", limits::TEXT_CELLS)))
    } else {
        Ok(())
    }
}

fn too_large(file: &Place, limit: &str) -> Diagnostic {
    let remedy = "split it, or add it to `exclude` in site.toml";
    file.says(format!("this file is left out: it has more than {limit}"), remedy)
}

impl Parsed<'_> {
    fn add_markdown(&mut self, text: &str, options: &Options) {
        self.visible = hidden::blanked(text, self.body_start, options.hides_code);
        let text = &self.visible;
        (self.rows, self.tables) = pipe::rows(text, self.body_start);
        if !self.is_note {
            self.lines = markdown::lines(text, self.body_start, &self.tables);
        }
    }
}

/// A broken file is worth a word only if it is named as a schedule, or looks like one.
fn data_of(
    data: Result<Node, Broken>,
    source: &Source,
    options: &Options,
) -> Result<Node, Diagnostic> {
    let Broken { line, cause } = match data {
        Ok(data) => return Ok(data),
        Err(broken) => broken,
    };
    let has_dates = pattern!(r"(?im)(?:^|[{,])\W*(?:date|when)\W*[:=]").is_match(&source.text);
    let has_subjects = pattern!(r"(?im)(?:^|[{,])\W*(?:speaker|presenter|paper|title)s?\W*[:=]")
        .is_match(&source.text);
    if !(has_dates && has_subjects || options.names_itself(source.name())) {
        return Ok(Node::default());
    }
    let cause = format!("this file looks like a schedule, but cannot be read ({cause})");
    let remedy =
        "correct this line or the one above: put odd values in quotes, and indent with spaces";
    Err(source.place().at_line(line).says(cause, remedy))
}
