//! The address at which a site is published.

use std::path::Path;

use crate::config::{BaseUrl, Repository};
use crate::diagnostic::{Outcome, Place};
use crate::host::disk;
use crate::host::site_branch::CNAME;
use crate::text::{encoding, filled};

/// The text of the CNAME file that names the site's own domain, if there is one.
/// `on_branch` is that of the published branch.
pub fn domain(root: &Path, on_branch: Option<String>) -> Outcome<Option<String>> {
    // GitHub writes the branch's. The root's is left from when that was what Pages served.
    let asset = disk::read_if_present(root, "static/CNAME")?;
    let at_root = disk::read_if_present(root, CNAME)?;
    let Some(bytes) = asset.or(on_branch.map(String::into_bytes)).or(at_root) else {
        return Ok(None);
    };
    Ok(filled(&encoding::text_of(&bytes)))
}

/// What the user states comes before the domain, and that before the address at github.io.
pub fn choose(
    stated: Option<BaseUrl>,
    domain: Option<&str>,
    repository: Option<&Repository>,
) -> Outcome<Option<BaseUrl>> {
    if stated.is_some() {
        return Ok(stated);
    }
    let Some(domain) = domain else { return Ok(repository.map(Repository::pages_url)) };
    match format!("https://{domain}").parse() {
        Ok(address) if !domain.contains(['/', '\n']) => Ok(Some(address)),
        _ => Err(Place::file(CNAME).says(
            format!("`{domain}` is not one domain"),
            "write it alone, as in club.lab.example",
        )),
    }
}
