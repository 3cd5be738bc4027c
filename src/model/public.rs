//! The mark of what may be published, and the record of what may not.

use std::fmt;
use std::ops::Deref;

use crate::diagnostic::Place;
use crate::privacy::Secret;

/// A value from a schedule or a note that has passed `resolve/public.rs`. The catalog holds such
/// text in no other form, so no page can show it unchecked.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Public<T = String>(T);

impl<T> Public<T> {
    /// Only `resolve/public.rs` calls this; `tests/site/layers.rs` holds that.
    pub fn vouched(value: T) -> Self {
        Self(value)
    }
}

impl<T> Deref for Public<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl fmt::Display for Public {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Something that was kept off the site. What it said is never recorded.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Withheld {
    pub place: Place,
    pub what: Secret,
}
