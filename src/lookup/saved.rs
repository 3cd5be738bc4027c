//! The folder in which found records are saved.

use jiff::civil::Date;

use super::context::Lookup;
use super::found::{Found, stem};
use super::memory::Memory;
use crate::diagnostic::Outcome;
use crate::host::disk;
use crate::model::{Record, Work};

const RECORDS_FOLDER: &str = "records";

impl Lookup {
    /// What earlier runs could not find.
    pub fn memory(&self, today: Date) -> Outcome<Memory> {
        Memory::open(&self.root, &self.home.join(RECORDS_FOLDER), today)
    }

    /// Returns the files' paths in the site.
    pub fn save(&self, found: &Found) -> Outcome<Vec<String>> {
        let mut paths = Vec::new();
        for (name, text) in &found.files {
            let path = self.home.join(RECORDS_FOLDER).join(name);
            disk::write(&self.root.join(&path), text.as_bytes())?;
            paths.push(path.display().to_string());
        }
        Ok(paths)
    }

    /// What a record was looked up by, if it is one that `save` wrote.
    pub fn origin_of(&self, record: &Record) -> Option<Work> {
        let name = record.place.file.file_name();
        let Work { doi, arxiv, pmid, url, .. } = Work::clone(&record.work);
        let mut ways = vec![
            Work { doi, ..Work::default() },
            Work { arxiv, ..Work::default() },
            Work { pmid, ..Work::default() },
            Work { url, ..Work::default() },
        ];
        for alias in &record.work.extras.doi_aliases {
            ways.push(Work { doi: Some(alias.clone()), ..Work::default() });
        }
        for way in ways {
            if let Some(reference) = way.reference()
                && name.starts_with(&format!("{}.", stem(&reference)))
            {
                return Some(way);
            }
        }
        None
    }
}
