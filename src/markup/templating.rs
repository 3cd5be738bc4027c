//! Takes out what was written for another site generator: Liquid, shortcodes and attribute lists.

use std::borrow::Cow;

use crate::text::{pattern, spaces_for};

/// A short text, such as a cell, without Liquid. A jekyll-scholar citation becomes `[@key]`.
pub fn without_liquid(text: &str) -> Cow<'_, str> {
    if !text.contains("{%") && !text.contains("{{") && !text.contains("{:") {
        return Cow::Borrowed(text);
    }
    // {% cite marn2026 %}
    let text = pattern!(r"\{%-? *(?:reference|cite) +([^\s%]+)[^%]*%\}").replace_all(text, "[@$1]");
    // {% link notes/tides.md %}
    let text = pattern!(r"\{%-? *link +([^\s%]+) *-?%\}").replace_all(&text, "/$1");
    let text = pattern!(r"\{%-? *post_url +/?([^\s%]+) *-?%\}").replace_all(&text, "/_posts/$1.md");
    // {{< figure src="a.png" >}} and {% include figure image_path="a.png" %}
    let figure = pattern!(
        r#"\{(?:\{<|%-? *include) *figure[^{}]*?\b(?:src|image_path|path)="([^"]+)"[^{}]*\}\}?"#
    );
    let text = figure.replace_all(&text, "![](<$1>)");
    // {{ "/slides/a.pdf" | relative_url }} and {{< ref "a.md" >}} stand for what they quote.
    let quoted = pattern!(
        r#"\{\{-? *["']([^"']*)["'] *\|[^{}]*\}\}|\{\{[<%] *(?:ref|relref|mention) +"([^"]*)" *[>%]\}\}"#
    );
    let text = quoted.replace_all(&text, "$1$2");
    // Whether a branch was shown, or how often, cannot be known without running it.
    let blocks = pattern!(
        r"(?s)\{%-? *comment *-?%\}.*?(?:\{%-? *endcomment *-?%\}|$)|\{%-? *for .*?\{%-? *endfor *-?%\}|\{%-? *if .*?\{%-? *endif *-?%\}"
    );
    let text = blocks.replace_all(&text, "");
    // "{{BERT}}" is TeX, and stays.
    let tags = pattern!(r"(?s)\{%.*?%\}|\{\{(?:[-<% ]|\w+\.\w)[^{}]*\}\}|\{:[^{}\n]*\}");
    Cow::Owned(tags.replace_all(&text, "").into_owned())
}

/// An HTML page with Liquid's comments blanked out. Every offset and line number stays.
pub fn with_blank_comments(text: &str) -> Cow<'_, str> {
    let comments = pattern!(r"(?s)\{%-? *comment *-?%\}.*?(?:endcomment *-?%\}|$)");
    comments.replace_all(text, |found: &regex::Captures| spaces_for(&found[0]))
}

/// Markdown without any generator's marks. Code stays as it is.
pub fn without_marks(markdown: &str) -> String {
    // Jekyll's blocks of code.
    let highlight = pattern!(r"(?m)^ *\{%-? *(?:highlight +(\w+)[^%]*|endhighlight *-?)%\} *$");
    outside_code(&highlight.replace_all(markdown, "```$1"), prose_without_marks)
}

/// Markdown with each stretch that is no code rewritten.
pub fn outside_code(markdown: &str, rewrite: fn(&str) -> String) -> String {
    // A fenced block, or `a span`.
    let code = pattern!(r"(?ms)^ *```.*?(?:^ *```|\z)|`[^`\n]+`");
    let mut text = String::new();
    let mut done = 0;
    for found in code.find_iter(markdown) {
        text += &rewrite(&markdown[done..found.start()]);
        text += found.as_str();
        done = found.end();
    }
    text + &rewrite(&markdown[done..])
}

/// The title of a callout that a line opens: `> [!info] Tides`, `!!! note "Tides"`, `:::info Tides`
/// or `::: {.callout-note title="Tides"}`.
pub fn callout_title(line: &str) -> Option<&str> {
    let opening = pattern!(
        r#"(?x) ^\ * (?: >\ *\[!\w+\][+-]?\ | [!?]{3}\+?\ +\w+\ | :::+\ *\{.*\ title=
          | :::+\ *(?:note|tip|info|warning|caution|danger|important|details)[\ \[] )
          \ * (?: "([^"\n]+)" | '([^'\n]+)' | (\w[^"\]{}\n]*) )"#
    );
    let title = opening.captures(line)?.iter().skip(1).flatten().next()?;
    Some(title.as_str().trim_end_matches([' ', ':']))
}

/// Markdown without its ":::" fences. A callout's title stays, as a line in bold.
fn with_titles_for_fences(markdown: &str) -> Cow<'_, str> {
    pattern!(r"(?m)^ *:::.*$").replace_all(markdown, |fence: &regex::Captures| {
        callout_title(&fence[0]).map_or(String::new(), |title| format!("**{title}**\n"))
    })
}

/// As [`without_marks`], for a stretch that holds no code.
fn prose_without_marks(prose: &str) -> String {
    let prose = without_liquid(prose);
    let prose = with_titles_for_fences(&prose);
    // Pandoc's attributes after a link or a heading.
    let pandoc = pattern!(r"(?m)(\))\{(?:[.#]|[\w-]+=)[^{}\n]*\}| \{[.#][^{}\n]*\} *$");
    pandoc.replace_all(&prose, "$1").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::squeeze;

    #[test]
    fn marks_go_and_words_stay() {
        for (text, expected) in [
            ("[a]({{ site.baseurl }}/a.pdf){:target=\"_blank\"}", "[a](/a.pdf)"),
            ("a{% comment %}hush{% endcomment %} {% reference tides %}", "a [@tides]"),
            ("::: {.callout title='Oak' open=true}\n::: private hush\n::: note ::::", "**Oak**"),
            (":::tip Room change\nOak\n:::\n::: note\nElm\n:::", "**Room change** Oak Elm"),
            ("::: {.callout}\n![a](a.png){width=50%}\n:::", "![a](a.png)"),
            ("[a]({% post_url 2027-01-12-a %})", "[a](/_posts/2027-01-12-a.md)"),
            ("{{< figure src=\"a.png\" title=\"A\" >}}", "![](<a.png>)"),
            ("{% highlight c %}\na*b*c\n{% endhighlight %}", "```c a*b*c ```"),
            ("{{BERT}} and `{{ page.title }}`", "{{BERT}} and `{{ page.title }}`"),
        ] {
            assert_eq!(squeeze(&without_marks(text)), expected);
        }
    }
}
