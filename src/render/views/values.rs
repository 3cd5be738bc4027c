//! Makers of the values that templates take.

use tera::Value;

use crate::model::Public;

/// A `tera::Map` with these fields.
macro_rules! map {
    ($($name:ident: $value:expr),* $(,)?) => {
        tera::Map::from([$((tera::value::Key::Str(stringify!($name)), tera::Value::from($value))),*])
    };
}

/// A value with these fields.
macro_rules! fields {
    ($($fields:tt)*) => {
        tera::Value::from($crate::render::views::values::map! { $($fields)* })
    };
}

pub(super) use {fields, map};

/// An array with a value for each item.
pub fn list<T>(items: impl IntoIterator<Item = T>, value: impl FnMut(T) -> Value) -> Value {
    Value::from(items.into_iter().map(value).collect::<Vec<_>>())
}

/// HTML, which templates must not escape.
pub fn safe(html: &str) -> Value {
    Value::safe_string(html)
}

impl From<Public> for Value {
    fn from(text: Public) -> Self {
        text.as_str().into()
    }
}
