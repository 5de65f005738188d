//! Where an embedded figure loads the app from: a published address, or a copy that is kept with the notes.

use super::Subject;
use super::files::web_page;
use crate::browser::boot;
use crate::controls::{Checkbox, Hint};
use crate::dialogs::base_address::{self, BaseAddress};
use crate::dialogs::download::{Content, Download, Downloads};
use crate::export::{Platform, Reach, file_name, reach};
use flippoint_workbench::view_options::ViewOptions;
use yew::prelude::*;

/// One copy serves every snippet that carries its own scenario.
const SHARED_COPY: &str = "flip-point.html";

/// What the author has chosen.
#[derive(Clone, Default, PartialEq)]
pub struct Hosting {
    keeps_copy: bool,
    /// `None` follows the link's base address. The link never follows this one, which may be a path.
    base: Option<String>,
}

/// What comes of that choice, for one scenario and one platform.
pub struct Plan {
    platform: Platform,
    base: String,
    is_too_large: bool,
    /// The name of the file to keep with the notes, if there is one.
    copy: Option<String>,
    /// The address for the snippet. `None` if none would work.
    pub page: Option<String>,
    /// Whether the snippet names a page that was downloaded with this scenario, and so has no fragment.
    pub page_holds_scenario: bool,
}

impl Plan {
    pub fn new(hosting: &Hosting, subject: &Subject, platform: Platform, link_base: &str) -> Self {
        let is_too_large = subject.is_too_large_for_link();
        let keeps_copy = (hosting.keeps_copy || is_too_large) && platform.place_for_copy().is_some();
        let page_holds_scenario = is_too_large || keeps_copy && !platform.takes_path();
        // The published app would not have a scenario that is too large for a link.
        let base = hosting.base.clone().unwrap_or_else(|| if is_too_large { String::new() } else { link_base.into() });
        // With an ending of its own, it cannot replace the page that a site builds from notes of the same title.
        let own_copy = || file_name(subject.shared.of(&subject.state.scenario).heading(), "-figure.html");
        let copy = keeps_copy.then(|| if page_holds_scenario { own_copy() } else { SHARED_COPY.into() });
        let published = if is_too_large { base_address::usable(&base) } else { Some(base_address::chosen(&base)) };
        let published = published.filter(|page| platform.takes_path() || reach(page) != Reach::SameSite);
        Self { platform, base, is_too_large, page: copy.clone().or(published), copy, page_holds_scenario }
    }

    pub fn controls(&self, hosting: &Hosting, onchange: Callback<Hosting>) -> Html {
        let Hosting { keeps_copy, base } = hosting.clone();
        let set_copy = onchange.reform(move |keeps_copy| Hosting { keeps_copy, base: base.clone() });
        let set_base = onchange.reform(move |base| Hosting { keeps_copy, base: Some(base) });
        html! {
            <div class="stack">
                if self.is_too_large {
                    <p class="caution">{ "This scenario is too large for a link, so it needs a web page of its own." }</p>
                } else if self.platform.place_for_copy().is_some() {
                    <Checkbox label="Keep a copy with my notes, to work offline" checked={keeps_copy} onchange={set_copy} />
                }
                if self.copy.is_none() {
                    <BaseAddress typed={self.base.clone()} onchange={set_base} caution={self.caution()} />
                    if self.page.as_deref().map(reach) == Some(Reach::SameSite) {
                        <Hint text="This is a path, so it is followed from the page of your notes." />
                    }
                }
            </div>
        }
    }

    fn caution(&self) -> Option<&'static str> {
        match self.page.as_deref().map(reach) {
            Some(Reach::Anyone | Reach::SameSite) => None,
            None if self.is_too_large => Some("Download the web page, publish it, and give its whole address here."),
            None => Some("A path does not work in this tool. Give a whole address, beginning with https://."),
            Some(_) if self.platform.place_for_copy().is_some() => {
                Some("Others cannot reach this page’s address. Keep a copy, or give the address of a published one.")
            }
            Some(_) => Some("Others cannot reach this page’s address. Publish the web page, and give its address."),
        }
    }

    /// The files that the snippet needs, or else the page to publish.
    pub fn downloads(&self, subject: &Subject, view: &ViewOptions) -> Html {
        let mut page = web_page(subject, &view.suffix());
        if let Some((file, about)) = self.copy.clone().zip(self.platform.place_for_copy()) {
            page = Download { file, about, ..page };
        }
        let script = Download {
            title: "embed.js",
            about: "Put it in the same folder as the web page.",
            verb: "Download embed.js",
            file: "embed.js".into(),
            content: Content::text(|| boot::EMBED_SCRIPT.with(Clone::clone)),
        };
        let list = if self.platform == Platform::FittedHtml { vec![page, script] } else { vec![page] };
        html! { <Downloads {list} /> }
    }
}
