//! Tells which lines belong to a private label, and so go with it.

use super::line_forms::{bare, indent, is_item, level, starts_with_name};
use super::policy::Secret;
use super::wrapped;
use crate::markup::templating::callout_title;

/// How many lines belong to a label that stands alone above them.
pub fn length_of_block(label: &str, below: &[&str], secret: &Secret) -> usize {
    if callout_title(label).is_some() {
        return length_of_callout(label, below);
    }
    let is_internal = matches!(secret, Secret::Line(_));
    let is_section = is_internal && level(label).is_some();
    let mut length = 0;
    for (at, line) in below.iter().enumerate() {
        if line.trim().is_empty() {
            continue;
        }
        let follows_gap = at > length;
        let belongs = if line.starts_with(['\u{fdd0}', '\u{fdd1}']) {
            // The marks around a reading list's item must stay in pairs.
            false
        } else if level(line).is_some() {
            is_section && level(line) > level(label)
        } else if is_item(label) {
            indent(line) > indent(label)
        } else if is_section || length == 0 || is_item(line) {
            true
        } else {
            let is_more = is_internal || indent(line) > 0 || starts_with_name(bare(line));
            // A list may have a paragraph for each name, as `<dd>` gives it.
            let are_names = is_one_name(below[length - 1]) && is_one_name(line);
            is_more && (!follows_gap || are_names && *secret == Secret::Attendees)
        };
        if !belongs {
            break;
        }
        length = at + 1;
        if callout_title(line).is_some() {
            return length + length_of_callout(line, &below[length..]);
        }
    }
    length
}

fn is_one_name(line: &str) -> bool {
    starts_with_name(line.trim()) && !line.contains([',', ':', '：', '.', '[', ';'])
}

/// A callout's lines are quoted, or indented, or end with ":::".
fn length_of_callout(opening: &str, below: &[&str]) -> usize {
    let mark = opening.trim_start();
    if mark.starts_with(':') {
        let end = below.iter().position(|line| line.trim_start().starts_with(":::"));
        return end.map_or(below.len(), |at| at + 1);
    }
    let is_inside = |line: &str| {
        if mark.starts_with('>') {
            line.trim_start().starts_with('>')
        } else {
            line.trim().is_empty() || indent(line) > indent(opening)
        }
    };
    below.iter().take_while(|line| is_inside(line)).count()
}

/// How many lines go on with a value that ran to the end of its line.
pub fn continuation(line: &str, below: &[&str]) -> usize {
    let mut last = line.trim_end();
    for (at, next) in below.iter().enumerate() {
        let is_open = last.ends_with([',', '、']) || last.ends_with(" and");
        let goes_on = indent(next) > indent(line)
            || is_open && !wrapped::starts_anew(next)
            || wrapped::goes_on(last, next, None);
        if next.trim().is_empty() || !goes_on {
            return at;
        }
        last = next.trim_end();
    }
    below.len()
}
