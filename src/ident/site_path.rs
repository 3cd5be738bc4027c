//! The names of a site's files.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use crate::text::pattern;

/// A file's path from the site's root, with forward slashes; never a URL. A file outside the site
/// has the path that the user gave. It reads as a `str`, and is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SitePath(Arc<str>);

impl SitePath {
    /// The file that a relative link in this one names. `None` for any other link.
    pub fn linked(&self, address: &str) -> Option<Self> {
        let path = percent_decode_str(local_part(address)?).decode_utf8_lossy();
        // Pelican and Zola mark a link to a source. Their root is content/.
        let path = pattern!(r"^(?:\{(?:filename|static|attach)\}|@)/").replace(&path, "/content/");
        let path = pattern!(r"^\{(?:filename|static|attach)\}").replace(&path, "");
        let mut parts = Vec::new();
        if !path.starts_with('/') {
            parts.extend(self.split('/'));
            parts.pop();
        }
        for part in path.split(['/', '\\']) {
            if part == ".." && parts.last().is_some_and(|last| *last != "..") {
                parts.pop();
            } else if !part.is_empty() && part != "." {
                parts.push(part);
            }
        }
        Some(parts.join("/").nfc().collect::<String>().into())
    }

    /// The names that the file behind a link to this path may have. Generators make `talk.html`
    /// of `talk.md`, and GitHub shows a folder's README.
    pub fn source_names(&self) -> Vec<Self> {
        let stem = self.trim_end_matches(".html");
        let mut names = vec![self.clone()];
        for ending in [".md", ".qmd", "/README.md", "/Readme.md", "/index.md"] {
            names.push(format!("{stem}{ending}").into());
        }
        names
    }

    /// Without its folders.
    pub fn file_name(&self) -> &str {
        self.rsplit('/').next().unwrap_or_default()
    }
}

/// Whether a link names a file of the site, and not another host or a place on the same page.
pub fn is_local(address: &str) -> bool {
    local_part(address).is_some()
}

pub fn is_notebook(path: &str) -> bool {
    path.ends_with(".ipynb")
}

/// The path of a link to a file of the site, without its query and its fragment.
fn local_part(address: &str) -> Option<&str> {
    let path = address.split(['#', '?']).next()?;
    let has_scheme = path.split('/').next()?.contains(':');
    if path.is_empty() || path.starts_with("//") || has_scheme { None } else { Some(path) }
}

impl From<&str> for SitePath {
    fn from(path: &str) -> Self {
        Self(path.into())
    }
}

impl From<String> for SitePath {
    fn from(path: String) -> Self {
        Self(path.into())
    }
}

impl Deref for SitePath {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// So that a map with such keys can be asked with a `str`.
impl Borrow<str> for SitePath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for SitePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Whether a path in `site.toml` names this file, or a folder that holds it.
pub fn is_at_or_below(file: &str, path: &str) -> bool {
    let path = path.trim_start_matches("./").trim_matches('/');
    path.is_empty()
        || path == "."
        || file.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}
