//! What a link to a publisher's site tells by itself, and who has the paper's record.

use std::sync::OnceLock;

use percent_encoding::percent_decode_str;
use regex::{Captures, Regex};

use super::arxiv_id::ArxivId;
use super::doi::Doi;
use super::{known_venues, links};
use crate::text::{filled, is_among};

/// Where `fetch` finds a record, if the link holds no DOI or arXiv id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// The landing page's citation tags.
    Page,
    /// Crossref, by Elsevier's own id.
    Pii,
    Pmc,
    SemanticScholar,
    /// Nowhere, for this reason.
    Closed(&'static str),
}

/// One form of address at a publisher.
/// In `page`, `doi` and `arxiv`, `${name}` stands for a group of `path`.
struct Host {
    /// Parted by spaces, and without "www.".
    domains: &'static str,
    /// Matches a paper's address after its domain. A group `year` gives the year, and `venue` the venue.
    path: &'static str,
    /// The landing page, which is the same for each address of one paper.
    page: &'static str,
    doi: &'static str,
    arxiv: &'static str,
    /// The venue, where the address names none that is known.
    venue: &'static str,
    source: Source,
}

/// What a row of the table leaves unsaid.
const PLAIN: Host =
    Host { domains: "", path: "", page: "", doi: "", arxiv: "", venue: "", source: Source::Page };
const ACL: &str = "aclanthology.org aclweb.org aclanthology.info anthology.aclweb.org";
const NEURIPS: &str = "proceedings.neurips.cc papers.neurips.cc papers.nips.cc proceedings.nips.cc";
const ADS: &str = "ui.adsabs.harvard.edu adsabs.harvard.edu scixplorer.org";

/// The first row that fits a link counts.
#[rustfmt::skip]
const HOSTS: [Host; 24] = [
    Host { domains: "openreview.net", path: r"^/(?:forum|pdf|attachment|challenge).*?[?&]id=(?<id>[\w-]+)", page: "https://openreview.net/forum?id=${id}", ..PLAIN },
    Host { domains: ACL, path: r"/(?<id>(?<year>[0-9]{4})\.(?<venue>[a-z0-9]+)-[a-z0-9_]+\.[0-9]+)", page: "https://aclanthology.org/${id}/", ..PLAIN },
    Host { domains: ACL, path: r"/(?<id>(?<venue>[A-Z])(?<year>[0-9]{2})-[0-9]{4})", page: "https://aclanthology.org/${id}/", ..PLAIN },
    Host { domains: "proceedings.mlr.press", path: r"^/(?<venue>v[0-9]+)/(?<id>[\w-]*?(?<year>[0-9]{2})?[a-z]{0,2})(?:\.html|\.pdf|/|$)", page: "https://proceedings.mlr.press/${venue}/${id}.html", venue: "PMLR", ..PLAIN },
    Host { domains: "raw.githubusercontent.com", path: r"^/mlresearch/(?<venue>v[0-9]+)/[\w-]+/assets/(?<id>[\w-]*?(?<year>[0-9]{2})?[a-z]{0,2})/", page: "https://proceedings.mlr.press/${venue}/${id}.html", venue: "PMLR", ..PLAIN },
    Host { domains: NEURIPS, path: r"/(?<year>[0-9]{4})/(?:hash|file)/(?<id>[0-9a-f]{32})-(?:Abstract|Paper)(?<track>-\w+)?", page: "https://proceedings.neurips.cc/paper_files/paper/${year}/hash/${id}-Abstract${track}.html", venue: "NeurIPS", ..PLAIN },
    Host { domains: NEURIPS, path: r"^/paper/(?<id>[0-9]+-[\w-]+)", page: "https://papers.nips.cc/paper/${id}", venue: "NeurIPS", ..PLAIN },
    Host { domains: "openaccess.thecvf.com", path: r"^/(?<volume>content[/_](?<venue>[A-Za-z]+?)_?(?<year>[0-9]{4})(?<workshops>W/[^/]+|_workshops(?:/w[0-9]+)?)?)/(?:html|papers)/(?<id>[^?#]+)\.(?:html|pdf)", page: "https://openaccess.thecvf.com/${volume}/html/${id}.html", ..PLAIN },
    Host { domains: "jmlr.org jmlr.csail.mit.edu", path: r"^/papers/v(?:olume)?(?<volume>[0-9]+)/(?<id>[\w-]+)", page: "https://jmlr.org/papers/v${volume}/${id}.html", venue: "JMLR", ..PLAIN },
    Host { domains: "usenix.org", path: r"^/conference/(?<venue>[a-z]+)(?<year>[0-9]{2})/(?<id>[\w/-]*presentation/[\w%-]+)", page: "https://www.usenix.org/conference/${venue}${year}/${id}", ..PLAIN },
    Host { domains: "usenix.org", path: r"^/system/files/(?:conference/)?(?<venue>[a-z]+)(?<year>[0-9]{2})[-_/].*\.pdf", source: Source::Closed("a PDF at USENIX does not name its page"), ..PLAIN },
    Host { domains: "biorxiv.org", path: r"/(?<prefix>10\.(?:1101|64898))/(?<id>(?:(?<year>[0-9]{4})\.[0-9.]+)?[0-9]+)", doi: "${prefix}/${id}", venue: "bioRxiv", ..PLAIN },
    Host { domains: "medrxiv.org", path: r"/(?<prefix>10\.(?:1101|64898))/(?<id>(?:(?<year>[0-9]{4})\.[0-9.]+)?[0-9]+)", doi: "${prefix}/${id}", venue: "medRxiv", ..PLAIN },
    Host { domains: "biorxiv.org medrxiv.org", path: r"/early/(?:201[0-9]|202[0-4]|2025)/[0-9]{2}/[0-9]{2}/(?<id>[0-9]{4}\.[0-9]{2}\.[0-9]{2}\.[0-9]+|[0-9]+)", doi: "10.1101/${id}", ..PLAIN },
    Host { domains: "nature.com", path: r"/(?:articles|full|abs|pdf)/(?<id>(?:[a-z]+\.?[0-9]|[0-9]+[a-z])[a-z0-9.-]*?|[0-9]{5,})(?:_reference)?(?:\.e?pdf|\.html)?(?:[?#/]|$)", doi: "10.1038/${id}", ..PLAIN },
    Host { domains: "elifesciences.org", path: r"^/articles/(?<id>[0-9]{5,6})", doi: "10.7554/elife.${id}", ..PLAIN },
    Host { domains: "dl.acm.org", path: r"^/doi/(?:[a-zA-Z]+/)?(?<id>10\.5555/[0-9.]*[0-9])", page: "https://dl.acm.org/doi/${id}", source: Source::Closed("an id that starts with 10.5555 is the ACM's own, and no DOI"), ..PLAIN },
    Host { domains: "ieeexplore.ieee.org", path: r"(?:/document/|arnumber=)0*(?<id>[0-9]+)", page: "https://ieeexplore.ieee.org/document/${id}", source: Source::Closed("IEEE Xplore refuses programs, and its numbers do not give the DOI"), ..PLAIN },
    Host { domains: "sciencedirect.com linkinghub.elsevier.com cell.com thelancet.com", path: r"/(?:PII)?(?<id>[SB][0-9][0-9X()-]{15,22})", page: "https://www.sciencedirect.com/science/article/pii/${id}", source: Source::Pii, ..PLAIN },
    Host { domains: "pmc.ncbi.nlm.nih.gov ncbi.nlm.nih.gov europepmc.org", path: r"(?i)/articles?/(?:pmc/)?pmc(?<id>[0-9]+)", page: "https://pmc.ncbi.nlm.nih.gov/articles/PMC${id}/", source: Source::Pmc, ..PLAIN },
    Host { domains: "eprint.iacr.org", path: r"^/(?<year>[0-9]{4})/(?<id>[0-9]+)", page: "https://eprint.iacr.org/${year}/${id}", venue: "Cryptology ePrint Archive", ..PLAIN },
    Host { domains: ADS, path: r"abs/[0-9]{4}arXiv(?<month>[0-9]{4})\.?(?<id>[0-9]{4,5})", arxiv: "${month}.${id}", ..PLAIN },
    Host { domains: ADS, path: r"abs/(?<id>(?<year>[0-9]{4})(?<venue>[A-Za-z&]+)[\w.&]+)", page: "https://ui.adsabs.harvard.edu/abs/${id}", source: Source::Closed("ADS answers only programs that have a token"), ..PLAIN },
    Host { domains: "semanticscholar.org", path: r"^/(?:paper|reader)/(?:.*/)?(?<id>[0-9a-f]{40})", page: "https://www.semanticscholar.org/paper/${id}", source: Source::SemanticScholar, ..PLAIN },
];

/// Venues, each with the codes that stand for it in addresses, where those are not its own name.
const CODES: [(&str, &str); 27] = [
    ("ICML", "v28 v32 v37 v48 v70 v80 v97 v119 v139 v162 v202 v235 v267"),
    ("AISTATS", "v2 v5 v9 v15 v22 v31 v33 v38 v51 v54 v84 v89 v108 v130 v151 v206 v238 v258"),
    ("COLT", "v19 v23 v30 v35 v40 v49 v65 v75 v99 v125 v134 v178 v195 v247 v291"),
    ("CoRL", "v78 v87 v100 v155 v164 v205 v229 v270"),
    ("UAI", "v115 v124 v161 v180 v216 v244"),
    ("ACL", "P"),
    ("EMNLP", "D"),
    ("NAACL", "N"),
    ("EACL", "E"),
    ("COLING", "C"),
    ("CoNLL", "K"),
    ("LREC", "L"),
    ("TACL", "Q"),
    ("IJCNLP", "I"),
    ("Computational Linguistics", "J cl"),
    ("Findings of ACL", "findings"),
    ("USENIX Security", "usenixsecurity sec"),
    ("Nature", "Natur"),
    ("Science", "Sci"),
    ("Nature Astronomy", "NatAs"),
    ("Physical Review Letters", "PhRvL"),
    ("Physical Review A", "PhRvA"),
    ("Physical Review B", "PhRvB"),
    ("Physical Review C", "PhRvC"),
    ("Physical Review D", "PhRvD"),
    ("Physical Review E", "PhRvE"),
    ("Icarus", "Icar"),
];

/// Journals, each with the starts of its DOIs.
const DOI_STARTS: [(&str, &str); 30] = [
    ("Nature", "10.1038/s41586- 10.1038/nature"),
    ("Nature Biotechnology", "10.1038/s41587- 10.1038/nbt"),
    ("Nature Genetics", "10.1038/s41588- 10.1038/ng."),
    ("Nature Medicine", "10.1038/s41591- 10.1038/nm."),
    ("Nature Methods", "10.1038/s41592- 10.1038/nmeth"),
    ("Nature Neuroscience", "10.1038/s41593- 10.1038/nn."),
    ("Nature Communications", "10.1038/s41467- 10.1038/ncomms"),
    ("Nature Physics", "10.1038/s41567- 10.1038/nphys"),
    ("Nature Astronomy", "10.1038/s41550-"),
    ("Nature Human Behaviour", "10.1038/s41562-"),
    ("Nature Machine Intelligence", "10.1038/s42256-"),
    ("Scientific Reports", "10.1038/s41598- 10.1038/srep"),
    ("Science", "10.1126/science."),
    ("Science Advances", "10.1126/sciadv."),
    ("PNAS", "10.1073/pnas."),
    ("eLife", "10.7554/elife."),
    ("Cell", "10.1016/j.cell."),
    ("Neuron", "10.1016/j.neuron."),
    ("PLOS ONE", "10.1371/journal.pone."),
    ("PLOS Biology", "10.1371/journal.pbio."),
    ("PLOS Genetics", "10.1371/journal.pgen."),
    ("PLOS Computational Biology", "10.1371/journal.pcbi."),
    ("Bioinformatics", "10.1093/bioinformatics/"),
    ("Genome Biology", "10.1186/s13059-"),
    ("The Journal of Neuroscience", "10.1523/jneurosci."),
    ("MNRAS", "10.1093/mnras/"),
    ("A&A", "10.1051/0004-6361"),
    ("Physical Review Letters", "10.1103/physrevlett."),
    ("Physical Review B", "10.1103/physrevb."),
    ("Physical Review D", "10.1103/physrevd."),
];

/// What one link tells.
#[derive(Debug, PartialEq)]
pub struct Told {
    /// The host's own id for the paper.
    pub id: String,
    pub page: Option<String>,
    pub doi: Option<Doi>,
    pub arxiv: Option<ArxivId>,
    pub venue: Option<String>,
    pub year: Option<i16>,
    pub source: Source,
}

/// `None` unless the link leads to a paper at a listed host.
pub fn read(url: &str) -> Option<Told> {
    // Each pattern is compiled when a link to its host first turns up.
    static PATHS: [OnceLock<Regex>; HOSTS.len()] = [const { OnceLock::new() }; HOSTS.len()];
    let bare = url.split_once("://")?.1;
    let (domain, path) = bare.split_at(bare.find('/')?);
    for (host, pattern) in HOSTS.iter().zip(&PATHS) {
        if !is_among(domain.trim_start_matches("www."), host.domains) {
            continue;
        }
        let pattern = pattern.get_or_init(|| Regex::new(host.path).expect("a test compiles each"));
        if let Some(found) = pattern.captures(&percent_decode_str(path).decode_utf8_lossy()) {
            return Some(told(host, &found));
        }
    }
    None
}

/// What a link tells, given the match of its host's `path`.
fn told(host: &Host, found: &Captures) -> Told {
    let mut id = group(found, "id").to_owned();
    if host.source == Source::Pii {
        id.retain(|c| c.is_ascii_alphanumeric());
    }
    let mut venue = venue_of_code(group(found, "venue")).or(filled(host.venue));
    if !group(found, "workshops").is_empty() {
        venue = venue.map(|name| name + " Workshops");
    }
    let year = match group(found, "year").parse::<i16>() {
        Ok(short @ ..50) => Some(2000 + short),
        Ok(short @ ..100) => Some(1900 + short),
        other => other.ok(),
    };
    let page = expand(host.page, &id, found).and_then(|page| links::web(&page));
    let doi = expand(host.doi, &id, found).map(|doi| Doi::exactly(&doi));
    let arxiv = expand(host.arxiv, &id, found).and_then(|id| ArxivId::bare(&id));
    Told { id, page, doi, arxiv, venue, year, source: host.source }
}

/// Empty if the match has no such group.
fn group<'a>(found: &Captures<'a>, name: &str) -> &'a str {
    found.name(name).map_or("", |group| group.as_str())
}

/// A template of [`Host`] with `id` and the match's other groups put in. `None` for an empty one.
fn expand(template: &str, id: &str, found: &Captures) -> Option<String> {
    let mut text = String::new();
    found.expand(&template.replace("${id}", &id.replace('$', "$$")), &mut text);
    filled(&text)
}

/// "ICML" for "v139", or "CVPR" for "cvpr".
fn venue_of_code(code: &str) -> Option<String> {
    for (venue, codes) in CODES {
        if codes.split(' ').any(|listed| listed == code) {
            return Some(venue.to_owned());
        }
    }
    let known = known_venues::named(code)?;
    Some(known.short.unwrap_or(known.name).to_owned())
}

/// The landing page that a DOI is known to lead to, since it holds the host's own id.
pub fn page_of_doi(doi: &Doi) -> Option<String> {
    let id = doi.strip_prefix("10.18653/v1/").or(doi.strip_prefix("10.3115/v1/"))?;
    let id = if id.contains('.') { id.to_owned() } else { id.to_uppercase() };
    Some(format!("https://aclanthology.org/{id}/"))
}

/// The journal that a DOI shows by how it starts.
pub fn journal_of_doi(doi: &Doi) -> Option<&'static str> {
    for (journal, starts) in DOI_STARTS {
        if starts.split(' ').any(|start| doi.starts_with(start)) {
            return Some(journal);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles_and_every_venue_is_known() {
        for host in HOSTS {
            Regex::new(host.path).unwrap();
        }
        for (venue, _) in CODES.iter().chain(&DOI_STARTS) {
            assert!(known_venues::named(venue).is_some(), "{venue}");
        }
    }

    #[test]
    fn a_pdf_and_its_page_tell_the_same() {
        const HASH: &str = "0123456789abcdef0123456789abcdef";
        for (page, other, venue, year) in [
            (
                "openreview.net/forum?id=Ti-5&noteId=R",
                "openreview.net/challenge?redirect=%2Fpdf%3Fid%3DTi-5",
                "",
                0,
            ),
            (
                "aclanthology.org/2020.acl-main.4/",
                "www.aclweb.org/anthology/2020.acl-main.4.pdf",
                "ACL",
                2020,
            ),
            ("aclanthology.org/P98-1023", "aclweb.org/anthology/P/P98/P98-1023.pdf", "ACL", 1998),
            (
                "proceedings.mlr.press/v139/marn21a.html",
                "proceedings.mlr.press/v139/marn21a/marn21a.pdf",
                "ICML",
                2021,
            ),
            (
                "proceedings.mlr.press/v999/marn24b",
                "raw.githubusercontent.com/mlresearch/v999/main/assets/marn24b/marn24b.pdf",
                "PMLR",
                2024,
            ),
            (
                "papers.nips.cc/paper/2022/hash/HASH-Abstract-Conference.html",
                "proceedings.neurips.cc/paper_files/paper/2022/file/HASH-Paper-Conference.pdf",
                "NeurIPS",
                2022,
            ),
            (
                "openaccess.thecvf.com/content_cvpr_2016/html/M_T_paper.html",
                "openaccess.thecvf.com/content_cvpr_2016/papers/M_T_paper.pdf",
                "CVPR",
                2016,
            ),
            (
                "openaccess.thecvf.com/content/ICCV2021W/Sea/html/M.html",
                "openaccess.thecvf.com/content/ICCV2021W/Sea/papers/M.pdf",
                "ICCV Workshops",
                2021,
            ),
            (
                "jmlr.org/papers/v15/marn14a.html",
                "www.jmlr.org/papers/volume15/marn14a/marn14a.pdf",
                "JMLR",
                0,
            ),
            (
                "usenix.org/conference/atc21/presentation/marn",
                "www.usenix.org/conference/atc21/presentation/marn#top",
                "USENIX ATC",
                2021,
            ),
            (
                "www.biorxiv.org/content/10.1101/2021.01.01.01v1.article-info",
                "biorxiv.org/content/10.1101/2021.01.01.01v2.full.pdf",
                "bioRxiv",
                2021,
            ),
            (
                "www.nature.com/articles/nature000_reference.pdf",
                "www.nature.com/nature/journal/v1/n2/full/nature000.html",
                "",
                0,
            ),
            ("dl.acm.org/doi/10.5555/1.2", "dl.acm.org/doi/pdf/10.5555/1.2", "", 0),
            (
                "ieeexplore.ieee.org/abstract/document/77",
                "ieeexplore.ieee.org/stamp/stamp.jsp?tp=&arnumber=77",
                "",
                0,
            ),
            (
                "www.cell.com/cell/fulltext/S0092-8674(21)00001-X",
                "www.sciencedirect.com/science/article/pii/S009286742100001X/pdfft",
                "",
                0,
            ),
            (
                "pmc.ncbi.nlm.nih.gov/articles/PMC12/",
                "www.ncbi.nlm.nih.gov/pmc/articles/PMC12/pdf/a.pdf",
                "",
                0,
            ),
            (
                "eprint.iacr.org/2021/12",
                "eprint.iacr.org/2021/12.pdf",
                "Cryptology ePrint Archive",
                2021,
            ),
            (
                "ui.adsabs.harvard.edu/abs/2020A%26A...641A...6M/abstract",
                "scixplorer.org/abs/2020A&A...641A...6M",
                "A&A",
                2020,
            ),
            (
                "www.semanticscholar.org/paper/Tides-Marn/HASH01234567",
                "www.semanticscholar.org/reader/HASH01234567",
                "",
                0,
            ),
        ] {
            let [one, two] = [page, other]
                .map(|url| read(&format!("https://{}", url.replace("HASH", HASH))).expect(url));
            assert_eq!(one, two);
            assert_eq!(
                (one.venue.unwrap_or_default().as_str(), one.year.unwrap_or(0)),
                (venue, year),
                "{page}"
            );
        }
    }
}
