//! The messages that a host page exchanges with this one.

use super::{Dispatch, SizeWatch};
use flippoint_core::{Error, Result, limits};
use flippoint_import::File;
use flippoint_workbench::{Event, HostRequest};
use gloo::events::EventListener;
use gloo::timers::future::TimeoutFuture;
use gloo::utils::{document_element, window};
use js_sys::{Array, ArrayBuffer, JSON, Object, Reflect, Uint8Array};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Window};

pub fn is_framed() -> bool {
    Host::find().is_some()
}

/// The window that frames this page.
#[derive(Clone)]
pub(super) struct Host(Window);

impl Host {
    pub fn find() -> Option<Self> {
        window().parent().ok().flatten().filter(|parent| !Object::is(parent, &window())).map(Self)
    }

    /// Starts to take messages, and says so. If the address opened nothing, it says why.
    pub fn connect(&self, dispatch: &Dispatch) {
        let (host, dispatch, state) = (self.clone(), dispatch.clone(), dispatch.state());
        EventListener::new(&window(), "message", move |event| {
            let event: &MessageEvent = event.unchecked_ref();
            if event.source().is_some_and(|source| Object::is(&source, &host.0)) {
                host.receive(&event.data(), &dispatch);
            }
        })
        .forget();
        let (host, mut reported) = (self.clone(), 0.0);
        std::mem::forget(SizeWatch::new(&document_element(), move || {
            let height = document_element().get_bounding_client_rect().height().ceil();
            if std::mem::replace(&mut reported, height) != height {
                host.send("resize", &[("height", &height.into())]);
            }
        }));
        match state.alert.as_deref().filter(|_| state.is_blank) {
            Some(refusal) => self.send("ready", &[("message", &refusal.into())]),
            None => self.send("ready", &[]),
        }
    }

    /// Parsing and posting are separate tasks, since each can take a while for a large model.
    pub fn announce_change(&self, json: Rc<String>) {
        let host = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            TimeoutFuture::new(0).await;
            let scenario = JSON::parse(&json).unwrap_or_default();
            TimeoutFuture::new(0).await;
            host.send("changed", &[("scenario", &scenario)]);
        });
    }

    fn send(&self, kind: &str, fields: &[(&str, &JsValue)]) {
        let message = Object::new();
        for (key, value) in [("type", &format!("flippoint:{kind}").into())].iter().chain(fields) {
            Reflect::set(&message, &(*key).into(), value).expect("a new object takes any key");
        }
        // A sandboxed or local host has no origin to name.
        self.0.post_message(&message, "*").ok();
    }

    fn receive(&self, message: &JsValue, dispatch: &Dispatch) {
        let show = match field(message, "type").and_then(|kind| kind.as_string()).as_deref() {
            Some("flippoint:show") => true,
            Some("flippoint:audit") => false,
            _ => return,
        };
        let (host, id) = (self.clone(), field(message, "id").unwrap_or(JsValue::NULL));
        let reply = move |report: Result<Rc<String>>| match report {
            Ok(json) => host.send("report", &[("id", &id), ("report", &JSON::parse(&json).unwrap_or_default())]),
            Err(error) => host.send("error", &[("id", &id), ("message", &error.message.into())]),
        };
        match read_request(message, show) {
            Ok(request) => dispatch.send(Event::Host(dispatch.await_reply(Box::new(reply)), Box::new(request))),
            Err(error) => reply(Err(error)),
        }
    }
}

fn read_request(message: &JsValue, show: bool) -> Result<HostRequest> {
    // Turning so many rows into JSON would take longer than their refusal may.
    let rows =
        field(message, "scenario").and_then(|scenario| field(&scenario, "transitions")?.dyn_into::<Array>().ok());
    limits::ROWS.check(rows.map_or(0, |rows| rows.length() as usize))?;
    Ok(HostRequest {
        show,
        scenario: json(message, "scenario")?,
        file: file(message, "file")?,
        estimates: file(message, "estimates")?,
        gamma: json(message, "gamma")?,
        start: json(message, "start")?,
        parts: json(message, "parts")?,
        omit: json(message, "omit")?,
    })
}

fn field(object: &JsValue, key: &str) -> Option<JsValue> {
    Reflect::get(object, &key.into()).ok().filter(|value| !value.is_undefined() && !value.is_null())
}

fn json(message: &JsValue, key: &str) -> Result<Option<String>> {
    let Some(value) = field(message, key) else { return Ok(None) };
    let json = JSON::stringify(&value).ok().filter(|json| json.is_string());
    let json = json.ok_or_else(|| Error::new(format!("The “{key}” is not plain JSON, or is nested too deeply.")))?;
    limits::check_file_size(json.length() as usize)?;
    Ok(Some(json.into()))
}

fn file(message: &JsValue, key: &str) -> Result<Option<File>> {
    let Some(file) = field(message, key) else { return Ok(None) };
    let bytes = field(&file, "bytes")
        .filter(|bytes| bytes.is_instance_of::<Uint8Array>() || bytes.is_instance_of::<ArrayBuffer>());
    let bytes = bytes.ok_or_else(|| Error::new(format!("The “{key}” needs “bytes”, as a Uint8Array.")))?;
    let bytes = bytes.dyn_into::<Uint8Array>().unwrap_or_else(|buffer| Uint8Array::new(&buffer));
    limits::check_file_size(bytes.length() as usize)?;
    Ok(Some(File {
        name: field(&file, "name").and_then(|name| name.as_string()).unwrap_or_default(),
        bytes: bytes.to_vec(),
    }))
}
