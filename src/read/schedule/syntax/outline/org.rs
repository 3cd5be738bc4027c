//! Org as Markdown, line for line.

use crate::read::schedule::meanings::words;
use crate::text::{pattern, starts_with_any_case};

/// Markdown has no heading below "######".
const LOWEST_LEVEL: usize = 6;

struct Heading<'a> {
    /// The number of its stars.
    level: usize,
    title: &'a str,
}

/// What Org would not export becomes empty lines, so that line numbers stay.
pub fn to_markdown(org: &str) -> String {
    // A link's words may be wrapped, so links are turned first.
    let org = with_markdown_links(org);
    let mut markdown = String::new();
    // The level of a heading that is kept out of exports, with all below it.
    let mut hidden_level = None;
    let mut is_in_block = false;
    for line in org.lines() {
        let heading = heading(line);
        if let Some(heading) = &heading {
            let is_below_hidden = hidden_level.is_some_and(|level| heading.level > level);
            if !is_below_hidden {
                let is_hidden = line.contains(":noexport:") || heading.title.starts_with("COMMENT");
                hidden_level = if is_hidden { Some(heading.level) } else { None };
            }
        }
        if opens_block(line) {
            is_in_block = true;
        }
        if hidden_level.is_none() {
            if is_in_block {
                markdown += &property(line).unwrap_or_default();
            } else if let Some(heading) = heading {
                // The page's title has the first level.
                let mark = "#".repeat((heading.level + 1).min(LOWEST_LEVEL));
                markdown += &format!("{mark} {}", inline(heading.title));
            } else {
                markdown += &other_line(line);
            }
        }
        if closes_block(line) {
            is_in_block = false;
        }
        markdown.push('\n');
    }
    markdown
}

/// For `[[file:tides.pdf][Tides]]` and `[[tides.pdf]]`.
fn with_markdown_links(org: &str) -> String {
    let org =
        pattern!(r"\[\[(?:file:)?([^\[\]]+)\]\[([^\[\]]+)\]\]").replace_all(org, "[$2](<$1>)");
    pattern!(r"\[\[(?:file:)?([^\[\]]+)\]\]").replace_all(&org, "[](<$1>)").into_owned()
}

/// "** TODO Tides :reefs:" has the title "Tides".
fn heading(line: &str) -> Option<Heading<'_>> {
    let found =
        pattern!(r"^(\*+) +(?:(?:TODO|DONE) +)?(.*?)(?: +(:[\w:@]+:))? *$").captures(line)?;
    Some(Heading { level: found[1].len(), title: found.get(2)?.as_str() })
}

/// "#+begin_src" or ":PROPERTIES:"
fn opens_block(line: &str) -> bool {
    pattern!(r"(?i)^\s*(?:#\+begin_(?:comment|src|export|html|example)|:(?:properties|logbook):)")
        .is_match(line)
}

/// "#+end_src" or ":END:"
fn closes_block(line: &str) -> bool {
    starts_with_any_case(line.trim_start(), "#+end_")
        || starts_with_any_case(line.trim_start(), ":end:")
}

/// ":SPEAKER: Ida" as a labelled line. Org's own properties, such as ":ID:", give none.
fn property(line: &str) -> Option<String> {
    let found = pattern!(r"^\s*:(\w+): +(.+)").captures(line)?;
    let key = found[1].to_lowercase();
    let lists = [&words::PRESENTER, &words::PAPER, &words::LINK, &words::ROOM, &words::DATE];
    if !lists.iter().any(|list| list.has(&key)) {
        return None;
    }
    Some(format!("{key}: {}", inline(&found[2])))
}

/// The page's title, a comment or setting, a table's rule, or text.
fn other_line(line: &str) -> String {
    if let Some(title) = pattern!(r"(?i)^#\+title: *").find(line) {
        format!("# {}", &line[title.end()..])
    } else if line.trim_start().starts_with('#') {
        String::new()
    } else if line.trim_start().starts_with("|-") {
        line.replace('+', "|")
    } else {
        inline(&line.replacen(" :: ", ": ", 1).replacen("SCHEDULED:", "Date:", 1))
    }
}

/// Time stamps get brackets around their weekday and time alone, and `/italics/` get stars.
fn inline(text: &str) -> String {
    let text = &pattern!("@@comment:.*?@@").replace_all(text, "");
    // "<2026-03-17 Tue 16:00>" becomes "2026-03-17 (Tue 16:00)".
    let text = pattern!(r"[<\[]([0-9]{4}-[0-9]{2}-[0-9]{2})(?: ([\w.: -]*))?[>\]]($|[^(])")
        .replace_all(text, "$1 ($2)$3")
        .replace(" ()", "");
    pattern!(r"(^|\s)/(\w[^/]*)/($|[\s.,:;])").replace_all(&text, "$1*$2*$3").into_owned()
}
