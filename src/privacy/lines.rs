//! Finds attendance, grades and internal notes in prose, by the label that they stand under.

use std::ops::Range;

use super::blocks::{continuation, length_of_block};
use super::labelled::secret_under;
use super::line_forms::{bare, heading_words, starts_with_name};
use super::policy::{Kind, Policy, Secret};
use super::{labels, sentences};
use crate::markup::templating::callout_title;
use crate::text::{fold, is_among, listed, pattern, vocabulary};

/// A label has no more words than these.
const LABEL_WORDS: usize = 5;
/// Nor has it more bytes.
const LABEL_BYTES: usize = 60;

/// The text without its private lines. Their kinds are added to `secrets`.
pub fn without_private(
    text: &str,
    policy: &Policy,
    kind: Kind,
    secrets: &mut Vec<Secret>,
) -> String {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let mut kept = String::with_capacity(text.len());
    for (rest, found) in each_without_private(&lines, policy, kind) {
        kept += &rest;
        secrets.extend(found);
    }
    if !policy.attendees && kind == Kind::Notes {
        kept = sentences::without_attendance(&kept, policy, secrets);
    }
    if policy.grades { kept } else { sentences::without_grades(&kept, policy, secrets) }
}

/// What is left of each line, and the secrets whose labels stand in it.
pub fn each_without_private(
    lines: &[&str],
    policy: &Policy,
    kind: Kind,
) -> Vec<(String, Vec<Secret>)> {
    let sifter = Sifter { policy, kind };
    let mut sifted = Vec::new();
    let mut is_in_code = false;
    while let Some(&line) = lines.get(sifted.len()) {
        let below = &lines[sifted.len() + 1..];
        let mut going_with_it = 0;
        is_in_code ^= line.trim_start().starts_with("```");
        if is_in_code {
            sifted.push((line.to_owned(), Vec::new()));
        } else if let Some(secret) = sifter.above_its_value(line, below) {
            going_with_it = length_of_block(line, below, &secret);
            sifted.push((String::new(), vec![secret]));
        } else {
            let mut secrets = Vec::new();
            let (rest, is_cut_to_end) = sifter.without_labelled_pieces(line, &mut secrets);
            if is_cut_to_end {
                going_with_it = continuation(line, below);
            }
            sifted.push((rest, secrets));
        }
        sifted.resize(sifted.len() + going_with_it, Default::default());
    }
    sifted
}

struct Sifter<'a> {
    policy: &'a Policy,
    kind: Kind,
}

impl Sifter<'_> {
    /// The secret below a line that is only a label: "## Attendees", "**Absent**", "Grades:".
    fn above_its_value(&self, line: &str, below: &[&str]) -> Option<Secret> {
        let title = callout_title(line).or(heading_words(line));
        let label = bare(title.unwrap_or(line));
        if label.is_empty() || label.len() > LABEL_BYTES || label.contains(['|', '[']) {
            return None;
        }
        let is_set_off = title.is_some() || line.trim_end().ends_with([':', '：', '*', '_', '>']);
        let value = below.iter().map(|line| bare(line)).find(|line| !line.is_empty())?;
        if self.is_password(label, value) {
            return Some(Secret::Password);
        }
        // Without any mark, it is a label only if names follow.
        if label.contains([':', '：']) || !is_set_off && !starts_with_name(value) {
            return None;
        }
        let secret = secret_under(label, value, self.policy, self.kind)?;
        // Notes on a study of schools have a section "Attendance" too.
        let block = &below[..length_of_block(line, below, &secret)];
        let is_subject =
            !matches!(secret, Secret::Line(_)) && block.iter().all(|line| is_impersonal(line));
        if is_subject { None } else { Some(secret) }
    }

    /// "Zoom password" above one word.
    fn is_password(&self, label: &str, value: &str) -> bool {
        let last_word = label.rsplit(' ').next().unwrap_or_default();
        !self.policy.passwords
            && !label.contains([':', '：'])
            && label.split(' ').count() <= 3
            && (value.contains(char::is_numeric) || value.bytes().all(|c| c.is_ascii_alphabetic()))
            && !value.contains(' ')
            && labels::secret_in(last_word) == Some(Secret::Password)
    }

    /// The line without its pieces such as "Grade: B", and whether the last of those ended it.
    fn without_labelled_pieces(&self, line: &str, secrets: &mut Vec<Secret>) -> (String, bool) {
        if self.is_tagged_attendance(line) {
            secrets.push(Secret::Attendees);
            return (String::new(), true);
        }
        // "- [Zoom](https://…)" has its label in the link.
        if !self.policy.ignored.is_empty()
            && let Some(found) = pattern!(r"^[\s*+-]*\[([^\]]+)\]\([^()]*\)\W*$").captures(line)
            && self.kind == Kind::Notes
            && self.policy.ignores(&found[1])
        {
            secrets.push(Secret::Line(found[1].to_owned()));
            return (String::new(), false);
        }
        let mut kept = String::new();
        let mut done = 0;
        for separator in
            pattern!(r"[:：=]| [-–—] | (?:was|were) |\b\*\* |\b(?:\t| {4})").find_iter(line)
        {
            if separator.start() >= done
                && let Some((piece, secret)) = self.piece_at(line, done, separator.range())
            {
                kept += line[done..piece.start].trim_end_matches([' ', ',', ';', '，']);
                done = piece.end;
                secrets.push(secret);
            }
        }
        let is_cut_to_end = done > 0 && line[done..].trim().is_empty();
        kept += &line[done..];
        if is_cut_to_end && bare(&kept).is_empty() {
            kept.clear();
        }
        (kept, is_cut_to_end)
    }

    /// "[Attendees] Ida, Wen", or the same as code or with a wide space. A title may follow such
    /// a tag too, so it takes a list of names.
    fn is_tagged_attendance(&self, line: &str) -> bool {
        let tagged = pattern!(
            r"^[\s>*+■●・-]*[\[【`]?([^\]】`\u{3000}:]{2,30})(?:[\]】`]:?|\u{3000})\s*(.*[,、，].*)"
        );
        tagged.captures(line).is_some_and(|found| {
            starts_with_name(&found[2])
                && !is_among(&found[1], "present")
                && secret_under(&found[1], &found[2], self.policy, self.kind)
                    == Some(Secret::Attendees)
        })
    }

    /// The label before a separator and the value after it, if they are private. The label starts
    /// no earlier than `from`.
    fn piece_at(
        &self,
        line: &str,
        from: usize,
        separator: Range<usize>,
    ) -> Option<(Range<usize>, Secret)> {
        let rest = &line[separator.end..];
        let sample = bare(&rest[..rest.floor_char_boundary(2 * LABEL_BYTES)]);
        // "Absent were Ida and Wen", but not "Attendance was low".
        let typed = &line[separator.clone()];
        let is_weak = typed.starts_with(" w") || typed.starts_with('*') || typed.trim().is_empty();
        if is_weak && !starts_with_name(sample) {
            return None;
        }
        let nearest = line.ceil_char_boundary(separator.start.saturating_sub(LABEL_BYTES));
        for start in label_starts(line, from.max(nearest)..separator.start) {
            let label = bare(&line[start..separator.start]);
            let Some(secret) = secret_under(label, sample, self.policy, self.kind) else {
                continue;
            };
            if line[separator.clone()].starts_with(' ')
                && is_said_of_talk(&line[..start], label, sample)
            {
                continue;
            }
            if secret == Secret::Attendees
                && is_impersonal(rest.trim_start_matches(['*', '_']))
                && !rest.trim().is_empty()
            {
                continue;
            }
            let start = line[..start].trim_end_matches(['*', '_']).len().max(from);
            if line[from..start].ends_with('(') {
                // The last bracket, since a value may hold brackets of its own.
                let length = rest.rfind(')').map_or(rest.trim_end().len(), |at| at + 1);
                return Some((start - 1..separator.end + length, secret));
            }
            let end = pattern!(r"(?i) ?\||<br|</(?:p|li|td|div)>|\n").find(rest);
            let length = end.map_or(rest.len(), |end| end.start());
            return Some((start..separator.end + length, secret));
        }
        None
    }
}

/// In "Tides (online) - Ida Marn", the bracket tells how the talk was given, and heads no list of who came.
fn is_said_of_talk(before: &str, label: &str, value: &str) -> bool {
    let Some(title) = before.strip_suffix('(').map(bare) else { return false };
    let names_people = listed!("private.crowds").closes(&fold::words(title));
    !title.is_empty()
        && !names_people
        && !value.contains(',')
        && label.ends_with(')')
        && labels::tells_how_they_came(&vocabulary::folded(label))
}

/// Where in `span` a label could start, the longest first: after a mark, or with a capital after a
/// small word. So "School Attendance: a study" has only the label "School Attendance".
fn label_starts(line: &str, span: Range<usize>) -> Vec<usize> {
    let words: Vec<_> = pattern!(r"\p{L}[\p{L}'’]*").find_iter(&line[span.clone()]).collect();
    let mut starts = Vec::new();
    for word in &words[words.len().saturating_sub(LABEL_WORDS)..] {
        let start = span.start + word.start();
        let before = line[..start].trim_end_matches([' ', '\t', '*', '_']);
        let follows_mark = before.is_empty()
            || before.ends_with(['.', ',', ';', ':', '!', '?', '|', '(', ')', ']', '>', '#', '/'])
            || before.ends_with(['-', '+', '–', '—', '•', '。', '，', '；', '（'])
            || before.ends_with(|last: char| last > '\u{2500}' && !last.is_alphanumeric());
        let last_word = before.rsplit(' ').next().unwrap_or_default();
        let opens_sentence = word.as_str().starts_with(char::is_uppercase)
            && !last_word.starts_with(|first: char| first.is_uppercase() || first == '[');
        // In an address, "/grades=1" is no label.
        let is_in_address = last_word.contains("://") && !line[..start].ends_with(' ');
        if (follows_mark || opens_sentence) && !is_in_address && !before.ends_with('[') {
            starts.push(start);
        }
    }
    starts
}

/// Whether a text is a sentence that is about nobody: "The course is pass/fail.", "rose by 4 points".
fn is_impersonal(text: &str) -> bool {
    const FEWEST_WORDS: usize = 4;
    let words: Vec<&str> = text.split_whitespace().collect();
    let [first, rest @ ..] = &words[..] else { return true };
    let may_be_personal =
        pattern!(r"(?i)[,(:]|\b(?:he|she|his|her|talk|presentation|ill|sick|except|but|and)\b");
    words.len() >= FEWEST_WORDS
        && (first.starts_with(char::is_lowercase) || is_among(first, "the you this these there"))
        && !rest.iter().any(|word| word.starts_with(char::is_uppercase))
        && !may_be_personal.is_match(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::squeeze;

    fn sifted(text: &str, kind: Kind) -> String {
        squeeze(&without_private(text, &Policy::default(), kind, &mut Vec::new()))
    }

    #[test]
    fn a_private_line_goes_in_the_forms_that_people_type() {
        for private in [
            "Attendees: Pia Sorn, hush",
            "**Absent:** hush (ill)",
            "**Absent**: hush",
            "- Apologies from Odo: hush",
            "> In attendance - Pia, hush",
            "Present: hush, wen",
            "Participants: Pia de Sorn and hush",
            "Absent were Pia Sorn and hush.",
            "Attendees (3): Pia,\nhush",
            "Attendees\tPia Sorn, hush",
            "Attendees\n\nPia Sorn\n\nHush Brell\n",
            "### Zoom password\n\n- hush12\n",
            "- Password\n  - hush\n",
            "Online\nHush Brell\n\nIn person\nPia Sorn\n",
            "Attendees:\nPia Sorn\nHush Brell\n",
            "## Attendees\n\n- Pia\n\n- hush\n",
            "**Present**\n\nPia Sorn, hush\n",
            "Attendees\n- Pia\n- hush\n",
            "- Absent:\n  - hush",
            "<p><b>Absent:</b> hush</p>",
            "## Attendance\n\n| Who | Came |\n|-|-|\n| hush | no |\n",
            "Ida's grade: hush",
            "Could not attend: Hush Brell",
            "No-shows: Pia, hush",
            "- **Present** Pia Sorn, hush",
            "### Who was there\n\n- Pia\n- hush\n",
            "Attendance: everyone came except hush",
            "Final grade = hush",
            "Score: 8/10 (hush)",
            "In person: Pia Sorn, Hush Brell",
            "- **Online:** Hush (from 4pm)",
            "(online) - Hush",
            "Guests (online) - Hush",
            "Présent·e·s : Hush, Wen",
            "Excusé.e.s : Hush",
            "Excusée : Hush",
            "Teilnehmer*innen: Hush, Wen",
            "Roll call: Hush, Wen",
            "Who's here: Hush, Wen",
            "참여자: Hush",
            "Liste des présents : Hush",
            "参加者（敬称略）：Hush",
            "【参加者】Hush、Wen",
            "- [Attendees] Hush, Wen",
            "Attendees\n: Hush, Wen",
            "Joined on Zoom: Pia and Hush",
            "In the room\nPia Sorn\nHush Brell\n",
            "Remote:\n- Pia\n- Hush\n",
            "线上：潮田、Hush",
            "Admin notes: hush",
            "Note for organisers - hush",
            "Private:\nWe must chase\nhush again.\n",
            "出席者：hush、潮田",
            "👥 Anwesend: hush",
            "> [!info] Attendees\n> - Hush\n> - Wen\n",
            "> [!warning]- Private\n> We must chase hush.\n",
            "!!! note \"Absent\"\n\n    Hush, Wen",
            "::: {.callout-note title=\"Attendees\"}\nHush, Wen\n:::",
            ":::info[Attendees]\n\n- Hush\n\n:::",
            "### [Attendees](people.md)\n- Hush\n",
            "## 二、参会人员\n\nHush、潮田\n",
            "`Attendees` Hush, Wen",
        ] {
            let rest = sifted(&format!("Tides.\n\n{private}\nBring a pencil."), Kind::Notes);
            assert!(!rest.contains("hush") && !rest.contains("Hush"), "{private}: {rest}");
            assert!(
                rest.starts_with("Tides.") && rest.ends_with("Bring a pencil."),
                "{private}: {rest}"
            );
        }
    }

    #[test]
    fn the_rest_of_a_line_and_the_next_section_stay() {
        for (text, expected) in [
            ("A good talk. Grade: B+", "A good talk."),
            ("Gut. Note: 1,7", "Gut."),
            ("GRADE: moderate certainty", "GRADE: moderate certainty"),
            ("Absent: any control for income.", "Absent: any control for income."),
            ("## Grades\n\nThe course is pass/fail.", "## Grades The course is pass/fail."),
            ("A good talk (grade: B+) on tides", "A good talk on tides"),
            ("Bring a pencil Absent: Odo", "Bring a pencil"),
            ("Oak | Absent: Odo | Zoom", "Oak | | Zoom"),
            ("Ida was graded B+ for it.", "Ida was graded [withheld] for it."),
            ("## Private notes\n\nA.\n\n### B\n\nC.\n\n## Tides\n\nD.", "## Tides D."),
            ("## Absent\n\nOdo was ill.\n\nWe began late.", "We began late."),
        ] {
            assert_eq!(sifted(text, Kind::Notes), expected);
        }
    }

    #[test]
    fn what_is_said_of_a_paper_stays() {
        for text in [
            "Participants: 24 students",
            "Participants: Healthy adults, aged 18",
            "In person: Oak Hall",
            "In person: B12",
            "Online: Zoom",
            "Tides (online) - Ida Marn",
            "Check-in: at the front desk",
            "[Present] Tides at night",
            "Online: https://call.example/j/1",
            "Room: Oak",
            "> [!note] Tides\n> Ida Marn, Wen",
            "Tumour grade: 3",
            "Internal validity: good",
            "Mark: I disagree.",
            "Score: 0.93",
            "Admin: the room changes",
            "We read School Attendance: a study",
            "[Grades: a history](https://example.org/grades=1)",
            "Attendance was low, and it is grade A evidence.",
            "```\nprivate: true\n```",
        ] {
            assert_eq!(sifted(text, Kind::Notes), squeeze(text));
        }
    }

    #[test]
    fn a_page_keeps_its_rules_and_its_members() {
        for text in [
            "Attendance: required",
            "## Attendance\n\nYou are expected to come.",
            "Grade: 50% talk, 50% essay",
            "## Participants\n\n- Ida Marn",
        ] {
            assert_eq!(sifted(text, Kind::Page), squeeze(text));
        }
        assert_eq!(sifted("Absent: Odo", Kind::HandWritten), "");
    }
}
