//! Listings that are judged and dated together: those of one shape in one file, or a folder of posts.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::Place;
use crate::model::Shape;
use crate::read::schedule::draft::{Draft, Understood};
use crate::read::schedule::listing::Purpose;
use crate::read::schedule::meanings::words;
use crate::read::schedule::when::date_field::{self, DateField};
use crate::read::schedule::when::dated_names;
use crate::text::tally::{FEW, counts, share};
use crate::text::{listed, pattern, vocabulary};

pub struct Family<'a> {
    pub shape: Shape,
    /// Its file, or its folder with a closing slash.
    pub path: String,
    /// Whether its file is also one of several posts.
    pub is_inside_post: bool,
    pub listings: Vec<&'a Understood>,
}

impl<'a> Family<'a> {
    pub fn drafts(&self) -> impl Iterator<Item = &'a Draft> {
        self.listings.iter().flat_map(|listing| &listing.drafts)
    }

    pub fn has_known_headers(&self) -> bool {
        self.listings.iter().any(|listing| listing.has_known_headers)
    }

    /// The share of its entries that stand in listings with some quality.
    pub fn share_of(&self, has_it: fn(&Understood) -> bool) -> f32 {
        let with = self.listings.iter().filter(|listing| has_it(listing));
        share(with.map(|listing| listing.drafts.len()).sum(), self.drafts().count())
    }

    pub fn dates(&self) -> Vec<&'a DateField> {
        self.drafts().map(|draft| &draft.date).collect()
    }

    /// The same family without any listing.
    pub fn emptied(&self) -> Self {
        Self { path: self.path.clone(), listings: Vec::new(), ..*self }
    }

    /// Takes out some of its listings, as a family of their own.
    pub fn split_off(&mut self, is_wanted: impl Fn(&Understood) -> bool) -> Self {
        let (wanted, others) = self.listings.iter().partition(|listing| is_wanted(listing));
        self.listings = others;
        Self { listings: wanted, ..self.emptied() }
    }

    /// Whether another generator made its pages, from sources that may be among `files`.
    pub fn is_output(&self, files: &BTreeSet<&str>) -> bool {
        if self.listings.iter().all(|listing| listing.is_generated) {
            return true;
        }
        let Some(stem) = self.path.strip_suffix(".html") else { return false };
        ["md", "org", "qmd", "Rmd", "rst"]
            .iter()
            .any(|ending| files.contains(format!("{stem}.{ending}").as_str()))
    }

    /// Where a note on it points: at its first listing, or at its folder.
    pub fn place(&self) -> Place {
        match self.listings.first() {
            Some(listing) if !self.shape.is_file_each() || self.path.is_empty() => {
                listing.place.clone()
            }
            _ => Place::file(self.path.as_str()),
        }
    }
}

/// The families of a site, those whose word counts most first.
pub fn group<'a>(listings: &[&'a Understood]) -> Vec<Family<'a>> {
    let mut families: BTreeMap<(Shape, String), Family> = BTreeMap::new();
    for listing in listings.iter().filter(|listing| listing.purpose != Purpose::Readings) {
        let shape = listing.shape;
        let path = if shape.is_file_each() {
            folder_of(&listing.place.file)
        } else {
            listing.place.file.to_string()
        };
        let key = if shape.is_file_each() { folder_key(&listing.place.file) } else { path.clone() };
        let family = families.entry((shape, key)).or_insert(Family {
            shape,
            path,
            is_inside_post: false,
            listings: Vec::new(),
        });
        family.listings.push(listing);
    }
    drop_dates_of_posts(&mut families, listings);
    let mut parted = Vec::new();
    for family in families.into_values() {
        if family.shape == Shape::Post {
            parted.extend(by_kind(family).into_iter().flat_map(by_time));
        } else {
            parted.push(family);
        }
    }
    parted
}

/// Parts the posts that are called after meetings from the other posts of their folder.
fn by_kind(mut posts: Family) -> Vec<Family> {
    let named = posts.split_off(is_called_meeting);
    if named.listings.len() < FEW || posts.listings.len() < FEW {
        posts.listings.extend(named.listings);
        posts.listings.sort_by_key(|post| &post.place);
        return vec![posts];
    }
    vec![named, posts]
}

/// Whether a post's own name, tags or title say that it is about a meeting.
pub fn is_called_meeting(post: &Understood) -> bool {
    let own_name = &post.place.file[folder_of(&post.place.file).len()..];
    let words =
        vocabulary::folded(&format!("{own_name} {} {}", post.page_title, post.headings.join(" ")));
    words::is_of_group(&words) || listed!("posts.of_meeting").is_in(&words)
}

/// Parts off the posts that came years before the rest, as a theme's samples do.
fn by_time(mut posts: Family) -> Vec<Family> {
    /// A group seldom pauses for more years.
    const LONGEST_PAUSE: i16 = 2;
    // Such dates are not read yet, and their days would pass for years.
    if date_field::is_year_first(posts.drafts().map(|draft| draft.date.text.as_str())) {
        return vec![posts];
    }
    let year_of = |post: &Understood| post.drafts.first()?.date.likely_year();
    let years: BTreeSet<i16> = posts.listings.iter().filter_map(|post| year_of(post)).collect();
    let mut parts = Vec::new();
    for (year, next) in years.iter().zip(years.iter().skip(1)) {
        if next - year > LONGEST_PAUSE {
            parts.push(posts.split_off(|post| year_of(post).is_some_and(|own| own <= *year)));
        }
    }
    parts.push(posts);
    parts
}

/// The one dated heading or line of a post is the post's own date, and so no family.
fn drop_dates_of_posts(families: &mut BTreeMap<(Shape, String), Family>, listings: &[&Understood]) {
    let mut posts: BTreeSet<&str> = listings
        .iter()
        .filter(|listing| listing.shape == Shape::Post)
        .map(|listing| &*listing.place.file)
        .collect();
    posts.retain(|file| !families.contains_key(&(Shape::Table, (*file).to_owned())));
    let siblings = counts(posts.iter().map(|file| folder_key(file)));
    families.retain(|(shape, file), family| {
        family.is_inside_post = posts.contains(file.as_str()) && siblings[&folder_key(file)] >= FEW;
        let dates: BTreeSet<&String> = family.drafts().map(|draft| &draft.date.text).collect();
        !matches!(shape, Shape::Headings | Shape::List)
            || dates.len() > 1
            || family.listings.iter().any(|listing| listing.is_called_for())
            || !posts.contains(file.as_str())
    });
}

/// The folder that holds a post and its siblings: "talks/" for "talks/tides/index.md" too.
pub fn folder_of(file: &str) -> String {
    if let Some(named) = dated_names::read(file) {
        return named.folder;
    }
    pattern!(r"(?i)(?:[^/]+/_?(?:index|readme)\.\w+|[^/]+)$").replace(file, "").into_owned()
}

/// What the files of one run of posts have in common. The folders fall2025/ and spring2026/ hold one run.
pub fn folder_key(file: &str) -> String {
    without_term(&folder_of(file))
}

pub fn without_term(path: &str) -> String {
    pattern!(r"(?i)[0-9_ -]|spring|summer|fall|autumn|winter").replace_all(path, "").into_owned()
}
