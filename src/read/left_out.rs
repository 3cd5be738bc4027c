//! One note for all the files of a kind that are left out.

use std::collections::BTreeSet;

use super::input::Skipped;
use super::role::{FileUse, Role};
use crate::config::PathPattern;
use crate::diagnostic::{Diagnostic, counted};
use crate::privacy::files;
use crate::text::{extension, is_among};

/// A note names no more files than these.
const FEW: usize = 3;

/// The files that have this role and no other.
fn names_with(role: Role, uses: &[FileUse]) -> BTreeSet<&str> {
    uses.iter().filter(|file| file.roles == [role]).map(|file| &*file.name).collect()
}

/// "5 tables: a.csv, b.csv, c.csv, …"
fn listed(names: &BTreeSet<&str>, noun: &str) -> String {
    let first: Vec<&str> = names.iter().copied().take(FEW).collect();
    let more = if names.len() > FEW { ", …" } else { "" };
    format!("{}: {}{more}", counted(names.len(), noun), first.join(", "))
}

/// A mark such as `hidden: true` may have meant less than that. Of a private folder, only the
/// folder is named, since the names of its files may be private too.
pub fn note_skipped(uses: &[FileUse], notes: &mut Vec<Diagnostic>) {
    let mut private = names_with(Role::Skipped(Skipped::PrivateText), uses);
    for name in names_with(Role::Skipped(Skipped::PrivatePath), uses) {
        private.extend(files::marked_part(name));
    }
    if !private.is_empty() {
        let cause = format!("nothing is read of {}", listed(&private, "private or draft path"));
        let remedy =
            "to publish one, remove the word that marks it, or name it in `sources` in site.toml";
        notes.push(Diagnostic::new(cause, remedy));
    }
    // Its programs and its licence were left out too, and nobody misses those.
    let mut pages = names_with(Role::Skipped(Skipped::OldSite), uses);
    pages.retain(|name| is_among(extension(name), "md markdown"));
    if !pages.is_empty() {
        let cause = format!("the old site's settings leave out {}", listed(&pages, "page"));
        let remedy =
            "to publish one, take it out of those settings, or name it in `sources` in site.toml";
        notes.push(Diagnostic::new(cause, remedy));
    }
    let leftovers = names_with(Role::Skipped(Skipped::Leftover), uses);
    if !leftovers.is_empty() {
        let cause = format!("nothing is read of {}", listed(&leftovers, "duplicate"));
        let remedy = "move what you need of it into the original, and delete it";
        notes.push(Diagnostic::new(cause, remedy));
    }
}

/// Many tables that are no schedule share one note, and so do those of which nothing was said yet.
pub fn note_other_tables(uses: &[FileUse], converted: &[PathPattern], notes: &mut Vec<Diagnostic>) {
    let mut names = names_with(Role::OtherTable, uses);
    // A schedule whose headers are not known looks like a roster, if it has a column of addresses.
    let registers = names_with(Role::Register, uses);
    names.extend(registers.iter().filter(|name| is_among(extension(name), "csv tsv xlsx ods")));
    names.retain(|name| !converted.iter().any(|path| path.covers(name)));
    if names.len() > FEW {
        notes.retain(|note| note.place.as_ref().is_none_or(|place| !names.contains(&*place.file)));
    }
    for place in notes.iter().filter_map(|note| note.place.as_ref()) {
        names.remove(&*place.file);
    }
    if !names.is_empty() {
        let cause = format!("no schedule was found in {}", listed(&names, "table"));
        notes.push(Diagnostic::new(
            cause,
            "`paperclub explain` says why; `exclude` in site.toml ends this note",
        ));
    }
}
