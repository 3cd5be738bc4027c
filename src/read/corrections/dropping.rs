//! Drops the listing that a false session came from.

use super::finding::Found;
use crate::model::Shape;
use crate::read::lessons::Taught;
use crate::read::schedule::draft::Understood;
use crate::read::schedule::select::family;

/// `found` are the session's entries. Returns false if they stand in several places, since any of
/// those could be meant.
pub fn drop_listing(found: &[Found], all: &[&Understood], taught: &mut Taught) -> bool {
    let Some(first) = found.first() else { return false };
    if !found.iter().all(|other| are_in_one_place(first.listing, other.listing)) {
        return false;
    }
    for other in all.iter().filter(|other| are_in_one_place(first.listing, other)) {
        if found.iter().any(|found| found.listing.shape == other.shape) {
            taught.entry(other.place.file.clone()).or_default().dropped.push(other.place.line);
        }
    }
    true
}

/// Drops the listing of each entry, wherever it stands.
pub fn drop_each(found: &[Found], all: &[&Understood], taught: &mut Taught) {
    for one in found {
        drop_listing(&[*one], all, taught);
    }
}

/// To the organiser, a folder's posts and slides are one listing. But if `one` is a blog's news,
/// its posts about meetings are not part of that listing.
fn are_in_one_place(one: &Understood, other: &Understood) -> bool {
    if one.shape.is_file_each() && other.shape.is_file_each() {
        let is_of_meeting = other.shape == Shape::Post && family::is_called_meeting(other);
        family::folder_key(&one.place.file) == family::folder_key(&other.place.file)
            && (!is_of_meeting || family::is_called_meeting(one))
    } else {
        one.place == other.place
    }
}
