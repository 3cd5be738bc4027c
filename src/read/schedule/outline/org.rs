//! Org as Markdown, line for line.

use crate::read::schedule::words;
use crate::text::pattern;

pub fn to_markdown(org: &str) -> String {
    // A link's words may be wrapped, so links are turned first.
    let org =
        pattern!(r"\[\[(?:file:)?([^\[\]]+)\]\[([^\[\]]+)\]\]").replace_all(org, "[$2](<$1>)");
    let org = pattern!(r"\[\[(?:file:)?([^\[\]]+)\]\]").replace_all(&org, "[](<$1>)");
    let mut markdown = String::new();
    // The level of a heading that is kept out of exports, with all below it.
    let mut hidden_level = None;
    let mut is_in_block = false;
    for line in org.lines() {
        let heading =
            pattern!(r"^(\*+) +(?:(?:TODO|DONE) +)?(.*?)(?: +(:[\w:@]+:))? *$").captures(line);
        if let Some(heading) = &heading {
            hidden_level.take_if(|level| heading[1].len() <= *level);
            if line.contains(":noexport:") || heading[2].starts_with("COMMENT") {
                hidden_level = hidden_level.or(Some(heading[1].len()));
            }
        }
        is_in_block |= pattern!(
            r"(?i)^\s*(?:#\+begin_(?:comment|src|export|html|example)|:(?:properties|logbook):)"
        )
        .is_match(line);
        if hidden_level.is_none() && !is_in_block {
            markdown += &match heading {
                Some(heading) => {
                    format!("{} {}", "#".repeat((heading[1].len() + 1).min(6)), inline(&heading[2]))
                }
                None => other_line(line),
            };
        }
        if hidden_level.is_none() && is_in_block {
            markdown += &property(line).unwrap_or_default();
        }
        is_in_block &= !pattern!(r"(?i)^\s*(?:#\+end_|:end:)").is_match(line);
        markdown.push('\n');
    }
    markdown
}

/// ":SPEAKER: Ida" as a labelled line. Org's own properties, such as ":ID:", give none.
fn property(line: &str) -> Option<String> {
    let found = pattern!(r"^\s*:(\w+): +(.+)").captures(line)?;
    let key = found[1].to_lowercase();
    let lists = [&words::PRESENTER, &words::PAPER, &words::LINK, &words::ROOM, &words::DATE];
    lists.iter().any(|list| list.has(&key)).then(|| format!("{key}: {}", inline(&found[2])))
}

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
    let text = pattern!(r"[<\[]([0-9]{4}-[0-9]{2}-[0-9]{2})(?: ([\w.: -]*))?[>\]]($|[^(])")
        .replace_all(text, "$1 ($2)$3")
        .replace(" ()", "");
    pattern!(r"(^|\s)/(\w[^/]*)/($|[\s.,:;])").replace_all(&text, "$1*$2*$3").into_owned()
}
