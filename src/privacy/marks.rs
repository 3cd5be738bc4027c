//! The marks that keep a whole entry off the site, in a column, a key or a labelled line.

use crate::text::{answers, encoding, fold, is_among, pattern, vocabulary};

/// "Hidden", "Draft?", "is_private"
fn hides_if_yes(label: &str) -> bool {
    let label = label.trim_start_matches("is ").trim_end_matches(" from site");
    is_among(label, "hidden hide draft private confidential internal unpublished unlisted")
        || is_among(
            label,
            "entwurf privat versteckt brouillon borrador oculto 非公開 下書き 隐藏 草稿 비공개",
        )
}

/// "Published", "Show on website", "May we publish your suggestion?"
fn hides_if_no(label: &str) -> bool {
    pattern!(
        r"^(?:is |ok(?:ay)? to |(?:may|can) we |是否)?(?:publish|published|public|visible|show|display|listed|offentlich|veroffentlicht|sichtbar|publie|publier|publicado|publicar|公開|公开|공개)(?: (?:this|it|(?:this|your) (?:suggestion|proposal|answer|talk)))?(?: (?:on|to) (?:the |our )?(?:web ?)?(?:site|page|web))?(?: optional| required)?$|^on (?:the )?(?:web ?site|web ?page|homepage)$"
    )
    .is_match(label)
}

/// Whether a label is that of a mark, whatever stands under it.
pub fn is_label(label: &str) -> bool {
    let label = vocabulary::folded(label);
    hides_if_yes(&label) || hides_if_no(&label) || label == "visibility"
}

/// Whether a label is that of a status, which may be [unpublished](is_unpublished).
pub fn is_status(label: &str) -> bool {
    label.trim().eq_ignore_ascii_case("status")
}

/// Whether a value under a label hides its entry: "Hidden: yes", "Published: no".
pub fn hides_entry(label: &str, value: &str) -> bool {
    let label = vocabulary::folded(label);
    if hides_if_yes(&label) {
        answers::is_yes(value) || fold::words(value) == label
    } else if hides_if_no(&label) {
        answers::is_no(value) || is_unpublished(value)
    } else {
        label == "visibility" && is_unpublished(value)
    }
}

/// Whether a label is the one that `private_events` under `[publish]` overrules.
pub fn is_private_label(label: &str) -> bool {
    vocabulary::folded(label) == "private"
}

/// A status that keeps an entry off the site: it is a draft, or its speaker is not coming.
pub fn is_unpublished(status: &str) -> bool {
    pattern!(
        r"^(?:draft|hidden|hide|private|confidential|internal only|unpublished|unlisted|(?:do )?not publi\w+|declined|not (?:yet )?invited(?: yet)?|to invite|wip|entwurf|brouillon|borrador|rascunho|bozza|черновик|草稿|下書き|非公開|초안|비공개)\b"
    )
    .is_match(&fold::words(status))
}

/// Whether a title or a remark carries a mark of its own: "[DRAFT] Reefs", "Do not publish".
/// A plain "(draft)" says that a paper is one.
pub fn is_typed_in(text: &str) -> bool {
    is_tagged(text)
        || pattern!(r"(?i)\b(?:do not|don['’]t) publish(?: this| yet)*\W*$").is_match(text)
}

/// Whether a line of notes starts with the sentence "Do not publish."
pub fn opens(line: &str) -> bool {
    line.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("do"))
        && pattern!(r"(?i)^(?:do not|don['’]t) publish(?: yet)?(?:[.!]|$)").is_match(line)
}

/// "[private] Reefs" or "DRAFT: Reefs"
pub fn is_tagged(title: &str) -> bool {
    pattern!(r"^DRAFT(?::|$)|^PRIVATE:|(?:^|\s)\[(?i:draft|hidden|private)\](?:$|[\s,;.)])")
        .is_match(title)
}

/// Whether a column with this label hides the rows that are not ticked, if others are: "Publish?".
/// "Published" may be said of the paper.
pub fn needs_tick(label: &str) -> bool {
    let label = vocabulary::folded(label);
    hides_if_no(&label) && label != "published"
}

/// Whether a file's front matter says that it is not to be published. This goes by its lines, so
/// that it holds also for a block that is misspelt or never closed.
pub fn is_in_front_matter(text: &str) -> bool {
    /// A block that is never closed is taken to end here.
    const MOST_LINES: usize = 200;
    let fence = pattern!(r"^\s*(?:-{3,}|\+{3}|—)(?:yaml|toml)?\s*$");
    // "draft: true", "published = false", "status: wip"
    let says_so = pattern!(
        r#"(?ix) ^\ {0,2}["']? (?:
            (?:draft|is_?draft|hidden|private|confidential|unpublished) ["']?\s*[:=]\s*["']? (?:true|yes|y|on|1)
          | (?:(?:dg-)?publish|published|public) ["']?\s*[:=]\s*["']? (?:false|no|n|off|0)
          | (?:_?build\W+(?:\w+\W+)*)? render ["']?\s*[:=]\s*["']? (?:never|false) ["']?\ ?\}?
          | (?:status|visibility) ["']?\s*[:=]\s*\[?["']? (?:draft|wip|private|confidential|unpublished)
        ) ["']?\]?\s*(?:$|[,;\#])
        # Indented, these speak of a recording or a call.
        | ^(?:secret|protected|encrypt(?:ed)?|members[-_\ ]?only) \s*[:=]\s*["']? (?:true|yes)\b
        | ^(?:state|access) \s*[:=]\s*["']? (?:draft|private) ["']?\s*$"#
    );
    let mut lines = text.trim_start().lines().take(MOST_LINES);
    let first = lines.next().unwrap_or_default();
    // Pelican's has no fence. It starts with the title, and ends at an empty line.
    if first.starts_with("Title: ") {
        return lines.take_while(|line| line.contains(": ")).any(|line| says_so.is_match(line));
    }
    if !fence.is_match(first) && first != "{" {
        return false;
    }
    lines.take_while(|line| !fence.is_match(line)).any(|line| says_so.is_match(line))
}

/// The folder whose pages a file makes drafts of: Hugo's `_index.md` by its `cascade`, or Quarto's `_metadata.yml`.
pub fn folder_of_drafts<'a>(name: &'a str, bytes: &[u8]) -> Option<&'a str> {
    let (folder, setting) = match name.strip_suffix("_index.md") {
        Some(folder) => {
            (folder, pattern!(r"\bcascade\b\W+(?:[^\n]*\n[ \t]+|\w+ = [^\n]*\n)*\W*draft\W+true\b"))
        }
        None => (name.strip_suffix("_metadata.yml")?, pattern!(r"(?m)^draft: *true")),
    };
    let is_folder = folder.is_empty() || folder.ends_with('/');
    (is_folder && setting.is_match(&encoding::text_of(bytes))).then_some(folder)
}

/// In Hugo, all files in the folder of an `index.md` are parts of that page. This is that folder, if the page is a draft.
pub fn bundle_of_draft<'a>(name: &'a str, bytes: &[u8]) -> Option<&'a str> {
    let folder = &name[..name.rfind("/index.")? + 1];
    let is_bundle = folder.strip_prefix("content/")?.ends_with('/');
    (is_bundle && is_in_front_matter(&encoding::text_of(bytes))).then_some(folder)
}
