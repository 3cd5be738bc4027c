//! Turns a field written with TeX, HTML or JATS into [`Rich`] text.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::mathml;
use super::rich::{Builder, Rich, Style};
use super::tags::{self, Effect};
use super::tex::{self, Command};
use crate::limits;
use crate::text::pattern;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// BibTeX values: commands, braces and ligatures, as well as all that `Markup` has.
    Tex,
    /// Known tags, entities and `$math$`.
    Markup,
}

/// One line, such as a title.
pub fn line(source: &str, dialect: Dialect) -> Rich {
    parse(source, dialect, false)
}

/// Text with paragraphs, such as an abstract. Single line breaks are reflowed.
pub fn prose(source: &str, dialect: Dialect) -> Rich {
    parse(source, dialect, true)
}

pub fn plain(source: &str, dialect: Dialect) -> String {
    line(source, dialect).into_plain()
}

fn parse(source: &str, dialect: Dialect, paragraphs: bool) -> Rich {
    let mut source = Cow::Borrowed(source);
    if !source.is_ascii() {
        source = Cow::Owned(source.nfc().collect());
    }
    if source.contains("{\\textless}") || source.contains("\\&") {
        // Reference managers escape the tags and entities that they were given.
        let tag = pattern!(r"\{\\textless\}(/?(?:i|b|em|sub|sup|p))\{\\textgreater\}");
        let entity = pattern!(
            r"(?:\{\\&\}|\\&)(?:\\?(#)([0-9]+|x[0-9A-Fa-f]+)|(amp|lt|gt|quot|apos|nbsp));"
        );
        source = Cow::Owned(
            entity.replace_all(&tag.replace_all(&source, "<$1>"), "&$1$2$3;").into_owned(),
        );
    }
    if source.contains("$\\less$") {
        let tag = pattern!(r"\$\\less\$(/?[A-Za-z][^$]{0,200})\$\\greater\$");
        source = Cow::Owned(tag.replace_all(&source, "<$1>").into_owned());
    }
    if source.contains("&amp;") {
        // Some publishers escape their entities twice.
        let twice = pattern!(r"&amp;(amp|lt|gt|quot|apos|nbsp|#[0-9]+|#x[0-9A-Fa-f]+);");
        source = Cow::Owned(twice.replace_all(&source, "&$1;").into_owned());
    }
    let tex = dialect == Dialect::Tex;
    let mut parser =
        Parser { rest: &source, out: Builder::default(), groups: Vec::new(), tex, paragraphs };
    while let Some(c) = parser.rest.chars().next() {
        parser.step(c);
    }
    parser.out.finish()
}

struct Parser<'a> {
    rest: &'a str,
    out: Builder,
    /// For each open brace, what its end closes.
    groups: Vec<Group>,
    tex: bool,
    paragraphs: bool,
}

#[derive(Default)]
struct Group {
    styles: Vec<Style>,
    quoted: bool,
}

impl<'a> Parser<'a> {
    fn step(&mut self, c: char) {
        let handled = match c {
            '<' => self.tag(),
            '&' => self.entity(),
            '$' => self.dollar_math(),
            '\\' => self.bracket_math() || self.tex && self.command(),
            '\n' => self.blank_line(),
            'h' if self.tex => self.address(),
            '{' | '}' | '~' | '-' | '`' | '\'' if self.tex => self.punctuation(),
            _ => false,
        };
        if !handled {
            self.out.push(c);
            self.skip(c.len_utf8());
        }
    }

    fn skip(&mut self, length: usize) -> bool {
        self.rest = &self.rest[length..];
        true
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.starts_with(prefix) && self.skip(prefix.len())
    }

    fn paragraph(&mut self) {
        if self.paragraphs { self.out.paragraph() } else { self.out.push(' ') }
    }

    fn blank_line(&mut self) -> bool {
        if self.rest[1..].trim_start_matches([' ', '\t']).starts_with('\n') {
            self.paragraph();
        }
        false
    }

    fn entity(&mut self) -> bool {
        let Some((text, length)) = tags::entity(self.rest) else { return false };
        self.out.push_str(&text);
        self.skip(length)
    }

    fn tag(&mut self) -> bool {
        let Some(tag) = tags::tag(self.rest) else { return false };
        if tag.name == "math" && !tag.closing && self.mathml() {
            return true;
        }
        if tag.name == "tex-math" && !tag.closing && self.skip_twin() {
            return true;
        }
        self.skip(tag.source.len());
        match (tag.effect, tag.closing) {
            (Effect::Style(style), false) => self.out.open(style),
            (Effect::Style(style), true) => self.out.close(style),
            (Effect::Paragraph, _) => self.paragraph(),
            (Effect::LineBreak, _) => self.out.push(' '),
            (Effect::Heading, false) => {
                self.paragraph();
                let label = pattern!(r"(?i)^\s*(?:abstract|summary)\s*</").find(self.rest);
                self.skip(label.map_or(0, |label| label.len() - 2));
                self.out.open(Style::Bold);
            }
            (Effect::Heading, true) => {
                self.out.close(Style::Bold);
                self.out.push(' ');
            }
            (Effect::Hidden, false) => {
                let end = self.ahead().find(&format!("{}>", tag.name));
                self.skip(end.map_or(0, |end| end + tag.name.len() + 1));
            }
            _ => {}
        }
        true
    }

    /// Reads a `<math>` element. Crossref drops the spaces around one, so they are put back.
    fn mathml(&mut self) -> bool {
        let ahead = &self.rest[..self.rest.floor_char_boundary(limits::MATHML_BYTES)];
        let Some(end) = pattern!(r"</(?:\w+:)?math>").find(ahead) else { return false };
        let Some(formula) = mathml::parse(&ahead[..end.end()]) else { return false };
        self.skip(end.end());
        let is_index = formula.starts_with_index();
        let word = self.out.last_word();
        let is_small_word = word.len() > 1 && word.chars().all(char::is_lowercase);
        let ends_word = word.ends_with(|c: char| c.is_ascii_alphanumeric() || ",;:.".contains(c));
        if is_small_word || ends_word && !is_index {
            self.out.push(' ');
        }
        formula.write(&mut self.out);
        let next = self.rest.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
        let goes_on = is_index && !next.starts_with(char::is_lowercase);
        if !goes_on && !matches!(next, "" | "th" | "s") {
            self.out.push(' ');
        }
        true
    }

    /// JATS may give a formula twice, as TeX and then as MathML.
    fn skip_twin(&mut self) -> bool {
        let end = pattern!(r"</(?:\w+:)?tex-math>").find(self.ahead()).map_or(0, |tag| tag.end());
        let next = tags::tag(self.rest[end..].trim_start());
        end > 0 && next.is_some_and(|tag| tag.name == "math") && self.skip(end)
    }

    fn math(&mut self, formula: &str) {
        match tex::escaped_sign(formula) {
            Some(sign) => self.out.push_str(sign),
            None if formula.contains('\\') => self.out.math(&tex::standard_math(formula)),
            None => self.out.math(formula),
        }
    }

    /// As far as a closing delimiter is looked for, which keeps parsing linear.
    fn ahead(&self) -> &'a str {
        &self.rest[..self.rest.floor_char_boundary(limits::FORMULA_BYTES)]
    }

    fn dollar_math(&mut self) -> bool {
        let fence = if self.rest.starts_with("$$") { "$$" } else { "$" };
        let inner = &self.ahead()[fence.len()..];
        let mut closers = inner.match_indices(fence).map(|(at, _)| at);
        let Some(end) = closers.find(|&at| !inner[..at].ends_with('\\')) else { return false };
        let (formula, after) = (&inner[..end], &inner[end + fence.len()..]);
        // "$5 and $10" are prices.
        let has_symbols = formula.contains(['\\', '^', '_']);
        let before_digit = after.starts_with(|c: char| c.is_ascii_digit());
        let priced = formula.starts_with(|c: char| c.is_ascii_digit());
        let loose = formula.trim() != formula;
        let is_text =
            if self.tex { priced && (before_digit || loose) } else { before_digit || loose };
        if formula.trim().is_empty() || is_text && !has_symbols {
            return false;
        }
        self.math(formula);
        self.skip(end + 2 * fence.len())
    }

    fn bracket_math(&mut self) -> bool {
        let closer = match self.rest.get(..2) {
            Some("\\(") => "\\)",
            Some("\\[") => "\\]",
            _ => return false,
        };
        let Some(end) = self.ahead().find(closer) else { return false };
        self.math(&self.rest[2..end]);
        self.skip(end + 2)
    }

    /// A bare URL keeps its tildes and hyphens.
    fn address(&mut self) -> bool {
        if !self.rest.starts_with("http://") && !self.rest.starts_with("https://") {
            return false;
        }
        let ends = |c: char| c.is_whitespace() || "{}\\<&".contains(c);
        let end = self.rest.find(ends).unwrap_or(self.rest.len());
        self.out.push_str(&self.rest[..end]);
        self.skip(end)
    }

    fn punctuation(&mut self) -> bool {
        if self.eat("{") {
            self.groups.push(Group::default());
            return true;
        }
        if self.eat("}") {
            let group = self.groups.pop().unwrap_or_default();
            group.styles.into_iter().for_each(|style| self.out.close(style));
            self.out.push_str(if group.quoted { "”" } else { "" });
            return true;
        }
        let ligatures =
            [("---", '—'), ("--", '–'), ("``", '“'), ("''", '”'), ("`", '‘'), ("~", ' ')];
        let found = ligatures.into_iter().find(|(source, _)| self.eat(source));
        found.map(|(_, c)| self.out.push(c)).is_some()
    }

    /// Reads a command's name, and the white space that ends a word.
    fn name(&mut self) -> &'a str {
        let rest = &self.rest[1..];
        let letters = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
        let length =
            if letters > 0 { letters } else { rest.chars().next().map_or(0, char::len_utf8) };
        self.rest = if letters > 0 { rest[length..].trim_start() } else { &rest[length..] };
        &rest[..length]
    }

    fn command(&mut self) -> bool {
        let before = self.rest;
        let name = self.name();
        let spaced = before.len() - self.rest.len() > name.len() + 1;
        match tex::command(name) {
            Command::Symbol(text) => {
                self.out.push_str(text);
                // TeX would swallow this space, but "\LaTeX is" never means "LaTeXis".
                self.out.push_str(if spaced && name.ends_with("TeX") { " " } else { "" });
            }
            Command::Accent(mark) => self.accent(name, mark),
            Command::Styled(style) if self.eat("{") => {
                self.out.open(style);
                self.groups.push(Group { styles: vec![style], quoted: false });
            }
            Command::Styled(style) | Command::Switch(style) => {
                self.out.open(style);
                self.groups.last_mut().into_iter().for_each(|group| group.styles.push(style));
            }
            Command::Verbatim => {
                let text = self.argument().replace('\\', "");
                self.out.push_str(&text);
            }
            Command::Math => {
                let formula = self.argument();
                self.math(formula);
            }
            Command::Space => {
                self.argument();
                self.out.push(' ');
            }
            Command::Discard => drop(self.argument()),
            Command::Paragraph => self.paragraph(),
            Command::Unknown if matches!(name, "enquote" | "mkbibquote") && self.eat("{") => {
                self.out.push('“');
                self.groups.push(Group { styles: Vec::new(), quoted: true });
            }
            // Outside a formula, the branch for text counts.
            Command::Unknown if name == "ifmmode" => {
                self.skip(self.ahead().find("\\else").map_or(0, |at| at + "\\else".len()));
                self.rest = self.rest.trim_start();
            }
            Command::Unknown if name == "fi" => {}
            // `\a'e` is `\'e`.
            Command::Unknown if name == "a" && self.rest.starts_with(['\'', '`', '=']) => {
                let sign = &self.rest[..1];
                self.skip(1);
                if let Command::Accent(mark) = tex::command(sign) {
                    self.accent(sign, mark);
                }
            }
            Command::Unknown if name == "unicode" => {
                let code = u32::from_str_radix(self.argument().trim_start_matches('x'), 16);
                code.ok().and_then(char::from_u32).into_iter().for_each(|c| self.out.push(c));
            }
            // A wrapper gives way to its argument; any other macro's name is the best text there is.
            Command::Unknown => {
                let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic());
                let wraps = is_word && self.rest.starts_with('{') && !self.rest.starts_with("{}");
                self.out.push_str(if wraps { "" } else { name });
                self.out.push_str(if spaced { " " } else { "" });
            }
        }
        true
    }

    /// The content of the braced group that comes next, if one does.
    fn argument(&mut self) -> &'a str {
        if !self.rest.starts_with('{') {
            return "";
        }
        let mut depth = 0;
        let end = self.ahead().bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        let Some(end) = end else { return "" };
        let inner = &self.rest[1..end];
        self.skip(end + 1);
        inner
    }

    fn accent(&mut self, name: &str, mark: char) {
        let mut marks = vec![mark];
        loop {
            if self.eat("{}") {
                return self.out.push_str(if marks.len() == 1 { name } else { "" });
            } else if self.eat("{") {
                self.groups.push(Group::default());
            } else if !self.eat(" ") {
                let base = match self.rest.chars().next() {
                    None | Some('}') => return,
                    Some('\\') => match tex::command(self.name()) {
                        Command::Accent(inner) => {
                            marks.push(inner);
                            continue;
                        }
                        Command::Symbol(symbol) => symbol.chars().next().unwrap_or(' '),
                        _ => return,
                    },
                    Some(c) => {
                        self.skip(c.len_utf8());
                        c
                    }
                };
                let dotted = match base {
                    'ı' => 'i',
                    'ȷ' => 'j',
                    other => other,
                };
                let letter = std::iter::once(dotted).chain(marks.into_iter().rev());
                return letter.nfc().for_each(|c| self.out.push(c));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tex_becomes_text() {
        for (source, text) in [
            (r"A {GPU-}Aware Queue for Garc{\'\i}a \& Co", "A GPU-Aware Queue for García & Co"),
            (r"On \emph{Vorta minor} in Stra{\ss}e~5", "On Vorta minor in Straße 5"),
            (r#"Fran{\c{c}}ois \"Odo \v Sa Nguy{\~{\^e}}n"#, "François Ödo Ša Nguyễn"),
            (r"Bounds on $x_{ij}^2$ and {\(\epsilon\)}", r"Bounds on $x_{ij}^2$ and $\epsilon$"),
            (r"``Tides'' 1--2 --- 5\% of \$3", "“Tides” 1–2 — 5% of $3"),
            (r"See https://a.example/~b--c or \url{x/~y}", "See https://a.example/~b--c or x/~y"),
            (r"\LaTeX is \mysystem, \textsc{Big} R\&amp;D", "LaTeX is mysystem, Big R&D"),
            (
                r"{\textless}i{\textgreater}E{\textless}/i{\textgreater}\&\#8217;s {\&}amp; 1\unicode{x2013}2",
                "E’s & 1–2",
            ),
            (r"\ifmmode \check{Z}\else \v{Z}\fi{}or 2\ifmmode\pm\else\textpm\fi{}1", "Žor 2±1"),
            (r"$2\ifmmode\times\else\texttimes\fi{}\ensuremath{\upbeta}$", r"$2{\times}{\beta}$"),
            (r"Ca$\mathplus$ $\less$i$\greater$in$\less$/i$\greater$ Ren\a'e", "Ca+ in René"),
            (r"From $5 to $10 {a}", "From $5 to $10 a"),
        ] {
            assert_eq!(plain(source, Dialect::Tex), text);
        }
    }

    #[test]
    fn mathml_keeps_its_structure_and_gets_its_spaces_back() {
        let index = |n: &str| format!("<math><msub><mrow/><mn>{n}</mn></msub></math>");
        for (source, text) in [
            (format!("In La{}CuO{}films", index("2"), index("4")), "In La2CuO4 films"),
            ("The<m:math><m:mi>n</m:mi></m:math>th tide".to_owned(), "The nth tide"),
            (
                "Spin<math><mfrac><mn>1</mn><msqrt><mi>x</mi></msqrt></mfrac></math>reefs".to_owned(),
                r"Spin $\frac{1}{\sqrt{x}}$ reefs",
            ),
            (
                "Of<math><mmultiscripts><mi>He</mi><mprescripts/><none/><mn>3</mn></mmultiscripts></math>".to_owned(),
                "Of 3He",
            ),
            (r"A <tex-math>$\pi$</tex-math><math><mi>π</mi></math> tide".to_owned(), "A π tide"),
        ] {
            assert_eq!(plain(&source, Dialect::Markup), text);
        }
    }

    #[test]
    fn markup_becomes_text_and_unknown_tags_stay() {
        for (source, text) in [
            ("H<sub>2</sub>O &amp;amp; <i>E.\n coli</i>", "H2O & E. coli"),
            ("List<T> where a<b and c>d {x}", "List<T> where a<b and c>d {x}"),
            (
                "<jats:title>Abstract</jats:title><jats:p>One.</jats:p><jats:p>Two</jats:p>",
                "One.\n\nTwo",
            ),
        ] {
            assert_eq!(prose(source, Dialect::Markup).plain(), text);
        }
    }
}
