//! An invented library, the same at every run, with about 2.7 authors' pages a paper.

pub struct Paper {
    pub key: String,
    pub title: String,
    pub authors: Vec<String>,
    pub venue: String,
    pub year: usize,
}

impl Paper {
    pub fn bibtex(&self) -> String {
        let Self { key, title, venue, year, .. } = self;
        format!(
            "@inproceedings{{{key},\n  author = {{{}}},\n  title = {{{title}}},\n  booktitle = {{Proceedings of the {year} {venue}, \
             May 1-5, {year}, Bergen, Norway}},\n  pages = {{1--12}},\n  year = {{{year}}},\n  doi = {{10.5555/{key}}}\n}}\n\n",
            self.authors.join(" and ")
        )
    }
}

/// A pronounceable word that is different for each number.
fn word(mut number: usize) -> String {
    let mut word = String::new();
    while word.len() < 4 || number > 0 {
        word.extend([b"bdfgklmnprstvz"[number % 14], b"aeiou"[number / 14 % 5]].map(char::from));
        number /= 70;
    }
    word[..1].to_uppercase() + &word[1..]
}

pub fn generate(count: usize) -> Vec<Paper> {
    let mut state = 1_u64;
    let mut below = move |limit: usize| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    let paper = |number: usize| {
        let title = (0..6 + below(6)).map(|_| word(below(20_000))).collect::<Vec<_>>().join(" ");
        let author = |_| {
            // Some people write much, and some family names are common.
            let busiest = below(9 * count) + 1;
            let person = below(busiest);
            format!(
                "{} {}",
                word(person),
                word(if person % 3 == 0 { person % 20 } else { person / 2 })
            )
        };
        let authors = (0..2 + number % 5).map(author).collect();
        let venue = format!("Conference on {} Systems", word(below(15)));
        Paper { key: format!("p{number}"), title, authors, venue, year: 2000 + below(25) }
    };
    (0..count).map(paper).collect()
}
