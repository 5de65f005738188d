//! The messages that a host page exchanges with this one.

use super::{SizeWatch, after, document, listen, window};
use crate::state::Action;
use crate::{jobs, store};
use flippoint_core::format::{Part, read_number, read_pick, read_scenario};
use flippoint_core::{Error, Problem, Result, limits};
use flippoint_import::{Given, read_estimates, read_model};
use js_sys::{ArrayBuffer, JSON, Object, Reflect, Uint8Array};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Window};

/// The window that frames this page, if one does.
pub fn host() -> Option<Window> {
    window().parent().ok().flatten().filter(|parent| !Object::is(parent, &window()))
}

/// Starts to take messages from the host, and says so.
pub fn connect() {
    let (Some(host), Some(page)) = (host(), document().document_element()) else { return };
    listen(
        &window(),
        "message",
        Box::new(move |event| {
            let event: MessageEvent = event.unchecked_into();
            if event.source().is_some_and(|source| Object::is(&source, &host)) {
                receive(&event.data());
            }
        }),
    );
    let mut reported = 0.0;
    std::mem::forget(SizeWatch::new(
        &page.clone(),
        Box::new(move || {
            let height = page.get_bounding_client_rect().height().ceil();
            if std::mem::replace(&mut reported, height) != height {
                send("resize", &[("height", &height.into())]);
            }
        }),
    ));
    send("ready", &[]);
}

/// Parsing and posting are separate tasks, since each can take a while for a large model.
pub fn announce_change(json: &str) {
    let json = js_sys::JsString::from(json);
    after(0, move || {
        let scenario = parse_json(&json).unwrap_or_default();
        after(0, move || send("changed", &[("scenario", &scenario)]));
    });
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = JSON, js_name = parse)]
    fn parse_json(text: &js_sys::JsString) -> std::result::Result<JsValue, JsValue>;
}

fn send(kind: &str, fields: &[(&str, &JsValue)]) {
    let message = Object::new();
    for (key, value) in [("type", &format!("flippoint:{kind}").into())].iter().chain(fields) {
        _ = Reflect::set(&message, &(*key).into(), value);
    }
    // A sandboxed or local host has no origin to name.
    host().map(|host| host.post_message(&message, "*"));
}

fn field(object: &JsValue, key: &str) -> Option<JsValue> {
    Reflect::get(object, &key.into()).ok().filter(|value| !value.is_undefined() && !value.is_null())
}

/// Reads the value at `key`, if there is one, from its JSON.
fn read<T>(request: &JsValue, key: &str, parse: fn(&str) -> Result<T>) -> Result<Option<T>> {
    let parsed = |value: JsValue| {
        let json = JSON::stringify(&value).ok().filter(|json| json.is_string());
        let json =
            json.ok_or_else(|| Error::new(format!("The “{key}” is not plain JSON, or is nested too deeply.")))?;
        limits::check_file_size(json.length() as usize)?;
        parse(&String::from(json))
    };
    field(request, key).map(parsed).transpose()
}

fn receive(request: &JsValue) {
    let show = match field(request, "type").and_then(|kind| kind.as_string()).as_deref() {
        Some("flippoint:show") => true,
        Some("flippoint:audit") => false,
        _ => return,
    };
    let id = field(request, "id").unwrap_or(JsValue::NULL);
    match parts(request).and_then(|parts| Ok((parts, requested_problem(request)?))) {
        Err(error) => send("error", &[("id", &id), ("message", &error.message.into())]),
        Ok((parts, problem)) => {
            if show {
                store::apply(Action::Load(problem.clone()));
            }
            let reply = move |report: String| {
                send("report", &[("id", &id), ("report", &JSON::parse(&report).unwrap_or_default())])
            };
            jobs::report(&problem, parts, Box::new(reply));
        }
    }
}

fn parts(request: &JsValue) -> Result<Vec<Part>> {
    let parse = |json: &str| {
        serde_json::from_str(json).map_err(|_| {
            Error::new(format!(
                "The “parts” must be a list of curve, band, noise and link, not {}.",
                flippoint_core::quoted(json)
            ))
        })
    };
    read(request, "parts", parse).map(Option::unwrap_or_default)
}

fn file(request: &JsValue, key: &str) -> Result<Option<(String, Vec<u8>)>> {
    let Some(file) = field(request, key) else { return Ok(None) };
    let bytes = field(&file, "bytes")
        .filter(|bytes| bytes.is_instance_of::<Uint8Array>() || bytes.is_instance_of::<ArrayBuffer>());
    let bytes = bytes.ok_or_else(|| Error::new(format!("The “{key}” needs “bytes”, as a Uint8Array.")))?;
    let bytes = bytes.dyn_into::<Uint8Array>().unwrap_or_else(|buffer| Uint8Array::new(&buffer));
    limits::check_file_size(bytes.length() as usize)?;
    Ok(Some((field(&file, "name").and_then(|name| name.as_string()).unwrap_or_default(), bytes.to_vec())))
}

fn requested_problem(request: &JsValue) -> Result<Rc<Problem>> {
    let state = store::state();
    // Turning so many rows into JSON would take longer than their refusal may.
    let rows = field(request, "scenario")
        .and_then(|scenario| field(&scenario, "transitions")?.dyn_into::<js_sys::Array>().ok());
    limits::ROWS.check(rows.map_or(0, |rows| rows.length() as usize))?;
    let problem = match (read(request, "scenario", read_scenario)?, file(request, "file")?) {
        (Some(_), Some(_)) => return Err(Error::new("Send either a “scenario” or a “file”, not both.")),
        (Some(scenario), None) => Rc::new(state.problem.revise(scenario)?),
        (None, Some((name, bytes))) => {
            let gamma = read(request, "gamma", read_number).map_err(|error| error.within("In “gamma”"))?;
            let start = read(request, "start", read_pick).map_err(|error| error.within("In “start”"))?;
            Rc::new(Problem::new(read_model(&name, &bytes, &Given { gamma, start })?.complete()?)?)
        }
        (None, None) if state.blank => {
            return Err(Error::new(state.alert.clone().unwrap_or("No scenario is open.".into())));
        }
        (None, None) => state.problem.clone(),
    };
    let Some((name, bytes)) = file(request, "estimates")? else { return Ok(problem) };
    let runs = read_estimates(&name, &bytes, &problem)?;
    problem.revise(problem.with_tables(runs)).map(Rc::new)
}
