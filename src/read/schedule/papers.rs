//! The papers and materials that a row's cells name.

use crate::config::{Column, Publish};
use crate::model::{Material, MaterialKind, Target, Work};
use crate::read::schedule::cell::{Cell, Part};
use crate::text::inline::{self, Dialect};
use crate::text::{extend_unique, fold, ids, is_among, links, pattern, squeeze, status};

/// Collects from the cells of one row.
pub struct Collector<'a> {
    pub file: &'a str,
    pub publish: Publish,
    pub works: Vec<Work>,
    pub materials: Vec<Material>,
}

/// Link words that say what kind of thing is linked, not which.
const PAPER_LABELS: &str = "paper pdf link here arxiv doi url article preprint html abs read \
    pubmed biorxiv openreview download";
const OTHER_LABELS: &str = "code github project website blog demo poster data page repo homepage";

impl Collector<'_> {
    /// Reads a Title or Paper cell, and returns its words without link labels.
    pub fn subject(&mut self, cell: &Cell, column: Column) -> String {
        let lines = lines(cell);
        let titles: Vec<String> = lines.iter().map(|line| self.line(line, column)).collect();
        titles.into_iter().filter(|title| !title.is_empty()).collect::<Vec<_>>().join("; ")
    }

    fn line(&mut self, parts: &[Part], column: Column) -> String {
        let (mut words, mut loose_words) = (String::new(), String::new());
        let (mut titled, mut untitled) = (Vec::new(), Vec::new());
        for part in parts {
            let is_label = part.link.is_some() && is_label(&part.text);
            let text = if is_label { "" } else { &part.text };
            let (text, identified) = without_ids(text, column);
            untitled.extend(identified.into_iter().filter(|_| part.link.is_none()));
            words.push_str(&text);
            // In "[Tides](…) by [Ida](…)", the second link is a home page.
            let is_credit = loose_words.trim_end().ends_with(" by") || loose_words.trim() == "by";
            match part
                .link
                .as_ref()
                .filter(|_| !is_credit)
                .and_then(|link| self.link(&part.text, link))
            {
                Some(work) if tidy(&text).is_empty() => untitled.push(work),
                Some(work) => titled.push(Work { title: self.title(&text), ..work }),
                None => loose_words.push_str(&text),
            }
        }
        // "Cancelled: snow" gives a reason, and "Tides (cancelled)" a paper.
        let is_reason =
            status::says_cancelled(loose_words.split([':', '(', ',']).next().unwrap_or_default())
                && untitled.is_empty();
        let is_title = !status::is_placeholder(&loose_words) && titled.is_empty() && !is_reason;
        match (&mut titled[..], &mut untitled[..]) {
            ([one], [other]) if other.url.is_none() || one.url.is_none() || !one.has_id() => {
                one.fill_from(other);
                untitled.clear();
            }
            (_, [one]) if is_title => one.title = self.title(&loose_words),
            (_, []) if is_title && column == Column::Paper => {
                titled.push(Work { title: self.title(&loose_words), ..Work::default() })
            }
            _ => {}
        }
        self.works.extend(titled.into_iter().chain(untitled));
        Some(tidy(&self.publish.scrub(&words)))
            .filter(|words| !status::is_placeholder(words))
            .unwrap_or_default()
    }

    fn title(&self, text: &str) -> crate::text::rich::Rich {
        inline::line(
            &status::without_cancellation(&tidy(&self.publish.scrub(text))),
            Dialect::Markup,
        )
    }

    /// The paper that a link leads to. Any other link becomes a material.
    fn link(&mut self, words: &str, address: &str) -> Option<Work> {
        let target = self.target(address)?;
        let label = fold::words(words);
        let kind = match &target {
            _ if label == "slides" || links::is_slides(address) => MaterialKind::Slides,
            _ if is_among(&label, "video recording talk") || links::is_video(address) => {
                MaterialKind::Recording
            }
            _ if is_among(&label, "notes summary") => MaterialKind::Notes,
            _ if is_among(&label, OTHER_LABELS) || links::is_meeting(address) => {
                MaterialKind::Other
            }
            Target::Web(url) => return Work::from_reference(url),
            Target::File(path) if path.to_lowercase().ends_with(".pdf") => {
                return Some(Work { local_pdf: Some(path.clone()), ..Work::default() });
            }
            Target::File(_) => MaterialKind::Notes,
        };
        let label = if is_among(&label, OTHER_LABELS) { squeeze(words) } else { String::new() };
        extend_unique(&mut self.materials, [Material { kind, label, target }]);
        None
    }

    fn target(&self, address: &str) -> Option<Target> {
        let web = links::web(&self.publish.scrub(address)).map(Target::Web);
        web.or_else(|| links::local(self.file, address).map(Target::File))
    }

    /// Reads the Link, DOI and PMID cells. One paper in each of them is one paper, which `title` names.
    pub fn references<'c>(&mut self, cells: impl Iterator<Item = (Column, &'c Cell)>, title: &str) {
        let mut found: Vec<Work> = Vec::new();
        for (column, cell) in cells {
            let before = self.works.len();
            self.subject(cell, column);
            let works: Vec<Work> = self.works.drain(before..).collect();
            match (&mut found[..], &works[..]) {
                ([known], [one]) if agree(known, one) => known.fill_from(one),
                _ => found.extend(works),
            }
        }
        let pairs_up = found.len() == self.works.len()
            && found.iter().zip(&self.works).all(|(a, b)| agree(a, b));
        if pairs_up {
            self.works.iter_mut().zip(&found).for_each(|(named, linked)| named.fill_from(linked));
        } else {
            // Links without words, beside titles without links, would list the same papers twice.
            self.works.retain(|work| found.len() <= 1 || work.reference().is_some());
            self.works.extend(found);
        }
        self.lend_title(title);
    }

    /// Takes only DOIs and arXiv links, from cells that are otherwise not about papers.
    pub fn identifiers<'c>(&mut self, cells: impl Iterator<Item = &'c Cell>, title: &str) {
        let addresses = cells.flat_map(|cell| &cell.parts).filter_map(|part| part.link.as_deref());
        self.works.extend(addresses.filter_map(Work::from_reference).filter(Work::has_id));
        self.lend_title(title);
    }

    fn lend_title(&mut self, title: &str) {
        if matches!(&self.works[..], [only] if only.title.is_empty()) {
            self.works[0].title = self.title(title);
        }
    }

    /// Reads a Slides, Recording or Notes cell, and returns the words that link to nothing.
    pub fn materials(&mut self, cell: &Cell, kind: MaterialKind) -> String {
        let text = cell.text();
        let is_path =
            pattern!(r"(?i)^[^:]+\.(?:pdf|pptx?|key|odp|mp4|webm|md|ipynb|png)$").is_match(&text);
        let bare_path =
            (is_path && cell.parts.iter().all(|part| part.link.is_none())).then_some(("", &text));
        let linked =
            cell.parts.iter().filter_map(|part| Some((part.text.as_str(), part.link.as_ref()?)));
        for (words, address) in linked.chain(bare_path) {
            let Some(target) = self.target(address) else { continue };
            let kind = match kind {
                MaterialKind::Notes
                    if links::is_slides(address) || fold::words(words) == "slides" =>
                {
                    MaterialKind::Slides
                }
                MaterialKind::Notes if links::is_video(address) => MaterialKind::Recording,
                kind => kind,
            };
            let label = if is_label(words) && !is_among(&fold::words(words), OTHER_LABELS) {
                String::new()
            } else {
                tidy(&self.publish.scrub(words))
            };
            extend_unique(&mut self.materials, [Material { kind, label, target }]);
        }
        let loose = cell.parts.iter().filter(|part| part.link.is_none() && !is_path);
        tidy(&loose.map(|part| part.text.as_str()).collect::<String>())
    }
}

fn agree(a: &Work, b: &Work) -> bool {
    let same = |a: &Option<String>, b: &Option<String>| a.is_none() || b.is_none() || a == b;
    same(&a.doi, &b.doi)
        && same(&a.arxiv, &b.arxiv)
        && same(&a.pmid, &b.pmid)
        && (a.has_id() || b.has_id() || same(&a.url, &b.url))
}

fn is_label(words: &str) -> bool {
    let is_generic = |word: &str| {
        [PAPER_LABELS, OTHER_LABELS, "slides video recording notes summary"]
            .iter()
            .any(|list| is_among(word, list))
    };
    let is_citation =
        pattern!(r"^\W*\w+ (?:et al\.?|(?:and|&) \w+),? \(?[0-9]{4}\W*$").is_match(words);
    is_citation
        || fold::words(words)
            .split_whitespace()
            .all(|word| is_generic(word) || word.len() == 1 && word.parse::<u8>().is_ok())
}

/// A line under a title that gives its authors or its venue.
fn is_byline(words: &str) -> bool {
    let byline = pattern!(
        r"^(?:by .*|.* et al\b.*|\(?\S+,? ['’]?[0-9]{2,4}\)?|(?:(?:\p{Lu}\S* ?){1,3}(?:, (?:and )?| and )){2,}(?:\p{Lu}\S* ?){1,3})$"
    );
    byline.is_match(words) && !words.contains(':')
}

/// The cell's parts, line by line.
fn lines(cell: &Cell) -> Vec<Vec<Part>> {
    let mut lines: Vec<Vec<Part>> = vec![Vec::new()];
    for part in &cell.parts {
        let pieces: Vec<&str> =
            if part.link.is_some() { vec![&part.text] } else { part.text.split('\n').collect() };
        for (index, piece) in pieces.into_iter().enumerate() {
            lines.extend((index > 0).then(Vec::new));
            lines.last_mut().into_iter().for_each(|line| {
                line.push(Part { text: piece.to_owned(), link: part.link.clone() })
            });
        }
    }
    // A line without words of its own, or one that goes on in lower case, belongs to the line above.
    let mut joined: Vec<Vec<Part>> = Vec::new();
    for line in lines {
        let own = line.iter().filter(|part| part.link.is_none() || !is_label(&part.text));
        let words = tidy(
            &without_ids(&own.map(|part| part.text.as_str()).collect::<String>(), Column::Title).0,
        );
        let is_linked = |line: &[Part]| line.iter().any(|part| part.link.is_some());
        let continues =
            words.is_empty() || !is_linked(&line) && words.starts_with(char::is_lowercase);
        if !joined.is_empty() && !is_linked(&line) && is_byline(&words) {
            continue;
        }
        match joined.last_mut().filter(|above| continues && !is_linked(above)) {
            Some(above) => {
                above.extend([Part { text: " ".to_owned(), link: None }].into_iter().chain(line))
            }
            None => joined.push(line),
        }
    }
    joined
}

/// The text without the identifiers typed in it, and the works they name.
fn without_ids(text: &str, column: Column) -> (String, Vec<Work>) {
    if column == Column::Pmid || column == Column::Link && text.trim().len() >= 7 {
        let numbers: Option<Vec<String>> =
            text.split([',', ';', ' ']).filter(|id| !id.is_empty()).map(ids::bare_pmid).collect();
        if let Some(numbers) = numbers {
            return (
                String::new(),
                numbers
                    .into_iter()
                    .map(|pmid| Work { pmid: Some(pmid), ..Work::default() })
                    .collect(),
            );
        }
    }
    let identifier = pattern!(
        r"(?i)\b(?:(?:doi:? *)?10\.[0-9]{4,9}/\S+|arxiv: *\S+|pmid:? *[0-9]+|[0-9]{2}(?:0[1-9]|1[0-2])\.[0-9]{4,5}(?:v[0-9]+)?\b)"
    );
    // A spreadsheet takes 2005.14160 for a number, and drops its last zeros.
    let text = &*match pattern!(r"^\s*((?:1[5-9]|[23][0-9])(?:0[1-9]|1[0-2])\.[0-9]{2,4})\s*$")
        .captures(text)
    {
        Some(number) => format!("{:0<10}", &number[1]),
        None => text.to_owned(),
    };
    let works =
        identifier.find_iter(text).filter_map(|id| Work::from_reference(id.as_str())).collect();
    (identifier.replace_all(text, "").into_owned(), works)
}

/// Without the brackets, list marks and quotes that are left around a title.
fn tidy(text: &str) -> String {
    let text =
        pattern!(r"[(\[][\s,;|/]*[)\]]|[(\[]\s*$|^\s*(?:[0-9][.)]|[•*-])\s").replace_all(text, " ");
    let text = squeeze(&text);
    let text = text.trim_matches([' ', ',', ';', ':', '-', '–', '—', '|', '/', '&']);
    let unquoted = pattern!(r#"^["“]([^"“”]*)["”]$"#).replace(text, "$1");
    if unquoted == "and" || !unquoted.contains(char::is_alphanumeric) {
        String::new()
    } else {
        unquoted.into_owned()
    }
}
