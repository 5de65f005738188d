"""Shows how far a long call has come."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = bool | Callable[[float], object] | None

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_LINES = 0.25


@contextmanager
def reporter(progress: Progress, task: str) -> Iterator[Callable[[float], object]]:
    """A function to call with the share that is done. Its line on stderr is wiped at the end."""
    if callable(progress):
        yield progress
        return
    is_watched = "ipykernel" in sys.modules or sys.stderr is not None and sys.stderr.isatty()
    began = time.monotonic()
    due, line = began + QUIET_SECONDS, ""

    def show(share: float) -> None:
        nonlocal due, line
        if (is_watched if progress is None else progress) and (now := time.monotonic()) >= due:
            done = f"{share:.0%}, " if share > 0 else ""
            due, line = now + SECONDS_BETWEEN_LINES, f"flippoint: {task}, {done}{now - began:.0f} s".ljust(len(line))
            print("\r" + line, end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if line:
            print("\r" + " " * len(line) + "\r", end="", file=sys.stderr, flush=True)
