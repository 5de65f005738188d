"""The uniform reference."""

from model import MODEL, Policy, shares


def reference_policy() -> Policy:
    """Every action equally often."""
    return {state: shares(dict.fromkeys(MODEL[state], "1")) for state in MODEL}
