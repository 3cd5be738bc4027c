//! Reads the values of a JSON record.

use serde_json::Value;

use crate::markup::inline::{self, Dialect};
use crate::markup::rich::Rich;
use crate::text::filled;

/// Lenient access: sources differ on whether a field is a string, a number or a list of them.
pub trait Fields {
    fn string(&self) -> Option<String>;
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
        text.parse().ok().or_else(|| crate::phrase::dates::year_in(&text))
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
        let is_closed = title.is_empty() || title.plain().ends_with([':', '?', '!', '.']);
        title.append(
            if title.is_empty() {
                ""
            } else if is_closed {
                " "
            } else {
                ": "
            },
            subtitle,
        );
    }
    title
}
