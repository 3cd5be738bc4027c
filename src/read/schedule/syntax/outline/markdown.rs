//! Markdown and plain text, line by line: people's lists are more ragged than the syntax allows.

use super::elements::Elements;
use crate::markup::html::{self, Kind};
use crate::markup::templating;
use crate::read::schedule::coverage::Coverage;
use crate::read::schedule::listing::{Line, LineKind, Span};
use crate::read::schedule::syntax::cell::{self, Cell, Definitions};
use crate::text::{pattern, starts_with_any_case, wrapping};

/// The lines from `start` on. Those inside `tables` are opaque.
pub fn lines(text: &str, start: usize, tables: &[Span]) -> Vec<Line> {
    let definitions = cell::definitions(&text[start..]);
    let mut lines: Vec<Line> = Vec::new();
    let width = wrapping::width_of(&text[start..]);
    let mut last_typed = String::new();
    for line in raw_lines(text, start, tables) {
        let typed_above = std::mem::replace(&mut last_typed, line.markdown.clone());
        match lines.last_mut() {
            Some(above) if is_underline(above, &line) => {
                above.kind = LineKind::Heading(if line.markdown.contains('=') { 1 } else { 2 });
                above.markdown = format!("## {}", above.markdown.trim());
                above.span.end = line.span.end;
            }
            Some(above) if is_wrapped(above, &typed_above, &line, width) => {
                above.markdown =
                    format!("{} {}", above.markdown.trim_end(), line.markdown.trim_start());
                above.span.end = line.span.end;
            }
            _ => lines.push(line),
        }
    }
    let mut elements = Elements::default();
    for line in &mut lines {
        follow_elements(line, &mut elements);
    }
    lines.into_iter().flat_map(|line| parsed(line, &definitions)).collect()
}

/// Gives a line the element in which its first words stand.
fn follow_elements(line: &mut Line, elements: &mut Elements) {
    let has_tags = line.kind != LineKind::Opaque && line.markdown.contains('<');
    let tokens = if has_tags { html::tokens(&line.markdown) } else { Vec::new() };
    let is_words = |kind: &Kind| matches!(kind, Kind::Text(text) if !text.trim().is_empty());
    let first_words = tokens.iter().position(|token| is_words(&token.kind)).unwrap_or(tokens.len());
    for token in &tokens[..first_words] {
        elements.follow(&token.kind);
    }
    elements.place(line);
    // Tags are indented for the eye, and a heading's words may stand below its tag.
    if line.markdown.trim_start().starts_with('<') && !line.element.is_empty() && line.indent >= 4 {
        line.indent = 0;
    }
    if let Some(found) = pattern!(r"^h([1-6])\b").captures(&line.element) {
        line.kind = LineKind::Heading(found[1].parse().unwrap_or(1));
    }
    for token in &tokens[first_words..] {
        elements.follow(&token.kind);
    }
}

/// Each line with its kind and its source, but no cell yet.
fn raw_lines(text: &str, start: usize, tables: &[Span]) -> Vec<Line> {
    let mut lines = Vec::new();
    let tables_and_scripts = Coverage::new(tables.iter().cloned().chain(scripts(text)));
    let mut fence: Option<&str> = None;
    let mut offset = 0;
    let mut starts_block = true;
    let mut is_in_callout = false;
    for (index, typed) in text.split_inclusive('\n').enumerate() {
        let span = offset..offset + typed.len();
        offset = span.end;
        let typed = &typed.replace('\u{a0}', " ");
        let trimmed = typed.trim();
        // The notes need the fences of a callout with a title, which may show that it is private.
        let is_callouts_fence = fence.is_none()
            && trimmed.starts_with(":::")
            && (is_in_callout || templating::callout_title(trimmed).is_some());
        is_in_callout ^= is_callouts_fence;
        let is_markup = fence.is_none() && !is_callouts_fence && is_unseen(trimmed);
        if span.start < start || trimmed.is_empty() || is_markup {
            starts_block = true;
            continue;
        }
        let mark = fence_mark(trimmed);
        let is_opaque = fence.is_some()
            || mark.is_some()
            || is_callouts_fence
            || tables_and_scripts.contains(span.start);
        if fence.is_none() {
            fence = mark;
        } else if fence == mark {
            fence = None;
        }
        let markdown = typed.trim_end_matches('\n').replace('\t', "    ");
        lines.push(Line {
            kind: if is_opaque { LineKind::Opaque } else { kind_of(trimmed).0 },
            cell: Cell::default(),
            number: index + 1,
            indent: markdown.len() - markdown.trim_start_matches(' ').len(),
            starts_block: std::mem::take(&mut starts_block),
            markdown,
            span,
            ..Line::default()
        });
    }
    lines
}

/// A link's definition, "[tides]: tides.pdf", or a generator's markup: "::: note", "{: .wide}".
fn is_unseen(line: &str) -> bool {
    pattern!(r"^(?:\[[^\]^]+\]: *\S+(?: .*)?|:::.*|\{:.*\})$").is_match(line)
}

/// Where scripts and styles stand.
fn scripts(text: &str) -> Vec<Span> {
    if !text.contains("</") {
        return Vec::new();
    }
    let script = pattern!(
        r"(?im-u)^[ \t]*<(?:script|style)(?u:\s[^<>]*[^/<>])?>(?su:.*?)</(?:script|style)>"
    );
    script.find_iter(text).map(|found| found.range()).collect()
}

/// The mark with which a trimmed line opens or closes a block of code.
fn fence_mark(line: &str) -> Option<&'static str> {
    ["```", "~~~"]
        .into_iter()
        .find(|mark| line.starts_with(mark) && !line.trim_matches(['`', '~']).contains(mark))
}

/// A line's Markdown without its bullet, its number or its heading's marks.
pub fn content_of(line: &Line) -> &str {
    kind_of(line.markdown.trim()).1
}

/// The kind of a trimmed line, and its text without the mark that says so.
fn kind_of(line: &str) -> (LineKind, &str) {
    // "---", "* * *" or "<hr>"
    if pattern!(r"^(?:(?:[-*_=] *){3,}|<hr ?/?>)$").is_match(line) {
        return (LineKind::Rule, "");
    }
    // "# Tides", "##Tides" or "<h2>Tides</h2>"
    if let Some(found) = pattern!(r"^(#{1,6}) +|^(#{2,6})|^(?i:<h([1-6])\b)").captures(line) {
        return match found.get(3) {
            Some(level) => (LineKind::Heading(level.as_str().parse().unwrap_or(1)), line),
            None => (
                LineKind::Heading(found[0].trim().len()),
                line[found[0].len()..].trim_end_matches(['#', ' ']),
            ),
        };
    }
    // "- ", "3. ", "- [x] " or "- ### "
    let item_mark = pattern!(r"^(?:[-*+•]|[0-9]{1,3}[.)])(?: +|$)(?:(?:\[[ xX]\]|#{1,6}) +)?");
    if let Some(mark) = item_mark.find(line)
        && !starts_with_dotted_date(line)
    {
        return (LineKind::Item, &line[mark.end()..]);
    }
    if starts_with_any_case(line, "<li>") || starts_with_any_case(line, "<li ") {
        return (LineKind::Item, line);
    }
    match line.strip_prefix('>') {
        Some(quoted) => (LineKind::Quote, quoted),
        None => (LineKind::Text, line),
    }
}

/// "3. März" and "3. 4. 2026" are dates, not items.
fn starts_with_dotted_date(line: &str) -> bool {
    pattern!(r"^[0-9]{1,2}\. (?:[0-9]{1,2}\. |\p{L}+\.? 20[0-9]{2}|(?:Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember)\b)").is_match(line)
}

/// Whether a line is the "===" or "---" that makes a heading of the one above.
fn is_underline(above: &Line, line: &Line) -> bool {
    let is_alone = above.kind == LineKind::Text && above.starts_block && !line.starts_block;
    is_alone
        && line.kind == LineKind::Rule
        && pattern!(r"^\s*(?:=+|-+)\s*$").is_match(&line.markdown)
}

/// Whether a line only goes on with the one above, which an editor broke for its length.
/// `above` may be joined from several lines, of which `last` is the last. `width` is the file's.
fn is_wrapped(above: &Line, last: &str, line: &Line, width: Option<usize>) -> bool {
    /// A paragraph of this length is prose, and joining more to it changes nothing.
    const LONGEST: usize = 2000;
    let first = &above.markdown;
    let next = line.markdown.trim();
    let is_same_paragraph = !line.starts_block
        && line.kind == LineKind::Text
        && matches!(above.kind, LineKind::Item | LineKind::Text);
    if !is_same_paragraph || first.len() > LONGEST {
        return false;
    }
    // The break is inside a link's words, or inside a tag.
    if first.matches('[').count() > first.matches(']').count()
        || pattern!(r"<[a-z]+(?: [^<>]*)?$").is_match(first)
    {
        return true;
    }
    if last.len() < wrapping::SHORTEST || wrapping::has_hard_break(last) {
        return false;
    }
    if wrapping::ends_in_small_word(last) && !next.starts_with(['<', '*', '_']) {
        return true;
    }
    if is_inside_marks(first, next) {
        return true;
    }
    // It starts with a tag, "Speaker:", "date =", "17 March" or "March 17".
    let starts_anew = pattern!(
        r"^(?:<|[^:：,.\[(]{1,21}[:：](?:[^/]|$)|\w+ ?= ?\x22|[*_\[(]*(?:\p{L}+\.?,? )?[0-9]{1,2}\b|[*_\[]*[0-9]{4}[-/.年])"
    );
    if starts_anew.is_match(next) {
        return false;
    }
    // It ends in punctuation, markup or an address.
    let is_closed = pattern!(r"(?:[.!?:)\]>*_]|://\S+)\s?$").is_match(last);
    let opens = next.starts_with(|first: char| "[*_(-".contains(first) || first.is_ascii_digit())
        || next.starts_with("http");
    if width.is_some_and(|width| wrapping::is_full(last, next, width)) {
        !is_closed || !opens
    } else {
        wrapping::is_long(last) && !is_closed && !opens
    }
}

/// Whether `first` leaves a bracket, a quotation or emphasis open, and `next` closes it.
fn is_inside_marks(first: &str, next: &str) -> bool {
    let words = kind_of(first.trim()).1;
    for (opening, closing) in [("(", ")"), ("“", "”")] {
        if words.matches(opening).count() > words.matches(closing).count() && next.contains(closing)
        {
            return true;
        }
    }
    let is_odd = |text: &str, mark: &str| text.matches(mark).count() % 2 == 1;
    ["**", "*", "\""].into_iter().any(|mark| is_odd(words, mark) && is_odd(next, mark))
}

/// The line with its cell. A `<br>` makes several lines of it.
fn parsed(mut line: Line, definitions: &Definitions) -> Vec<Line> {
    if matches!(line.kind, LineKind::Opaque | LineKind::Rule) {
        return vec![line];
    }
    let trimmed = line.markdown.trim().trim_end_matches('\\');
    let source = match trimmed.strip_prefix("## ") {
        Some(heading) if line.level().is_some() => heading.trim_end_matches(['#', ' ']),
        _ => kind_of(trimmed).1,
    };
    // "## Tides {#tides}" gives its heading an id.
    let source = match source.rsplit_once(" {#") {
        Some((words, id)) if line.level().is_some() && id.ends_with('}') => words,
        _ => source,
    };
    // A Markdown link, bold words or "<https://…>" make it Markdown, though it starts with a tag.
    let is_html =
        source.starts_with('<') && !pattern!(r"\]\(|\*\*|^<(?:https?:|\S+@)").is_match(source);
    line.cell = if is_html { Cell::html(source) } else { Cell::markdown(source, definitions) };
    // Its links' definitions will not be at hand in a session's notes.
    let uses_definitions =
        !definitions.is_empty() && source.contains(']') && !source.contains("](");
    if uses_definitions && line.cell.links().next().is_some() {
        line.markdown = line.markdown.replace(source, &line.cell.to_markdown());
    }
    line.split()
}
