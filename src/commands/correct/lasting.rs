//! Words a correction so that it still does what was meant after the files have changed.

use toml_edit::Array;

use super::changes;
use super::hints::misfit;
use crate::commands::settings_file::SettingsFile;
use crate::config::{Dropped, StatedStatus};
use crate::edit::settings::SettingsText;
use crate::pipeline::{Pipeline, Run};

/// A status that the files give too is not saved, since it would overrule their later changes.
pub fn without_status(
    pipeline: &mut Pipeline,
    file: &mut SettingsFile,
    at: usize,
    after: &Run,
) -> Option<Run> {
    let mut text = file.text.clone();
    text.set_session_key(at, "status", None);
    if after.site.catalog.sessions_on(after.site.config.sessions[at].day()).len() == 1 {
        text.set_session_key(at, "which", None);
    }
    take_if_same(pipeline, file, text, at, after)
}

/// A talk that is dropped, moved or cancelled may leave its day to another, which must not meet the
/// same end. So the correction `at` gets the talk's presenter and title as `which`, if that fits.
pub fn with_which(
    pipeline: &mut Pipeline,
    file: &mut SettingsFile,
    at: usize,
    before: &Run,
    after: &Run,
) -> Option<Run> {
    let correction = &after.site.config.sessions[at];
    let is_moved = correction.was.is_some() && !correction.changes_year();
    // A break is said of the day.
    let has_status = correction.status.is_some_and(|status| status != StatedStatus::Break);
    let is_of_talk = is_moved || has_status || correction.drop == Dropped::Session;
    if !is_of_talk || correction.which.is_some() || correction.drop == Dropped::Listing {
        return None;
    }
    let catalog = &before.site.catalog;
    let [id] = catalog.sessions_on(correction.day_as_read())[..] else { return None };
    let name = catalog.presenter_names(&catalog[id]).first().copied().unwrap_or_default();
    let words: Array =
        [name, &catalog[id].title].into_iter().filter(|words| !words.is_empty()).collect();
    if words.is_empty() {
        return None;
    }
    let mut text = file.text.clone();
    text.set_session_key(at, "which", Some(words.into()));
    take_if_same(pipeline, file, text, at, after)
}

/// Makes `text` that of the file, if its correction `at` fits and gives the sessions of `after`.
fn take_if_same(
    pipeline: &mut Pipeline,
    file: &mut SettingsFile,
    text: SettingsText,
    at: usize,
    after: &Run,
) -> Option<Run> {
    let run = pipeline.run_with(&text.text()).ok()?;
    if misfit(&run, at).is_some() || !changes::are_none(after, &run) {
        return None;
    }
    file.text = text;
    Some(run)
}
