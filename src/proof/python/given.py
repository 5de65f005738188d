"""A reference that the scenario spells out."""

from inputs import REFERENCE
from model import MODEL, Policy, shares


def reference_policy() -> Policy:
    return {state: shares(REFERENCE[state]) for state in MODEL}
