//! What a theme is made from, so that a reload knows when to make it again.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::config::Config;
use crate::diagnostic::Outcome;
use crate::render::{Citer, Theme};

#[derive(PartialEq)]
pub struct ThemeSource {
    templates: BTreeMap<String, String>,
    words: BTreeMap<String, String>,
    language: String,
    style_name: Option<String>,
    /// The content of the citation style, if that is a file.
    style_xml: Option<String>,
}

impl ThemeSource {
    pub fn new(
        config: &Config,
        templates: BTreeMap<String, String>,
        style_xml: Option<String>,
    ) -> Self {
        let style_name = config.citation_style.clone();
        Self {
            templates,
            words: config.words.clone(),
            language: config.language.clone(),
            style_name,
            style_xml,
        }
    }
}

pub fn load_theme(source: &ThemeSource) -> Outcome<Arc<Theme>> {
    let citer = match &source.style_name {
        Some(name) => Some(Citer::new(name, source.style_xml.as_deref())?),
        None => None,
    };
    Theme::new(&source.templates, &source.words, &source.language, citer).map(Arc::new)
}
