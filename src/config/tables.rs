//! The tables of `site.toml`, such as `[meeting]` and `[[people]]`.

use serde::Deserialize;

use super::values::{Colour, Day, Days, Hours, Minutes, OneDay};
use crate::text::pattern;

/// `[meeting]`: what holds for a session unless the schedule says otherwise.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct UsualMeeting {
    pub day: Option<Day>,
    pub time: Option<Hours>,
    pub duration: Option<Minutes>,
    pub location: Option<String>,
}

/// What stays private unless it is switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Publish {
    pub emails: bool,
    pub meeting_passwords: bool,
    pub private_events: bool,
    pub attendees: bool,
    pub grades: bool,
    pub pdfs: bool,
    pub hidden_rows: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    pub accent: Option<Colour>,
    /// A file in `static/`.
    pub logo: Option<String>,
}

impl Theme {
    /// The logo's path below `static/`, however it was typed.
    pub fn logo_in_static(&self) -> Option<&str> {
        Some(self.logo.as_deref()?.trim_start_matches('/').trim_start_matches("static/"))
    }
}

/// `[[nav]]`: a further link in the navigation.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NavLink {
    pub name: String,
    pub url: String,
}

/// `[[topics]]`: a topic, and the terms that put a paper under it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TopicRule {
    pub name: String,
    #[serde(default, rename = "match")]
    pub terms: Vec<String>,
}

/// `[[people]]`: the names that mean one person.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PersonRule {
    pub name: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    pub orcid: Option<String>,
    /// If given, the name means this person on these papers only.
    #[serde(default)]
    pub papers: Vec<String>,
    /// If given, the name means this presenter on these days only.
    #[serde(default)]
    pub sessions: Vec<Days>,
}

/// `[[venues]]`: the names that mean one venue.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VenueRule {
    pub name: String,
    pub short: Option<String>,
    #[serde(default)]
    pub aliases: Vec<String>,
}

impl VenueRule {
    /// Its name, its aliases and its short name.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.aliases).chain(&self.short)
    }
}

/// Papers are named by DOI, arXiv id, PMID, BibTeX key or title.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PaperRule {
    pub same: Vec<String>,
    pub different: Vec<String>,
}

/// `[[remote]]`: a calendar, a sheet or a library that `fetch` copies into the site.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remote {
    /// What the saved copy is called.
    pub name: String,
    pub url: Option<String>,
    /// The environment variable that holds a secret URL.
    pub url_env: Option<String>,
    /// A Zotero library or collection: "groups/ID" or "groups/ID/collections/KEY".
    pub zotero: Option<String>,
    /// Where members change it: the sheet, or the form that fills it.
    pub edit_url: Option<String>,
}

impl Remote {
    /// The part of the API's path that names its Zotero library. A pasted address gives it too.
    pub fn zotero_path(&self) -> Option<String> {
        // "groups/12/collections/AB3" or "https://www.zotero.org/groups/12/tides/items/CD4/library".
        // An item is only what was selected in the browser. A tag or a search would narrow the
        // library, which cannot be followed, so such an address is refused.
        let form = pattern!(
            r"(?x) ^(?:https://(?:www\.|api\.)?zotero\.org)? /?((?:groups|users)/[0-9]+) (?:/[\w%.-]+)??
            (/collections/[A-Z0-9]+)?
            (?:/(?:items|attachment|note)/[A-Z0-9,]+)*
            (?:/(?:library|collection|items|item-list|item-details|reader))? /?$"
        );
        let found = form.captures(self.zotero.as_deref()?.trim())?;
        Some(format!("{}{}", &found[1], found.get(2).map_or("", |part| part.as_str())))
    }
}

/// `[[terms]]`: the name of the sessions from one day to another.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TermRule {
    pub name: String,
    pub from: OneDay,
    pub to: OneDay,
}

/// How another generator laid out the site's pages. It is found out, and never set.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct OldPages {
    /// The files and addresses that its menu names, without their endings.
    pub menu: Vec<String>,
    /// Whether its menu had every titled page at the top.
    pub lists_top: bool,
    /// Whether its menu had every page.
    pub lists_all: bool,
    /// Whether its pages were those in `docs/`.
    pub is_in_docs: bool,
    /// Whether a `password` in a page's front matter locked that page, whatever the page is about.
    pub has_locks: bool,
    /// The pages that its settings kept off the site, as `.gitignore` would name them.
    pub hidden: Vec<String>,
    /// For some folders, whether their pages were published if they did not say so themselves.
    pub published: Vec<(String, bool)>,
    /// For each of Hugo's sections that has one, the form of its pages' addresses.
    pub section_forms: Vec<(String, String)>,
    /// The form of its posts' addresses, if it was Jekyll. Empty for the usual one.
    pub permalink: Option<String>,
    /// Whether `a.md` was at `a/`, and not at `a.html`.
    pub has_folders: bool,
}
