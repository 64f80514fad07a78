"""Values and conditions, worked out for one row at a time with no SQL."""

import math
import operator
from collections import namedtuple
from datetime import date, datetime, timedelta
from fractions import Fraction

from compiler.sources import ENCODINGS

MONTHS = {"month": 1, "quarter": 3, "year": 12}
DAYS = {"day": 1, "week": 7}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul,
              "/": lambda a, b: Fraction(a) / b if b else None,
              "percent_of": lambda a, b: 100 * Fraction(a) / b if b else None}
TESTS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
         "between": lambda value, low, high: low <= value <= high, "in": lambda value, *choices: value in choices,
         "contains": lambda text, part: part.lower() in text, "starts_with": str.startswith}
CONDITIONS = {*TESTS, "missing", "during", "exists", "not", "and", "or"}

# `rows` maps each route that has been followed to the row at its end, or to None. The empty route is the row itself.
Joined = namedtuple("Joined", "table rows")


def op_of(formula):
    return formula.get("op", "column") if isinstance(formula, dict) else "literal"


def later(day, unit, count):
    """By months only from a month's first day."""
    if unit in DAYS:
        return day + timedelta(days=count * DAYS[unit])
    year, month = divmod(day.year * 12 + day.month - 1 + count * MONTHS[unit], 12)
    return day.replace(year=year, month=month + 1)


def day_of(time):
    return time.date() if isinstance(time, datetime) else time


def start_of(time, unit):
    day = day_of(time)
    if unit in DAYS:
        return day - timedelta(days=day.weekday() if unit == "week" else 0)
    return date(day.year, day.month - (day.month - 1) % MONTHS[unit], 1)


def days_of(period):
    start = date.fromisoformat(period["start"])
    end = later(start, period["unit"], period.get("count", 1))
    return {"within": (start, end), "since": (start, None), "before": (None, start)}[period.get("side", "within")]


def is_during(time, days):
    return time is not None and (days[0] or date.min) <= day_of(time) < (days[1] or date.max)


class Rows:
    """A subclass adds rollup(formula, row) and first_column(query)."""

    def __init__(self, source, zone, all_rows):
        self.source, self.zone, self.all_rows = source, zone, all_rows

    def is_marked(self, table, row, skipped_key=None):
        """A row shares the marks of the rows that it must have."""
        keys = [key for key in self.source.parent_keys(table) if key.required and key != skipped_key]
        return not self.all_rows and bool(
            row.get("is_test") or row.get("deleted_at")
            or any(self.is_marked(key.to, self.source.rows[key.to][row[key.column]]) for key in keys))

    def scan(self, table):
        return [Joined(table, {(): row}) for row in self.source.rows[table].values() if not self.is_marked(table, row)]

    def route(self, table, formula):
        return self.source.route(table, formula["table"], formula.get("via", []))

    def routes(self, table, formula):
        if op_of(formula) in ("column", "row", "rollup", "exists"):
            return [self.route(table, formula)]
        return [] if op_of(formula) == "literal" else [
            route for arg in formula.get("args", []) for route in self.routes(table, arg)]

    def follow(self, row, key, forward):
        if forward:
            return [row and self.source.rows[key.to].get(row[key.column])]
        return [child for child in self.source.rows[key.table].values()
                if row and child[key.column] == row["id"] and not self.is_marked(key.table, child, key)]

    def join(self, joined, formulas, keeps_childless):
        """All the ways to add the rows that the formulas need."""
        ways = [joined.rows]
        for route in (route for formula in formulas for route in self.routes(joined.table, formula)):
            for end in range(1, len(route) + 1):
                if ways and route[:end] not in ways[0]:
                    ways = [way | {route[:end]: row} for way in ways for row in
                            self.follow(way[route[:end - 1]], *route[end - 1]) or [None] * keeps_childless]
        return [Joined(joined.table, way) for way in ways]

    def reach(self, joined, formula):
        [joined] = self.join(joined, [{**formula, "op": "row"}], True)
        return joined.rows[self.route(joined.table, formula)]

    def time(self, table, row):
        time = row["time"] and ENCODINGS[self.source.encodings[table]].read(row["time"])
        return time.astimezone(self.zone) if getattr(time, "tzinfo", None) else time

    def cell(self, table, row, column):
        if column == self.source.time_column(table):
            return self.time(table, row)
        if column in ("price", "fee_cents") and row[column] is not None:
            return Fraction(row[column]) / (100 if column == "fee_cents" else 1)
        return row[column]

    def value(self, formula, joined):
        op = op_of(formula)
        if op == "literal":
            return formula if isinstance(formula, str) else Fraction(formula)
        if op in CONDITIONS:
            return "yes" if self.holds(formula, joined) else "no"
        if op == "time":
            return self.time(joined.table, joined.rows[()])
        if op == "result":
            return joined.rows[()][formula["n"]]
        if op == "query":
            return self.first_column(formula["query"])[0]
        if op == "rollup":
            return self.rollup(formula, self.reach(joined, formula))
        if op in ("column", "row"):
            row = self.reach(joined, formula)
            return row and self.cell(formula["table"], row, formula.get("column", "id"))
        args = [self.value(arg, joined) for arg in formula["args"]]
        return None if None in args else self.computed(formula, *args)

    @staticmethod
    def computed(formula, first, *others):
        op = formula["op"]
        if op == "grain":
            return start_of(first, formula["unit"])
        if op == "part":
            return {"weekday": first.isoweekday(), "quarter": (first.month + 2) // 3}.get(
                formula["part"]) or getattr(first, formula["part"])
        if op == "bucket":
            return sum(first >= edge for edge in others)
        if op == "bin":
            return math.floor(first / others[0]) * others[0]
        return ARITHMETIC[op](first, *others)

    def holds(self, condition, joined):
        op, args = condition["op"], condition.get("args", [])
        if op == "not":
            return not self.holds(args[0], joined)
        if op in ("and", "or"):
            return (all if op == "and" else any)(self.holds(arg, joined) for arg in args)
        return any(self.passes(condition, way) for way in self.join(joined, [condition], False))

    def related(self, formula, table, row):
        """The rows of `table` that lead to this row of the formula's table."""
        entity = {"table": formula["table"], "via": formula.get("related_via", [])}
        return [other for other in self.scan(table) if row and self.reach(other, entity) is row]

    def passes(self, test, joined):
        op, args = test["op"], test.get("args", [])
        if op == "exists":
            return any(not args or self.holds(args[0], other)
                       for other in self.related(test, test["related"], self.reach(joined, test)))
        first = self.value(args[0], joined)
        if op == "missing":
            return first is None
        if op == "during":
            return is_during(first, days_of(test["period"]))
        if op == "in" and op_of(args[1]) == "query":
            return first is not None and first in self.first_column(args[1]["query"])
        others = [self.value(arg, joined) for arg in args[1:]]
        return first is not None and None not in others and TESTS[op](first, *others)
