//! What to paste into course notes.
//!
//! No frame has a `sandbox`, which would take away downloads and new tabs. Each snippet has a plain link too, for
//! print and for platforms that strip frames.

const LONGEST_TITLE: usize = 200;
const STYLE: &str = r#"style="border: 1px solid #8886; border-radius: 8px""#;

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
            Self::FittedHtml => "It needs embed.js, which comes with Flip Point, beside the page.",
            Self::Markdown => "Leave an empty line before and after it.",
            Self::Sphinx => "Paste it into a Markdown file.",
            Self::JupyterBook => "The theme sets the frame’s height and permissions.",
            Self::Quarto => "Paste it into a .qmd file. Self-contained output works too.",
            Self::JupyterCell => "Run it as a code cell. Readers must trust the notebook to see the frame.",
            Self::Course => "Paste it in the editor’s HTML view. If the frame is removed, the link remains.",
        }
    }
}

/// The figure at `page`, which [`super::page_address`] has cleaned, and `fragment`.
pub fn snippet(platform: Platform, page: &str, fragment: &str, title: &str, height: u32) -> String {
    let title = inert(if title.is_empty() { "Flip Point" } else { title });
    let raw_address = [page, fragment].concat();
    let [page, fragment, address] = [page, fragment, &raw_address].map(|text| text.replace('&', "&amp;"));

    let words = format!("Open “{title}” in a page of its own");
    let link = format!(r#"<a href="{address}" target="_blank" rel="noopener">{words}</a>"#);
    let frame = format!(
        r#"iframe src="{address}" title="{title}" width="100%" height="{height}" allow="clipboard-write" loading="lazy""#
    );
    let html = format!("<{frame} {STYLE}></iframe>\n<p>{link}</p>\n");
    match platform {
        Platform::Html => html,
        Platform::FittedHtml => format!(
            "<script src=\"{}embed.js\" defer></script>\n\
             <flip-point page=\"{page}\" link=\"{fragment}\" title=\"{title}\">{link}</flip-point>\n",
            folder_of(&page)
        ),
        Platform::Markdown => format!("<div>\n{html}</div>\n"),
        Platform::Sphinx => format!("```{{raw}} html\n{html}```\n"),
        Platform::JupyterBook => {
            format!("```{{iframe}} {raw_address}\n:title: Flip Point\n:width: 100%\n```\n\n[{words}]({address})\n")
        }
        Platform::Quarto => {
            format!("```{{=html}}\n<{frame} {STYLE} data-external=\"1\"></iframe>\n<p>{link}</p>\n```\n")
        }
        Platform::JupyterCell => format!("%%html\n{html}"),
        Platform::Course => format!("<p><{frame}></iframe></p>\n<p>{link}</p>\n"),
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
