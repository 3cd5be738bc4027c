//! Why a look-up gave no record.

use crate::diagnostic::Diagnostic;
use crate::host::http::Failure;

#[derive(Clone)]
pub enum Miss {
    /// The service answers that there is no such work.
    Unknown,
    /// A page that answers, but describes no paper.
    NoTags,
    /// Asking again will not help, for this reason.
    Closed(String),
    /// The service gave no usable answer, for this cause.
    Failed(String),
}

impl Miss {
    pub(super) fn from(service: &str, failure: &Failure) -> Self {
        if *failure == Failure::NotFound {
            Self::Unknown
        } else {
            Self::Failed(format!("{service}: {failure}"))
        }
    }

    /// The reason, if it is no fault of the group's and will not pass.
    pub fn lasting_reason(&self) -> Option<&str> {
        match self {
            Self::NoTags => Some("it is no page with citation tags"),
            Self::Closed(reason) => Some(reason),
            Self::Unknown | Self::Failed(_) => None,
        }
    }

    pub fn explain(&self, reference: &str) -> Diagnostic {
        let use_doi = "give the paper's DOI instead, or add the link with --title";
        match self {
            Self::Unknown => Diagnostic::new(
                format!("`{reference}` was not found"),
                "check it for a typing mistake",
            ),
            Self::NoTags => {
                Diagnostic::new(format!("the page `{reference}` has no citation tags"), use_doi)
            }
            Self::Closed(reason) => {
                Diagnostic::new(format!("cannot look up `{reference}`: {reason}"), use_doi)
            }
            Self::Failed(cause) => Diagnostic::new(
                format!("cannot look up `{reference}`: {cause}"),
                "if the cause may pass, try again later; else give the paper a record yourself, \
                    or use `add --title`",
            ),
        }
    }
}
