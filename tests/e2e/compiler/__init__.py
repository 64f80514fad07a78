"""Random sources and queries, and a naive evaluator that says what each query should give."""

import re


def comparable(rows):
    """The API gives exact decimals as text, and engines differ on whether a year is text."""
    def cell(value):
        is_text = isinstance(value, str) and not re.fullmatch(r"-?\d+(\.\d+)?", value)
        return value if value is None or is_text else float(value)

    return [[cell(value) for value in row] for row in rows]
