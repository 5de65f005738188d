"""Lets `pip install` build a checkout, by running scripts/wheel."""

import os
import subprocess
from pathlib import Path


class UnsupportedOperation(Exception):
    """The name by which PEP 517 lets a backend decline."""


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None) -> str:
    # pip's isolation hides packages through this variable, and would hide those of the script's own environment.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(["bash", "scripts/wheel", wheel_directory], check=True, env=environment)
    return next(Path(wheel_directory).glob("flippoint-*.whl")).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("flippoint is built from a git checkout. Build a wheel with scripts/wheel.")
