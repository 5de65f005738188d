//! Numbers as the page shows them. The core has those that its own messages need.

use flippoint_core::Problem;
pub use flippoint_core::readable::*;
use flippoint_core::scenario::Number;

/// [`short`], with a plus sign if positive.
pub fn signed(value: f64) -> String {
    if value > 0.0 { format!("+{}", short(value)) } else { short(value) }
}

/// A number that was typed: a short fraction as it was written, and anything else as a short decimal.
pub fn brief(typed: &Number) -> String {
    const LONGEST_FRACTION: usize = 7;
    let fraction = typed.fraction().filter(|text| text.len() <= LONGEST_FRACTION);
    fraction.map_or_else(|| short(typed.value()), |text| text.replace('-', "−"))
}

/// A [chance](Problem::fraction_of_chance), as the simple fraction that it is exactly or else a short decimal.
pub fn chance(problem: &Problem, value: f64) -> String {
    problem.fraction_of_chance(value).unwrap_or_else(|| short(value))
}

/// A computed [figure](Problem::fraction_of), as the simple fraction that it is exactly or else a short decimal.
pub fn figure(problem: &Problem, value: f64) -> String {
    problem.fraction_of(value).unwrap_or_else(|| short(value))
}

/// The same, with a fraction followed by its decimal: "11/12 ≈ 0.917".
pub fn full(problem: &Problem, value: f64) -> String {
    let with_decimal = |fraction| format!("{fraction} ≈ {}", with_digits(value, 3));
    problem.fraction_of(value).map_or_else(|| short(value), with_decimal)
}

/// A finite number for a program to read, with an exponent if it is very small or large.
pub fn every_digit(value: f64) -> String {
    match value {
        // This takes in −0 too.
        0.0 => "0".into(),
        _ if (1e-5..1e16).contains(&value.abs()) => value.to_string(),
        _ => format!("{value:e}"),
    }
}

/// The fewest digits, from the usual number up, at which different values read differently.
pub fn digits_to_tell_apart(values: &[f64]) -> usize {
    let distinct = |digits| {
        let texts: Vec<String> = values.iter().map(|&value| with_digits(value, digits)).collect();
        (0..texts.len()).filter(|&index| !texts[..index].contains(&texts[index])).count()
    };
    let wanted = distinct(TRUSTED_DIGITS + 1);
    (USUAL_DIGITS..=TRUSTED_DIGITS).find(|&digits| distinct(digits) >= wanted).unwrap_or(TRUSTED_DIGITS + 1)
}

/// A probability in per cent, which reads 0% or 100% only if it is.
pub fn percent(share: f64) -> String {
    match tidy(share) {
        share if share > 0.0 && share < 1e-6 => "<0.0001%".into(),
        share if share < 1.0 && share > 0.999 => ">99.9%".into(),
        share => format!("{}%", with_digits(100.0 * share, 3)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_number_is_a_fraction_only_if_it_was_typed_as_one() {
        let shown =
            ["-2/3", "0.125", "0.3333333333333333", "100000/300001"].map(|text| brief(&Number::parse(text).unwrap()));
        assert_eq!(shown, ["−2/3", "0.125", "0.3333", "0.3333"]);
    }

    #[test]
    fn every_lesson_keeps_the_fractions_of_its_curve() {
        let mut shown = Vec::new();
        for lesson in crate::lessons::LESSONS.iter() {
            let problem = Problem::new(lesson.scenario.clone()).unwrap();
            let audit = flippoint_core::analysis::Audit::new(problem.clone());
            shown.extend(audit.blocking().curve().iter().map(|step| full(&problem, step.magnitude)));
        }
        for fraction in ["11/12 ≈ 0.917", "2/3 ≈ 0.667"] {
            assert!(shown.iter().any(|text| text == fraction), "{fraction} is not among {shown:?}");
        }
    }

    #[test]
    fn close_values_get_more_digits() {
        assert_eq!(digits_to_tell_apart(&[1.0, 1.000_000_000_1, 1.0]), 11);
        assert_eq!(digits_to_tell_apart(&[10.0, 10.000_000_000_000_002]), 4);
    }

    #[test]
    fn a_share_reads_as_certain_only_if_it_is() {
        assert_eq!([percent(0.23975), percent(0.99999), percent(1.0), percent(0.0)], ["24%", ">99.9%", "100%", "0%"]);
    }
}
