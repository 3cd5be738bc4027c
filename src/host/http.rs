//! Polite, bounded downloads.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ureq::Agent;
use ureq::http::{HeaderMap, Response};
use ureq::unversioned::transport::DefaultConnector;
use url::Url;

use super::addresses::{self, PublicOnly};
use crate::limits;
use crate::text::encoding;

const ATTEMPTS: u32 = 3;
const REDIRECTS: usize = 8;
const TIMEOUT: Duration = Duration::from_secs(40);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// A server that asks for a longer wait is left for another run.
pub const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// After so many failed downloads in a row, a service is not asked again in this run.
const PATIENCE: u32 = 3;

pub struct Request<'a> {
    pub url: &'a str,
    pub accept: &'a str,
    /// Further headers. They may hold a key, so they go to this address's own host alone.
    pub headers: &'a [(&'static str, String)],
    /// Requests with the same name share a pace.
    pub service: &'a str,
    /// The least time between them.
    pub pace: Duration,
    /// The user gave this address, so its own host may be a private one.
    pub is_trusted: bool,
}

pub struct Answer {
    pub body: Vec<u8>,
    /// Where the redirects ended.
    pub url: Url,
    pub was_redirected: bool,
    headers: HeaderMap,
}

impl Answer {
    pub fn header(&self, name: &str) -> Option<&str> {
        header(&self.headers, name)
    }

    pub fn text(&self) -> String {
        encoding::text_of(&self.body).into_owned()
    }
}

#[derive(Debug, PartialEq)]
pub enum Failure {
    NotFound,
    /// The copy that the request named is still the newest.
    Unchanged,
    /// The server will not serve this client, and said so with this status.
    Refused(u16),
    /// Status 400, with the server's words.
    BadRequest(String),
    /// Asking again may help, after the time that the server names.
    Passing(String, Option<Duration>),
    Lasting(String),
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NotFound => f.write_str("not found"),
            Self::Unchanged => f.write_str("the server answered 304"),
            Self::Refused(status) => write!(f, "the server answered {status}"),
            Self::BadRequest(_) => f.write_str("the server answered 400"),
            Self::Passing(cause, _) | Self::Lasting(cause) => f.write_str(cause),
        }
    }
}

#[derive(Default)]
struct Service {
    not_before: Option<Instant>,
    failures: u32,
}

pub struct Client {
    trusting: Agent,
    guarded: Agent,
    services: BTreeMap<String, Service>,
}

/// `contact` is an e-mail address at which services can reach whoever runs this.
pub fn settings(contact: Option<&str>) -> ureq::config::Config {
    let contact = contact.map(|address| format!(" (mailto:{address})")).unwrap_or_default();
    #[expect(deprecated, reason = "ring builds in seconds, with no tools but a C compiler")]
    let tls = ureq::tls::TlsConfig::builder()
        .root_certs(ureq::tls::RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    Agent::config_builder()
        .user_agent(format!("paperclub/{}{contact}", env!("CARGO_PKG_VERSION")))
        .tls_config(tls.build())
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_global(Some(TIMEOUT))
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .build()
}

impl Client {
    pub fn new(contact: Option<&str>) -> Self {
        let config = settings(contact);
        Self {
            trusting: Agent::new_with_config(config.clone()),
            guarded: Agent::with_parts(config, DefaultConnector::new(), PublicOnly),
            services: BTreeMap::new(),
        }
    }

    pub fn get(&mut self, request: &Request) -> Result<Answer, Failure> {
        let mut service = self.services.remove(request.service).unwrap_or_default();
        let mut result = Err(Failure::Passing(
            "it failed several times, and is left for the next run".to_owned(),
            None,
        ));
        let attempts = if service.failures < PATIENCE { ATTEMPTS } else { 0 };
        let mut is_sent_away = false;
        for attempt in 1..=attempts {
            std::thread::sleep(
                service
                    .not_before
                    .map_or(Duration::ZERO, |time| time.saturating_duration_since(Instant::now())),
            );
            let mut pace = request.pace;
            result = self.follow(request, &mut pace);
            let wait = match &result {
                Err(Failure::Passing(_, asked)) => {
                    asked.unwrap_or(Duration::from_millis(250 << attempt))
                }
                _ => Duration::ZERO,
            };
            service.not_before = Some(Instant::now() + wait.max(pace).min(LONGEST_WAIT));
            is_sent_away = wait.max(pace) > LONGEST_WAIT;
            if is_sent_away || !matches!(result, Err(Failure::Passing(..))) {
                break;
            }
        }
        service.failures = match result {
            _ if is_sent_away => PATIENCE,
            Err(Failure::Passing(..)) => service.failures + 1,
            _ => 0,
        };
        self.services.insert(request.service.to_owned(), service);
        result
    }

    /// Follows redirects itself, so that each step is checked.
    fn follow(&self, request: &Request, pace: &mut Duration) -> Result<Answer, Failure> {
        let first = Url::parse(request.url)
            .map_err(|_| Failure::Lasting("it is not a web address".to_owned()))?;
        let mut url = first.clone();
        for step in 0..=REDIRECTS {
            let is_guarded = needs_guard(&url, &first, request.is_trusted)?;
            let agent = if is_guarded { &self.guarded } else { &self.trusting };
            // A proxy would resolve the name out of the guard's sight.
            let resolved = (is_guarded && agent.config().proxy().is_some())
                .then(|| url.socket_addrs(|| None).unwrap_or_default());
            if resolved.into_iter().flatten().any(|address| !addresses::is_public(address.ip())) {
                return Err(Failure::Lasting(addresses::REFUSED.to_owned()));
            }
            let mut call = agent.get(url.as_str()).header("Accept", request.accept);
            if url.origin() == first.origin() {
                for (name, value) in request.headers {
                    call = call.header(*name, value);
                }
            }
            let response = call.call().map_err(|error| transport_failure(&error))?;
            let headers = response.headers().clone();
            *pace = stated_pace(&headers).map_or(*pace, |stated| stated.max(*pace));
            match (response.status().as_u16(), header(&headers, "location")) {
                (200, _) => {
                    let body = body(response)?;
                    return Ok(Answer { body, url, was_redirected: step > 0, headers });
                }
                (304, _) => return Err(Failure::Unchanged),
                (400, _) => {
                    let words = encoding::text_of(&body(response)?).into_owned();
                    return Err(Failure::BadRequest(words));
                }
                // A 202 is a test that only a browser can pass.
                (status @ (202 | 401..=403 | 406 | 418 | 451), _) => {
                    return Err(Failure::Refused(status));
                }
                (300..400, Some(next)) => {
                    url = url.join(next).map_err(|_| {
                        Failure::Lasting("it redirects to no web address".to_owned())
                    })?
                }
                (404 | 410, _) => return Err(Failure::NotFound),
                (status @ (408 | 429 | 500..), _) => {
                    return Err(Failure::Passing(
                        format!("the server answered {status}"),
                        retry_after(&headers),
                    ));
                }
                (status, _) => {
                    return Err(Failure::Lasting(format!("the server answered {status}")));
                }
            }
        }
        Err(Failure::Lasting("it redirects too often".to_owned()))
    }
}

/// Whether a step must stay on public addresses; an error if it plainly does not.
fn needs_guard(url: &Url, first: &Url, is_trusted: bool) -> Result<bool, Failure> {
    if !matches!(url.scheme(), "http" | "https") {
        return Err(Failure::Lasting("it is not a web address".to_owned()));
    }
    if is_trusted && url.host() == first.host() {
        return Ok(false);
    }
    addresses::check(url).map(|()| true).map_err(|cause| Failure::Lasting(cause.to_owned()))
}

fn transport_failure(error: &ureq::Error) -> Failure {
    match error {
        // These would repeat the address, which may be a secret.
        ureq::Error::BadUri(_) | ureq::Error::Http(_) => {
            Failure::Lasting("it is not a web address".to_owned())
        }
        ureq::Error::Io(cause) if cause.kind() == std::io::ErrorKind::PermissionDenied => {
            Failure::Lasting(cause.to_string())
        }
        ureq::Error::Io(cause)
            if cause.get_ref().is_some_and(|inner| inner.is::<rustls::Error>()) =>
        {
            Failure::Lasting(format!("no secure connection ({cause})"))
        }
        other => Failure::Passing(format!("no answer ({other})"), None),
    }
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok().map(str::trim)
}

fn body(response: Response<ureq::Body>) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let read =
        response.into_body().into_reader().take(limits::DOWNLOAD_BYTES + 1).read_to_end(&mut bytes);
    match read {
        Ok(size) if size as u64 > limits::DOWNLOAD_BYTES => Err(Failure::Lasting(format!(
            "the reply is larger than {} MiB",
            limits::DOWNLOAD_BYTES >> 20
        ))),
        Ok(_) => Ok(bytes),
        Err(error) => Err(Failure::Passing(format!("the reply broke off ({error})"), None)),
    }
}

/// In seconds, or as a date.
pub fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    // OpenAlex counts the seconds until a spent allowance is renewed.
    let value = match (header(headers, "retry-after"), header(headers, "x-ratelimit-remaining")) {
        (Some(value), _) => value,
        (None, Some("0")) => header(headers, "x-ratelimit-reset")?,
        (None, _) => return None,
    };
    let until = || {
        Some(
            jiff::fmt::rfc2822::parse(value)
                .ok()?
                .timestamp()
                .duration_since(jiff::Timestamp::now())
                .try_into()
                .unwrap_or_default(),
        )
    };
    value.parse().ok().map(Duration::from_secs).or_else(until)
}

/// Crossref states its current limit in every reply, and Zotero may ask for a pause in any.
fn stated_pace(headers: &HeaderMap) -> Option<Duration> {
    if let Some(pause) = header(headers, "backoff") {
        return pause.parse().ok().map(Duration::from_secs);
    }
    let seconds: u32 = header(headers, "x-rate-limit-interval")?.strip_suffix('s')?.parse().ok()?;
    Duration::from_secs(seconds.into())
        .checked_div(header(headers, "x-rate-limit-limit")?.parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_host_that_the_user_named_may_be_private() {
        let step = |url: &str, first: &str, is_trusted| {
            needs_guard(&url.parse().unwrap(), &first.parse().unwrap(), is_trusted)
        };
        let refused = Err(Failure::Lasting(addresses::REFUSED.to_owned()));
        assert_eq!(step("http://127.0.0.1/a", "http://127.0.0.1/", true), Ok(false));
        assert_eq!(step("http://127.0.0.1/", "http://127.0.0.1/", false), refused);
        assert_eq!(step("http://10.0.0.1/", "https://lab.example/", true), refused);
        assert_eq!(step("https://other.example/", "https://lab.example/", true), Ok(true));
        assert!(step("file:///a", "https://lab.example/", true).is_err());
    }
}
