//! The Flip Point app without a browser.
//!
//! A [`Workbench`] takes [`Event`]s and returns [`Effect`]s. It has no clock, storage, address or threads of its own,
//! so `cargo test` can drive all of it. Everything on screen follows from its [`State`].
//!
//! ```
//! use flippoint_workbench::{Environment, Event, Location, Workbench};
//!
//! let mut workbench = Workbench::new(Environment::default());
//! let location = Location { fragment: "#lesson=strictly-worse".into(), ticket: None };
//! workbench.update(Event::Navigated(location), 0.0);
//! assert_eq!(&*workbench.state().scenario.title, "Strictly worse");
//! ```

pub mod address;
mod answers;
mod arrival;
mod documents;
pub mod edit;
pub mod editor;
mod event;
mod finder;
mod focus;
pub mod guidance;
mod history;
pub mod jobs;
pub mod lessons;
mod navigation;
pub mod queries;
pub mod readable;
mod reading;
mod reports;
mod requests;
pub mod saving;
mod shared;
mod state;
pub mod typed;
pub mod view_options;
mod workbench;

pub use answers::{Answer, Answers, Status, WatcherId};
pub use edit::{Edit, LearnSetting, Setting};
pub use event::{Effect, Environment, Event, Location, Outcome};
pub use finder::{Finder, Search};
pub use requests::{HostRequest, RequestId};
pub use shared::Shared;
pub use state::{Results, Screen, State, Worksheet};
pub use workbench::Workbench;
