//! Sorting by a number. One compiled sort serves every item type, which keeps the page small.

/// The indices of `keys` from the least key to the greatest. Equal keys keep their order.
#[inline(never)]
pub fn ascending(keys: &[f64]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..keys.len()).collect();
    indices.sort_unstable_by(|&a, &b| keys[a].total_cmp(&keys[b]).then(a.cmp(&b)));
    indices
}

/// Sorts `items` from the least key to the greatest. Equal keys keep their order.
pub fn sort_by_key<T: Clone>(items: &mut Vec<T>, key: impl Fn(&T) -> f64) {
    let keys: Vec<f64> = items.iter().map(key).collect();
    *items = ascending(&keys).into_iter().map(|index| items[index].clone()).collect();
}
