//! Settles what dates leave open, from their listing and then from the rest of the site.

use jiff::civil::Date;

use super::date_field::{self, DateField};
pub use super::first_year::Evidence;
use super::first_year::first_year;
use super::years::{self, MonthDay, RowDate};
use super::{date_order, rhythm};
use crate::config::DateOrder;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::phrase::dates::{self, Order, TypedDate};
use crate::read::input::Options;
use crate::read::schedule::decided::{Decided, Reason};
use crate::text::tally::FEW;
use crate::text::{has_any_case, pattern};

/// What became of an entry's date.
#[derive(Clone, Debug, PartialEq)]
pub enum Day {
    /// The reason is that for its year.
    On(Decided<Date>),
    Undated,
    Unreadable,
}

impl Day {
    pub fn date(&self) -> Option<Date> {
        if let Self::On(day) = self { Some(day.value) } else { None }
    }
}

/// The dates of one family, once nothing about them is open.
pub struct Settled {
    pub order: Decided<Order>,
    /// One for each date.
    pub days: Vec<Day>,
    pub warnings: Vec<Diagnostic>,
}

impl Settled {
    /// The days that could be read.
    pub fn dates(&self) -> Vec<Date> {
        self.days.iter().filter_map(Day::date).collect()
    }
}

/// Settles the dates of one file together. It fails if the order of day and month stays open.
pub fn settle(dates: &[&DateField], evidence: &Evidence, options: &Options) -> Outcome<Settled> {
    let dates = date_field::with_short_years(dates);
    let dates: &[&DateField] = &dates.iter().map(|date| &**date).collect::<Vec<_>>();
    let setting = options.date_order.map(DateOrder::of_day_and_month);
    let order =
        match (date_order::corrected(dates), date_order::settle(dates, setting, evidence.order)) {
            (Some(order), _) => Reason::Correction.gives(order),
            // Beside a corrected date that is spelt out, "2.10" is more likely no date at all.
            (None, Err(_))
                if dates.iter().any(|date| {
                    date.true_day.is_some()
                        && date.typed.as_ref().is_some_and(|typed| !typed.order_is_open)
                }) =>
            {
                let clear = |date: &&DateField| DateField {
                    typed: if date.depends_on_order() { None } else { date.typed.clone() },
                    ..(*date).clone()
                };
                return settle(
                    &dates.iter().map(clear).collect::<Vec<_>>().iter().collect::<Vec<_>>(),
                    evidence,
                    options,
                );
            }
            (None, order) => order?,
        };
    let mut settled = Settled { order, days: Vec::new(), warnings: Vec::new() };
    // Tables under one term, such as one a month, roll over together.
    let runs: Vec<_> = dates.chunk_by(|a, b| a.term.value == b.term.value).collect();
    let mut all_years: Vec<_> =
        runs.iter().map(|run| years_of(run, order.value, evidence, options.today)).collect();
    shift_unclear_terms(&runs, &mut all_years, order.value);
    // "Upcoming" often has no year, above the terms that have one.
    let lacks_year = |years: &Vec<Option<Decided<i16>>>| years.contains(&None);
    if runs.len() > 1 && all_years.iter().any(lacks_year) {
        let mut own = Evidence::default();
        for (run, years) in runs.iter().zip(&all_years) {
            own.days.extend(shifted(run, years, order.value, 0));
        }
        for (run, years) in runs.iter().zip(&mut all_years).filter(|(_, years)| lacks_year(years)) {
            *years = years_of(run, order.value, &own, options.today);
        }
    }
    for (run, years) in runs.into_iter().zip(all_years) {
        let mut years = years.into_iter();
        for date in run {
            let day = match &date.typed {
                Some(typed) => {
                    day_of(date, typed, years.next().flatten(), order.value, &mut settled.warnings)
                }
                None => without_date(date, &mut settled.warnings),
            };
            settled.days.push(day);
        }
    }
    Ok(settled)
}

/// "Winter 2026" may start in 2026 or end in it, and so may any term that runs over New Year. It is
/// moved by a year if only that puts it on the weekday of the other terms.
fn shift_unclear_terms(
    runs: &[&[&DateField]],
    years: &mut [Vec<Option<Decided<i16>>>],
    order: Order,
) {
    let all: Vec<Date> =
        runs.iter().zip(&*years).flat_map(|(run, years)| shifted(run, years, order, 0)).collect();
    let Some((weekday, _)) = rhythm::commonest_weekday(&all) else { return };
    for (run, years) in runs.iter().zip(years) {
        let days = shifted(run, years, order, 0);
        let is_unclear = run[0].term.value.to_lowercase().contains("winter")
            || days.first().map(|day| day.year()) != days.last().map(|day| day.year());
        let is_stated = years::names_two_years(&run[0].term.value)
            || run[0].term.because == Reason::Setting
            || run.iter().any(|date| date.true_day.is_some())
            || run
                .iter()
                .flat_map(|date| &date.typed)
                .any(|typed| typed.year.is_some() || typed.weekday.is_some());
        if !is_unclear || is_stated || days.len() < FEW || 2 * days.len() > all.len() {
            continue;
        }
        let fits = |shift: &i16| {
            rhythm::usual_weekday(&shifted(run, years, order, *shift)) == Some(weekday)
        };
        let shift = [0, -1, 1].into_iter().find(fits).unwrap_or(0);
        for year in years.iter_mut().flatten() {
            year.value += shift;
        }
    }
}

/// The days that a run would have, so many years later.
fn shifted(
    run: &[&DateField],
    years: &[Option<Decided<i16>>],
    order: Order,
    shift: i16,
) -> Vec<Date> {
    let dated = run.iter().flat_map(|date| &date.typed).zip(years);
    dated
        .filter_map(|(typed, year)| {
            typed.in_year((*year)?.value + shift, typed.possible_order(order))
        })
        .collect()
}

/// A year for each of the run's dates that is one.
fn years_of(
    run: &[&DateField],
    order: Order,
    evidence: &Evidence,
    today: Date,
) -> Vec<Option<Decided<i16>>> {
    let mut dated = Vec::new();
    let mut days = Vec::new();
    for date in run {
        if let Some(typed) = &date.typed {
            let (month, day) =
                typed.month_and_day(typed.possible_order(date.order.unwrap_or(order)));
            let day = MonthDay { month, day };
            let year = typed.year.or_else(|| year_near(day, date.posted?));
            days.push(RowDate { day, year });
            dated.push(typed);
        }
    }
    let term = &run[0].term;
    let mut because = if term.value.is_empty() { Reason::Neighbour } else { term.because };
    let mut years = years::assign(&days, &term.value);
    if years.contains(&None)
        && let Some(first) = first_year(&days, &dated, run[0].year_in_prose, evidence, today)
    {
        years = years::assign(&days, &first.value.to_string());
        because = first.because;
    }
    // A list may be older than the post that holds it.
    let is_posts_day = matches!(because, Reason::FrontMatter | Reason::Path)
        && dates::find(&term.value).is_some_and(|date| date.complete().is_some())
        && years::name_of_term(&term.value).is_none();
    if is_posts_day && shift_to_weekdays(&dated, &days, &mut years) {
        because = Reason::Weekday;
    }
    if correct_years(run, &days, &mut years) {
        because = Reason::Correction;
    }
    let mut decided = Vec::new();
    for (year, typed) in years.into_iter().zip(dated) {
        let because = if typed.year.is_some() { Reason::Content } else { because };
        decided.push(year.map(|year| because.gives(year)));
    }
    decided
}

/// Moves the years that no date states by one, if only that puts the dates on their typed weekdays.
/// Returns whether it did.
fn shift_to_weekdays(dated: &[&TypedDate], days: &[RowDate], years: &mut [Option<i16>]) -> bool {
    let open: Vec<usize> = (0..days.len()).filter(|at| days[*at].year.is_none()).collect();
    let typed = open.iter().filter(|at| dated[**at].weekday.is_some()).count();
    let fits = |at: usize, shift: i16| {
        let MonthDay { month, day } = days[at].day;
        let date = years[at].and_then(|year| Date::new(year + shift, month, day).ok());
        date.is_some_and(|date| dated[at].weekday == Some(date.weekday()))
    };
    let fits_most =
        |shift: &i16| 5 * open.iter().filter(|at| fits(**at, *shift)).count() >= 4 * typed;
    if typed < FEW {
        return false;
    }
    let shift = [0, -1, 1].into_iter().find(fits_most).unwrap_or(0);
    for at in open {
        years[at] = years[at].map(|year| year + shift);
    }
    shift != 0
}

/// Moves the years that no date states, so that each corrected date has its true one. A correction
/// holds down to the next, and the first one upwards too. Returns whether there is any.
fn correct_years(run: &[&DateField], days: &[RowDate], years: &mut Vec<Option<i16>>) -> bool {
    let mut start = None;
    for (at, date) in run.iter().filter(|date| date.typed.is_some()).enumerate() {
        let Some(day) = date.true_day.filter(|day| days[at].year.is_none() && date.could_be(*day))
        else {
            continue;
        };
        if years[at].is_none() {
            *years = years::assign(days, &day.year().to_string());
        }
        let shift = day.year() - years[at].unwrap_or(day.year());
        let first = if start.replace(at).is_none() { 0 } else { at };
        for (year, row) in years.iter_mut().zip(days).skip(first) {
            if let (Some(year), None) = (year, row.year) {
                *year += shift;
            }
        }
    }
    start.is_some()
}

/// The year that puts a day nearest to another, such as that of the post that states it.
pub fn year_near(MonthDay { month, day }: MonthDay, posted: Date) -> Option<i16> {
    let candidates =
        (posted.year() - 1..=posted.year() + 1).filter_map(|year| Date::new(year, month, day).ok());
    candidates.min_by_key(|date| date.duration_until(posted).abs()).map(Date::year)
}

/// For a text in which no date was found. It is worth a warning if it was meant for one.
fn without_date(date: &DateField, warnings: &mut Vec<Diagnostic>) -> Day {
    let is_attempt = date.text.contains(|c: char| c.is_ascii_digit())
        && !has_any_case(&date.text, &["tba", "tbc", "tbd", "?"]);
    // "####" or "#REF!"
    let is_spreadsheet_error =
        date.text.starts_with("###") || pattern!(r"^#[A-Z/0]+[!?]$").is_match(&date.text);
    if is_spreadsheet_error {
        let remedy = "the spreadsheet saved this in place of the date: widen the column or correct its formula, and save again";
        unreadable(date, "is not a date", remedy, warnings)
    } else if is_attempt {
        unreadable(date, "is not a date", "write it as YYYY-MM-DD", warnings)
    } else {
        Day::Undated
    }
}

/// The day that a typed date is in its year, with a warning if it is none or looks like a slip.
fn day_of(
    date: &DateField,
    typed: &TypedDate,
    year: Option<Decided<i16>>,
    order: Order,
    warnings: &mut Vec<Diagnostic>,
) -> Day {
    let Some(year) = year else {
        let remedy = "put the year in the dates, in a heading above them or in the file's name";
        return unreadable(date, "has no year", remedy, warnings);
    };
    let order = date.order.unwrap_or(order);
    let day = typed.in_year(year.value, typed.possible_order(order));
    let Some(day) = day.filter(|day| (1900..3000).contains(&day.year())) else {
        return unreadable(date, "is not a valid date", "correct the date", warnings);
    };
    if typed.possible_order(order) != order {
        let cause =
            format!("`{}` has day and month the other way round; it is read as {day}", date.text);
        warnings.push(
            date.place.says(cause, "write it as the other dates are written, or as YYYY-MM-DD"),
        );
    } else if typed.weekday.is_some_and(|weekday| weekday != day.weekday()) {
        let cause = format!("`{}` is read as {day}, which is a {}", date.text, day.strftime("%A"));
        warnings.push(date.place.says(cause, "correct the weekday, the date or the year above it"));
    }
    Day::On(year.because.gives(day))
}

fn unreadable(date: &DateField, why: &str, remedy: &str, warnings: &mut Vec<Diagnostic>) -> Day {
    warnings
        .push(date.place.says(format!("`{}` {why}; no session is made of it", date.text), remedy));
    Day::Unreadable
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::diagnostic::Place;

    use crate::read::schedule::when::several_dates::Further;

    fn settled(texts: &[&str], term: &str, evidence: &Evidence) -> Outcome<Settled> {
        let field = |text: &&str| DateField {
            place: Place::file("a.md"),
            text: (*text).to_owned(),
            typed: dates::find(text),
            further: Further::default(),
            order: None,
            is_year_first: false,
            year_in_prose: None,
            term: Reason::Heading.gives(term.to_owned()),
            posted: None,
            is_stated: true,
            true_day: None,
        };
        let fields: Vec<DateField> = texts.iter().map(field).collect();
        settle(&fields.iter().collect::<Vec<_>>(), evidence, &Options::for_tests())
    }

    #[test]
    fn each_order_has_its_reason() {
        let alone = Evidence::default();
        let beside_others = Evidence { order: Some(Order::Mdy), ..Evidence::default() };
        let order =
            |texts, evidence| settled(texts, "2026", evidence).map(|found| found.order).ok();
        assert_eq!(
            order(&["3/4", "17/4"], &beside_others),
            Some(Reason::Content.gives(Order::Dmy))
        );
        assert_eq!(
            order(&["3/2", "10/2", "3/3", "10/3"], &alone),
            Some(Reason::Weekday.gives(Order::Dmy))
        );
        assert_eq!(order(&["3/4"], &beside_others), Some(Reason::OtherFiles.gives(Order::Mdy)));
        assert_eq!(order(&["3/4"], &alone), None);
    }

    #[test]
    fn each_year_has_its_reason() {
        let known =
            Evidence { days: [date(2019, 3, 5), date(2019, 3, 12)].into(), ..Evidence::default() };
        let first_day =
            |texts, term, evidence| settled(texts, term, evidence).unwrap().days.remove(0);
        let alone = Evidence::default();
        assert_eq!(
            first_day(&["Mar 5"], "Spring 2021", &known),
            Day::On(Reason::Heading.gives(date(2021, 3, 5)))
        );
        assert_eq!(
            first_day(&["Mar 5", "Mar 9 2020"], "", &known),
            Day::On(Reason::Neighbour.gives(date(2020, 3, 5)))
        );
        assert_eq!(
            first_day(&["Mar 5", "Mar 12"], "", &known),
            Day::On(Reason::OtherFiles.gives(date(2019, 3, 5)))
        );
        assert_eq!(
            first_day(&["Tue Mar 5"], "", &alone),
            Day::On(Reason::Weekday.gives(date(2024, 3, 5)))
        );
        assert_eq!(first_day(&["Mar 5"], "", &alone), Day::Unreadable);
    }
}
