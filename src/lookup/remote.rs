//! Downloads `[[remote]]` calendars, sheets and libraries, and saves only what may be published.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::context::{Lookup, variable};
use super::pasted;
use crate::config::{self, Remote};
use crate::diagnostic::{Diagnostic, Outcome, Place, counted};
use crate::edit::{redact_calendar, redact_sheet, sheet_links};
use crate::host::disk;
use crate::host::http::{Failure, Request};
use crate::read::REMOTE_FOLDER;
use crate::text::fold;

/// The saved copy of a remote.
pub struct Download {
    /// The copy's path in the site.
    pub name: String,
    pub is_changed: bool,
    /// What the copy lacks.
    pub note: Option<Diagnostic>,
}

fn not_updated(remote: &Remote, cause: &str, remedy: &str) -> Diagnostic {
    Place::file(config::FILE)
        .says(format!("the remote `{}` is not updated: {cause}", remote.name), remedy)
}

/// The remote's address, from `site.toml` or from the environment.
fn address_of(remote: &Remote) -> Outcome<String> {
    if let Some(url) = &remote.url {
        return Ok(url.clone());
    }
    let name = remote.url_env.as_deref().unwrap_or_default();
    let remedy = "set that environment variable to the address";
    variable(name).ok_or_else(|| not_updated(remote, &format!("{name} is not set"), remedy))
}

/// What to try when an address gives no calendar and no sheet.
fn remedy_for_address(url: &str) -> &'static str {
    if url.contains("//outlook.") {
        "Outlook may refuse programs; if so, save the calendar's .ics file into the site"
    } else {
        "check that the address is the calendar's iCal link, or that of a published sheet \
            with a Date column"
    }
}

fn remedy_for_zotero(failure: &Failure) -> &'static str {
    match failure {
        Failure::Refused(_) => {
            "for a private library, set ZOTERO_API_KEY to a key that may read it"
        }
        Failure::NotFound => "check the group's number and the collection's key",
        _ => "try again later",
    }
}

fn saved_without_links(remote: &Remote, cause: &str) -> Diagnostic {
    Place::file(config::FILE).says(
        format!("the remote `{}` is saved without its cells' links: {cause}", remote.name),
        "type the addresses into the cells, or let viewers download the sheet",
    )
}

impl Lookup {
    /// Whether a file is the copy of a remote that has been renamed or removed.
    pub fn is_orphaned_copy(&self, name: &str, remotes: &[Remote]) -> bool {
        let path = Path::new(name);
        path.parent() == Some(&self.home.join(REMOTE_FOLDER))
            && remotes
                .iter()
                .all(|remote| path.file_stem() != Some(fold::slug(&remote.name).as_ref()))
    }

    /// No message repeats the address.
    pub fn download(&mut self, remote: &Remote, refresh: bool) -> Outcome<Download> {
        if let Some(library) = remote.zotero_path() {
            return self.download_library(remote, &library, refresh);
        }
        let url = address_of(remote)?;
        let fault = |cause: &str| not_updated(remote, cause, remedy_for_address(&url));
        let addresses = pasted::addresses(&url).map_err(fault)?;
        let mut bytes =
            self.bytes(remote, &addresses.data).map_err(|failure| fault(&failure.to_string()))?;
        if let Some(text) = redact_calendar::redact(&bytes, &self.options) {
            return self.save_copy(remote, "ics", &text, None);
        }
        let mut note = None;
        if let Some(workbook) = &addresses.workbook {
            let linked = match self.bytes(remote, workbook) {
                Ok(workbook) => sheet_links::add(&bytes, &workbook),
                // A copy without links would replace one that has them.
                Err(Failure::Passing(cause, _)) => return Err(fault(&cause)),
                Err(failure) => Err(failure.to_string()),
            };
            match linked {
                Ok(linked) => bytes = linked,
                Err(cause) => note = Some(saved_without_links(remote, &cause)),
            }
        }
        let text = redact_sheet::redact(&bytes, &self.options)
            .ok_or_else(|| fault("the reply is no whole calendar and no schedule"))?;
        self.save_copy(remote, "csv", &text, note)
    }

    fn bytes(&mut self, remote: &Remote, url: &str) -> Result<Vec<u8>, Failure> {
        let request = Request {
            url,
            accept: "*/*",
            headers: &[],
            service: &remote.name,
            pace: Duration::ZERO,
            is_trusted: true,
        };
        Ok(self.client.get(&request)?.body)
    }

    /// With `refresh`, it is downloaded even if the saved copy is of the newest version.
    fn download_library(
        &mut self,
        remote: &Remote,
        library: &str,
        refresh: bool,
    ) -> Outcome<Download> {
        let name = self.path_of_copy(remote, "json").display().to_string();
        let saved = if refresh { None } else { disk::read_if_present(&self.root, &name)? };
        let saved = serde_json::from_slice(&saved.unwrap_or_default()).unwrap_or_default();
        let library = match self.zotero(library, &saved) {
            Ok(library) => library,
            Err(Failure::Unchanged) => return Ok(Download { name, is_changed: false, note: None }),
            Err(failure) => {
                let remedy = remedy_for_zotero(&failure);
                return Err(not_updated(remote, &format!("Zotero: {failure}"), remedy));
            }
        };
        let mut note = None;
        if library.left_out > 0 {
            let items = counted(library.left_out, "item");
            note = Some(Place::file(name).says(
                format!("left out as letters, notes or attachments, or for lack of an author, a date or a DOI: {items}"),
                "if one is a paper, give it an author or a date in Zotero",
            ));
        }
        self.save_copy(remote, "json", &library.text, note)
    }

    fn path_of_copy(&self, remote: &Remote, ending: &str) -> PathBuf {
        self.home.join(REMOTE_FOLDER).join(format!("{}.{ending}", fold::slug(&remote.name)))
    }

    fn save_copy(
        &self,
        remote: &Remote,
        ending: &str,
        text: &str,
        note: Option<Diagnostic>,
    ) -> Outcome<Download> {
        let path = self.path_of_copy(remote, ending);
        let is_changed = disk::write(&self.root.join(&path), text.as_bytes())?;
        Ok(Download { name: path.display().to_string(), is_changed, note })
    }
}
