//! A table of fitted weights. A sign is a name with up to two details.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// What each sign counts for in `N` decisions. Signs are kept as digests, because comparing their
/// words would be much of the time that a long schedule takes.
pub struct Weights<const N: usize>(FxHashMap<u64, [f32; N]>);

fn digest(sign: &[&str; 3]) -> u64 {
    let mut digest = 0;
    for part in sign {
        digest = xxh3_64_with_seed(part.as_bytes(), digest);
    }
    digest
}

impl<const N: usize> Weights<N> {
    /// Each row has a sign's three parts and its weights, parted by tabs.
    pub fn parse(table: &'static str) -> Self {
        let mut weights = FxHashMap::default();
        for row in table.lines().filter(|row| !row.starts_with('#')) {
            let mut cells = row.split('\t');
            let sign = std::array::from_fn(|_| cells.next().unwrap_or_default());
            let mut numbers = cells.map(|cell| cell.parse().unwrap_or_default());
            let row = std::array::from_fn(|_| numbers.next().unwrap_or_default());
            weights.insert(digest(&sign), row);
        }
        Self(weights)
    }

    pub fn of(&self, sign: &[&str; 3]) -> [f32; N] {
        self.0.get(&digest(sign)).copied().unwrap_or([0.0; N])
    }

    pub fn sum(&self, signs: &[[&str; 3]]) -> [f32; N] {
        let mut sum = [0.0; N];
        for sign in signs {
            for (total, weight) in sum.iter_mut().zip(self.of(sign)) {
                *total += weight;
            }
        }
        sum
    }
}
