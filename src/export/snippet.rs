//! What to paste into course notes.
//!
//! No frame has a `sandbox`, which would take away downloads and new tabs. Each snippet has a plain link too, for
//! print and for platforms that strip frames.

use super::FrameHeight;
use super::frame_height::WIDE;

const LONGEST_TITLE: usize = 200;
const BORDER: &str = "box-sizing: border-box; border: 1px solid #8886; border-radius: 8px";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    Html,
    FittedHtml,
    Markdown,
    Sphinx,
    JupyterBook,
    Quarto,
    JupyterCell,
    Course,
}

impl Platform {
    pub const ALL: [Self; 8] = [
        Self::Html,
        Self::FittedHtml,
        Self::Markdown,
        Self::Sphinx,
        Self::JupyterBook,
        Self::Quarto,
        Self::JupyterCell,
        Self::Course,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Html => "Plain HTML",
            Self::FittedHtml => "HTML that fits its height",
            Self::Markdown => "Markdown (mdBook, MkDocs)",
            Self::Sphinx => "MyST (Sphinx, Jupyter Book 1)",
            Self::JupyterBook => "MyST (Jupyter Book 2)",
            Self::Quarto => "Quarto",
            Self::JupyterCell => "Jupyter cell",
            Self::Course => "Canvas or Moodle",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Html => "Paste it anywhere in the page’s body.",
            Self::FittedHtml => "It loads embed.js, which comes with Flip Point, from beside the app.",
            Self::Markdown => "Leave an empty line before and after it.",
            Self::Sphinx => "Paste it into a Markdown file.",
            Self::JupyterBook => "The theme sets the frame’s height and permissions.",
            Self::Quarto => "Paste it into a .qmd file. Self-contained output works too.",
            Self::JupyterCell => "Run it as a code cell. Readers must trust the notebook to see the frame.",
            Self::Course => "Paste it in the editor’s HTML view. If the frame is removed, the link remains.",
        }
    }

    /// Whether a path with a fragment leads anywhere. JupyterLab takes the fragment for part of a file's name, mystmd
    /// drops it, and a course platform's pages have no folder.
    pub fn takes_path(self) -> bool {
        !matches!(self, Self::JupyterBook | Self::JupyterCell | Self::Course)
    }

    /// Where a downloaded page goes so that its name alone finds it. `None` if there is no such place.
    pub fn place_for_copy(self) -> Option<&'static str> {
        match self {
            Self::Html | Self::FittedHtml => Some("Put it beside your page."),
            Self::Markdown => Some(
                "In mdBook, put it beside the Markdown file. In MkDocs, put it in docs/week/ for docs/week.md, \
                 and beside an index.md.",
            ),
            Self::Sphinx => {
                Some("Put it beside conf.py, and list it there in html_extra_path. That serves the top-level pages.")
            }
            Self::Quarto => Some("Put it beside the .qmd file. In a project, also list it under resources."),
            Self::JupyterCell => Some("Put it beside the notebook. It shows in JupyterLab, but not in Colab."),
            Self::JupyterBook | Self::Course => None,
        }
    }
}

/// The figure at `page`, which [`super::page_address`] has cleaned, and `fragment`.
pub fn snippet(platform: Platform, page: &str, fragment: &str, title: &str, height: FrameHeight) -> String {
    let title = inert(if title.is_empty() { "Flip Point" } else { title });
    let raw_address = [page, fragment].concat();
    let [page, fragment, address] = [page, fragment, &raw_address].map(|text| text.replace('&', "&amp;"));

    let words = format!("Open “{title}” in a page of its own");
    let link = format!(r#"<a href="{address}" target="_blank" rel="noopener">{words}</a>"#);
    let FrameHeight { wide, narrow } = height;
    let frame = |height: u32| {
        format!(
            r#"iframe src="{address}" title="{title}" width="100%" height="{height}" allow="clipboard-write" loading="lazy""#
        )
    };
    // The attribute has the height that suits any width. Where styles survive, a wide frame gives back what it can spare.
    let styled = |more: &str| {
        let (frame, height) = (frame(narrow), format!("clamp({wide}px, ({WIDE}px - 100cqw) * 999, {narrow}px)"));
        format!(
            "<div style=\"width: 100%; container-type: inline-size\">\n\
             <{frame} style=\"height: {height}; {BORDER}\"{more}></iframe>\n<p>{link}</p>\n</div>\n"
        )
    };
    let html = styled("");
    match platform {
        Platform::Html | Platform::Markdown => html,
        Platform::FittedHtml => format!(
            "<script src=\"{}embed.js\" defer></script>\n\
             <flip-point page=\"{page}\" link=\"{fragment}\" title=\"{title}\">{link}</flip-point>\n",
            folder_of(&page)
        ),
        Platform::Sphinx => format!("```{{raw}} html\n{html}```\n"),
        Platform::JupyterBook => {
            format!("```{{iframe}} {raw_address}\n:title: Flip Point\n:width: 100%\n```\n\n[{words}]({address})\n")
        }
        Platform::Quarto => format!("```{{=html}}\n{}```\n", styled(r#" data-external="1""#)),
        Platform::JupyterCell => format!("%%html\n{html}"),
        // These remove styles. A phone's height would leave half the frame empty on every larger screen.
        Platform::Course => format!("<p><{}></iframe></p>\n<p>{link}</p>\n", frame(wide)),
    }
}

fn folder_of(page: &str) -> &str {
    let path = page.split_once('?').map_or(page, |(path, _)| path);
    path.trim_end_matches(|letter| letter != '/')
}

/// The beginning of a title, as HTML. Site generators look for their own syntax even there, and an empty line ends it.
fn inert(title: &str) -> String {
    let mut html = String::new();
    for letter in title.chars().take(LONGEST_TITLE) {
        match letter {
            '&' => html += "&amp;",
            _ if "<>\"`{}[]\\*_~$".contains(letter) => html += &format!("&#{};", u32::from(letter)),
            _ if letter.is_control() => html.push(' '),
            _ => html.push(letter),
        }
    }
    html
}
