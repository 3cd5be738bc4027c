//! The date in a file's path: `2026-03-17-tides.md`, `20260317/slides.pdf`, `2026/03-17/index.md`.

use crate::phrase::dates;
use crate::read::schedule::values::titles;
use crate::read::schedule::when::date_field;
use crate::text::{pattern, squeeze, stem, vocabulary};

pub struct DatedName {
    /// As a person would type it.
    pub date: String,
    /// The words that follow the date, or else the name of the folder or file below it.
    pub title: String,
    /// The path before the date.
    pub folder: String,
}

/// `None` if the path holds no real day.
pub fn read(path: &str) -> Option<DatedName> {
    let stem = stem(path);
    // A form a line: "2026-03-17", "17-Mar-2026", "March 17, 2026", "17.03.26", "26-03-07", "17032026", "260317" and "031726".
    let date = pattern!(
        r"(?ix) (?:^|[^0-9]) (
            (?:19|20)[0-9]{2} (?: [-_./年][0-9]{1,2}[-_./月][0-9]{1,2}日? | [-_/]?[01][0-9][0-3][0-9] | [-_/\ ][a-z]{3,9}[-_/\ ][0-9]{1,2} )
          | [0-9]{1,2} [-_.\ ]? [a-z]{3,9} [-_.\ ]? (?:19|20)[0-9]{2}
          | [a-z]{3,9} [-_.\ ]? [0-9]{1,2} [-_.,\ ]+ (?:19|20)[0-9]{2}
          | [0-9]{1,2} [-_.] [0-9]{1,2} [-_.] (?:(?:19|20)[0-9]{2}|[12][0-9])
          | [12][0-9] (?: -[01][0-9]- | _[01][0-9]_ | \.[01][0-9]\. ) [0-3][0-9]
          | [0-3][0-9] [0-3][0-9] 20[0-9]{2}
          | [12][0-9] (?:0[1-9]|1[0-2]) [0-3][0-9]
          | [0-3][0-9] [0-3][0-9] [12][0-9]
        ) (?:$|[^0-9])"
    );
    // The "1" of "W1_02_25_26" counts the week.
    let count = pattern!(
        r"(?i)(?:^|/)(?:w|week|session)?[0-9]{1,2}([-_ ][0-9]{2}[-_][0-9]{2}[-_][0-9]{2})"
    );
    let searched =
        count.replace(stem, |found: &regex::Captures| format!("{:>1$}", &found[1], found[0].len()));
    // Two numbers may share the mark between them, so each search starts where the last number ended.
    let next = |from: usize| date.captures_at(&searched, from)?.get(1);
    let mut found = next(0);
    while let Some(number) = found
        && (spelt(number.as_str()).is_none()
            || is_other_number(stem, &number)
            || may_count_files(stem, &number))
    {
        found = next(number.end());
    }
    let (found, date) = match found {
        Some(found) => (found, spelt(found.as_str())?),
        None => under_year(stem).or_else(|| without_year(stem))?,
    };
    let folder_end = stem[..found.start()].rfind('/').map_or(0, |slash| slash + 1);
    let folder = &stem[..folder_end];
    // A file in a dated folder may have the date again.
    let without_date = stem[folder.len()..].replace(&stem[found.range()], " ");
    let title = without_date
        .split('/')
        .map(words)
        .find(|words| !titles::is_generic(words) && titles::could_be_title(words));
    Some(DatedName { date, title: title.unwrap_or_default(), folder: folder.to_owned() })
}

/// Whether six digits are no date: those after a volume, as in "SeaLetters.116.061125", and those
/// that cannot start with their year, unless they open a name.
fn is_other_number(stem: &str, found: &regex::Match) -> bool {
    if found.len() != 6 || !vocabulary::is_number(found.as_str()) {
        return false;
    }
    let before = &stem[..found.start()];
    let volume = before.strip_suffix('.').unwrap_or_default();
    let opens_name = before.is_empty() || before.ends_with('/');
    volume.chars().rev().take_while(char::is_ascii_digit).count() >= 2
        || !opens_name && spelt_from_six(found.as_str()).contains('.')
}

/// In a month's folder, only a whole name is a day. The "01" of "2026/March/01-tides.md" may be a count.
fn may_count_files(stem: &str, found: &regex::Match) -> bool {
    let Some((folders, day)) = found.as_str().rsplit_once('/') else { return false };
    let rest = &stem[found.end()..];
    folders.ends_with(char::is_alphabetic)
        && vocabulary::is_number(day)
        && !(rest.is_empty() || rest.starts_with('/'))
}

/// "Mar17" or "0317" at the start or the end of a name, in a folder that names a year.
fn under_year(stem: &str) -> Option<(regex::Match<'_>, String)> {
    let day = pattern!(
        r"(?i)/(?:[0-9]{1,2}[-_ ])?([a-z]{3,9})[-_ ]?([0-9]{1,2})(?:$|[-_ /])|/\p{L}*[-_ ]?(0[1-9]|1[0-2])([0-3][0-9])(?:$|[-_ /])"
    );
    let found = day.captures(stem)?;
    let year = dates::year_in(stem[..found.get_match().start()].rsplit('/').next()?)?;
    let date = match (found.get(1), found.get(3)) {
        (Some(name), _) => format!("{year}-{}-{}", dates::month(name.as_str())?, &found[2]),
        (_, month) => format!("{year}-{}-{}", month?.as_str(), &found[4]),
    };
    let typed = pattern!(r"[^/]*[0-9]")
        .find_at(&stem[..found.get_match().end()], found.get_match().start())?;
    Some((typed, spelt(&date)?))
}

/// "03-17", "3.17" or "3月17日" at the start of a name. Its year, and whether it only numbers a
/// chapter, are settled together with its siblings.
fn without_year(stem: &str) -> Option<(regex::Match<'_>, String)> {
    let day = pattern!(r"(?:^|/)([0-9]{1,2}[-_.月][0-9]{1,2}日?)(?:$|/|[-_ ]?[^0-9._-])");
    let typed = day.captures(stem)?.get(1)?;
    let date = typed.as_str().replace('_', "-");
    dates::find(&date)?;
    Some((typed, date))
}

/// The folder that a file lies in, if that folder's path holds a date.
pub fn dated_folder(path: &str) -> Option<String> {
    let (folder, _) = path.rsplit_once('/')?;
    // `read` drops an extension, and the dot keeps it from taking the ".17" of "2026.03.17" for one.
    read(&format!("{folder}/."))?;
    Some(folder.to_owned())
}

/// The date as a person would type it, if it is one.
fn spelt(typed: &str) -> Option<String> {
    let digits = typed.replace(['-', '_', '/'], "");
    // First "17032026", and then "260317", "20260317" or "2026/0317"
    let text = if let Some(found) =
        pattern!(r"^([0-3][0-9])([0-3][0-9])(20[0-9]{2})$").captures(typed)
    {
        // "20112012" is a year of study.
        let is_two_years = digits[..4].parse::<i16>().ok()? + 1 == found[3].parse::<i16>().ok()?;
        if is_two_years {
            return None;
        }
        format!("{}-{}-{}", &found[1], &found[2], &found[3])
    } else if pattern!(r"^(?:[0-9]{6}|[0-9]{4}[-_/]?[0-9]{4})$").is_match(typed) {
        if digits.len() == 6 { spelt_from_six(&digits) } else { digits }
    } else {
        typed.replace(['_', '/'], "-")
    };
    let date = dates::find(&text)?;
    let year = date.year?;
    let is_day = date.in_year(year, dates::Order::Dmy).is_some()
        || date.in_year(year, dates::Order::Mdy).is_some();
    is_day.then_some(text)
}

/// The year comes first if it can. `with_short_years` sees all the names, and may know better.
fn spelt_from_six(digits: &str) -> String {
    let year_first = format!("20{digits}");
    let is_day = digits.starts_with(['1', '2']) && year_first.parse::<jiff::civil::Date>().is_ok();
    if is_day || !digits[4..].starts_with(['1', '2']) {
        year_first
    } else {
        date_field::with_dots(digits)
    }
}

/// A name's words. Hyphens and underscores stand for spaces only where it has none of its own.
fn words(name: &str) -> String {
    let name = name.trim_matches([' ', '-', '_', '.']);
    if name.contains(' ') {
        // An arXiv id ends at its underscore.
        squeeze(&pattern!(r"^([0-9]{4}\.[0-9]{4,5}(?:v[0-9]+)?)_").replace(name, "$1 "))
    } else {
        squeeze(&name.replace(if name.contains('_') { '_' } else { '-' }, " "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_give_their_date_and_title() {
        for path in [
            "talks/2026-03-17-inner-tides.md",
            "talks/20260317_inner_tides/index.md",
            "talks/2026.03.17/inner tides/notes.md",
            "talks/2026/03/17/inner-tides.pdf",
            "talks/2026/March/17/inner-tides.pdf",
            "talks/260317 inner tides.pptx",
            "talks/20260317/20260317-inner-tides.pdf",
            "talks/17032026_inner_tides.pdf",
            "talks/inner-tides-17-Mar-2026.pdf",
        ] {
            let found = read(path).unwrap();
            let date = dates::find(&found.date).unwrap().complete();
            assert_eq!(
                (date, found.title.as_str()),
                (Some(jiff::civil::date(2026, 3, 17)), "inner tides"),
                "{path}"
            );
        }
        assert!(read("papers/SeaLetters.116.061125.pdf").is_none());
        assert!(read("talks/2026/March/01-tides.md").is_none());
        assert!(read("talks/scan-031215.pdf").is_none());
        assert!(read("talks/260230 Tides.pdf").is_none());
        assert_eq!(read("talks/SeaX.9.011015 2026-03-03.pdf").unwrap().date, "2026-03-03");
        assert!(read("papers/2101.00011.pdf").is_none());
        assert_eq!(read("talks/20-03.03.26 Tides.pdf").unwrap().date, "03.03.26");
        assert!(read("talks/plan-20112012.pdf").is_none());
    }
}
