//! What TeX's text commands mean.

use std::borrow::Cow;

use super::rich::Style;
use crate::text::{is_among, pattern};

/// What a command does to the text.
pub enum Command {
    Symbol(&'static str),
    /// A combining mark for the next letter.
    Accent(char),
    /// Styles its argument: `\emph{…}`.
    Styled(Style),
    /// Styles the rest of the group: `{\em …}`.
    Switch(Style),
    /// Its argument gets no typography.
    Verbatim,
    Math,
    /// Its first argument is not text.
    Discard,
    /// Its argument is a length.
    Space,
    Paragraph,
    Unknown,
}

/// `name` is without its backslash.
pub fn command(name: &str) -> Command {
    match name {
        "emph" | "textit" | "textsl" | "mkbibemph" | "mkbibitalic" => {
            Command::Styled(Style::Italic)
        }
        "textbf" | "mkbibbold" => Command::Styled(Style::Bold),
        "texttt" => Command::Styled(Style::Code),
        "textsubscript" => Command::Styled(Style::Sub),
        "textsuperscript" => Command::Styled(Style::Sup),
        "em" | "it" | "itshape" | "sl" | "slshape" => Command::Switch(Style::Italic),
        "bf" | "bfseries" => Command::Switch(Style::Bold),
        "tt" | "ttfamily" => Command::Switch(Style::Code),
        "url" | "path" | "nolinkurl" | "doi" => Command::Verbatim,
        "ensuremath" => Command::Math,
        "hspace" => Command::Space,
        "par" => Command::Paragraph,
        " " | "\\" | "," | ";" | ":" | "\n" | "quad" | "qquad" | "space" | "newline"
        | "thinspace" => Command::Symbol(" "),
        "-" | "/" | "!" | "@" => Command::Symbol(""),
        _ if is_among(name, DISCARDING) => Command::Discard,
        _ if is_among(name, SILENT) => Command::Symbol(""),
        _ => {
            if let Some(mark) = accent(name) {
                Command::Accent(mark)
            } else if let Some(symbol) = symbol(name) {
                Command::Symbol(symbol)
            } else {
                Command::Unknown
            }
        }
    }
}

/// The combining mark that a command stands for.
fn accent(name: &str) -> Option<char> {
    listed(name, ACCENTS)?.chars().next()
}

/// Looks a name up in a table of pairs such as `ss=ß`.
fn listed(name: &str, table: &'static str) -> Option<&'static str> {
    table.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

/// The sign that a command stands for. `\upalpha` and `\textalpha` are `\alpha` in other fonts.
pub fn symbol(name: &str) -> Option<&'static str> {
    let letter =
        name.strip_prefix("up").or(name.strip_prefix("text")).filter(|rest| rest.len() > 1);
    listed(name, SYMBOLS).or(listed(name, PUBLISHERS)).or_else(|| listed(letter?, SYMBOLS))
}

/// The sign that a whole formula stands for, if doi.org only wrote it so: `$\less$` is "<".
pub fn escaped_sign(formula: &str) -> Option<&'static str> {
    listed(formula.trim().strip_prefix('\\')?, PUBLISHERS)
}

/// A text with each `\ifmmode` decided, for math or for text.
pub fn decided(source: &str, is_math: bool) -> Cow<'_, str> {
    if !source.contains("\\ifmmode") {
        return source.into();
    }
    // `\ifmmode\pm\else\textpm\fi{}`
    let choice = pattern!(r"(?s)\\ifmmode\s*(.{0,80}?)\s*\\else\s*(.{0,80}?)\s*\\fi\b(?:\{\})?");
    choice.replace_all(source, if is_math { "{$1}" } else { "{$2}" })
}

/// A formula without the commands that only publishers' own styles define.
pub fn standard_math(formula: &str) -> String {
    let command = pattern!(r"\\([A-Za-z]+)\b");
    let standard = |found: &regex::Captures| standard_command(&found[1]);
    command.replace_all(&decided(formula, true), standard).into_owned()
}

/// What to write in a formula for the command with this name.
fn standard_command(name: &str) -> String {
    let is_greek = |sign: &str| sign.starts_with(|c| matches!(c, 'Α'..='ω'));
    if name == "ensuremath" {
        String::new()
    } else if let Some(sign) = listed(name, PUBLISHERS) {
        sign.to_owned()
    } else if let Some(letter) = name.strip_prefix("up")
        && listed(letter, SYMBOLS).is_some_and(is_greek)
    {
        format!("\\{letter}")
    } else if let Some(sign) =
        symbol(name).filter(|sign| name.starts_with("text") && !sign.is_ascii())
    {
        sign.to_owned()
    } else {
        format!("\\{name}")
    }
}

/// What doi.org's BibTeX has for plain signs.
const PUBLISHERS: &str =
    "mathplus=+ less=< greater=> mathsemicolon=; mathcolon=: mathcomma=, mathequal==";

/// The commands for accents, each with its combining mark.
const ACCENTS: &str = "`=\u{300} '=\u{301} ^=\u{302} ~=\u{303} ==\u{304} u=\u{306} .=\u{307} \
    \"=\u{308} h=\u{309} r=\u{30a} H=\u{30b} v=\u{30c} d=\u{323} c=\u{327} k=\u{328} b=\u{331} \
    t=\u{361} textcommabelow=\u{326}";

/// The commands whose first argument is not text.
const DISCARDING: &str = "noopsort noop href label index vspace footnote thanks color textcolor \
    foreignlanguage selectlanguage hphantom";

/// The commands that show nothing of their own.
const SILENT: &str = "relax protect rm sc sf scshape upshape normalfont rmfamily sffamily small large \
    footnotesize tiny xspace unskip noindent allowbreak nobreak linebreak ignorespaces textsc textrm \
    textsf textup textnormal text mbox hbox nocasechange";

/// The commands that stand for a letter or a sign.
const SYMBOLS: &str = "ss=ß ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø aa=å AA=Å l=ł L=Ł i=ı j=ȷ dh=ð DH=Ð dj=đ DJ=Đ \
    th=þ TH=Þ ng=ŋ NG=Ŋ S=§ P=¶ dag=† ddag=‡ pounds=£ euro=€ copyright=© dots=… ldots=… slash=/ hyphen=- \
    TeX=TeX LaTeX=LaTeX BibTeX=BibTeX textendash=– textemdash=— textellipsis=… textbackslash=\\ \
    textasciitilde=~ textasciicircum=^ textasciigrave=` textunderscore=_ textdollar=$ textless=< \
    textgreater=> textbar=| textbraceleft={ textbraceright=} lbrace={ rbrace=} textquoteleft=‘ \
    textquoteright=’ textquotedblleft=“ textquotedblright=” textquotesingle=' textquotedbl=\" \
    guillemotleft=« guillemotright=» guillemetleft=« guillemetright=» quotedblbase=„ glqq=„ grqq=“ \
    textregistered=® texttrademark=™ textcopyright=© textdegree=° textbullet=• textperiodcentered=· \
    textsection=§ textdagger=† texteuro=€ textsterling=£ textpm=± texttimes=× textmu=µ textminus=− \
    textexclamdown=¡ textquestiondown=¿ textordfeminine=ª textordmasculine=º textonehalf=½ \
    textasteriskcentered=* textrightarrow=→ textampersand=& times=× pm=± le=≤ leq=≤ ge=≥ geq=≥ sim=∼ \
    approx=≈ infty=∞ to=→ rightarrow=→ cdot=· ell=ℓ alpha=α beta=β gamma=γ delta=δ epsilon=ε zeta=ζ \
    eta=η theta=θ iota=ι kappa=κ lambda=λ mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ upsilon=υ phi=φ chi=χ \
    psi=ψ omega=ω Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Pi=Π Sigma=Σ Phi=Φ Psi=Ψ Omega=Ω \
    varepsilon=ε varphi=φ degree=° textfractionsolidus=⁄ textonequarter=¼ textthreequarters=¾ \
    textperthousand=‰ sun=☉ odot=⊙ arcsec=″ arcmin=′ lesssim=≲ gtrsim=≳ micron=µm";

/// Whether any LaTeX document could take this as it is: it has only known commands, no HTML, and
/// no sign that should have been escaped.
pub fn is_portable(source: &str) -> bool {
    let mut depth = 0_usize;
    let mut is_in_math = false;
    // Each command, and each sign that means something to TeX or HTML.
    for token in pattern!(r"\\(?:[A-Za-z]+|.?)|[{}$&%#@<^_]").find_iter(source) {
        match token.as_str() {
            "{" => depth += 1,
            "}" if depth > 0 => depth -= 1,
            "$" => is_in_math = !is_in_math,
            "^" | "_" if is_in_math => {}
            "\\&" | "\\%" | "\\#" | "\\_" => {}
            token => {
                let Some(name) = token.strip_prefix('\\') else { return false };
                let is_standard_math =
                    is_in_math && standard_command(name) == token && name != "ifmmode";
                if !is_standard_math && !is_plain_command(name) {
                    return false;
                }
            }
        }
    }
    depth == 0 && !is_in_math && !source.contains("\\&amp;")
}

/// Whether a command for text is an accent, a style or one of the common letters.
fn is_plain_command(name: &str) -> bool {
    matches!(command(name), Command::Accent(_) | Command::Styled(_) | Command::Switch(_))
        || is_among(name, "ss ae oe o aa l i textsc")
}
