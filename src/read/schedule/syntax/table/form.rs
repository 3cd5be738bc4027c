//! The questions of a form, in which members suggest papers or vote for them.

use crate::privacy;
use crate::read::input::Options;
use crate::read::meaning::{FormPart, Meaning};
use crate::read::schedule::decided::{Decided, Reason};
use crate::read::schedule::meanings::{labels, words};
use crate::text::{fold, listed, pattern, vocabulary};

/// Whether a header is that of a form's answers: it has a maker's own columns, or asks for a vote.
pub fn is_form(headers: &[String], options: &Options) -> bool {
    let ballot = pattern!(r"^(?:which|what) .*(?:read next|prefer|vote)|^vote for |^your vote");
    for header in headers.iter().filter(|header| labels::mapped(header, options).is_none()) {
        let folded = vocabulary::folded(header);
        let is_makers = is_stamp(&folded) || folded == "respondent id" || folded == "response id";
        // "Heure de fin" is also when a meeting ends.
        if is_makers && (folded != "heure de fin" || headers[0] == "ID") || ballot.is_match(&folded)
        {
            return true;
        }
    }
    false
}

fn is_stamp(folded: &str) -> bool {
    listed!("form.time_of_answer").has(folded)
}

/// Whether the form's maker added a column, and no question was asked for it.
pub fn is_makers_column(header: &str) -> bool {
    let folded = vocabulary::folded(header);
    let others = pattern!(
        r"^(?:(?:\w+ )?id|(?:start|end|last modified) (?:time|date)(?: utc)?|startzeit|heure de debut)$"
    );
    is_stamp(&folded) || others.is_match(&folded) && folded != "paper id" && folded != "arxiv id"
}

/// Whether people sign up for a talk in a form. It must plainly ask for its date and its subject,
/// unless `[columns]` says which question is the date.
pub fn fills_schedule(headers: &[String], options: &Options) -> bool {
    let mut asks_date = false;
    let mut asks_subject = false;
    for question in headers.iter().filter(|header| !is_makers_column(header)) {
        match labels::of_key(question, options) {
            Some(Decided { value: Meaning::Date, because: Reason::Setting }) => return true,
            Some(Decided { value: Meaning::Date, .. }) => asks_date = true,
            _ => {}
        }
        match meaning(question, options) {
            Some(Meaning::Form(FormPart::Choice)) => return false,
            Some(Meaning::Paper | Meaning::Title | Meaning::Link) => asks_subject = true,
            _ => {}
        }
    }
    asks_date && asks_subject && !looks_back(headers, options)
}

/// Whether a form asks how a talk was, or who came.
fn looks_back(headers: &[String], options: &Options) -> bool {
    let question = pattern!(
        r"(?i)\b(?:feedback|rate|rating|how (?:was|did|would|useful|clear)|did you|attend(?:ed|ance)|absen\w+|missed|score|grade|student (?:id|number))\b"
    );
    // Beside a date, this asks who comes to a talk, and not who gives one.
    let reply = listed!("form.replies");
    let has_date = headers.iter().any(|header| {
        labels::of_key(header, options).is_some_and(|found| found.value == Meaning::Date)
    });
    let mut unmapped = headers.iter().filter(|header| labels::mapped(header, options).is_none());
    unmapped
        .any(|header| question.is_match(header) || has_date && reply.is_in(&fold::words(header)))
}

/// What each column holds. `None` for a form that asks something else, such as how a talk was.
pub fn columns(headers: &[String], options: &Options) -> Option<Vec<Decided<Meaning>>> {
    if looks_back(headers, options) {
        return None;
    }
    let mut columns = Vec::new();
    for question in headers {
        columns.push(match (labels::mapped(question, options), meaning(question, options)) {
            (Some(setting), _) => setting,
            (None, Some(column)) => Reason::Label.gives(column),
            (None, None) => Reason::Default.gives(Meaning::Ignore),
        });
    }
    let mut may_name = names_proposers(headers, &columns);
    for column in &mut columns {
        if column.value == Meaning::Proposer && column.because != Reason::Setting {
            // An answer has one proposer. Further names only tell namesakes apart.
            column.value =
                if may_name { Meaning::Proposer } else { Meaning::Form(FormPart::Voter) };
            may_name = false;
        }
    }
    let subjects = [Meaning::Form(FormPart::Choice), Meaning::Paper, Meaning::Title, Meaning::Link];
    columns.iter().any(|column| subjects.contains(&column.value)).then_some(columns)
}

/// Whether those who answer propose a paper of their own. A vote is secret, and so is a name of
/// which the form asks whether it may be shown.
fn names_proposers(headers: &[String], columns: &[Decided<Meaning>]) -> bool {
    let asks_consent = pattern!(
        r"(?i)anonym|\b(?:show|publish|display|list|credit)\w* .*\bname|\bname\b.* (?:shown|published|displayed|listed|public|private|confidential|named)\b|\bbe (?:named|credited)|\b(?:credit|name|mention) you\b"
    );
    let invites = listed!("form.inviting");
    let mut proposes = false;
    for (question, column) in headers.iter().zip(columns) {
        if column.value == Meaning::Form(FormPart::Choice) || asks_consent.is_match(question) {
            return false;
        }
        proposes |= match column.value {
            // Only someone who brings a paper is asked for these.
            Meaning::Link | Meaning::Authors => true,
            Meaning::Paper | Meaning::Title | Meaning::Proposer => {
                invites.is_inside(&vocabulary::folded(question))
                    || words::LINK.is_in(&vocabulary::folded(question))
            }
            _ => false,
        };
    }
    proposes
}

/// Questions are whole sentences, so their length does not speak against a word in them.
fn meaning(question: &str, options: &Options) -> Option<Meaning> {
    let folded = vocabulary::folded(question);
    let is_yes_or_no = listed!("form.yes_or_no").opens(&folded);
    let is_private = privacy::labels::secret_in(&folded).is_some() && !folded.contains("present")
        || labels::says_private(question, Meaning::Reason);
    if is_stamp(&folded) {
        Some(Meaning::Form(FormPart::Stamp))
    } else if question.ends_with(']') || folded.is_empty() || is_makers_column(question) {
        // A grid has a column for each of its rows, which it names in square brackets.
        None
    } else if asks_address(&folded) {
        Some(Meaning::Form(FormPart::Voter))
    } else if privacy::marks::is_label(question) {
        Some(Meaning::Mark)
    } else if is_yes_or_no || listed!("form.against").is_in(&folded) {
        None
    } else if asks_own_name(&folded) {
        Some(if is_private { Meaning::Form(FormPart::Voter) } else { Meaning::Proposer })
    } else if is_private {
        Some(Meaning::Ignore)
    } else if asks_for_person(&folded) {
        None
    } else if let Some(backing) = labels::of_backing(question, options) {
        match backing.value {
            Meaning::Votes => Some(Meaning::Form(FormPart::Choice)),
            reason if is_about_paper(&folded) => Some(reason),
            _ => None,
        }
    } else if asks_for_vote(&folded) {
        Some(Meaning::Form(FormPart::Choice))
    } else {
        part_of_suggestion(question, &folded, options)
    }
}

fn part_of_suggestion(question: &str, folded: &str, options: &Options) -> Option<Meaning> {
    if words::LINK.is_in(folded) && !words::TITLE.is_in(folded) {
        Some(Meaning::Link)
    } else if words::AUTHORS.is_in(folded) && !words::TITLE.is_in(folded) {
        Some(Meaning::Authors)
    } else if words::PAPER.is_in(folded) || folded.contains("we read") {
        Some(Meaning::Paper)
    } else {
        let column = labels::of_header(question, options)?.value;
        matches!(column, Meaning::Title | Meaning::Topics | Meaning::Description).then_some(column)
    }
}

/// Whether a folded question asks for what only one person has.
pub fn asks_address(folded: &str) -> bool {
    listed!("form.address").is_in(folded)
}

/// "Name", "What is your last name?", "Your name (for the paper vote)", "Suggested by"
fn asks_own_name(folded: &str) -> bool {
    let own = pattern!(
        r"(?x) ^(?:(?:first|last|full|given|family|recipient|user|display)\ )*(?:sur|nick|vor|nach)?name(?:$|\ (?:and|optional|will|for)\b)
        | \byour\ (?:(?:first|last|full|given|family)\ )?(?:(?:sur|nick)?name|initials)\b
        | ^who\ (?:are\ you|is\ (?:voting|suggesting|proposing))
        | ^(?:(?:submitted|suggested|proposed|nominated)\ by|proposer|submitter|voter|respondent|prenom)(?:\ name)?$"
    );
    let is_one_word =
        !folded.contains(' ') || folded.starts_with("dein ") || folded.starts_with("votre ");
    own.is_match(folded)
        || is_one_word && (labels::PERSON.is_in(folded) || words::PROPOSER.is_in(folded))
}

/// "Who should present the paper?", "Your supervisor's name", "Vote for the best speaker"
fn asks_for_person(folded: &str) -> bool {
    let is_of_paper = pattern!(
        r"(?:paper|article|author)s? names?|names? of (?:the |a |your )?(?:paper|article|author)|^who wrote"
    );
    let person = pattern!(
        r"^whom?\b|\b(?:names?|(?:speaker|presenter|leader|organi[sz]er|chair)s?$)|^(?:which|what) (?:\w+ )?(?:speaker|presenter|member|student|person)"
    );
    person.is_match(folded) && !is_of_paper.is_match(folded)
}

/// "Why?" or "Why should we read it?", but not "Why do you want to join the group?".
fn is_about_paper(folded: &str) -> bool {
    let refers = pattern!(
        r"\b(?:it|this(?: one)?$|read\w*|suggest\w*|propos\w*|recommend\w*|cho[io]\w+|pick\w*)\b"
    );
    // Only English is told apart.
    let is_sentence = folded.starts_with("why ") && folded.split(' ').count() > 3;
    !is_sentence || words::PAPER.is_in(folded) || refers.is_match(folded)
}

/// "Which paper should we read next?", but not "Pick a day" or "Which paper do you suggest?".
fn asks_for_vote(folded: &str) -> bool {
    let choice = listed!("form.choosing");
    let own = listed!("form.offering");
    let other_things = listed!("form.arrangements");
    let is_of_papers = words::PAPER.is_in(folded) || folded.contains(" read");
    let asks_which = folded.starts_with("which ") && is_of_papers && !own.is_in(folded);
    let asks_choice = words::VOTES.is_in(folded) || choice.is_in(folded) || asks_which;
    asks_choice && (is_of_papers || !other_things.is_in(folded))
}
