"""When an answer's rows count as right. docs/accuracy.md states the rules."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence

Row = Sequence[object]
Rows = Sequence[Row]


def as_number(cell: object) -> float | None:
    """Also from text, which is how JSON carries decimals."""
    try:
        return float(cell) if isinstance(cell, int | float | str) else None
    except ValueError:
        return None


def comparable(rows: Rows) -> list[Row]:
    return [tuple(cell if (number := as_number(cell)) is None else format(number, ".10g") for cell in row)
            for row in rows]


def is_sorted(sql: str) -> bool:
    """Whether the outermost query has an ORDER BY."""
    depth = 0
    for token in re.findall(r"""'[^']*'|"[^"]*"|[()]|\border\s+by\b""", sql.lower()):
        depth += (token == "(") - (token == ")")
        if depth == 0 and token.startswith("order"):
            return True
    return False


def equal_rows(expected: Rows, given: Rows, in_order: bool) -> bool:
    """The columns may come in any order, and `given` may have one more."""
    if len(expected) != len(given) or not expected:
        return len(expected) == len(given)
    if len(given[0]) - len(expected[0]) not in (0, 1):
        return False
    expected, given = comparable(expected), comparable(given)
    arrange = list if in_order else Counter
    places = [[place for place, column in enumerate(zip(*given)) if arrange(column) == arrange(wanted)]
              for wanted in zip(*expected)]
    return any(arrange(tuple(row[place] for place in chosen) for row in given) == arrange(expected)
               for chosen in itertools.product(*places) if len(set(chosen)) == len(chosen))


def is_close(expected: float, given: float, is_percent: bool) -> bool:
    """To two decimals. A percentage needs only one, and may be given as a fraction."""
    tolerance = max(0.051 if is_percent else 0.011, 2e-6 * abs(expected))
    return any(abs(given * scale - expected) <= tolerance for scale in ((1, 100) if is_percent else (1,)))


def row_contains(expected: Row, given: Row, is_percent: bool) -> bool:
    """A number takes up a cell. A text may be any part of the row, so a first and a last name can be one cell."""
    unused = [number for cell in given if (number := as_number(cell)) is not None]
    line = " ".join(str(cell).strip().lower() for cell in given if cell is not None)
    for cell in expected:
        number = as_number(cell)
        if number is None:
            if cell is not None and str(cell).strip().lower() not in line:
                return False
            continue
        place = next((i for i, other in enumerate(unused) if is_close(number, other, is_percent)), None)
        if place is None:
            return False
        del unused[place]
    return True


def can_pair(options: list[list[int]]) -> bool:
    """Whether each list can be given one of its own numbers, with none given twice (bipartite matching)."""
    holders: dict[int, int] = {}

    def assign(asker: int, seen: set[int]) -> bool:
        for option in sorted(options[asker], key=holders.__contains__):
            if option in seen:
                continue
            seen.add(option)
            if option not in holders or assign(holders[option], seen):
                holders[option] = asker
                return True
        return False

    return all(assign(asker, set()) for asker in range(len(options)))


def contains_rows(expected: Rows, given: Rows, is_percent: bool) -> bool:
    """Row for row, in any order and with any further columns. One further row may be the group of NULL."""
    if len(given) == len(expected) + 1:
        given = [row for row in given if row[0] is not None]
    return len(given) == len(expected) and can_pair(
        [[i for i, row in enumerate(given) if row_contains(wanted, row, is_percent)] for wanted in expected])
