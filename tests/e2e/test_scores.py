"""bench/scores.py, which reproduces the manual's accuracy figures."""

import contextlib
import json
import runpy
import sqlite3
import sys

import pytest

from support import PROJECT
from support.processes import environment, output_of
from support.program import PROGRAM

scoring = runpy.run_path(str(PROJECT / "bench" / "scoring.py"))

SETUP = """CREATE TABLE bikes (id INTEGER PRIMARY KEY, depot TEXT);
INSERT INTO bikes VALUES (1, 'north'), (2, 'north'), (3, 'south');"""
HOW_MANY, COUNT, UNCLEAR = "How many bikes are there?", "SELECT COUNT(*) FROM bikes", "Which bikes are haunted?"


@pytest.mark.parametrize("given, in_order, is_right", [
    ([["a", "1.0"], ["b", 2]], True, True), ([[2, "b"], [1, "a"]], False, True), ([[2, "b"], [1, "a"]], True, False),
    ([[1, "b"], [2, "a"]], False, False), ([[1, "a", 0], [2, "b", 0]], True, True),
    ([[1, "a", 0, 0], [2, "b", 0, 0]], True, False), ([], False, False),
])
def test_equal_rows(given, in_order, is_right):
    assert scoring["equal_rows"]([(1, "a"), (2, "b")], given, in_order) == is_right


def test_only_the_outer_query_sorts():
    assert scoring["is_sorted"]("SELECT ')' FROM t ORDER BY (a)")
    assert not scoring["is_sorted"]("SELECT 'order by' FROM (SELECT MAX(a) FROM t ORDER BY 1)")


@pytest.mark.parametrize("expected, given, is_percent, is_right", [
    ([["Ana", 1.234]], [[7, "1.23", "ana Silva"]], False, True), ([[1.25]], [[1.3]], False, False),
    ([[12.5]], [[0.125]], True, True), ([[12.5]], [[0.125]], False, False), ([[2, 2]], [[2, 3]], False, False),
    ([[1], [2]], [[1, 2], [1, 3]], False, True), ([[1], [1]], [[1], [2]], False, False),
    ([["a", 1]], [[None, 5], ["a", 1]], False, True), ([["a", 1]], [["b", 5], ["a", 1]], False, False),
])
def test_contains_rows(expected, given, is_percent, is_right):
    assert scoring["contains_rows"](expected, given, is_percent) == is_right


@pytest.fixture(scope="module")
def folder(new_folder):
    """In both layouts at once."""
    folder = new_folder()
    (folder / "databases").mkdir()
    with contextlib.closing(sqlite3.connect(folder / "databases" / "depot.sqlite")) as database:
        database.executescript(SETUP)
    spider = [{"question": question, "gold": gold}
              for question, gold in ((HOW_MANY, COUNT), (HOW_MANY, "SELECT 4"), (UNCLEAR, COUNT))]
    business = [*({**each, "gold": [each["gold"]]} for each in spider), {"question": UNCLEAR, "gold": []},
                {"before": [HOW_MANY], "question": "Only in the south", "gold": ["SELECT 9", "SELECT 1"]}]
    for name, questions in ("dev", spider), ("train", spider), ("questions", business):
        (folder / f"{name}.jsonl").write_text(
            "".join(json.dumps({"db": "depot", "kind": "count", **each}) + "\n" for each in questions))
    (folder / "depot.sql").write_text(SETUP)
    (folder / "app-schema.md").write_text("## bikes\nFor hire.\n")
    (folder / "sources.json").write_text(
        json.dumps({"depot": {"engine": "sqlite", "scripts": ["depot.sql"], "schema_file": "app-schema.md"}}))
    return folder


@pytest.mark.parametrize("measure, figures", [
    ("business", "| All | 3 | 1 | 1 |"), ("planner", "| 3 | 66.7% | 50.0% |"), ("linking", "| 3 | 1 | 100.0% |"),
    ("forms", "\nstart measure: "),
])
def test_a_folder_is_scored(folder, measure, figures):
    assert figures in output_of(sys.executable, "-B", PROJECT / "bench" / "scores.py", measure, folder,
                                env=environment(ROWSAY=PROGRAM))
