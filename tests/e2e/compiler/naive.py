"""What a query should give. Each measure of each group is worked out by itself, from the rows of its own table."""

import calendar
import json
import math
from collections import defaultdict, namedtuple
from datetime import date
from fractions import Fraction

from compiler.rows import ARITHMETIC, CONDITIONS, TESTS, Joined, Rows, days_of, is_during, later, op_of, start_of

AGGREGATES = {"count", "count_distinct", "sum", "average", "min", "max", "percentile", "nth"}
WINDOWS = {"share", "running_total", "moving_average", "earlier", "change", "growth"}

# Which rows an aggregate is of, and what they are grouped by.
Slice = namedtuple("Slice", "filters days dimensions")


def aggregate(formula, values):
    op, values = formula["op"], sorted(value for value in values if value is not None)
    if op in ("count", "count_distinct", "sum"):
        return len(values) if op == "count" else len(set(values)) if op == "count_distinct" else sum(values)
    if not values:
        return None
    if op == "percentile":
        place = Fraction(formula["n"], 100) * (len(values) - 1)
        low, high = values[math.floor(place)], values[math.ceil(place)]
        return low + (high - low) * (place % 1)
    if op == "nth":
        return values[formula["n"] - 1] if formula["n"] <= len(values) else None
    return values[0] if op == "min" else values[-1] if op == "max" else Fraction(sum(values)) / len(values)


def parts(formula, filters=()):
    """Each op at the level of groups, with the conditions that are around it."""
    if op_of(formula) == "where":
        return parts(formula["args"][0], (*filters, formula["args"][1]))
    if op_of(formula) in AGGREGATES or op_of(formula) in ("literal", "column", "row", "rollup", "exists"):
        return [(formula, filters)]
    return [(formula, filters)] + [part for arg in formula.get("args", []) for part in parts(arg, filters)]


def is_aggregated(formula):
    return any(op_of(part) in AGGREGATES for part, _ in parts(formula))


def sort_key(values, descending=False):
    """Missing values come last either way. Only numbers are sorted downwards."""
    return [(1, 0) if value is None else (0, -value if descending else value) for value in values]


class Naive(Rows):
    def __init__(self, source, zone, all_rows=False):
        super().__init__(source, zone, all_rows)
        self.remembered = {}

    def remember(self, key, compute):
        key = repr(key)
        if key not in self.remembered:
            self.remembered[key] = compute()
        return self.remembered[key]

    def aggregate(self, formula, rows):
        return aggregate(formula, [self.value(formula.get("args", [1])[0], row) for row in rows])

    def rollup(self, formula, row):
        measure = formula["args"][0]
        return self.remember((formula, row and row["id"]),
                             lambda: self.aggregate(measure, self.related(formula, measure["table"], row)))

    def first_column(self, query):
        return self.remember(query, lambda: [row[0] for row in self.run(query)])

    def run(self, query):
        """Tuples of values, with a row's key and a period's first day in place of their names."""
        rows = self.list_rows(query) if "table" in query else Groups(self, query).rows()
        outputs = query.get("dimensions", []) + query.get("measures", [])
        if "order" not in query:
            return rows
        [order] = query["order"]

        def rank(row):
            return sort_key([row[outputs.index(order["by"])]], order["descending"])

        if "per" not in query:
            backwards = order["descending"] and "table" not in query
            rows.sort(key=lambda row: [((value is None) != backwards, 0 if value is None else value) for value in row],
                      reverse=backwards)
            rows.sort(key=rank)
            return rows[query.get("offset", 0):][:query["limit"]]
        place = outputs.index(query["per"][0])
        return [row for row in rows
                if sum(other[place] == row[place] and rank(other) < rank(row) for other in rows) < query["limit"]]

    def spread(self, row, dimensions, keeps_childless):
        """Each way to join the dimensions' tables to the row, with their values. A test joins nothing."""
        ways = [(row, ())]
        for formula in dimensions:
            ways = [(way, (*values, self.value(formula, way))) for before, values in ways
                    for way in self.join(before, [] if op_of(formula) in CONDITIONS else [formula], keeps_childless)]
        return ways

    def list_rows(self, query):
        rows = [values for row in self.scan(query["table"])
                for way, values in self.spread(row, query["dimensions"], False) if self.holds(query["filter"], way)]
        return list(set(rows)) if query.get("distinct") else rows

    def shown(self, formula, value):
        op = op_of(formula)
        if value is None:
            return None
        if op == "row":
            return self.source.rows[formula["table"]][value].get("name", value)
        if op == "grain":
            return {"month": f"{value:%Y-%m}", "quarter": f"{value.year}-Q{(value.month + 2) // 3}",
                    "year": str(value.year)}.get(formula["unit"], value.isoformat())
        if op == "part" and formula["part"] in ("weekday", "month"):
            return calendar.month_name[value] if formula["part"] == "month" else calendar.day_name[value - 1]
        if op == "bucket":
            low, high = formula["args"][1:]
            return [f"under {low}", f"{low} to under {high}", f"{high} or more"][value]
        return value

    def answer(self, query):
        outputs = query.get("dimensions", []) + query.get("measures", [])
        return [[self.shown(formula, value) for formula, value in zip(outputs, row)] for row in self.run(query)]


class Groups:
    def __init__(self, naive, query):
        self.naive, self.query = naive, query
        self.dimensions = query.get("dimensions", [])
        self.grain = next((place for place, formula in enumerate(self.dimensions) if op_of(formula) == "grain"), None)
        conditions = query.get("filter", {"op": "and", "args": []})
        conditions = conditions["args"] if conditions["op"] == "and" else [conditions]
        self.group_tests = [test for test in conditions if is_aggregated(test)]
        self.whole = Slice(tuple(test for test in conditions if not is_aggregated(test)),
                           days_of(query["period"]) if "period" in query else None, self.dimensions)
        self.parts = [part for measure in query["measures"] for part in parts(measure)]
        self.is_lone = len({json.dumps(part) for part in self.parts if op_of(part[0]) in AGGREGATES | WINDOWS}) == 1

    def grouped(self, table, where):
        """Each group's rows. A row is in a group once, however many ways lead there."""
        def compute():
            naive, groups = self.naive, defaultdict(dict)
            rows = naive.scan(table) if table else [Joined(None, {(): row}) for row in naive.run(self.query["from"])]
            for formula in (*where.dimensions, *where.filters):
                naive.routes(table, formula)  # raises Unfit even where no row gets that far
            for number, row in enumerate(rows):
                if where.days is None or is_during(naive.value({"op": "time"}, row), where.days):
                    for way, key in naive.spread(row, where.dimensions, True):
                        if all(naive.holds(test, way) for test in where.filters):
                            groups[key][number] = row
            return dict(groups)

        return self.naive.remember((table, where, self.query.get("from")), compute)

    def keys(self, where):
        return {key for part, filters in self.parts if op_of(part) in AGGREGATES
                for key in self.grouped(part.get("table"), where._replace(filters=where.filters + filters))}

    def baseline(self, where):
        unit, count = self.query["baseline"]["unit"], self.query["baseline"]["count"]
        return where._replace(days=where.days and tuple(day and later(day, unit, -count) for day in where.days))

    def moved(self, key, unit, count):
        if self.grain is None or key[self.grain] is None:
            return key
        return key[:self.grain] + (later(key[self.grain], unit, count),) + key[self.grain + 1:]

    def measure(self, formula, key, where):
        op = op_of(formula)
        if op == "literal":
            return formula
        if op in AGGREGATES:
            rows = self.grouped(formula.get("table"), where).get(key, {}).values()
            if op == "sum" and self.is_lone and not self.naive.aggregate({**formula, "op": "count"}, rows):
                return None
            return self.naive.aggregate(formula, rows)
        first = formula["args"][0]
        if op == "where":
            return self.measure(first, key, where._replace(filters=(*where.filters, formula["args"][1])))
        if op in WINDOWS:
            return getattr(self, op)(formula, first, key, where)
        args = [self.measure(arg, key, where) for arg in formula["args"]]
        return None if None in args else (ARITHMETIC | TESTS)[op](*args)

    def earlier(self, _, measure, key, where):
        baseline = self.query["baseline"]
        return self.measure(measure, self.moved(key, baseline["unit"], -baseline["count"]), self.baseline(where))

    def change(self, _, measure, key, where):
        return self.measure({"op": "-", "args": [measure, {"op": "earlier", "args": [measure]}]}, key, where)

    def growth(self, _, measure, key, where):
        change = self.change(_, measure, key, where)
        return change if change is None else ARITHMETIC["percent_of"](change, abs(self.earlier(_, measure, key, where)))

    def share(self, formula, measure, key, where):
        within = formula["args"][1:]
        part = self.measure(measure, key, where)
        total = self.measure(measure, tuple(key[self.dimensions.index(dimension)] for dimension in within),
                             where._replace(dimensions=within))
        return None if part is None else ARITHMETIC["percent_of"](part, total)

    def running_total(self, _, measure, key, where):
        def rest(other):
            return other[:self.grain] + other[self.grain + 1:]

        return sum(self.measure(measure, other, where) for other in self.keys(where) if rest(other) == rest(key)
                   and (other[self.grain] or date.max) <= (key[self.grain] or date.max))

    def moving_average(self, formula, measure, key, where):
        unit, count = self.dimensions[self.grain]["unit"], formula["n"]
        if key[self.grain] is None:
            return None
        if where.days and where.days[0]:
            where = where._replace(days=(later(start_of(where.days[0], unit), unit, 1 - count), where.days[1]))
        first = min(other[self.grain] for other in self.keys(where) if other[self.grain])
        periods = [other for back in range(count) if (other := self.moved(key, unit, -back))[self.grain] >= first]
        return Fraction(sum(self.measure(measure, other, where) for other in periods)) / len(periods)

    def rows(self):
        keys = self.keys(self.whole) if self.dimensions else {()}
        if "baseline" in self.query and self.grain is None:
            keys |= self.keys(self.baseline(self.whole))
        return [key + tuple(self.measure(measure, key, self.whole) for measure in self.query["measures"])
                for key in keys if all(self.measure(test, key, self.whole) for test in self.group_tests)]
