"""Other projects' programs, for the tests that `scripts/test --outside` runs."""

import os
from pathlib import Path

from support import PROJECT

SCRIPTS = PROJECT / "tests" / "e2e" / "outside"


def program(name):
    for folder in filter(None, os.environ.get("OUTSIDE_PATH", "").split(":")):
        if (Path(folder) / name).is_file():
            return Path(folder) / name
    raise AssertionError(f"{name} is not in the folders of OUTSIDE_PATH: run scripts/test --outside")
