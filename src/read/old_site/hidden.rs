//! The files that the old generator's settings kept off its site.

use super::settings;
use crate::config::PathPattern;
use crate::read::data::node::Node;
use crate::text::{answers, pattern};

/// Where Eleventy and Sphinx list the files that they leave out.
pub const LISTS: [&str; 5] =
    [".eleventyignore", "conf.py", "docs/conf.py", "source/conf.py", "docs/source/conf.py"];

/// The files that were no pages, such as notes for the site's keepers.
/// `files` are the old generator's, each with its text.
pub fn exclusions(files: &[(&str, String)]) -> Vec<PathPattern> {
    let mut patterns = Vec::new();
    for (name, text) in files {
        let mut paths = Vec::new();
        let settings;
        if name.contains("_config.") {
            settings = settings::parse(name, text).unwrap_or_default();
            // Jekyll's key, and Jupyter Book's
            paths =
                [texts_at(&settings, "exclude"), texts_at(&settings, "exclude_patterns")].concat();
        } else if *name == ".eleventyignore" {
            paths.extend(lines_of_ignore_file(text));
        } else if let Some(list) = pattern!(r"(?m)^exclude_patterns *= *\[[^\]]*").find(text) {
            paths.extend(list.as_str().split(['"', '\'']).skip(1).step_by(2));
        }
        for path in paths {
            let path = path.trim_start_matches("./").trim_start_matches('/');
            patterns.push(PathPattern::from(format!("{}{path}", folder_of(name))));
        }
    }
    patterns
}

/// The drafts and the withheld pages, of which nothing is read. They are named as in `.gitignore`.
pub fn drafts(settings: &Node) -> Vec<String> {
    [in_mkdocs(settings), in_quarto(settings), in_hugo(settings)].concat()
}

fn in_mkdocs(settings: &Node) -> Vec<String> {
    let mut patterns = Vec::new();
    for text in [texts_at(settings, "exclude_docs"), texts_at(settings, "draft_docs")].concat() {
        for line in lines_of_ignore_file(text) {
            patterns.push(format!("/docs/**/{}", line.trim_start_matches('/')));
        }
    }
    patterns
}

fn in_quarto(settings: &Node) -> Vec<String> {
    let mut paths = texts_at(settings, "website.drafts");
    for path in texts_at(settings, "project.render") {
        paths.extend(path.strip_prefix('!'));
    }
    // Quarto renders nothing whose name starts so. Outside the posts, it may be included in a page.
    if settings.get("project").is_some_and(|project| project.get("type").is_some()) {
        paths.extend(["**/posts/**/_*.qmd", "**/posts/**/_*/"]);
    }
    paths.into_iter().map(as_glob).collect()
}

/// Its `ignoreFiles` are regular expressions. Those that start with a mark, such as `\.Rmd$` and
/// `_cache$`, only keep out what pages were built from.
fn in_hugo(settings: &Node) -> Vec<String> {
    let mut patterns = Vec::new();
    for path in texts_at(settings, "ignoreFiles") {
        let glob = as_glob(&path.replace(".*", "*"));
        if glob.contains('/') {
            patterns.push(glob);
        } else if path.starts_with(char::is_alphanumeric) {
            let rest = if path.ends_with('$') { "" } else { "*" };
            patterns.push(format!("/content/**/*{}{rest}", glob.trim_end_matches('*')));
        }
    }
    patterns
}

/// The folders for which Jekyll's `defaults` set `published`, each with its value. `name` is that of its settings.
pub fn published_by_default(name: &str, settings: &Node) -> Vec<(String, bool)> {
    let mut folders = Vec::new();
    for rule in settings.get("defaults").map_or(&[][..], Node::items) {
        if let [value] = texts_at(rule, "values.published")[..]
            && let [path] = texts_at(rule, "scope.path")[..]
        {
            let folder = format!("{}{}", folder_of(name), path.trim_start_matches('/'));
            folders.push((folder, !answers::is_no(value)));
        }
    }
    folders
}

/// Without the marks that would make a pattern invalid.
fn as_glob(path: &str) -> String {
    path.replace(['\\', '^', '$', '[', '{'], "")
}

fn lines_of_ignore_file(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', '!']))
}

/// "docs/" for "docs/conf.py".
fn folder_of(name: &str) -> &str {
    name.trim_end_matches(|last| last != '/')
}

/// The text or the list of texts at a path of keys.
fn texts_at<'a>(settings: &'a Node, keys: &str) -> Vec<&'a str> {
    let node = keys.split('.').try_fold(settings, Node::get);
    node.map_or(Vec::new(), |node| node.items().iter().filter_map(Node::text).collect())
}
