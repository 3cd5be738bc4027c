//! Where posts have the day of their meeting, if that is not their own. Meetings keep a weekday.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::phrase::dates::{self, Order};
use crate::read::schedule::listing::{Entry, Label};
use crate::read::schedule::meanings::words;
use crate::read::schedule::syntax::cell::Cell;
use crate::read::schedule::when::rhythm;
use crate::text::tally::FEW;
use crate::text::vocabulary::{self, Vocabulary};

/// The words of keys whose dates are not when a meeting starts.
static OTHER_DATES: [&Vocabulary; 3] = [&words::BESIDE_THE_POINT, &words::MACHINERY, &words::END];

/// The key or the mention that has the meetings' days.
pub fn choose(entries: &[&Entry]) -> Option<String> {
    /// By so much less of a rhythm, a date in a post's text still beats the post's own.
    const LEEWAY: f32 = 0.1;
    /// A file is often named before its day is fixed, so its name needs so much more of one.
    const OF_PATH: f32 = 0.4;
    let mut own = Vec::new();
    let mut columns: BTreeMap<&str, Vec<Date>> = BTreeMap::new();
    for entry in entries {
        let Some(posted) = posted(entry) else { continue };
        own.push(posted);
        for field in &entry.fields {
            if let Label::Key(name) | Label::Mention(name) = &field.label
                && !OTHER_DATES.iter().any(|words| words.is_in(&vocabulary::folded(name)))
            {
                columns.entry(name).or_default().extend(day_near(&field.value, posted));
            }
        }
    }
    let mut best = (rhythm::on_one_weekday(&own) - LEEWAY, None);
    for (name, days) in columns {
        let handicap = if name == "path" { OF_PATH } else { 0.0 };
        let share = rhythm::on_one_weekday(&days) - handicap;
        if days.len() >= FEW && 2 * days.len() >= own.len() && share > best.0 {
            best = (share, Some(name.to_owned()));
        }
    }
    best.1
}

/// Marks the field that is called `name` as the likely day of a post's meeting.
pub fn mark(entry: &mut Entry, name: &str) {
    let Some(posted) = posted(entry) else { return };
    let is_stated = entry.fields.iter().any(|field| matches!(field.label, Label::Date));
    for field in &mut entry.fields {
        if let Label::Key(key) | Label::Mention(key) = &field.label
            && key == name
            && !is_stated
            && day_near(&field.value, posted).is_some()
        {
            field.label = Label::Likely;
        }
    }
}

/// The day of a post.
fn posted(entry: &Entry) -> Option<Date> {
    let field = entry
        .fields
        .iter()
        .find(|field| matches!(field.label, Label::Posted) && !field.value.is_empty())?;
    dates::find(&field.value.text())?.complete()
}

/// The day in a value, if a post of the day `posted` could announce it or report on it.
fn day_near(value: &Cell, posted: Date) -> Option<Date> {
    /// No post is written so many days before its meeting, or after.
    const FURTHEST: i32 = 120;
    /// A value with more bytes is more than a date.
    const LONGEST: usize = 60;
    let text = value.text();
    if text.len() > LONGEST || value.has_link() {
        return None;
    }
    let date = dates::find(&text)?;
    let mut days = Vec::new();
    for year in date.year.map_or(posted.year() - 1..=posted.year() + 1, |year| year..=year) {
        days.extend(
            [Order::Dmy, Order::Mdy].into_iter().filter_map(|order| date.in_year(year, order)),
        );
    }
    let distance = |day: &Date| (*day - posted).get_days().abs();
    days.into_iter().min_by_key(distance).filter(|day| distance(day) <= FURTHEST)
}
