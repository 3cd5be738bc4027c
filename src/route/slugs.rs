//! Makes slugs fit to be the names of folders.

use crate::text::{fold, pattern};

/// The length of the longest name that is reserved.
const LONGEST_RESERVED: usize = 4;

/// Never empty, never a pagination path, and never a name that Windows reserves.
/// A digest of `identity` stands in for an empty slug.
pub fn safe_slug(slug: String, identity: &str) -> String {
    if slug.is_empty() {
        return format!("{:08x}", fold::stable_hash(identity) >> 32);
    }
    // "page", "con", "lpt1".
    let is_reserved = slug.len() <= LONGEST_RESERVED
        && pattern!("^(?:page|con|prn|aux|nul|com[0-9]|lpt[0-9])$").is_match(&slug);
    if is_reserved { slug + "-1" } else { slug }
}

/// The safe slug of a name, or of one part of a path.
pub fn slug_of(name: &str) -> String {
    safe_slug(fold::slug(name), name)
}
