//! Text that the group's own tool does not show: comments, hidden blocks and hidden chunks of code.

use super::hidden_html::{End, Finder};
use crate::text::pattern;

/// What opens a comment, and what closes it. Jekyll's may have spaces and dashes, and is apart.
const COMMENTS: [(&str, &str); 12] = [
    ("<!--", "-->"),
    // Obsidian
    ("%%", "%%"),
    // kramdown
    ("{::comment}", "{:/"),
    // CriticMarkup
    ("{>>", "<<}"),
    // Hugo, MDX, and Zola or MkDocs
    ("{{< comment >}}", "{{< /comment >}}"),
    ("{{<comment>}}", "{{</comment>}}"),
    ("{{/*", "*/}}"),
    ("{{- /*", "}}"),
    ("{/*", "*/}"),
    ("{# ", "#}"),
    ("{#\n", "#}"),
    ("{#-", "#}"),
];

/// Markdown without what is hidden in it from `start` on. Spaces at the ends of lines make up for that, so every
/// line starts where it did. `hides_code` says that chunks are hidden unless they say otherwise.
pub fn blanked(text: &str, start: usize, hides_code: bool) -> String {
    // Code, which hides nothing, or the start of something that may be hidden.
    let opening = pattern!(
        r"(?mx) ^[\ \t]*(?:```+|~~~+)[^`\n]*$ | `[^`\n]+` | <!-- | %% | \{::comment\} | \{>> | \{\{<\ ?comment\ ?>\}\} | \{?\{/\* | \{\{-\ /\* | \{\#[-\ \n] | \{\#[^{}\n]*\#\}
        | \{%-?\ *comment\ *-?%\} | ^[\ >]*:::+\ *(?:\{[^}\n]*(?:\.(?:(?:content-)?hidden|notes)|when-profile)|hidden|notes)(?-u:\b)
        | \[[^\[\]\n]*\]\{[^}\n]*\.(?:content-)?hidden(?-u:\b)[^}\n]*\}
        | <[[:alnum:]]+\s[^<>]*(?i-u:hid|none)[^<>]*> | <template(?:\s[^<>]*)?>"
    );
    // "execute: echo: false" in the front matter, or knitr's `opts_chunk$set(echo = FALSE)`
    let hides_all =
        pattern!(r"(?m)^ +(?:echo|include): *false|opts_chunk\$set\([^)]*\b(?:echo|include) *= *F");
    let hides_code = hides_code || text.contains("```{") && hides_all.is_match(text);
    let elements = Finder::default();
    let mut visible = String::new();
    let mut done = 0;
    let mut at = start;
    while let Some(found) = opening.find_at(text, at) {
        let starts_line =
            text[..found.start()].trim_end_matches(' ').ends_with('\n') || found.start() == 0;
        let (opening, rest) = (found.as_str(), &text[found.start()..]);
        let (length, is_hidden) = if opening.starts_with('<') && opening != "<!--" {
            measure_element(opening, rest, &elements)
        } else {
            measure(opening, rest, starts_line, hides_code)
        };
        at = found.start() + length;
        if is_hidden {
            visible += &text[done..found.start()];
            visible.extend(text[found.start()..at].bytes().map(gap));
            done = at;
        }
    }
    if done == 0 {
        return text.to_owned();
    }
    visible += &text[done..];
    with_gaps_at_line_ends(&visible)
}

/// Where a comment or a block of code starts that runs to the end of the text, for want of its end.
pub fn unclosed(text: &str) -> Option<usize> {
    let opening =
        pattern!(r"(?m)^ *(?:(?:```+|~~~+)[^`\n]*$|<!--|%%|\{::comment\})|`[^`\n]+`|<!--|%%");
    // With a further line after the text, only what is never closed reaches the end.
    let text = format!("{text}\n.");
    let mut at = 0;
    while let Some(found) = opening.find_at(&text, at) {
        let mark = found.as_str().trim_start();
        let start = found.end() - mark.len();
        let starts_line = found.start() == 0 || text[..found.start()].ends_with('\n');
        at = start + measure(mark, &text[start..], starts_line, false).0;
        if at == text.len() {
            return Some(start);
        }
    }
    None
}

/// Stands for one hidden byte, until it becomes a space.
const GAP: char = '\0';

fn gap(byte: u8) -> char {
    if byte == b'\n' { '\n' } else { GAP }
}

/// Spaces at the start of a line would make code of it.
fn with_gaps_at_line_ends(text: &str) -> String {
    let mut lines = Vec::new();
    for line in text.split('\n') {
        lines.push(line.replace(GAP, "") + &" ".repeat(line.matches(GAP).count()));
    }
    lines.join("\n")
}

/// The length of what `rest` starts with, and whether that is hidden. `opening` is its start.
fn measure(opening: &str, rest: &str, starts_line: bool, hides_code: bool) -> (usize, bool) {
    let mark = opening.trim_start_matches([' ', '\t', '>']);
    if mark.starts_with("```") || mark.starts_with("~~~") {
        let length = length_of_code(mark, rest);
        return (length, mark.contains('{') && is_hidden_chunk(&rest[..length], hides_code));
    }
    // Quarto's "[words]{.content-hidden}", or Zola's "{#words#}"
    if mark.starts_with('[') || mark.ends_with("#}") {
        return (opening.len(), true);
    }
    if mark.starts_with(":::") {
        return (length_of_div(rest), true);
    }
    if mark.starts_with("{%") {
        let end = pattern!(r"\{%-? *endcomment *-?%\}").find(rest);
        return (end.map_or(rest.len(), |end| end.end()), true);
    }
    if let Some((_, closing)) = COMMENTS.iter().find(|(start, _)| *start == mark) {
        // kramdown takes "{:/}" as well as "{:/comment}".
        let last = closing.chars().last().filter(|last| *last != '/').unwrap_or('}');
        let inner = &rest[mark.len()..];
        return match inner.find(closing).map(|at| mark.len() + at + closing.len() - 1) {
            Some(near) => (near + rest[near..].find(last).unwrap_or(0) + 1, true),
            // One that starts a line and is never closed hides the rest of the file.
            None if starts_line && (mark != "%%" || !inner.starts_with(char::is_lowercase)) => {
                (rest.len(), true)
            }
            None => (opening.len(), false),
        };
    }
    (opening.len(), false)
}

/// As [`measure`], for an HTML element.
fn measure_element(opening: &str, rest: &str, elements: &Finder) -> (usize, bool) {
    match elements.end_of_hidden(opening, rest) {
        Some(End::At(length)) => (length, true),
        Some(End::Missing) => (rest.find("\n\n").unwrap_or(rest.len()), true),
        None => (opening.len(), false),
    }
}

/// Up to the end of the fence that closes a block of code.
fn length_of_code(opening: &str, rest: &str) -> usize {
    let fence = &opening[..opening.len() - opening.trim_start_matches(['`', '~']).len()];
    let mut length = 0;
    for line in rest.split_inclusive('\n') {
        let closes = length > 0 && line.trim_start().starts_with(fence);
        length += line.len();
        if closes {
            break;
        }
    }
    length
}

/// By its options, as R Markdown and Quarto write them: "{r, echo=FALSE}", "#| include: false".
fn is_hidden_chunk(chunk: &str, hides_code: bool) -> bool {
    let option = pattern!(r"\b(echo|include) *[:=] *(?i:(f)|t)");
    let mut is_echoed = !hides_code;
    for (at, line) in chunk.lines().enumerate() {
        let has_options =
            at == 0 || line.trim_start().trim_start_matches(['#', '/', '%', '-']).starts_with('|');
        if !has_options {
            continue;
        }
        for found in option.captures_iter(line) {
            match (&found[1], found.get(2).is_some()) {
                (_, true) => return true,
                ("echo", false) => is_echoed = true,
                _ => {}
            }
        }
    }
    !is_echoed
}

/// Up to the ":::" that closes a block of Quarto's, which may hold others.
fn length_of_div(rest: &str) -> usize {
    let mut depth = 0;
    let mut length = 0;
    for line in rest.split_inclusive('\n') {
        length += line.len();
        if let Some(rest) = line.trim_start_matches([' ', '>']).strip_prefix(":::") {
            depth += if rest.trim().trim_start_matches(':').is_empty() { -1 } else { 1 };
        }
        if depth == 0 {
            break;
        }
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::squeeze;

    #[test]
    fn what_a_tool_hides_goes_and_every_line_starts_where_it_did() {
        for hidden in [
            "<!-- hush\né -->",
            "%%hush%%",
            "%%\nhush\n\nhush\n%%",
            "{::comment}\nhush\n{:/comment}",
            "{::comment}hush{:/}",
            "{%- comment %}hush{% endcomment -%}",
            "{{/* hush */}}",
            "{{<comment>}}hush{{</comment>}}",
            "{>> hush <<}",
            "{/* hush */}",
            "{# hush #}",
            "{#hush#}",
            "{#- hush -#}",
            "{#\nhush\n#}",
            "{{- /* hush */ -}}",
            "> ::: {.content-hidden}\n> hush\n> :::",
            "<div class=\"d-none\">hush</div>",
            "::: {.content-hidden}\n::: {.note}\na\n:::\nhush\n:::",
            "```{r setup, include=FALSE}\nhush\n```",
            "```{r, echo = F}\nhush\n```",
            "```{python}\n#| label: a\n#| echo: false\nhush\n```",
            "[hush]{.content-hidden}",
            "<div style=\"display:none\">hush</div>",
            "<div hidden><div>a</div>hush</div>",
            "<span style=\"display: none\">hush</span>",
            "<ul hidden>\n<li>hush</li>\n</ul>",
            "<table style=\"DISPLAY:NONE\"><tr><td>hush</table>",
            "<details hidden>\n\nhush\n\n</details>",
            "<template>\n\n- hush\n\n</template>",
            "<img hidden src=\"hush.png\">",
        ] {
            let text = format!("Tides\n\n{hidden}\n\nReefs");
            let visible = blanked(&text, 0, false);
            assert_eq!(squeeze(&visible), "Tides Reefs", "{hidden}");
            let ends = |text: &str| text.match_indices('\n').map(|(at, _)| at).collect::<Vec<_>>();
            assert_eq!(ends(&visible), ends(&text));
        }
        assert_eq!(blanked("%%hush%%Tides", 0, false), "Tides        ");
    }

    #[test]
    fn code_hides_nothing() {
        for text in [
            "```python\n%%time\na %% b\n```",
            "`a %% b` and `<!-- c -->` and `d %% e`",
            "```{r}\nplot(echo = FALSE)\n```",
            "## Tides {#tides}",
            "The <template> element, for k<n the hidden layer, and for k>n",
            "100%% sure <span class=\"not-hidden\">a</span>",
        ] {
            assert_eq!(blanked(text, 0, false), text);
        }
    }

    #[test]
    fn a_setting_hides_every_chunk_that_does_not_say_otherwise() {
        let chunks = "```{r}\nhush\n```\n```{r, echo=TRUE}\nshown\n```";
        let own_setting = format!("---\nexecute:\n  echo: false\n---\n{chunks}");
        for visible in [blanked(chunks, 0, true), blanked(&own_setting, 0, false)] {
            assert!(!visible.contains("hush") && visible.contains("shown"));
        }
    }
}
