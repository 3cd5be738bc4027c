//! Writes what is said of one meeting into `[[sessions]]`, and sees that it fits a session.

use jiff::civil::Date;
use toml_edit::{Array, Value};

use super::{changes, hints, schedules};
use crate::cli::Truth;
use crate::commands::settings_file::SettingsFile;
use crate::config::{self, Config, Correction, Dropped};
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::edit::settings::{SettingsText, day};
use crate::pipeline::{Pipeline, Run};

/// Returns the site as it then is. `before` is the site without this correction, if it can be read.
pub fn correct(
    pipeline: &mut Pipeline,
    file: &mut SettingsFile,
    date: Date,
    truth: &Truth,
    before: Option<&Run>,
    advice: &mut Vec<String>,
) -> Outcome<Run> {
    let read_day = truth.was.unwrap_or(date);
    let mut truth = truth.clone();
    let known = Config::parse(&file.text.text())?.sessions;
    let earlier = earlier_correction(&known, &truth, read_day, before);
    if let Some(at) = earlier {
        // The files still have the date that the earlier correction replaced.
        truth.was = known[at].was.as_ref().map(|was| was.0).or(truth.was);
    }
    let at = file.text.set_session(earlier, keys(date, &truth));
    Config::parse(&file.text.text())
        .map_err(|fault| Diagnostic::new(fault.cause, "correct that value; nothing was changed"))?;
    let mut after = pipeline.run_with(&file.text.text())?;
    if misfit(&after, at).is_some() {
        after = with_other_sources(pipeline, file, date, at, advice).unwrap_or(after);
    }
    if let Some(warning) = misfit(&after, at) {
        return Err(hints::of_misfit(warning, &truth, read_day, &after));
    }
    // A paper's key that no record has is reported for the file as a whole.
    let is_new =
        |warning: &&Diagnostic| before.is_some_and(|before| !before.warnings.contains(warning));
    let mut of_settings =
        after.warnings.iter().filter(|warning| warning.place == Some(Place::file(config::FILE)));
    if let Some(warning) = of_settings.find(is_new) {
        return Err(Diagnostic::new(
            &warning.cause,
            format!("{}. Nothing was changed", warning.remedy),
        ));
    }
    if truth.status.is_some() {
        after = without_status(pipeline, file, at, &after).unwrap_or(after);
    }
    if let Some(before) = before {
        after = with_which(pipeline, file, at, before, &after).unwrap_or(after);
    }
    if let (true, false, Some(run)) = (truth.drop, truth.listing, before) {
        advice.extend(hints::offer_to_drop_listing(&truth, date, run, &after));
    }
    Ok(after)
}

/// The place among the `known` corrections of the one that is about the same session.
fn earlier_correction(
    known: &[Correction],
    truth: &Truth,
    day: Date,
    before: Option<&Run>,
) -> Option<usize> {
    let sessions = before.map_or(0, |run| run.site.catalog.sessions_on(day).len());
    let of_day: Vec<usize> = (0..known.len()).filter(|at| known[*at].day() == day).collect();
    for &at in of_day.iter().rev() {
        let earlier = &known[at];
        let is_same_title = earlier.title.is_some()
            && (earlier.title == truth.title || earlier.title == truth.which);
        let is_only_session = sessions == 0 || sessions == 1 && earlier.drop == Dropped::Nothing;
        let is_used = before.is_some_and(|run| misfit(run, at).is_none());
        let is_meant = match &truth.which {
            Some(which) => earlier.which.iter().flatten().any(|known| known == which),
            None => is_only_session && (earlier.which.is_none() || of_day.len() == 1 && is_used),
        };
        if is_same_title || is_meant {
            // One that gave the session its year has given it to others too, and stays as it is.
            return Some(at).filter(|_| truth.was.is_none() || !changes_year(earlier));
        }
    }
    None
}

fn changes_year(correction: &Correction) -> bool {
    correction.day_as_read().year() != correction.day().year()
}

/// A status that the files give too is not saved, since it would overrule their later changes.
fn without_status(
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

/// A talk that is dropped, moved or cancelled may leave its day to another, which must not meet the
/// same end. So the correction `at` gets the talk's presenter and title as `which`, if that fits.
fn with_which(
    pipeline: &mut Pipeline,
    file: &mut SettingsFile,
    at: usize,
    before: &Run,
    after: &Run,
) -> Option<Run> {
    let correction = &after.site.config.sessions[at];
    let is_moved = correction.was.is_some() && !changes_year(correction);
    let is_of_talk = is_moved || correction.status.is_some() || correction.drop == Dropped::Session;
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

fn keys(date: Date, truth: &Truth) -> Vec<(&'static str, Value)> {
    let mut keys = vec![("date", day(date))];
    keys.extend(truth.was.map(|was| ("was", day(was))));
    for (key, text) in [("which", &truth.which), ("title", &truth.title)] {
        keys.extend(text.as_deref().map(|text| (key, text.trim().into())));
    }
    for (key, texts) in [("presenters", &truth.presenters), ("papers", &truth.papers)] {
        if !texts.is_empty() {
            keys.push((
                key,
                texts
                    .iter()
                    .map(|text| text.trim())
                    .filter(|text| !text.is_empty())
                    .collect::<Array>()
                    .into(),
            ));
        }
    }
    for (key, text) in [("time", &truth.time), ("room", &truth.room), ("status", &truth.status)] {
        keys.extend(text.as_deref().map(|text| (key, text.trim().into())));
    }
    if truth.drop {
        keys.push(("drop", if truth.listing { "listing".into() } else { true.into() }));
    }
    keys
}

/// The warning about the correction `at`, if it fits no session or several.
fn misfit(run: &Run, at: usize) -> Option<&Diagnostic> {
    let place = Place::file(config::FILE).at_line(run.site.config.sessions[at].line);
    run.warnings.iter().find(|warning| warning.place.as_ref() == Some(&place))
}

/// The meeting may stand in a file outside the sources. That file, or its folder of posts, then joins them.
fn with_other_sources(
    pipeline: &mut Pipeline,
    file: &mut SettingsFile,
    date: Date,
    at: usize,
    advice: &mut Vec<String>,
) -> Option<Run> {
    let original = file.text.clone();
    schedules::add_source("", &pipeline.location, file).ok()??;
    let whole = pipeline.run_with(&std::mem::replace(&mut file.text, original).text()).ok()?;
    let session = whole.site.catalog.sessions.iter().find(|session| session.date == date)?;
    let own = &session.places.first()?.file;
    let path = whole.schedules.iter().find(|path| crate::ident::is_at_or_below(own, path))?;
    if misfit(&whole, at).is_some() {
        return None;
    }
    advice.extend(schedules::add_source(path, &pipeline.location, file).ok()?);
    pipeline.run_with(&file.text.text()).ok()
}
