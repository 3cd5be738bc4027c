//! Gives each item the URL that the lock remembers for it, or else a new one.

use std::fmt::{Arguments, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use super::lock::{Entry, Lock};
use crate::text::{fold, pattern};

/// Receives an item's identity keys, each with its rank: 0 is the strongest.
pub type Keys<'a> = dyn FnMut(u8, Arguments) + 'a;

/// Keys from this rank on can find an item's entry, but never make a second entry a redirect to it.
pub const WEAK: u8 = 8;

/// One list of the catalog, as routing sees it.
pub trait Kind {
    fn folder(&self) -> &'static str;
    fn count(&self) -> usize;
    /// What the slug would be if there were no lock and no clash.
    fn slug(&self, item: usize) -> String;
    fn keys(&self, item: usize, emit: &mut Keys);

    /// Whether its slug is made of too little to be worth keeping once more is known.
    fn is_provisional(&self, _item: usize) -> bool {
        false
    }

    /// Whether it should move from its remembered URL to its own slug, leaving a redirect.
    fn has_outgrown(&self, item: usize, entry: &Entry) -> bool {
        entry.is_provisional() && !self.is_provisional(item)
    }
}

pub struct Allocation {
    pub urls: Vec<String>,
    pub redirects: Vec<(String, String)>,
    /// For each item, its entry in the lock.
    pub entries: Vec<Option<usize>>,
    pub claimed: Vec<usize>,
}

/// Writes a key as the lock holds it: without white space.
pub fn spell(buffer: &mut String, key: Arguments) {
    buffer.clear();
    let _ = buffer.write_fmt(key);
    if buffer.contains(char::is_whitespace) {
        *buffer = buffer.replace(char::is_whitespace, "_");
    }
}

/// Never empty, never a pagination path, and never a name that Windows reserves.
pub fn safe_slug(slug: String, identity: &str) -> String {
    if slug.is_empty() {
        return format!("{:08x}", fold::stable_hash(identity) >> 32);
    }
    let is_reserved =
        slug.len() <= 4 && pattern!("^(?:page|con|prn|aux|nul|com[0-9]|lpt[0-9])$").is_match(&slug);
    if is_reserved { slug + "-1" } else { slug }
}

pub fn allocate(kind: &impl Kind, lock: &Lock) -> Allocation {
    let Claims { entries, retired } = claim(kind, lock);
    let url_of = |at: usize| lock.entries[at].url();
    // Who holds each URL, as a page or as a redirect.
    let mut owners: FxHashMap<u64, usize> =
        FxHashMap::with_capacity_and_hasher(kind.count(), Default::default());
    let held = entries
        .iter()
        .enumerate()
        .filter_map(|(item, entry)| Some(((*entry)?, item)))
        .chain(retired.iter().copied());
    let claimed: Vec<usize> = held.clone().map(|(entry, _)| entry).collect();
    owners.extend(held.map(|(entry, item)| (lock.entries[entry].url_hash, item)));
    let mut former: Vec<(&str, usize)> =
        retired.iter().map(|(entry, item)| (url_of(*entry), *item)).collect();
    for (old, target) in lock.redirects.iter().filter(|(old, _)| old.starts_with(kind.folder())) {
        if let Some(&item) = owners
            .get(&fold::stable_hash(target))
            .filter(|_| !owners.contains_key(&fold::stable_hash(old)))
        {
            owners.insert(fold::stable_hash(old), item);
            former.push((old, item));
        }
    }
    let mut urls = Vec::with_capacity(kind.count());
    for (item, entry) in entries.iter().enumerate() {
        let entry = entry.map(|at| &lock.entries[at]);
        if let Some(entry) = entry.filter(|entry| !kind.has_outgrown(item, entry)) {
            urls.push(entry.url().to_owned());
            continue;
        }
        let slug = kind.slug(item);
        let slug = safe_slug(
            slug.clone(),
            &if slug.is_empty() { identity(kind, item) } else { String::new() },
        );
        let mut take = |url: &str| *owners.entry(fold::stable_hash(url)).or_insert(item) == item;
        let mut url = format!("{}{slug}/", kind.folder());
        let mut attempt = 0;
        while !take(&url) {
            let suffix = fold::stable_hash(&format!("{}{attempt}", identity(kind, item))) >> 48;
            url = format!("{}{slug}-{suffix:04x}/", kind.folder());
            // Items with one identity would otherwise all try the same suffixes in turn.
            attempt += if attempt == 0 { item + 1 } else { kind.count() };
        }
        former.extend(entry.map(|entry| (entry.url(), item)));
        urls.push(url);
    }
    let moved = former.into_iter().filter(|(old, item)| *old != urls[*item]);
    let redirects = moved.map(|(old, item)| (old.to_owned(), urls[item].clone())).collect();
    Allocation { urls, redirects, entries, claimed }
}

/// The strongest key, or all the keys where none is strong.
pub fn identity(kind: &impl Kind, item: usize) -> String {
    let mut keys = Vec::new();
    kind.keys(item, &mut |rank, key| keys.push((rank, key.to_string())));
    keys.sort();
    keys.truncate(if keys.first().is_some_and(|(rank, _)| *rank == 0) { 1 } else { 2 });
    keys.into_iter().map(|(_, key)| key).collect()
}

struct Claims {
    entries: Vec<Option<usize>>,
    /// Further entries that an item took over by a merge: (entry, item).
    retired: Vec<(usize, usize)>,
}

/// Matches items to entries, by strong keys before weak ones. A key that two share finds nothing.
fn claim(kind: &impl Kind, lock: &Lock) -> Claims {
    let mut claims = Claims { entries: vec![None; kind.count()], retired: Vec::new() };
    let Some(index) = lock.index(kind.folder()) else { return claims };
    let mut hits: Vec<(u8, usize, usize, u64)> = Vec::new();
    let mut finder: FxHashMap<u64, usize> =
        FxHashMap::with_capacity_and_hasher(index.len(), Default::default());
    let mut shared = FxHashSet::default();
    let mut buffer = String::new();
    for item in 0..kind.count() {
        kind.keys(item, &mut |rank, key| {
            spell(&mut buffer, key);
            let hash = fold::stable_hash(&buffer);
            if let Some(&Some(entry)) = index.get(&hash) {
                hits.push((rank, entry, item, hash));
                shared.extend((*finder.entry(hash).or_insert(item) != item).then_some(hash));
            }
        });
    }
    hits.sort_by_key(|(rank, ..)| *rank);
    let mut is_claimed = vec![false; lock.entries.len()];
    for (rank, entry, item, _) in hits.into_iter().filter(|(.., hash)| !shared.contains(hash)) {
        match claims.entries[item] {
            _ if is_claimed[entry] => continue,
            None => claims.entries[item] = Some(entry),
            Some(_) if rank < WEAK => claims.retired.push((entry, item)),
            Some(_) => continue,
        }
        is_claimed[entry] = true;
    }
    claims
}
