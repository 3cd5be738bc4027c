//! The command line.

use std::ops::Range;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use jiff::civil::Date;

use crate::config::{BaseUrl, Day, Hours, Minutes, Zone};
use crate::render::chat::Service;

/// Makes a reading group's site from the files it already has
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:\n  paperclub init my-club\n  paperclub serve my-club --open"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write the site; never uses the network
    #[command(after_help = "Examples:\n  \
            paperclub build\n  \
            paperclub build --strict --base-url https://lab.example/club/")]
    Build(Build),
    /// Build the site, and push it to the branch that GitHub Pages serves
    #[command(after_help = "Examples:\n  \
            paperclub publish\n  \
            paperclub publish --remote lab --branch site --strict")]
    Publish(Publish),
    /// Preview the site with live reload, and review how the files were read
    #[command(after_help = "Examples:\n  \
            paperclub serve --open\n  \
            paperclub serve ../reading-group --port 8080")]
    Serve(Serve),
    /// Rebuild the site on disk at every change
    #[command(
        after_help = "Examples:\n  paperclub watch\n  paperclub watch --output ../www --poll"
    )]
    Watch(Watch),
    /// List every problem; exits with 1 on a warning too
    #[command(after_help = "Examples:\n  paperclub check\n  paperclub check --list --suggest")]
    Check(Check),
    /// Tell how each file was read and why, and what was withheld
    #[command(after_help = "Examples:\n  paperclub explain\n  paperclub explain README.md _posts")]
    Explain(Explain),
    /// Correct one session; similar entries are corrected too
    #[command(after_help = "Examples:\n  \
            paperclub correct --date 2027-01-12 --title \"Tides\" --presenter \"Ida Marn\"\n  \
            paperclub correct --date 2027-01-12 --was 2026-01-12\n  \
            paperclub correct --date 2027-01-19 --drop\n  \
            paperclub correct --schedule \"talks/*.txt\"")]
    Correct(Correct),
    /// Write all sessions as one table with their notes, and read that from now on
    #[command(
        after_help = "Examples:\n  paperclub convert --dry-run\n  paperclub convert --format csv"
    )]
    Convert(Convert),
    /// Print what the schedule reader goes by, for fitting its weights
    #[command(hide = true)]
    Signs(Signs),
    /// Print the catalog
    #[command(after_help = "Examples:\n  \
            paperclub export --format bibtex > library.bib\n  \
            paperclub export zotero.ris dblp.bib --format csv\n  \
            paperclub export --format ics --from 2027-01-01 --to 2027-07-01")]
    Export(Export),
    /// Start a site, in a new folder or in one that has a schedule; overwrites nothing
    #[command(after_help = "Examples:\n  \
            paperclub init\n  \
            paperclub init club --title \"Systems reading group\" --day Tuesday --time 16:00")]
    Init(Init),
    /// Save a paper's record, and schedule or suggest it
    #[command(after_help = "Examples:\n  \
            paperclub add 10.1109/icpp.2010.54\n  \
            paperclub add https://arxiv.org/abs/1706.03762 --date 2027-02-02 --presenter NAME")]
    Add(Add),
    /// Look up the papers that have no record, and download [[remote]] files
    #[command(after_help = "Examples:\n  paperclub fetch\n  paperclub fetch --refresh")]
    Fetch(Fetch),
    /// Add a term's slots to the schedule, and give them to the members in turn
    #[command(after_help = "Examples:\n  \
            paperclub plan --weeks 12 --dry-run\n  \
            paperclub plan --from 2027-01-12 --until 2027-04-27 --every 2\n  \
            paperclub plan --list basics")]
    Plan(Plan),
    /// Print the next session for e-mail, or post it to a chat
    #[command(after_help = "Examples:\n  \
            paperclub announce\n  \
            paperclub announce --date 2027-02-02 --markdown\n  \
            paperclub announce --days-ahead 1 --post slack")]
    Announce(Announce),
    /// Print a shell's completion script
    #[command(after_help = "Examples:\n  \
            source <(paperclub completions bash)\n  \
            paperclub completions fish > ~/.config/fish/completions/paperclub.fish")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Site {
    /// The site's folder [default: the nearest one with a site.toml, else this one]
    pub site: Option<PathBuf>,
    #[command(flatten)]
    pub today: Today,
}

#[derive(Args)]
pub struct Today {
    /// Use this as today's date
    #[arg(long = "today", id = "today", value_name = "DATE", value_parser = date)]
    pub date: Option<Date>,
}

#[derive(Args)]
pub struct Reporting {
    /// List every warning, not five of each kind
    #[arg(long)]
    pub all_warnings: bool,
    /// Print the time that each stage took
    #[arg(long)]
    pub timings: bool,
}

#[derive(Args)]
pub struct Destination {
    /// Where to write the site [default: public]
    #[arg(long, short, value_name = "DIR")]
    pub output: Option<PathBuf>,
    /// The address that the site will have
    #[arg(long, value_name = "URL")]
    pub base_url: Option<BaseUrl>,
}

#[derive(Args)]
pub struct Build {
    #[command(flatten)]
    pub site: Site,
    #[command(flatten)]
    pub destination: Destination,
    /// Fail on a warning, and write nothing
    #[arg(long)]
    pub strict: bool,
    /// Leave paperclub.lock as it is
    #[arg(long)]
    pub frozen: bool,
    /// A copy of the published site; fail, as `publish` does, if this build would lose its sessions
    #[arg(long, value_name = "DIR")]
    pub published: Option<PathBuf>,
    /// With --published, build even if sessions would be lost
    #[arg(long, requires = "published")]
    pub force: bool,
    #[command(flatten)]
    pub reporting: Reporting,
}

#[derive(Args)]
pub struct Publish {
    #[command(flatten)]
    pub site: Site,
    /// The git remote to push to
    #[arg(long, value_name = "NAME", default_value = "origin")]
    pub remote: String,
    /// The branch there, which holds the built site alone
    #[arg(long, value_name = "NAME", default_value = "gh-pages")]
    pub branch: String,
    /// The address that the site will have [default: `base_url`, else from a CNAME or the remote]
    #[arg(long, value_name = "URL")]
    pub base_url: Option<BaseUrl>,
    /// Fail on a warning, and push nothing
    #[arg(long)]
    pub strict: bool,
    /// Leave paperclub.lock as it is
    #[arg(long)]
    pub frozen: bool,
    /// Publish even if that loses sessions, others' commits, hand edits or another site's pages
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Watching {
    /// Look for changes at intervals, where the system reports none (network drives, containers)
    #[arg(long)]
    pub poll: bool,
    #[command(flatten)]
    pub reporting: Reporting,
}

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    pub site: Site,
    /// The port on 127.0.0.1; 0 picks any [default: 4100, or the next free one]
    #[arg(long, short, value_name = "N")]
    pub port: Option<u16>,
    /// Open the site in a browser
    #[arg(long)]
    pub open: bool,
    #[command(flatten)]
    pub watching: Watching,
}

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    pub site: Site,
    #[command(flatten)]
    pub destination: Destination,
    #[command(flatten)]
    pub watching: Watching,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub site: Site,
    /// Name every file that is used, and as what
    #[arg(long)]
    pub list: bool,
    /// List likely duplicates and ambiguous names, with the lines for site.toml
    #[arg(long)]
    pub suggest: bool,
}

#[derive(Args)]
pub struct Correct {
    #[command(flatten)]
    pub site: Site,
    #[command(flatten)]
    pub truth: Truth,
    /// Print what would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub site: Site,
    /// What to write the table as
    #[arg(long, short, default_value = "markdown")]
    pub format: TableFormat,
    /// Print the table, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Convert even if some sessions or addresses would change
    #[arg(long)]
    pub force: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TableFormat {
    #[value(alias = "md")]
    Markdown,
    Csv,
}

/// What the organiser says of one meeting, or of the files. The review page sends the same.
#[derive(Args, Clone, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Truth {
    /// The meeting's day; with nothing else, this confirms how it was read
    #[arg(long, value_parser = date, required_unless_present = "schedules")]
    pub date: Option<Date>,
    /// Its title, as your files have it; "" says that it has none
    #[arg(long, requires = "date")]
    pub title: Option<String>,
    /// Who presents; repeat it for several, or give "" for nobody
    #[arg(long = "presenter", value_name = "NAME", requires = "date")]
    pub presenters: Vec<String>,
    /// Such as 16:00 or 4-5pm
    #[arg(long, requires = "date")]
    pub time: Option<String>,
    /// Where it meets
    #[arg(long, requires = "date")]
    pub room: Option<String>,
    /// A link, an identifier, a title or @key; repeat it for several, or give "" for none
    #[arg(long = "paper", value_name = "REF", requires = "date")]
    pub papers: Vec<String>,
    /// Whether it takes place
    #[arg(long, requires = "date", value_parser = ["scheduled", "open", "cancelled", "break"])]
    pub status: Option<String>,
    /// The wrong date that the site shows now
    #[arg(long, value_name = "DATE", value_parser = date, requires = "date")]
    pub was: Option<Date>,
    /// Words of its title, its presenter or its file as it was read, if its day has several sessions
    #[arg(long, value_name = "WORDS", requires = "date")]
    pub which: Option<String>,
    /// There is no such meeting
    #[arg(long, requires = "date", conflicts_with_all = ["title", "presenters", "time", "room", "papers", "status", "was"])]
    pub drop: bool,
    /// With --drop: drop its whole list, table, calendar or folder
    #[arg(long, requires = "drop")]
    pub listing: bool,
    /// A file, folder or pattern that holds the schedule; only those in `schedules` are then read
    #[arg(long = "schedule", value_name = "PATH")]
    pub schedules: Vec<String>,
}

#[derive(Args)]
pub struct Signs {
    pub site: PathBuf,
    /// Print only the entries of these days
    #[arg(long = "day")]
    pub days: Vec<Date>,
    #[command(flatten)]
    pub today: Today,
}

#[derive(Args)]
pub struct Explain {
    /// A site, or files and folders in one [default: the nearest site]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub today: Today,
}

#[derive(Args)]
pub struct Export {
    /// A site, a folder, or files [default: the nearest site]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// What to print it as
    #[arg(long, short, default_value = "json")]
    pub format: Format,
    /// Only sessions on or after this day
    #[arg(long, value_name = "DATE", value_parser = date)]
    pub from: Option<Date>,
    /// Only sessions before this day
    #[arg(long, value_name = "DATE", value_parser = date)]
    pub to: Option<Date>,
    #[command(flatten)]
    pub today: Today,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Json,
    Bibtex,
    Ris,
    CslJson,
    Csv,
    Ics,
    Text,
}

#[derive(Args)]
pub struct Init {
    /// The folder, which need not exist
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// The group's name
    #[arg(long)]
    pub title: Option<String>,
    /// Such as Europe/Berlin [default: this computer's]
    #[arg(long, value_name = "ZONE")]
    pub timezone: Option<Zone>,
    /// The usual day of the week
    #[arg(long)]
    pub day: Option<Day>,
    /// The usual time
    #[arg(long)]
    pub time: Option<Hours>,
    /// The usual length
    #[arg(long, value_name = "MINUTES")]
    pub duration: Option<Minutes>,
    /// The usual room
    #[arg(long, alias = "location")]
    pub room: Option<String>,
    /// The public https URL of the git repository from which the workflow installs paperclub
    #[arg(long, value_name = "URL", value_parser = plain_word)]
    pub install_from: Option<String>,
    /// The tag or commit there
    #[arg(long, value_name = "REV", value_parser = plain_word, default_value = concat!("v", env!("CARGO_PKG_VERSION")))]
    pub install_rev: String,
    #[command(flatten)]
    pub today: Today,
}

#[derive(Args)]
pub struct Add {
    /// A DOI, arXiv id, PMID or URL
    #[arg(value_name = "REF", required = true)]
    pub references: Vec<String>,
    /// The site's folder [default: the nearest one with a site.toml, else this one]
    #[arg(long, value_name = "DIR")]
    pub site: Option<PathBuf>,
    /// The session's day; without one, the paper is a suggestion
    #[arg(long, value_parser = date)]
    pub date: Option<Date>,
    /// Who presents it, or who suggests it
    #[arg(long, value_name = "NAME")]
    pub presenter: Option<String>,
    /// Add the link under this title, and look nothing up
    #[arg(long)]
    pub title: Option<String>,
    #[command(flatten)]
    pub today: Today,
}

#[derive(Args)]
pub struct Fetch {
    #[command(flatten)]
    pub site: Site,
    /// Download the saved records again too
    #[arg(long)]
    pub refresh: bool,
    /// Save a [[remote]] even if it has become empty
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Plan {
    #[command(flatten)]
    pub site: Site,
    /// The term's first day [default: the day after the table's last row, or today]
    #[arg(long, value_name = "DATE", value_parser = date)]
    pub from: Option<Date>,
    /// The term's last day
    #[arg(long, alias = "to", value_name = "DATE", value_parser = date, conflicts_with = "weeks")]
    pub until: Option<Date>,
    /// The term's length
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u8).range(1..=156))]
    pub weeks: u8,
    /// Meet every N weeks
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=52))]
    pub every: u8,
    /// The day of the week [default: `day` under [meeting]]
    #[arg(long)]
    pub day: Option<Day>,
    /// Give the slots the unread papers of this reading list, in its order
    #[arg(long, value_name = "NAME")]
    pub list: Option<String>,
    /// Print the slots, and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Announce {
    #[command(flatten)]
    pub site: Site,
    /// Announce this day, not the next session
    #[arg(long, value_parser = date)]
    pub date: Option<Date>,
    /// Announce the day that is N days away, and nothing if it has no session
    #[arg(long, value_name = "N", conflicts_with = "date")]
    pub days_ahead: Option<u8>,
    /// Print Markdown
    #[arg(long, conflicts_with = "post")]
    pub markdown: bool,
    /// Send it to the webhook in PAPERCLUB_WEBHOOK_URL
    #[arg(long, value_name = "CHAT", ignore_case = true)]
    pub post: Option<Service>,
    /// The site's address, for the link to the session [default: `base_url`, else from `repository`]
    #[arg(long, value_name = "URL")]
    pub base_url: Option<BaseUrl>,
}

fn date(text: &str) -> Result<Date, &'static str> {
    const PLAUSIBLE_YEARS: Range<i16> = 1000..3000;
    match text.parse::<Date>() {
        Ok(date) if PLAUSIBLE_YEARS.contains(&date.year()) => Ok(date),
        _ => Err("write a day of the calendar as YYYY-MM-DD"),
    }
}

/// It goes into a workflow file, where quotes and `${{` would mean something else.
fn plain_word(text: &str) -> Result<String, &'static str> {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_.:/@+~%".contains(c));
    if is_plain {
        Ok(text.to_owned())
    } else {
        Err("use letters, digits and - _ . : / @ + ~ % only")
    }
}
