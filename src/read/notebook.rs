//! A Jupyter notebook as Markdown: its text and its code. Its outputs may hold data, and are left out.

use serde::Deserialize;

use crate::privacy::marks;
use crate::text::pattern;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: serde_json::Value,
    #[serde(default)]
    metadata: serde_json::Value,
    #[serde(default)]
    outputs: Vec<serde_json::Value>,
}

impl Cell {
    fn is_hidden(&self) -> bool {
        let hiding = pattern!(
            r#""(?:remove|hide)[-_](?:cell|input)"|"source_hidden":true|"private"|"slide_type":"(?:notes|skip)"|"cellView":"form"|#\| *(?:echo|include): *false|#\|? *hide\b"#
        );
        hiding.is_match(&self.metadata.to_string()) || hiding.is_match(&joined(&self.source))
    }
}

/// `None` if the text is no notebook, or a draft. Cells that are marked as hidden stay out.
pub fn as_markdown(text: &str, hides_code: bool) -> Option<String> {
    let notebook: Notebook = serde_json::from_str(text).ok()?;
    let language = notebook.metadata["language_info"]["name"]
        .as_str()
        .filter(|name| name.chars().all(char::is_alphanumeric));
    let mut markdown = String::new();
    for cell in notebook.cells {
        let source = joined(&cell.source);
        if source.trim().is_empty() || cell.is_hidden() {
            continue;
        }
        match cell.cell_type.as_str() {
            // A raw cell at the top is front matter.
            "raw" if markdown.is_empty() && source.starts_with("---") => {
                markdown += &format!("{source}\n\n")
            }
            "markdown" => markdown += &format!("{source}\n\n"),
            "code" if !hides_code => {
                markdown += &format!("`````{}\n{source}\n`````\n\n", language.unwrap_or_default())
            }
            _ => {}
        }
    }
    (!marks::is_in_front_matter(&markdown)).then_some(markdown)
}

/// All the words that a copy of the file would give away, with those of its outputs.
/// `None` if some of them were meant to be hidden.
pub fn whole_text(text: &str) -> Option<String> {
    let Ok(notebook) = serde_json::from_str::<Notebook>(text) else { return Some(text.to_owned()) };
    let mut parts = Vec::new();
    for cell in &notebook.cells {
        if cell.is_hidden() {
            return None;
        }
        parts.push(joined(&cell.source));
        for output in &cell.outputs {
            let data = &output["data"];
            let texts =
                [&output["text"], &output["evalue"], &data["text/plain"], &data["text/html"]];
            parts.extend(texts.map(joined));
        }
    }
    Some(parts.join("\n\n"))
}

/// A notebook stores a text whole, or as a list of its lines.
fn joined(text: &serde_json::Value) -> String {
    match text.as_array() {
        Some(lines) => lines.iter().filter_map(|line| line.as_str()).collect(),
        None => text.as_str().unwrap_or_default().to_owned(),
    }
}
