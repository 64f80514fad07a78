"""Random queries, in their JSON form. Each kind of analysis has a method of Generator."""

from compiler.sources import KINDS


def op(name, *args, **members):
    return {"op": name, **members, **({"args": list(args)} if args else {})}


TIME = op("time")
BASELINES = {"day": ["day", "week"], "week": ["week"], "month": ["month", "quarter", "year"],
             "quarter": ["quarter", "year"], "year": ["year"], None: ["week", "month", "quarter", "year"]}


class Generator:
    def __init__(self, random, source):
        self.random, self.source, self.pick = random, source, random.choice
        self.table = self.pick(source.tables)

    def chance(self, probability):
        return self.random.random() < probability

    def via(self, start, end):
        doubled = [self.source.parent_keys(table) for table, _ in self.source.edges(start, end)]
        return [self.pick(keys).name for keys in doubled if len(keys) > 1]

    def entity(self, table, to_many=False):
        end = self.pick([table] + (self.source.tables if to_many else self.source.ancestors(table)))
        leader = [self.source.own_key.name] if end == self.source.own_key.table and self.chance(0.3) else []
        via = self.via(table, end) + leader
        return {"table": end, **({"via": via} if via else {})}

    def column(self, table, names, to_many=False):
        return {**self.entity(table, to_many), "column": self.pick(names)}

    def number(self, table, to_many=False):
        return self.column(table, ["amount", "amount", "price", "fee_cents"], to_many)

    def relation(self, table):
        """An entity, a table whose rows lead to it, and the keys that they lead by."""
        entity = self.entity(table)
        below = [other for other in self.source.tables if entity["table"] in self.source.ancestors(other)[1:]]
        if entity["table"] == self.source.own_key.table and (not below or self.chance(0.4)):
            return entity, entity["table"], [self.source.own_key.name]
        if not below:
            return self.relation(table)
        related = self.pick(below)
        return entity, related, self.via(related, entity["table"])

    def rollup(self, table):
        entity, related, via = self.relation(table)
        measure = self.pick([op("count", table=related), self.whole_measure(related),
                             op("max", self.column(related, ["amount"]), table=related)])
        return op("rollup", measure, **entity, related_via=via)

    def exists(self, table, depth):
        entity, related, via = self.relation(table)
        conditions = [self.condition(related, depth + 1)] if self.chance(0.7) else []
        return op("exists", *conditions, **entity, related=related, related_via=via)

    def period(self):
        start = f"{self.pick([2024, 2025, 2025])}-{self.pick([1, 2, 3, 4]):02}-01"
        return {"kind": "fixed", "unit": "month", "start": start, "count": self.pick([1, 3, 9]),
                "side": self.pick(["within", "within", "within", "since", "before"])}

    def test(self, table, to_many):
        kind, number = self.column(table, ["kind"], to_many), self.number(table, to_many)
        comparison = self.pick(["=", "<", "<=", ">", ">="])
        return self.pick([
            op("=", kind, self.pick(KINDS)), op("in", kind, *self.random.sample(KINDS, 2)), op("missing", kind),
            op("contains", kind, self.pick(["RE", "%", "_", "'"])), op("starts_with", kind, "r"),
            op(comparison, number, self.pick([0, 1, 1.5, 5])), op("between", number, 1, 6), op("missing", number),
            op(comparison, self.column(table, ["amount"], to_many), self.column(table, ["amount"])),
            op("during", self.column(table, ["happened_at"], to_many), period=self.period())])

    def condition(self, table, depth=0):
        kind = self.pick(["test"] * 4 + (["not", "not", "and", "or", "exists", "rollup", "query"] if depth < 2 else []))
        if kind in ("not", "and", "or"):
            return op(kind, *(self.condition(table, depth + 1) for _ in range(1 + (kind != "not"))))
        if kind == "rollup":
            return op(self.pick(["=", "<", ">="]), self.rollup(table), self.pick([0, 1, 2, 5]))
        if kind == "query":
            return self.subquery_test(table)
        return self.exists(table, depth) if kind == "exists" else self.test(table, self.chance(0.3))

    def subquery_test(self, table):
        other = self.pick(self.source.tables)
        if self.chance(0.3):
            median = op("nth", {"table": other, "column": "amount"}, table=other, n=4)
            return op(">", self.column(table, ["amount"]), op("query", query={"measures": [median]}))
        count = op("count", table=other)
        top = {"measures": [count], "dimensions": [{"table": other, "column": "amount"}],
               "order": [{"by": count, "descending": True}], "limit": 3}
        return op("in", self.column(table, ["amount"]), op("query", query=top))

    def whole_measure(self, table):
        """Its value is a whole number, so that every engine agrees on which values tie."""
        return self.pick([op("count", table=table), op("sum", self.column(table, ["amount"]), table=table)])

    def aggregate(self, table):
        number = self.number(table) if self.chance(0.8) else op("*", self.number(table), self.number(table))
        return self.pick([
            op("count", table=table), op("count", self.column(table, ["kind"]), table=table),
            op("count_distinct", op("row", **self.entity(table)), table=table), op("sum", number, table=table),
            op(self.pick(["sum", "average", "min", "max"]), number, table=table),
            op("percentile", number, table=table, n=self.pick([0, 25, 50, 90, 100])),
            op("nth", number, table=table, n=self.pick([1, 2]))])

    def filtered(self, make, table=None):
        table = table or self.table
        return op("where", make(table), self.condition(table)) if self.chance(0.4) else make(table)

    def dimension(self, to_many=False):
        table = self.table
        return self.pick([
            self.column(table, ["kind"], to_many), self.column(table, ["kind"], to_many),
            op("row", **self.entity(table, to_many)), op("bucket", self.number(table, to_many), 1, 5),
            op("bin", self.column(table, ["amount"], to_many), 4), self.test(table, False),
            op("bucket", self.rollup(table), 1, 3),
            op("part", self.column(table, ["happened_at"], to_many), part=self.pick(["weekday", "month", "quarter"]))])

    def dimensions(self, least, most, to_many=False):
        count, chosen = self.random.randint(least, most), []
        while len(chosen) < count:
            dimension = self.dimension(to_many)
            if dimension not in chosen:
                chosen.append(dimension)
        return chosen

    def query(self, measures, dimensions, **members):
        query = {"measures": measures, "dimensions": dimensions, **members}
        if self.chance(0.5):
            query["filter"] = self.condition(self.table)
        if self.chance(0.25):
            query.setdefault("period", self.period())
        return query

    def own_filters(self):
        measures = [self.filtered(self.aggregate) for _ in range(self.random.randint(1, 3))]
        return self.query(measures, self.dimensions(0, 2), all_rows=self.chance(0.2))

    def several_tables(self):
        measures = [self.filtered(self.aggregate, self.pick(self.source.tables)) for _ in range(3)]
        measures.append(op(self.pick(["+", "-", "*", "/", "percent_of"]), *measures[:2]))
        return self.query(measures, self.dimensions(0, 2) + [op("grain", TIME, unit="quarter")] * self.chance(0.3))

    def fan_out(self):
        return self.query([self.filtered(self.aggregate) for _ in range(2)], self.dimensions(1, 2, to_many=True))

    def negation(self):
        count, condition = op("count", table=self.table), self.condition(self.table)
        return self.query([count, op("where", count, condition), op("where", count, op("not", condition))],
                          self.dimensions(0, 1))

    def shares(self):
        dimensions = self.dimensions(1, 2, to_many=self.chance(0.3))
        counted = op("count_distinct", self.column(self.table, ["kind"]), table=self.table)
        measure = self.filtered(lambda table: self.pick([self.whole_measure(table), counted]))
        return self.query([measure, op("share", measure, *dimensions[1:])], dimensions)

    def over_time(self, unit):
        others = [self.column(self.table, ["kind"], self.chance(0.3))] * self.chance(0.5)
        return [op("grain", TIME, unit=unit)] * (unit is not None) + others

    def comparisons(self):
        unit, measure = self.pick([*BASELINES, None]), self.filtered(self.aggregate)
        members = {"period": self.period()} if unit is None else {}
        return self.query([measure] + [op(name, measure) for name in ("earlier", "change", "growth")],
                          self.over_time(unit), **members,
                          baseline={"unit": self.pick(BASELINES[unit]), "count": self.pick([1, 1, 2])})

    def windows(self):
        measure = self.filtered(self.whole_measure)
        if self.chance(0.3):
            measure = op("-", measure, op("count", table=self.table))
        window = self.pick([op("running_total", measure), op("moving_average", measure, n=self.pick([2, 3, 5]))])
        return self.query([measure, window], self.over_time(self.pick(["day", "week", "month", "quarter", "year"])))

    def top(self):
        measure = self.filtered(self.whole_measure)
        per_group = self.chance(0.6)
        dimensions = self.dimensions(2, 2) if per_group else [op("row", **self.entity(self.table))]
        query = self.query([measure] + [op("share", measure)] * self.chance(0.3), dimensions,
                           order=[{"by": measure, "descending": self.chance(0.7)}], limit=self.pick([1, 2, 3]))
        if self.chance(0.3):
            query["filter"] = op("and", op(">", measure, 1), self.test(self.table, False))
        return query | ({"per": dimensions[:1]} if per_group else {"offset": self.pick([0, 1])})

    def aggregates_of_aggregates(self):
        inner = self.query([self.filtered(self.whole_measure)], self.dimensions(2, 2))
        result = op("result", n=2)
        measures = [op("count"), op("average", result), op("percentile", result, n=50), op("max", result)]
        return {"from": inner, "measures": measures,
                "dimensions": self.pick([[], [op("bucket", result, 1, 3)], [op("bin", result, 2)]])}

    def lists(self):
        return {"table": self.table, "dimensions": self.dimensions(1, 3, to_many=self.chance(0.3)),
                "filter": self.condition(self.table), "distinct": self.chance(0.4)}


ANALYSES = [Generator.own_filters, Generator.several_tables, Generator.fan_out, Generator.negation, Generator.shares,
            Generator.comparisons, Generator.windows, Generator.top, Generator.aggregates_of_aggregates,
            Generator.lists]
