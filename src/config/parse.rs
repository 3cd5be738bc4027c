//! Reads `site.toml`, and explains what is wrong with it.

use super::{Config, FILE};
use crate::diagnostic::{Diagnostic, LineCounter, Outcome, Place, nearest};
use crate::ident::{ids, links};
use crate::text::{fold, pattern};

impl Config {
    pub fn parse(text: &str) -> Outcome<Self> {
        let mut config: Self = toml::from_str(text).map_err(|error| explain(text, &error))?;
        if text.parse::<toml::Table>().is_ok_and(|table| table.contains_key("title")) {
            config.stated_title = Some(config.title.clone());
        }
        match config.fault() {
            None => Ok(config),
            Some((value, cause, remedy)) => {
                Err(place_of(text, text.find(value)).says(cause, remedy))
            }
        }
    }

    /// A value that is well-formed but cannot be used, with the cause and the remedy.
    fn fault(&self) -> Option<(&str, String, &'static str)> {
        for (index, remote) in self.remote.iter().enumerate() {
            let name = remote.name.as_str();
            if [&remote.url, &remote.url_env, &remote.zotero].into_iter().flatten().count() != 1 {
                let cause = format!("the remote `{name}` needs one address");
                return Some((name, cause, "give it one of `url`, `url_env` and `zotero`"));
            }
            if let (Some(typed), None) = (&remote.zotero, remote.zotero_path()) {
                let remedy = "write \"groups/ID\" or \"groups/ID/collections/KEY\", with the \
                    number and the key that the library's address shows";
                return Some((typed, format!("`{typed}` names no Zotero library"), remedy));
            }
            if let Some(typed) = &remote.edit_url
                && links::web(typed).is_none()
            {
                let remedy = "paste the whole address, which starts with https://";
                return Some((typed, format!("`{typed}` is no web address"), remedy));
            }
            let is_taken = self.remote[..index]
                .iter()
                .any(|other| fold::slug(&other.name) == fold::slug(name));
            if is_taken || fold::slug(name).is_empty() {
                let cause = format!("`{name}` cannot name a remote's file");
                return Some((name, cause, "give each [[remote]] a name of its own"));
            }
        }
        let mut orcids = self.people.iter().filter_map(|person| person.orcid.as_deref());
        if let Some(orcid) = orcids.find(|orcid| ids::orcid(orcid).is_none()) {
            return Some((
                orcid,
                format!("`{orcid}` is not an ORCID"),
                "write it as 0000-0000-0000-0000",
            ));
        }
        if self.branch.is_empty() || self.branch.contains(char::is_whitespace) {
            let cause = format!("`{}` is not a branch's name", self.branch);
            return Some(("branch", cause, "write it as \"main\""));
        }
        if !pattern!("^[A-Za-z]{2,3}(?:-[A-Za-z0-9]+)*$").is_match(&self.language) {
            let cause = format!("`{}` is not a language tag", self.language);
            return Some(("language", cause, "write it as \"en\" or \"pt-BR\""));
        }
        None
    }
}

fn place_of(text: &str, offset: Option<usize>) -> Place {
    let file = Place::file(FILE);
    offset.map_or(file.clone(), |offset| {
        LineCounter::new(text.as_bytes(), file.at_line(1)).place(offset)
    })
}

fn explain(text: &str, error: &toml::de::Error) -> Diagnostic {
    let place = place_of(text, error.span().map(|span| span.start));
    let message = error.message().trim();
    let Some(found) = pattern!(r"(?s)^unknown (field|variant) `([^`]*)`(.*)").captures(message)
    else {
        return place
            .says(message, "correct this line; text goes in quotes, as in title = \"Our club\"");
    };
    let known: Vec<&str> = found[3].split('`').skip(1).step_by(2).collect();
    let alone = toml::from_str::<Config>(&format!("{:?} = 0", &found[2]));
    let is_top_level =
        alone.err().is_none_or(|error| !error.message().starts_with("unknown field"));
    let remedy = match nearest(&found[2], known.iter().copied()) {
        _ if is_top_level => "move this line above the first [table]".to_owned(),
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("known here: {}; keys of your own go under [extra]", known.join(", ")),
    };
    place.says(
        format!("unknown {} `{}`", if &found[1] == "field" { "key" } else { "value" }, &found[2]),
        remedy,
    )
}
