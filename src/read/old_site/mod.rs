//! What a repository's README and its old site generator say about the site.

pub mod addresses;
pub mod colour;
pub mod hidden;
pub mod looks;
pub mod manual;
pub mod samples;
mod settings;

use super::data::node::Node;
use super::front_matter;
use super::schedule::meanings::words;
use super::schedule::syntax::cell::{Cell, Definitions};
use super::schedule::syntax::outline::{html, markdown};
use crate::diagnostic::Place;
use crate::markup::dialects;
use crate::privacy::{self, files, marks};
use crate::text::{extension, fold, has_any_case, is_among, listed, pattern, vocabulary};
use settings::setting;
pub use settings::{MENUS, SETTINGS};

/// The pages whose title may be the site's.
pub const HOME_PAGES: [&str; 7] = [
    "README.md",
    "Readme.md",
    "readme.md",
    "index.md",
    "content/_index.md",
    "index.html",
    "docs/index.md",
];

/// In characters. A longer heading is a sentence, and no name.
const LONGEST_TITLE: usize = 80;
/// How far below its front matter a page's first heading is looked for.
const HEADING_BYTES: usize = 2000;
/// How much of a README tells what it is about.
const README_TOP_BYTES: usize = 1000;

/// The site's name, from some of the files above with their texts, in the order above.
pub fn title(files: &[(&str, String)]) -> Option<String> {
    let mut titles = Vec::new();
    for (name, text) in files.iter().filter(|(name, _)| !MENUS.contains(name)) {
        let title = if SETTINGS.contains(name) {
            stated_title(name, text)
        } else if is_theme_readme(text) {
            None
        } else {
            page_title(name, text)
        };
        if let Some(title) = title.as_deref().map(without_markup)
            && title.chars().count() <= LONGEST_TITLE
            && !is_boilerplate(&title)
        {
            titles.push(title);
        }
    }
    // A copied theme brings a title of its own, which names no group.
    titles
        .sort_by_key(|title| (!words::MEETINGS.is_in(&vocabulary::folded(title)), is_slug(title)));
    let title = titles.first()?;
    Some(if is_slug(title) {
        title.trim_end_matches(".github.io").replace(['-', '_'], " ")
    } else {
        title.clone()
    })
}

/// The title in a generator's settings. Themes for one person's site take it in two parts.
fn stated_title(name: &str, text: &str) -> Option<String> {
    let title = setting(name, text, &["title", "site_name", "name"])?;
    if title != "blank" {
        return Some(title);
    }
    Some(format!(
        "{} {}",
        setting(name, text, &["first_name"])?,
        setting(name, text, &["last_name"])?
    ))
}

/// Whether a name could be any group's: "Reading group", "journal-club".
pub fn is_generic(title: &str) -> bool {
    listed!("old_site.any_group").has(&fold::compact(title))
}

/// "reef lab reading group" for the repository "reef-lab/reading-group", or for a folder of such a
/// name. `None` if it does not name a group, or could name any.
pub fn title_from_path(path: &str) -> Option<String> {
    let own_name = path.rsplit('/').next().filter(|name| !is_generic(name)).unwrap_or(path);
    let words = own_name.trim_end_matches(".github.io").replace(['-', '_', '/'], " ");
    let names_group = has_any_case(&fold::compact(&words), &["reading", "journalclub", "seminar"])
        || words.split([' ', '.']).any(|word| is_among(word, "rg group"));
    if names_group && !is_generic(&words) { Some(words) } else { None }
}

/// "Sea club" for ":ocean: <b>Sea</b> club:".
pub fn without_markup(title: &str) -> String {
    let words =
        Cell::markdown(&dialects::with_emojis(title, false), &Definitions::default()).text();
    words.trim_end_matches([':', '：', ' ']).to_owned()
}

/// The name of the time zone in those files' settings, unless a theme came with it.
pub fn zone(files: &[(&str, String)]) -> Option<String> {
    for (name, text) in files.iter().filter(|(name, _)| SETTINGS.contains(name)) {
        if let Some(zone) = setting(name, text, &["timezone"]) {
            return (!is_sample_zone(&zone, text)).then_some(zone);
        }
    }
    None
}

/// Whether a zone is one that themes come with, in settings that a theme came with. A group that
/// really is there loses little: its times are still shown as typed.
fn is_sample_zone(zone: &str, settings: &str) -> bool {
    /// Those of academicpages, Beautiful Jekyll, Chirpy, and Jekyll's own manual.
    const SAMPLES: &str = "america/los_angeles etc/utc utc america/toronto america/vancouver \
        asia/shanghai america/new_york";
    /// People write short settings without comments. Themes do not.
    const MOST_OWN_LINES: usize = 30;
    let is_of_theme = settings.contains("# ")
        || settings.contains("theme")
        || settings.lines().count() > MOST_OWN_LINES;
    is_of_theme && is_among(&zone.to_lowercase(), SAMPLES)
}

/// Whether Quarto's settings hide the code in all pages.
pub fn hides_code(files: &[(&str, String)]) -> bool {
    let setting = pattern!(r"(?m)^ +(?:echo|include): *false");
    files.iter().any(|(name, text)| *name == "_quarto.yml" && setting.is_match(text))
}

/// Whether a home page's title says less than the site's would: "Home", "sea-club.github.io".
pub fn is_poor_title(title: &str) -> bool {
    is_boilerplate(title) || is_slug(title) || is_generic(title)
}

/// A title that a template came with, or that any page might have: "My blog", "{{ title }}".
fn is_boilerplate(title: &str) -> bool {
    let words = fold::words(title);
    title.is_empty()
        || title.contains("{{")
        || listed!("old_site.sample_titles").has(&words)
        || listed!("old_site.manual_titles").opens(&words)
        || listed!("old_site.tools").is_in(&words)
}

/// A repository's name, as GitHub puts it at the top of a new README.
fn is_slug(title: &str) -> bool {
    pattern!(r"^[A-Za-z0-9]+(?:[-_.][A-Za-z0-9]+)+$").is_match(title)
}

/// Whether a README came with a theme or a project template, and so is not about the group.
pub fn is_theme_readme(text: &str) -> bool {
    // "A Jekyll blog theme", "A template for courses"
    let about_itself = pattern!(
        r"(?i)\b(?:jekyll|hugo|quarto|responsive)\W[^\n]{0,60}\b(?:theme|template)\b|\b(?:theme|template) for\b|bootstrapped with"
    );
    let top = &text[..text.floor_char_boundary(README_TOP_BYTES)];
    about_itself.is_match(top)
        && !has_any_case(&fold::words(top), &["reading group", "journal club", "seminar"])
}

/// The title in a page's front matter, or else the heading that it starts with.
fn page_title(name: &str, text: &str) -> Option<String> {
    let (front, start) = front_matter::read(text, &Place::file(name)).ok()?;
    if marks::is_in_front_matter(text) || files::opens_as_private(&text[start..]) {
        return None;
    }
    if let Some(title) = front.get("title").and_then(Node::text) {
        return Some(title.to_owned());
    }
    if extension(name) == "html" {
        return html::read(text, start).title;
    }
    let top = privacy::hidden::blanked(
        &text[..text.floor_char_boundary(start + HEADING_BYTES)],
        start,
        false,
    );
    let lines = markdown::lines(&top, start, &[]);
    let first = lines.iter().find(|line| !line.cell.text().is_empty())?;
    // Only a heading has a level.
    first.level()?;
    // All but "Reef Club" in "Welcome to the Reef Club! 🐠"
    let trimmings = pattern!(r"(?i)^\W*(?:welcome to (?:the )?)?|[\s!.:\p{So}\u{fe0f}]+$");
    Some(trimmings.replace_all(&dialects::with_emojis(&first.cell.text(), false), "").into_owned())
}

/// Whether a template is in another engine's language than Tera's.
pub fn is_foreign_template(name: &str, text: &str) -> bool {
    // "$body$", "<%= title %>", "{{ .Title }}", "{% assign a = 1 %}"
    let other_engines = pattern!(
        r"\$\w+\$|<%|\{\{-? *[.#>]|\{%-? *(?:assign|capture|macro|import|load)\b|\burl_for\(|\{\{ *(?:config|section)\."
    );
    // The built-in pages all fill this block of their base.
    other_engines.is_match(text)
        || name == "base.html" && !pattern!(r"\bblock content\b").is_match(text)
}

/// Whether a file lies among another generator's layouts, themes or output, or is a program's.
pub fn is_machinery(path: &str, has_old_generator: bool) -> bool {
    const RESERVED: &str = "_site _layouts _sass _freeze _book _extensions site_libs exampleSite bower_components __tests__";
    let is_reserved =
        path.rsplit('/').skip(1).any(|folder| RESERVED.split(' ').any(|name| name == folder));
    // A group may well keep its schedule under themes/ or tests/, but not as a script.
    let is_of_generator = path
        .split_once('/')
        .is_some_and(|(top, _)| matches!(top, "themes" | "layouts" | "archetypes" | "vendor"));
    // "dist/app.js", "tides.test.ts", "package.json"
    let of_program = pattern!(
        r"(?:^|/)(?:vendor|dist|build|tests?|fixtures|examples|demos?)/.*\.(?:[jt]sx?|json|ya?ml|html|txt)$|\.min\.js$|\.(?:test|spec)\.\w+$|(?:^|/)package(?:-lock)?\.json$"
    );
    is_reserved || has_old_generator && is_of_generator || of_program.is_match(path)
}
