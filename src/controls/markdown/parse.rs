//! Markdown to a tree that is safe to draw. Nothing here needs a browser.

use super::tex::Formula;
use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TextMergeStream};

/// Drawing and dropping the tree recurse. What lies deeper keeps its text and loses its markup.
pub const MAX_DEPTH: usize = 16;
/// Short rows of a table are filled up, so a little text can ask for a great many cells.
pub const MAX_EVENTS: usize = 30_000;

#[derive(Debug, PartialEq)]
pub enum Node {
    Text(String),
    /// `{{name}}`, and how it was typed.
    Value {
        name: String,
        typed: String,
    },
    Formula(Formula),
    Element(Kind, Vec<Node>),
}

#[derive(Debug, PartialEq)]
pub enum Kind {
    /// An element with this tag and no attributes.
    Plain(&'static str),
    /// The same, for a tag that takes no children.
    Empty(&'static str),
    Link(String),
    NumberedList {
        start: u64,
    },
    CodeBlock,
    Table,
    Cell {
        tag: &'static str,
        align: Option<&'static str>,
    },
}

pub fn parse(text: &str) -> Vec<Node> {
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let mut events = TextMergeStream::new(Parser::new_ext(text, options));
    let mut tree = Tree::default();
    for event in events.by_ref().take(MAX_EVENTS) {
        tree.read(event);
    }
    while !tree.open.is_empty() {
        tree.close();
    }
    if events.next().is_some() {
        tree.add(Node::Text("… (The rest is too long to show.)".into()));
    }
    tree.nodes
}

/// An element whose end has not come yet.
struct Open {
    /// With none, the children take the element's place.
    kind: Option<Kind>,
    /// Where its children start in [`Tree::nodes`].
    first_child: usize,
}

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    open: Vec<Open>,
    /// The headings that the text is under at present, as they were written.
    headings: Vec<HeadingLevel>,
    alignments: Vec<Alignment>,
    /// How many cells the present table has had.
    cells: usize,
}

impl Tree {
    fn read(&mut self, event: Event) {
        match event {
            Event::Start(tag) => {
                let kind = self.kind_of(tag).filter(|_| self.open.len() < MAX_DEPTH);
                self.open.push(Open { kind, first_child: self.nodes.len() });
            }
            Event::End(_) => self.close(),
            Event::Text(text) if !self.is_in_code() => self.add_prose(&text),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.add(Node::Text(text.to_string())),
            Event::Code(code) => self.add(Node::Element(Kind::Plain("code"), vec![Node::Text(code.to_string())])),
            Event::InlineMath(source) => self.add(Node::Formula(Formula::new(&source, false))),
            Event::DisplayMath(source) => self.add(Node::Formula(Formula::new(&source, true))),
            Event::SoftBreak => self.add(Node::Text(" ".into())),
            Event::HardBreak => self.add(Node::Element(Kind::Empty("br"), Vec::new())),
            Event::Rule => self.add(Node::Element(Kind::Empty("hr"), Vec::new())),
            Event::FootnoteReference(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn kind_of(&mut self, tag: Tag) -> Option<Kind> {
        Some(match tag {
            Tag::Paragraph | Tag::HtmlBlock => Kind::Plain("p"),
            Tag::Heading { level, .. } => Kind::Plain(self.heading_tag(level)),
            Tag::BlockQuote(_) => Kind::Plain("blockquote"),
            Tag::CodeBlock(_) => Kind::CodeBlock,
            Tag::List(None) => Kind::Plain("ul"),
            Tag::List(Some(start)) => Kind::NumberedList { start },
            Tag::Item => Kind::Plain("li"),
            Tag::Emphasis => Kind::Plain("em"),
            Tag::Strong => Kind::Plain("strong"),
            Tag::Strikethrough => Kind::Plain("s"),
            Tag::Link { dest_url, .. } if is_web_address(&dest_url) => Kind::Link(dest_url.to_string()),
            Tag::Table(alignments) => {
                (self.alignments, self.cells) = (alignments, 0);
                Kind::Table
            }
            Tag::TableHead | Tag::TableRow => Kind::Plain("tr"),
            Tag::TableCell => self.next_cell(),
            // Any other link leaves its text, and an image its description.
            _ => return None,
        })
    }

    /// Screen readers expect no level to be skipped, whichever levels the author used.
    fn heading_tag(&mut self, level: HeadingLevel) -> &'static str {
        self.headings.retain(|&above| above < level);
        self.headings.push(level);
        match self.headings.len() {
            1 => "h3",
            2 => "h4",
            3 => "h5",
            _ => "h6",
        }
    }

    fn next_cell(&mut self) -> Kind {
        let columns = self.alignments.len().max(1);
        let tag = if self.cells < columns { "th" } else { "td" };
        let align = match self.alignments.get(self.cells % columns) {
            Some(Alignment::Center) => Some("centre"),
            Some(Alignment::Right) => Some("right"),
            _ => None,
        };
        self.cells += 1;
        Kind::Cell { tag, align }
    }

    fn close(&mut self) {
        let Some(Open { kind: Some(kind), first_child }) = self.open.pop() else { return };
        let children = self.nodes.split_off(first_child);
        // A screen reader would have nothing to say for an empty link or heading.
        match kind {
            Kind::Link(address) if children.is_empty() => self.add(Node::Text(address)),
            Kind::Plain("h3" | "h4" | "h5" | "h6") if children.is_empty() => drop(self.headings.pop()),
            Kind::Cell { align, .. } if children.is_empty() => {
                self.add(Node::Element(Kind::Cell { tag: "td", align }, children));
            }
            kind => self.add(Node::Element(kind, children)),
        }
    }

    fn is_in_code(&self) -> bool {
        self.open.last().is_some_and(|open| open.kind == Some(Kind::CodeBlock))
    }

    fn add_prose(&mut self, text: &str) {
        for piece in text.split_inclusive("}}") {
            let Some((before, name)) = piece.strip_suffix("}}").and_then(|start| start.rsplit_once("{{")) else {
                self.add(Node::Text(piece.into()));
                continue;
            };
            self.add(Node::Text(before.into()));
            self.add(Node::Value { name: name.trim().into(), typed: piece[before.len()..].into() });
        }
    }

    fn add(&mut self, node: Node) {
        if !matches!(&node, Node::Text(text) if text.is_empty()) {
            self.nodes.push(node);
        }
    }
}

fn is_web_address(address: &str) -> bool {
    address.split_once("://").is_some_and(|(scheme, _)| ["http", "https"].contains(&&*scheme.to_ascii_lowercase()))
}
