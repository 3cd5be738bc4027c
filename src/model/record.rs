//! One source's claims about one paper.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::work::{Kind, Work};
use crate::diagnostic::Place;
use crate::ident::{ArxivId, Doi};
use crate::markup::inline::{self, Dialect};
use crate::text::{extend_unique, fold, privacy};

/// Where a record came from, most trusted first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Format {
    Note,
    Crossref,
    Csl,
    DataCite,
    Nbib,
    Bibtex,
    Ris,
    BibBase,
    Spreadsheet,
    Arxiv,
    OpenAlex,
    SemanticScholar,
    /// An event with an abstract.
    Talk,
    /// A link, an identifier or a title in a schedule.
    Link,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Crossref => "Crossref",
            Self::Csl => "CSL-JSON",
            Self::DataCite => "DataCite",
            Self::Nbib => "PubMed",
            Self::Bibtex => "BibTeX",
            Self::Ris => "RIS",
            Self::BibBase => "BibBase",
            Self::Spreadsheet => "spreadsheet",
            Self::Arxiv => "arXiv",
            Self::OpenAlex => "OpenAlex",
            Self::SemanticScholar => "Semantic Scholar",
            Self::Talk => "calendar",
            Self::Link => "schedule",
        }
    }

    /// Whether it only points at a paper that a real record may describe.
    pub fn is_pointer(self) -> bool {
        matches!(self, Self::Note | Self::Link)
    }
}

/// The same for every copy of a record, and in every run. Records share one only if they stand on
/// one line and say the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordId(u64);

#[derive(Clone, Debug)]
pub struct Record {
    pub id: RecordId,
    pub place: Place,
    pub key: Option<String>,
    pub format: Format,
    pub work: Arc<Work>,
    /// The title, folded without spaces.
    pub title_key: String,
    /// How much of `title_key` comes before a subtitle.
    pub main_title_len: usize,
    /// Of the content alone, so that results do not depend on the order of files.
    pub fingerprint: u64,
    /// A digest of all that it says but its abstract and its references.
    pub outline: u64,
}

impl Record {
    /// Gives every reader's fields one spelling.
    pub fn new(place: Place, key: Option<String>, format: Format, mut work: Work) -> Self {
        tidy(&mut work, format);
        let outline = outline(&mut work, format, &key);
        let title = work.title.plain();
        let title_key = fold::title_key(title);
        let main_title_len = match title.find([':', '—']) {
            Some(end) => fold::title_key(&title[..end]).len(),
            None => title_key.len(),
        };
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        (format, &work).hash(&mut hasher);
        if work.title.is_empty() && work.reference().is_none() {
            key.hash(&mut hasher);
        }
        let fingerprint = hasher.finish();
        (&place, &key).hash(&mut hasher);
        work.extras.hash_all(&mut hasher);
        let id = RecordId(hasher.finish());
        Self {
            id,
            place,
            key,
            format,
            work: Arc::new(work),
            title_key,
            main_title_len,
            fingerprint,
            outline,
        }
    }

    /// Whether its DOI is a preprint's. A preprint's record may carry the published version's instead.
    pub fn has_preprint_doi(&self) -> bool {
        let is_registered_preprint =
            self.work.is_preprint() && matches!(self.format, Format::Crossref | Format::DataCite);
        self.work.doi.as_ref().is_some_and(|doi| is_registered_preprint || doi.is_of_preprint())
    }
}

/// The two fields are set aside for a moment, so that any other counts, even one that is added later.
fn outline(work: &mut Work, format: Format, key: &Option<String>) -> u64 {
    let summary = std::mem::take(&mut work.summary);
    let references = std::mem::take(&mut work.references);
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    (format, key, &*work).hash(&mut hasher);
    work.extras.hash_all(&mut hasher);
    work.summary = summary;
    work.references = references;
    hasher.finish()
}

fn tidy(work: &mut Work, format: Format) {
    if format != Format::Note {
        work.title = std::mem::take(&mut work.title).without_full_stop();
    }
    work.authors.retain(|author| !author.name.family.is_empty());
    work.authors.shrink_to_fit();
    work.year = work.year.filter(|year| (1..=2999).contains(year));
    work.pages = work.pages.take().map(|pages| {
        let ends = pages.split(['-', '–', '—']).map(str::trim).filter(|end| !end.is_empty());
        ends.collect::<Vec<_>>().join("–")
    });
    work.pages.take_if(|pages| pages.is_empty());
    let keywords = std::mem::take(&mut work.keywords).into_iter();
    let keywords = keywords.map(|word| word.trim().trim_end_matches('.').to_owned());
    let is_keyword = |word: &String| word.len() <= 100 && word.contains(char::is_alphabetic);
    extend_unique(&mut work.keywords, keywords.filter(is_keyword).take(200));
    if work.summary.plain().contains('@') {
        let public = privacy::without_emails(work.summary.plain());
        if public != work.summary.plain() {
            work.summary = inline::prose(&public, Dialect::Markup);
        }
    }
    recognise_preprint(work);
}

fn recognise_preprint(work: &mut Work) {
    if work.arxiv.is_none() {
        let arxiv_doi = work.doi.as_ref().filter(|doi| doi.is_of_arxiv());
        let places = [arxiv_doi.map(|doi| &**doi), work.venue.as_deref(), work.volume.as_deref()];
        work.arxiv = places.into_iter().flatten().find_map(ArxivId::find);
    }
    let starts = |text: &str, word: &str| {
        text.get(..word.len()).is_some_and(|t| t.eq_ignore_ascii_case(word))
    };
    let venue = work.venue.as_deref().unwrap_or_default();
    if starts(venue, "arxiv")
        || venue.eq_ignore_ascii_case("corr")
        || starts(venue, "computing research repository")
    {
        work.venue = Some("arXiv".to_owned());
        work.volume.take_if(|volume| volume.starts_with("abs/"));
        work.kind = Kind::Preprint;
    } else if starts(venue, "biorxiv") || starts(venue, "medrxiv") {
        work.kind = Kind::Preprint;
    } else if venue.is_empty() && !work.authors.is_empty() {
        let has_preprint_id = work.doi.as_ref().map_or(work.arxiv.is_some(), Doi::is_of_preprint);
        if has_preprint_id && matches!(work.kind, Kind::Other | Kind::Article | Kind::Preprint) {
            work.kind = Kind::Preprint;
            work.venue = work.arxiv.is_some().then(|| "arXiv".to_owned());
        }
    }
}
