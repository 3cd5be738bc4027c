//! Settles whether dates such as 03/04 have the day or the month first.

use super::date_field::DateField;
use super::decided::{Decided, Reason};
use crate::diagnostic::Outcome;
use crate::phrase::dates::Order;
use crate::text::pattern;

const REMEDY: &str =
    "set date_order = \"dmy\" or \"mdy\" in site.toml, or write the dates as YYYY-MM-DD";

/// The order that a header such as "Date (DD/MM)" names.
pub fn in_header(header: &str) -> Option<Order> {
    let found = pattern!(r"(?i)\b(dd?|tt|jj|day|mm?|month) ?[-/.] ?(?:dd?|day|mm?|month)\b")
        .captures(header)?;
    Some(if found[1].starts_with(['m', 'M']) { Order::Mdy } else { Order::Dmy })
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
        date.depends_on_order()
            && (is_valid(date, Order::Dmy, false) || is_valid(date, Order::Mdy, false))
    });
    let day_first = only_valid(&open, Order::Dmy, false);
    let month_first = only_valid(&open, Order::Mdy, false);
    let has_unclear = day_first.len() + month_first.len() < open.len();
    // One date may be a slip, so it overrules neither a setting nor the rhythm of the others.
    if has_unclear && day_first.len() <= 1 && month_first.len() <= 1 {
        let by_rhythm = by_rhythm(&open).map(|order| Reason::Weekday.gives(order));
        if let Some(order) = stated.or(by_rhythm) {
            return Ok(order);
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
        let cause = format!(
            "`{}` has the day first, but `{}` on line {} has the month first",
            one.text, other.text, other.place.line
        );
        return Err(one.place.says(cause, REMEDY));
    }
    let Some(first) = open.first() else { return Ok(Reason::Default.gives(Order::Dmy)) };
    let by_weekday = prevailing(
        only_valid(&open, Order::Dmy, true).len(),
        only_valid(&open, Order::Mdy, true).len(),
    );
    if let Some(order) = by_weekday.or_else(|| by_rhythm(&open)) {
        return Ok(Reason::Weekday.gives(order));
    }
    match elsewhere {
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
fn only_valid<'a>(dates: &[&'a DateField], order: Order, by_weekday: bool) -> Vec<&'a DateField> {
    let other = order.other();
    let mut found = dates.to_vec();
    found.retain(|date| is_valid(date, order, by_weekday) && !is_valid(date, other, by_weekday));
    found
}

fn is_valid(date: &DateField, order: Order, by_weekday: bool) -> bool {
    const LEAP_YEAR: i16 = 2024;
    let Some(typed) = &date.typed else { return false };
    let year = date.likely_year();
    let Some(day) = typed.in_year(year.unwrap_or(LEAP_YEAR), order) else { return false };
    !by_weekday || year.is_none() || typed.weekday.is_none_or(|weekday| weekday == day.weekday())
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
    let mut days = std::collections::BTreeSet::new();
    for date in dates {
        if let (Some(typed), Some(year)) = (&date.typed, date.likely_year()) {
            days.extend(typed.in_year(year, order).or(typed.in_year(year, order.other())));
        }
    }
    days.len() >= 3
        && days.iter().all(|day| Some(day.weekday()) == days.first().map(|first| first.weekday()))
}
