//! Puts the lines of an entry that gave no field together again, as its notes.

use crate::read::schedule::listing::{Line, LineKind};

/// What becomes of a line.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    /// All that it says is shown elsewhere.
    Used,
    /// Only this Markdown is left of it.
    Replaced(String),
    Kept,
    /// It holds something private.
    Withheld,
}

impl Fate {
    /// Takes in the fate of one more piece of the line. Privacy comes first, then that nothing is lost.
    pub fn add(&mut self, other: Self) {
        if other.rank() >= self.rank() {
            *self = other;
        }
    }

    /// Of two fates for one line, the one of higher rank holds.
    fn rank(&self) -> u8 {
        match self {
            Self::Used => 0,
            Self::Replaced(_) => 1,
            Self::Kept => 2,
            Self::Withheld => 3,
        }
    }
}

/// The notes as Markdown, starting with `opening`. Empty if no word or image is left.
pub fn join(opening: &str, lines: &[Line], fates: &[Fate]) -> String {
    let mut notes = opening.to_owned();
    // How far the lines move left, now that what they stood under is gone.
    let mut margin = None;
    let last = lines.iter().zip(fates).rposition(|(line, fate)| says_something(line, fate));
    let end = last.map_or(0, |last| last + 1);
    for (line, fate) in lines[..end].iter().zip(fates) {
        match fate {
            Fate::Kept if line.kind == LineKind::Rule && notes.is_empty() => {}
            Fate::Kept if matches!(line.markdown.trim(), "<br>" | "<br/>" | "<br />") => {
                margin = None
            }
            Fate::Kept => {
                notes += if line.starts_block || margin.is_none() { "\n\n" } else { "\n" };
                let spaces = line.markdown.len() - line.markdown.trim_start_matches(' ').len();
                let shift = margin.unwrap_or(spaces).min(spaces);
                notes += &line.markdown[shift..];
                margin = Some(shift);
            }
            Fate::Replaced(remark) if !remark.is_empty() => {
                notes += &format!("\n\n{remark}");
                margin = None;
            }
            _ => margin = None,
        }
    }
    notes.trim().to_owned()
}

/// A rule, an empty tag or a heading at the end of the notes says nothing.
fn says_something(line: &Line, fate: &Fate) -> bool {
    match fate {
        Fate::Replaced(remark) => !remark.is_empty(),
        Fate::Kept if line.kind == LineKind::Opaque => true,
        Fate::Kept if line.level().is_some() => line.cell.text().contains(": "),
        Fate::Kept => {
            !line.cell.is_empty() || line.markdown.contains("![") || line.markdown.contains("<img")
        }
        Fate::Used | Fate::Withheld => false,
    }
}
