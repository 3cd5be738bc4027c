//! How regular some days are. A group keeps its weekday, and meets every week or every few.

use jiff::civil::{Date, Weekday};

use crate::text::tally::{FEW, commonest, share};

/// The weekday that most of the days fall on, with how many do.
pub fn commonest_weekday(days: &[Date]) -> Option<(Weekday, usize)> {
    let (offset, count) = commonest(days.iter().map(|day| day.weekday().to_monday_zero_offset()))?;
    Some((Weekday::from_monday_zero_offset(offset).ok()?, count))
}

/// The weekday of two days in three, if there is one.
pub fn usual_weekday(days: &[Date]) -> Option<Weekday> {
    let (weekday, count) = commonest_weekday(days)?;
    if 3 * count >= 2 * days.len() { Some(weekday) } else { None }
}

/// The share of days on the commonest weekday. A few days share one by chance, and count for less.
pub fn on_one_weekday(days: &[Date]) -> f32 {
    share(commonest_weekday(days).map_or(0, |(_, count)| count - 1), days.len() + 1)
}

/// The share of days that are so many days after the one before.
pub fn with_steps(days: &[Date], lengths: std::ops::RangeInclusive<i32>) -> f32 {
    let steps = days.windows(2).map(|pair| (pair[1] - pair[0]).get_days());
    share(steps.filter(|step| lengths.contains(step)).count(), days.len())
}

/// Whether most years differ from the one before, as those of papers do and those of meetings do not.
pub fn changes_often(years: &[i16]) -> bool {
    let changes = years.windows(2).filter(|pair| pair[0] != pair[1]).count();
    changes >= FEW && 2 * changes > years.len()
}
