//! Which variable a name means, in the script, a function, a class or a comprehension.

use super::flows::{Flows, Node, Step};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub node: Node,
    /// The last statement that assigns it in this scope. Without one, it is the enclosing scope's.
    pub bound_at: Option<usize>,
}

#[derive(Default)]
struct Scope<'a> {
    outer: usize,
    /// The name of the class, if this is the body of one.
    class: Option<&'a str>,
    variables: HashMap<&'a str, Variable>,
    /// The names that are declared `global` or `nonlocal`.
    declared_outer: HashSet<&'a str>,
}

pub(super) struct Scopes<'a> {
    /// The script's own is the first.
    all: Vec<Scope<'a>>,
    /// The open ones, each with the depth of its header. Those within an expression have none.
    open: Vec<(usize, Option<usize>)>,
    /// All attributes of one name are taken as one variable, whatever their object.
    attributes: HashMap<&'a str, Node>,
}

impl Default for Scopes<'_> {
    fn default() -> Self {
        Self { all: vec![Scope::default()], open: Vec::new(), attributes: HashMap::new() }
    }
}

impl<'a> Scopes<'a> {
    fn present(&self) -> usize {
        self.open.last().map_or(0, |&(scope, _)| scope)
    }

    /// The class whose body this is.
    pub fn class(&self) -> Option<&'a str> {
        self.all[self.present()].class
    }

    pub fn open(&mut self, header_depth: Option<usize>, class: Option<&'a str>) {
        // A method does not see the variables of its class.
        let outer = if self.class().is_some() { self.all[self.present()].outer } else { self.present() };
        self.open.push((self.all.len(), header_depth));
        self.all.push(Scope { outer, class, ..Scope::default() });
    }

    pub fn close(&mut self) {
        self.open.pop();
    }

    /// Closes the functions and classes that a statement at `depth` is not in.
    pub fn close_blocks(&mut self, depth: usize) {
        while self.open.last().is_some_and(|&(_, header)| header >= Some(depth)) {
            self.close();
        }
    }

    fn variable(&mut self, scope: usize, name: &'a str, flows: &mut Flows) -> &mut Variable {
        self.all[scope].variables.entry(name).or_insert_with(|| Variable { node: flows.node(), bound_at: None })
    }

    pub fn read(&mut self, name: &'a str, flows: &mut Flows) -> Node {
        self.variable(self.present(), name, flows).node
    }

    /// The variable that the statement at `offset` assigns.
    pub fn bind(&mut self, name: &'a str, offset: usize, flows: &mut Flows) -> Node {
        let variable = self.variable(self.present(), name, flows);
        variable.bound_at = Some(offset);
        let node = variable.node;
        if self.class().is_some() {
            let attribute = self.attribute(name, flows);
            flows.link(node, Step::Same, attribute);
        }
        node
    }

    /// Whether the statements so far assign `name`, here or in an enclosing scope.
    pub fn is_bound(&self, name: &str) -> bool {
        let mut visible = self.open.iter().map(|&(scope, _)| scope).chain([0]);
        visible.any(|scope| self.all[scope].variables.get(name).is_some_and(|variable| variable.bound_at.is_some()))
    }

    pub fn declare_outer(&mut self, name: &'a str) {
        let present = self.present();
        self.all[present].declared_outer.insert(name);
    }

    pub fn attribute(&mut self, name: &'a str, flows: &mut Flows) -> Node {
        *self.attributes.entry(name).or_insert_with(|| flows.node())
    }

    pub fn global(&self, name: &str) -> Option<Variable> {
        self.all[0].variables.get(name).copied()
    }

    /// Joins each name that is not a scope's own to the enclosing scope's. Only the whole scope shows which those are.
    pub fn link_outer_names(&mut self, flows: &mut Flows) {
        for index in (1..self.all.len()).rev() {
            let scope = std::mem::take(&mut self.all[index]);
            for (name, inner) in scope.variables {
                if inner.bound_at.is_none() || scope.declared_outer.contains(name) {
                    let outer = self.variable(scope.outer, name, flows).node;
                    flows.link(outer, Step::Same, inner.node);
                    flows.link(inner.node, Step::Same, outer);
                }
            }
        }
    }
}
