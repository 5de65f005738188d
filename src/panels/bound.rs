//! The bound that applies to the estimates.

use super::ScreenProps;
use crate::controls::{Card, Hint, Pending, Statistic};
use crate::figure::SeriesStyle;
use crate::panels::words::state_name;
use flippoint_core::model::Discount;
use flippoint_workbench::readable::{figure, short};
use yew::prelude::*;

#[function_component]
pub fn BoundCard(ScreenProps { screen }: &ScreenProps) -> Html {
    let (bound, discount) = (screen.step.bound(), screen.problem().mdp().discount);
    let (formula, source) = if bound.in_values {
        ("2γε/(1−γ)", "These estimates look ahead on values within ε of V")
    } else {
        ("2ε/(1−γ)", "These estimates are within ε of Q")
    };
    let promise = if discount.is_one() {
        "At discount 1 that promises nothing.".into()
    } else {
        format!("So no state can fall more than {formula} below its reference value.")
    };
    let (place, loss) = match screen.step.worst_loss() {
        Some((state, loss)) => (format!("at {}", state_name(screen.model(), state)), loss),
        None => ("no state falls".into(), 0.0),
    };
    let growth = [(0.5, 0.5), (0.9, 0.1), (0.99, 0.01), (0.999, 0.001)].map(|(gamma, complement)| {
        let value = short(bound.at(Discount { gamma, complement }));
        html! { <Statistic label={format!("γ = {gamma}")} style={SeriesStyle::Bound} {value} /> }
    });
    html! {
        <Card title="The bound that applies" class="bound-card">
            <Pending status={screen.status}>
                <Hint text={format!("{source}. {promise}")} />
                <dl class="statistics">
                    <Statistic label="ε" value={if bound.in_values { short(bound.epsilon) } else { figure(screen.problem(), bound.epsilon) }} />
                    <Statistic label="Bound" style={SeriesStyle::Bound} value={short(bound.at(discount))}
                        detail={formula} />
                    <Statistic label="Actual loss" style={SeriesStyle::Noisy} value={short(loss)} detail={place} />
                </dl>
                <Hint text="With the same ε, the bound grows without limit as the discount nears 1:" />
                <dl class="statistics">{ for growth }</dl>
            </Pending>
        </Card>
    }
}
