//! One note for all the files of a kind that are left out.

use std::collections::BTreeSet;

use super::role::{FileUse, Role};
use crate::diagnostic::{Diagnostic, counted};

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

/// A mark such as `hidden: true` may have meant less than that.
pub fn note_drafts(uses: &[FileUse], notes: &mut Vec<Diagnostic>) {
    let names = names_with(Role::Draft, uses);
    if !names.is_empty() {
        let remedy = "to publish one, take the mark out of its front matter or its path";
        notes.push(Diagnostic::new(
            format!("nothing is published of {}", listed(&names, "draft")),
            remedy,
        ));
    }
}

/// Many tables that are no schedule share one note, and so do those of which nothing was said yet.
pub fn note_other_tables(uses: &[FileUse], notes: &mut Vec<Diagnostic>) {
    let mut names = names_with(Role::OtherTable, uses);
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
