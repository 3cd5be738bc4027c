//! What an Excel sheet's formatting says, which calamine leaves out: struck cells and hidden columns.

use std::collections::BTreeSet;
use std::io::{self, Cursor};
use std::ops::RangeInclusive;

use crate::read::xml::{self, attribute, children};

#[derive(Default)]
pub struct Looks {
    /// By name, such as "B4".
    struck: BTreeSet<String>,
    /// From 1.
    hidden_columns: Vec<RangeInclusive<u32>>,
}

impl Looks {
    pub fn of_sheet(workbook: &[u8], name: &str) -> Option<Self> {
        let mut archive = zip::ZipArchive::new(Cursor::new(workbook)).ok()?;
        let mut part = |path: &str| io::read_to_string(archive.by_name(path).ok()?).ok();
        let (book, links, styles) =
            (part("xl/workbook.xml")?, part("xl/_rels/workbook.xml.rels")?, part("xl/styles.xml")?);
        let (book, links, styles) =
            (xml::parse(&book).ok()?, xml::parse(&links).ok()?, xml::parse(&styles).ok()?);
        let id = attribute(
            book.descendants().find(|node| {
                node.tag_name().name() == "sheet" && attribute(*node, "name") == Some(name)
            })?,
            "id",
        )?;
        let target = attribute(
            links.descendants().find(|node| attribute(*node, "Id") == Some(id))?,
            "Target",
        )?;
        let sheet =
            part(&target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned))?;

        let list = |name| {
            children(styles.root_element(), name)
                .flat_map(|list| list.children())
                .filter(|node| node.is_element())
        };
        let is_on = |node, name| !matches!(attribute(node, name), Some("0" | "false"));
        let struck_fonts: Vec<bool> = list("fonts")
            .map(|font| children(font, "strike").any(|strike| is_on(strike, "val")))
            .collect();
        let pick = |flags: &[bool], index: Option<&str>| {
            index.and_then(|index| flags.get(index.parse::<usize>().ok()?)) == Some(&true)
        };
        let struck_styles: Vec<bool> =
            list("cellXfs").map(|style| pick(&struck_fonts, attribute(style, "fontId"))).collect();
        if !struck_styles.contains(&true) && !sheet.contains("hidden=") {
            return None;
        }
        let mut looks = Self::default();
        let sheet = xml::parse(&sheet).ok()?;
        for node in sheet.descendants() {
            let number =
                |name| attribute(node, name).and_then(|number| number.parse().ok()).unwrap_or(0);
            match node.tag_name().name() {
                "c" if pick(&struck_styles, attribute(node, "s")) => {
                    looks.struck.extend(attribute(node, "r").map(str::to_owned))
                }
                "col" if matches!(attribute(node, "hidden"), Some("1" | "true")) => {
                    looks.hidden_columns.push(number("min")..=number("max"))
                }
                _ => {}
            }
        }
        Some(looks)
    }

    /// Lines and columns count from 0 here, as in calamine.
    pub fn is_struck(&self, line: u32, column: u32) -> bool {
        let letter = |index: u32| char::from_u32('A' as u32 + index);
        let name: String = (column / 26)
            .checked_sub(1)
            .and_then(letter)
            .into_iter()
            .chain(letter(column % 26))
            .collect();
        self.struck.contains(&format!("{name}{}", u64::from(line) + 1))
    }

    pub fn is_hidden(&self, column: u32) -> bool {
        self.hidden_columns.iter().any(|columns| columns.contains(&(column + 1)))
    }
}
