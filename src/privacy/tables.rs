//! Takes private columns and hidden rows out of the tables that stay on a page.

use std::ops::Range;

use super::labels::{self, ATTENDANCE, EMAIL, GRADES, SCORES};
use super::line_forms::{bare, starts_with_name};
use super::policy::{Kind, Policy, Secret};
use super::{labelled, marks, shifts};
use crate::markup::table::{self, Row};
use crate::text::vocabulary::{self, Vocabulary};
use crate::text::{answers, is_among, listed, pattern};

/// Headers above people.
static PEOPLE: Vocabulary = Vocabulary::new("private.people");

/// The only columns that are shown of a table that has people's grades or attendance.
static HARMLESS: Vocabulary = Vocabulary::new("private.harmless");

/// The text without what is private in its tables. The kinds of that are added to `secrets`.
pub fn without_private(
    text: &str,
    policy: &Policy,
    kind: Kind,
    secrets: &mut Vec<Secret>,
) -> String {
    let mut cuts: Vec<Range<usize>> = Vec::new();
    for table in table::find_all(text) {
        let cells: Vec<Vec<&str>> = table.rows.iter().map(|row| cells_of(row, text)).collect();
        let private = private_columns(&cells, policy, kind);
        let flags: Vec<bool> = private.iter().map(Option::is_some).collect();
        secrets.extend(private.into_iter().flatten());
        let is_spent = flags.iter().filter(|is_private| !**is_private).count() < 2;
        if flags.contains(&true) && (is_spent || table.has_merged_cells) {
            cuts.push(table.span);
            continue;
        }
        let marked_by = if has_entries(&cells, kind) { &cells[0][..] } else { &[] };
        for (at, (row, texts)) in table.rows.iter().zip(&cells).enumerate() {
            if at > 0
                && let Some(secret) = secret_of_row(marked_by, texts, policy, kind)
            {
                secrets.push(secret);
                cuts.push(row.span.clone());
                continue;
            }
            for (column, cell) in row.cells.iter().enumerate() {
                if flags.get(column) == Some(&true) {
                    cuts.push(cell.whole.clone());
                } else if shifts::may_be_private(column, texts.len(), &flags) {
                    cuts.push(cell.content.clone());
                }
            }
        }
    }
    let mut kept = String::with_capacity(text.len());
    let mut done = 0;
    for cut in cuts {
        kept += &text[done..cut.start.max(done)];
        done = done.max(cut.end);
    }
    kept + &text[done..]
}

fn cells_of<'a>(row: &Row, text: &'a str) -> Vec<&'a str> {
    row.cells.iter().map(|cell| bare(&text[cell.content.clone()])).collect()
}

/// Whether a table with this header has a private column, so that its file is never copied.
pub fn has_private_column(header: &[&str], policy: &Policy) -> bool {
    private_columns(&[header.to_vec()], policy, Kind::Page).iter().any(Option::is_some)
}

/// Whether a header is that of a list of persons. "Name" alone may head a list of anything.
pub fn heads_roster(header: &[&str]) -> bool {
    let person = listed!("private.class_list");
    header.iter().any(|label| person.has(&vocabulary::folded(label)))
}

/// What each column holds that is withheld. The first row is the header.
fn private_columns(rows: &[Vec<&str>], policy: &Policy, kind: Kind) -> Vec<Option<Secret>> {
    let header = &rows[0];
    let words: Vec<String> = header.iter().map(|label| vocabulary::folded(label)).collect();
    let lists_people = lists_people(rows);
    let mut private = Vec::new();
    for (at, label) in header.iter().enumerate() {
        let mut secret = secret_of_column(label, &words[at], at, lists_people);
        if !lists_people && rows.len() > 1 {
            secret = secret.filter(|secret| column(rows, at).any(|cell| looks_like(secret, cell)));
        }
        if secret.is_none()
            && words[at] == "total"
            && words.iter().any(|words| words.contains("student"))
        {
            secret = Some(Secret::Grades);
        }
        let asks_who_came = labels::asks_who_came(&words[at]) && secret.is_none();
        if lists_people && asks_who_came
            || secret.is_none() && lists_people && is_ticked_by_day(rows, at)
        {
            secret = Some(Secret::Attendees);
        }
        if policy.ignores(label) && lists_people {
            secret = Some(Secret::Line(label.to_string()));
        }
        private.push(secret.filter(|secret| policy.withholds(secret) && !policy.maps(label)));
    }
    // In a register, "Week 3" and "Comments" are no less private than "Grade".
    let in_register = |secret: &&Secret| matches!(secret, Secret::Grades | Secret::Attendees);
    if let Some(secret) = private.iter().flatten().find(in_register).cloned()
        && lists_people
    {
        for (at, words) in words.iter().enumerate() {
            if !PEOPLE.is_in(words) && !HARMLESS.is_in(words) && !policy.maps(header[at]) {
                private[at].get_or_insert(secret.clone());
            }
        }
    }
    let has_only_addresses =
        private.iter().zip(&words).all(|(secret, words)| secret.is_none() || EMAIL.is_in(words));
    if kind == Kind::HandWritten && has_only_addresses {
        private.fill(None);
    }
    private
}

/// The cells below a header, without blanks and the line of dashes.
fn column<'a>(rows: &'a [Vec<&str>], at: usize) -> impl Iterator<Item = &'a str> {
    let cells = rows[1..].iter().filter_map(move |row| row.get(at).copied());
    cells.filter(|cell| !cell.trim_matches(['-', ':']).is_empty())
}

/// Whether a table has a column of people. Under "Name" there may also be "ResNet" and "GPT-4".
fn lists_people(rows: &[Vec<&str>]) -> bool {
    let names_thing = |cell: &&str| pattern!(r"^\p{Lu}\S*[\p{Lu}0-9]\S*$").is_match(cell);
    for (at, label) in rows[0].iter().enumerate() {
        let words = vocabulary::folded(label);
        let things = column(rows, at).filter(names_thing).count();
        let lists_things = words == "name" && 2 * things > column(rows, at).count();
        if PEOPLE.is_in(&words) && !lists_things {
            return true;
        }
    }
    (0..rows[0].len()).all(|at| lists_who_came(rows, at))
}

/// Whether a column has names under "Present", "Absent" or the like.
fn lists_who_came(rows: &[Vec<&str>], at: usize) -> bool {
    let is_name =
        |cell: &str| starts_with_name(cell) && !answers::is_yes(cell) && !answers::is_no(cell);
    labels::secret_in(rows[0][at]) == Some(Secret::Attendees) && column(rows, at).any(is_name)
}

/// Whether a cell could be this secret. A paper's table may have phones that are "Pixel 8", grades
/// that are "IV", and an attendance of "81%".
fn looks_like(secret: &Secret, cell: &str) -> bool {
    match secret {
        Secret::Contact => cell.contains('@') || cell.matches(char::is_numeric).count() > 3,
        Secret::Grades => !cell.chars().all(|c| c == 'I' || c == 'V'),
        Secret::Attendees => cell.contains(char::is_alphabetic),
        Secret::Line(_) => !answers::is_yes(cell) && !answers::is_no(cell),
        _ => true,
    }
}

/// Whether the rows of a table are talks, papers or people, which a mark can hide. In notes on a
/// paper, "Hidden" may count layers and "Private" describe a data set.
fn has_entries(rows: &[Vec<&str>], kind: Kind) -> bool {
    kind != Kind::Notes
        || lists_people(rows)
        || rows[0].iter().any(|label| HARMLESS.is_in(&vocabulary::folded(label)))
}

/// `words` are the label's, folded. Notes on a paper have tables of scores and participants too,
/// so those are private only beside people.
fn secret_of_column(label: &str, words: &str, at: usize, lists_people: bool) -> Option<Secret> {
    let Some(secret) = labels::secret_in(label) else {
        return (lists_people && SCORES.is_in(words)).then_some(Secret::Grades);
    };
    let is_sure = match secret {
        // In the first column, grades are a scale.
        Secret::Grades => at > 0 && labels::is_just(words, &GRADES),
        Secret::Attendees => labels::is_just(words, &ATTENDANCE),
        Secret::Line(_) => labels::is_internal(words) || labels::is_personal(words),
        Secret::Contact => words.split(' ').all(is_contact_word),
        _ => true,
    };
    (is_sure || lists_people).then_some(secret)
}

fn is_contact_word(word: &str) -> bool {
    labels::is_private_word(word) || is_among(word, "e number no address")
}

/// Whether a column is headed by a day or a week, and holds only ticks: a register of attendance.
fn is_ticked_by_day(rows: &[Vec<&str>], at: usize) -> bool {
    let day = pattern!(r"(?i)^(?:\p{L}+\.? ?[0-9]{1,2}|[0-9]+[./ -]\w[\w./ -]*)$");
    let is_tick = |text: &str| {
        answers::is_yes(text)
            || answers::is_no(text)
            || is_among(text, "p a e present absent excused late")
    };
    let mut cells = rows[1..].iter().filter_map(|row| row.get(at));
    day.is_match(rows[0][at]) && cells.any(|cell| is_tick(cell) && !vocabulary::is_number(cell))
}

/// A row is withheld for a mark such as "Hidden: yes", or if it is a private label and its value.
fn secret_of_row(header: &[&str], row: &[&str], policy: &Policy, kind: Kind) -> Option<Secret> {
    for (label, value) in header.iter().zip(row) {
        let is_mark = marks::hides_entry(label, value) && !policy.maps(label);
        if is_mark || marks::is_status(label) && marks::is_unpublished(value) {
            return Some(Secret::Entry);
        }
    }
    let [label, value] = row else { return None };
    if labels::secret_in(label) == Some(Secret::Password) && !policy.passwords {
        return Some(Secret::Password);
    }
    labelled::secret_under(label, value, policy, kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sifted(text: &str, kind: Kind) -> String {
        without_private(text, &Policy::default(), kind, &mut Vec::new())
    }

    #[test]
    fn private_columns_and_rows_go() {
        for (table, expected) in [
            ("|Name|Phone|Role|\n|-|-|-|\n|Pia|1|PI|\n", "|Name|Role|\n|-|-|\n|Pia|PI|\n"),
            ("Name|Role|Phone\n-|-|-\nPia|PI|1\n", "Name|Role|\n-|-|\nPia|PI|\n"),
            ("|Name|Role|Phone|\n|-|-|-|\n|Pia|1|\n", "|Name|Role|\n|-|-|\n|Pia||\n"),
            (
                "|Name|Topic|Why|Score|\n|-|-|-|-|\n|Pia|Kelp|ill|4|\n",
                "|Name|Topic|\n|-|-|\n|Pia|Kelp|\n",
            ),
            ("|Name|Here?|\n|-|-|\n|Pia|ill|\n", ""),
            ("|Student|Clarity|Total|\n|-|-|-|\n|Pia|4|7|\n", ""),
            ("|Student|Jan 12|Jan 19|\n|-|-|-|\n|Pia|x|ill|\n", ""),
            ("|A|Hidden|\n|-|-|\n|b|yes|\n|c||\n", "|A|Hidden|\n|-|-|\n|c||\n"),
            ("|Room|Oak|\n|-|-|\n|**Absent**|Pia|\n|Passcode|a|\n", "|Room|Oak|\n|-|-|\n"),
            (
                "<table><tr><th>Name<th>Grade<th>Role<tr><td>Pia<td>B<td>PI</table>",
                "<table><tr><th>Name<th>Role<tr><td>Pia<td>PI</table>",
            ),
        ] {
            assert_eq!(sifted(table, Kind::Page), expected);
        }
    }

    #[test]
    fn results_and_scales_stay() {
        for table in [
            "|Model|Score|Participants|\n|-|-|-|\n|A|0.9|24|\n",
            "|Grade|Share|\n|-|-|\n|A|90|\n",
            "|Study|Tumour grade|Internal validity|Mobile GPU|\n|-|-|-|-|\n|A|3|low|2|\n",
            "|Name|Score|Notes|\n|-|-|-|\n|ResNet|81|slow|\n|ViT|84|big|\n",
            "|Phone|Accuracy|\n|-|-|\n|Pixel 8|0.91|\n",
            "|Tumour|Grade|Attendance|\n|-|-|-|\n|Glioma|IV|81%|\n",
            "|Data|Hidden|Private|\n|-|-|-|\n|Seas|1|yes|\n",
            "|Name|Top 1|Layer 2|\n|-|-|-|\n|Net|1|0|\n",
        ] {
            assert_eq!(sifted(table, Kind::Notes), table);
        }
    }

    #[test]
    fn a_hand_written_page_keeps_addresses_unless_they_are_in_a_roster() {
        let organisers = "|Name|Email|\n|-|-|\n|Pia|pia@lab.example|\n";
        assert_eq!(sifted(organisers, Kind::HandWritten), organisers);
        let roster = "|Name|Email|Student ID|\n|-|-|-|\n|Pia|pia@lab.example|4|\n";
        assert_eq!(sifted(roster, Kind::HandWritten), "");
    }
}
