//! Tells breaks, cancellations and placeholders from titles and names.

use super::fold;

/// "TBD", "?", "volunteer needed" or nothing.
pub fn is_placeholder(text: &str) -> bool {
    pattern!(
        r"(?x)^(?:
            (?:(?:paper|topic|title|speaker|presenter)\ )?
            (?:tb[acd]|t\ b\ [acd]|to\ be\ (?:decided|determined|announced|confirmed))(?:\ volunteers?.*)?
          | (?:open|free)(?:\ slot)? | available | vacant | none | n\ ?a | null | nan | nobody | coming\ soon
          | you | your\ name\ here | sign\ up(?:\ here)? | (?:volunteers?|presenter|speaker)\ (?:needed|wanted) | volunteer |
        )$"
    )
    .is_match(&fold::words(text))
}

/// "Cancelled", "Postponed to May" or "Tides (cancelled)", but not "Cancelled flights as queues".
pub fn says_cancelled(text: &str) -> bool {
    pattern!(
        r"(?ix)
          ^\W* (?:(?:meeting|session|talk|seminar)\ )? (?:cancell?ed|postponed|rescheduled|abgesagt|entfällt|annulée?)
            \s* (?:$|[^\w\s]|(?:due|because|for|to|until)\b)
        | [-–—(\[:,] \s* (?:cancell?ed|postponed) \W*$"
    )
    .is_match(text)
        || text.starts_with("CANCEL") && text.contains(char::is_lowercase)
}

/// A title without its note of cancellation.
pub fn without_cancellation(text: &str) -> String {
    let note = pattern!(
        r"(?i)^\W*(?:cancell?ed|postponed)\s*(?:$|[^\w\s]+)|[-–—(\[:,]\s*(?:cancell?ed|postponed)\W*$"
    );
    note.replace(text, "").trim().to_owned()
}

/// "No meeting", which means a break whoever is listed beside it.
pub fn says_no_meeting(text: &str) -> bool {
    pattern!(
        r"(?ix) (?:^\W*|[-–—(\[:,]\s*) no\ (?:
            (?:(?:lab|group|team)\ )?meetings?\b | (?:reading|journal|paper)\ (?:group|club)\b
          | (?:session|seminar|class|talk|presentation|paper|group|club)s? \s* (?:$|[-–—(:.!)]|(?:this|today|due|because|for|during)\b)
        )"
    )
    .is_match(text)
}

/// The name of a holiday, at most with a reason. "How transformers break" is a title.
pub fn names_holiday(text: &str) -> bool {
    let text = pattern!(r"\(.+\)|(?i:(holiday|break|skipped)(?: for | due to |\s*[-–—:] ).*)")
        .replace(text.trim_matches(['(', ')', ' ']), "$1");
    pattern!(
        r"(?x)^
        (?:(?:spring|summer|fall|autumn|winter|mid|term|semester|midterm|exams?|public|bank|national|university|conference|lunar|chinese|end\ of|happy)\ )*
        (?:
            (?:easter|christmas|xmas|thanksgiving|new\ years?(?:\ day|\ eve)?|good\ friday|holidays?
              |(?:labou?r|memorial|independence|presidents|veterans|mlk|may|ascension)\ day)
            (?:\ (?:break|holidays?|recess|week|vacation|monday))?
          | break | recess | vacation | hiatus | ferien | skip | skipped | off | week\ off | (?:reading|exams?|finals)\ week
        )(?:\ week|\ [0-9]{4})?$"
    )
    .is_match(&fold::words(&text))
}
