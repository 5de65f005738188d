//! How components share the [`Form`]. It can hold large files, so it is changed in place and never copied.

use super::form::Form;
use crate::browser::{Dispatch, files};
use crate::hooks::use_dispatch;
use flippoint_core::Result;
use flippoint_import::{File, Imported};
use flippoint_workbench::State;
use gloo::file::FileList;
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

#[derive(Default)]
struct Shared {
    form: RefCell<Form>,
    changes: Cell<u32>,
}

#[derive(Clone)]
pub struct FormHandle {
    shared: Rc<Shared>,
    /// The count of changes when this handle was made.
    changes: UseStateHandle<u32>,
    dispatch: Dispatch,
}

impl PartialEq for FormHandle {
    fn eq(&self, other: &Self) -> bool {
        self.changes == other.changes
    }
}

#[hook]
pub fn use_form() -> FormHandle {
    FormHandle { shared: use_memo((), |()| Shared::default()), changes: use_state(|| 0), dispatch: use_dispatch() }
}

impl FormHandle {
    pub(super) fn get(&self) -> Ref<'_, Form> {
        self.shared.form.borrow()
    }

    /// Changes the form, drops its last refusal, and has it drawn again.
    pub(super) fn change<T>(&self, change: impl FnOnce(&mut Form, &State) -> T) -> T {
        self.shared.changes.update(|count| count + 1);
        self.changes.set(self.shared.changes.get());
        let mut form = self.shared.form.borrow_mut();
        form.refusal = None;
        change(&mut form, &self.dispatch.state())
    }

    pub(super) fn callback<In, Out>(&self, change: impl Fn(&mut Form, In) -> Out + 'static) -> Callback<In, Out> {
        let handle = self.clone();
        Callback::from(move |input| handle.change(|form, _| change(form, input)))
    }

    pub(super) fn take_files(&self, list: web_sys::FileList) {
        let (handle, number, chosen) = (self.clone(), self.shared.changes.get(), list.into());
        self.change(|form, _| form.await_files(number));
        spawn_local(async move {
            let files = handle.read(chosen).await;
            handle.change(|form, state| form.receive_files(number, files, state));
        });
    }

    /// The files, and each of them read as a model.
    async fn read(&self, chosen: FileList) -> Result<(Vec<File>, Vec<Result<Imported>>)> {
        let (mut files, mut models) = (Vec::new(), Vec::new());
        for file in files::read(chosen).await?.into_iter().map(Rc::new) {
            models.push(self.dispatch.read_model(file.clone()).await);
            files.push(Rc::unwrap_or_clone(file));
        }
        Ok((files, models))
    }
}
