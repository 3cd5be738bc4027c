//! Regular expressions. `tests/site/layers.rs` compiles every one, so that none fails on a user.

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new($source).expect("patterns are fixed and covered by tests")
        });
        &*PATTERN
    }};
}
pub(crate) use pattern;
