//! Files that are not what they seem: backups, duplicates, and stand-ins for large files.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Diagnostic, Place};
use crate::read::{Input, Skipped, source};
use crate::text::{extension, is_among, pattern};

/// The endings of backups, logs and the like.
const ENDINGS: [&str; 8] = [".bak", ".sav", ".orig", ".rej", ".tmp", ".log", "~", "nohup.out"];

/// How a file starts that only stands for one which Git LFS keeps.
pub const POINTER_MARK: &[u8] = b"version https://git-lfs.github.com/spec/";

pub fn pointer_warning(name: &str) -> Diagnostic {
    let cause = "this is only a pointer to a file that Git LFS keeps, and is not published";
    Place::file(name).says(cause, "run `git lfs pull`; in a workflow, check out with `lfs: true`")
}

/// Whether an editor or another program made this for its own use.
pub fn is_backup(name: &str, is_folder: bool) -> bool {
    let is_office_lock = name.starts_with("~$");
    is_office_lock
        || (!is_folder && is_autosave(name))
        || ENDINGS.iter().any(|end| name.ends_with(end))
}

/// Such as `#tides.md#`. A numbered file such as `#12 Reefs.md` is the user's.
fn is_autosave(name: &str) -> bool {
    let Some(rest) = name.strip_prefix('#') else { return false };
    name.ends_with('#') || !rest.starts_with(|c: char| c.is_ascii_digit())
}

/// Marks the duplicates that a merge or a sync left beside their originals.
pub fn skip_duplicates(inputs: &mut [Input], is_named: impl Fn(&str) -> bool) {
    // Dropbox and Nextcloud, Syncthing, Seafile, ownCloud, and git mergetool.
    let conflict = pattern!(
        r"(?i)conflicted copy|\(case conflict|in Konflikt stehende Kopie|Konflikt ?Kopie|copie en conflit|\.sync-conflict-|SFConflict|[_ (]conflict[- ][0-9]{4}|(?-i:[_.](?:BACKUP|BASE|LOCAL|REMOTE)[_.][0-9]+\b)"
    );
    // Drive, iCloud, OneDrive and file managers. People name other files in these ways too.
    let copy = pattern!(
        r"(?i)(?: ?\([0-9]+\)| [0-9]|[ _-]+(?:copy|kopie|copie|c[oó]pia|копия|副本|の?コピー|복사본)(?: [0-9]+)?|-(?:DESKTOP|LAPTOP)-\w+|-[^-/]*(?:MacBook|iMac|['’]s )[^/.]*)(\.\w+)$|copy of "
    );
    let mut bytes_of = FxHashMap::default();
    for input in inputs.iter() {
        bytes_of.insert(input.name.clone(), Arc::clone(&input.bytes));
    }
    for input in inputs {
        let original_name = copy.replace(&input.name, "$1");
        let original =
            if *original_name == *input.name { None } else { bytes_of.get(&*original_name) };
        let is_copy = original.is_some_and(|original| is_much_like(&input.bytes, original));
        // Records that are there twice are merged, and a second export may have further ones.
        let is_copy = is_copy && !is_among(extension(&input.name), "bib ris nbib json");
        if (is_copy || conflict.is_match(&input.name)) && !is_named(&input.name) {
            *input = Input::skipped(&input.name, Skipped::Leftover);
        }
    }
}

/// Whether at least half of a text's lines that have digits, as dates do, stand in another too.
fn is_much_like(text: &[u8], other: &[u8]) -> bool {
    if source::is_binary(text) {
        return false;
    }
    let lines = dated_lines(text);
    let shared = lines.intersection(&dated_lines(other)).count();
    shared > 0 && 2 * shared >= lines.len()
}

fn dated_lines(text: &[u8]) -> FxHashSet<&[u8]> {
    let lines = text.split(|byte| *byte == b'\n');
    lines.filter(|line| line.iter().any(u8::is_ascii_digit)).map(<[u8]>::trim_ascii).collect()
}
