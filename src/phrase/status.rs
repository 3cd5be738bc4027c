//! Tells breaks, cancellations and placeholders from titles and names.

use regex::Regex;

use crate::ident::known_venues;
use crate::text::vocabulary::Vocabulary;
use crate::text::{fold, has_any_case, is_among, listed, pattern, vocabulary};

/// A line of this many bytes says more than that there is no meeting.
const SHORT_LINE: usize = 60;

static DAYS_OFF: Vocabulary = Vocabulary::new("status.days_off");

/// "TBD", "?", "volunteer needed" or nothing.
pub fn is_placeholder(text: &str) -> bool {
    // These are names. What programs write is "NaN", "nan" or "NA".
    if matches!(text.trim(), "Nan" | "Na") {
        return false;
    }
    pattern!(
        r"(?x)^(?:
            (?:(?:paper|topic|title|speaker|presenter)\ )?
            (?:tb[acd]|t\ b\ [acd]|to\ be\ (?:decided|determined|announced|confirmed))(?:\ volunteers?.*)?
          | (?:open|free)(?:\ slot)? | available | vacant | none | n\ ?a | null | na\ ?n | nobody | coming\ soon
          | (?:(?:this\ )?could\ be\ )?you | your\ name\ here | sign\ up(?:\ here)? | (?:volunteers?|presenter|speaker)\ (?:needed|wanted) | volunteer
          | no\ (?:presenter|speaker) | nothing | offen | a\ (?:definir|venir|determiner|confirmer) | por\ (?:definir|determinar|confirmar) | da\ definire
          | 未定 | 待定 | 暂无 | 无 | なし | 募集中 | 미정 |
        )$"
    )
    .is_match(&vocabulary::folded(text))
}

/// A line of prose that calls its meeting off. "Postponed to next week: section 3" does not.
pub fn calls_meeting_off(line: &str) -> bool {
    // "Cancelled …" or "This meeting …"
    let opening = pattern!(
        r"(?i)^\W*(?:cancell?ed|abgesagt|annulée?|cancelad[oa]|(?:this|the|today's|meeting|session|talk|seminar)\b)"
    );
    let first_clause = line.split(['.', ',', ';']).next().unwrap_or_default();
    if opening.is_match(line) && says_cancelled(first_clause) && !first_clause.contains('(') {
        return true;
    }
    // "No meeting next week" is about another one.
    let other_time = listed!("status.other_times");
    says_no_meeting(line)
        && !says_no_paper(line)
        && line.len() < SHORT_LINE
        && !other_time.is_in(&fold::words(line))
}

/// "No paper today", after which a group may still meet.
pub fn says_no_paper(text: &str) -> bool {
    let words = fold::words(text);
    words.contains("no paper")
        && !words.contains("no paper club")
        && !words.contains("no meeting")
        && !DAYS_OFF.is_in(&words)
}

/// "Cancelled", "Postponed to May" or "Tides (cancelled)", but not "Cancelled flights as queues".
pub fn says_cancelled(text: &str) -> bool {
    // The word at the start, in a note after a dash or a bracket, or in capitals at the end.
    let cancellation = pattern!(
        r"(?ix)
          ^[\W\u{fe0f}]* (?:(?:(?:this|the|today's)\ )?(?:meeting|session|talk|seminar|journal\ club|jc|this\ week)\ (?:(?:is|was|has\ been)\ )?)? (?:cancell?ed|cancled|called\ off|postponed|rescheduled|abgesagt|entfällt|verschoben
            |annulée?|reportée?|cancelad[oa]|annullat[oa]|geannuleerd|отменено|取消|推迟|延期|中止|취소|연기)
            \s* (?:$|[^\w\s]|(?:due|because|for|to|until|owing|as|by\ (?:the\ )?(?:speaker|illness)|this\ week|wegen|pour|por)\b)
        | [-–—(\[:,.（] \s* (?:(?:meeting|session|talk|seminar)\ )? (?:cancell?ed|postponed|abgesagt|entfällt|annulée?|cancelad[oa]|取消|延期|中止|취소)
            (?: \W*$ | \s*[-–—:,;(]\s*\w | \ (?:due|because|for|to|until|owing|as|wegen|pour|por)\b )
        | (?-i:\b(?:CANCELL?ED|POSTPONED)\W*$)"
    );
    // "CANCELLED Tides of an inner sea"
    let is_stamped = text.starts_with("CANCEL") && text.contains(char::is_lowercase);
    is_stamped || cancellation.is_match(text)
}

/// "Cancelled?", above a column that says yes or no. `label` is folded.
pub fn is_label_of_cancelling(label: &str) -> bool {
    let word = label.trim_start_matches("is ");
    is_among(
        word,
        "cancelled canceled cancel postponed abgesagt annule cancelado cancelada 取消 中止 취소",
    )
}

/// Whether the words of a link to a paper only seem to cancel: "Cancelled: What ferries lose".
/// Someone who cancels a talk types that beside the link, or in capitals, or in brackets.
pub fn opens_title(words: &str) -> bool {
    pattern!(r"^(?:Cancell?ed|Postponed|Rescheduled)[:?!,] \S+ \S").is_match(words)
        && !closing_note().is_match(words)
}

/// A title without its note of cancellation.
pub fn without_cancellation(text: &str) -> String {
    let opening = pattern!(r"(?i)^\W*(?:cancell?ed|postponed)\s*(?:$|[^\w\s]+)");
    let rest = closing_note().replace(text, "");
    let rest = opening.replace(&rest, "");
    // Of "Cancelled (snow)", the opening bracket went with the word.
    let is_unopened = rest.len() < text.len() && !rest.contains('(');
    rest.trim().trim_end_matches(|c| is_unopened && c == ')').to_owned()
}

/// "cancelled due to illness", from "Tides (cancelled due to illness)". The word alone gives none.
pub fn reason_for_cancelling(text: &str) -> Option<&str> {
    let note = closing_note().find(text)?.as_str().trim_matches(|c: char| !c.is_alphanumeric());
    note.contains(' ').then_some(note)
}

/// " (cancelled due to illness)", " - postponed" or " CANCELLED", to the end of a title.
fn closing_note() -> &'static Regex {
    pattern!(
        r"(?i)[-–—(\[:,.]\s*(?:cancell?ed|postponed)(?:\W*$|(?:\s*[-–—:,;(]| (?:due|because|for|to|until|owing|as)\b).*)|(?-i: (?:CANCELL?ED|POSTPONED)\W*$)"
    )
}

/// "No meeting", which means a break whoever is listed beside it.
pub fn says_no_meeting(text: &str) -> bool {
    // "No meeting of minds" is a title.
    if text.contains("eeting of ") && !text.contains("eeting of the") {
        return false;
    }
    let in_other_languages = pattern!(
        r"(?ix) ^\W* (?:
            keine?\ (?:treffen|sitzung|seminar|vortrag|termin|meeting|journal\ club) | fällt\ aus
          | pas\ de\ (?:séance|réunion|séminaire|journal\ club|groupe\ de\ lecture) | relâche
          | (?:no\ hay|sin)\ (?:sesión|reunión|seminario|clase) | (?:sem|não\ há)\ (?:sessão|reunião|encontro)
          | nessun[ao]?\ (?:incontro|riunione|seminario) | geen\ (?:bijeenkomst|sessie|meeting)
          | нет\ (?:встречи|семинара) | семинара\ не\ будет
          | (?:本周|今週は?|\p{Han}{1,4}[节節])? (?:休会|休講|お?休み|暂停|暫停|停会|放假|无组会|休息) (?:一次|一周|です)? (?:$|\W)
          | (?:휴강|휴회|휴식|모임\ ?없음|세미나\ ?없음) (?:$|\W)
        )"
    );
    // "No lab meeting" or "No talk today", but not "No talk is cheap".
    let in_english = pattern!(
        r"(?ix) (?:^\W*|[-–—(\[:,.;]\s*|\b(?:so|be|is)\ ) no\ (?:
            (?:(?:lab|group|team)\ )?meetings?\b | (?-i:\p{Lu}+)\ (?:meeting|seminar)\W*$ | (?:reading|journal|paper)\ (?:group|club)\b
          | (?:session|seminar|colloquium|class|jc|talk|presentation|paper|group|club)s? \s* (?:$|[-–—(:.!)]|[,;]\s*$|,\ (?:only|join|see)\b|,?\s*(?:this|today|due|because|for|during|scheduled|planned|on)\b)
        )
        | \bthere\ (?:is|was|will\ be)\ no\ (?:[[:word:]]+\ ){0,2}(?:meeting|seminar|colloquium|talk|session)\b
        | ^\W*skipp(?:ed|ing)\W+(?:due\ to|because|this\ week)\b
        | ^\W*(?:unavailable|taking\ a\ break)\s*(?:$|[^\w\s])"
    );
    let is_not_held = listed!("status.not_held").has(&fold::words(text));
    is_not_held || in_other_languages.is_match(text) || in_english.is_match(text)
}

/// Whether a text says in any way that a meeting does not take place.
pub fn says_it_is_off(text: &str) -> bool {
    says_no_meeting(text) || says_cancelled(text) || names_holiday(text)
}

/// Words in place of a presenter that tell why nobody presents: "ACL deadline", "国庆节".
pub fn is_excuse(text: &str) -> bool {
    listed!("status.excuses").is_in(&fold::words(text)) || text.ends_with(['节', '節', '假'])
}

/// Whether a few words may say why there is no meeting, though they could be a title too.
pub fn hints_at_break(text: &str) -> bool {
    /// A reason has no more words.
    const MOST_WORDS: usize = 12;

    let words = vocabulary::folded(text);
    // "No seminar, Ida is at sea", "Skipping this one", "Enjoy the winter break"
    let in_english = pattern!(
        r"^no (?:\w+ ){0,2}(?:meeting|seminar|talk|session|club|group)s?\b|^(?:skipp(?:ed|ing)|cancell?ed|postponed)\b|\b(?:spring|summer|fall|autumn|winter|week|term|semester) break\b|\b(?:deadline|out of town)$"
    );
    // "NeurIPS 2021", where everyone has gone.
    let is_conference =
        known_venues::named(text.trim_end_matches(|c: char| c.is_numeric() || " '’".contains(c)))
            .is_some_and(|venue| venue.is_meeting);
    is_conference
        || listed!("status.reasons").has(&words)
        || words.split(' ').count() <= MOST_WORDS
            && (DAYS_OFF.is_in(&words) || in_english.is_match(&words))
}

/// The name of a holiday, at most with a reason. "How transformers break" is a title.
pub fn names_holiday(text: &str) -> bool {
    // "SEA & REEF break", "Mid-year holiday."
    if has_any_case(text, &["break", "holiday", "recess"]) && pattern!(r"^\W*(?:(?:\p{Lu}[\w'’-]*|&) ){1,3}(?:break|holidays?|recess)\W*$|(?i)^\W*(?:(?:spring|summer|fall|autumn|winter|reading|week|term|semester|holiday|mid) ){1,2}break(?: begins| starts)?\W*$").is_match(text)
    {
        return true;
    }
    // The reason goes: "(campus closed)", or what follows "break" in "break for the tide survey".
    let text = pattern!(r"\(.+\)|(?i:(holiday|break|skipped)(?: for | due to |\s*[-–—:] ).*)")
        .replace(text.trim_matches(['(', ')', ' ']), "$1");
    pattern!(
        r"(?x)^
        (?:(?:spring|summer|fall|autumn|winter|mid|term|semester|midterm|exams?|public|bank|national|university|conference|lunar|chinese|end\ of|happy)\ )*
        (?:
            (?:easter|christmas|xmas|thanksgiving|new\ years?(?:\ day|\ eve)?|good\ friday|holidays?
              |(?:labou?r|memorial|independence|presidents|veterans|mlk|may|ascension)\ day)
            (?:\ (?:break|holidays?|recess|week|vacation|monday))?
          | break | recess | vacation | hiatus | ferien | vacances | vacaciones | vacanze | ferias | feriado | pause | adjourned | skip | skipped | off | week\ off | (?:reading|exams?|finals)\ week
        )(?:\ week|\ [0-9]{4})?(?:\ n\ ?a|\ none)?$"
    )
    .is_match(&fold::words(&text))
}
