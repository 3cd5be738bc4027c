//! Tells quickly whether an offset lies in any of many spans.

use super::listing::Span;

pub struct Coverage {
    /// In order, and none overlaps another.
    spans: Vec<Span>,
}

impl Coverage {
    /// The spans may come in any order, and overlap.
    pub fn new(spans: impl IntoIterator<Item = Span>) -> Self {
        let mut sorted: Vec<Span> = spans.into_iter().filter(|span| !span.is_empty()).collect();
        sorted.sort_by_key(|span| span.start);
        let mut joined: Vec<Span> = Vec::new();
        for span in sorted {
            match joined.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => joined.push(span),
            }
        }
        Self { spans: joined }
    }

    pub fn contains(&self, offset: usize) -> bool {
        let at = self.spans.partition_point(|span| span.end <= offset);
        self.spans.get(at).is_some_and(|span| span.contains(&offset))
    }
}
