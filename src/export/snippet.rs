//! What to paste into course notes.
//!
//! No frame has a `sandbox`, which would take away downloads and new tabs. Each snippet has a plain link too, for
//! print and for platforms that strip frames.

pub struct Platform {
    pub name: &'static str,
    pub advice: &'static str,
    /// Each `@` and the letter after it stand for a part: see [`snippet`].
    template: &'static str,
}

pub const PLATFORMS: [Platform; 8] = [
    Platform {
        name: "Plain HTML",
        advice: "Paste it anywhere in the page’s body.",
        template: "@F@S></iframe>\n<p>@L</p>\n",
    },
    Platform {
        name: "HTML that fits its height",
        advice: "It needs embed.js, which comes with Flip Point, beside the page.",
        template: "<script src=\"@Dembed.js\" defer></script>\n<flip-point page=\"@P\" link=\"@K\" title=\"@T\">@L</flip-point>\n",
    },
    Platform {
        name: "Markdown (mdBook, MkDocs)",
        advice: "Leave an empty line before and after it.",
        template: "<div>\n@F@S></iframe>\n<p>@L</p>\n</div>\n",
    },
    Platform {
        name: "MyST (Sphinx, Jupyter Book 1)",
        advice: "Paste it into a Markdown file.",
        template: "```{raw} html\n@F@S></iframe>\n<p>@L</p>\n```\n",
    },
    Platform {
        name: "MyST (Jupyter Book 2)",
        advice: "The theme sets the frame’s height and permissions.",
        template: "```{iframe} @U\n:title: Flip Point\n:width: 100%\n```\n\n[Open “@T” in a page of its own](@A)\n",
    },
    Platform {
        name: "Quarto",
        advice: "Paste it into a .qmd file. Self-contained output works too.",
        template: "```{=html}\n@F@S data-external=\"1\"></iframe>\n<p>@L</p>\n```\n",
    },
    Platform {
        name: "Jupyter cell",
        advice: "Run it as a code cell. Readers must trust the notebook to see the frame.",
        template: "%%html\n@F@S></iframe>\n<p>@L</p>\n",
    },
    Platform {
        name: "Canvas or Moodle",
        advice: "Paste it in the editor’s HTML view. If the frame is removed, the link remains.",
        template: "<p>@F></iframe></p>\n<p>@L</p>\n",
    },
];

const FRAME: &str = r#"<iframe src="@A" title="@T" width="100%" height="@H" allow="clipboard-write" loading="lazy""#;
const STYLE: &str = r#" style="border: 1px solid #8886; border-radius: 8px""#;
const LINK: &str = r#"<a href="@A" target="_blank" rel="noopener">Open “@T” in a page of its own</a>"#;

/// The figure at `page`, which [`super::page_address`] has cleaned, and `fragment`.
pub fn snippet(platform: &Platform, page: &str, fragment: &str, title: &str, height: u32) -> String {
    let address = [page, fragment].concat();
    let path = page.split('?').next().unwrap_or(page);
    fill(platform.template, &|key| match key {
        'A' => escaped(&address, "&"),
        'U' => address.clone(),
        'P' => escaped(page, "&"),
        'K' => escaped(fragment, "&"),
        'D' => escaped(path.trim_end_matches(|letter| letter != '/'), "&"),
        // Site generators look for their own syntax even inside HTML.
        'T' => escaped(if title.is_empty() { "Flip Point" } else { title }, "&<>\"`{}[]\\*_~$"),
        _ => height.to_string(),
    })
}

fn fill(template: &str, part: &dyn Fn(char) -> String) -> String {
    let (mut text, mut letters) = (String::new(), template.chars());
    while let Some(letter) = letters.next() {
        match (letter == '@').then(|| letters.next()).flatten() {
            None => text.push(letter),
            Some('F') => text += &fill(FRAME, part),
            Some('L') => text += &fill(LINK, part),
            Some('S') => text += STYLE,
            Some(key) => text += &part(key),
        }
    }
    text
}

/// On one line, since an empty line ends HTML in Markdown.
fn escaped(text: &str, special: &str) -> String {
    let mut out = String::new();
    for letter in text.chars() {
        match letter {
            '&' => out += "&amp;",
            _ if special.contains(letter) => out += &format!("&#{};", letter as u32),
            _ => out.push(if letter.is_control() { ' ' } else { letter }),
        }
    }
    out
}
