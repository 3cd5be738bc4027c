//! Which addresses a link may lead to. Anyone who can edit a table must not reach the network behind the builder.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;
use url::{Host, Url};

/// The cause that is given for every refused address.
pub const REFUSED: &str = "it leads to a private or local address";

/// Whether anyone on the internet could reach this address.
pub fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => is_public_v6(address),
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    // "This network", multicast and above, carriers' NAT, protocol assignments, and benchmarks.
    let is_set_aside = matches!(
        address.octets(),
        [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]
    );
    !(is_set_aside
        || address.is_private()
        || address.is_loopback()
        || address.is_link_local()
        || address.is_documentation())
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // IPv4 inside IPv6: mapped, NAT64 and 6to4.
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => {
            is_public_v4(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)))
        }
        // Teredo tunnels, and the range for documentation.
        [0x2001, 0 | 0xdb8, ..] => false,
        // Only 2000::/3 is given out for global use.
        [first, ..] => first & 0xe000 == 0x2000,
    }
}

/// What can be told from the URL alone. Names are checked again when they are resolved.
pub fn check(url: &Url) -> Result<(), &'static str> {
    let is_allowed = match url.host() {
        Some(Host::Ipv4(address)) => is_public_v4(address),
        Some(Host::Ipv6(address)) => is_public_v6(address),
        Some(Host::Domain(name)) => {
            let last_label = name.trim_end_matches('.').rsplit_once('.').map(|(_, last)| last);
            last_label.is_some_and(|last| !matches!(last, "localhost" | "local" | "internal"))
        }
        None => false,
    };
    if is_allowed { Ok(()) } else { Err(REFUSED) }
}

/// Refuses private addresses at the moment of connecting, so a name cannot change after its check.
#[derive(Debug)]
pub struct PublicOnly;

impl Resolver for PublicOnly {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        let is_proxy =
            config.proxy().is_some_and(|proxy| proxy.uri().authority() == uri.authority());
        if is_proxy || found.iter().all(|address| is_public(address.ip())) {
            return Ok(found);
        }
        Err(std::io::Error::new(std::io::ErrorKind::PermissionDenied, REFUSED).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn private_addresses_are_refused_in_every_spelling() {
        let hosts = "127.0.0.1 127.1 0x7f000001 2130706433 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 \
            255.255.255.255 [::1] [::] [fd00::1] [fe80::1] [::ffff:10.0.0.1] [64:ff9b::7f00:1] [2002:a00:1::] \
            localhost LOCALHOST. a.localhost printer.local intranet lab.example@127.0.0.1";
        for host in hosts.split_whitespace() {
            assert_eq!(
                check(&Url::parse(&format!("http://{host}/")).unwrap()),
                Err(REFUSED),
                "{host}"
            );
        }
        for host in ["lab.example", "172.32.0.1", "[2600::1]"] {
            assert_eq!(check(&Url::parse(&format!("https://{host}/")).unwrap()), Ok(()), "{host}");
        }
    }

    #[test]
    fn a_name_that_resolves_to_a_private_address_is_refused() {
        let timeout = NextTimeout {
            after: ureq::unversioned::transport::time::Duration::NotHappening,
            reason: ureq::Timeout::Resolve,
            per_read: None,
            per_write: None,
        };
        let config = Config::builder().proxy(None).build();
        let refusal = PublicOnly
            .resolve(&Uri::from_static("http://localhost/"), &config, timeout)
            .unwrap_err();
        assert!(refusal.to_string().contains(REFUSED));
    }
}
