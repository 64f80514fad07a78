"""Random schemas and rows. The tables form a tree, with one key to a table's own rows and one doubled key."""

from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import Decimal

NAMES = ["firms", "deals", "calls", "bills", "tasks", "loans", "trips", "polls", "gifts", "exams"]
KINDS = ["red", "green", "blue", "50%_off", "o'clock"]
OFFSET = timezone(timedelta(hours=5, minutes=30))


@dataclass(frozen=True)
class Encoding:
    """A way to keep dates. `read` gives what is left of a moment, which has a zone only if the column does."""
    type: str
    write: object
    read: object
    meaning: str = ""


def local(moment):
    return moment.replace(tzinfo=None)


def same(moment):
    return moment


def plain_text(moment):
    return f"{moment:%Y-%m-%d %H:%M:%S}"


ENCODINGS = {
    "date": Encoding("DATE", lambda moment: f"{moment:%Y-%m-%d}", datetime.date),
    "timestamp": Encoding("{timestamp}", plain_text, local),
    "text": Encoding("VARCHAR(30)", plain_text, local),
    "digits": Encoding("INTEGER", lambda moment: int(f"{moment:%Y%m%d}"), datetime.date),
    "utc": Encoding("{timestamp}", plain_text, same, "In UTC"),
    "instant": Encoding("{instant}", plain_text, same, "In UTC"),
    "offset text": Encoding("VARCHAR(30)", lambda moment: moment.astimezone(OFFSET).isoformat(), same),
    "seconds": Encoding("BIGINT", lambda moment: int(moment.timestamp()), same),
    "milliseconds": Encoding("BIGINT", lambda moment: int(moment.timestamp()) * 1000 + 999, same),
    "year": Encoding("INTEGER", lambda moment: moment.year, lambda moment: moment.date().replace(month=1, day=1)),
}
TYPES = {"sqlite": {"timestamp": "TIMESTAMP", "instant": "TIMESTAMP"},
         "postgresql": {"timestamp": "TIMESTAMP", "instant": "TIMESTAMPTZ"},
         "mysql": {"timestamp": "DATETIME", "instant": "TIMESTAMP NULL"}}
IN_UTC = {"sqlite": "", "postgresql": "SET TIME ZONE 'UTC';", "mysql": "SET time_zone = '+00:00';"}


@dataclass(frozen=True)
class Key:
    table: str
    column: str
    to: str
    required: bool = False

    @property
    def name(self):
        return f"{self.table}.{self.column}"


class Unfit(Exception):
    """No one way leads to a table."""


def literal(value):
    return "NULL" if value is None else "'" + value.replace("'", "''") + "'" if isinstance(value, str) else str(value)


def random_moment(random):
    """Most are within hours of a month's start, where zones matter. Some months have none."""
    start = datetime(random.choice([2024, 2025]), random.choice([1, 2, 3, 4, 7, 11]), 1, tzinfo=timezone.utc)
    return start + timedelta(minutes=random.choice([random.randint(-800, 800), random.randint(0, 20000), 0]))


class Source:
    """The first table has a label and marks its test rows. The second marks its deleted rows."""

    def __init__(self, random, encodings):
        self.tables = NAMES[:len(encodings)]
        self.encodings = dict(zip(self.tables, encodings))
        self.keys, self.parents = [], {}
        for place, table in enumerate(self.tables[1:], 1):
            parent = self.parents[table] = random.choice(self.tables[:place])
            if place == len(self.tables) - 1:
                self.keys += [Key(table, "giver_id", parent), Key(table, "taker_id", parent)]
            else:
                self.keys.append(Key(table, f"{parent[:-1]}_id", parent, random.random() < 0.5))
        looped = random.choice(self.tables[:3])
        self.own_key = Key(looped, "leader_id", looped)
        self.keys.append(self.own_key)
        self.rows = {}
        for place, table in enumerate(self.tables):
            self.rows[table] = {}
            for number in range(1, 9 + 5 * min(place, 4)):
                self.rows[table][number] = self._random_row(random, table, number)

    def _random_row(self, random, table, number):
        def perhaps(value):
            return None if random.random() < 0.2 else value

        row = {"id": number, "kind": perhaps(random.choice(KINDS)), "amount": perhaps(random.randint(-3, 9)),
               "price": perhaps(Decimal(random.randint(0, 2000)) / 100), "fee_cents": random.randint(0, 8) * 25,
               "time": perhaps(random_moment(random))}
        if table == self.tables[0]:
            row |= {"name": random.choice(["ann", "bob", "cy", "dee"]), "is_test": int(number == 3)}
        if table == self.tables[1]:
            row["deleted_at"] = "2025-01-01 00:00:00" if number % 5 == 0 else None
        for key in self.keys:
            if key.table == table:
                parent = random.choice(list(self.rows[key.to])[:-1] or [None])
                row[key.column] = parent if key.required else perhaps(parent)
        return row

    def time_column(self, table):
        return "year" if self.encodings[table] == "year" else "happened_at"

    def script(self, engine):
        engine = "postgresql" if engine == "trino" else engine  # see support/trino.py
        types = {"id": "INTEGER PRIMARY KEY", "kind": "VARCHAR(20)", "amount": "INTEGER", "price": "DECIMAL(8, 2)",
                 "fee_cents": "INTEGER NOT NULL", "name": "VARCHAR(20) NOT NULL", "is_test": "INTEGER NOT NULL",
                 "deleted_at": "{timestamp}"}
        script = IN_UTC[engine]
        for table, rows in self.rows.items():
            encoding = ENCODINGS[self.encodings[table]]
            keys = [key for key in self.keys if key.table == table]
            own = types | {key.column: "INTEGER NOT NULL" if key.required else "INTEGER" for key in keys}
            parts = [f"{self.time_column(table)} {encoding.type}" if name == "time" else f"{name} {own[name]}"
                     for name in rows[1]]
            parts += [f"FOREIGN KEY ({key.column}) REFERENCES {key.to} (id)" for key in keys]
            stored = [row | {"time": row["time"] and encoding.write(row["time"])} for row in rows.values()]
            values = ", ".join(f"({', '.join(map(literal, row.values()))})" for row in stored)
            script += f"CREATE TABLE {table} ({', '.join(parts).format(**TYPES[engine])});\n"
            script += f"INSERT INTO {table} VALUES {values};\n"
        return script

    def notes(self):
        return "".join(f"## {table}\n| Column | Meaning | Role |\n|---|---|---|\n"
                       f"| {self.time_column(table)} | {ENCODINGS[encoding].meaning} | timestamp |\n\n"
                       for table, encoding in self.encodings.items())

    def ancestors(self, table):
        """The table itself comes first."""
        return [table] + (self.ancestors(self.parents[table]) if table in self.parents else [])

    def edges(self, start, end):
        """(child table, whether the way leads up from it) for each step through the tree."""
        up, down = self.ancestors(start), self.ancestors(end)
        return ([(table, True) for table in up if table not in down]
                + [(table, False) for table in reversed(down) if table not in up])

    def parent_keys(self, table):
        return [key for key in self.keys if key.table == table and key != self.own_key]

    def route(self, start, end, via):
        """A tuple of (Key, whether it is followed forward)."""
        hops = []
        for table, forward in self.edges(start, end):
            keys = self.parent_keys(table)
            keys = keys if len(keys) == 1 else [key for key in keys if key.name in via]
            if not keys:
                raise Unfit
            hops.append((keys[0], forward))
        if self.own_key.name in via:
            hops.append((self.own_key, True))
        if not set(via) <= {key.name for key, _ in hops}:
            raise Unfit
        return tuple(hops)
