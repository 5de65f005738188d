"""See when a greedy step on estimated action values makes a policy worse.

    audit = flippoint.audit(env, q, gamma=0.99, reference="optimal")
    audit.returns, audit.flips, audit.curve
    audit  # in a notebook: the live page

The mathematics is that of the page, in the same Rust.
"""

from ._audit import Audit
from ._core import __version__
from ._opening import audit, load
from ._results import (
    Band,
    ByPolicy,
    Flip,
    Learning,
    Marks,
    Noise,
    Proof,
    Returns,
    Steps,
    Update,
)

__all__ = [
    "Audit",
    "Band",
    "ByPolicy",
    "Flip",
    "Learning",
    "Marks",
    "Noise",
    "Proof",
    "Returns",
    "Steps",
    "Update",
    "__version__",
    "audit",
    "load",
]
