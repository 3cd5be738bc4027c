//! Joins an abbreviated name to a fuller one, when exactly one fits and there is evidence.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Cluster;
use crate::model::{Mention, Paper, is_initial};
use crate::text::is_among;

/// With fewer people than this, no family name can be called rare.
const LARGE_LIBRARY: usize = 1_000;
/// A family name is rare if at most this many names in a large library have it.
const RARE: usize = 6;
/// Sharing a paper this large says nothing about knowing each other.
const CONSORTIUM: usize = 50;
/// The most candidates that a page lists.
const CANDIDATES: usize = 8;
/// The most names that are compared with one, which keeps common names from being quadratic.
const COMPARISONS: usize = 400;
/// Family names that are never rare, however few of their bearers a library has.
const COMMON: &str = "wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he lin gao luo \
    kim lee park choi nguyen tran singh kumar smith";

pub fn root(clusters: &[Cluster], mut at: usize) -> usize {
    while let Some(next) = clusters[at].joined {
        at = next;
    }
    at
}

pub fn join(clusters: &mut [Cluster], cluster_of: &[Vec<usize>], papers: &[Paper]) {
    let mut families: FxHashMap<&str, Vec<(&Mention, usize)>> =
        FxHashMap::with_capacity_and_hasher(clusters.len() / 2, Default::default());
    for (at, cluster) in clusters.iter().enumerate() {
        let name = cluster.fullest.0;
        if !name.name.is_group && !name.name.given.is_empty() {
            families.entry(name.last_word()).or_default().push((name, at));
        }
    }
    let mut questions = Vec::new();
    for (family, mut bearers) in families.into_iter().filter(|(_, bearers)| bearers.len() > 1) {
        bearers.sort_unstable_by_key(|(name, at)| (name.words(), *at));
        let is_rare =
            bearers.len() <= RARE && clusters.len() >= LARGE_LIBRARY && !is_among(family, COMMON);
        for &(short, at) in &bearers {
            let first = short.first_word();
            let start = bearers.partition_point(|(name, _)| name.words() < first);
            let neighbours =
                bearers[start..].iter().take_while(|(name, _)| name.words().starts_with(first));
            let mut compared = 0;
            let fits = neighbours
                .inspect(|_| compared += 1)
                .take(COMPARISONS)
                .filter_map(|(full, other)| Some((*other, fit(short, full)?)));
            let fits: Vec<(usize, Fit)> = fits.collect();
            if !fits.is_empty() {
                questions.push(Question {
                    at,
                    short,
                    fits,
                    is_rare,
                    is_complete: compared < COMPARISONS,
                });
            }
        }
    }
    // Fuller names first, so that "O. Brell" finds "Odo Brell" and "Odo T. Brell" already joined.
    questions.sort_by_cached_key(|question| {
        (std::cmp::Reverse(question.short.fullness().0), question.at)
    });
    for question in questions {
        answer(&question, clusters, cluster_of, papers);
    }
}

struct Question<'a> {
    at: usize,
    short: &'a Mention,
    fits: Vec<(usize, Fit)>,
    is_rare: bool,
    /// Whether all the names that might fit were compared.
    is_complete: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// "O. Brell" or "Odo Brell" for "Odo T. Brell".
    Abbreviation,
    /// "Alex" for "Alexander" (not "Daniel" for "Daniela"), which only a shared co-author makes likely.
    Clipping,
}

fn fit(short: &Mention, full: &Mention) -> Option<Fit> {
    let suffixes_differ = !short.name.suffix.is_empty() && short.name.suffix != full.name.suffix;
    if short.fullness().0 >= full.fullness().0 || suffixes_differ {
        return None;
    }
    let stands_for =
        |part: &str, whole: &str| part == whole || is_initial(part) && whole.starts_with(part);
    let (mut parts, mut wholes) = (short.words().split(' '), full.words().split(' '));
    let (part, whole) = (parts.next()?, wholes.next()?);
    let (_, _) = (parts.next_back(), wholes.next_back());
    // "Wei" is not short for "Wei-Jun".
    let is_hyphenated = full.name.given.split(' ').next().is_some_and(|given| given.contains('-'));
    let drops_half = is_hyphenated && !is_initial(part) && parts.clone().next().is_none();
    let middles_fit = parts.all(|part| wholes.any(|whole| stands_for(part, whole)));
    match () {
        () if !middles_fit || drops_half => None,
        () if stands_for(part, whole) => Some(Fit::Abbreviation),
        () => (part.len() >= 3
            && whole.len() >= part.len() + 3
            && whole.starts_with(part)
            && full.last_word().len() > 5)
            .then_some(Fit::Clipping),
    }
}

fn answer(
    question: &Question,
    clusters: &mut [Cluster],
    cluster_of: &[Vec<usize>],
    papers: &[Paper],
) {
    let at = root(clusters, question.at);
    let mut fits: Vec<(usize, Fit)> =
        question.fits.iter().map(|(other, fit)| (root(clusters, *other), *fit)).collect();
    fits.sort_unstable();
    fits.dedup_by_key(|(other, _)| *other);
    fits.retain(|(other, _)| *other != at && could_be_one(&clusters[at], &clusters[*other]));
    if fits.iter().any(|(_, fit)| *fit == Fit::Abbreviation) {
        fits.retain(|(_, fit)| *fit == Fit::Abbreviation);
    }
    let co_authors = |cluster: usize| {
        let lists = clusters[cluster].authorships.iter().map(|authorship| authorship.paper.0);
        let lists = lists.filter(|paper| papers[*paper].work.authors.len() <= CONSORTIUM);
        lists.flat_map(|paper| &cluster_of[paper]).map(|other| root(clusters, *other))
    };
    let has_evidence = |other: usize, fit: Fit| {
        let two_initials_agree = question.short.words().split(' ').count()
            > 1 + question.short.name.family.split([' ', '-']).count();
        fit == Fit::Abbreviation && (two_initials_agree || question.is_rare) || {
            // A source that abbreviates one name abbreviates the co-authors' too.
            let outline = |author: usize| {
                let name = clusters[author].fullest.0;
                let is_telling = !is_among(name.last_word(), COMMON)
                    && name.last_word() != question.short.last_word();
                if is_telling {
                    Ok((name.last_word(), name.words().chars().next()))
                } else {
                    Err(author)
                }
            };
            let known: FxHashSet<_> = co_authors(at).map(outline).collect();
            co_authors(other).any(|author| known.contains(&outline(author)))
        }
    };
    match fits[..] {
        [(other, fit)] if question.is_complete && has_evidence(other, fit) => {
            let (authorships, orcid, rule) = (
                std::mem::take(&mut clusters[at].authorships),
                clusters[at].orcid,
                clusters[at].rule,
            );
            clusters[at].joined = Some(other);
            let kept = &mut clusters[other];
            kept.authorships.extend(authorships);
            kept.authorships.sort();
            (kept.orcid, kept.rule) = (kept.orcid.or(orcid), kept.rule.or(rule));
        }
        _ => {
            let likely = fits.iter().filter(|(_, fit)| *fit == Fit::Abbreviation);
            clusters[at].candidates = likely.map(|(other, _)| *other).take(CANDIDATES).collect();
        }
    }
}

fn could_be_one(short: &Cluster, full: &Cluster) -> bool {
    let shares_paper = || {
        short.authorships.iter().any(|mine| {
            full.authorships.binary_search_by_key(&mine.paper, |theirs| theirs.paper).is_ok()
        })
    };
    // A name that `site.toml` lists is settled.
    short.rule.is_none() && (short.orcid.is_none() || full.orcid.is_none()) && !shares_paper()
}
