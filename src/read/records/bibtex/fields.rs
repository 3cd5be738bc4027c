//! What the fields of a BibTeX entry mean.

use crate::diagnostic::Place;
use crate::ident::{ArxivId, Doi, SitePath, ids, known_venues, links};
use crate::markup::inline::{self, Dialect};
use crate::markup::tex;
use crate::model::{BibtexForm, Companion, Extras, Kind, Mention, Work};
use crate::phrase::{dates, names};
use crate::read::records::cited;
use crate::text::vocabulary::Vocabulary;
use crate::text::{filled, fold, listed, pattern, split_keywords, squeeze};

/// The fields that a work is made of.
static MEANT: Vocabulary = Vocabulary::new("bibtex.meant");

/// The fields that are only copied into exports.
const COPIED: [&str; 17] = [
    "edition",
    "series",
    "chapter",
    "type",
    "howpublished",
    "organization",
    "institution",
    "address",
    "location",
    "month",
    "articleno",
    "numpages",
    "eid",
    "isbn",
    "issn",
    "primaryclass",
    "urldate",
];

/// The links that al-folio's bibliographies have, each with the theme's word for it.
const COMPANIONS: [(&str, &str); 7] = [
    ("code", "code"),
    ("slides", "slides"),
    ("poster", "poster"),
    ("video", "recording"),
    ("supp", "supplement"),
    ("blog", "blog"),
    ("website", "project"),
];

/// Everything else, `annote` included, is never looked at and so cannot be published.
pub fn is_read(field: &str) -> bool {
    MEANT.has(field) || is_extra(field)
}

/// Whether a field is read, but the paper is the same without it.
pub fn is_extra(field: &str) -> bool {
    let is_listed = COPIED.contains(&field)
        || COMPANIONS.iter().any(|(name, _)| *name == field)
        || matches!(field, "abbr" | "html");
    is_listed && !MEANT.has(field)
}

/// An entry whose macros are expanded.
pub struct Entry {
    pub place: Place,
    pub kind: String,
    pub key: String,
    pub fields: Vec<(String, String)>,
}

impl Entry {
    /// The first value of a field that is not empty, as it is written.
    pub fn get(&self, name: &str) -> Option<&str> {
        let values = self.fields.iter().filter(|(field, _)| field == name);
        values.map(|(_, value)| value.trim()).find(|value| !value.is_empty())
    }

    /// The first of these fields that has a value, as text.
    fn text(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| filled(&inline::plain(self.get(name)?, Dialect::Tex)))
    }

    fn verbatim(&self, name: &str) -> Option<String> {
        Some(verbatim(self.get(name)?))
    }

    /// The people in a field, and whether they end in "and others".
    fn people(&self, name: &str) -> (Vec<Mention>, bool) {
        let mut list = self.get(name).unwrap_or_default();
        // Web of Science braces every value twice, which must not make a list into one group.
        let is_braced_twice = self.get("year").is_some_and(|year| year.starts_with('{'));
        if is_braced_twice && list.contains(',') && list.matches('{').count() == 1 {
            list = list.strip_prefix('{').and_then(|list| list.strip_suffix('}')).unwrap_or(list);
        }
        let (names, has_others) = names::parse_list(list, Dialect::Tex);
        (names.into_iter().map(Mention::new).collect(), has_others)
    }
}

/// The paper that an entry describes.
pub fn work(entry: &Entry) -> Work {
    let (authors, et_al) = entry.people("author");
    let kind = Kind::named(&entry.kind);
    let mut work = Work {
        kind,
        title: inline::line(entry.get("title").unwrap_or_default(), Dialect::Tex),
        // The editors of a volume are no part of citing one paper in it.
        editors: if kind == Kind::Conference && !authors.is_empty() {
            Vec::new()
        } else {
            entry.people("editor").0
        },
        authors,
        et_al,
        year: ["year", "date"].iter().find_map(|name| year(entry.get(name)?)),
        venue: venue(entry),
        event: entry.text(&["eventtitle"]),
        volume: entry.text(&["volume"]),
        issue: entry.text(&["number", "issue"]),
        pages: entry.text(&["pages"]),
        publisher: entry.text(&["publisher", "school", "institution"]),
        doi: entry.verbatim("doi").and_then(|doi| Doi::find(&doi)),
        arxiv: arxiv(entry),
        pmid: pmid(entry),
        pdf: entry.verbatim("pdf").and_then(|address| links::web(&address)),
        local_pdf: local_pdf(entry),
        summary: inline::prose(entry.get("abstract").unwrap_or_default(), Dialect::Tex),
        keywords: keywords(entry),
        extras: extras(entry),
        ..Work::default()
    };
    if let Some(subtitle) = entry.get("subtitle") {
        work.title.append(": ", &inline::line(subtitle, Dialect::Tex));
    }
    if work.event.is_none() && kind == Kind::Conference {
        work.event = event_in_series(entry);
    }
    add_addresses(&mut work, entry);
    work.set_pmc(entry.get("pmcid").unwrap_or_default());
    for line in entry.get("cited-references").unwrap_or_default().lines() {
        work.references.extend(cited::of_web_of_science(&line.replace(['{', '}', '\\'], "")));
    }
    work.references.extend(cited::of_scopus(&entry.text(&["references"]).unwrap_or_default()));
    // Some exports put the arXiv id where the pages belong.
    if work.pages.as_deref().and_then(ArxivId::find).is_some() {
        work.pages = None;
    }
    if kind == Kind::Other
        && entry.get("note").is_some_and(|note| note.eq_ignore_ascii_case("talk"))
    {
        work.kind = Kind::Talk;
    }
    work
}

/// The ACM names the meeting in `series`: "SOSP '21".
fn event_in_series(entry: &Entry) -> Option<String> {
    entry.text(&["series"]).filter(|series| pattern!(r"^\S+ ['’]?[0-9]{2,4}$").is_match(series))
}

/// Fills in the URL and the identifiers that the work lacks, from the fields that may hold them.
fn add_addresses(work: &mut Work, entry: &Entry) {
    for line in entry.get("note").unwrap_or_default().lines() {
        work.set_ids_from_note(&verbatim(line));
    }
    for field in ["url", "ee", "html"] {
        work.set_url(&entry.verbatim(field).unwrap_or_default());
    }
    for text in [entry.verbatim("howpublished"), own_note(entry)].iter().flatten() {
        if let Some((_, address)) = links::find_all(text).next() {
            work.set_url(address);
        }
    }
}

/// A URL or an identifier: TeX's escapes go, and no typography comes in.
fn verbatim(value: &str) -> String {
    if !value.contains(['\\', '{', '\n']) {
        return value.to_owned();
    }
    let mut value = value.replace("\\url", "");
    for (name, sign) in
        [("textunderscore", "_"), ("textasciitilde", "~"), ("textless", "<"), ("textgreater", ">")]
    {
        value = value.replace(name, sign);
    }
    pattern!(r"[\\{}$]|\s*\n\s*").replace_all(&value, "").into_owned()
}

fn venue(entry: &Entry) -> Option<String> {
    let journal = entry.get("journal").unwrap_or_default().trim_matches(['{', '}', ' ']);
    if journal.starts_with('\\')
        && let Some(known) = known_venues::of_macro(journal)
    {
        return Some(known.name.to_owned());
    }
    if let Some(venue) = entry.text(&["journal", "journaltitle", "booktitle"]) {
        return Some(venue);
    }
    // It may as well say "Online" or "Personal communication".
    let how = entry.text(&["howpublished"])?;
    let is_venue = listed!("bibtex.venues").is_in(&fold::words(&how))
        || known_venues::named(how.trim_end_matches(|c: char| !c.is_alphabetic())).is_some();
    (is_venue && links::find_all(&how).next().is_none()).then_some(how)
}

fn extras(entry: &Entry) -> Extras {
    let mut extras = Extras { venue_short: entry.text(&["abbr"]), ..Extras::default() };
    extras.categories.extend(entry.text(&["primaryclass"]));
    for (field, kind) in COMPANIONS {
        if let Some(url) = links::web(&entry.verbatim(field).unwrap_or_default()) {
            extras.companions.push(Companion { kind, url });
        }
    }
    let mut fields = Vec::new();
    for name in COPIED {
        if let Some(text) = entry.text(&[name]) {
            fields.push((name, text));
        }
    }
    let title = entry.get("title").filter(|title| title.contains('{') && tex::is_portable(title));
    extras.bibtex =
        Some(Box::new(BibtexForm { kind: entry.kind.clone(), title: title.map(squeeze), fields }));
    extras
}

/// A year by itself, or the first number of three or four digits: "c. 2026", "2026-03".
fn year(text: &str) -> Option<i16> {
    const EARLIEST: i16 = 100;
    if let Ok(year) = text.parse()
        && year >= EARLIEST
    {
        return Some(year);
    }
    match pattern!(r"\b[0-9]{3,4}\b").find(text) {
        Some(number) => number.as_str().parse().ok(),
        None => dates::year_in(text),
    }
}

/// The note, if it says where this work is rather than speaking of another.
fn own_note(entry: &Entry) -> Option<String> {
    entry.verbatim("note").filter(|note| ids::leads_with_id(note))
}

/// The archive that `eprint` is an identifier in, in lower case.
fn archive(entry: &Entry) -> Option<String> {
    entry.get("archiveprefix").or(entry.get("eprinttype")).map(str::to_lowercase)
}

fn arxiv(entry: &Entry) -> Option<ArxivId> {
    let is_on_arxiv = archive(entry).is_none_or(|archive| archive.contains("arxiv"));
    let eprint = if is_on_arxiv { entry.verbatim("eprint") } else { None };
    let eprint = eprint.or_else(|| entry.verbatim("arxiv")).or_else(|| entry.verbatim("arxivid"));
    let stated =
        eprint.and_then(|id| ArxivId::bare(id.split(' ').next()?).or_else(|| ArxivId::find(&id)));
    stated.or_else(|| ArxivId::find(entry.get("pages")?))
}

fn pmid(entry: &Entry) -> Option<String> {
    let mut stated = entry.get("pmid");
    if stated.is_none() && archive(entry).as_deref() == Some("pubmed") {
        stated = entry.get("eprint");
    }
    stated.and_then(ids::bare_pmid).or_else(|| ids::pmid(&entry.key))
}

/// JabRef and Zotero write `description:path:type`, several of them parted by semicolons.
fn local_pdf(entry: &Entry) -> Option<SitePath> {
    let files =
        entry.get("file").or(entry.get("pdf").filter(|address| !address.contains("://")))?;
    let path = files.split([';', ':']).rfind(|part| part.to_lowercase().ends_with(".pdf"))?;
    // An absolute path is of the exporter's computer.
    if path.starts_with(['/', '\\']) {
        return None;
    }
    entry.place.file.linked(path)
}

fn keywords(entry: &Entry) -> Vec<String> {
    let lists = entry.fields.iter().filter(|(name, _)| name.contains("keyword"));
    lists.flat_map(|(_, list)| split_keywords(&inline::plain(list, Dialect::Tex))).collect()
}
