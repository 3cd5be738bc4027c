//! Keeps the files that hold private matters from being published by a link.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::ident::SitePath;
use crate::model::Catalog;
use crate::read::{self, FileUse, Input, Role};

/// Files of records and schedules may hold private fields, so no link may publish them.
pub fn withhold_data_files(files: &mut BTreeMap<SitePath, PathBuf>, uses: &[FileUse]) {
    for file in uses {
        if file.holds_data() {
            files.remove(&*file.name);
        }
    }
}

/// Marks the linked files that hold secrets. Returns whether there are any. `uses` has one for each input.
pub fn mark_private_attachments(
    catalog: &Catalog,
    inputs: &[Input],
    options: &read::Options,
    uses: &mut [FileUse],
) -> bool {
    let mut has_any = false;
    for (input, file) in inputs.iter().zip(uses) {
        if catalog.attachments.contains(&input.name)
            && read::private_files::holds_secrets(input, options)
        {
            file.roles = vec![Role::Register];
            has_any = true;
        }
    }
    has_any
}
