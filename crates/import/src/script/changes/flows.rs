//! The graph of where values flow, and the search for a part of a variable that reaches a change.

use super::layers::Layer;
use std::collections::HashSet;

/// New containers around a value are counted this far, so that a loop which wraps it again comes to an end.
const MOST_WRAPPINGS: usize = 6;

/// A variable, or the value of an expression.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node(usize);

/// A value that shares nothing with any variable.
pub(super) const FRESH: Node = Node(usize::MAX);

/// How one value comes from another.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Same,
    /// It is put in a new container.
    Wrap,
    /// It is put in a new dictionary.
    WrapByKey,
    /// A subscript with this many indices that are not slices.
    Index(usize),
    /// What a loop over it gives, which for a dictionary is keys.
    Iterate,
    /// A new container with the same contents.
    Copy,
    /// NumPy shares an array's numbers, and copies anything else.
    View,
}

#[derive(Default)]
struct Links {
    onward: Vec<(Step, Node)>,
    /// What it is a subscript of.
    container: Option<Node>,
    /// The first statement that changes it in place.
    changed_at: Option<usize>,
}

#[derive(Default)]
pub(super) struct Flows(Vec<Links>);

impl Flows {
    pub fn node(&mut self) -> Node {
        self.0.push(Links::default());
        Node(self.0.len() - 1)
    }

    pub fn link(&mut self, from: Node, step: Step, to: Node) {
        if from != FRESH && to != FRESH {
            self.0[from.0].onward.push((step, to));
        }
    }

    /// The value that `steps` make of `from`.
    pub fn derive(&mut self, mut from: Node, steps: &[Step]) -> Node {
        if from == FRESH {
            return FRESH;
        }
        for &step in steps {
            let to = self.node();
            self.link(from, step, to);
            self.0[to.0].container = matches!(step, Step::Index(_)).then_some(from);
            from = to;
        }
        from
    }

    /// A value that may be either of two.
    pub fn either(&mut self, first: Node, second: Node) -> Node {
        if first == FRESH || second == FRESH {
            return if first == FRESH { second } else { first };
        }
        let either = self.node();
        self.link(first, Step::Same, either);
        self.link(second, Step::Same, either);
        either
    }

    /// Records that the statement at `offset` may change `node` in place.
    pub fn change(&mut self, node: Node, offset: usize) {
        if node != FRESH {
            let changed_at = &mut self.0[node.0].changed_at;
            *changed_at = Some(changed_at.map_or(offset, |earlier| earlier.min(offset)));
        }
    }

    /// Puts `item` in `container`, and so in whatever that is a subscript of.
    pub fn store(&mut self, mut item: Node, mut container: Node) {
        while container != FRESH {
            item = self.derive(item, &[Step::Wrap]);
            self.link(item, Step::Same, container);
            container = self.0[container.0].container.unwrap_or(FRESH);
        }
    }

    /// The first statement that may change any part of `variable`, whose value has these `layers`.
    pub fn first_change(&self, variable: Node, layers: &[Layer]) -> Option<usize> {
        let mut waiting = vec![(variable, Share { depth: 0, wrappings: Vec::new() })];
        let (mut seen, mut changes) = (HashSet::new(), Vec::new());
        while let Some((node, share)) = waiting.pop() {
            let Some(&layer) = layers.get(share.depth) else { continue };
            if !seen.insert((node, share.clone())) {
                continue;
            }
            let links = &self.0[node.0];
            if share.wrappings.is_empty() {
                changes.extend(links.changed_at);
            }
            waiting.extend(links.onward.iter().filter_map(|&(step, to)| Some((to, share.after(step, layer)?))));
        }
        changes.into_iter().min()
    }
}

/// What a value shares with a variable: its parts at `depth`, inside new containers.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Share {
    depth: usize,
    /// From the inside out.
    wrappings: Vec<Layer>,
}

impl Share {
    /// What is still shared after `step`. `shared` is the kind of the shared parts.
    fn after(&self, step: Step, shared: Layer) -> Option<Self> {
        let share = self.clone();
        match (step, self.wrappings.last().copied().unwrap_or(shared)) {
            (Step::Same, _) | (Step::View, Layer::Array) => Some(share),
            (Step::View, _) | (Step::Copy, Layer::Array) | (Step::Iterate, Layer::Dictionary) => None,
            (Step::Wrap, _) => Some(share.wrapped(Layer::List)),
            (Step::WrapByKey, _) => Some(share.wrapped(Layer::Dictionary)),
            (Step::Index(axes), Layer::Array) => Some(Self { depth: self.depth + axes, ..share }),
            (Step::Copy | Step::Index(0), outermost) => Some(share.item().wrapped(outermost)),
            (Step::Index(_) | Step::Iterate, _) => Some(share.item()),
        }
    }

    fn wrapped(mut self, container: Layer) -> Self {
        if self.wrappings.len() < MOST_WRAPPINGS {
            self.wrappings.push(container);
        }
        self
    }

    fn item(mut self) -> Self {
        if self.wrappings.pop().is_none() {
            self.depth += 1;
        }
        self
    }
}
