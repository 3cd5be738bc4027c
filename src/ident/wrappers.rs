//! Finds the real address in one that a mail filter or a library's proxy has wrapped.
//! A wrapped one works only for some readers, and may hold the address of whoever got the mail.

use base64::Engine;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::text::is_among;

/// `None` if the address is not wrapped.
pub fn inner(address: &str) -> Option<String> {
    let (scheme, rest) = address.split_once("://")?;
    let (host, path) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
    let inner = if host.ends_with("safelinks.protection.outlook.com") || host == "go.openathens.net"
    {
        parameter(address, "url")?
    } else if host == "www.google.com" && path.starts_with("/url?") {
        parameter(address, "q").or_else(|| parameter(address, "url"))?
    } else if host.starts_with("urldefense.") {
        defended(address)?
    } else if !host.contains("proxy") && !host.contains(".idm.oclc.org") {
        return None;
    } else if path.starts_with("/login?") {
        // What follows "url=" is often not encoded, and then has parameters of its own.
        parameter(address, "qurl").or_else(|| Some(path.split_once("url=")?.1.to_owned()))?
    } else {
        format!("{scheme}://{}{path}", host_behind_proxy(host)?)
    };
    inner.starts_with("http").then_some(inner)
}

fn parameter(address: &str, name: &str) -> Option<String> {
    let url = Url::parse(address).ok()?;
    url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

/// "www.nature.com" for "www-nature-com.ezproxy.example.edu" and "www.nature.com.ezproxy.example.edu".
fn host_behind_proxy(host: &str) -> Option<String> {
    let is_ending = |label: &str| is_among(label, "com org net gov edu io press");
    let labels: Vec<&str> = host.split('.').collect();
    let proxy = labels.iter().position(|label| label.contains("proxy") || *label == "idm")?;
    if proxy > 0 && labels[0].rsplit_once('-').is_some_and(|(_, last)| is_ending(last)) {
        return Some(labels[0].replace('-', "."));
    }
    let end = labels[..proxy].iter().position(|label| is_ending(label)).filter(|end| *end > 0)?;
    Some(labels[..=end].join("."))
}

/// Proofpoint's two forms: `/v2/url?u=https-3A__doi.org_10…` and `/v3/__https://doi.org/10…__;SIGNS!!…`.
fn defended(address: &str) -> Option<String> {
    let Some((_, wrapped)) = address.split_once("/v3/__") else {
        let encoded = parameter(address, "u")?.replace('-', "%").replace('_', "/");
        return Some(percent_decode_str(&encoded).decode_utf8_lossy().into_owned());
    };
    let (masked, rest) = wrapped.split_once("__;")?;
    // Each "*" stands for one of the signs that follow in base 64. Longer runs are left wrapped.
    if masked.contains("**") {
        return None;
    }
    let signs = base64::prelude::BASE64_URL_SAFE_NO_PAD.decode(rest.split('!').next()?).ok()?;
    let signs = String::from_utf8(signs).ok()?;
    let mut signs = signs.chars();
    masked.chars().map(|letter| if letter == '*' { signs.next() } else { Some(letter) }).collect()
}

#[cfg(test)]
mod tests {
    use crate::ident::links::web;

    #[test]
    fn each_wrapper_comes_off() {
        for wrapped in [
            "https://www-sea-org.ezproxy.example.edu/a?b=1#c",
            "https://www-sea-org.example.idm.oclc.org/a?b=1#c",
            "https://www.sea.org.libproxy.example.edu:2048/a?b=1#c",
            "https://login.proxy.example.edu/login?url=https://www.sea.org/a?b=1#c",
            "https://eur03.safelinks.protection.outlook.com/?url=https%3A%2F%2Fwww-sea-org.proxy.example.edu%2Fa%3Fb%3D1%23c&data=ida%40lab",
            "https://urldefense.com/v3/__https://www.sea.org/a?b=1*c__;Iw!!AbC!xyz$",
            "https://urldefense.proofpoint.com/v2/url?u=https-3A__www.sea.org_a-3Fb-3D1-23c&d=x",
        ] {
            assert_eq!(web(wrapped).unwrap(), "https://www.sea.org/a?b=1#c", "{wrapped}");
        }
        for plain in [
            "https://proxy.example.org/a",
            "https://my-lab.proxytools.com/",
            "https://www.google.com/url?q=javascript:a",
        ] {
            assert_eq!(web(plain).unwrap(), plain);
        }
    }
}
