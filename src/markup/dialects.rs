//! Rewrites what other tools take for Markdown into what this one does. Code stays as it is.
//!
//! It is applied where a text is shown, after what is private has been taken out of it.

use std::borrow::Cow;

use regex::Captures;

use super::templating;
use crate::text::{is_among, pattern};

pub fn as_usual(markdown: &str) -> String {
    let mut text = Cow::from(markdown);
    if markdown.contains("!!! ") || markdown.contains("??? ") || markdown.contains("???+ ") {
        text = with_admonitions_quoted(markdown).into();
    }
    templating::outside_code(&text, prose_as_usual)
}

/// As [`as_usual`], for a text that has no blocks.
pub fn prose_as_usual(prose: &str) -> String {
    let mut text = with_spaced_links(prose).into_owned();
    if text.contains("[!") {
        // "> [!info]- Room change", as Obsidian has it.
        let callout = pattern!(r"(?m)^( *> *)\[!(\w+)\][+-]? *(.*)$");
        text = callout
            .replace_all(&text, |found: &Captures| alert(&found[1], &found[2], &found[3]))
            .into_owned();
    }
    if text.contains("\\(") || text.contains("\\[") {
        text = pattern!(r"\\\((.+?)\\\)|(?s:\\\[(.{1,2000}?)\\\])")
            .replace_all(&text, with_dollars)
            .into_owned();
    }
    if text.contains("**") {
        text = pattern!(r"\*\*([^*\n]+)\*\*")
            .replace_all(&text, |found: &Captures| bold(found, &text))
            .into_owned();
    }
    text
}

/// "[Plot](Fig 1.png)" as "[Plot](<Fig 1.png>)".
pub fn with_spaced_links(text: &str) -> Cow<'_, str> {
    if !text.contains("](") {
        return text.into();
    }
    pattern!(r#"\]\( *((?:[^()<>"\n]|\([^()\n]*\))+?)( "[^"\n]*")? *\)"#).replace_all(
        text,
        |found: &Captures| {
            let address = &found[1];
            // "[1](see page 3)" is no link.
            let is_address =
                address.contains('/') || pattern!(r"\.[[:word:]]{2,5}$").is_match(address);
            if address.contains(' ') && is_address && !address.ends_with('\'') {
                format!("](<{address}>{})", found.get(2).map_or("", |title| title.as_str()))
            } else {
                found[0].to_owned()
            }
        },
    )
}

/// The opening of one of GitHub's five alerts. Each line starts with `quote`.
fn alert(quote: &str, kind: &str, title: &str) -> String {
    let kind = match kind.to_lowercase() {
        kind if is_among(&kind, "tip important warning caution") => kind,
        kind if is_among(&kind, "danger error bug failure attention") => "caution".to_owned(),
        _ => "note".to_owned(),
    };
    let title = title.trim().trim_matches(['"', '*']);
    let heading =
        if title.is_empty() { String::new() } else { format!("\n{quote}**{title}**\n{quote}") };
    format!("{quote}[!{}]{heading}", kind.to_uppercase())
}

/// MkDocs opens one with `!!! note "Title"`, and indents its text.
fn with_admonitions_quoted(markdown: &str) -> String {
    let mut text = String::new();
    let (mut is_inside, mut is_code) = (false, false);
    for line in markdown.lines() {
        let admonition = pattern!(r"^(?:!!!|\?\?\?\+?) +(\w+)(.*)$");
        let opening = if is_code { None } else { admonition.captures(line) };
        let indented = line
            .strip_prefix("    ")
            .or(line.strip_prefix('\t'))
            .or(line.trim().is_empty().then_some(""));
        match (opening, indented) {
            (None, Some(inner)) if is_inside => text += &format!("> {inner}\n"),
            (Some(found), _) => {
                text += &format!("\n{}\n", alert("> ", &found[1], &found[2]));
                is_inside = true;
            }
            (None, _) => {
                text += &format!("{}{line}\n", if is_inside { "\n" } else { "" });
                is_inside = false;
                is_code ^= line.starts_with("```");
            }
        }
    }
    text
}

/// "\(h_1\)" as "$h_1$". "\[1\]" and "\(see above\)" are only escaped brackets.
fn with_dollars(found: &Captures) -> String {
    let (formula, fence) = match found.get(1) {
        Some(inline) => (inline.as_str().trim(), "$"),
        None => (found[2].trim(), "$$"),
    };
    let is_symbol = fence == "$" && formula.len() == 1 && formula.starts_with(char::is_alphabetic);
    let is_formula = formula.contains(['\\', '^', '_', '=', '<', '+'])
        && !formula.contains("](")
        && !formula.contains("://");
    if (is_formula || is_symbol) && !formula.contains('$') {
        format!("{fence}{formula}{fence}")
    } else {
        found[0].to_owned()
    }
}

/// Markdown takes stars beside a space, or between a mark and a letter, for stars: "**注意：**内容".
fn bold(found: &Captures, text: &str) -> String {
    let (span, words) = (found.get_match().range(), &found[1]);
    let (before, after) = (&text[..span.start], &text[span.end..]);
    let is_mark = |c: char| !c.is_alphanumeric();
    let is_stuck = words.starts_with(is_mark) && before.ends_with(char::is_alphanumeric)
        || words.ends_with(is_mark) && after.starts_with(char::is_alphanumeric);
    let is_spaced = words.starts_with(' ') != words.ends_with(' ');
    if (is_stuck || is_spaced)
        && !before.ends_with(['\\', '*'])
        && !after.starts_with('*')
        && words.contains(char::is_alphanumeric)
    {
        format!("<strong>{words}</strong>")
    } else {
        found[0].to_owned()
    }
}

/// GitHub's ":ocean:" as the emoji, or as nothing.
pub fn with_emojis(text: &str, are_shown: bool) -> Cow<'_, str> {
    if !text.contains(':') {
        return text.into();
    }
    pattern!(r"(?-u:\B):([a-z][a-z0-9_+-]*|\+1):").replace_all(text, |found: &Captures| {
        // "std::thread::spawn", but not ":o::x::o:"
        let is_of_word = |c: char| c.is_alphanumeric() || c == '_';
        let before = text[..found.get_match().start()].strip_suffix(':').unwrap_or_default();
        let further = before.trim_end_matches(is_of_word);
        let is_in_path = further != before
            && (!further.ends_with(':')
                || emojis::get_by_shortcode(&before[further.len()..]).is_none())
            && text[found.get_match().end()..].starts_with(':');
        if is_in_path {
            return found[0].to_owned();
        }
        match emojis::get_by_shortcode(&found[1]) {
            Some(emoji) if are_shown => emoji.as_str().to_owned(),
            Some(_) => String::new(),
            None => found[0].to_owned(),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_dialects_are_rewritten_and_code_is_not() {
        for (typed, usual) in [
            (
                "![a](Fig (1).png) [b]( https://a.example/b c.pdf)",
                "![a](<Fig (1).png>) [b](<https://a.example/b c.pdf>)",
            ),
            ("**注意：**内容", "<strong>注意：</strong>内容"),
            (r"\(h_1\) and \[ a = b \]", "$h_1$ and $$a = b$$"),
            ("> [!info] Room\n> Upstairs", "> [!NOTE]\n> **Room**\n> \n> Upstairs"),
            ("!!! tip\n    Sit down.\nLater", "\n> [!TIP]\n> Sit down.\n\nLater\n"),
        ] {
            assert_eq!(as_usual(typed), usual);
        }
        for same in [
            "[1](see page 3) [a](b.pdf \"A b\")",
            r"\[1\] \(see above\)",
            "**a** b **c**, 2 ** 3 ** 4",
            r"`\(x_1\)`",
        ] {
            assert_eq!(as_usual(same), same);
        }
    }
}
