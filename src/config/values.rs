//! Values of `site.toml` that are checked as they are read, so that errors carry their line.

use jiff::civil::{Date, Time, Weekday};
use jiff::tz::TimeZone;
use serde::Deserialize;

use crate::diagnostic::nearest;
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
checked!(Clock(Time), clock);
checked!(Minutes(u16), minutes);
checked!(
    /// Red, green and blue.
    Colour([u8; 3]),
    colour
);
checked!(
    /// One day, or all from one to another.
    Days(std::ops::RangeInclusive<Date>),
    days
);

fn base_url(text: &str) -> Result<String, String> {
    let is_site = |url: &url::Url| {
        matches!(url.scheme(), "http" | "https")
            && url.query().is_none()
            && url.fragment().is_none()
    };
    match url::Url::parse(text).ok().filter(is_site) {
        Some(url) => Ok(format!("{}/", url.as_str().trim_end_matches('/'))),
        None => {
            Err(format!("`{text}` is not a site's address, such as \"https://lab.example/club/\""))
        }
    }
}

fn zone(text: &str) -> Result<TimeZone, String> {
    TimeZone::get(text).map_err(|_| {
        let known: Vec<String> = jiff::tz::db().available().map(|name| name.to_string()).collect();
        let by_city = known
            .iter()
            .find(|name| name.to_lowercase().ends_with(&format!("/{}", text.to_lowercase())));
        let example =
            by_city.map(String::as_str).or_else(|| nearest(text, known.iter().map(String::as_str)));
        format!("`{text}` is not a time zone, such as \"{}\"", example.unwrap_or("Europe/Berlin"))
    })
}

fn day(text: &str) -> Result<Weekday, String> {
    dates::weekday(text)
        .ok_or_else(|| format!("`{text}` is not a day of the week, such as \"Tuesday\""))
}

fn clock(text: &str) -> Result<Time, String> {
    times::find(text)
        .map(|time| time.start)
        .ok_or_else(|| format!("`{text}` is not a time, such as \"16:00\""))
}

fn minutes(text: &str) -> Result<u16, String> {
    let spelled = || u16::try_from(text.parse::<jiff::SignedDuration>().ok()?.as_mins()).ok();
    let minutes = text.parse().ok().or_else(spelled).filter(|minutes| (1..=1440).contains(minutes));
    minutes.ok_or_else(|| format!("`{text}` is not a duration, such as 60 or \"1h 30m\""))
}

fn colour(text: &str) -> Result<[u8; 3], String> {
    if !pattern!("^#(?:[0-9A-Fa-f]{3}){1,2}$").is_match(text) {
        return Err(format!("`{text}` is not a colour, such as \"#1d5c8f\""));
    }
    let width = text.len() / 3;
    Ok([0, 1, 2].map(|channel| {
        let digits = text[1 + channel * width..][..width].repeat(2 / width);
        u8::from_str_radix(&digits, 16).unwrap_or_default()
    }))
}

fn days(text: &str) -> Result<std::ops::RangeInclusive<Date>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<Date>(), last.trim().parse::<Date>()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(format!("`{text}` is not a day or a range, such as \"2027-12-20..2028-01-07\"")),
    }
}
