use super::*;

fn stairs(heights: &[f64]) -> Chart {
    let mut chart = Chart::new("Title", "x", "y", (0.0, 4.0));
    chart.add(
        "curve",
        SeriesStyle::Noisy,
        Shape::Stairs {
            stairs: (0..).map(f64::from).zip(heights.iter().copied()).collect(),
            at_steps: Vec::new(),
            until: 4.0,
        },
    );
    chart
}

fn words(svg: &str) -> Vec<&str> {
    svg.split("</text>").filter_map(|piece| piece.rsplit_once('>')).map(|(_, text)| text.trim()).collect()
}

#[test]
fn infinite_and_undefined_values_get_labelled_lanes() {
    let svg = stairs(&[f64::INFINITY, 0.0, f64::NEG_INFINITY, f64::NAN]).draw((600.0, 300.0)).layers.concat();
    assert!(["∞", "−∞", "undefined", "0"].iter().all(|word| words(&svg).contains(word)), "{svg}");
    assert!(!svg.contains("NaN"));
}

#[test]
fn a_flat_curve_is_in_the_middle_of_its_axis() {
    for level in [0.0, 10.0, -3e-12] {
        let axis = axis::Axis::new(&[level, level], Scale::Linear, (200.0, 0.0), 0.0);
        assert!((axis.pixel(level) - 100.0).abs() < 1e-6);
    }
}

#[test]
fn ticks_on_a_narrow_range_read_differently() {
    let ticks = axis::Axis::new(&[1.0, 1.000_000_000_1], Scale::Linear, (0.0, 120.0), 0.0).ticks(50.0);
    assert_eq!(ticks.iter().map(|tick| &*tick.1).collect::<Vec<_>>(), ["1", "1.00000000005", "1.0000000001"]);
}

#[test]
fn names_stay_text() {
    let mut chart = stairs(&[1.0, 0.0]);
    chart.title = "<text onload=x>&\u{1}".into();
    let svg = chart.standalone_svg();
    assert!(words(&svg).contains(&"&lt;text onload=x&gt;&amp;") && words(&svg).contains(&"curve"), "{svg}");
}

#[test]
fn each_policy_has_its_line_style() {
    let mut chart = stairs(&[1.0]);
    chart.add("reference", SeriesStyle::Reference, Shape::Level(0.0));
    assert_eq!(chart.draw((600.0, 300.0)).layers.concat().matches("stroke-dasharray").count(), 1);
}

#[test]
fn lines_are_named_where_they_end_and_only_the_rest_in_a_legend() {
    let mut chart = stairs(&[1.0]);
    chart.add("reference", SeriesStyle::Reference, Shape::Level(1.0));
    chart.add("a name that is far too long for the margin", SeriesStyle::Exact, Shape::Level(0.0));
    chart.add("dots", SeriesStyle::Noisy, Shape::Dots(vec![(1.0, 1.0)]));
    let drawing = chart.draw((600.0, 300.0));
    assert_eq!(words(&drawing.layers[3])[..2], ["curve", "reference"]);
    assert_eq!(drawing.legend, chart.series[2..]);
}

#[test]
fn stacked_plots_put_an_x_at_the_same_pixel() {
    let upper = Chart { stacking: Stacking::Upper, ..stairs(&[1e9, 1e9 + 1.0]) };
    let mut lower = Chart { stacking: Stacking::Lower, ..stairs(&[1.0]) };
    lower.add("exact greedy", SeriesStyle::Exact, Shape::Level(0.0));
    for width in [340.0, 700.0] {
        assert_eq!(upper.draw((width, 120.0)).pixel_of(3.0), lower.draw((width, 300.0)).pixel_of(3.0));
    }
}
