//! Gives each item the URL that the lock remembers for it, or else a new one.

use std::fmt::{Arguments, Write};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lock::{Entry, Index, Lock};
use crate::text::{fold, pattern};

/// Receives an item's identity keys, each with its rank: 0 is the strongest.
pub type Keys<'a> = dyn FnMut(u8, Arguments) + 'a;

/// Emits the keys of the item with this index.
type KeysOf<'a> = dyn Fn(usize, &mut Keys) + Sync + 'a;

/// Keys from this rank on can find an item's entry, but never make a second entry a redirect to it.
pub const WEAK: u8 = 8;

/// One list of the catalog, as routing sees it.
pub trait Kind: Sync {
    fn folder(&self) -> &'static str;
    fn count(&self) -> usize;
    /// What the slug would be if there were no lock and no clash.
    fn slug(&self, item: usize) -> String;
    fn keys(&self, item: usize, emit: &mut Keys);

    /// Up to `most` further keys, which are tried only if `keys` leave entries over.
    fn traces(&self, _item: usize, _most: usize, _emit: &mut Keys) {}

    /// Keys that an older release gave it. They are tried as traces are, but never written.
    fn former_keys(&self, _item: usize, _emit: &mut Keys) {}

    /// The keys of the notes that go wherever it goes.
    fn notes(&self, _item: usize) -> &[u64] {
        &[]
    }

    /// Whether a URL belongs to the item that it describes, even if another had it before.
    /// A session's names its day.
    fn has_telling_urls(&self) -> bool {
        false
    }

    /// Whether its slug is made of too little to be worth keeping once more is known.
    fn is_provisional(&self, _item: usize) -> bool {
        false
    }

    /// Whether it should move from its remembered URL to its own slug, leaving a redirect.
    fn has_outgrown(&self, item: usize, entry: &Entry) -> bool {
        entry.is_provisional() && !self.is_provisional(item)
    }
}

#[derive(Clone)]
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
    if buffer.bytes().any(|byte| !byte.is_ascii_graphic()) {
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
    let Claims { mut entries, mut retired, .. } = claim(kind, lock);
    // Of the URLs that a merge brings together, the one that fits the result lives on.
    for (entry, item) in &mut retired {
        if let Some(kept) = entries[*item].as_mut().filter(|_| {
            lock.entries[*entry].url() == format!("{}{}/", kind.folder(), kind.slug(*item))
        }) {
            std::mem::swap(kept, entry);
        }
    }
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
    if kind.has_telling_urls() {
        // Only pages that stay hold their URLs. The rest become redirects, if they are still free then.
        owners.clear();
        for (item, entry) in entries.iter().enumerate() {
            if let Some(entry) =
                entry.map(|at| &lock.entries[at]).filter(|entry| !kind.has_outgrown(item, entry))
            {
                owners.insert(entry.url_hash, item);
            }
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
        // A presenter whose new name is taken keeps the old URL.
        if let Some(entry) =
            entry.filter(|entry| !kind.has_telling_urls() && !entry.is_provisional() && !take(&url))
        {
            urls.push(entry.url().to_owned());
            continue;
        }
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
    let in_use: FxHashSet<&str> = if former.is_empty() {
        FxHashSet::default()
    } else {
        urls.iter().map(String::as_str).collect()
    };
    let moved = former.into_iter().filter(|(old, _)| !in_use.contains(old));
    let redirects = moved.map(|(old, item)| (old.to_owned(), urls[item].clone())).collect();
    Allocation { urls, redirects, entries, claimed }
}

/// The strongest key, or all the keys where none is strong.
pub fn identity(kind: &impl Kind, item: usize) -> String {
    let mut keys = Vec::new();
    let mut add = |rank, key: Arguments| keys.push((rank, key.to_string()));
    kind.keys(item, &mut add);
    kind.traces(item, 1, &mut add);
    keys.sort();
    keys.truncate(if keys.first().is_some_and(|(rank, _)| *rank == 0) { 1 } else { 2 });
    keys.into_iter().map(|(_, key)| key).collect()
}

struct Claims {
    entries: Vec<Option<usize>>,
    /// Further entries that an item took over by a merge: (entry, item).
    retired: Vec<(usize, usize)>,
    is_claimed: Vec<bool>,
    /// How many entries of this kind are left.
    unclaimed: usize,
}

impl Claims {
    fn take(&mut self, hits: Vec<Hit>) {
        for Hit { rank, entry, item, .. } in hits {
            match self.entries[item] {
                _ if self.is_claimed[entry] => continue,
                None => self.entries[item] = Some(entry),
                Some(_) if rank < WEAK => self.retired.push((entry, item)),
                Some(_) => continue,
            }
            self.is_claimed[entry] = true;
            self.unclaimed -= 1;
        }
    }
}

/// A key of an item that the lock has too.
#[derive(Clone, Copy)]
struct Hit {
    rank: u8,
    entry: usize,
    item: usize,
    key: u64,
}

/// Matches items to entries, by strong keys before weak ones.
fn claim(kind: &impl Kind, lock: &Lock) -> Claims {
    let mut claims = Claims {
        entries: vec![None; kind.count()],
        retired: Vec::new(),
        unclaimed: 0,
        is_claimed: vec![false; lock.entries.len()],
    };
    let Some(folder) = lock.folder(kind.folder()) else { return claims };
    claims.unclaimed = folder.size;
    claims.take(hits(kind.count(), &|item, emit| kind.keys(item, emit), &folder.index));
    if claims.unclaimed > 0 {
        // Among what is left, a shared key may now be unique: one presenter's only slot that moved.
        let index = lock.index_of(kind.folder(), |entry| !claims.is_claimed[entry]);
        let leftover = |item: usize, emit: &mut Keys| {
            kind.traces(item, usize::MAX, emit);
            kind.former_keys(item, emit);
            if claims.entries[item].is_none() {
                kind.keys(item, emit);
            }
        };
        claims.take(hits(kind.count(), &leftover, &index));
    }
    claims
}

/// Strongest first. A key that two items share finds nothing.
fn hits(count: usize, keys: &KeysOf, index: &Index) -> Vec<Hit> {
    const CHUNK: usize = 1024;
    let of_chunk = |start: usize| {
        let (mut hits, mut buffer) = (Vec::new(), String::new());
        for item in start..count.min(start + CHUNK) {
            keys(item, &mut |rank, key| {
                spell(&mut buffer, key);
                let key = fold::stable_hash(&buffer);
                hits.extend(index.get(&key).copied().flatten().map(|entry| Hit {
                    rank,
                    entry,
                    item,
                    key,
                }));
            });
        }
        hits
    };
    let mut hits: Vec<Hit> =
        (0..count).into_par_iter().step_by(CHUNK).flat_map_iter(of_chunk).collect();
    hits.par_sort_unstable_by_key(|hit| hit.key);
    let own = hits
        .chunk_by(|a, b| a.key == b.key)
        .filter(|run| run.iter().all(|hit| hit.item == run[0].item));
    let mut hits: Vec<Hit> = own.flatten().copied().collect();
    hits.par_sort_unstable_by_key(|hit| (hit.rank, hit.item, hit.entry));
    hits
}
