//! Feeds events to the workbench, and carries out its effects.

use super::messages::Host;
use super::storage::Storage;
use super::workers::Workers;
use super::{address, boot, clock, is_framed};
use flippoint_core::Result;
use flippoint_core::format::Part;
use flippoint_import::{File, Imported};
use flippoint_workbench::jobs::Engine;
use flippoint_workbench::{Edit, Effect, Environment, Event, RequestId, State, WatcherId, Workbench};
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use yew::Callback;
use yew::platform::pinned::oneshot;

/// Is given a report as JSON.
pub(super) type OnReply = Box<dyn FnOnce(Result<Rc<String>>)>;

struct Shell {
    workbench: RefCell<Workbench>,
    engine: RefCell<Engine>,
    workers: Workers,
    storage: Storage,
    host: Option<Host>,
    wake: Cell<Option<Timeout>>,
    on_state: RefCell<Callback<Rc<State>>>,
    awaiting: RefCell<HashMap<RequestId, OnReply>>,
    reading: RefCell<HashMap<RequestId, oneshot::Sender<Result<Box<Imported>>>>>,
    last_id: Cell<u32>,
    /// What [`clock`] read at the start of 1970.
    epoch: f64,
}

/// The page's handle on the workbench.
#[derive(Clone)]
pub struct Dispatch(Rc<Shell>);

impl PartialEq for Dispatch {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

/// A report that is being computed. Dropping this abandons it.
pub struct PendingReport {
    dispatch: Dispatch,
    request: RequestId,
}

impl Drop for PendingReport {
    fn drop(&mut self) {
        if self.dispatch.0.awaiting.borrow_mut().remove(&self.request).is_some() {
            self.dispatch.send(Event::Abandon(self.request));
        }
    }
}

impl Dispatch {
    /// Opens the page's address, and listens to the browser from then on.
    pub fn start() -> Self {
        let environment = Environment {
            visit: format!("{:x}", (js_sys::Math::random() * 2f64.powi(48)) as u64),
            is_framed: is_framed(),
            cores: window().navigator().hardware_concurrency() as usize,
            own_fragment: boot::SAVED_ADDRESS.with(Clone::clone),
        };
        let dispatch = Self(Rc::new(Shell {
            workbench: RefCell::new(Workbench::new(environment)),
            engine: RefCell::default(),
            workers: Workers::default(),
            storage: Storage::default(),
            host: Host::find(),
            wake: Cell::default(),
            on_state: RefCell::default(),
            awaiting: RefCell::default(),
            reading: RefCell::default(),
            last_id: Cell::default(),
            epoch: clock() - js_sys::Date::now(),
        }));
        address::connect(&dispatch);
        dispatch
    }

    /// Tells `on_state` of the present state and of each later one. The page can now take messages too.
    pub fn subscribe(&self, on_state: Callback<Rc<State>>) {
        on_state.emit(self.state());
        self.0.on_state.replace(on_state);
        Storage::probe(self);
        if let Some(host) = &self.0.host {
            host.connect(self);
        }
    }

    /// The latest state, for a handler that may have outlived the drawing that made it.
    pub fn state(&self) -> Rc<State> {
        self.0.workbench.borrow().state().clone()
    }

    /// Sends an event. The workbench shows any refusal, except those of [`Event::Adjust`] and [`Event::Open`].
    pub fn send(&self, event: Event) {
        self.try_send(event).ok();
    }

    /// # Errors
    /// Says why the event was refused. It has then changed nothing.
    pub fn try_send(&self, event: Event) -> Result<()> {
        let outcome = self.update(event);
        let mut effects = VecDeque::from(outcome.effects);
        while let Some(effect) = effects.pop_front() {
            if let Some(event) = self.carry_out(effect) {
                effects.extend(self.update(event).effects);
            }
        }
        self.0.on_state.borrow().emit(self.state());
        outcome.refusal.map_or(Ok(()), Err)
    }

    /// A callback that sends an event.
    pub fn callback<T>(&self, event: impl Fn(T) -> Event + 'static) -> Callback<T> {
        let dispatch = self.clone();
        Callback::from(move |input| dispatch.send(event(input)))
    }

    /// A callback that makes an edit, as one undo step.
    pub fn editor<T>(&self, edit: impl Fn(T) -> Edit + 'static) -> Callback<T> {
        self.callback(move |input| Event::Edit(edit(input)))
    }

    /// Computes the report on the present scenario, and gives its JSON to `on_reply`.
    pub fn report(&self, parts: Vec<Part>, on_reply: impl FnOnce(Result<Rc<String>>) + 'static) -> PendingReport {
        let request = self.await_reply(Box::new(on_reply));
        self.send(Event::Report(request, parts));
        PendingReport { dispatch: self.clone(), request }
    }

    /// # Errors
    /// If `file` is no model.
    pub async fn read_model(&self, file: Rc<File>) -> Result<Imported> {
        let (request, (sender, receiver)) = (RequestId(self.new_id()), oneshot::channel());
        self.0.reading.borrow_mut().insert(request, sender);
        self.send(Event::ReadFile(request, file));
        receiver.await.expect("every file is answered").map(|model| *model)
    }

    pub(super) fn await_reply(&self, on_reply: OnReply) -> RequestId {
        let request = RequestId(self.new_id());
        self.0.awaiting.borrow_mut().insert(request, on_reply);
        request
    }

    pub fn new_watcher(&self) -> WatcherId {
        WatcherId(self.new_id())
    }

    pub(super) fn has_work_at_risk(&self) -> bool {
        self.0.workbench.borrow().has_work_at_risk()
    }

    fn new_id(&self) -> u32 {
        self.0.last_id.replace(self.0.last_id.get() + 1)
    }

    fn update(&self, event: Event) -> flippoint_workbench::Outcome {
        self.0.workbench.borrow_mut().update(event, clock() - self.0.epoch)
    }

    /// Returns the event that follows at once, if one does.
    fn carry_out(&self, effect: Effect) -> Option<Event> {
        let shell = &*self.0;
        match effect {
            Effect::RunOnPage(slice) => return Some(Event::RanOnPage(shell.engine.borrow_mut().run(slice, &clock))),
            Effect::SendToWorker(worker, request) => {
                return shell.workers.send(worker, &request, self).err().map(|_| Event::WorkerFailed);
            }
            Effect::StopWorker(worker) => shell.workers.stop(worker),
            Effect::ReplaceLocation(location) => address::replace(&location),
            Effect::PushLocation(location) => address::push(&location),
            Effect::Storage(request) => shell.storage.carry_out(request, self),
            Effect::KeepForRescue(layers) => boot::keep_for_rescue(shell.storage.js_texts(layers)),
            Effect::WakeAfter(milliseconds) => {
                let dispatch = self.clone();
                shell.wake.set(Some(Timeout::new(milliseconds.ceil() as u32, move || dispatch.send(Event::Wake))));
            }
            Effect::Reply(request, report) => {
                let on_reply = shell.awaiting.borrow_mut().remove(&request)?;
                on_reply(report);
            }
            Effect::FileRead(request, model) => shell.reading.borrow_mut().remove(&request)?.send(model).ok()?,
            Effect::AnnounceChange(json) => shell.host.as_ref()?.announce_change(json),
        }
        None
    }
}
