"""The types of the scenario's inputs. A downloaded script has their values in place of this file.

Each other file here is a piece of that script: all that follows its imports. `mod.rs` chooses the pieces.
"""

DISCOUNT: str
ROWS: list[tuple[str, str, str | None, str, str]]
START: dict[str, str]
REFERENCE: dict[str, dict[str, str]]
SHIFTS: dict[str, dict[str, str]]
SCALE: str
TIES: str
SWEEPS: int
VALUE_ERRORS: dict[str, str]
FEATURES: dict[str, list[str]]
TABLE: dict[str, dict[str, str]]
