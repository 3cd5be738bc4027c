//! Asks arXiv for many papers at once, since it allows one request in three seconds.

use super::context::Lookup;
use super::found::Reply;
use super::miss::Miss;
use super::services::ARXIV;
use crate::host::http::Failure;
use crate::ident::ArxivId;
use crate::read::records::arxiv;
use crate::text::pattern;

/// The most ids in one request.
const BATCH: usize = 50;

impl Lookup {
    /// Where arXiv refuses, DataCite has the paper under its DOI.
    pub(super) fn by_arxiv(&mut self, id: &ArxivId) -> Result<Reply, Miss> {
        if !self.arxiv.entries.contains_key(id) && self.arxiv.refusal.is_none() {
            let queue = &mut self.arxiv.queue;
            queue.retain(|queued| queued != id);
            let mut batch = vec![id.clone()];
            batch.extend(queue.drain(..queue.len().min(BATCH - 1)));
            self.arxiv.refusal = self.ask_arxiv(&batch).err();
        }
        match self.arxiv.entries.get(id) {
            Some(Some(entry)) => self
                .accept(entry, "arxiv.xml", |work| !work.title.is_empty())
                .ok_or_else(|| ARXIV.unusable()),
            Some(None) => Err(Miss::Unknown),
            None => {
                let refusal = self.arxiv.refusal.clone().unwrap_or(Miss::Unknown);
                self.by_doi_org(&id.doi()).map_err(|_| refusal)
            }
        }
    }

    /// Keeps arXiv's entry for each id, or that it has none.
    fn ask_arxiv(&mut self, batch: &[ArxivId]) -> Result<(), Miss> {
        if batch.is_empty() {
            return Ok(());
        }
        let ids: Vec<&str> = batch.iter().map(|id| &**id).collect();
        let path = format!("/api/query?id_list={}&max_results={}", ids.join(","), batch.len());
        let feed = match self.request(&ARXIV, &path, &[]) {
            Ok(answer) => answer.text(),
            Err(Failure::BadRequest(words)) if words.contains("/api/errors") => words,
            Err(failure) => return Err(Miss::Failed(format!("arXiv: {failure}"))),
        };
        if feed.contains("/api/errors") {
            return self.ask_without_bad_id(batch, &feed);
        }
        if !is_whole_feed(&feed) {
            return Err(ARXIV.unusable());
        }
        for id in batch {
            self.arxiv.entries.insert(id.clone(), None);
        }
        for (_, entry) in arxiv::single_entry_feeds(&feed) {
            if let Some(found) = pattern!("<id>([^<]*)</id>").captures(&entry)
                && let Some(id) = ArxivId::find(&found[1])
            {
                self.arxiv.entries.insert(id, Some(entry));
            }
        }
        Ok(())
    }

    /// One malformed id fails a whole request. The error names it, or else halving finds it.
    fn ask_without_bad_id(&mut self, batch: &[ArxivId], error: &str) -> Result<(), Miss> {
        let (named, rest): (Vec<ArxivId>, Vec<ArxivId>) =
            batch.iter().cloned().partition(|id| batch.len() == 1 || error.contains(&**id));
        if let [bad] = &named[..] {
            self.arxiv.entries.insert(bad.clone(), None);
            return self.ask_arxiv(&rest);
        }
        let (first, second) = batch.split_at(batch.len() / 2);
        self.ask_arxiv(first)?;
        self.ask_arxiv(second)
    }
}

/// False for a reply that was cut short. A feed without entries may be just `<feed … />`.
fn is_whole_feed(feed: &str) -> bool {
    feed.trim_end().ends_with("</feed>") || pattern!(r"<feed[^>]*/>\s*$").is_match(feed)
}
