//! A long list, cut into numbered pages.

use tera::Value;

use super::draft::Draft;
use super::values::fields;
use crate::render::site::Site;
use crate::route::View;

/// So many pages on each side of the current one are linked.
const NEARBY: usize = 2;

/// Sets `pagination`, and returns the items of page `number`. `view` gives the list's page of each number.
pub(super) fn paginate<'a, T>(
    page: &mut Draft,
    items: &'a [T],
    per_page: usize,
    view: &dyn Fn(usize) -> View,
    number: usize,
) -> &'a [T] {
    let site = page.site;
    let count = items.len().div_ceil(per_page).max(1);
    let previous = if number > 1 { Some(url(site, view(number - 1))) } else { None };
    let next = if number < count { Some(url(site, view(number + 1))) } else { None };
    let pagination = fields! {
        number: number,
        count: count,
        previous: previous,
        next: next,
        pages: links(site, view, &linked_numbers(number, count)),
    };
    page.set("pagination", pagination);
    items.chunks(per_page).nth(number - 1).unwrap_or_default()
}

/// The first page, the last, and those around the current one, in order.
fn linked_numbers(current: usize, count: usize) -> Vec<usize> {
    let mut numbers = vec![1, count];
    numbers.extend(current.saturating_sub(NEARBY).max(1)..=count.min(current + NEARBY));
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// A link for each number, which tells whether pages were skipped before it.
fn links(site: &Site, view: &dyn Fn(usize) -> View, numbers: &[usize]) -> Vec<Value> {
    let mut links = Vec::new();
    let mut before = 0;
    for &number in numbers {
        links.push(fields! {
            number: number,
            url: url(site, view(number)),
            after_gap: before + 1 < number,
        });
        before = number;
    }
    links
}

fn url(site: &Site, view: View) -> String {
    site.map().url(&view).into_owned()
}
