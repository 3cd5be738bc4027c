//! Settles whether dates such as 03/04 have the day or the month first.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::date_field::{self, DateField};
use super::years::LEAP_YEAR;
use crate::diagnostic::Outcome;
use crate::phrase::dates::Order;
use crate::read::schedule::decided::{Decided, Reason};
use crate::text::pattern;

const ORDERS: [Order; 2] = [Order::Dmy, Order::Mdy];

const REMEDY: &str =
    "set date_order = \"dmy\" or \"mdy\" in site.toml, or write the dates as YYYY-MM-DD";

/// Whether a date is valid in an order, by some measure.
type Test = fn(&DateField, Order) -> bool;

/// The order that a header such as "Date (DD/MM)" names.
pub fn in_header(header: &str) -> Option<Order> {
    let found = pattern!(r"(?i)\b(dd?|tt|jj|day|mm?|month) ?[-/.] ?(?:dd?|day|mm?|month)\b")
        .captures(header)?;
    Some(if found[1].starts_with(['m', 'M']) { Order::Mdy } else { Order::Dmy })
}

/// The order that a corrected date shows. "02/25" shows none: it is the same day in any listing,
/// and may be a slip among dates that have the day first.
pub fn corrected(dates: &[&DateField]) -> Option<Order> {
    let mut open = dates.iter().filter(|date| date.depends_on_order());
    open.find_map(|date| {
        let order = date.typed.as_ref()?.order_for(date.true_day?)?;
        exists(date, order.other()).then_some(order)
    })
}

/// The order of those dates that have none of their own. `setting` is `date_order`, and `elsewhere`
/// what the site's other files show.
pub fn settle(
    dates: &[&DateField],
    setting: Option<Order>,
    elsewhere: Option<Order>,
) -> Outcome<Decided<Order>> {
    let stated = match dates.iter().find_map(|date| date.order) {
        Some(order) => Some(Reason::Label.gives(order)),
        None => setting.map(|order| Reason::Setting.gives(order)),
    };
    let mut open: Vec<&DateField> = dates.to_vec();
    // A date that is none in either order has no say.
    open.retain(|date| {
        date.depends_on_order() && (exists(date, Order::Dmy) || exists(date, Order::Mdy))
    });
    let day_first = only_valid(&open, Order::Dmy, exists);
    let month_first = only_valid(&open, Order::Mdy, exists);
    let has_unclear = day_first.len() + month_first.len() < open.len();
    // One date may be a slip, so it overrules neither a setting nor the rhythm of the others.
    if has_unclear && day_first.len() <= 1 && month_first.len() <= 1 {
        if let Some(stated) = stated {
            return Ok(stated);
        }
        if let Some(order) = by_rhythm(&open) {
            return Ok(Reason::Weekday.gives(order));
        }
    }
    if let Some(order) = prevailing(day_first.len(), month_first.len()) {
        return Ok(Reason::Content.gives(order));
    }
    if let Some(stated) = stated {
        return Ok(stated);
    }
    if let (Some(one), Some(other)) = (day_first.first(), month_first.first()) {
        if !has_unclear {
            return Ok(Reason::Default.gives(Order::Dmy));
        }
        if let Some(order) = by_steps(&open) {
            return Ok(Reason::Neighbour.gives(order));
        }
        let cause = format!(
            "`{}` has the day first, but `{}` on line {} has the month first",
            one.text, other.text, other.place.line
        );
        return Err(one.place.says(cause, REMEDY));
    }
    guess(&open, elsewhere)
}

/// The order of dates that all exist in both: by their weekdays, or else by the site's other files.
fn guess(open: &[&DateField], elsewhere: Option<Order>) -> Outcome<Decided<Order>> {
    let Some(first) = open.first() else { return Ok(Reason::Default.gives(Order::Dmy)) };
    let by_weekday = prevailing(
        only_valid(open, Order::Dmy, fits_weekday).len(),
        only_valid(open, Order::Mdy, fits_weekday).len(),
    );
    if let Some(order) = by_weekday.or_else(|| by_rhythm(open)) {
        return Ok(Reason::Weekday.gives(order));
    }
    match elsewhere.or_else(|| by_steps(open)) {
        Some(order) if elsewhere.is_none() => Ok(Reason::Neighbour.gives(order)),
        Some(order) => Ok(Reason::OtherFiles.gives(order)),
        None => Err(first
            .place
            .says(format!("`{}` could have the day or the month first", first.text), REMEDY)),
    }
}

/// The order with witnesses, if the other has none, or so few that they are slips.
fn prevailing(day_first: usize, month_first: usize) -> Option<Order> {
    const MAJORITY: usize = 5;
    if day_first > MAJORITY * month_first || month_first == 1 && day_first > 1 {
        Some(Order::Dmy)
    } else if month_first > MAJORITY * day_first || day_first == 1 && month_first > 1 {
        Some(Order::Mdy)
    } else {
        None
    }
}

/// The dates that are valid in this order alone.
fn only_valid<'a>(dates: &[&'a DateField], order: Order, is_valid: Test) -> Vec<&'a DateField> {
    let mut found = dates.to_vec();
    found.retain(|date| is_valid(date, order) && !is_valid(date, order.other()));
    found
}

/// The day that a date would be in this order.
fn read_as(date: &DateField, order: Order) -> Option<Date> {
    date.typed.as_ref()?.in_year(date.likely_year().unwrap_or(LEAP_YEAR), order)
}

fn exists(date: &DateField, order: Order) -> bool {
    read_as(date, order).is_some()
}

/// Whether a date exists in this order, and its typed weekday does not speak against it.
fn fits_weekday(date: &DateField, order: Order) -> bool {
    let Some(day) = read_as(date, order) else { return false };
    match date.typed.as_ref().and_then(|typed| typed.weekday) {
        Some(weekday) if date.likely_year().is_some() => weekday == day.weekday(),
        _ => true,
    }
}

/// The order in which three or more days all fall on one weekday, if only one does that.
fn by_rhythm(dates: &[&DateField]) -> Option<Order> {
    match (is_weekly(dates, Order::Dmy), is_weekly(dates, Order::Mdy)) {
        (true, false) => Some(Order::Dmy),
        (false, true) => Some(Order::Mdy),
        _ => None,
    }
}

fn is_weekly(dates: &[&DateField], order: Order) -> bool {
    let mut days = BTreeSet::new();
    for date in dates {
        if let (Some(typed), Some(year)) = (&date.typed, date.likely_year()) {
            days.extend(typed.in_year(year, order).or(typed.in_year(year, order.other())));
        }
    }
    let Some(first) = days.first() else { return false };
    days.len() >= 3 && days.iter().all(|day| day.weekday() == first.weekday())
}

/// Whether most dates are at most a few months from the one before, as meetings are.
pub fn are_in_step(texts: &[String]) -> bool {
    ORDERS.into_iter().any(|order| is_in_step(&steps(texts, order)))
}

/// Whether most are a whole number of weeks from it, which the numbers of sections are not.
pub fn are_weeks_apart(texts: &[String]) -> bool {
    let is_weeks = |days: i32| (7..=70).contains(&days.abs()) && days % 7 == 0;
    ORDERS.into_iter().any(|order| are_most(&steps(texts, order), is_weeks))
}

/// Long steps must go one way. Short ones may turn, since groups list their months backwards.
fn is_in_step(steps: &[i32]) -> bool {
    are_most(steps, |days| (1..=120).contains(&days))
        || are_most(steps, |days| (-120..0).contains(&days))
        || are_most(steps, |days| (1..=45).contains(&days.abs()))
}

fn are_most(steps: &[i32], fits: impl Fn(i32) -> bool) -> bool {
    steps.len() >= 2 && 5 * steps.iter().filter(|step| fits(**step)).count() >= 3 * steps.len()
}

/// The days from each date to the next other one. A date that is none gives 0.
fn steps(texts: &[String], order: Order) -> Vec<i32> {
    let is_year_first = date_field::is_year_first(texts.iter().map(String::as_str));
    let mut days = Vec::new();
    for date in texts.iter().filter_map(|text| date_field::parse(text, is_year_first)) {
        days.push(date.in_year(date.year.unwrap_or(LEAP_YEAR), order));
    }
    days.dedup_by(|later, earlier| later.is_some() && later == earlier);
    let mut steps = Vec::new();
    for pair in days.windows(2) {
        steps.push(pair[0].zip(pair[1]).map_or(0, |(above, below)| (below - above).get_days()));
    }
    steps
}

/// The order in which five or more dates follow one another, if only one does that.
fn by_steps(dates: &[&DateField]) -> Option<Order> {
    let texts: Vec<String> = dates.iter().map(|date| date.text.clone()).collect();
    match ORDERS.map(|order| texts.len() >= 5 && is_in_step(&steps(&texts, order))) {
        [true, false] => Some(Order::Dmy),
        [false, true] => Some(Order::Mdy),
        _ => None,
    }
}
