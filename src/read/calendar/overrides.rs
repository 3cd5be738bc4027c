//! The events that change occurrences of a series.

use ical::recur::IcalRecurDateTime;
use ical::recur::instant::IcalRecurTimeline;
use ical::recur::set::IcalRecurOverride;
use ical::tz::IcalTz;

use super::event::Event;

#[derive(Clone, Copy)]
struct Change<'a> {
    rule: IcalRecurOverride,
    event: &'a Event<'a>,
}

/// Both lists are in order of time, and then of revision.
pub struct Overrides<'a> {
    all: Vec<Change<'a>>,
    /// Those that hold for later occurrences too.
    onward: Vec<Change<'a>>,
}

impl<'a> Overrides<'a> {
    pub fn new(events: &'a [Event<'a>], timeline: &IcalRecurTimeline, zones: &[IcalTz]) -> Self {
        let mut all = Vec::new();
        for event in events {
            if let Some(rule) =
                IcalRecurOverride::of_component(&event.component, &timeline.set().zone, zones)
            {
                all.push(Change { rule, event });
            }
        }
        all.sort_by_key(|change| (change.rule.id.seconds(), change.event.sequence()));
        let onward = all.iter().filter(|change| change.rule.this_and_future).copied().collect();
        Self { all, onward }
    }

    /// The last revision of this very occurrence, or else the last earlier change that still holds.
    pub fn of(&self, id: IcalRecurDateTime) -> Option<&'a Event<'a>> {
        let time = id.seconds();
        let start = self.all.partition_point(|change| change.rule.id.seconds() < time);
        let end = self.all.partition_point(|change| change.rule.id.seconds() <= time);
        if let Some(own) = self.all[start..end].iter().rfind(|change| change.rule.id == id) {
            return Some(own.event);
        }
        let earlier = self.onward.partition_point(|change| change.rule.id.seconds() < time);
        self.onward[..earlier].last().map(|change| change.event)
    }
}
