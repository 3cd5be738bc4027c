//! The built-in templates and assets, with the user's laid over them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;

use rust_embed::Embed;
use tera::{Context, Tera};

use super::Citer;
use super::words::{self, Words};
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::text::pattern;

#[derive(Embed)]
#[folder = "templates/"]
struct Templates;

#[derive(Embed)]
#[folder = "static/"]
struct Assets;

pub fn asset_names() -> impl Iterator<Item = Cow<'static, str>> {
    Assets::iter()
}

pub fn asset(name: &str) -> Vec<u8> {
    Assets::get(name).map(|file| file.data.into_owned()).unwrap_or_default()
}

pub struct Theme {
    tera: Tera,
    pub(super) words: Words,
    pub(super) citer: Option<Citer>,
    /// A theme with its own `page.html` and no `list.html` shows reading lists as its other pages.
    pub(super) keeps_own_pages: bool,
}

impl Theme {
    /// `own` are the user's templates by name, and `words` those of `site.toml`.
    pub fn new(
        own: &BTreeMap<String, String>,
        words: &BTreeMap<String, String>,
        citer: Option<Citer>,
    ) -> Outcome<Self> {
        let built_in = |name: Cow<str>| {
            Some((
                name.to_string(),
                String::from_utf8_lossy(&Templates::get(&name)?.data).into_owned(),
            ))
        };
        let mut sources: BTreeMap<String, String> =
            Templates::iter().filter_map(built_in).collect();
        let tables = [sources.get(words::FILE), own.get(words::FILE)];
        let words = Words::new(tables.into_iter().flatten().map(String::as_str), words)?;
        sources.extend(own.clone());
        sources.remove(words::FILE);
        let mut tera = Tera::default();
        tera.add_raw_templates(sources).map_err(|error| explain(&error, ""))?;
        let keeps_own_pages = own.contains_key("page.html") && !own.contains_key("list.html");
        Ok(Self { tera, words, citer, keeps_own_pages })
    }

    pub(super) fn render(&self, template: &str, context: &Context) -> Outcome<String> {
        self.tera.render(template, context).map_err(|error| explain(&error, template))
    }
}

fn explain(error: &tera::Error, template: &str) -> Diagnostic {
    let causes = std::iter::successors(Some(error as &dyn Error), |error| (*error).source());
    let cause = causes.map(ToString::to_string).collect::<Vec<_>>().join("\n");
    let place = match pattern!(r"--> (\S+?):([0-9]+)").captures(&cause) {
        Some(found) => {
            Place::file(format!("templates/{}", &found[1])).at_line(found[2].parse().unwrap_or(0))
        }
        None => Place::file(format!("templates/{template}")),
    };
    place.says(
        cause.trim_start_matches("error: ").trim_end(),
        "correct the template, or delete it to get the built-in one",
    )
}
