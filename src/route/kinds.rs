//! The slug and the identity keys of each kind of item. Lock files hold these keys: keep their form.

use super::allocate::{Keys, Kind, WEAK};
use super::lock::{Entry, week_key};
use crate::ident::{Doi, links};
use crate::model::{Catalog, Format};
use crate::text::{fold, is_among};

pub struct Papers<'a>(pub &'a Catalog);
/// With the papers' URLs.
pub struct People<'a>(pub &'a Catalog, pub &'a [String]);
pub struct Venues<'a>(pub &'a Catalog);
pub struct Topics<'a>(pub &'a Catalog);
pub struct Sessions<'a>(pub &'a Catalog);
pub struct Presenters<'a>(pub &'a Catalog);

/// The part of [`Kind`] that says which list it is.
macro_rules! list {
    ($folder:literal, $list:ident) => {
        fn folder(&self) -> &'static str {
            $folder
        }

        fn count(&self) -> usize {
            self.0.$list.len()
        }
    };
}

const SMALL_WORDS: &str =
    "a an the on of in to for and is are do does with from towards toward what how why when can";

impl Kind for Papers<'_> {
    list!("papers/", papers);

    fn slug(&self, item: usize) -> String {
        let work = &self.0.papers[item].work;
        // Typed authors may be wrong, so they do not name a page.
        let author = work.authors.first().filter(|_| !self.is_provisional(item));
        let family = author.map(|author| fold::slug(&author.name.family));
        let label = work
            .reference()
            .filter(|_| work.title.is_empty() && work.extras.cited_as.is_some())
            .unwrap_or_else(|| work.label());
        let label = fold::slug(label.trim_start_matches("https://").trim_start_matches("www."));
        let wanted = if family.is_some() { 1 } else { 4 };
        let words: Vec<&str> =
            label.split('-').filter(|word| !is_among(word, SMALL_WORDS)).take(wanted).collect();
        let year = work.year.filter(|_| family.is_some()).map(|year| year.to_string());
        let words =
            if work.title.is_empty() && family.is_none() { label.clone() } else { words.join("-") };
        let parts =
            [family, year, Some(words)].into_iter().flatten().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("-")
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        let paper = &self.0.papers[item];
        let family = paper.work.authors.first().map_or("", |author| author.last_word());
        for record in &paper.records {
            let work = &record.work;
            work.doi.iter().for_each(|doi| {
                emit(u8::from(work.doi != paper.work.doi), format_args!("doi:{doi}"))
            });
            work.arxiv.iter().for_each(|id| emit(1, format_args!("arxiv:{id}")));
            work.pmid.iter().for_each(|id| emit(1, format_args!("pmid:{id}")));
            if let Some(url) =
                work.url.as_ref().filter(|_| record.format == Format::Link && !work.has_id())
            {
                emit(2, format_args!("link:{}", links::identity(url)));
            }
            if !record.title_key.is_empty() {
                emit(3, format_args!("title:{:012x}", fold::stable_hash(&record.title_key) >> 16));
            }
            // A key alone may come back for another paper.
            record.key.iter().for_each(|key| emit(4, format_args!("key:{key}/{family}")));
        }
        // Tells apart papers that share a title, and identifies those without one.
        let work = &paper.work;
        if !work.has_id() {
            let printing = [&work.venue, &work.volume, &work.pages]
                .map(|part| part.as_deref().unwrap_or_default())
                .join("/");
            let digest = fold::stable_hash(&format!(
                "{}/{family}/{}/{printing}",
                paper.title_key(),
                work.year.unwrap_or(0)
            ));
            emit(2, format_args!("printing:{:012x}", digest >> 16));
        }
    }

    /// An older release took a whole citation or `{% reference key %}` for the title, and knew less of links.
    fn former_keys(&self, item: usize, emit: &mut Keys) {
        for record in
            self.0.papers[item].records.iter().filter(|record| record.format == Format::Link)
        {
            if let Some(typed) = &record.work.extras.typed_as {
                emit(3, format_args!("title:{:012x}", digest(&fold::title_key(typed))));
            }
            if let Some(key) = &record.key {
                emit(
                    3,
                    format_args!(
                        "title:{:012x}",
                        digest(&fold::title_key(&format!("reference {key}")))
                    ),
                );
            }
            if let Some(url) = &record.work.url {
                emit(2, format_args!("link:{}", links::identity(url)));
                if let Some(doi) = Doi::find(url) {
                    emit(2, format_args!("doi:{doi}"));
                }
            }
        }
    }

    fn is_provisional(&self, item: usize) -> bool {
        self.0.papers[item].is_unresolved()
    }
}

impl Kind for People<'_> {
    list!("authors/", people);

    fn slug(&self, item: usize) -> String {
        fold::slug(&self.0.name_of(&self.0.people[item]))
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        let person = &self.0.people[item];
        person.orcid.iter().for_each(|orcid| emit(0, format_args!("orcid:{orcid}")));
        let fullest = self.0.mention(person.fullest).spelling();
        emit(1, format_args!("name:{fullest}"));
        for authorship in
            person.authorships.iter().filter(|authorship| **authorship != person.fullest)
        {
            let spelling = self.0.mention(*authorship).spelling();
            if spelling != fullest {
                emit(2, format_args!("name:{spelling}"));
            }
        }
    }

    /// The names that a schedule typed for them, which had pages until a record came.
    fn former_keys(&self, item: usize, emit: &mut Keys) {
        for authorship in &self.0.people[item].authorships {
            let printed = self.0.mention(*authorship);
            for record in self.0[authorship.paper]
                .records
                .iter()
                .filter(|record| record.format == Format::Link)
            {
                for typed in record.work.authors.iter().filter(|typed| typed.could_be(printed)) {
                    emit(2, format_args!("name:{}", typed.spelling()));
                }
            }
        }
    }

    /// Their places on papers find them when their name is corrected. The oldest change least.
    fn traces(&self, item: usize, most: usize, emit: &mut Keys) {
        for authorship in self.0.people[item].authorships.iter().rev().take(most) {
            let paper = &self.1[authorship.paper.0]["papers/".len()..];
            let mention = self.0.mention(*authorship);
            for word in [mention.last_word(), mention.first_word()] {
                emit(3, format_args!("wrote:{paper}{}/{word}", authorship.position + 1));
            }
        }
    }
}

impl Kind for Venues<'_> {
    list!("venues/", venues);

    fn slug(&self, item: usize) -> String {
        fold::slug(self.0.venues[item].label())
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        self.0.venues[item].keys.iter().for_each(|key| emit(0, format_args!("name:{key}")));
    }
}

impl Kind for Topics<'_> {
    list!("topics/", topics);

    fn slug(&self, item: usize) -> String {
        fold::slug(&self.0.topics[item].name)
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        let topic = &self.0.topics[item];
        for (at, key) in topic.keys.iter().enumerate() {
            emit(u8::from(at > 0), format_args!("name:{key}"));
        }
        for key in &topic.matches {
            emit(WEAK, format_args!("match:{key}"));
        }
    }
}

impl Kind for Presenters<'_> {
    list!("presenters/", presenters);

    fn slug(&self, item: usize) -> String {
        fold::slug(&self.0.presenters[item].name)
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        for (at, key) in self.0.presenters[item].keys.iter().enumerate() {
            emit(u8::from(at > 0), format_args!("name:{key}"));
        }
    }

    /// A first name on a day finds them when their family name is added or corrected.
    fn traces(&self, item: usize, most: usize, emit: &mut Keys) {
        let presenter = &self.0.presenters[item];
        let first_name = fold::words(presenter.name.split(' ').next().unwrap_or_default());
        for session in presenter.sessions.iter().take(most) {
            emit(2, format_args!("led:{}/{first_name}", self.0[*session].date));
        }
    }

    fn has_outgrown(&self, item: usize, entry: &Entry) -> bool {
        has_another_slug(self, item, entry)
    }
}

impl Kind for Sessions<'_> {
    list!("sessions/", sessions);

    fn slug(&self, item: usize) -> String {
        self.0.sessions[item].date.to_string()
    }

    fn keys(&self, item: usize, emit: &mut Keys) {
        let session = &self.0.sessions[item];
        let identity = &session.identity;
        identity.uid.iter().for_each(|uid| emit(0, format_args!("event:{uid}")));
        identity.id.iter().for_each(|id| emit(1, format_args!("id:{id}")));
        identity
            .papers
            .iter()
            .for_each(|papers| emit(WEAK, format_args!("papers:{:012x}", digest(papers))));
        identity
            .title_and_presenters
            .iter()
            .for_each(|title| emit(WEAK + 1, format_args!("title:{:012x}", digest(title))));
        session.start.iter().for_each(|start| {
            emit(WEAK + 2, format_args!("time:{}", start.strftime("%Y-%m-%dT%H:%M")))
        });
        emit(WEAK + 3, format_args!("date:{}", session.date));
        if let Some((series, number)) = &identity.series {
            emit(WEAK + 4, format_args!("{}", week_key(series, session.date)));
            emit(WEAK + 5, format_args!("turn:{:012x}/{number}", digest(series)));
        }
    }

    fn notes(&self, item: usize) -> &[u64] {
        &self.0.sessions[item].identity.notes
    }

    fn has_telling_urls(&self) -> bool {
        true
    }

    /// Sessions that became one find it by what each was known by, and redirect to it.
    fn traces(&self, item: usize, most: usize, emit: &mut Keys) {
        for part in self.0.sessions[item].identity.parts.iter().take(most) {
            if let Some(papers) = &part.papers {
                emit(2, format_args!("papers:{:012x}", digest(papers)));
            }
            if let Some(title) = &part.title_and_presenters {
                emit(2, format_args!("title:{:012x}", digest(title)));
            }
        }
    }

    fn has_outgrown(&self, item: usize, entry: &Entry) -> bool {
        has_another_slug(self, item, entry)
    }
}

fn digest(text: &str) -> u64 {
    fold::stable_hash(text) >> 16
}

fn has_another_slug(kind: &impl Kind, item: usize, entry: &Entry) -> bool {
    !entry.url()[kind.folder().len()..].starts_with(&kind.slug(item))
}
