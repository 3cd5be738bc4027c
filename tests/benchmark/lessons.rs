//! Writes out the lessons that are templates, with the titles and names of real groups.

use regex::{Captures, Regex};

/// How much one entry of a template counts, beside one of a real group.
const IMPORTANCE: f32 = 0.15;
/// The lengths of the listings that a template is written as, in turn.
const LENGTHS: [usize; 7] = [2, 6, 4, 9, 1, 5, 8];
/// Fewer people than entries take turns, unless all are guests.
const MEMBERS: usize = 5;

/// Titles whose words are no English ones, and so look like names. Few real groups have such.
const UNKNOWN_TITLES: [&str; 16] = [
    "Küstennahe Strömungen",
    "Écologie des Estuaires",
    "Kriging",
    "Gannets",
    "Historia del Golfo Norte",
    "Friesische Deiche",
    "Puffin Diets",
    "Neue Karten Grönlands",
    "Dinâmica das Marés",
    "Kleine Geschichte der Seefahrt",
    "Corrientes Marinas",
    "Whelk Larvae",
    "Le Littoral Breton",
    "Wandernde Dünen",
    "Lagune e Barene",
    "Aves del Pacífico Sur",
];

/// What the templates are filled with.
#[derive(Default)]
pub struct Words {
    titles: Vec<String>,
    /// Each is a given name and a family name.
    names: Vec<String>,
}

impl Words {
    /// Keeps a title or a name, unless it has marks that a template could have added.
    pub fn add(&mut self, role: usize, words: &str) {
        let is_plain = words.chars().all(|c| c.is_alphanumeric() || " -:,?".contains(c))
            && words.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
            && ["  ", " - ", " by ", "20"].iter().all(|mark| !words.contains(mark));
        let capitalised = |word: &&str| word.starts_with(char::is_uppercase) && word.len() > 1;
        let is_full_name = words.split(' ').count() == 2
            && words.split(' ').filter(capitalised).count() == 2
            && !words.contains([':', ',']);
        let kept = if role == 0 { &mut self.titles } else { &mut self.names };
        if is_plain && (role == 0 || is_full_name) && !kept.iter().any(|known| known == words) {
            kept.push(words.to_owned());
        }
    }
}

/// Gives the same numbers on every run.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = xxhash_rust::xxh3::xxh3_64(&self.0.to_le_bytes());
        (self.0 % limit as u64) as usize
    }

    fn one_of<'a>(&mut self, all: &'a [String]) -> &'a str {
        &all[self.below(all.len())]
    }
}

/// The sites that a lesson stands for, each with how much one of its entries counts. The more
/// choices a template has, the more often it is written out.
pub fn written_out(lesson: &str, seed: usize, words: &Words) -> Vec<(String, f32)> {
    if !lesson.contains("DAY") {
        return vec![(lesson.to_owned(), 2.0)];
    }
    let mut dice = Dice(seed as u64);
    let choice = Regex::new(r"\{([^{}]*)\}").unwrap();
    let mut sites = Vec::new();
    for turn in 0..LENGTHS.len() + 2 * lesson.matches('¦').count() {
        let template = choice.replace_all(lesson, |found: &Captures| {
            let choices: Vec<&str> = found[1].split('¦').collect();
            choices[dice.below(choices.len())].to_owned()
        });
        let site = listing(&template, LENGTHS[turn % LENGTHS.len()], words, &mut dice);
        sites.push((site, IMPORTANCE));
    }
    sites
}

/// All that stands above the first line with "DAY" is written once, and the rest for each entry.
fn listing(template: &str, entries: usize, words: &Words, dice: &mut Dice) -> String {
    let first_day = template.find("DAY").unwrap();
    let (head, entry) =
        template.split_at(template[..first_day].rfind('\n').map_or(0, |end| end + 1));
    let has_first_names = dice.below(3) == 0;
    let people = if has_first_names || dice.below(2) == 0 { MEMBERS } else { entries };
    let names: Vec<&str> = (0..people).map(|_| dice.one_of(&words.names)).collect();
    let unknown = UNKNOWN_TITLES.map(str::to_owned);
    let titles = if dice.below(4) == 0 { &unknown[..] } else { &words.titles };
    let first_title = dice.below(titles.len());
    let mut text = head.to_owned();
    for week in 0..entries {
        let day = jiff::civil::date(2025, 3, 4) + jiff::Span::new().weeks(week as i64);
        let name = names[week % people];
        let name = if has_first_names { name.split(' ').next().unwrap() } else { name };
        let own = filled(entry, words, dice).replace("NAME", &format!("⟪{name}⟫"));
        let own =
            own.replace("TITLE", &format!("⟦{}⟧", titles[(first_title + 7 * week) % titles.len()]));
        text += &own.replace("DAY", &day.to_string()).replace("COUNT", &(week + 1).to_string());
        // An entry that starts with a file's name is a file.
        if head.is_empty() {
            text.push('\u{c}');
        }
    }
    text
}

/// One entry, but for what its listing decides.
fn filled(entry: &str, words: &Words, dice: &mut Dice) -> String {
    let mut text = String::new();
    for (at, part) in entry.split(['⟨', '⟩']).enumerate() {
        if at % 2 == 0 || dice.below(3) == 0 {
            text += part;
        }
    }
    while text.contains("AUTHOR") || text.contains("FAMILY") {
        text = text.replacen("AUTHOR", dice.one_of(&words.names), 1);
        text = text.replacen("FAMILY", dice.one_of(&words.names).split(' ').nth(1).unwrap(), 1);
    }
    text.replace("YEAR", &(1995 + dice.below(30)).to_string())
        .replace(
            "VENUE",
            ["NeurIPS", "CVPR", "SOSP", "ACL", "Nature", "PNAS", "ICLR"][dice.below(7)],
        )
        .replace(
            "PLACE",
            ["MIT", "Oxford", "Coast Institute", "University of Skye", "Inria", "Google"]
                [dice.below(6)],
        )
        .replace("LINK", &format!("https://arxiv.org/abs/2102.0{}", 1000 + dice.below(9000)))
}
