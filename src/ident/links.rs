//! Addresses: which are safe to link to, what they lead to, and how to write them.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::wrappers;
use crate::text::{
    extension, has_any_case, is_among, pattern, starts_with_any_case, trim_sentence,
};

const VIDEO_HOSTS: [&str; 7] = [
    "youtube.com/",
    "youtu.be/",
    "vimeo.com/",
    "bilibili.com/",
    "panopto",
    "/rec/share/",
    "/rec/play/",
];
const SLIDE_HOSTS: [&str; 3] =
    ["docs.google.com/presentation", "speakerdeck.com", "slideshare.net"];

/// The address, if it is one on the web. Other schemes, `javascript:` among them, give `None`.
pub fn web(address: &str) -> Option<String> {
    /// A link may pass a proxy, and then a mail filter at each forwarding.
    const MOST_WRAPPERS: usize = 4;
    let mut address = Cow::from(address.trim());
    for _ in 0..MOST_WRAPPERS {
        let Some(inner) = wrappers::inner(&address) else { break };
        address = inner.into();
    }
    let address = &*address;
    let scheme = if starts_with_one_of(address, &["https://", "http://"]) {
        ""
    } else if starts_with_one_of(address, &["www.", "doi.org/", "arxiv.org/"]) {
        "https://"
    } else {
        return None;
    };
    /// What could end an address early in HTML or BibTeX.
    const UNSAFE: &AsciiSet = &percent_encoding::CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'<')
        .add(b'>')
        .add(b'\\')
        .add(b'{')
        .add(b'}');
    Some(format!("{scheme}{}", utf8_percent_encode(address, UNSAFE)))
}

fn starts_with_one_of(address: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| starts_with_any_case(address, prefix))
}

/// Google Scholar adds to publishers' links a token that stands for one reader's subscription.
pub fn without_access_token(url: String) -> String {
    if !url.contains("casa_token=") {
        return url;
    }
    let rest = pattern!(r"casa_token=[^&#]*&?").replace(&url, "");
    rest.trim_end_matches(['?', '&']).to_owned()
}

/// The web addresses in running text, each with its offset.
pub fn find_all(text: &str) -> impl Iterator<Item = (usize, &str)> {
    pattern!(r#"(?i)(?:https?://|\bwww\.|\barxiv\.org/|\bdoi\.org/)[^\s<>"“”]+"#)
        .find_iter(text)
        .map(|found| (found.start(), trim_sentence(found.as_str())))
}

/// The same for every spelling of one page's address. Lock files hold it, so keep its form.
pub fn identity(url: &str) -> String {
    let bare = url.split_once("://").map_or(url, |(_, rest)| rest).trim_start_matches("www.");
    let bare =
        bare.split('#').next().unwrap_or(bare).trim_end_matches(".pdf").trim_end_matches('/');
    // Two pages of one PDF are two chapters.
    let part = pattern!(r"#(?:page=(?:[2-9]|[0-9]{2,})|(?:nameddest=|chapter)[^&]+)").find(url);
    bare.replace("openreview.net/pdf?", "openreview.net/forum?")
        + part.map_or("", |part| part.as_str())
}

pub fn is_video(url: &str) -> bool {
    has_any_case(url, &VIDEO_HOSTS) || is_among(extension(url), "mp4 webm mov")
}

pub fn is_slides(url: &str) -> bool {
    has_any_case(url, &SLIDE_HOSTS) || is_among(extension(url), "ppt pptx key odp")
}

/// A PDF has to say so in its path. Any other may be the paper itself, which is not the group's to publish.
pub fn is_file_of_slides(path: &str) -> bool {
    let says_slides = pattern!(r"(?i)slides?|presentations?|folien|\bppt\b");
    is_slides(path) || is_pdf(path) && says_slides.is_match(path)
}

/// Whether it leads to a video call.
pub fn is_meeting(url: &str) -> bool {
    pattern!(r"(?i)[./]zoom\.|meet\.google\.|teams\.(?:microsoft|live)\.|webex\.|meet\.jit\.si|whereby\.com|discord\.(?:gg|com|new)\b").is_match(url)
        && !is_pdf(url)
}

pub fn is_pdf(address: &str) -> bool {
    is_among(extension(address), "pdf") || has_any_case(address, &[".pdf?", ".pdf#"])
}

/// All but the characters that never have a meaning in an address.
const COMPONENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// For one value of a query.
pub fn encode_component(text: &str) -> String {
    utf8_percent_encode(text, COMPONENT).to_string()
}

/// For a path, whose slashes stay.
pub fn encode_path(text: &str) -> String {
    const PATH: &AsciiSet = &COMPONENT.remove(b'/');
    utf8_percent_encode(text, PATH).to_string()
}

pub fn pubmed(id: &str) -> String {
    format!("https://pubmed.ncbi.nlm.nih.gov/{id}/")
}
