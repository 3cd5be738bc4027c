//! People paste the address that they see, which is not the one that gives the data.

use crate::ident::links;
use crate::text::pattern;

/// What to download for a pasted address.
#[derive(Debug, PartialEq)]
pub struct Addresses {
    pub data: String,
    /// For a Google Sheet: the workbook, which has the links that its CSV lacks, and every tab.
    pub workbook: Option<String>,
}

/// `Err` holds the cause.
pub fn addresses(url: &str) -> Result<Addresses, &'static str> {
    if let Some(sheet) = of_sheet(url) {
        return Ok(sheet);
    }
    // "https://calendar.google.com/calendar/u/0/embed?src=…" shows a calendar as a page.
    let data = match pattern!(r"^(https?://[^/]+/calendar)(?:/[ub]/[0-9]+)?/embed\?").captures(url)
    {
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
        (?:/(?<view>edit|view|preview|htmlview|pubhtml|pub|export)\b|/?$|/?[?\#])"
    );
    let found = sheet.captures(url)?;
    let view = found.name("view").map_or("", |view| view.as_str());
    let tab = pattern!("[?&#]gid=[0-9]+").find(url).map(|tab| format!("&{}", &tab.as_str()[1..]));
    // A whole workbook that was asked for as such stays whole.
    if tab.is_none() && pattern!("(?:format|output)=(?:xlsx|ods)").is_match(url) {
        return None;
    }
    let is_published = found.name("published").is_some() || view.starts_with("pub");
    let action = if is_published { "pub?output" } else { "export?format" };
    let base = format!("{}/d/{}/{action}", &found["site"], &found["id"]);
    // An address that gives CSV already may also choose a range.
    let is_csv = pattern!("(?:format|output)=[ct]sv").is_match(url);
    let data =
        if is_csv { url.to_owned() } else { format!("{base}=csv{}", tab.unwrap_or_default()) };
    Some(Addresses { data, workbook: Some(format!("{base}=xlsx")) })
}

/// The one calendar that an embedded page shows, encoded for an address.
fn calendar_id(url: &str) -> Result<String, &'static str> {
    let url = url::Url::parse(url).map_err(|_| "it is not a web address")?;
    let ids: Vec<_> = url.query_pairs().filter(|(name, _)| name == "src").collect();
    match &ids[..] {
        [(_, id)] if id.contains('@') => Ok(links::encode_component(id)),
        _ => Err("its address does not name one calendar"),
    }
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
            ("d/e/a1/pubhtml", "d/e/a1/pub?output=csv", "d/e/a1/pub?output=xlsx"),
            (
                "d/e/a1/pub?gid=7&output=csv",
                "d/e/a1/pub?gid=7&output=csv",
                "d/e/a1/pub?output=xlsx",
            ),
        ] {
            let [pasted, data, workbook] =
                [pasted, data, workbook].map(|end| format!("{sheets}/{end}"));
            assert_eq!(addresses(&pasted), Ok(Addresses { data, workbook: Some(workbook) }));
        }
        let calendars = "https://calendar.google.com/calendar";
        for (pasted, data) in [
            ("webcal://lab.example/a.ics".to_owned(), "https://lab.example/a.ics".to_owned()),
            (
                format!("{sheets}/d/a1/gviz/tq?tqx=out:csv"),
                format!("{sheets}/d/a1/gviz/tq?tqx=out:csv"),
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
