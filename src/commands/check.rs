//! `paperclub check`

use rayon::prelude::*;

use super::report;
use crate::cli::Check;
use crate::diagnostic::Outcome;
use crate::host::terminal;
use crate::pipeline::{Run, Settings};
use crate::render;
use crate::resolve::hints::hints;

/// Returns whether there was nothing to warn of.
pub fn run(arguments: &Check) -> Outcome<bool> {
    let run = arguments.site.pipeline(Settings::default())?.run()?;
    terminal::messages(&run.notes, &run.warnings, true);
    // A mistake in a template shows only on a page that uses it.
    if !run.own_templates.is_empty() {
        let pages = run.site.map().pages();
        pages.par_iter().try_for_each(|page| render::page(&run.site, page).map(drop))?;
    }
    if arguments.list {
        terminal::print(&list(&run))?;
    }
    if arguments.suggest {
        terminal::print(&hints(&run.site.catalog, &run.site.config).join("\n"))?;
    }
    terminal::say(format_args!("Checked {}{}", report::contents(&run), report::remarks(&run)));
    Ok(run.warnings.is_empty())
}

/// A line for each file that is used: its name, a tab, and what it is used as.
fn list(run: &Run) -> String {
    let site = &run.site;
    let mut lines = String::new();
    for file in &run.uses {
        let names = file.roles.iter().filter_map(|role| role.name());
        let mut roles: Vec<String> = names.map(str::to_owned).collect();
        if let Some(url) = site.url_of_document(&file.name) {
            roles.push(format!("prose, published at /{url}"));
        }
        if let Some(url) = site.urls.attachments.get(&*file.name) {
            roles.push(format!("linked file, published at /{url}"));
        }
        if !roles.is_empty() {
            lines += &format!("{}\t{}\n", file.name, roles.join("; "));
        }
    }
    for name in &site.map().layout.own_assets {
        lines += &format!("static/{name}\tasset, published at /{name}\n");
    }
    for name in &run.own_templates {
        lines += &format!("templates/{name}\ttemplate\n");
    }
    lines
}
