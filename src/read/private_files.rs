//! Asks `privacy` about a whole file, with as much of its text as the question needs.

use super::data::node::Node;
use super::input::{Input, Options};
use super::schedule::syntax::cell::Cell;
use super::schedule::syntax::table::form;
use super::schedule::syntax::table::row::{Row, RowKind};
use super::source::Source;
use super::{detect, front_matter, notebook};
use crate::ident::{is_at_or_below, links};
use crate::phrase::{dates, status};
use crate::privacy::{Kind, Secret, files, marks, tables};
use crate::text::{answers, extension, is_among, pattern};

/// How much of a file is its top.
const TOP_BYTES: usize = 4096;
const TOP_ROWS: usize = 4;

/// Whether a file's front matter or its opening words keep it off the site.
pub fn is_marked(source: &Source, options: &Options) -> bool {
    let (name, text) = (source.name(), &*source.text);
    let is_page = detect::may_have_front_matter(name) || detect::is_post_without_ending(source);
    if is_page && marks::is_in_front_matter(text) {
        return true;
    }
    if source.input.is_named || options.names_itself(name) {
        return false;
    }
    let mut start = 0;
    if is_page && let Ok((front, body_start)) = front_matter::read(text, &source.place()) {
        if front.get("title").and_then(|title| title.text()).is_some_and(files::opens_as_private) {
            return true;
        }
        let release = front.get("publishDate").and_then(|day| dates::find(day.text()?)?.complete());
        if was_withheld(&front, source, options) || release.is_some_and(|day| day > options.today) {
            return true;
        }
        start = body_start + text[body_start..].find("<body").unwrap_or(0);
    }
    files::opens_as_private(top(&text[start..]))
}

/// Whether the old site locked a page with a password, or did not publish its folder.
fn was_withheld(front: &Node, source: &Source, options: &Options) -> bool {
    let old_site = &options.old_pages;
    if let Some(password) = front.get("password") {
        // Beside a call or a recording, the password is theirs.
        let call = pattern!(r"(?i)zoom|teams|webex|//meet\.|recording|meeting.?id|tencent|会议");
        let text = &*source.text;
        let is_of_call = links::is_meeting(text) || links::is_video(text) || call.is_match(text);
        let is_set = password
            .text()
            .is_some_and(|word| !answers::is_no(word) && !status::is_placeholder(word));
        if old_site.has_locks || is_set && !is_of_call {
            return true;
        }
    }
    let rules = old_site.published.iter().filter(|(path, _)| is_at_or_below(source.name(), path));
    let nearest = rules.max_by_key(|(path, _)| path.len());
    front.get("published").is_none() && nearest.is_some_and(|(_, is_published)| !is_published)
}

/// Whether a Markdown page lists grades, attendance, leave or a class, by its name or its title.
pub fn is_register_page(source: &Source, title: Option<&str>, body_start: usize) -> bool {
    let name = source.name();
    let body = &source.text[body_start..];
    let heading = body.trim_start().lines().next().and_then(|line| line.strip_prefix("# "));
    let is_register =
        files::is_among_registers(name) || title.or(heading).is_some_and(files::names_register);
    // Under content/, a roster is the page of members that someone wrote for the site.
    let is_roster = files::names_roster(source.input.name.file_name())
        && !name.starts_with("content/")
        && pattern!(r"(?i)roster|list").is_match(name);
    is_register && !files::states_rules(body) || is_roster
}

/// Whether a file that would be copied as it is holds what is private, by its name or its labels.
pub fn is_register(source: &Source, options: &Options) -> bool {
    let name = source.name();
    let ending = extension(name);
    let is_list =
        is_among(ending, "csv tsv xls xlsx ods pdf doc docx odt txt vcf html htm json yml yaml");
    if !is_list {
        return false;
    }
    if files::is_among_registers(name) || files::names_roster(source.input.name.file_name()) {
        return true;
    }
    let top = top(&source.text);
    if is_among(ending, "csv tsv") {
        let header = top.lines().find(|line| line.contains([',', ';', '\t'])).unwrap_or(top);
        let labels: Vec<&str> = header.split([',', ';', '\t']).collect();
        return heads_register(&labels, options)
            || options.policy.sift(top, Kind::Address).text != top;
    }
    if is_among(ending, "json yml yaml") {
        let keys = pattern!(r#"([\w ]+)"? *:"#).captures_iter(top);
        let labels: Vec<&str> = keys.filter_map(|key| Some(key.get(1)?.as_str())).collect();
        return tables::has_private_column(&labels, &options.policy);
    }
    // One address is whom to write to. Several are a list of people.
    let has_contacts =
        |line: &&str| options.policy.sift(line, Kind::Title).secrets.contains(&Secret::Contact);
    is_among(ending, "txt vcf") && top.lines().filter(has_contacts).count() > 1
}

/// Whether a text that would be copied as it is has a passcode, attendance or grades anywhere in it.
/// That takes long to tell, so it is asked only of the files that something links to.
pub fn holds_secrets(input: &Input, options: &Options) -> bool {
    let has_secrets = |text: &str, kind| !options.policy.sift(text, kind).secrets.is_empty();
    let ending = extension(&input.name);
    if ending == "ipynb" {
        return match notebook::whole_text(&Source::new(input).text) {
            Some(text) => has_secrets(&text, Kind::Notes),
            None => true,
        };
    }
    is_among(ending, "txt vcf html htm") && has_secrets(&Source::new(input).text, Kind::HandWritten)
}

/// The same as [`is_marked`] for a workbook's rows, of which the first is its sheet's name.
pub fn rows_open_as_private(rows: &[Row]) -> bool {
    let mut top = String::new();
    for row in rows.iter().take(TOP_ROWS) {
        top += &row.filled().map(Cell::text).collect::<Vec<_>>().join(",");
        top.push('\n');
    }
    files::opens_as_private(&top)
}

/// Whether any sheet of a workbook has a private column.
pub fn rows_have_private_column(rows: &[Row], options: &Options) -> bool {
    for sheet in rows.split(|row| row.kind == RowKind::Heading) {
        let Some(header) = sheet.iter().find(|row| row.filled().count() > 1) else { continue };
        let texts: Vec<String> = header.cells.iter().map(Cell::text).collect();
        let labels: Vec<&str> = texts.iter().map(String::as_str).collect();
        if heads_register(&labels, options) {
            return true;
        }
    }
    false
}

/// Whether a header has a private column, or is that of a class's list or of a form's answers.
fn heads_register(labels: &[&str], options: &Options) -> bool {
    let owned: Vec<String> =
        labels.iter().map(|label| label.trim_matches('"').to_owned()).collect();
    tables::has_private_column(labels, &options.policy)
        || tables::heads_roster(labels)
        || form::is_form(&owned, options)
}

fn top(text: &str) -> &str {
    &text[..text.floor_char_boundary(TOP_BYTES)]
}
