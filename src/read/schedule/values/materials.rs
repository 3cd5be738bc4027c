//! The slides, recordings and notes that an entry's fields name.

use super::papers::{Collector, is_path};
use super::titles;
use crate::ident::{SitePath, links};
use crate::model::{Material, MaterialKind, Target, Work};
use crate::read::schedule::meanings::{link_words, words};
use crate::read::schedule::syntax::cell::Cell;
use crate::text::vocabulary;

impl Collector<'_> {
    /// Reads slides, a recording or notes, and returns the words that link to nothing.
    pub fn materials(&mut self, cell: &Cell, kind: MaterialKind) -> String {
        let text = cell.text();
        if is_path(cell) {
            self.material("", &text, kind);
        }
        for (words, address) in cell.links() {
            self.material(words, address, kind);
        }
        let mut loose = String::new();
        if !is_path(cell) {
            for part in cell.parts.iter().filter(|part| part.link.is_none()) {
                loose.push_str(&part.text);
            }
        }
        titles::tidy(&loose)
    }

    /// A paper's own PDF may stand among the materials, but is not published as they are.
    fn add_pdf(&mut self, path: &SitePath) {
        match self
            .works
            .iter_mut()
            .find(|work| work.local_pdf.as_ref().is_none_or(|own| own == path))
        {
            Some(work) => work.local_pdf = Some(path.clone()),
            None => self.works.push(Work { local_pdf: Some(path.clone()), ..Work::default() }),
        }
    }

    /// Adds one link as the `kind` that its label says, unless the link itself says better.
    fn material(&mut self, text: &str, address: &str, kind: MaterialKind) {
        let Some(target) = self.target(address) else { return };
        if let Target::File(path) = &target
            && links::is_pdf(path)
            && kind == MaterialKind::Notes
            && words::PAPER.has(&vocabulary::folded(text))
        {
            return self.add_pdf(path);
        }
        let kind = match (kind, link_words::material(text, address)) {
            (
                MaterialKind::Notes,
                Some(own @ (MaterialKind::Slides | MaterialKind::Recording | MaterialKind::Join)),
            ) => own,
            (MaterialKind::Join, Some(MaterialKind::Recording)) if address.contains("/rec/") => {
                MaterialKind::Recording
            }
            _ => kind,
        };
        let label = if kind == MaterialKind::Join
            || link_words::is_label(text) && !link_words::is_worth_showing(text)
        {
            String::new()
        } else {
            titles::tidy(text)
        };
        self.materials.push(Material { kind, label, target });
    }
}
