//! Finds identifiers in links and notes, and gives PMIDs and ORCIDs one spelling.

use percent_encoding::percent_decode_str;
use regex::Regex;

use super::doi::Doi;
use super::hosts;
use crate::text::pattern;

/// Whether a note starts by giving an identifier or a link, as "Comment on arXiv:…" does not.
pub fn leads_with_id(note: &str) -> bool {
    pattern!(r"(?i)^(?:(?:also |available |online |preprint |at |as |from |url)[: ]*)*(?:arxiv|doi|pmid|https?:|10\.)").is_match(note)
}

/// The DOI inside a link, without what publishers append to it.
pub fn doi_in_url(url: &str) -> Option<Doi> {
    // A book's page is given for each of its chapters.
    if url.contains("/book/10.") {
        return None;
    }
    // A listed host's ids are known better than by their look.
    if let Some(told) = hosts::read(url) {
        return told.doi;
    }
    // "/10.5555/", "=10.5555%2F" or ":10.5555/"
    let start = pattern!(r"[/=:]10\.[0-9]{4,9}(?:/|%2[Ff])").find(url)?.start() + 1;
    let tail = url[start..].split(['?', '#', '&']).next()?;
    let doi = Doi::find(&percent_decode_str(tail.trim_end_matches('/')).decode_utf8_lossy())?;
    if url[..start].ends_with("doi.org/") {
        return Some(doi);
    }
    Some(Doi::exactly(&appended_ending(url, &doi).replace(&doi, "")))
}

/// What the publisher's site puts after a DOI in its addresses.
fn appended_ending(url: &str, doi: &Doi) -> &'static Regex {
    if pattern!(r"^10\.(?:1101|64898)/[0-9]").is_match(doi) {
        // bioRxiv and medRxiv: "v2.full.pdf"
        pattern!(
            r"(?:v[0-9]+)?(?:\.(?:full|abstract|pdf|full-text|supplementary-material)|\+html)*$"
        )
    } else if url.contains("academic.oup.com") {
        // "/1234567/tides.pdf"
        pattern!(r"/[0-9]{5,}(?:/[^/]*\.pdf)?$")
    } else {
        // ".pdf" or "/full"
        pattern!(
            r"(?:\.(?:pdf|full|short)|/(?:full|abstract|pdf|epdf|meta|html|fulltext(?:\.html)?))?$"
        )
    }
}

/// A PMID in text that says it is one.
pub fn pmid(text: &str) -> Option<String> {
    pattern!(
        r"(?i-u)(?:pmid:?\s*|pubmed\.ncbi\.nlm\.nih\.gov/|nih\.gov/pubmed/(?:\?term=)?)([0-9]{1,9})"
    )
    .captures(text)
    .map(|found| found[1].to_owned())
}

/// The PMID that is the whole text. Spreadsheets may add ".0" to it.
pub fn bare_pmid(text: &str) -> Option<String> {
    pattern!(r"^([1-9][0-9]{0,8})(?:\.0)?$").captures(text.trim()).map(|found| found[1].to_owned())
}

/// The ORCID in a text, as "0000-0000-0000-000X".
pub fn orcid(text: &str) -> Option<String> {
    let found =
        pattern!(r"([0-9]{4})-?([0-9]{4})-?([0-9]{4})-?([0-9]{3}[0-9Xx])").captures(text)?;
    Some(format!("{}-{}-{}-{}", &found[1], &found[2], &found[3], found[4].to_uppercase()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ident::ArxivId;

    #[test]
    fn dois_lose_what_surrounds_them() {
        assert_eq!(&*Doi::find("(doi:10.5555/AB(1)2).").unwrap(), "10.5555/ab(1)2");
        for (url, expected) in [
            ("https://doi.org/10.5555%2FA.1", "10.5555/a.1"),
            ("https://press.example/journals/tides/10.5555/a.1.full", "10.5555/a.1"),
            ("https://press.example/doi/10.5555/a.1/full?x=1#top", "10.5555/a.1"),
            ("https://press.example/article?id=10.5555/a.1&type=pdf", "10.5555/a.1"),
            (
                "https://www.biorxiv.org/content/10.1101/2025.12.24.01v2.full.pdf",
                "10.1101/2025.12.24.01",
            ),
            (
                "https://www.nature.com/articles/s41586-000-00000-1.pdf",
                "10.1038/s41586-000-00000-1",
            ),
        ] {
            assert_eq!(&*doi_in_url(url).unwrap(), expected);
        }
    }

    #[test]
    fn arxiv_ids_lose_their_version() {
        for (text, expected) in [
            ("https://arxiv.org/pdf/2101.00011v5.pdf", "2101.00011"),
            ("arXiv preprint arXiv:0704.0001", "0704.0001"),
            ("10.48550/arXiv.2101.00011", "2101.00011"),
            ("http://arxiv.org/abs/math.GT/0309136v1", "math/0309136"),
        ] {
            assert_eq!(&*ArxivId::find(text).unwrap(), expected);
        }
        assert_eq!(ArxivId::bare("2113.00011"), None);
    }
}
