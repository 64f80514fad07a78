"""Random SQL in the manner of people and models: inner joins, negations over NULLs, CASE, subqueries and HAVING."""

from compiler.sources import KINDS, literal

NUMBERS = ["amount", "price", "fee_cents"]
DAYS = ["'2024-02-01'", "'2024-07-01'", "'2025-01-01'", "'2025-03-02'"]


class Writer:
    def __init__(self, random, source, engine=None):
        self.random, self.source, self.engine, self.count = random, source, engine, 0

    def day(self, table):
        """Trino compares a date with no text."""
        is_typed = self.engine == "trino" and self.source.encodings[table] != "text"
        return "DATE " * is_typed + self.random.choice(DAYS)

    def alias(self):
        self.count += 1
        return f"t{self.count}"

    def joined(self, start=None, most=2):
        """A FROM clause, and its tables by their aliases."""
        first = self.alias()
        tables = {first: start or self.random.choice(self.source.tables)}
        text = f"{tables[first]} {first}"
        for _ in range(self.random.randint(0, most)):
            old, new = self.random.choice(list(tables)), self.alias()
            key = self.random.choice([key for key in self.source.keys if tables[old] in (key.table, key.to)])
            up = key.table == tables[old]
            tables[new] = key.to if up else key.table
            on = f"{new}.id = {old}.{key.column}" if up else f"{new}.{key.column} = {old}.id"
            if self.random.random() < 0.2:
                on += f" AND {self.test({new: tables[new]})}"
            text += f" {self.random.choice(['JOIN', 'JOIN', 'LEFT JOIN'])} {tables[new]} {new} ON {on}"
        return text, tables

    def column(self, tables, names):
        return f"{self.random.choice(list(tables))}.{self.random.choice(names)}"

    def related(self, tables):
        """A FROM clause of rows that lead to one of the tables, its tables, and the two sides of the key."""
        outer = self.random.choice(list(tables))
        key = self.random.choice([key for key in self.source.keys if tables[outer] in (key.table, key.to)])
        down = key.to == tables[outer]
        text, inner = self.joined(key.table if down else key.to, most=1)
        own, other = (key.column, "id") if down else ("id", key.column)
        return text, inner, f"{next(iter(inner))}.{own}", f"{outer}.{other}"

    def test(self, tables):
        pick, number, kind = self.random.choice, self.column(tables, NUMBERS), self.column(tables, ["kind"])
        sign, no = pick(["=", "<>", "<", "<=", ">", ">="]), pick(["", "NOT "])
        tests = [f"{number} {sign} {pick([0, 2, 5, 100])}", f"{number} {sign} {self.column(tables, NUMBERS)}",
                 f"{number} {no}BETWEEN 1 AND {pick([6, 125])}", f"{kind} {pick(['=', '<>'])} {literal(pick(KINDS))}",
                 f"{kind} {no}IN ('red', 'blue')", f"LOWER({kind}) {no}LIKE '%re%'",
                 f"{self.column(tables, ['id', 'id', 'kind', 'amount'])} IS {no}NULL"]
        dated = [alias for alias in tables if self.source.encodings[tables[alias]] in ("date", "timestamp", "text")]
        return pick(tests + [f"{alias}.happened_at {pick(['<', '>='])} {self.day(tables[alias])}" for alias in dated])

    def condition(self, tables, depth=2):
        shape = self.random.randrange(10) if depth else 9
        if shape < 2:
            return f"({self.condition(tables, depth - 1)} {['AND', 'OR'][shape]} {self.condition(tables, depth - 1)})"
        if shape == 2:
            return f"NOT ({self.condition(tables, depth - 1)})"
        if shape > 4:
            return self.test(tables)
        text, inner, own, other = self.related(tables)
        no = self.random.choice(["", "NOT "])
        return self.random.choice([
            f"{no}EXISTS (SELECT 1 FROM {text} WHERE {own} = {other} AND {self.test(inner)})",
            f"{other} {no}IN (SELECT {own} FROM {text} WHERE {self.test(inner)})",
            f"(SELECT {self.aggregate(inner)} FROM {text} WHERE {own} = {other}) {self.random.choice('<>')} 2"])

    def aggregate(self, tables):
        value, test = self.column(tables, NUMBERS), self.test(tables)
        return self.random.choice([
            "COUNT(*)", f"COUNT({self.column(tables, ['id', 'kind'])})", f"SUM({value})", f"AVG({value})",
            f"MAX({value})", f"COUNT(DISTINCT {self.column(tables, ['id', 'kind'])})", f"COALESCE(SUM({value}), 0)",
            f"SUM({value} * {self.column(tables, NUMBERS)}) / 100.0", f"COUNT(CASE WHEN {test} THEN 1 END)",
            f"SUM(CASE WHEN {test} THEN {value} {self.random.choice(['', 'ELSE 0 ', 'ELSE -1 '])}END)",
            f"AVG(CASE WHEN {test} THEN 1.0 ELSE 0 END)", f"MIN(CASE WHEN {test} THEN {value} END)"])

    def where(self, tables):
        return f" WHERE {self.condition(tables)}" if self.random.random() < 0.7 else ""

    def rows(self):
        text, tables = self.joined()
        columns = f"{self.column(tables, ['kind', 'id'])} AS a, {self.column(tables, NUMBERS)} AS b"
        return f"SELECT {self.random.choice(['', 'DISTINCT '])}{columns} FROM {text}{self.where(tables)}"

    def totals(self):
        text, tables = self.joined()
        return f"SELECT {self.aggregate(tables)} AS a, {self.aggregate(tables)} AS b FROM {text}{self.where(tables)}"

    def groups(self):
        text, tables = self.joined()
        key = self.column(tables, ["kind", "id"])
        having = f" HAVING {self.aggregate(tables)} {self.random.choice('<>=')} {self.random.choice([0, 2])}"
        return (f"SELECT {key} AS a, {self.aggregate(tables)} AS b FROM {text}{self.where(tables)} GROUP BY {key}"
                + self.random.choice(["", having]))

    def of_subquery(self):
        inner = self.random.choice([self.rows, self.groups, self.groups])()
        shown = self.random.choice(["a, b", "COUNT(*)", "AVG(b)", "COUNT(b), SUM(b)"])
        where = self.random.choice(["", " WHERE b < 3", " WHERE a IS NULL"])
        return f"WITH s AS ({inner}) SELECT {shown} FROM s{where}"

    def beside_subquery(self):
        text, tables = self.joined(most=1)
        source, inner, own, other = self.related(tables)
        grouped = f"SELECT {own} AS k, {self.aggregate(inner)} AS b FROM {source}{self.where(inner)} GROUP BY {own}"
        shown = self.random.choice([f"{other}, s.b", "AVG(s.b)", "SUM(s.b), COUNT(*)"])
        return (f"SELECT {shown} FROM {text} {self.random.choice(['JOIN', 'LEFT JOIN'])} ({grouped}) s ON s.k = {other}"
                + self.random.choice(["", " WHERE s.b < 3", " WHERE s.b IS NULL"]))

    def side_by_side(self):
        key = self.random.choice([key for key in self.source.keys if key.table != key.to])
        parent, child = {"p": key.to}, {"c": key.table}
        sides = [f"SELECT p.kind AS k, {self.aggregate(parent)} AS b FROM {key.to} p{self.where(parent)}"
                 " GROUP BY p.kind",
                 f"SELECT p.kind AS k, {self.aggregate(child)} AS b FROM {key.table} c"
                 f" JOIN {key.to} p ON p.id = c.{key.column}{self.where(child)} GROUP BY p.kind"]
        self.random.shuffle(sides)
        return (f"SELECT x.k, x.b AS one, y.b AS other FROM ({sides[0]}) x"
                f" {self.random.choice(['JOIN', 'LEFT JOIN'])} ({sides[1]}) y ON y.k = x.k")


SHAPES = [Writer.rows, Writer.totals, Writer.groups, Writer.of_subquery, Writer.beside_subquery, Writer.side_by_side]
