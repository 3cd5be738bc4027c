//! What TeX's text commands mean.

use super::is_among;
use super::rich::Style;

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
    Paragraph,
    Unknown,
}

pub fn command(name: &str) -> Command {
    let listed = |table: &'static str| {
        table.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    };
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
        "par" => Command::Paragraph,
        " " | "\\" | "," | ";" | ":" | "\n" | "quad" | "qquad" | "space" | "newline"
        | "thinspace" => Command::Symbol(" "),
        "-" | "/" | "!" | "@" => Command::Symbol(""),
        _ if is_among(name, DISCARDING) => Command::Discard,
        _ if is_among(name, SILENT) => Command::Symbol(""),
        _ => match (listed(ACCENTS).and_then(|mark| mark.chars().next()), listed(SYMBOLS)) {
            (Some(mark), _) => Command::Accent(mark),
            (_, Some(symbol)) => Command::Symbol(symbol),
            _ => Command::Unknown,
        },
    }
}

const ACCENTS: &str = "`=\u{300} '=\u{301} ^=\u{302} ~=\u{303} ==\u{304} u=\u{306} .=\u{307} \
    \"=\u{308} h=\u{309} r=\u{30a} H=\u{30b} v=\u{30c} d=\u{323} c=\u{327} k=\u{328} b=\u{331} \
    t=\u{361} textcommabelow=\u{326}";

const DISCARDING: &str = "noopsort noop href label index hspace vspace footnote thanks color textcolor \
    foreignlanguage selectlanguage hphantom";

const SILENT: &str = "relax protect rm sc sf scshape upshape normalfont rmfamily sffamily small large \
    footnotesize tiny xspace unskip noindent allowbreak nobreak linebreak ignorespaces textsc textrm \
    textsf textup textnormal text mbox hbox nocasechange";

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
    psi=ψ omega=ω Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Pi=Π Sigma=Σ Phi=Φ Psi=Ψ Omega=Ω textalpha=α \
    textbeta=β textgamma=γ textdelta=δ textkappa=κ textlambda=λ";
