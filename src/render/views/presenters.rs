//! The pages of those who present, and their index.

use super::draft::Draft;
use super::summaries;
use super::values::{fields, list};
use crate::model::PresenterId;

pub(super) fn index(page: &mut Draft) {
    let site = page.site;
    let all = site.catalog.presenters.iter().zip(&site.urls.presenters);
    let presenters = list(all, |(presenter, url)| {
        fields! { name: presenter.name.as_str(), url: &**url, count: presenter.sessions.len() }
    });
    page.set("presenters", presenters);
    page.titled("presenters");
}

pub(super) fn presenter(page: &mut Draft, id: PresenterId) {
    let (site, presenter) = (page.site, &page.site.catalog[id]);
    page.set(
        "presenter",
        fields! {
            name: presenter.name.as_str(),
            home_page: presenter.home_page.clone(),
            url: &*site.urls.presenters[id.0],
            count: presenter.sessions.len(),
        },
    );
    page.set("sessions", summaries::sessions(page, presenter.sessions.iter().rev().copied()));
    page.set("count_text", site.theme.words.count("session", presenter.sessions.len()));
    page.title.clone_from(&presenter.name);
}
