//! Reads the values of a JSON record.

use serde_json::Value;

use crate::markup::inline::{self, Dialect};
use crate::markup::rich::Rich;
use crate::phrase::dates;
use crate::text::filled;

/// Lenient access: sources differ on whether a field is a string, a number or a list of them.
pub trait Fields {
    /// A string that is not blank, a number, or the first of those in a list.
    fn string(&self) -> Option<String>;

    /// A single value is a list of one, and `null` an empty one.
    fn list(&self) -> &[Value];

    /// With markup and entities resolved.
    fn text(&self) -> Option<String> {
        filled(self.line().plain())
    }

    fn line(&self) -> Rich {
        inline::line(&self.string().unwrap_or_default(), Dialect::Markup)
    }

    fn prose(&self) -> Rich {
        inline::prose(&self.string().unwrap_or_default(), Dialect::Markup)
    }

    fn year(&self) -> Option<i16> {
        let text = self.string()?;
        text.parse().ok().or_else(|| dates::year_in(&text))
    }

    fn parsed<T>(&self, parse: fn(&str) -> Option<T>) -> Option<T> {
        parse(&self.string()?)
    }
}

impl Fields for Value {
    fn string(&self) -> Option<String> {
        match self {
            Self::String(text) => filled(text),
            Self::Number(number) => Some(number.to_string()),
            Self::Array(items) => items.iter().find_map(Self::string),
            _ => None,
        }
    }

    fn list(&self) -> &[Value] {
        match self {
            Self::Array(items) => items,
            Self::Null => &[],
            single => std::slice::from_ref(single),
        }
    }
}

/// Joins a subtitle to its title, unless the title has it already.
pub fn with_subtitle(mut title: Rich, subtitle: &Rich) -> Rich {
    let is_new = !title.plain().to_lowercase().contains(&subtitle.plain().to_lowercase());
    if is_new {
        let separator = if title.is_empty() {
            ""
        } else if title.plain().ends_with([':', '?', '!', '.']) {
            " "
        } else {
            ": "
        };
        title.append(separator, subtitle);
    }
    title
}
