//! Which links lead to a paper, and which lead to the same one.

use super::{hosts, links};
use crate::text::pattern;

/// Whether an address that holds no identifier still plainly leads to a paper.
pub fn is_paper(url: &str) -> bool {
    pattern!(
        r"(?ix) openreview\.net/(?:forum|pdf|attachment|references) | aclanthology\.org/ | aclweb\.org/anthology | //(?:proceedings|papers|journals|pubs)\.
        | openaccess\.thecvf | ieeexplore\. | sciencedirect\.com/science | usenix\.org/(?:conference|system|legacy)/
        | jmlr\.org/ | eprint\.iacr | semanticscholar\.org/paper | dl\.acm\.org/ | jstor\.org/ | ssrn\.com/ | nber\.org/papers
        | (?:nature\.com|elifesciences\.org|frontiersin\.org|springer\.com|biomedcentral\.com)/(?:articles?|chapter)/
        | (?:cell|thelancet)\.com/.*/(?:fulltext|abstract) | academic\.oup\.com/ | ncbi\.nlm\.nih\.gov/(?:pmc|articles)
        | (?:bio|med|chem|psya)rxiv\.(?:org|com)/ | projecteuclid\.org/ | adsabs\.harvard\.edu/ | hal\.science/ | distill\.pub/
        | aaai\.org/.*article | researchgate\.net/publication | /doi/ | /content/[0-9]+/[0-9]+/ | /papers?/[^/]+$"
    )
    .is_match(url)
        || hosts::read(url).is_some()
}

/// The same for every link to one paper: its page, its PDF, and those at a mirror.
pub fn identity(url: &str) -> String {
    let page = hosts::read(url).and_then(|told| told.page);
    links::identity(page.as_deref().unwrap_or(url))
}
