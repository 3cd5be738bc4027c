//! Gives each item the URL that the lock remembers for it, or else a new one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::identity::{Kind, identity};
use super::lock::{Entry, Lock};
use super::matching::{self, Matches};
use super::slugs::safe_slug;
use crate::text::fold;

/// The URLs of one kind of item.
#[derive(Clone)]
pub struct Allocation {
    pub urls: Vec<String>,
    /// From a retired URL to the current one.
    pub redirects: Vec<(String, String)>,
    /// For each item, its entry in the lock.
    pub entries: Vec<Option<usize>>,
    /// All entries that now belong to an item, the retired ones too.
    pub claimed: Vec<usize>,
}

pub fn allocate(kind: &impl Kind, lock: &Lock) -> Allocation {
    let mut matches = matching::find(kind, lock);
    prefer_fitting_urls(kind, lock, &mut matches);
    let mut allocator = Allocator::new(kind, lock);
    let claimed = allocator.hold_entries(&matches);
    allocator.hold_redirects();
    if kind.has_telling_urls() {
        allocator.hold_only_staying_pages(&matches.entries);
    }
    let mut urls = Vec::with_capacity(kind.count());
    for (item, entry) in matches.entries.iter().enumerate() {
        urls.push(allocator.choose_url(item, entry.map(|at| &lock.entries[at])));
    }
    let redirects = allocator.redirects(&urls);
    Allocation { urls, redirects, entries: matches.entries, claimed }
}

/// Of the URLs that a merge brings together, the one that fits the result lives on.
fn prefer_fitting_urls(kind: &impl Kind, lock: &Lock, matches: &mut Matches) {
    for (retired, item) in &mut matches.retired {
        if let Some(kept) = &mut matches.entries[*item]
            && lock.entries[*retired].url() == format!("{}{}/", kind.folder(), kind.slug(*item))
        {
            std::mem::swap(kept, retired);
        }
    }
}

/// Keeps track of who has which URL, while those of one kind are given out.
struct Allocator<'a, K> {
    kind: &'a K,
    lock: &'a Lock,
    /// From the hash of a URL to the item that holds it, as a page or as a redirect.
    owners: FxHashMap<u64, usize>,
    /// URLs that items had before, each with its item.
    former: Vec<(&'a str, usize)>,
}

impl<'a, K: Kind> Allocator<'a, K> {
    fn new(kind: &'a K, lock: &'a Lock) -> Self {
        let owners = FxHashMap::with_capacity_and_hasher(kind.count(), Default::default());
        Self { kind, lock, owners, former: Vec::new() }
    }

    /// Each item holds the URLs of its entries. Returns those entries.
    fn hold_entries(&mut self, matches: &Matches) -> Vec<usize> {
        let mut claimed = Vec::new();
        for (item, entry) in matches.entries.iter().enumerate() {
            if let Some(entry) = *entry {
                claimed.push(entry);
                self.owners.insert(self.lock.entries[entry].url_hash, item);
            }
        }
        for &(entry, item) in &matches.retired {
            claimed.push(entry);
            self.owners.insert(self.lock.entries[entry].url_hash, item);
            self.former.push((self.lock.entries[entry].url(), item));
        }
        claimed
    }

    /// Each item also holds the free URLs that redirect to one of its own.
    fn hold_redirects(&mut self) {
        for (old, target) in &self.lock.redirects {
            if old.starts_with(self.kind.folder())
                && let Some(&item) = self.owners.get(&fold::stable_hash(target))
                && !self.owners.contains_key(&fold::stable_hash(old))
            {
                self.owners.insert(fold::stable_hash(old), item);
                self.former.push((old, item));
            }
        }
    }

    /// Frees all other URLs. They become redirects if they are still free in the end.
    fn hold_only_staying_pages(&mut self, entries: &[Option<usize>]) {
        self.owners.clear();
        for (item, entry) in entries.iter().enumerate() {
            let Some(at) = *entry else { continue };
            let entry = &self.lock.entries[at];
            if !self.kind.has_outgrown(item, entry) {
                self.owners.insert(entry.url_hash, item);
            }
        }
    }

    /// Takes a URL if it is free. Returns whether the item holds it now.
    fn take(&mut self, url: &str, item: usize) -> bool {
        *self.owners.entry(fold::stable_hash(url)).or_insert(item) == item
    }

    /// `entry` is what the lock remembers of the item.
    fn choose_url(&mut self, item: usize, entry: Option<&'a Entry>) -> String {
        if let Some(entry) = entry
            && !self.kind.has_outgrown(item, entry)
        {
            return entry.url().to_owned();
        }
        let slug = self.slug(item);
        let url = format!("{}{slug}/", self.kind.folder());
        let is_own = self.take(&url, item);
        if let Some(entry) = entry {
            // A presenter whose new name is taken keeps the old URL.
            if !is_own && !self.kind.has_telling_urls() && !entry.is_provisional() {
                return entry.url().to_owned();
            }
            self.former.push((entry.url(), item));
        }
        if is_own { url } else { self.take_with_suffix(&slug, item) }
    }

    /// The item's identity is costly, and only an empty slug needs it.
    fn slug(&self, item: usize) -> String {
        let slug = self.kind.slug(item);
        let identity = if slug.is_empty() { identity(self.kind, item) } else { String::new() };
        safe_slug(slug, &identity)
    }

    /// For a slug that another item holds: the same, with four digits of a digest after it.
    fn take_with_suffix(&mut self, slug: &str, item: usize) -> String {
        let identity = identity(self.kind, item);
        let mut attempt = 0;
        loop {
            let suffix = fold::stable_hash(&format!("{identity}{attempt}")) >> 48;
            let url = format!("{}{slug}-{suffix:04x}/", self.kind.folder());
            if self.take(&url, item) {
                return url;
            }
            // Items with one identity would otherwise all try the same suffixes in turn.
            attempt += if attempt == 0 { item + 1 } else { self.kind.count() };
        }
    }

    /// From each former URL that is no page now to its item's current one.
    fn redirects(self, urls: &[String]) -> Vec<(String, String)> {
        let mut redirects = Vec::new();
        if self.former.is_empty() {
            return redirects;
        }
        let in_use: FxHashSet<&str> = urls.iter().map(String::as_str).collect();
        for (old, item) in self.former {
            if !in_use.contains(old) {
                redirects.push((old.to_owned(), urls[item].clone()));
            }
        }
        redirects
    }
}
