//! People paste the address that they see, which is not the one that gives the data.

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};

use crate::ident::links;
use crate::text::pattern;

/// What to download for a pasted address.
#[derive(Debug, PartialEq)]
pub struct Addresses {
    pub data: String,
    pub workbook: Option<Workbook>,
}

/// All tabs of a Google Sheet, with the links and the formatting that its CSV lacks.
#[derive(Debug, PartialEq)]
pub struct Workbook {
    pub url: String,
    /// The line and the column at which the CSV starts in its tab, from 0.
    pub corner: (usize, usize),
}

/// `Err` holds the cause.
pub fn addresses(url: &str) -> Result<Addresses, &'static str> {
    if let Some(sheet) = of_sheet(url) {
        return Ok(sheet);
    }
    // "https://calendar.google.com/calendar/u/0/embed?src=…" shows a calendar as a page, and
    // "https://calendar.google.com/calendar/u/0?cid=…" shares it.
    let page = pattern!(
        r"^(https?://[^/]+/calendar)(?:/[ub]/[0-9]+)?(?:/embed\?|(?:/r|/render)?/?\?(?:.*&)?cid=)"
    );
    let data = match page.captures(url) {
        Some(found) => format!("{}/ical/{}/public/basic.ics", &found[1], calendar_id(url)?),
        None => pattern!("^webcals?://").replace(url, "https://").into_owned(),
    };
    Ok(Addresses { data, workbook: None })
}

/// `None` unless it is the address of a Google Sheet that should be read as CSV.
fn of_sheet(url: &str) -> Option<Addresses> {
    // "https://docs.google.com/spreadsheets/d/ID/edit" or "…/spreadsheets/d/e/ID/pubhtml"
    let sheet = pattern!(
        r"(?x) ^(?<site>https?://[^/]+(?:/a/[^/]+)?/spreadsheets) (?:/u/[0-9]+)? /d/(?<id>(?<published>e/)?[\w-]+)
        (?:/(?<view>edit|view|preview|htmlview|pubhtml|pub|export|gviz)\b|/?$|/?[?\#])"
    );
    let found = sheet.captures(url)?;
    let view = found.name("view").map_or("", |view| view.as_str());
    let tab = pattern!("[?&#]gid=[0-9]+").find(url).map(|tab| format!("&{}", &tab.as_str()[1..]));
    // A whole workbook that was asked for as such stays whole.
    if tab.is_none() && pattern!("(?:format|output)=(?:xlsx|ods)").is_match(url) {
        return None;
    }
    // A query may leave out private columns, and only it can choose a tab by its name.
    if view == "gviz" && pattern!("[?&](?:tq|sheet|range)=").is_match(url) {
        return None;
    }
    let is_published = found.name("published").is_some() || view.starts_with("pub");
    let action = if is_published { "pub?output" } else { "export?format" };
    let base = format!("{}/d/{}/{action}", &found["site"], &found["id"]);
    // An address that gives CSV already may also choose a range.
    let mut workbook = Workbook { url: format!("{base}=xlsx"), corner: (0, 0) };
    let mut data = format!("{base}=csv{}", tab.unwrap_or_default());
    if pattern!("(?:format|output)=[ct]sv").is_match(url) {
        data = url.replace("=tsv", "=csv");
        workbook.corner = corner_of_range(url).unwrap_or_default();
    }
    Some(Addresses { data, workbook: Some(workbook) })
}

/// Line 4 and column 1 for "range=B5:F40", since both count from 0.
fn corner_of_range(url: &str) -> Option<(usize, usize)> {
    let found = pattern!(r"[?&]range=([A-Za-z]{0,3})([0-9]*)(?:[:%&#]|$)").captures(url)?;
    let mut column = 0;
    for letter in found[1].to_ascii_uppercase().bytes() {
        column = column * 26 + usize::from(letter - b'A') + 1;
    }
    let line: u32 = found[2].parse().unwrap_or(1);
    Some((line.saturating_sub(1) as usize, column.saturating_sub(1)))
}

/// The one calendar that a page shows, encoded for an address.
fn calendar_id(url: &str) -> Result<String, &'static str> {
    let url = url::Url::parse(url).map_err(|_| "it is not a web address")?;
    let mut ids = Vec::new();
    for (name, value) in url.query_pairs() {
        if name == "src" || name == "cid" {
            ids.push(from_base64(&value).unwrap_or(value.into_owned()));
        }
    }
    match &ids[..] {
        [id] if id.contains('@') && !id.contains('/') => Ok(links::encode_component(id)),
        _ => Err("its address does not name one calendar"),
    }
}

/// `None` for an id that is written out, since "@" is no sign of base64.
fn from_base64(text: &str) -> Option<String> {
    let text = text.trim_end_matches('=').replace(['-', ' '], "+").replace('_', "/");
    String::from_utf8(BASE64_STANDARD_NO_PAD.decode(text).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_addresses_become_downloads() {
        let sheets = "https://docs.google.com/spreadsheets";
        for (pasted, data, workbook) in [
            (
                "d/a1/edit?usp=sharing#gid=7",
                "d/a1/export?format=csv&gid=7",
                "d/a1/export?format=xlsx",
            ),
            ("u/0/d/a1/htmlview", "d/a1/export?format=csv", "d/a1/export?format=xlsx"),
            ("d/a1", "d/a1/export?format=csv", "d/a1/export?format=xlsx"),
            (
                "d/a1/export?format=xlsx&gid=7",
                "d/a1/export?format=csv&gid=7",
                "d/a1/export?format=xlsx",
            ),
            (
                "d/a1/gviz/tq?tqx=out:csv&gid=7",
                "d/a1/export?format=csv&gid=7",
                "d/a1/export?format=xlsx",
            ),
            ("d/e/a1/pubhtml", "d/e/a1/pub?output=csv", "d/e/a1/pub?output=xlsx"),
            (
                "d/e/a1/pub?gid=7&output=csv",
                "d/e/a1/pub?gid=7&output=csv",
                "d/e/a1/pub?output=xlsx",
            ),
        ] {
            let [pasted, data, workbook] =
                [pasted, data, workbook].map(|end| format!("{sheets}/{end}"));
            let workbook = Some(Workbook { url: workbook, corner: (0, 0) });
            assert_eq!(addresses(&pasted), Ok(Addresses { data, workbook }));
        }
        let calendars = "https://calendar.google.com/calendar";
        for (pasted, data) in [
            ("webcal://lab.example/a.ics".to_owned(), "https://lab.example/a.ics".to_owned()),
            (
                format!("{sheets}/d/a1/gviz/tq?tqx=out:csv&tq=select+A"),
                format!("{sheets}/d/a1/gviz/tq?tqx=out:csv&tq=select+A"),
            ),
            (
                format!("{calendars}/u/0/embed?src=club%40lab.example&ctz=UTC"),
                format!("{calendars}/ical/club%40lab.example/public/basic.ics"),
            ),
        ] {
            assert_eq!(addresses(&pasted), Ok(Addresses { data, workbook: None }));
        }
        assert!(
            addresses(&format!("{calendars}/embed?src=a@lab.example&src=b@lab.example")).is_err()
        );
    }
}
