//! The reasons for taking a listing and for passing it over, as `explain` gives them.

/// Why a listing is the schedule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    Named,
    Headers,
    Entries,
    Surroundings,
    Rhythm,
    /// It is no schedule, but is about a meeting that one has.
    KnownMeeting,
}

impl Ground {
    pub fn words(self) -> &'static str {
        match self {
            Self::Named => "site.toml names it",
            Self::Headers => "its headers say so",
            Self::Entries => "most entries name a paper or a presenter",
            Self::Surroundings => "its heading or its path speaks of meetings",
            Self::Rhythm => "its dates recur as a group's do",
            Self::KnownMeeting => "it is about a meeting in the schedule",
        }
    }
}

/// Why a listing is no schedule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Objection {
    /// It stands under "News", "Deadlines" or the like.
    Surroundings,
    /// It has a label such as "Amount" or "Grade".
    Label,
    /// It lists grades, attendance, leave or one-to-ones.
    Register,
    PublicationDates,
    /// It has no dates, and lists what a lab wrote.
    OwnWork,
    /// It lists meetings by their week or their hour, but has no dates.
    Undated,
    /// It has no dates, and stands in a file that is neither published nor called a list.
    InNotes,
    /// Its "dates" are the numbers of chapters.
    Numbering,
    TooLittle,
    /// It has only the look of a schedule, in a file that may be private.
    Unannounced,
    /// `schedules` names other files.
    NotNamed,
    /// The rest of its folder are sessions, but it has too little in common with them.
    UnlikeTheRest,
    /// Its entries tell news, whatever it stands under.
    News,
    /// It has only the look of a schedule, and the site has a plain one.
    BesideSchedule,
    /// Another generator made it, from sources that were read.
    Output,
    /// The order of its days and months is open.
    Order,
    /// A correction says that it is no schedule.
    Dropped,
    /// `convert` has copied it into a table.
    Converted,
}

impl Objection {
    pub fn words(self) -> &'static str {
        match self {
            Self::Surroundings => {
                "they stand under a heading or in a file such as “News”, “Deadlines” or “Members”"
            }
            Self::Label => "they have labels such as “Amount”, which a schedule does not have",
            Self::Register => {
                "the heading or the file’s name says that they are grades or absences"
            }
            Self::PublicationDates => "their dates are the papers' dates of publication",
            Self::OwnWork => "they look like a lab's own publications",
            Self::Undated => "they look like meetings, but have no dates",
            Self::InNotes => "their file is not published, and nothing calls them suggestions",
            Self::Numbering => "their dates look like the numbers of sections",
            Self::TooLittle => "too few of them name a paper, a talk or a presenter",
            Self::Unannounced => "nothing says that they are meetings, and they may be private",
            Self::NotNamed => "`schedules` does not name them",
            Self::UnlikeTheRest => "they name no presenter, and no schedule lists their days",
            Self::Output => "another generator made this page from the schedule",
            Self::Order => "the order of day and month is not clear",
            Self::Dropped => "a correction in site.toml drops them",
            Self::Converted => "`convert` has copied them into a table",
            Self::News => "they read like news",
            Self::BesideSchedule => {
                "the schedule is elsewhere, and nothing here says that they are meetings"
            }
        }
    }
}
