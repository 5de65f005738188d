//! A list of files to download. A frame may forbid downloads in silence, so their text can be shown too.

use super::text_box::TextBox;
use crate::browser::{PendingReport, files, is_framed};
use crate::controls::{Button, Hint, Look};
use crate::hooks::use_dispatch;
use flippoint_core::format::Part;
use wasm_bindgen::JsValue;
use web_sys::Element;
use yew::prelude::*;

/// One file that can be had.
#[derive(Clone, PartialEq)]
pub struct Download {
    pub title: &'static str,
    pub about: &'static str,
    /// The words on its button.
    pub verb: &'static str,
    pub file: String,
    pub content: Content,
}

#[derive(Clone, PartialEq)]
pub enum Content {
    /// Written when it is asked for.
    Text(Callback<(), String>),
    /// These parts of the report, which may take long.
    Report(Vec<Part>),
    /// The pixels of an `<img>`.
    Png(NodeRef),
    /// Not to be had for now.
    Withheld,
}

impl Content {
    pub fn text(write: impl Fn() -> String + 'static) -> Self {
        Self::Text(Callback::from(move |()| write()))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Request {
    Show,
    Save,
}

/// What came of the last request.
#[derive(Default)]
struct Outcome {
    notice: String,
    /// A title and its text.
    shown: Option<(&'static str, AttrValue)>,
}

impl Outcome {
    fn notice(notice: impl Into<String>) -> Self {
        Self { notice: notice.into(), shown: None }
    }
}

impl Download {
    /// Whether it can be read and copied. A web page is mostly the packed app, and a script is minified.
    fn has_text(&self) -> bool {
        !self.file.ends_with(".html") && !self.file.ends_with(".js") && !matches!(self.content, Content::Png(_))
    }

    fn deliver(&self, text: &str, request: Request) -> Outcome {
        let shown = self.has_text().then(|| (self.title, text.to_owned().into()));
        match request {
            Request::Show => Outcome { notice: String::new(), shown },
            Request::Save => Outcome { shown, ..self.save(text) },
        }
    }

    fn save(&self, text: &str) -> Outcome {
        // Excel reads a CSV file as UTF-8 only after a byte-order mark.
        let mark = if self.file.ends_with(".csv") { "\u{feff}" } else { "" };
        self.outcome_of(files::save_text(&self.file, &[mark, text].concat()))
    }

    /// How the saving went, as far as the page can know.
    fn outcome_of(&self, saving: Result<(), JsValue>) -> Outcome {
        let file = &self.file;
        Outcome::notice(match saving {
            Ok(()) if is_framed() => format!("Downloading {file}. If none arrives, this frame forbids downloads."),
            Ok(()) => format!("Downloading {file}."),
            Err(_) => format!("This browser could not make {file}."),
        })
    }
}

#[derive(Properties, PartialEq)]
pub struct DownloadsProps {
    pub list: Vec<Download>,
    /// Whether the first is what the reader should press.
    #[prop_or_default]
    pub urges_first: bool,
}

#[function_component]
pub fn Downloads(DownloadsProps { list, urges_first }: &DownloadsProps) -> Html {
    let (outcome, node) = (use_state(Outcome::default), use_node_ref());
    // In a small frame the text would appear out of sight. `scrollIntoView` would move the host's page too.
    use_effect_with((outcome.shown.clone(), node.clone()), |(shown, node)| {
        let dialog = node.cast::<Element>().and_then(|element| element.closest("dialog").ok()?);
        if let Some(dialog) = dialog.filter(|_| shown.is_some()) {
            dialog.set_scroll_top(dialog.scroll_height());
        }
    });
    let rows = list.iter().enumerate().map(|(place, download)| {
        let look = if *urges_first && place == 0 { Look::Primary } else { Look::Plain };
        html! { <Row key={download.title} download={download.clone()} {look} outcome={outcome.setter()} /> }
    });
    html! {
        <>
            <>{ for rows }</>
            <div class="outcome" ref={node}>
                if let Some((label, text)) = outcome.shown.clone() { <TextBox {label} {text} verb="Copy" /> }
                <p role="status">{ &outcome.notice }</p>
            </div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct RowProps {
    download: Download,
    look: Look,
    outcome: UseStateSetter<Outcome>,
}

/// It owns the work that it starts, so closing the dialog stops that.
#[function_component]
fn Row(&RowProps { ref download, look, ref outcome }: &RowProps) -> Html {
    let (dispatch, report) = (use_dispatch(), use_mut_ref(|| None::<PendingReport>));
    let ask = {
        let (download, outcome) = (download.clone(), outcome.clone());
        Callback::from(move |request| match &download.content {
            Content::Text(write) => outcome.set(download.deliver(&write.emit(()), request)),
            Content::Report(parts) => {
                outcome.set(Outcome::notice("Computing…"));
                let (download, outcome) = (download.clone(), outcome.clone());
                *report.borrow_mut() = Some(dispatch.report(parts.clone(), move |reply| match reply {
                    Ok(json) => outcome.set(download.deliver(&json, request)),
                    Err(error) => outcome.set(Outcome::notice(error.message)),
                }));
            }
            Content::Png(image) => {
                let image = image.cast().expect("the image is in the same dialog");
                let (download, outcome) = (download.clone(), outcome.clone());
                wasm_bindgen_futures::spawn_local(async move {
                    outcome.set(download.outcome_of(files::save_png(&download.file, &image).await));
                });
            }
            Content::Withheld => {}
        })
    };
    let disabled = download.content == Content::Withheld;
    html! {
        <div class="offer">
            <div><b>{ download.title }</b><Hint text={download.about} /></div>
            <div class="row">
                if download.has_text() {
                    <Button label="Show text" name={format!("Show text: {}", download.title)} look={Look::Quiet}
                        {disabled} onclick={ask.reform(|()| Request::Show)} />
                }
                <Button label={download.verb} {look} {disabled} onclick={ask.reform(|()| Request::Save)} />
            </div>
        </div>
    }
}
