//! Fills in or adds one row of a schedule, and leaves every other byte of its file alone.

use std::ops::Range;

use jiff::civil::Date;

use super::splice::splice;
use crate::config::Column;
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::phrase::{dates, presenters, status};
use crate::read::detect::{self, Layout};
use crate::read::schedule::dates::Evidence;
use crate::read::schedule::parsed::{self, Parsed};
use crate::read::schedule::table::header::Holds;
use crate::read::schedule::table::pipe;
use crate::read::schedule::table::row::Row;
use crate::read::schedule::table::sections::{self, Section};
use crate::read::schedule::{self};
use crate::read::source::Source;
use crate::read::{Input, Options};
use crate::text::{pattern, squeeze};

#[derive(Clone, Debug, Default)]
pub struct NewRow {
    /// Without one, the row is a suggestion.
    pub date: Option<Date>,
    pub presenter: Option<String>,
    /// Its title, and its link if it has one.
    pub paper: Option<(String, Option<String>)>,
}

#[derive(Clone, Copy)]
enum Syntax {
    Markdown,
    Delimited(u8),
}

/// The file's bytes with the row in them.
pub fn add_row(input: &Input, new: &NewRow, options: &Options) -> Outcome<Vec<u8>> {
    let file = input.place();
    let source = Source::new(input);
    let text = &*source.text;
    let Layout::Listings(layout) = detect::layout(&source, options) else {
        return Err(no_table(&file));
    };
    let syntax = match layout {
        parsed::Syntax::Markdown => Syntax::Markdown,
        parsed::Syntax::Delimited(delimiter) => Syntax::Delimited(delimiter),
        parsed::Syntax::Workbook => {
            let remedy = "add the row in your spreadsheet program, or point `schedule` in \
                site.toml at a Markdown or CSV file";
            return Err(file.says("workbooks are never edited", remedy));
        }
        _ => return Err(no_table(&file)),
    };
    let page = parsed::parse(&source, layout, options, &mut Vec::new())?;
    let sections = sections::find(&page.rows, options);
    let days = days_of(&sections, &page, options)?;
    let chosen = choose(&sections, &days, new.date).ok_or_else(|| no_table(&file))?;
    if text[sections[chosen].header_row.span.clone()].to_lowercase().starts_with("<tr") {
        return Err(file.says(
            "HTML tables are not edited",
            "add the row by hand, or point `schedule` in site.toml at a Markdown or CSV file",
        ));
    }
    let editor = Editor { text, syntax, section: &sections[chosen], days: &days[chosen] };
    let (span, line) = editor.edit(new).map_err(|column| {
        let place = file.at_line(sections[chosen].header_row.line);
        place.says(
            format!("this table has no {column} column"),
            "add one, or map a header to it under [columns] in site.toml",
        )
    })?;
    splice(&input.bytes, text, span, &line).ok_or_else(|| {
        let cause = "this file is not UTF-8, and the new row has letters that it may not hold";
        file.says(cause, "save it as UTF-8 (in Excel, as \"CSV UTF-8\"), and run the command again")
    })
}

fn no_table(file: &Place) -> Diagnostic {
    let remedy = "start one with the header Date, Presenter, Paper, or point `schedule` in site.toml at a new \
        Markdown file; lists, headings, posts and data files are never edited";
    file.says("there is no schedule table in this file", remedy)
}

/// For each section, the date of each row.
fn days_of(
    sections: &[Section],
    page: &Parsed,
    options: &Options,
) -> Outcome<Vec<Vec<Option<Date>>>> {
    let tables: Vec<_> =
        sections.iter().map(|section| schedule::file::table(section, page, options)).collect();
    let typed: Vec<_> =
        tables.iter().flatten().flat_map(|table| &table.drafts).map(|draft| &draft.date).collect();
    let mut settled =
        schedule::dates::settle(&typed, &Evidence::default(), options)?.days.into_iter();
    let mut days = Vec::new();
    for table in &tables {
        let count = table.as_ref().map_or(0, |table| table.drafts.len());
        days.push(settled.by_ref().take(count).map(|day| day.date()).collect());
    }
    Ok(days)
}

/// The table with the nearest date, or for a suggestion the table of suggestions.
fn choose(sections: &[Section], days: &[Vec<Option<Date>>], date: Option<Date>) -> Option<usize> {
    let with_purpose = |purpose: Holds| {
        (0..sections.len()).filter(move |at| sections[*at].header.holds == purpose)
    };
    let target = date.unwrap_or(Date::MAX);
    let distance = |at: &usize| {
        let gaps = days[*at].iter().flatten().map(|day| day.duration_until(target).abs());
        // A table with no rows yet is the next term's, unless the day has a row already.
        let is_its_term = schedule::years::could_hold(&sections[*at].term, target);
        gaps.min().unwrap_or(if is_its_term {
            jiff::SignedDuration::from_secs(1)
        } else {
            jiff::SignedDuration::MAX
        })
    };
    with_purpose(Holds::Suggestions)
        .next()
        .filter(|_| date.is_none())
        .or_else(|| with_purpose(Holds::Schedule).min_by_key(distance))
}

struct Editor<'a> {
    text: &'a str,
    syntax: Syntax,
    section: &'a Section<'a>,
    days: &'a [Option<Date>],
}

impl Editor<'_> {
    /// Whole lines to replace, and their replacement. `Err` names a column that is missing.
    fn edit(&self, new: &NewRow) -> Result<(Range<usize>, String), &'static str> {
        let header = &self.section.header;
        let mut values = self.values(new)?;
        let that_day = self
            .section
            .rows
            .iter()
            .zip(self.days)
            .filter(|(_, day)| new.date.is_some() && **day == new.date);
        let presenter_at = header.position(Column::Presenter);
        let text_at = |row: &Row, at: usize| {
            row.cells.get(at).map(schedule::cell::Cell::with_addresses).unwrap_or_default()
        };
        let is_theirs = |row: &&&Row| {
            let listed =
                presenters::split(&presenter_at.map(|at| text_at(row, at)).unwrap_or_default());
            let is_listed = |names: &String| {
                presenters::split(names)
                    .iter()
                    .any(|name| listed.iter().any(|other| presenters::could_be(other, name)))
            };
            !row.cells.iter().any(|cell| {
                cell.is_struck
                    || status::says_no_meeting(&cell.text())
                    || status::says_cancelled(&cell.text())
            }) && (listed.is_empty() || new.presenter.as_ref().is_none_or(is_listed))
        };
        let same_session: Vec<&Row> =
            that_day.map(|(row, _)| row).filter(is_theirs).copied().collect();
        for row in &same_session {
            let is_free = |at: usize| status::is_placeholder(&text_at(row, at));
            let is_kept = |at: usize| {
                Some(at) == presenter_at
                    || header.columns[at] == Column::Title
                        && header.position(Column::Link).is_some()
            };
            if values.iter().all(|(at, _)| is_free(*at) || is_kept(*at)) {
                values.retain(|(at, _)| is_free(*at));
                return Ok((row.span.clone(), self.filled(&self.text[row.span.clone()], &values)));
            }
        }
        let mut cells = vec![String::new(); header.columns.len()];
        if let Some((at, date)) = header.position(Column::Date).zip(new.date) {
            cells[at] = date.to_string();
        }
        for (at, value) in values {
            cells[at] = value;
        }
        // A second paper repeats what makes two rows one session.
        if let Some(row) = same_session.last() {
            let source = &self.text[row.span.clone()];
            for (at, span) in self.spans(source).into_iter().enumerate().take(cells.len()) {
                let is_set = matches!(
                    header.columns[at],
                    Column::Date | Column::Time | Column::Id | Column::Presenter
                );
                if is_set && !status::is_placeholder(&text_at(row, at)) {
                    source[span].trim().clone_into(&mut cells[at]);
                }
            }
        }
        let at =
            same_session.last().map_or_else(|| self.insertion_point(new.date), |row| row.span.end);
        Ok((
            at..at,
            match self.syntax {
                Syntax::Markdown => {
                    let header_line = &self.text[self.section.header_row.span.clone()];
                    let indent = &header_line[..header_line.len() - header_line.trim_start().len()];
                    format!("{indent}| {} |\n", cells.join(" | "))
                }
                Syntax::Delimited(delimiter) => {
                    cells.join(&char::from(delimiter).to_string()) + "\n"
                }
            },
        ))
    }

    /// The cells to write, by column, in the file's syntax.
    fn values(&self, new: &NewRow) -> Result<Vec<(usize, String)>, &'static str> {
        let position = |column| self.section.header.position(column);
        let mut values = Vec::new();
        if let Some(name) = &new.presenter {
            let proposer = position(Column::Proposer).filter(|_| new.date.is_none());
            values.push((
                proposer.or(position(Column::Presenter)).ok_or("Presenter")?,
                self.cell(name, None),
            ));
        }
        if let Some((title, link)) = &new.paper {
            match (position(Column::Paper), position(Column::Title), position(Column::Link)) {
                (Some(words), _, Some(address)) | (None, Some(words), Some(address)) => {
                    values.extend([
                        (words, self.cell(title, None)),
                        (address, self.cell("", link.as_deref())),
                    ]);
                }
                (paper, words, address) => values.push((
                    paper.or(words).or(address).ok_or("Paper")?,
                    self.cell(title, link.as_deref()),
                )),
            }
        }
        Ok(values)
    }

    fn cell(&self, words: &str, link: Option<&str>) -> String {
        let words = squeeze(words);
        match self.syntax {
            Syntax::Markdown => {
                let words = pattern!(r"\$[^$|]+\$|[\\\[\]|*_<`~]").replace_all(
                    &words,
                    |found: &regex::Captures| {
                        format!("{}{}", if found[0].len() == 1 { "\\" } else { "" }, &found[0])
                    },
                );
                match link
                    .map(|link| link.replace('(', "%28").replace(')', "%29").replace('|', "%7C"))
                {
                    Some(link) if words.is_empty() => link,
                    Some(link) => format!("[{words}]({link})"),
                    None => words.into_owned(),
                }
            }
            Syntax::Delimited(delimiter) => {
                let guard = if words.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
                let text = format!("{guard}{words} {}", link.unwrap_or_default());
                let needs_quotes = text.contains(['"', char::from(delimiter)]);
                if needs_quotes {
                    format!("\"{}\"", text.trim().replace('"', "\"\""))
                } else {
                    text.trim().to_owned()
                }
            }
        }
    }

    fn spans(&self, line: &str) -> Vec<Range<usize>> {
        let Syntax::Delimited(delimiter) = self.syntax else { return pipe::cell_spans(line) };
        let line = line.trim_end_matches('\n');
        let (mut spans, mut start, mut is_quoted) = (Vec::new(), 0, false);
        for (at, byte) in line.bytes().enumerate() {
            is_quoted ^= byte == b'"' && line[start..].trim_start().starts_with('"');
            if byte == delimiter && !is_quoted {
                spans.push(start..at);
                start = at + 1;
            }
        }
        spans.push(start..line.len());
        spans
    }

    fn filled(&self, source: &str, values: &[(usize, String)]) -> String {
        let mut line = source.trim_end_matches('\n').to_owned();
        for (at, value) in values {
            while self.spans(&line).len() <= *at {
                match self.syntax {
                    Syntax::Markdown => line.push_str(" |"),
                    Syntax::Delimited(delimiter) => line.push(char::from(delimiter)),
                }
            }
            let span = self.spans(&line).swap_remove(*at);
            let comments = pattern!("<!--.*?-->")
                .find_iter(&line[span.clone()])
                .map(|comment| format!(" {}", comment.as_str()));
            let value = value.clone() + &comments.collect::<String>();
            let is_padded = matches!(self.syntax, Syntax::Markdown);
            let width = span.len().saturating_sub(2);
            line.replace_range(span, &if is_padded { format!(" {value:width$} ") } else { value });
        }
        line + "\n"
    }

    /// In order of date where that is safe, else at the end.
    fn insertion_point(&self, date: Option<Date>) -> usize {
        let Section { rows, header, header_row, .. } = self.section;
        let dated: Vec<(&Row, Date)> =
            rows.iter().zip(self.days).filter_map(|(row, day)| Some((*row, (*day)?))).collect();
        // A row with a year, put above rows without one, would lend them its year.
        let has_year = |row: &Row| {
            header
                .position(Column::Date)
                .and_then(|at| dates::find(&row.cells.get(at)?.text())?.year)
                .is_some()
        };
        if let Some(date) = date.filter(|_| dated.iter().all(|(row, _)| has_year(row))) {
            let is_descending =
                dated.first().zip(dated.last()).is_some_and(|(first, last)| first.1 > last.1);
            if let Some((row, _)) =
                dated.iter().find(|(_, day)| if is_descending { *day < date } else { *day > date })
            {
                return row.span.start;
            }
        }
        let rule =
            || self.text[header_row.span.end..].split_inclusive('\n').next().map_or(0, str::len);
        let below_header =
            header_row.span.end + if matches!(self.syntax, Syntax::Markdown) { rule() } else { 0 };
        rows.last().map_or(below_header, |row| row.span.end)
    }
}
