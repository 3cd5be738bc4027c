//! Takes attendance, grades and internal notes out of entries, before any words get a role.
//! As a title or a name they would have lost the label by which they are known.

use super::hiding::is_marked;
use super::keys::LONGEST_TITLE;
use super::labelled_lines;
use crate::privacy::{self, Kind, Secret, affairs, asides, labelled, lines};
use crate::read::input::Options;
use crate::read::meaning::Meaning;
use crate::read::schedule::listing::{Entry, Field, Label, Line, LineKind, Listing, Purpose};
use crate::read::schedule::meanings::labels;
use crate::read::schedule::syntax::cell::Cell;

pub fn take_out(listing: &mut Listing, options: &Options) {
    if listing.purpose == Purpose::Readings {
        return;
    }
    for entry in &mut listing.entries {
        // Such an entry is withheld whole, and needs its mark for that.
        if is_marked(entry) {
            continue;
        }
        for field in &mut entry.fields {
            take_out_of_field(field, options, &mut entry.secrets);
        }
        take_out_of_body(entry, options);
    }
}

fn take_out_of_field(field: &mut Field, options: &Options, secrets: &mut Vec<Secret>) {
    let meaning = match &field.label {
        Label::Headline | Label::Title if affairs::is_personal(&field.value.text()) => return,
        Label::Headline | Label::Title => None,
        Label::Header(_, meaning) => Some(meaning.value),
        Label::Key(key) => {
            Some(labels::of_key(key, options).map_or(Meaning::Unknown, |known| known.value))
        }
        _ => return,
    };
    if meaning.is_none_or(is_role) {
        // "Grades: a history" is a title where its label says so.
        cut(&mut field.value, meaning.is_some(), options, secrets);
    } else if matches!(meaning, Some(Meaning::Unknown | Meaning::Description))
        && field.value.text().len() <= LONGEST_TITLE
    {
        // For want of another, it may become the title.
        cut(&mut field.value, false, options, secrets);
    }
}

/// A private line goes with the lines that belong to it. Of any other, only the words that may get
/// a role lose their private part: its Markdown is sifted with the notes.
fn take_out_of_body(entry: &mut Entry, options: &Options) {
    let mut typed = Vec::new();
    for line in &entry.body {
        if line.starts_block {
            typed.push("\n".to_owned());
        }
        typed.push(format!("{}\n", line.markdown));
    }
    let typed: Vec<&str> = typed.iter().map(String::as_str).collect();
    let mut sifted = lines::each_without_private(&typed, &options.policy, Kind::Notes).into_iter();
    let mut is_spared = false;
    let mut is_wrapped = false;
    for mut line in std::mem::take(&mut entry.body) {
        let (rest, secrets) = sifted.nth(usize::from(line.starts_block)).unwrap_or_default();
        let meaning = labelled_lines::label_of(&line, options);
        if !secrets.is_empty() {
            // To the reader, "Present: Ida" may name the presenter. What it knows as private, it
            // leaves out by itself.
            is_spared =
                meaning.is_some_and(|meaning| is_role(meaning) || meaning == Meaning::Ignore);
            // The reader would take the rest of a wrapped line for a line of its own.
            is_wrapped = meaning == Some(Meaning::Ignore) && has_value(&line, options);
        } else if is_wrapped {
            is_spared = false;
        }
        if let Some(secret) = secret_of_class(&line, options) {
            entry.secrets.push(secret);
            continue;
        }
        let is_gone = rest.trim().is_empty() && !line.markdown.trim().is_empty();
        // Code and tables are sifted with the notes. The reader does not look into a callout.
        let is_fence = line.markdown.trim_start().starts_with(":::");
        is_spared &= !is_fence;
        if line.kind == LineKind::Opaque && !is_fence || is_gone && is_spared {
            entry.body.push(line);
        } else if is_gone {
            entry.secrets.extend(secrets);
        } else {
            let is_all =
                cut(&mut line.cell, meaning.is_some_and(is_role), options, &mut entry.secrets);
            if meaning.is_none()
                && let Some(password) = asides::password(&line.cell.lines(), &options.policy)
            {
                line.cell = line.cell.without(password);
            }
            if !is_all {
                entry.body.push(line);
            }
        }
    }
}

fn has_value(line: &Line, options: &Options) -> bool {
    labelled_lines::cut_label(&line.cell, false, options)
        .is_some_and(|(_, value)| !value.is_empty())
}

/// In HTML, a class may be the only label: `<p class="attendees">`.
fn secret_of_class(line: &Line, options: &Options) -> Option<Secret> {
    let (_, class) = line.element.split_once('.')?;
    if !options.policy.passwords && privacy::labels::secret_in(class) == Some(Secret::Password) {
        return Some(Secret::Password);
    }
    labelled::secret_under(class, &line.cell.text(), &options.policy, Kind::Notes)
}

fn is_role(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::Title | Meaning::Paper | Meaning::Presenter | Meaning::Host)
}

/// Cuts the aside out of a cell, and tells whether that was all of it.
fn cut(
    cell: &mut Cell,
    spares_opening: bool,
    options: &Options,
    secrets: &mut Vec<Secret>,
) -> bool {
    let Some(aside) = asides::find(&cell.lines(), &options.policy) else { return false };
    if cell.is_inside_link(aside.range.start + 1) || spares_opening && aside.is_opening {
        return false;
    }
    *cell = cell.without(aside.range);
    secrets.extend(aside.secrets);
    aside.is_all
}
