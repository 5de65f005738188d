//! Which round is shown, and the controls that play through them.

use crate::controls::{Button, Look, Slider, Target, Track};
use gloo::timers::callback::Timeout;
use yew::prelude::*;

const MS_A_ROUND: u32 = 700;

#[derive(Clone, Copy, Default, PartialEq)]
struct Position {
    round: usize,
    is_playing: bool,
}

#[derive(Clone, PartialEq)]
pub struct Player {
    pub round: usize,
    last: usize,
    is_playing: bool,
    position: UseStateSetter<Position>,
}

/// A player of the rounds from 0 to `last`.
#[hook]
pub fn use_player(last: usize) -> Player {
    let position = use_state(Position::default);
    let (round, is_playing) = (position.round.min(last), position.is_playing);
    let player = Player { round, last, is_playing, position: position.setter() };
    use_effect_with((round, last, is_playing), move |_| {
        // It stops at the end. If it only waited there, a longer run would set it going again.
        let next = Position { round: (round + 1).min(last), is_playing: round + 1 < last };
        let timeout = is_playing.then(|| Timeout::new(MS_A_ROUND, move || position.set(next)));
        move || drop(timeout)
    });
    player
}

#[derive(Properties, PartialEq)]
pub struct PlayerProps {
    pub player: Player,
}

#[function_component]
pub fn PlayerControls(PlayerProps { player }: &PlayerProps) -> Html {
    let &Player { round, last, is_playing, ref position } = player;
    let set = position.clone().to_callback();
    let stop_at = set.reform(move |round: usize| Position { round: round.min(last), is_playing: false });
    let play = set.reform(move |()| Position { round: if round == last { 0 } else { round }, is_playing: true });
    let (label, toggle) = if is_playing { ("Pause", stop_at.reform(move |()| round)) } else { ("Play", play) };
    html! {
        <>
            <div class="row">
                <Button {label} look={Look::Primary} onclick={toggle} />
                <Button label="Step" disabled={round == last} onclick={stop_at.reform(move |()| round + 1)} />
                <Button label="Back" disabled={round == 0} onclick={stop_at.reform(move |()| round - 1)} />
                <Button label="Rewind" disabled={round == 0} onclick={stop_at.reform(|()| 0)} />
            </div>
            <Slider id="iteration" label="Iteration" target={Target::Count(stop_at)} value={round as f64}
                range={(0.0, last as f64)} track={Track::Whole} />
        </>
    }
}
