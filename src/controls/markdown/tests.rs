use super::parse::{Kind, MAX_DEPTH, MAX_EVENTS, Node, parse};
use super::tex::Formula;

/// The tree in short: `p(text em(more))`.
fn outline(text: &str) -> String {
    fn write(nodes: &[Node]) -> String {
        let piece = |node: &Node| match node {
            Node::Text(text) => text.clone(),
            Node::Value { name, .. } => format!("value({name})"),
            Node::Formula(formula) => format!("tex({})", formula.source),
            Node::Element(Kind::Plain(tag) | Kind::Cell { tag, .. }, children) => format!("{tag}({})", write(children)),
            Node::Element(kind, children) => format!("{kind:?}({})", write(children)),
        };
        nodes.iter().map(piece).collect()
    }
    write(&parse(text))
}

fn mathml(source: &str) -> Result<String, String> {
    Formula::new(source, true).mathml.map(|markup| markup.to_string())
}

#[test]
fn raw_html_stays_text() {
    let paragraph = |text: &str| vec![Node::Element(Kind::Plain("p"), vec![Node::Text(text.into())])];
    assert_eq!(parse("<script>x</script>"), paragraph("<script>x</script>"));
    assert_eq!(outline("a <b>c</b> **d**"), "p(a <b>c</b> strong(d))");
}

#[test]
fn only_web_addresses_are_links_and_images_are_their_descriptions() {
    assert_eq!(outline("[a](HTTPS://example.org)"), r#"p(Link("HTTPS://example.org")(a))"#);
    for address in ["javascript:x", "javascript://http://x", "data:text/html,x", "//example.org", "#lesson=x", "a.html"]
    {
        assert_eq!(outline(&format!("[a]({address})")), "p(a)");
    }
    assert_eq!(outline("![a plot](https://example.org/a.png)"), "p(a plot)");
}

#[test]
fn headings_start_at_three_and_skip_no_level() {
    assert_eq!(outline("### a\n# b\n#### c\n## d\n###### e\n#\n### f"), "h3(a)h3(b)h4(c)h4(d)h5(e)h3(f)");
}

#[test]
fn values_are_live_in_prose_alone() {
    assert_eq!(outline("{{ a_b }} and *{{c}}*, }} {{"), "p(value(a_b) and em(value(c)), }} {{)");
    assert_eq!(outline("`{{a}}` $x^{{a}}$\n```\n{{a}}\n```"), "p(code({{a}}) tex(x^{{a}}))CodeBlock({{a}}\n)");
}

#[test]
fn a_table_has_one_row_of_headings_and_none_is_empty() {
    assert_eq!(outline("| |b|\n|-|-|\n|c|d|"), "Table(tr(td()th(b))tr(td(c)td(d)))");
}

#[test]
fn deep_nesting_keeps_its_text_and_a_huge_table_is_cut() {
    let quotes = outline(&format!("{}a", ">".repeat(10_000)));
    assert_eq!(quotes, format!("{}a{}", "blockquote(".repeat(MAX_DEPTH), ")".repeat(MAX_DEPTH)));
    let table = outline(&format!("{}\n{}\n{}", "|a".repeat(2_000), "|-".repeat(2_000), "|b\n".repeat(3_000)));
    assert!(table.matches("td(").count() < MAX_EVENTS && table.ends_with("too long to show.)"));
}

#[test]
fn lecture_formulas_become_mathml() {
    let source = r"\begin{aligned} a &= \arg\max_a \hat Q \\ &\ge \sum_a \frac{1}{2} \text{ if } \{x\} \end{aligned}";
    let markup = mathml(source).unwrap();
    for tag in ["<mtable", "<munder>", "<mover", "<mfrac>", "<mtext>"] {
        assert!(markup.contains(tag), "{tag} in {markup}");
    }
    assert!(mathml(r"\frak{a}\nonsense").is_err());
    assert!(mathml(r"\nonsense").unwrap_err().contains("nonsense"));
}

#[test]
fn tex_makes_no_markup_of_its_own() {
    for command in ["text", "operatorname", "mathrm", "color", "textcolor", "tag", "hspace", "begin"] {
        let markup = mathml(&format!(r#"\{command}{{"><img src=x>}}{{a}}"#)).unwrap_or_default();
        assert!(!markup.contains("<img"), "{markup}");
    }
    for source in [r"\href{javascript:x}{a}", r"\url{a}", r"\label{verdict}", r"\eqref{a}", r"\def\a#1{\a{#1#1}}\a x"] {
        assert!(mathml(source).unwrap_err().ends_with("is not available here."), "{source}");
    }
}

#[test]
fn unclosed_brackets_do_not_hang() {
    for bracket in ["(", "[a", r"\langle "] {
        assert_eq!(mathml(&bracket.repeat(150)).unwrap().matches("<mo").count(), 150);
    }
}

#[test]
fn deep_tex_is_refused() {
    for opening in ["{", r"{\}", "{%}\n", "x^{", r"\sqrt", r"\hat", r"\left(", r"\frac1"] {
        for count in [199, 450, 5_000] {
            assert!(mathml(&format!("{} x", opening.repeat(count))).is_err(), "{count} of {opening}");
        }
    }
}
