//! The papers that an entry's titles and links name.

use super::facts::Fact;
use super::{asides, credits, titles};
use crate::ident::{SitePath, hosts, links, paper_links};
use crate::markup::inline::{self, Dialect};
use crate::model::{LONGEST_CHAIN, Material, MaterialKind, Target, Work};
use crate::phrase::{byline, citation, dates, status};
use crate::read::meaning::Meaning;
use crate::read::schedule::meanings::{link_words, words};
use crate::read::schedule::syntax::cell::{Cell, Part};
use crate::text::{extend_unique, extension, is_among, pattern, squeeze, vocabulary};

/// Collects from the fields of one entry.
pub struct Collector<'a> {
    file: &'a SitePath,
    /// In a table's row any link is a paper. In prose and data, it has to look like one.
    trusts_links: bool,
    pub works: Vec<Work>,
    /// One may be there several times.
    pub materials: Vec<Material>,
    /// The words beside a paper that are not its title.
    pub remarks: Vec<String>,
}

/// What one line of a field holds.
#[derive(Default)]
struct Found {
    /// All its words but link labels and identifiers.
    words: String,
    /// Those of them that are no paper's link.
    loose_words: String,
    /// What follows a dash after a link's label.
    comment: String,
    /// The papers whose links have their titles as words.
    titled: Vec<Work>,
    /// Those of bare addresses, link labels and identifiers.
    untitled: Vec<Work>,
    /// Whether a link's label names one version of a paper: "preprint", "PubMed".
    names_version: bool,
}

impl<'a> Collector<'a> {
    pub fn new(file: &'a SitePath, trusts_links: bool) -> Self {
        Self { file, trusts_links, works: Vec::new(), materials: Vec::new(), remarks: Vec::new() }
    }

    /// Reads a title, a paper or a link, and returns its words without link labels.
    pub fn subject(&mut self, fact: &Fact) -> String {
        let says_paper = fact.meaning == Meaning::Paper
            || words::PAPER_LINK.is_in(&vocabulary::folded(&fact.label));
        let mut all = Vec::new();
        let mut has_paper = Vec::new();
        let first = self.works.len();
        for mut line in titles::lines(&fact.value) {
            // "pdfs/Marn 2021.pdf", but not "Tides - pdfs/marn.pdf".
            let opens_with_folder =
                line.text().split_once('/').is_some_and(|(top, _)| !top.contains(' '));
            if fact.meaning != Meaning::Title && opens_with_folder && is_path(&line) {
                line = Cell::linked("", &line.text());
            }
            extend_unique(&mut self.remarks, asides::take_manner(&mut line));
            let found = self.line(&line.parts, fact.meaning, self.trusts_links || says_paper);
            let words = titles::tidy(&found.words);
            let before = self.works.len();
            self.keep(found, fact.meaning);
            if let [only] = &mut self.works[before..] {
                credits::add_words(only, &line.bylines);
            }
            // Of "Speaker: Ida Marn", the name was taken out.
            if !status::is_placeholder(&words)
                && !is_among(&words, "speaker speakers presenter presenters")
            {
                all.push(words);
                has_paper.push(self.works.len() > before);
            }
        }
        if let [only] = &mut self.works[first..] {
            credits::add_words(only, &fact.value.bylines);
        }
        let chain = all.join("; ");
        let is_long = chain.chars().count() > LONGEST_CHAIN;
        if fact.meaning != Meaning::Title || !is_long || !has_paper.contains(&false) {
            return chain;
        }
        // The first of several lines is the title. The others are shown beside it.
        for (words, has_paper) in all.iter().zip(has_paper).skip(1) {
            if !has_paper {
                extend_unique(&mut self.remarks, [words.clone()]);
            }
        }
        all.swap_remove(0)
    }

    /// Sorts the parts of one line into words and papers. Other links become materials.
    fn line(&mut self, parts: &[Part], meaning: Meaning, any_link_will_do: bool) -> Found {
        let mut found = Found::default();
        let mut follows_label = false;
        for part in parts {
            let is_label = part.link.is_some() && link_words::is_label(&part.text);
            // In "Tides [paper] - start here", what follows the dash is a comment.
            let is_comment = follows_label && part.link.is_none() && titles::is_comment(&part.text);
            if is_comment {
                found.comment.push_str(&part.text);
            }
            follows_label |= is_label && !titles::tidy(&found.words).is_empty();
            let (text, identified) =
                titles::without_ids(if is_label || is_comment { "" } else { &part.text }, meaning);
            found.words.push_str(&text);
            let Some(address) = &part.link else {
                found.untitled.extend(identified);
                found.loose_words.push_str(&text);
                continue;
            };
            // In "[Tides](…) by [Ida](…)", the second link is a home page.
            let is_credit =
                found.loose_words.trim_end().ends_with(" by") || found.loose_words.trim() == "by";
            let work =
                if is_credit { None } else { self.link(&part.text, address, any_link_will_do) };
            found.names_version |= work.is_some() && link_words::names_version(&part.text);
            match work {
                Some(work) if titles::tidy(&text).is_empty() => found.untitled.push(work),
                Some(mut work) if titles::is_own_title(&text, address) => {
                    work.title = inline::line(&text, Dialect::Markup);
                    found.titled.push(work);
                }
                Some(mut work) => {
                    set_title(&mut work, &text);
                    found.titled.push(work);
                }
                None if is_year(&text) => {}
                None => found.loose_words.push_str(&text),
            }
        }
        found
    }

    /// Pairs a line's titles with its links, and keeps the papers that result.
    fn keep(&mut self, found: Found, meaning: Meaning) {
        let Found { loose_words, comment, mut titled, mut untitled, names_version, .. } = found;
        // A link's words may repeat its identifier.
        untitled
            .dedup_by(|later, earlier| later.has_id() && later.reference() == earlier.reference());
        // "Cancelled: snow" gives a reason, and "Tides (cancelled)" a paper.
        let opening = loose_words.split([':', '(', ',']).next().unwrap_or_default();
        let is_reason = status::says_cancelled(opening) && untitled.is_empty();
        let (loose_words, aside) = match &untitled[..] {
            [_] if titled.is_empty() => asides::part_title(&loose_words),
            _ => (loose_words.as_str(), None),
        };
        if let [only] = &mut titled[..] {
            credits::add_words(only, &[(None, loose_words.to_owned()), (None, comment.clone())]);
        }
        let is_title = titles::could_be_title(loose_words) && titled.is_empty() && !is_reason;
        // Under a title, all these words are shown as the session's.
        if meaning != Meaning::Title {
            let beside = if titled.is_empty() {
                status::reason_for_cancelling(loose_words)
            } else {
                Some(loose_words)
            };
            for words in [aside, beside, Some(&comment)].into_iter().flatten() {
                self.add_remark(words);
            }
            if is_reason {
                self.add_remark(loose_words);
            }
        }
        match (&mut titled[..], &mut untitled[..]) {
            ([one], [other]) if belong_together(one, other) => {
                one.fill_from(other);
                untitled.clear();
            }
            (_, [one, other]) if is_title && agree(one, other) => {
                set_title(one, loose_words);
                one.fill_from(other);
                untitled.pop();
            }
            (_, [one]) if is_title => set_title(one, loose_words),
            (_, []) if is_title && meaning == Meaning::Paper => self.add_title(loose_words),
            _ => {}
        }
        let above = self.works.len();
        self.works.append(&mut titled);
        for work in untitled {
            // A line below a paper may link to another one, but seldom by "PubMed".
            let is_beside = self.works.len() > above || work.pmid.is_some();
            match self.works.last_mut() {
                Some(paper) if names_version && is_beside && is_version_of(&work, paper) => {
                    paper.fill_from(&work)
                }
                _ => self.works.push(work),
            }
        }
    }

    fn add_remark(&mut self, words: &str) {
        extend_unique(&mut self.remarks, asides::on_paper(words));
    }

    /// Adds a paper that has no link.
    pub fn add_title(&mut self, text: &str) {
        if titles::could_be_title(text) {
            let mut work = Work::default();
            set_title(&mut work, text);
            self.works.push(work);
        }
    }

    /// The paper that a link leads to. Any other link becomes a material.
    fn link(&mut self, text: &str, address: &str, any_link_will_do: bool) -> Option<Work> {
        let target = self.target(address)?;
        let kind = match (link_words::material(text, address), &target) {
            (Some(kind), _) => kind,
            // "[2021](…), [2020](…)" lists a venue's volumes.
            (None, Target::Web(url)) if is_year(text) && !names_one_paper(url) => {
                MaterialKind::Other
            }
            (None, Target::Web(url)) if any_link_will_do || link_words::is_paper(text, address) => {
                let mut work = Work::from_reference(url)?;
                if link_words::is_short_citation(text) {
                    work.extras.cited_as = Some(squeeze(text));
                    work.year = byline::read(text).year;
                }
                return Some(work);
            }
            (None, Target::Web(_)) => MaterialKind::Other,
            (None, Target::File(path)) if links::is_pdf(path) => {
                return Some(Work { local_pdf: Some(path.clone()), ..Work::default() });
            }
            (None, Target::File(_)) => MaterialKind::Notes,
        };
        let label = if link_words::is_worth_showing(text) { squeeze(text) } else { String::new() };
        self.materials.push(Material { kind, label, target });
        None
    }

    pub(super) fn target(&self, address: &str) -> Option<Target> {
        let web = links::web(address).map(Target::Web);
        web.or_else(|| self.file.linked(address).map(Target::File))
    }

    /// Reads the links, DOIs and PMIDs. One paper in each of them is one paper, which `title` names.
    pub fn references<'f>(&mut self, facts: impl Iterator<Item = &'f Fact>, title: &str) {
        let mut found: Vec<Work> = Vec::new();
        for fact in facts {
            let before = self.works.len();
            // Beside a title, a word or two on a link say where it leads: "Sea Letters".
            let mut fact = fact.clone();
            let is_beside_title = before > 0 || !title.is_empty();
            for part in &mut fact.value.parts {
                if is_beside_title
                    && part.link.is_some()
                    && part.text.split_whitespace().count() <= 2
                    && !link_words::is_label(&part.text)
                {
                    part.text.clear();
                }
            }
            self.subject(&fact);
            let works = self.works.split_off(before);
            match (&mut found[..], &works[..]) {
                ([known], [one]) if agree(known, one) => known.fill_from(one),
                _ => found.extend(works),
            }
        }
        let pairs_up = found.len() == self.works.len()
            && found.iter().zip(&self.works).all(|(a, b)| agree(a, b));
        if pairs_up {
            for (named, linked) in self.works.iter_mut().zip(&found) {
                named.fill_from(linked);
            }
        } else {
            // Links without words, beside titles without links, would list the same papers twice.
            self.works.retain(|work| found.len() <= 1 || work.reference().is_some());
            self.works.extend(found);
        }
        self.lend_title(title);
    }

    /// Takes only DOIs and arXiv links, from fields that are otherwise not about papers.
    pub fn identifiers<'f>(&mut self, facts: impl Iterator<Item = &'f Fact>, title: &str) {
        for fact in facts {
            for (_, address) in fact.value.links() {
                self.works.extend(Work::from_reference(address).filter(Work::has_id));
            }
        }
        self.lend_title(title);
    }

    /// Gives the session's title to its only paper, if that has none.
    pub fn lend_title(&mut self, title: &str) {
        if matches!(&self.works[..], [only] if only.title.is_empty())
            && titles::could_be_title(title)
        {
            set_title(&mut self.works[0], title);
        }
    }
}

/// Whether a cell has only a file's path, with no link on it.
pub(super) fn is_path(cell: &Cell) -> bool {
    let text = cell.text();
    !cell.has_link()
        && !text.contains(':')
        && is_among(extension(&text), "pdf ppt pptx key odp mp4 webm md ipynb png")
}

fn is_year(text: &str) -> bool {
    pattern!(r"^(?:19|20)[0-9]{2}[a-z]?$").is_match(text.trim())
}

/// Whether an address leads to a paper, and not to a whole volume.
fn names_one_paper(url: &str) -> bool {
    links::is_pdf(url)
        || hosts::read(url).is_some()
        || Work::from_reference(url).is_some_and(|work| work.has_id())
}

/// Gives a work the title in a text, and whatever else a citation there says.
fn set_title(work: &mut Work, text: &str) {
    let typed = titles::tidy(text);
    let standing = status::without_cancellation(&typed);
    let mut title = &*standing;
    if let Some(cited) = citation::read(&standing)
        && titles::could_be_title(cited.title)
    {
        title = cited.title;
        credits::add(work, cited.byline);
    }
    if is_year(title) && work.reference().is_some() {
        // "Marn et al., [2021](…), [2022](…)" links its years.
        work.year = work.year.or(dates::year_in(title));
    } else if !status::is_placeholder(title) {
        work.title = inline::line(titles::without_tags(title), Dialect::Markup);
    }
    if work.title.plain() != typed {
        work.extras.typed_as = Some(typed.clone());
    }
}

/// Whether a bare link or identifier beside a linked title is that of the same paper.
fn belong_together(titled: &Work, untitled: &Work) -> bool {
    untitled.url.is_none() || titled.url.is_none() || !titled.has_id() || agree(titled, untitled)
}

/// Whether a link without a title has another kind of identifier than the paper before it.
fn is_version_of(link: &Work, paper: &Work) -> bool {
    link.title.is_empty() && paper.reference().is_some() && link.has_id() && agree(link, paper)
}

/// Whether two works could be one, for all that their identifiers say.
fn agree(a: &Work, b: &Work) -> bool {
    could_be_equal(&a.doi, &b.doi)
        && could_be_equal(&a.arxiv, &b.arxiv)
        && could_be_equal(&a.pmid, &b.pmid)
        && (a.has_id() || b.has_id() || could_be_equal(&page_of(a), &page_of(b)))
}

fn page_of(work: &Work) -> Option<String> {
    work.url.as_deref().map(paper_links::identity)
}

fn could_be_equal<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
    a.is_none() || b.is_none() || a == b
}
