//! Spells out the dates that only their neighbours show to be dates: "230905", "0905", "9.5".

use std::ops::Range;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use super::date_order;
use crate::phrase::dates;
use crate::read::schedule::listing::Line;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::syntax::table::row::{Row, RowKind};
use crate::text::{is_among, pattern, vocabulary};

/// Fewer numbers may look like dates by chance.
const ENOUGH: usize = 4;

/// Each form, with how it is spelt out. Its date is the group `date`, which stands near the start of a text.
fn forms() -> [(&'static Regex, &'static str); 11] {
    // "20260317", "2026 03 17"
    let packed = pattern!(
        r"^[^0-9]{0,20}(?:[0-9]{1,2}[^0-9]{1,4})??(?<date>(?<y>20[0-9]{2})[ _]?(?<m>[01][0-9])[ _]?(?<d>[0-3][0-9]))(?:$|[^0-9])"
    );
    // "260317"
    let short = pattern!(
        r"^[^0-9]{0,20}(?:[0-9]{1,2}[^0-9]{1,4})??(?<date>(?<y>[12][0-9])(?<m>[01][0-9])(?<d>[0-3][0-9]))(?:$|[^0-9])"
    );
    // "170326" or "031726"
    let short_with_year_last = pattern!(
        r"^[^0-9]{0,20}(?<date>(?<a>[0-3][0-9])(?<b>[0-3][0-9])(?<y>[12][0-9]))(?:$|[^0-9])"
    );
    // "0317"
    let yearless = pattern!(
        r"^[^0-9]{0,20}(?:[0-9]{1,2}[^0-9]{1,4})??(?<date>(?<m>0[1-9]|1[0-2])(?<d>[0-3][0-9]))(?:$|[^0-9.]|\. )"
    );
    // "'26.3.17"
    let elided =
        pattern!(r"^\W*?(?<date>['’](?<y>[0-9]{2})\. ?(?<m>[0-9]{1,2})\. ?(?<d>[0-9]{1,2}))");
    // "17 03 2026"
    let spaced = pattern!(r"^\W*(?<date>(?<a>[0-3]?[0-9]) (?<b>[0-3]?[0-9]) (?<y>20[0-9]{2}))\b");
    // "17Mar26"
    let unspaced = pattern!(r"^\W*(?<date>(?<d>[0-3][0-9])(?<m>[^0-9\s]{3})(?<y>[0-9]{2}))\b");
    // "3.17", "3 / 17", "3. 17.", or the week "3.17-3.23"
    let two_numbers = pattern!(
        r"^[^0-9]{0,20}(?:[0-9]{1,2}[^0-9]{0,2}[(（])?(?<date>(?<a>[0-9]{1,2})(?:[-.]|\. | / )(?<b>[0-9]{1,2})(?:-[0-9]{1,2}\.[0-9]{1,2}|\.$)?)(?:$|[ :：)）\]])"
    );
    // "4. March 17", where 4 counts the meeting, and "March, 17"
    let counted = pattern!(r"^\s*(?<date>[0-9]{1,2}\. (?<m>\p{L}+) (?<d>[0-9]{1,2}))\s*$");
    let month_and_comma = pattern!(r"^\W*(?<date>(?<m>\p{L}+), (?<d>[0-9]{1,2}))\b");
    let day_and_comma = pattern!(r"^\W*(?<date>(?<d>[0-9]{1,2}), (?<m>\p{L}+))\b");
    [
        (packed, "$y-$m-$d"),
        (short, "20$y-$m-$d"),
        (short_with_year_last, "$a/$b/20$y"),
        (elided, "20$y-$m-$d"),
        (yearless, "${m}月${d}日"),
        (spaced, "$a/$b/$y"),
        (unspaced, "$d $m 20$y"),
        (two_numbers, "$a/$b"),
        (counted, "$m $d"),
        (month_and_comma, "$m $d"),
        (day_and_comma, "$d $m"),
    ]
}

pub fn spell_out_in_lines(lines: &mut Vec<Line>) {
    join_months_and_days(lines);
    for line in lines.iter_mut() {
        with_long_years(&mut line.cell);
    }
    spell_out(&mut lines.iter_mut().map(|line| &mut line.cell).collect::<Vec<_>>());
}

/// Looks at the first columns of a file's tables, one at a time.
pub fn spell_out_in_rows(rows: &mut [Row]) {
    const COLUMNS: usize = 4;
    /// A table with more rows is data, and not worth the time.
    const MOST_ROWS: usize = 5000;
    if rows.len() > MOST_ROWS {
        return;
    }
    join_month_and_day_columns(rows);
    add_months_of_headings(rows);
    for column in 0..COLUMNS {
        spell_out(
            &mut rows.iter_mut().filter_map(|row| row.cells.get_mut(column)).collect::<Vec<_>>(),
        );
    }
}

fn spell_out(cells: &mut [&mut Cell]) {
    /// Of a longer list, only so many show whether they are dates.
    const SAMPLE: usize = 60;
    let mut texts = Vec::new();
    for cell in cells.iter_mut() {
        with_plain_digits(cell);

        texts.push(cell.lines());
    }
    for (form, spelling) in forms() {
        let mut found: Vec<(usize, Range<usize>, String)> = Vec::new();
        for (at, text) in texts.iter().enumerate() {
            if let Some(captures) = form.captures(text)
                && let Some(date) = captures.name("date")
            {
                let mut spelt = String::new();
                captures.expand(spelling, &mut spelt);
                found.extend(dates::find(&spelt).map(|_| (at, date.range(), spelt)));
            }
        }
        let sample: Vec<String> =
            found.iter().take(SAMPLE).map(|(_, _, spelt)| spelt.clone()).collect();
        let is_plain =
            found.iter().all(|(at, range, _)| texts[*at][range.clone()].starts_with(['\'', '’']));
        if is_plain || found.len() >= ENOUGH && date_order::are_weeks_apart(&sample) {
            for (at, range, spelt) in found {
                cells[at].replace(range, &spelt);
                texts[at].clear();
            }
        }
    }
}

/// East Asian keyboards type "２０２６－０３－１７".
fn with_plain_digits(cell: &mut Cell) {
    for part in cell.parts.iter_mut().filter(|part| !part.text.is_ascii()) {
        let number = pattern!(r"[0-9０-９]+(?:[－．／][0-9０-９]+)+|[０-９]+");
        if number.is_match(&part.text) {
            part.text = number
                .replace_all(&part.text, |found: &regex::Captures| {
                    found[0].nfkc().collect::<String>()
                })
                .into_owned();
        }
    }
}

/// Among Chinese, Japanese or Korean words, the period "26.03.17 ~ 26.06.30" has its years first.
fn with_long_years(cell: &mut Cell) {
    for part in cell.parts.iter_mut().filter(|part| vocabulary::is_unspaced(&part.text)) {
        let period = pattern!(
            r"(^|[^0-9.])((?:[0-9]{2}\.){2}[0-9]{2} ?[~～] ?)((?:[0-9]{2}\.){2}[0-9]{2})\b"
        );
        part.text = period.replace(&part.text, "${1}20${2}20$3").into_owned();
    }
}

/// A card may show "Mar" above "17", and the year below them.
fn join_months_and_days(lines: &mut Vec<Line>) {
    lines.dedup_by(|below, above| {
        let goes_on = !above.element.is_empty() && above.cell.parts.len() <= 3 && {
            let (first, second) = (above.cell.text(), below.cell.text());
            is_pair(&first, &second) || below.level().is_none() && is_year_of_pair(&first, &second)
        };
        if goes_on {
            above.cell.append(&below.cell);
            above.span.end = below.span.end;
        }
        goes_on
    });
}

fn is_pair(first: &str, second: &str) -> bool {
    is_day(second) && is_month(first) || is_day(first) && is_month(second)
}

fn is_year_of_pair(pair: &str, year: &str) -> bool {
    let is_year = year.len() == 4 && dates::year_in(year).is_some();
    is_year && pair.split_once(' ').is_some_and(|(first, second)| is_pair(first, second))
}

fn is_day(text: &str) -> bool {
    text.len() <= 2 && vocabulary::is_number(text)
}

fn is_month(text: &str) -> bool {
    text.len() <= "September".len() && dates::month(text).is_some()
}

/// Under the headers Month and Day, the day's cell gets its month, or the last month above it.
fn join_month_and_day_columns(rows: &mut [Row]) {
    let mut columns = None;
    let mut month = None;
    for row in rows {
        let position = |labels: &str| {
            row.cells.iter().take(4).position(|cell| is_among(cell.lines().trim(), labels))
        };
        if let (Some(months), Some(days)) =
            (position("month monat mois mes 月 월"), position("day date tag jour dia 日 일"))
        {
            row.cells[days] = Cell::plain("Date");
            columns = Some((months, days));
        } else if row.kind != RowKind::Plain {
            columns = None;
        } else if let Some((months, days)) = columns
            && let (Some(typed), Some(day)) =
                (row.cells.get(months).map(Cell::text), row.cells.get(days).map(Cell::text))
        {
            month = dates::month(&typed).or(typed.parse().ok()).or(month);
            if let Some(month) = month
                && is_day(&day)
            {
                row.cells[days] = Cell::plain(&format!("{month}月{day}日"));
            }
        }
    }
}

/// "March", for the heading "March" or "March 2026".
pub fn month_of_heading(text: &str) -> Option<String> {
    let name = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    dates::month(name).map(|_| name.to_owned())
}

/// Under the heading "March", the "17" in a column of days or dates becomes "March 17".
/// Beside a whole date, it only counts the days.
fn add_months_of_headings(rows: &mut [Row]) {
    let mut month = None;
    let mut column = None;
    for row in rows {
        if row.kind == RowKind::Heading {
            let text = row.cells.first().map(Cell::text).unwrap_or_default();
            if !text.is_empty() {
                month = month_of_heading(&text);
            }
        } else if let Some(month) = &month {
            if row.kind == RowKind::First {
                column = row.cells.iter().position(|cell| is_among(&cell.text(), "day date"));
            } else if !row.cells.iter().take(6).any(|cell| dates::earliest(&cell.text()).is_some())
                && let Some(cell) = column.and_then(|at| row.cells.get_mut(at))
                && is_day(cell.text().trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']))
            {
                cell.replace(0..cell.lines().len(), &format!("{month} {}", cell.text()));
            }
        }
    }
}
