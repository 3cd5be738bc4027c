//! Downloads `[[remote]]` calendars and sheets, and saves only what may be published.

use std::time::Duration;

use super::{Lookup, variable};
use crate::config::{self, Remote};
use crate::diagnostic::{Outcome, Place};
use crate::edit::{redact_calendar, redact_sheet};
use crate::host::disk;
use crate::host::http::Request;
use crate::read::REMOTE_FOLDER;
use crate::text::{fold, pattern};

impl Lookup {
    /// Whether a file is the copy of a remote that has been renamed or removed.
    pub fn is_orphaned_copy(&self, name: &str, remotes: &[Remote]) -> bool {
        let path = std::path::Path::new(name);
        path.parent() == Some(&self.home.join(REMOTE_FOLDER))
            && remotes
                .iter()
                .all(|remote| path.file_stem() != Some(fold::slug(&remote.name).as_ref()))
    }

    /// Returns the copy's path in the site, and whether it changed. No message repeats the address.
    pub fn download(&mut self, remote: &Remote) -> Outcome<(String, bool)> {
        let fault = |cause: &str, remedy: &str| {
            Place::file(config::FILE)
                .says(format!("the remote `{}` is not updated: {cause}", remote.name), remedy)
        };
        let name = remote.url_env.as_deref().unwrap_or_default();
        let url = remote.url.clone().or_else(|| variable(name)).ok_or_else(|| {
            fault(&format!("{name} is not set"), "set that environment variable to the address")
        })?;
        let request = Request {
            url: &download_address(&url),
            accept: "*/*",
            service: &remote.name,
            pace: Duration::ZERO,
            is_trusted: true,
        };
        let remedy = "check that the address is the calendar's iCal link, or that of a \
            published sheet with a Date column";
        let bytes =
            self.client.get(&request).map_err(|failure| fault(&failure.to_string(), remedy))?;
        let as_calendar = redact_calendar::redact(&bytes, &self.options).map(|text| (text, "ics"));
        let (text, ending) = as_calendar
            .or_else(|| Some((redact_sheet::redact(&bytes, &self.options)?, "csv")))
            .ok_or_else(|| fault("the reply is no whole calendar and no schedule", remedy))?;
        let path =
            self.home.join(REMOTE_FOLDER).join(format!("{}.{ending}", fold::slug(&remote.name)));
        Ok((path.display().to_string(), disk::write(&self.root.join(&path), text.as_bytes())?))
    }
}

/// People paste the address that they see, which is not the one that gives the data.
fn download_address(url: &str) -> String {
    let sheet = pattern!(
        r"^(https://docs\.google\.com/spreadsheets/d/[^?#]+)/(edit|pubhtml)\b(?:.*?(gid=[0-9]+))?"
    );
    match sheet.captures(url) {
        Some(found) => {
            let tab = found.get(3).map(|tab| format!("&{}", tab.as_str())).unwrap_or_default();
            format!(
                "{}/{}{tab}",
                &found[1],
                if &found[2] == "edit" { "export?format=csv" } else { "pub?output=csv" }
            )
        }
        None => pattern!("^webcals?://").replace(url, "https://").into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_addresses_become_downloads() {
        let sheets = "https://docs.google.com/spreadsheets/d";
        assert_eq!(
            download_address(&format!("{sheets}/a1/edit?usp=sharing#gid=7")),
            format!("{sheets}/a1/export?format=csv&gid=7")
        );
        assert_eq!(
            download_address(&format!("{sheets}/e/a1/pubhtml")),
            format!("{sheets}/e/a1/pub?output=csv")
        );
        assert_eq!(download_address("webcal://lab.example/a.ics"), "https://lab.example/a.ics");
    }
}
