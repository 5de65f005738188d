use super::scene::{Ruler, Scene};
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

fn words(scene: &Scene) -> Vec<&str> {
    scene.texts().map(|(text, ..)| text).collect()
}

fn draw(chart: &Chart, size: Point) -> Drawing {
    chart.draw(size, &Ruler::default())
}

fn sheet(chart: &Chart) -> Scene {
    chart.sheet(false, &Ruler::default())
}

#[test]
fn infinite_and_undefined_values_get_labelled_lanes() {
    let scene = sheet(&stairs(&[f64::INFINITY, 0.0, f64::NEG_INFINITY, f64::NAN]));
    assert!(["∞", "−∞", "undefined", "0"].iter().all(|word| words(&scene).contains(word)), "{scene:?}");
    assert!(!scene.file().contains("NaN"));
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
    let chart = Chart { title: "<text onload=x>&\u{1}".into(), ..stairs(&[1.0, 0.0]) };
    assert!(sheet(&chart).file().contains(">&lt;text onload=x&gt;&amp; </text>"));
}

#[test]
fn each_policy_has_its_line_style() {
    let mut chart = stairs(&[1.0]);
    chart.add("reference", SeriesStyle::Reference, Shape::Level(0.0));
    assert_eq!(sheet(&chart).file().matches("stroke-dasharray").count(), 1);
}

#[test]
fn lines_are_named_where_they_end_and_only_the_rest_in_a_legend() {
    let mut chart = stairs(&[1.0]);
    chart.add("reference", SeriesStyle::Reference, Shape::Level(1.0));
    chart.add("a name that is far too long for the margin", SeriesStyle::Exact, Shape::Level(0.0));
    chart.add("dots", SeriesStyle::Noisy, Shape::Dots(vec![(1.0, 1.0)]));
    let drawing = draw(&chart, (600.0, 300.0));
    assert_eq!(words(&drawing.layers[3]), ["curve", "reference"]);
    assert!(drawing.legend.iter().map(|key| &key.name).eq(chart.series[2..].iter().map(|series| &series.name)));
}

#[test]
fn stacked_plots_put_an_x_at_the_same_pixel() {
    let upper = Chart { stacking: Stacking::Upper, ..stairs(&[1e9, 1e9 + 1.0]) };
    let mut lower = Chart { stacking: Stacking::Lower, ..stairs(&[1.0]) };
    lower.add("exact greedy", SeriesStyle::Exact, Shape::Level(0.0));
    for width in [340.0, 700.0] {
        assert_eq!(draw(&upper, (width, 120.0)).x.pixel(3.0), draw(&lower, (width, 300.0)).x.pixel(3.0));
    }
}

#[test]
fn a_file_labels_both_axes_and_has_the_marker_only_if_asked() {
    let marker = Some((1.0, vec![(SeriesStyle::Cautious, 1.0)]));
    let chart = Chart { marker, stacking: Stacking::Upper, ..stairs(&[1.0, 0.0]) };
    assert!(["x", "y"].iter().all(|label| words(&sheet(&chart)).contains(label)));
    let has_marker = |wanted| chart.sheet(wanted, &Ruler::default()).file().contains("#7e22ce");
    assert_eq!([has_marker(false), has_marker(true)], [false, true]);
}

#[test]
fn a_file_needs_nothing_that_only_browsers_have() {
    let mut chart = stairs(&[1.0, 0.0]);
    chart.notes.push(Note { at: (1.0, 0.5), text: "note".into(), style: SeriesStyle::Noisy });
    let file = sheet(&chart).file();
    assert!(["paint-order", "dominant-baseline", "var(", "class="].iter().all(|word| !file.contains(word)), "{file}");
    // The halo comes first, and the letters over it.
    let notes: Vec<&str> = file.split("<text").filter(|text| text.contains(">note<")).collect();
    assert!(notes.len() == 2 && notes[0].contains(r#"fill="none""#) && !notes[1].contains("stroke"), "{file}");
}

#[test]
fn every_tick_is_whole_and_inside_the_plot_in_any_font() {
    for ems in [0.0, 0.8, 1.1] {
        let ruler = Ruler::measuring(move |_| ems);
        for stacking in [Stacking::Alone, Stacking::Lower] {
            let chart = Chart { y_scale: Scale::Percent, stacking, x_range: (0.0, 4e6), ..stairs(&[1.0, 0.6]) };
            let axes = &chart.draw((300.0, 260.0), &ruler).layers[0];
            assert!(words(axes).contains(&"100%"), "{:?}", words(axes));
            axes.assert_legible(&format!("{ems} ems"));
        }
    }
}
