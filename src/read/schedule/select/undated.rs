//! Tells the papers that a group reads from those that a lab wrote or a text cites.

use crate::diagnostic::{Diagnostic, Place};
use crate::read::input::Options;
use crate::read::schedule::draft::Understood;
use crate::text::{is_among, listed, vocabulary};

/// Whether a listing is called "References", "Citing this work" or the like.
pub fn is_cited(listing: &Understood) -> bool {
    let mut names =
        listing.headings.iter().map(String::as_str).take(1).chain([&*listing.place.file]);
    names.any(|name| listed!("lists.cited").opens(&vocabulary::folded(name)))
}

/// Whether a listing without dates holds a lab's own papers. The nearest name that says anything decides.
pub fn is_own_work(listing: &Understood, options: &Options) -> bool {
    let file = &listing.place.file;
    let stem = file.rsplit_once('.').map_or(&**file, |(stem, _)| stem);
    let mut names: Vec<&str> = listing.headings.iter().map(String::as_str).collect();
    names.push(&listing.page_title);
    names.extend(stem.rsplit('/'));
    for name in names {
        let words = vocabulary::folded(name);
        if listed!("lists.to_read").is_in(&words) {
            return false;
        }
        if listed!("lists.written").is_in(&words) {
            return true;
        }
    }
    // A lab's old site cites its work on its pages "Research" and "People" too.
    let mut names = stem.rsplit('/').map(vocabulary::folded);
    let page = names.find(|name| !is_among(name, "index readme")).unwrap_or_default();
    !options.is_own(file) && listed!("lists.of_a_lab").has(&page)
}

/// For the first such listing of a file.
pub fn note_on_own_work(place: &Place) -> Diagnostic {
    place.says(
        "these papers are not added to the site, since they look like a lab's own publications",
        "if your group reads them, move them to a file in content/lists/",
    )
}
