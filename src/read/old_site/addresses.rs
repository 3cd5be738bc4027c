//! Where the old site had its pages, and which of them its menu named.

use super::hidden;
use super::settings::{self, MENUS, SETTINGS};
use crate::config::OldPages;
use crate::read::data::node::{Node, Value};
use crate::read::front_matter::FrontMatter;
use crate::text::{fold, is_among, pattern};

/// `files` are the old generator's, each with its text.
pub fn read(files: &[(&str, String)]) -> OldPages {
    let mut pages = OldPages::default();
    for (name, text) in files {
        let is_menu = MENUS.contains(name);
        if !is_menu && !SETTINGS.contains(name) {
            continue;
        }
        let Some(root) = settings::parse(name, text) else { continue };
        add_menu(&root, is_menu, &mut pages.menu);
        if name.contains("_config.") {
            pages.permalink =
                Some(settings::setting(name, text, &["permalink"]).unwrap_or_default());
            let theme =
                settings::setting(name, text, &["remote_theme", "theme"]).unwrap_or_default();
            pages.lists_top = theme.contains("minima") && root.get("header_pages").is_none();
            pages.lists_all = theme.contains("just-the-docs");
            pages.is_in_docs = name.starts_with("docs/");
            pages.published.extend(hidden::published_by_default(name, &root));
        } else if *name == "mkdocs.yml" {
            (pages.has_folders, pages.is_in_docs) = (true, true);
            pages.lists_all = root.get("nav").is_none();
            pages.has_locks = text.contains("encryptcontent");
        }
        if !is_menu {
            pages.hidden.extend(hidden::drafts(&root));
        }
        for (section, form) in root.get("permalinks").map_or(&[][..], Node::pairs) {
            pages.section_forms.extend(form.text().map(|form| (section.clone(), form.to_owned())));
        }
    }
    pages
}

/// Adds every text below a key that names a menu.
fn add_menu(node: &Node, is_in_menu: bool, menu: &mut Vec<String>) {
    match &node.value {
        Value::Text(text) if is_in_menu => menu.push(bare(text).to_owned()),
        Value::Text(_) => {}
        Value::List(items) => items.iter().for_each(|item| add_menu(item, is_in_menu, menu)),
        Value::Map(pairs) => {
            for (key, value) in
                pairs.iter().filter(|(key, _)| !is_among(key, "title name text icon"))
            {
                let names_menu =
                    is_among(key, "header_pages nav navbar navbar-links navigation menu menus");
                add_menu(value, is_in_menu || names_menu, menu);
            }
        }
    }
}

/// The same for a page's file and its address: "about" for "/about/", "about.md" and "about/index.html".
fn bare(address: &str) -> &str {
    let address = address.trim().trim_start_matches("./").trim_matches('/');
    let stem =
        address.rsplit_once('.').filter(|(_, ending)| is_among(ending, "md markdown qmd rmd html"));
    stem.map_or(address, |(stem, _)| stem).trim_end_matches("/index")
}

/// Whether the old site's menu led to this file.
pub fn is_in_menu(file: &str, front: &FrontMatter, pages: &OldPages) -> bool {
    let below_source = file.strip_prefix("docs/").unwrap_or(file);
    for name in [Some(file), Some(below_source), front.get("permalink")].into_iter().flatten() {
        if pages.menu.iter().any(|item| item == bare(name)) {
            return true;
        }
    }
    let was_page = (!pages.is_in_docs || file.starts_with("docs/"))
        && (front.get("title").is_some() || pages.has_folders)
        && !below_source.starts_with('_')
        && front.get("nav_exclude") != Some("true");
    let is_by_theme = pages.lists_all || pages.lists_top && !below_source.contains('/');
    was_page && is_by_theme || pages.permalink.is_some() && front.get("nav") == Some("true")
}

/// A file's addresses on the old site, from its root: its own, and those that led there.
pub fn of_file(file: &str, front: &FrontMatter, pages: &OldPages) -> Vec<String> {
    let mut addresses: Vec<String> = match file.strip_prefix("content/") {
        Some(path) => in_hugo(path, front, pages).into_iter().collect(),
        None => in_other_generator(file, front, pages).into_iter().collect(),
    };
    addresses.extend_from_slice(front.all("redirect_from"));
    addresses.extend_from_slice(front.all("aliases"));
    addresses.iter().filter_map(|address| as_path(address)).collect()
}

/// `None` for a page whose address was its path, as it is on this site.
fn in_hugo(path: &str, front: &FrontMatter, pages: &OldPages) -> Option<String> {
    if let Some(stated) = front.get("url").or(front.get("permalink")) {
        return Some(stated.to_owned());
    }
    let (folder, name) = bare(path).rsplit_once('/')?;
    let section = folder.split('/').next()?;
    let Some((_, form)) = pages.section_forms.iter().find(|(known, _)| known == section) else {
        return Some(format!("{folder}/{}", front.get("slug")?));
    };
    let title = fold::words(front.get("title").unwrap_or(name)).replace(' ', "-");
    let mut address = form.replace(":slug", front.get("slug").unwrap_or(&title));
    for (mark, value) in [(":title", &*title), (":filename", name), (":section", section)] {
        address = address.replace(mark, value);
    }
    let date = front.get("date").unwrap_or(name).split(['-', 'T', ' ']);
    for (mark, value) in [":year", ":month", ":day"].into_iter().zip(date) {
        address = address.replace(mark, value);
    }
    Some(address)
}

fn in_other_generator(file: &str, front: &FrontMatter, pages: &OldPages) -> Option<String> {
    let file = file.strip_prefix("docs/").unwrap_or(file);
    let post = pattern!(r"^(?:(.*)/)?_posts/(?:.*/)?([0-9]{4})-([0-9]{2})-([0-9]{2})-(.+)\.\w+$")
        .captures(file);
    let stated = front.get("permalink");
    let address = match (post, &pages.permalink) {
        (Some(post), Some(style)) => {
            let listed = [front.all("categories"), front.all("category")].concat().join(" ");
            let mut categories: Vec<&str> =
                post.get(1).map(|folder| folder.as_str()).into_iter().collect();
            categories.extend(listed.split([' ', ',', ';']).filter(|word| !word.is_empty()));
            let title = front.get("slug").unwrap_or(&post[5]).replace(' ', "-");
            let mut address = form_of(stated.unwrap_or(style))
                .replace(":categories", &categories.join("/").to_lowercase());
            for (name, value) in [
                (":year", &post[2]),
                (":month", &post[3]),
                (":day", &post[4]),
                (":title", &title),
                (":slug", &title),
                (":output_ext", ".html"),
            ] {
                address = address.replace(name, value);
            }
            address
        }
        _ if stated.is_some() => stated?.to_owned(),
        _ if file.to_lowercase().contains("readme.") => return None,
        _ if pages.has_folders || file.contains("/index.") => bare(file).to_owned(),
        _ => format!("{}.html", bare(file).trim_start_matches('_')),
    };
    Some(address)
}

/// `None` for an address that cannot be a file's path.
fn as_path(address: &str) -> Option<String> {
    let parts: Vec<&str> = address.split('/').filter(|part| !part.is_empty()).collect();
    let is_safe = |part: &&str| {
        !part.starts_with('.') && part.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
    };
    let path = parts.join("/");
    if parts.is_empty() || !parts.iter().all(is_safe) {
        return None;
    }
    Some(if path.ends_with(".html") { path } else { path + "/" })
}

/// What one of Jekyll's styles of permalink stands for.
fn form_of(style: &str) -> &str {
    match style {
        "" | "date" => "/:categories/:year/:month/:day/:title.html",
        "pretty" => "/:categories/:year/:month/:day/:title/",
        "none" => "/:categories/:title.html",
        form => form,
    }
}
