//! Finds the titles of known papers in the words of calendar events.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::likeness::is_generic;
use crate::model::{Agenda, Format, Meeting, Origin, Record, Work};
use crate::text::fold;

/// Titles are indexed by this many bytes. A shorter one counts only as a whole line.
const PREFIX: usize = 16;

struct Titles<'a> {
    by_prefix: FxHashMap<&'a [u8], Vec<(&'a str, &'a Record)>>,
}

/// Adds to each event the papers it names by title. Its abstract is then no paper of its own.
pub fn recognise(meetings: &mut [Meeting], records: &[Arc<Record>]) {
    let is_event = |meeting: &Meeting| matches!(meeting.origin, Origin::Calendar { .. });
    if !meetings.iter().any(is_event) {
        return;
    }
    let titles = Titles::new(records);
    // The occurrences of a series share one agenda. Holding the old one keeps its address unique.
    let mut done: FxHashMap<*const Agenda, [Arc<Agenda>; 2]> = FxHashMap::default();
    for meeting in meetings.iter_mut().filter(|meeting| is_event(meeting)) {
        let pair = done
            .entry(Arc::as_ptr(&meeting.agenda))
            .or_insert_with(|| [meeting.agenda.clone(), titles.complete(meeting)]);
        meeting.agenda = pair[1].clone();
    }
}

impl<'a> Titles<'a> {
    fn new(records: &'a [Arc<Record>]) -> Self {
        let mut by_prefix: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for record in records {
            let main = record
                .title_key
                .get(..record.main_title_len)
                .filter(|main| main.len() >= 24 && *main != record.title_key);
            for key in std::iter::once(record.title_key.as_str()).chain(main) {
                by_prefix
                    .entry(&key.as_bytes()[..key.len().min(PREFIX)])
                    .or_default()
                    .push((key, &**record));
            }
        }
        Self { by_prefix }
    }

    fn complete(&self, meeting: &Meeting) -> Arc<Agenda> {
        let agenda = &meeting.agenda;
        let mut found = self.find(&agenda.title);
        found.extend(self.find(&agenda.description));
        found.sort_by_key(|record| (&record.title_key, record.fingerprint));
        found.dedup_by_key(|record| &record.title_key);
        let is_listed = |record: &&Record| {
            agenda.papers.iter().any(|own| {
                !own.title_key.is_empty() && record.title_key.starts_with(&own.title_key)
            })
        };
        found.retain(|record| !is_listed(record));
        if found.is_empty() {
            return agenda.clone();
        }
        let mut agenda = Agenda::clone(agenda);
        agenda.papers.retain(|own| own.format != Format::Talk);
        let pointer =
            |record: &Record| Work { title: record.work.title.clone(), ..Work::default() };
        agenda.papers.extend(found.into_iter().map(|record| {
            Arc::new(Record::new(meeting.place.clone(), None, Format::Link, pointer(record)))
        }));
        Arc::new(agenda)
    }

    fn find(&self, text: &str) -> Vec<&'a Record> {
        let (mut compact, mut starts) = (String::new(), Vec::new());
        for word in fold::terms(&text.replace('&', " and ")).split(' ') {
            starts.push(compact.len());
            compact.push_str(&fold::title_key(word));
        }
        let mut found = Vec::new();
        let mut covered = 0;
        for &start in &starts {
            let candidates = compact
                .as_bytes()
                .get(start..start + PREFIX)
                .and_then(|prefix| self.by_prefix.get(prefix));
            let ends_word = |end: usize| end == compact.len() || starts.binary_search(&end).is_ok();
            let is_there = |(key, record): &&(&str, &Record)| {
                compact[start..].starts_with(key)
                    && ends_word(start + key.len())
                    && record.work.title.plain().split(' ').count() > 2
            };
            // One title may be part of another: only the longest counts.
            let longest = candidates
                .into_iter()
                .flatten()
                .filter(is_there)
                .max_by_key(|(key, record)| (key.len(), record.fingerprint));
            if let Some((key, record)) = longest.filter(|(key, _)| start + key.len() > covered) {
                covered = start + key.len();
                found.push(*record);
            }
        }
        for line in text
            .lines()
            .flat_map(|line| [Some(line), line.split_once(": ").map(|(_, value)| value)])
            .flatten()
        {
            let key = fold::title_key(line);
            let candidates =
                self.by_prefix.get(&key.as_bytes()[..key.len().min(PREFIX)]).into_iter().flatten();
            found.extend(candidates.filter(|(title, _)| *title == key).map(|(_, record)| *record));
        }
        found.retain(|record| !is_generic(&record.title_key));
        found
    }
}
