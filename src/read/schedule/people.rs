//! Finds the presenter in a line that has no label for one: "Ida Marn: Tides", "Tides (Ida Marn)".

use std::collections::BTreeSet;
use std::ops::Range;

use super::cell::Cell;
use super::link_words;
use crate::phrase::name_likeness::{self, Likeness};
use crate::phrase::presenters;
use crate::text::pattern;

/// Where a line has its presenter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// "Ida Marn: Tides"
    Leading,
    /// "Ida Marn, Tides"
    Comma,
    /// "Tides (Ida Marn)"
    Bracketed,
    /// "Tides - Ida Marn"
    Trailing,
    /// "Tides by Ida Marn"
    By,
    /// "Ida Marn"
    Alone,
}

const FORMS: [Form; 6] =
    [Form::Leading, Form::Bracketed, Form::Trailing, Form::By, Form::Alone, Form::Comma];

/// Stands for each byte of a paper's linked title, in which no name is looked for.
const HIDDEN: char = '\u{1}';

/// Where a line may have its presenters.
struct Candidate {
    names: Range<usize>,
    /// The names with the marks and words that go with them.
    cut: Range<usize>,
}

/// A line, parted into its presenters and its other words.
pub struct Parted {
    /// With the links on them.
    pub names: Cell,
    pub rest: Cell,
}

/// The form that most of a listing's lines have. One name could be a title, but not one a line.
pub fn habit(lines: &[&Cell]) -> Option<Form> {
    let texts: Vec<String> =
        lines.iter().map(|cell| masked(cell)).filter(|text| !text.trim().is_empty()).collect();
    let mut best = None;
    let mut most = 0;
    for form in FORMS {
        let count = convincing_uses(&texts, form);
        if count > most {
            best = Some(form);
            most = count;
        }
    }
    best
}

/// How many texts have a name in this form, full names counting twice, or 0 if that could be chance.
fn convincing_uses(texts: &[String], form: Form) -> usize {
    let mut names = Vec::new();
    let mut full_names = 0;
    for text in texts {
        let Some(Candidate { names: span, .. }) = candidate(text, form) else { continue };
        let likeness = name_likeness::of_presenters(&text[span.clone()]);
        if likeness != Likeness::No {
            names.push(text[span].trim());
            if likeness == Likeness::Likely {
                full_names += 1;
            }
        }
    }
    // A group's members take turns again and again, which authors and titles do not.
    let recurs = names.iter().collect::<BTreeSet<_>>().len() < names.len();
    let is_nearly_all = names.len() >= 3 && 4 * names.len() >= 3 * texts.len();
    let links_papers = texts.iter().any(|text| text.contains(HIDDEN));
    let is_convincing = match form {
        Form::By => recurs || !links_papers && 2 * full_names >= texts.len(),
        Form::Comma => !links_papers && 4 * full_names >= 3 * texts.len(),
        Form::Alone => 3 * full_names >= 2 * texts.len() || recurs && is_nearly_all,
        _ => recurs || is_nearly_all || 2 * full_names >= names.len(),
    };
    if is_convincing && names.len() >= 2 && 2 * names.len() >= texts.len() {
        names.len() + full_names
    } else {
        0
    }
}

/// The presenter that a line names, and the rest of it.
pub fn part(cell: &Cell, habit: Option<Form>) -> Option<Parted> {
    if let Some(parted) = announced(cell) {
        return Some(parted);
    }
    let text = masked(cell);
    if let Some(Candidate { names, cut }) = habit.and_then(|form| candidate(&text, form))
        && could_be_names(&text[names.clone()], habit == Some(Form::Alone))
    {
        return Some(parted(cell, names, cut));
    }
    // "张伟《潮汐》": those marks are only ever put around a title.
    if let Some(Candidate { names, cut }) = candidate(&text, Form::Leading)
        && text[cut.end..].starts_with(['《', '「', '『'])
        && name_likeness::of_presenters(&text[names.clone()]) != Likeness::No
    {
        return Some(parted(cell, names, cut));
    }
    // Out of habit, it takes a full name.
    for form in [Form::Alone, Form::Leading, Form::Bracketed, Form::Trailing] {
        let Some(Candidate { names, cut }) = candidate(&text, form) else { continue };
        let is_clear = match form {
            Form::Alone => habit == Some(Form::Leading),
            // "Silver Linings: a survey" is a title, unless a link or a quote follows the colon.
            Form::Leading if text[cut.clone()].contains(':') => {
                let after = text[cut.end..].trim();
                after.starts_with([HIDDEN, '"', '“'])
                    || after.is_empty() && cell.links().next().is_some()
            }
            _ => true,
        };
        if is_clear && name_likeness::of_presenters(&text[names.clone()]) == Likeness::Likely {
            return Some(parted(cell, names, cut));
        }
    }
    None
}

/// For a line that says so in words or by a sign: "Tides, led by Ida Marn", "👤 Ida Marn".
pub fn announced(cell: &Cell) -> Option<Parted> {
    // The words or the sign, then the names, then what ends them.
    let mark = pattern!(
        r"(?ix) [,;(\[–—-]? \s* (?: \b(?:led|lead|presented|presentation|hosted|moderated|facilitated|given|talk)\ by\b
            | \b(?:présentée?\ par|presentado\ por|a\ cargo\ de|a\ cura\ di|apresentado\ por|vorgestellt\ von)\b | [,–—-]\s(?:presenta|expone|apresenta)\b | ^[\s:]*by\b | [👤🎤]\u{fe0f}? ) :? \s*
        (?<names> (?:[^()\[\]|:\x01–—\n]|\([^()]*\))+? ) \s* (?<end> [)\]] | \.?$ | (?-i:\.\s+\p{Lu}\p{Ll}+\s\p{Ll}+\s) | \s-\s | [|:\x01–—\n\[] | \s(?:on|at|in|from)\s )"
    );
    let text = masked(cell);
    let found = mark.captures(&text)?;
    let (names, end) = (found.name("names")?.range(), found.name("end")?);
    let cut_end = if end.len() == 1 && !end.as_str().starts_with([HIDDEN, '[']) {
        end.end()
    } else {
        names.end
    };
    let is_named = text[names.clone()].starts_with(|c: char| !c.is_lowercase())
        || !text[names.clone()].contains(' ');
    if !is_named {
        return None;
    }
    Some(parted(cell, names, found.get_match().start()..cut_end))
}

fn looks_like_names(text: &str) -> bool {
    name_likeness::of_presenters(text) != Likeness::No || name_likeness::is_list_of_names(text)
}

/// Where a listing has its names in one place, nearly anything short in that place is one.
fn could_be_names(text: &str, is_whole_line: bool) -> bool {
    if looks_like_names(text) {
        return true;
    }
    !is_whole_line
        && !text.contains(|c: char| c.is_ascii_digit())
        && presenters::split(text).iter().all(|name| is_short_and_capitalised(name))
}

fn is_short_and_capitalised(name: &str) -> bool {
    name.split(' ').count() <= 3 && name.split(' ').all(|word| word.starts_with(char::is_uppercase))
}

fn parted(cell: &Cell, names: Range<usize>, cut: Range<usize>) -> Parted {
    let mut linked = cell.slice(names.clone());
    // A link such as "[paper]" stays with the rest.
    for part in linked.parts.iter_mut().filter(|part| link_words::is_label(&part.text)) {
        part.link = None;
    }
    Parted { names: linked, rest: cell.without_name(cut, names) }
}

/// Where the names would be in this form, and what would go with them.
fn candidate(text: &str, form: Form) -> Option<Candidate> {
    // "Ida Marn: Tides", "Ida Marn presents Tides", "[Ida Marn] Tides"
    let before_mark = pattern!(
        r"(?x) ^(?<cut> [\s:,.|–—-]* (?:
            [\[【] (?<tag>[^\]】\x01]+) [\]】]
          | (?<names>(?:[^:：\x01()]|\([^()]*\))+?) (?:\s*[:：] | \s[-–—|]\s | ,?\s(?:presents|presented|will\ present|discusses)\s)
        ))"
    );
    // "Ida Marn [Tides](…)", "Ida Marn on “Tides”"
    let before_link = pattern!(
        r#"^(?<cut>[\s:,.|–—-]*(?<names>[^:：\x01"“《「『]+?)(?:\son)?(?:[,\s]+|\b))[\x01"“《「『]"#
    );
    // "Ida Marn, Tides"
    let before_comma = pattern!(r"^(?<cut>[\s:,.|–—-]*(?<names>[^:：,\x01]+),\s)[^,]+$");
    // "Tides (Ida Marn)"
    let in_brackets = pattern!(
        r"[^\s(\[:–—-]\s*(?<cut>[(（\[](?<names>(?:[^()（）\[\]\x01]|\([^()]*\))+)[)）\]])[\s.]*$"
    );
    // After the last dash, or straight after a link or a quote.
    let at_end = pattern!(
        r#"^.*(?:\S(?<cut>\s+[-–—|/]+\s+)|[\x01"”》」』](?<gap>[\s.,:–—-]+))(?<names>[^\x01\s][^\x01]*?)[\s.]*$"#
    );
    let found = match form {
        Form::Leading => before_mark.captures(text).or_else(|| before_link.captures(text)),
        Form::Comma => before_comma.captures(text),
        Form::Bracketed => in_brackets.captures(text),
        Form::Trailing => at_end.captures(text),
        Form::By => {
            pattern!(r"\S(?<cut>[\s,(–—-]+by\s+)(?<names>[^\x01]+?)[\s.)]*$").captures(text)
        }
        Form::Alone => pattern!(r"^[\s:,.|–—-]*(?<names>[^\x01:]+?)[\s:]*$").captures(text),
    }?;
    let names = found.name("names").or(found.name("tag"))?.range();
    let cut = found.name("cut").or(found.name("gap")).map_or(names.clone(), |cut| cut.range());
    let end = if matches!(form, Form::Leading | Form::Comma | Form::Bracketed) {
        cut.end
    } else {
        found.get_match().end()
    };
    Some(Candidate { names, cut: cut.start..end })
}

/// A cell's text with papers' titles hidden and link labels blanked. Offsets stay as they are.
fn masked(cell: &Cell) -> String {
    let mut text = String::new();
    for part in &cell.parts {
        match &part.link {
            Some(_) if link_words::is_label(&part.text) => text += &" ".repeat(part.text.len()),
            Some(address) if link_words::is_paper(&part.text, address) => {
                text.extend(std::iter::repeat_n(HIDDEN, part.text.len()))
            }
            _ => text += &part.text,
        }
    }
    let empty_brackets = pattern!(r"[(\[]+[\s,;|/]*[)\]]+");
    empty_brackets
        .replace_all(&text, |found: &regex::Captures| " ".repeat(found[0].len()))
        .into_owned()
}

/// The name in "On Monday, Ida Marn will present …".
pub fn in_announcement(text: &str) -> Option<&str> {
    let found =
        pattern!(r"(?:^|[,.!:] )([^,.!:]{3,60}) will (?:be )?(?:present|lead|discuss|talk|speak)")
            .captures(text)?;
    let names = found.get(1)?.as_str();
    if name_likeness::of_presenters(names) == Likeness::Likely { Some(names) } else { None }
}

/// The name that a sentence about a speaker starts with: "Ida Marn is a student at …".
pub fn subject_of_sentence(text: &str) -> Option<&str> {
    let found =
        pattern!(r"^(.{3,80}?),? (?:is|are|was|has|will|received|works|presented|presents|from)\b")
            .captures(text)?;
    let names = found.get(1)?.as_str();
    if looks_like_names(names) { Some(names) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::schedule::titles;

    fn parts(lines: &[&str]) -> Vec<String> {
        let cells: Vec<Cell> =
            lines.iter().map(|line| Cell::markdown(line, &Default::default())).collect();
        let habit = habit(&cells.iter().collect::<Vec<_>>());
        let show = |cell: &Cell| match part(cell, habit) {
            Some(parted) => {
                format!("{} / {}", parted.names.text(), titles::own_words(&parted.rest))
            }
            None => cell.text(),
        };
        cells.iter().map(show).collect()
    }

    #[test]
    fn a_full_name_is_found_in_each_form() {
        for line in [
            "Tides, led by Ida Marn",
            "Tides (presented by Ida Marn)",
            "Tides (Ida Marn)",
            "Tides - Ida Marn [[slides](a.pdf)]",
            "Ida Marn - Tides",
            "Ida Marn: [Tides](https://arxiv.org/abs/2101.00011)",
            "[Tides](https://arxiv.org/abs/2101.00011) Ida Marn",
        ] {
            assert_eq!(parts(&[line]), ["Ida Marn / Tides"], "{line}");
        }
    }

    #[test]
    fn a_first_name_counts_only_where_the_listing_has_the_habit() {
        assert_eq!(
            parts(&["Ida: Tides", "Wen: Reefs", "Ida: Dunes"]),
            ["Ida / Tides", "Wen / Reefs", "Ida / Dunes"]
        );
        let titles = ["Tidal: a model of tides", "Reefs at night", "Dunes that move"];
        assert_eq!(parts(&titles), titles);
    }

    #[test]
    fn authors_are_no_presenters() {
        let lines = [
            "[Tides](https://arxiv.org/abs/2101.00011) by Ida Marn",
            "[Reefs](https://arxiv.org/abs/2101.00012) by Wen Luo",
        ];
        assert_eq!(parts(&lines), ["Tides by Ida Marn", "Reefs by Wen Luo"]);
        assert_eq!(parts(&["Tides (Marn et al.)"]), ["Tides (Marn et al.)"]);
    }
}
