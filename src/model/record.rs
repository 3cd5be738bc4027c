//! One source's claims about one paper.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Kind, Work};
use crate::diagnostic::Place;
use crate::text::inline::{self, Dialect};
use crate::text::{extend_unique, fold, ids, privacy};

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

#[derive(Clone, Debug)]
pub struct Record {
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
}

impl Record {
    /// Gives every reader's fields one spelling.
    pub fn new(place: Place, key: Option<String>, format: Format, mut work: Work) -> Self {
        tidy(&mut work, format);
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
        Self { place, key, format, work: Arc::new(work), title_key, main_title_len, fingerprint }
    }

    /// Whether its DOI is a preprint's. A preprint's record may carry the published version's instead.
    pub fn has_preprint_doi(&self) -> bool {
        let is_registered_preprint =
            self.work.is_preprint() && matches!(self.format, Format::Crossref | Format::DataCite);
        self.work
            .doi
            .as_deref()
            .is_some_and(|doi| is_registered_preprint || ids::is_preprint_doi(doi))
    }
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
        let arxiv_doi = work.doi.as_ref().filter(|doi| doi.starts_with("10.48550/"));
        let places = [arxiv_doi, work.venue.as_ref(), work.volume.as_ref()];
        work.arxiv = places.into_iter().flatten().find_map(|text| ids::arxiv(text));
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
        let has_preprint_id =
            work.doi.as_deref().map_or(work.arxiv.is_some(), ids::is_preprint_doi);
        if has_preprint_id && matches!(work.kind, Kind::Other | Kind::Article | Kind::Preprint) {
            work.kind = Kind::Preprint;
            work.venue = work.arxiv.is_some().then(|| "arXiv".to_owned());
        }
    }
}
