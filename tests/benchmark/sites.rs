//! Sites of any size, each of which has much of one thing.

use std::fmt::Write;

/// Names and contents.
pub type Files = Vec<(String, String)>;

/// One of the things that a site can have many of.
pub struct Case {
    pub name: &'static str,
    /// The command that is timed.
    pub command: &'static str,
    /// How many there are in the smaller site.
    pub count: usize,
    pub files: Box<dyn Fn(usize) -> Files>,
}

/// `item` with its marks filled in for the number `n`.
fn filled(item: &str, n: usize, count: usize) -> String {
    // Four-week months keep the dates valid without a calendar.
    let date = format!("{}-{:02}-{:02}", 1970 + n / 336, 1 + n / 28 % 12, 1 + n % 28);
    let letters: String =
        n.to_string().bytes().map(|digit| (digit - b'0' + b'a') as char).collect();
    item.replace("<n>", &n.to_string())
        .replace("<other>", &((7 * n + 1) % count).to_string())
        .replace("<date>", &date)
        .replace("<digits>", &date.replace('-', ""))
        .replace("<name>", &format!("Ida Marn{letters}"))
        .replace("<title>", &format!("Tides of the {letters} sea"))
}

/// Each part is a file's name, its opening, an item to repeat and its end. A name with a mark
/// gives a file for each item.
fn case(
    name: &'static str,
    command: &'static str,
    count: usize,
    parts: &[[&'static str; 4]],
) -> Case {
    let parts = parts.to_vec();
    let files = move |count| parts.iter().flat_map(|part| files_of(*part, count)).collect();
    Case { name, command, count, files: Box::new(files) }
}

fn files_of([name, opening, item, end]: [&str; 4], count: usize) -> Files {
    if name.contains('<') {
        return (0..count).map(|n| (filled(name, n, count), filled(item, n, count))).collect();
    }
    let mut text = opening.to_owned();
    for n in 0..count {
        let _ = write!(text, "{}", filled(item, n, count));
    }
    vec![(name.to_owned(), text + end)]
}

const LIBRARY: [&str; 4] = [
    "content/a.bib",
    "",
    "@article{k<n>, title = {<title>}, author = {<name>}, year = 2021, doi = {10.5555/p<n>}}\n",
    "",
];
const HEADER: &str = "Date,Presenter,Paper\n";
const TABLE: [&str; 4] = ["content/a.csv", HEADER, "<date>,<name>,10.5555/p<n>\n", ""];

#[rustfmt::skip]
pub fn cases() -> Vec<Case> {
    vec![
        case("records", "build", 1000, &[LIBRARY]),
        case("record files", "build", 1000, &[["content/<n>.bib", "", LIBRARY[2], ""]]),
        case("authors of one paper", "build", 2000, &[["content/a.bib", "@article{k, title = {Tides}, author = {", "<name> and ", "Wen Luo}}"]]),
        case("papers of one author", "build", 1000, &[["content/a.bib", "", "@article{k<n>, title = {<title>}, author = {Ida Marn}, journal = {Journal of <title>}, keywords = {reef<n>}}\n", ""]]),
        case("like titles", "check --suggest", 1000, &[["content/a.bib", "", "@article{k<n>, title = {Tides of an inner sea}, author = {Ida Marn}, year = 2021, doi = {10.5555/p<n>}}\n", ""]]),
        case("notes with citations", "build", 1000, &[LIBRARY, ["content/n<n>.md", "", "---\nkey: k<n>\n---\n[@k<other>] [@10.5555/p<other>] [next](n<other>.md)\n", ""]]),
        case("linked pages", "build", 1000, &[["content/deep/n<n>.md", "", "# Page\n\n[next](n<other>.html) [gone](/nowhere<n>/) [file](f<n>.dat)\n", ""], ["content/deep/f<n>.dat", "", "x", ""]]),
        case("citations on one page", "build", 2000, &[LIBRARY, ["content/n.md", "", "See [@k<n>] and [@gone<n>].\n\n", ""]]),
        case("ignore files", "check", 2000, &[LIBRARY, ["content/d<n>/.gitignore", "", "*.tmp\n", ""]]),
        case("table", "build", 1000, &[TABLE]),
        case("table, planned", "plan --from 2027-01-12 --weeks 150 --dry-run", 1000, &[TABLE]),
        case("Markdown tables", "build", 1000, &[["content/a.md", "", "## Term <n>\n\n| Date | Presenter | Paper |\n|-|-|-|\n| <date> | Wen Luo | <title> |\n\n", ""]]),
        case("HTML table", "build", 1000, &[["talks.html", "<table><tr><th>Date<th>Speaker<th>Title", "<tr><td><date><td><name><td><title>\n", "</table>"]]),
        case("papers in one session", "build", 2000, &[["content/a.csv", HEADER, "2027-01-12,Ida Marn,10.5555/p<n>\n", ""]]),
        case("sessions on one day", "build", 1000, &[["content/a.csv", HEADER, "2027-01-12,<name>,<title>\n", ""]]),
        case("sessions of one paper", "build", 1000, &[["content/a.csv", HEADER, "<date>,<name>,10.5555/p\n", ""]]),
        case("cancelled sessions", "build", 1000, &[["content/a.csv", HEADER, "<date>,<name>,<title> (cancelled)\n", ""]]),
        case("dated items", "build", 1000, &[["content/a.md", "# Talks\n\n", "- <date>: [<title>](https://doi.org/10.5555/p<n>), led by <name>\n", ""]]),
        case("items on one day", "build", 1000, &[["content/a.md", "# Talks\n\n", "- 2027-01-12: [<title>](https://doi.org/10.5555/p<n>), led by <name>\n", ""]]),
        case("links in one item", "build", 2000, &[["content/a.md", "# Talks\n\n- 2027-01-05: Reefs, led by Wen Luo\n- 2027-01-12: Tides ", "[x](https://example.org/<n>) ", "\n"]]),
        case("dated headings", "build", 1000, &[["content/a.md", "", "## <date>\n\n**Paper:** 10.5555/p<n>\n**Presenter:** <name>\n\nWe doubted gauge <n>.\n\n", ""]]),
        case("lines under one heading", "build", 2000, &[["content/a.md", "## 2027-01-12\n\nPresenter: Ida Marn\n\n", "- Paper: [<title>](https://doi.org/10.5555/p<n>)\n", ""]]),
        case("Org headings", "build", 1000, &[["talks.org", "", "* <date>\nPaper: 10.5555/p<n>\nPresenter: <name>\n\n", ""]]),
        case("posts", "build", 1000, &[["_posts/<date>-talk.md", "", "---\ntitle: <title>\nspeaker: <name>\n---\nOn gauge <n>.\n", ""]]),
        case("dated notes", "build", 1000, &[TABLE, ["content/notes/<date>.md", "", "On gauge <n>.\n", ""]]),
        case("dated slides", "build", 1000, &[["talks/<date>/Tides <n>.pptx", "", "x", ""]]),
        case("YAML", "build", 1000, &[["talks.yml", "", "- date: <date>\n  speaker: <name>\n  title: <title>\n  slides: deck<n>.pdf\n", ""], ["decks/<n>/deck<n>.pdf", "", "%PDF", ""]]),
        case("TOML", "build", 1000, &[["talks.toml", "", "[[talks]]\ndate = '<date>'\nspeaker = '<name>'\ntitle = '<title>'\n", ""]]),
        case("script", "build", 1000, &[["talks.js", "const talks = [\n", "{date: '<date>', speaker: '<name>', title: '<title>'},\n", "];"]]),
        case("calendar", "build", 1000, &[LIBRARY, ["content/a.ics", "BEGIN:VCALENDAR\nVERSION:2.0\n", "BEGIN:VEVENT\nUID:u<n>\nDTSTART:<digits>T150000Z\nSUMMARY:<title>\nEND:VEVENT\n", "END:VCALENDAR\n"]]),
        case("one reading list", "build", 1000, &[LIBRARY, ["content/lists/a.md", "# Basics\n\n", "1. [@k<n>] - Start here.\n", ""]]),
        case("reading lists", "build", 1000, &[LIBRARY, ["content/lists/a<n>.md", "", "# List <n>\n\n1. 10.5555/p<n>\n2. 10.5555/p<other>\n", ""]]),
        case("suggestions", "build", 1000, &[["content/a.csv", "Paper,Proposer,Why\n", "10.5555/p<n>,<name>,Short\n10.5555/p0,<name>,Reason <n>\n", ""]]),
        case("ballot", "build", 1000, &[["content/a.csv", "Timestamp,Your name,Vote for a paper\n", "1/12/2027 10:00:00,<name>,\"<title>, Reefs at night\"\n", ""]]),
    ]
}
