//! Takes the secrets out of a text.

use super::contacts::{self, without_emails};
use super::policy::{Kind, Policy, Secret};
use super::{asides, lines, passcodes, sentences, tables, wrapped};
use crate::text::squeeze;

/// A text without its secrets, and what kinds of secret it had.
pub struct Sifted {
    pub text: String,
    pub secrets: Vec<Secret>,
}

impl Policy {
    /// Takes out of a text whatever is private in a text of its kind.
    pub fn sift(&self, text: &str, kind: Kind) -> Sifted {
        if !text.contains('\n') {
            return self.sift_as_typed(text, kind);
        }
        let mut whole = String::with_capacity(text.len());
        for run in wrapped::runs(text) {
            if self.wrapping_hides_secret(run, kind) {
                whole += &wrapped::joined(run);
            } else {
                whole += run;
            }
        }
        self.sift_as_typed(&whole, kind)
    }

    /// Whether a run of wrapped lines would lose other words as one line.
    fn wrapping_hides_secret(&self, run: &str, kind: Kind) -> bool {
        if !run.trim_end().contains('\n') {
            return false;
        }
        let as_one = self.sift_as_typed(&wrapped::joined(run), kind);
        !as_one.secrets.is_empty()
            && squeeze(&as_one.text) != squeeze(&self.sift_as_typed(run, kind).text)
    }

    fn sift_as_typed(&self, text: &str, kind: Kind) -> Sifted {
        let mut sifted = Sifted { text: text.to_owned(), secrets: Vec::new() };
        if text.is_empty() {
            return sifted;
        }
        if matches!(kind, Kind::Notes | Kind::Page | Kind::HandWritten) {
            // Lines go first, so that a table under "Attendance" goes whole.
            sifted.text = lines::without_private(&sifted.text, self, kind, &mut sifted.secrets);
            sifted.text = tables::without_private(&sifted.text, self, kind, &mut sifted.secrets);
        }
        if kind == Kind::Title {
            sifted.text = asides::title_without(text, self, &mut sifted.secrets);
        }
        if !self.attendees && !matches!(kind, Kind::Address | Kind::Page | Kind::HandWritten) {
            let rest = sentences::without_absence(&sifted.text, kind == Kind::Title);
            sifted.keep(rest, Secret::Attendees);
        }
        if !self.passwords {
            let rest = match kind {
                Kind::Title => passcodes::title_without_passwords(&sifted.text, self.stand_in()),
                Kind::Address => passcodes::link_without_password(&sifted.text),
                _ => passcodes::without_passwords(&sifted.text, self.stand_in()),
            };
            sifted.keep(rest, Secret::Password);
        }
        if !self.contacts && kind != Kind::HandWritten {
            let rest = match kind {
                Kind::Address => without_emails(&sifted.text),
                _ => contacts::without_contacts(&sifted.text, self.stand_in()),
            };
            sifted.keep(rest, Secret::Contact);
        }
        sifted
    }

    /// For copies and messages. What is published passes `resolve/public.rs` instead.
    pub fn scrub(&self, text: &str) -> String {
        self.sift(text, Kind::Notes).text
    }

    /// As [`Self::scrub`], but sparing a title that is about passwords or grades.
    pub fn scrub_title(&self, title: &str) -> String {
        self.sift(title, Kind::Title).text
    }
}

impl Sifted {
    /// Keeps only `rest` of the text. If that is less, the text had this secret.
    fn keep(&mut self, rest: String, secret: Secret) {
        if rest != self.text {
            self.secrets.push(secret);
            self.text = rest;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_secret_goes_whatever_stands_around_it(
            before in "[a-zé网 ,.*(]{0,20}",
            secret in select(vec!["hush@lab.example", r"hush\@lab.example", "hush&#64;lab.example", "hush＠lab.example", "Passcode: hush", "https://a.example/?pwd=hush", "密码：hush", "; Absent: hush"]),
            after in "[a-gé网 ,.*)\n]{0,20}",
        ) {
            let scrubbed = Policy::default().scrub(&format!("{before} {secret} {after}"));
            prop_assert_eq!(scrubbed.matches("hush").count(), before.matches("hush").count());
        }
    }
}
