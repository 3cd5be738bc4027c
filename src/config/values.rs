//! Values of `site.toml` that are checked as they are read, so that errors carry their line.

use std::ops::RangeInclusive;

use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;
use serde::Deserialize;

use crate::diagnostic::nearest;
use crate::phrase::times::TypedTime;
use crate::phrase::{dates, times};
use crate::text::pattern;

/// Declares a type that `site.toml` and the command line both read with its `FromStr`.
macro_rules! checked {
    ($(#[$doc:meta])* $name:ident($inner:ty), $parse:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(try_from = "toml::Value")]
        pub struct $name(pub $inner);

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                $parse(text.trim()).map(Self)
            }
        }

        impl TryFrom<toml::Value> for $name {
            type Error = String;

            fn try_from(value: toml::Value) -> Result<Self, String> {
                match value {
                    toml::Value::String(text) => text.parse(),
                    toml::Value::Datetime(moment) => moment.to_string().parse(),
                    other => other.to_string().parse(),
                }
            }
        }
    };
}

checked!(
    /// Always ends in a slash.
    BaseUrl(String),
    base_url
);
checked!(Zone(TimeZone), zone);
checked!(Day(Weekday), day);
checked!(
    /// A start, and perhaps an end.
    Hours(TypedTime),
    hours
);
checked!(OneDay(Date), one_day);
checked!(Minutes(u16), minutes);
checked!(
    /// Red, green and blue.
    Colour([u8; 3]),
    colour
);
checked!(
    /// One day, or all from one to another.
    Days(RangeInclusive<Date>),
    days
);

fn base_url(text: &str) -> Result<String, String> {
    if let Ok(url) = url::Url::parse(text)
        && matches!(url.scheme(), "http" | "https")
        && url.query().is_none()
        && url.fragment().is_none()
    {
        return Ok(format!("{}/", url.as_str().trim_end_matches('/')));
    }
    Err(format!("`{text}` is not a site's address, such as \"https://lab.example/club/\""))
}

fn zone(text: &str) -> Result<TimeZone, String> {
    TimeZone::get(text)
        .map_err(|_| format!("`{text}` is not a time zone, such as \"{}\"", example_zone(text)))
}

/// The zone that was perhaps meant: that of a city of this name, or else one that is spelled alike.
fn example_zone(text: &str) -> String {
    let known: Vec<String> = jiff::tz::db().available().map(|name| name.to_string()).collect();
    let city = format!("/{}", text.to_lowercase());
    if let Some(name) = known.iter().find(|name| name.to_lowercase().ends_with(&city)) {
        return name.clone();
    }
    nearest(text, known.iter().map(String::as_str)).unwrap_or("Europe/Berlin").to_owned()
}

fn day(text: &str) -> Result<Weekday, String> {
    dates::weekday(text)
        .ok_or_else(|| format!("`{text}` is not a day of the week, such as \"Tuesday\""))
}

fn hours(text: &str) -> Result<TypedTime, String> {
    if !matches!(times::zone(text), Ok(None)) {
        return Err(format!("`{text}` names a time zone, but this time must be in the site's own"));
    }
    times::find(text).ok_or_else(|| format!("`{text}` is not a time, such as \"16:00\""))
}

fn one_day(text: &str) -> Result<Date, String> {
    match text.parse::<Date>() {
        Ok(day) if (1900..3000).contains(&day.year()) => Ok(day),
        _ => Err(format!("`{text}` is not a day, such as 2027-01-12")),
    }
}

fn minutes(text: &str) -> Result<u16, String> {
    const WHOLE_DAY: u16 = 24 * 60;
    match text.parse().ok().or_else(|| minutes_with_units(text)) {
        Some(minutes @ 1..=WHOLE_DAY) => Ok(minutes),
        _ => Err(format!("`{text}` is not a duration, such as 60 or \"1h 30m\"")),
    }
}

/// 90 for "1h 30m".
fn minutes_with_units(text: &str) -> Option<u16> {
    let duration: jiff::SignedDuration = text.parse().ok()?;
    u16::try_from(duration.as_mins()).ok()
}

fn colour(text: &str) -> Result<[u8; 3], String> {
    if !pattern!("^#(?:[0-9A-Fa-f]{3}){1,2}$").is_match(text) {
        return Err(format!("`{text}` is not a colour, such as \"#1d5c8f\""));
    }
    let digits = &text[1..];
    let width = digits.len() / 3;
    let mut channels = [0; 3];
    for (index, channel) in channels.iter_mut().enumerate() {
        let typed = &digits[index * width..(index + 1) * width];
        // "#1af" is short for "#11aaff".
        let two_digits = typed.repeat(2 / width);
        *channel = u8::from_str_radix(&two_digits, 16).unwrap_or_default();
    }
    Ok(channels)
}

fn days(text: &str) -> Result<RangeInclusive<Date>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<Date>(), last.trim().parse::<Date>()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(format!("`{text}` is not a day or a range, such as \"2027-12-20..2028-01-07\"")),
    }
}
