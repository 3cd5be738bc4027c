//! Which posts of a folder are sessions, and on which day, given the site's other schedules.

use jiff::civil::{Date, Weekday};

use super::family::Family;
use super::judge;
use super::known::Known;
use crate::model::Status;
use crate::read::input::Options;
use crate::read::schedule::draft::{Draft, Understood};
use crate::read::schedule::when::dates::Day;
use crate::read::schedule::when::rhythm;
use crate::text::tally::{FEW, counts};
use crate::text::{fold, has_any_case, listed, pattern};

/// What becomes of one post.
pub enum Choice {
    /// It is about the meeting on this day.
    On(Date),
    PassedOver,
    /// It is no session, and nothing need be said of that.
    Untouched,
}

/// What a folder's posts have in common, against which each is measured.
pub struct Folder<'a> {
    known: Known<'a>,
    /// Whether its posts are sessions by themselves.
    is_schedule: bool,
    is_named: bool,
    has_old_generator: bool,
    /// Whether its posts join the meetings of their days, even if they are no schedule.
    holds_minutes: bool,
    /// Whether most of its posts name a presenter or a paper.
    is_explicit: bool,
    /// The day on which most of them fall.
    weekday: Option<Weekday>,
    /// Who signs most of them, and so keeps the site rather than presents.
    keeper: Option<String>,
    /// Whether so many sign its posts that they seem to take turns.
    has_many_signers: bool,
}

impl<'a> Folder<'a> {
    pub fn new(
        family: &Family,
        days: &[Day],
        known: Known<'a>,
        is_schedule: bool,
        is_named: bool,
        options: &Options,
    ) -> Self {
        let posts: Vec<&Draft> = family.drafts().collect();
        let weekday = if days.len() > FEW {
            rhythm::usual_weekday(&days.iter().filter_map(Day::date).collect::<Vec<_>>())
        } else {
            None
        };
        Self {
            known,
            is_schedule,
            is_named,
            has_old_generator: options.has_old_generator,
            holds_minutes: judge::is_announced(family)
                || posts.iter().all(|post| {
                    has_any_case(
                        &post.place().file,
                        &["post/", "posts/", "notes", "summar", "minutes", "agenda"],
                    )
                }),
            is_explicit: 3 * posts.iter().filter(|post| is_explicit(post)).count()
                >= 2 * posts.len(),
            weekday,
            keeper: keeper(&posts),
            has_many_signers: counts(posts.iter().flat_map(|post| &post.byline)).len() >= 2 * FEW,
        }
    }

    pub fn choose(&self, listing: &Understood, post: &Draft, own_day: Date) -> Choice {
        if let Some(day) = self.known.day_of(post, own_day) {
            // Under content/, a dated page is that session's note just as it is.
            let adds_speaker =
                post.names_speaker && (self.has_old_generator || !self.known.has_presenter(day));
            let is_note =
                day == own_day && !adds_speaker && post.place().file.starts_with("content/");
            if is_note || listing.is_generated {
                return Choice::Untouched;
            }
            return if self.is_schedule || self.holds_minutes {
                Choice::On(day)
            } else {
                Choice::PassedOver
            };
        }
        if post.example.is_some() || listing.is_kept && self.is_schedule {
            return Choice::On(own_day);
        }
        // Between the meetings of a schedule, a post needs more than its day to be one itself.
        let is_signed = self.has_many_signers && !self.signers(post).is_empty();
        let stands_alone = self.is_named
            || is_signed
            || post.has_presenter()
            || post.date.is_stated
            || !self.known.surrounds(own_day);
        if self.is_schedule && stands_alone && self.is_like_the_rest(post, own_day) {
            Choice::On(own_day)
        } else {
            Choice::PassedOver
        }
    }

    /// Whether a post is about a meeting, and not about the site or something else.
    fn is_like_the_rest(&self, post: &Draft, day: Date) -> bool {
        let greeting = listed!("posts.greetings");
        // "posts/template.md", "example/tides.md"
        let template = pattern!(r"(?i)(?:^|[/_ -])(?:template|example|sample)(?:\.\w+$|/)");
        let greets = greeting.opens(&fold::words(&post.agenda.title))
            && !post.names_speaker
            && !post.has_paper();
        if greets || template.is_match(&post.place().file) {
            return false;
        }
        is_explicit(post)
            || !self.is_explicit
            || self.weekday == Some(day.weekday())
            || post.status == Status::Break
    }

    /// Those whom a post names, or else those who signed it. The schedule's word stands over both.
    pub fn presenters(&self, post: &Draft, day: Date) -> Vec<String> {
        if self.known.has_presenter(day)
            && (!post.has_presenter() || self.known.is_about(post, day))
        {
            return Vec::new();
        }
        if post.has_presenter() || !self.is_schedule {
            return post.agenda.presenters.clone();
        }
        self.signers(post)
    }

    /// Those who signed a post, unless they only keep the site.
    fn signers(&self, post: &Draft) -> Vec<String> {
        let role = listed!("posts.keepers");
        let mut signers = post.byline.clone();
        signers
            .retain(|name| self.keeper.as_ref() != Some(name) && !role.is_in(&fold::words(name)));
        signers
    }
}

/// Whether a post says anything of a meeting, besides its own title and day.
fn is_explicit(post: &Draft) -> bool {
    post.has_presenter()
        || post.has_paper()
        || post.date.is_stated
        || !post.agenda.materials.is_empty()
}

/// Who has signed more than two posts in three.
fn keeper(posts: &[&Draft]) -> Option<String> {
    let counts = counts(posts.iter().flat_map(|post| &post.byline));
    let (name, _) =
        counts.into_iter().find(|(_, count)| *count >= 2 && 3 * count > 2 * posts.len())?;
    Some(name.clone())
}
