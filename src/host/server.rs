//! The preview server. It serves the site that is in memory, and nothing else.

use std::convert::Infallible;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use tokio::sync::watch;

use super::terminal;
use crate::diagnostic::{Diagnostic, Outcome};
use crate::ident::links;
use crate::render::{self, Content, Site};
use crate::route::Urls;

const DEFAULT_PORTS: std::ops::Range<u16> = 4100..4150;
const EXPLAIN_PATH: &str = "/__paperclub/explain";
const EXPLAIN_PAGE: &str = include_str!("explain.html");
const RELOAD_SCRIPT: &str = include_str!("reload.js");

/// What open tabs should show.
#[derive(Clone, Default)]
pub struct Preview {
    /// The last good site.
    pub site: Option<Arc<Site>>,
    /// Changes with the site.
    pub version: u64,
    pub error: Option<String>,
    /// The first few, and how many there are.
    pub warnings: (Vec<String>, usize),
    /// Writes what `explain` would print, when that page is asked for.
    pub explain: Option<Arc<dyn Fn() -> String + Send + Sync>>,
}

/// Without a port, takes the first free one of the usual range.
pub fn listen(port: Option<u16>) -> Outcome<(TcpListener, String)> {
    let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = port.map_or_else(
        || DEFAULT_PORTS.clone().find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok),
        bind,
    );
    let ready = listener.and_then(|listener| {
        listener
            .set_nonblocking(true)
            .and(listener.local_addr())
            .map(|address| (listener, format!("http://{address}/")))
    });
    ready.map_err(|error| {
        Diagnostic::new(
            format!("cannot listen on port {}: {error}", port.unwrap_or(0)),
            "choose another with --port, or leave --port out",
        )
    })
}

/// Serves on a thread of its own, for as long as the process lives.
pub fn start(listener: TcpListener, preview: watch::Receiver<Preview>) -> Outcome<()> {
    let failure = |error: std::io::Error| {
        Diagnostic::new(format!("the server failed: {error}"), "start it again")
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .thread_stack_size(crate::limits::STACK_BYTES)
        .build()
        .map_err(failure)?;
    let script = || async { ([(CONTENT_TYPE, "text/javascript")], RELOAD_SCRIPT) };
    let routes = axum::Router::new()
        .route("/__paperclub/events", get(events))
        .route("/__paperclub/reload.js", get(script));
    let routes = routes.fallback(get(file)).with_state(preview);
    std::thread::spawn(move || {
        let serving =
            async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await };
        runtime
            .block_on(serving)
            .err()
            .into_iter()
            .for_each(|error| terminal::error(&failure(error)));
    });
    Ok(())
}

/// A page on another host can point its own name at 127.0.0.1, but it cannot forge this header.
fn refusal(headers: &HeaderMap) -> Option<Response> {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let is_local = crate::text::pattern!(r"(?i)^(?:127\.0\.0\.1|localhost|\[::1\])(?::[0-9]+)?$")
        .is_match(host);
    (!is_local).then(|| {
        (StatusCode::FORBIDDEN, "The preview answers only to 127.0.0.1 and localhost.\n")
            .into_response()
    })
}

async fn events(
    State(mut preview): State<watch::Receiver<Preview>>,
    headers: HeaderMap,
) -> Response {
    preview.mark_changed();
    let updates = futures_util::stream::unfold(preview, |mut preview| async move {
        preview.changed().await.ok()?;
        let Preview { version, error, warnings: (warnings, count), .. } =
            preview.borrow_and_update().clone();
        let update = serde_json::json!({"version": version.to_string(), "error": error, "warnings": warnings, "count": count});
        Some((Ok::<_, Infallible>(Event::default().data(update.to_string())), preview))
    });
    refusal(&headers).unwrap_or_else(|| Sse::new(updates).into_response())
}

async fn file(
    State(preview): State<watch::Receiver<Preview>>,
    headers: HeaderMap,
    uri: Uri,
) -> Response {
    if let Some(refusal) = refusal(&headers) {
        return refusal;
    }
    let preview = preview.borrow().clone();
    let answer = tokio::task::spawn_blocking(move || answer(&preview, &uri));
    answer.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

fn answer(preview: &Preview, uri: &Uri) -> Response {
    let failed = |message: &str| {
        let page = format!(
            "<!DOCTYPE html><html lang=\"en\"><meta charset=\"utf-8\"><title>paperclub</title><link rel=\"icon\" href=\"data:,\"><pre>{}</pre>",
            html_escape::encode_text(message)
        );
        reply(StatusCode::INTERNAL_SERVER_ERROR, "index.html", page.into_bytes(), preview.version)
    };
    let Some(site) = &preview.site else {
        return failed(preview.error.as_deref().unwrap_or_default());
    };
    if let Some(explain) =
        preview.explain.as_ref().filter(|_| uri.path().trim_end_matches('/') == EXPLAIN_PATH)
    {
        let page = EXPLAIN_PAGE.replace("{{report}}", &html_escape::encode_text(&explain()));
        return reply(StatusCode::OK, "index.html", page.into_bytes(), preview.version);
    }
    let url = percent_encoding::percent_decode_str(uri.path().trim_start_matches('/'))
        .decode_utf8_lossy();
    let path = if url.is_empty() || url.ends_with('/') {
        format!("{url}index.html")
    } else {
        url.to_string()
    };
    let (status, page) = match site.map().find(&path) {
        Some(page) => (StatusCode::OK, Some(page)),
        None if site.map().find(&format!("{url}/index.html")).is_some() => {
            let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
            return Redirect::temporary(&format!("/{}/{query}", links::encode_path(&url)))
                .into_response();
        }
        None => (StatusCode::NOT_FOUND, site.map().find(Urls::NOT_FOUND)),
    };
    let Some(page) = page else { return status.into_response() };
    let bytes = render::page(site, &page).and_then(|content| match content {
        Content::Made(bytes) => Ok(bytes),
        Content::Copied(source) => {
            std::fs::read(source).map_err(|error| super::disk::failure(&path, "read", &error))
        }
    });
    match bytes {
        Ok(bytes) => reply(status, &site.map().path(&page), bytes, preview.version),
        Err(failure) => {
            terminal::error(&failure);
            failed(&failure.to_string())
        }
    }
}

fn reply(status: StatusCode, path: &str, mut bytes: Vec<u8>, version: u64) -> Response {
    let kind = mime_guess::from_path(path).first_raw().unwrap_or(if path.ends_with(".bib") {
        "text/plain"
    } else {
        "application/octet-stream"
    });
    if kind == "text/html" {
        let script = format!(
            "<script type=\"module\" src=\"/__paperclub/reload.js\" data-version=\"{version}\"></script>"
        );
        let end = memchr::memmem::rfind(&bytes, b"</body>").unwrap_or(bytes.len());
        bytes.splice(end..end, script.into_bytes());
    }
    let kind =
        if kind.starts_with("text/") { format!("{kind}; charset=utf-8") } else { kind.to_owned() };
    (
        status,
        [
            (CONTENT_TYPE, kind.as_str()),
            (CACHE_CONTROL, "no-store"),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ],
        bytes,
    )
        .into_response()
}
