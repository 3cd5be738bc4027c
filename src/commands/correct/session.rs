//! Writes what is said of one meeting into `[[sessions]]`, and sees that it fits a session.

use jiff::civil::Date;
use toml_edit::{Array, Value};

use super::hints::{self, misfit};
use super::{lasting, schedules};
use crate::cli::Truth;
use crate::commands::settings_file::SettingsFile;
use crate::config::{self, Config, Correction, Dropped};
use crate::diagnostic::{Diagnostic, Outcome, Place};
use crate::edit::settings::day;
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
        after = lasting::without_status(pipeline, file, at, &after).unwrap_or(after);
    }
    if let Some(before) = before {
        after = lasting::with_which(pipeline, file, at, before, &after).unwrap_or(after);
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
            if truth.was.is_some() && earlier.changes_year() {
                return None;
            }
            return Some(at);
        }
    }
    None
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
