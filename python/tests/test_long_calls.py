"""Calls that would take hours. Each test ends its call, and none depends on how fast the machine is."""

import signal
import threading

import pytest

import flippoint

ENDLESS = {
    "version": 1,
    "gamma": 0.9,
    "transitions": [["s", "a", "s", 1, 0], ["s", "b", "s", 1, 1]],
    "learning": {"episodes": 1_000_000, "runs": 100, "max_steps": 1000, "checkpoints": 10_000},
}


def test_progress_grows_and_ctrl_c_stops_the_call():
    shares = []

    def watch(share):
        shares.append(share)
        if len(set(shares)) == 3:
            signal.raise_signal(signal.SIGINT)

    audit = flippoint.load(ENDLESS, progress=watch)
    with pytest.raises(KeyboardInterrupt):
        audit.report("learning")
    assert 0 < shares[-1] < 1
    assert audit.returns.exact == pytest.approx(10)


def test_another_thread_runs_meanwhile_and_can_interrupt():
    has_begun = threading.Event()

    def interrupt():
        has_begun.wait()
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        flippoint.load(ENDLESS, progress=lambda _: has_begun.set()).report("learning")
