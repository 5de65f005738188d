//! A query of any type, as the scheduler holds it.

use super::Query;
use flippoint_core::analysis::Audit;
use flippoint_core::scenario::Scenario;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::{Any, type_name};
use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;

/// The output of any query. It is encoded only to cross from a worker.
pub trait Output: Any {
    /// Adds it to the end of `bytes`.
    fn encode(&self, bytes: Vec<u8>) -> Vec<u8>;
}

impl<T: Serialize + 'static> Output for T {
    fn encode(&self, bytes: Vec<u8>) -> Vec<u8> {
        postcard::to_io(self, bytes).expect("messages are plain data")
    }
}

/// What a running query has to show.
#[derive(Default)]
pub struct Partial {
    pub(crate) share: Cell<Option<f64>>,
    /// Set when a copy of the output so far is due.
    pub(crate) is_wanted: Cell<bool>,
    pub(crate) output: Cell<Option<Rc<dyn Output>>>,
}

pub type Running = Pin<Box<dyn Future<Output = Rc<dyn Output>>>>;

/// [`Query`] without its types. Every query implements it.
pub trait AnyQuery: Any {
    fn name(&self) -> &'static str;
    fn equals(&self, other: &dyn AnyQuery) -> bool;
    fn input_of(&self, scenario: &Scenario) -> Scenario;
    fn start(&self, audit: Audit, partial: Rc<Partial>) -> Running;
    /// Adds the query to the end of `bytes`.
    fn append_to(&self, bytes: Vec<u8>) -> Vec<u8>;
    fn decode_output(&self, bytes: &[u8]) -> Rc<dyn Output>;
}

impl<Q: Query> AnyQuery for Q {
    fn name(&self) -> &'static str {
        type_name::<Q>()
    }

    fn equals(&self, other: &dyn AnyQuery) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn input_of(&self, scenario: &Scenario) -> Scenario {
        self.input(scenario)
    }

    fn start(&self, audit: Audit, partial: Rc<Partial>) -> Running {
        let query = self.clone();
        Box::pin(async move {
            let mut note = |so_far: &Q::Output, share: f64| {
                partial.share.set(Some(share));
                if partial.is_wanted.take() {
                    partial.output.set(Some(Rc::new(so_far.clone())));
                }
            };
            Rc::new(query.run(&audit, &mut note).await) as Rc<dyn Output>
        })
    }

    fn append_to(&self, bytes: Vec<u8>) -> Vec<u8> {
        self.encode(bytes)
    }

    fn decode_output(&self, bytes: &[u8]) -> Rc<dyn Output> {
        Rc::new(decode::<Q::Output>(bytes))
    }
}

impl dyn AnyQuery {
    pub(crate) fn downcast_ref<Q: Query>(&self) -> Option<&Q> {
        (self as &dyn Any).downcast_ref()
    }

    pub(crate) fn is<Q: Query>(&self) -> bool {
        self.downcast_ref::<Q>().is_some()
    }
}

impl dyn Output {
    /// The output as that of `Q`, which it must be.
    pub(crate) fn of<Q: Query>(self: Rc<Self>) -> Rc<Q::Output> {
        (self as Rc<dyn Any>).downcast().unwrap_or_else(|_| panic!("this is no output of {}", type_name::<Q>()))
    }
}

pub(crate) fn encode<T: Serialize + 'static>(value: &T) -> Vec<u8> {
    value.encode(Vec::new())
}

pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    decode_first(bytes).0
}

/// The value at the start of `bytes`, and the rest of them.
pub(crate) fn decode_first<T: DeserializeOwned>(bytes: &[u8]) -> (T, &[u8]) {
    postcard::take_from_bytes(bytes).expect("both ends are the same program")
}
