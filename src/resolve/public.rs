//! The one place that decides which words of schedules and notes are published.
//!
//! Readers leave out only whole things, such as a draft or a private column. All other text
//! reaches the catalog as a [`Public`], and only a [`Gate`] makes those.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::config::Config;
use crate::diagnostic::Place;
use crate::markup::inline::{self, Dialect};
use crate::model::{
    Agenda, Document, Extent, Material, Public, Record, Secret, ShownFact, Target, Withheld, Work,
};
use crate::text::privacy::{self, Allowed};

pub struct Gate {
    allowed: Allowed,
    stand_in: String,
    pub withheld: BTreeSet<Withheld>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Prose,
    Title,
    Address,
}

impl Gate {
    pub fn new(config: &Config) -> Self {
        let stand_in = config.words.get("withheld").map_or(privacy::STAND_IN, String::as_str);
        Self {
            allowed: config.publish.allowed(),
            stand_in: stand_in.to_owned(),
            withheld: BTreeSet::new(),
        }
    }

    /// Empty if nothing is left but the stand-in.
    pub fn text(&mut self, text: &str, place: &Place) -> Public {
        let sifted = self.sift(text, Kind::Prose, place);
        let is_spent =
            sifted != text && !sifted.replace(&self.stand_in, "").contains(char::is_alphanumeric);
        Public::vouched(if is_spent { String::new() } else { sifted.trim_start().to_owned() })
    }

    /// Those of the texts of which something is left, each once.
    pub fn texts(&mut self, texts: &[String], place: &Place, into: &mut Vec<Public>) {
        for text in texts {
            let public = self.text(text, place);
            if !public.is_empty() && !into.contains(&public) {
                into.push(public);
            }
        }
    }

    pub fn title(&mut self, title: &str, place: &Place) -> Public {
        Public::vouched(self.sift(title, Kind::Title, place))
    }

    pub fn address(&mut self, address: &str, place: &Place) -> Public {
        Public::vouched(self.sift(address, Kind::Address, place))
    }

    pub fn fact(&mut self, fact: &ShownFact, place: &Place) -> Public<ShownFact> {
        Public::vouched(ShownFact {
            label: fact.label.clone(),
            text: self.sift(&fact.text, Kind::Prose, place),
        })
    }

    pub fn material(&mut self, material: &Material, place: &Place) -> Public<Material> {
        let target = match &material.target {
            Target::Web(address) => Target::Web(self.sift(address, Kind::Address, place)),
            file => file.clone(),
        };
        Public::vouched(Material {
            kind: material.kind,
            label: self.sift(&material.label, Kind::Title, place),
            target,
        })
    }

    /// A whole file under `content/` was written for the site, and passes as it is.
    pub fn document(&mut self, document: &Arc<Document>) -> Public<Arc<Document>> {
        if document.content_path.is_some() && document.extent == Extent::File {
            return Public::vouched(document.clone());
        }
        let place = &document.place;
        // Its lines are no longer the file's.
        let whole =
            if document.extent == Extent::Excerpt { place.clone() } else { place.at_line(0) };
        let body = self.sift(&document.body, Kind::Prose, &whole);
        let title = document.title.as_ref().map(|title| self.sift(title, Kind::Title, place));
        let author = document.author.as_ref().map(|author| self.sift(author, Kind::Title, place));
        let list_body =
            document.list_body.as_ref().map(|body| self.sift(body, Kind::Prose, &whole));
        Public::vouched(Arc::new(Document {
            body,
            list_body,
            title,
            author,
            ..Document::clone(document)
        }))
    }

    /// The papers that an entry names join the catalog's records, so they pass before the rest.
    pub fn papers(&mut self, agenda: &mut Arc<Agenda>) {
        for at in 0..agenda.papers.len() {
            let record = agenda.papers[at].clone();
            if let Some(work) = self.work(&record.work, &record.place) {
                let public =
                    Record::new(record.place.clone(), record.key.clone(), record.format, work);
                Arc::make_mut(agenda).papers[at] = Arc::new(public);
            }
        }
    }

    /// `None` if it passes as it is.
    fn work(&mut self, work: &Work, place: &Place) -> Option<Work> {
        let title = self.sift(work.title.plain(), Kind::Title, place);
        let summary = self.sift(work.summary.plain(), Kind::Prose, place);
        let url = work.url.as_ref().map(|url| self.sift(url, Kind::Address, place));
        let pdf = work.pdf.as_ref().map(|url| self.sift(url, Kind::Address, place));
        let mut credited = work.clone();
        credited.authors.retain(|author| self.passes(&author.name.display(), place));
        for field in [&mut credited.venue, &mut credited.publisher, &mut credited.extras.cited_as] {
            if field.as_ref().is_some_and(|text| !self.passes(text, place)) {
                *field = None;
            }
        }
        if credited == *work
            && title == work.title.plain()
            && summary == work.summary.plain()
            && url == work.url
            && pdf == work.pdf
        {
            return None;
        }
        let title = inline::line(&title, Dialect::Markup);
        let summary = inline::prose(&summary, Dialect::Markup);
        Some(Work { title, summary, url, pdf, ..credited })
    }

    fn passes(&mut self, text: &str, place: &Place) -> bool {
        self.sift(text, Kind::Prose, place) == text
    }

    /// The text without the passwords and contacts that the site does not allow.
    fn sift(&mut self, typed: &str, kind: Kind, place: &Place) -> String {
        let mut text = typed.to_owned();
        if !self.allowed.meeting_passwords && !text.is_empty() {
            let sifted = match kind {
                Kind::Prose => privacy::without_passwords(&text, &self.stand_in),
                Kind::Title => privacy::title_without_passwords(&text),
                Kind::Address => privacy::link_without_password(&text),
            };
            self.take(&mut text, sifted, Secret::Password, place);
        }
        if !self.allowed.contacts && !text.is_empty() {
            let sifted = match kind {
                Kind::Address => privacy::without_emails(&text),
                _ => privacy::without_contacts(&text, &self.stand_in),
            };
            self.take(&mut text, sifted, Secret::Contact, place);
        }
        text
    }

    /// Puts the sifted text in place of the other, and keeps a record if they differ.
    fn take(&mut self, text: &mut String, sifted: String, what: Secret, place: &Place) {
        if *text != sifted {
            self.withheld.insert(Withheld { place: place.clone(), what });
            *text =
                sifted.trim_end_matches([' ', ',', ';', '\n']).trim_start_matches('\n').to_owned();
        }
    }
}
