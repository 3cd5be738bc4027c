//! Whose turn it is to present, for `plan`.

use jiff::Span;
use jiff::civil::Date;

use crate::model::{Catalog, Presenter, Status};
use crate::phrase::presenters;
use crate::render::Site;
use crate::text::fold;

/// A turn booked this soon after a slot counts as already taken.
const RESPITE_DAYS: i64 = 14;

/// In the order of `members` in site.toml.
pub struct Rota(Vec<Member>);

struct Member {
    name: String,
    /// The name as a presenter's keys have it.
    key: String,
    /// The days on which they present, past and to come.
    turns: Vec<Date>,
}

impl Rota {
    pub fn new(site: &Site) -> Self {
        let names = &site.config.members;
        let mut members = Vec::new();
        for name in names {
            members.push(Member {
                name: name.clone(),
                key: fold::compact(name),
                turns: Vec::new(),
            });
        }
        for presenter in &site.catalog.presenters {
            let only_fit = only_fit(names, &presenter.name);
            for member in &mut members {
                if presenter.keys.contains(&member.key) || only_fit == Some(&member.name) {
                    member.turns.extend(turns_of(presenter, &site.catalog));
                }
            }
        }
        Self(members)
    }

    /// Gives the day to whoever has waited longest; those who never presented come first.
    pub fn take_turn(&mut self, date: Date) -> Option<String> {
        let limit = date.saturating_add(Span::new().days(RESPITE_DAYS));
        let member = self.0.iter_mut().min_by_key(|member| member.last_turn_until(limit))?;
        member.turns.push(date);
        Some(member.name.clone())
    }
}

impl Member {
    fn last_turn_until(&self, limit: Date) -> Option<Date> {
        self.turns.iter().copied().filter(|day| *day <= limit).max()
    }
}

/// A table's "Ida" is the member Ida Marn, unless there are two Idas.
fn only_fit<'a>(members: &'a [String], presenter: &str) -> Option<&'a String> {
    let mut fits = members.iter().filter(|member| presenters::could_be(member, presenter));
    let first = fits.next()?;
    if fits.next().is_none() { Some(first) } else { None }
}

/// The days of their sessions that are not called off.
fn turns_of(presenter: &Presenter, catalog: &Catalog) -> Vec<Date> {
    let sessions = presenter.sessions.iter().map(|id| &catalog[*id]);
    sessions
        .filter(|session| session.status == Status::Scheduled)
        .map(|session| session.date)
        .collect()
}
