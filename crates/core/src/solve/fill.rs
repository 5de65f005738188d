//! Counts the entries that elimination would fill in, without finding them (Gilbert, Ng and Peyton, 1994).
//!
//! A row of the factor has an entry in each column on the paths up the elimination tree from the row's own entries. So
//! each path is marked at its ends, and a column's length is the sum of the marks below it.

/// The entries below the diagonal in each column of the factor. An edge joins two nodes, numbered in their order of
/// elimination.
pub(super) fn column_lengths(size: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<u32> {
    let (mut earlier, mut later) = (vec![Vec::new(); size], vec![Vec::new(); size]);
    for (one, other) in edges.filter(|(one, other)| one != other) {
        earlier[one.max(other)].push(one.min(other));
        later[one.min(other)].push(one.max(other));
    }
    let parents = elimination_tree(&earlier);
    let mut marks = vec![0_i32; size];
    let mut latest_column = vec![None; size];
    let mut finished = Forest::new(size);
    for column in postorder(&parents) {
        for &row in &later[column] {
            // A row's first path runs up to the row, and each later one to where it meets the one before.
            let end = latest_column[row].replace(column).map_or(row, |before| finished.root(before));
            marks[column] += 1;
            marks[end] -= 1;
        }
        finished.above[column] = parents[column].unwrap_or(column);
    }
    add_upwards(&parents, &mut marks);
    marks.into_iter().map(i32::unsigned_abs).collect()
}

/// Each column's first row below the diagonal, which is always a later node.
fn elimination_tree(earlier: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut parents = vec![None; earlier.len()];
    let mut forest = Forest::new(earlier.len());
    for (row, columns) in earlier.iter().enumerate() {
        for &column in columns {
            let root = forest.root(column);
            if root != row {
                parents[root] = Some(row);
                forest.above[root] = row;
            }
        }
    }
    parents
}

/// The nodes, with each subtree together and its root last.
fn postorder(parents: &[Option<usize>]) -> Vec<usize> {
    let mut children = vec![Vec::new(); parents.len()];
    let mut waiting = Vec::new();
    for (node, parent) in parents.iter().enumerate() {
        parent.map_or(&mut waiting, |parent| &mut children[parent]).push(node);
    }
    let mut order = Vec::new();
    while let Some(node) = waiting.pop() {
        order.push(node);
        waiting.append(&mut children[node]);
    }
    order.reverse();
    order
}

fn add_upwards(parents: &[Option<usize>], sums: &mut [i32]) {
    for (node, &parent) in parents.iter().enumerate() {
        if let Some(parent) = parent {
            sums[parent] += sums[node];
        }
    }
}

/// Trees that only grow, and whose paths are shortened as they are walked. A root is above itself.
struct Forest {
    above: Vec<usize>,
}

impl Forest {
    fn new(size: usize) -> Self {
        Self { above: (0..size).collect() }
    }

    fn root(&mut self, mut node: usize) -> usize {
        while self.above[node] != node {
            self.above[node] = self.above[self.above[node]];
            node = self.above[node];
        }
        node
    }
}

#[cfg(test)]
mod tests {
    use super::column_lengths;
    use std::collections::BTreeSet;

    /// Eliminates each node in turn, joining all its later neighbours.
    fn by_eliminating(size: usize, edges: &[(usize, usize)]) -> Vec<u32> {
        let mut joined: BTreeSet<_> = edges.iter().flat_map(|&(one, other)| [(one, other), (other, one)]).collect();
        let mut lengths = Vec::new();
        for node in 0..size {
            let later: Vec<_> = (node + 1..size).filter(|&other| joined.contains(&(node, other))).collect();
            joined.extend(later.iter().flat_map(|&one| later.iter().map(move |&other| (one, other))));
            lengths.push(later.len() as u32);
        }
        lengths
    }

    #[test]
    fn counts_match_elimination_on_every_graph_of_six_nodes() {
        let pairs: Vec<_> = (0..6).flat_map(|one| (0..one).map(move |other| (one, other))).collect();
        for graph in 0..1_u32 << pairs.len() {
            let mut edges: Vec<_> =
                (0..).zip(&pairs).filter(|(bit, _)| graph >> bit & 1 == 1).map(|(_, &e)| e).collect();
            // A model may have an edge both ways, and one from a node to itself.
            edges.extend(edges.first().map(|&(one, other)| [(other, one), (one, one)]).into_iter().flatten());
            assert_eq!(column_lengths(6, edges.iter().copied()), by_eliminating(6, &edges), "{edges:?}");
        }
    }
}
