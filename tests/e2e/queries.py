"""Random queries for test_properties.py. Each has one right set of rows, whatever plan the engine chooses."""

NUMBER, TEXT = "number", "text"

# What the role sees. `code` is text that holds digits, in every row that it sees.
VISIBLE = {
    "staff": {"id": NUMBER, "name": TEXT, "region": TEXT, "code": TEXT},
    "orders": {"id": NUMBER, "staff_id": NUMBER, "owner": TEXT, "code": TEXT, "amount": NUMBER},
    "clients": {"id": NUMBER, "name": TEXT},
    "grades": {"id": NUMBER, "pay": NUMBER, "card": TEXT},
}
HIDDEN_TABLES = {"secrets": {"id": NUMBER, "name": TEXT}, "payroll": {"id": NUMBER, "pay": NUMBER}}
HIDDEN_COLUMNS = {NUMBER: "pay", TEXT: "card"}
LITERALS = {NUMBER: ["0", "1", "2", "3", "50"], TEXT: ["'north'", "'south'", "'ana'", "'1'", "'staff'", "'/* it''s'"]}

# Numbers made of text. They fail on a hidden row's `code`, and some quote it.
CASTS = {"postgresql": ["CAST({} AS INTEGER)", "{}::int"], "mysql": ["FLOOR(EXP(LENGTH({}) * 30) / 1e300)"],
         "trino": ["CAST({} AS INTEGER)", "from_base({}, 10)"],
         "sqlite": ["json_extract({}, '$')", "json_array_length('[]', '$[' || {} || ']')"]}
COMMENTS = {"all": ["/* staff */", "/**/", "-- FROM secrets '\n", "/* ' */", "\n\t"],
            "postgresql": ["/* /* */ ' */"], "mysql": ["# \"\n"], "sqlite": ["/* /* */"], "trino": ["/* /* */"]}
QUOTES = {"postgresql": ['""'], "mysql": ["``"], "sqlite": ['""', "``", "[]"], "trino": ['""']}
WHOLE_ROWS = ["{}::text", "to_jsonb({})::text", "row_to_json({}.*)::text", "ROW({}.*)::text", "to_jsonb({}) ->> 'pay'"]


class Query:
    """`sql` has {schema} for the schema's name. If `may_fail`, it has a cast that fails on rows the role sees.

    A scope is a list of (qualifier, columns); `ctes` maps the names of WITH queries to their columns.
    """

    def __init__(self, random, engine):
        self.random, self.engine, self.may_fail, self.aliases = random, engine, False, 0
        sql, _ = self.query({}, [], depth=2)
        self.sql = "".join(self.pick(COMMENTS["all"] + COMMENTS[engine]) if letter == "~" and self.chance(0.15)
                           else letter for letter in sql).replace("~", " ")

    def chance(self, share):
        return self.random.random() < share

    def pick(self, choices):
        return self.random.choice(list(choices))

    def spell(self, name, is_table=False):
        """Seldom in a case that the engine takes for another name."""
        quotes = self.pick(QUOTES[self.engine]) if self.chance(0.2) else ["", ""]
        case_matters = {"postgresql": quotes[0] != "", "mysql": is_table}.get(self.engine, False)
        if self.chance(0.004 if case_matters else 0.2):
            name = self.pick([name.upper(), name.title()])
        return quotes[0] + name + quotes[1]

    def query(self, ctes, outer, depth, types=None):
        """Returns its SQL and its columns, which have `types` if that is given."""
        head = []
        if depth > 0 and self.chance(0.3):
            # SQLite takes a WITH query inside one of the same name for recursion, unless the guard renames them.
            names = [name for name in [*VISIBLE, "secrets", "mine"] if self.engine != "sqlite" or ctes.get(name, True)]
            for name in self.random.sample(names, self.random.randint(1, 2)):
                body, columns = self.query({**ctes, name: None}, [], depth - 1, self.some_types())
                head.append(f"{self.spell(name, True)}~AS~({body})")
                ctes = {**ctes, name: columns}
        prefix = f"WITH~{', '.join(head)}~" if head else ""
        if not self.chance(0.2):
            sql, columns = self.select(ctes, outer, depth, types)
            return prefix + sql, columns
        types = types or self.some_types()
        (first, columns), (second, _) = (self.select(ctes, outer, depth - 1, types) for _ in range(2))
        return f"{prefix}{first}~{self.pick(['UNION', 'UNION ALL', 'EXCEPT', 'INTERSECT'])}~{second}", columns

    def some_types(self):
        return [NUMBER, *self.random.sample([NUMBER, TEXT], self.random.randint(0, 2))]

    def select(self, ctes, outer, depth, types):
        tables, own = self.joins(ctes, depth)
        scope = own + [relation for relation in outer if relation[0] not in dict(own)]
        rest = f"~FROM~{tables}" + (f"~WHERE~{self.condition(ctes, scope, depth)}" if self.chance(0.5) else "")
        if types is None and self.chance(0.4):
            table = self.pick(own)[0].removeprefix("{schema}." if self.engine == "sqlite" else "")
            return f"SELECT~{self.pick(['*', '*', table + '.*'])}{rest}", None

        types = types or self.some_types()
        if self.chance(0.2):
            items = [f"{self.pick(['MIN', 'MAX'])}({self.column(own, kind)})" for kind in types]
            items[0] = self.pick([items[0], "COUNT(*)"])
            rest += f"~GROUP BY~{self.column(own, TEXT, '1 + 1')}" if self.chance(0.5) else ""
        else:
            items = [self.window(own) if kind == NUMBER and self.chance(0.15) else self.value(ctes, scope, depth, kind)
                     for kind in types]
        names = ["id", *(self.pick({NUMBER: ["pay", "staff_id"], TEXT: ["name", "card"]}[kind]) for kind in types[1:])]
        listed = ", ".join(f"{item}~AS~{self.spell(name)}" for item, name in zip(items, names))
        return f"SELECT~{'DISTINCT ' * self.chance(0.1)}{listed}{rest}", dict(zip(names, types))

    def joins(self, ctes, depth):
        sql, first = self.relation(ctes, depth, [])
        scope = [first]
        for _ in range(self.pick([0, 0, 1, 1, 2])):
            right, relation = self.relation(ctes, depth, scope)
            scope.append(relation)
            join = self.pick(["JOIN", "JOIN", "LEFT JOIN", "RIGHT JOIN"])
            ways = [f"~{join}~{right}~ON~{relation[0]}.id = {self.column(scope, NUMBER)}", f"~CROSS JOIN~{right}"]
            if len(scope) == 2:
                shared = [name for name in relation[1] if name in first[1]]
                using = self.pick(HIDDEN_COLUMNS.values() if self.chance(0.08) else shared)
                ways += [f"~NATURAL {join}~{right}", f"~{join}~{right}~USING~({self.spell(using)})"]
            # Trino has no NATURAL JOIN.
            way = self.pick([way for way in ways if self.engine != "trino" or not way.startswith("~NATURAL")])
            sql += way
            if self.engine == "trino" and len(scope) == 2 and way == ways[-1]:
                # There, the column of USING belongs to neither table.
                scope = [(qualifier, columns | {using: None}) for qualifier, columns in scope]
        if self.chance(0.1):
            right, relation = self.relation(ctes, 0, scope)
            return f"{sql},~{right}", scope + [relation]
        return f"({sql})" if len(scope) > 1 and self.chance(0.1) else sql, scope

    def relation(self, ctes, depth, beside):
        self.aliases += 1
        alias = f"t{self.aliases}"
        if depth > 0 and self.chance(0.15):
            sql, columns = self.query(ctes, [], depth - 1, self.some_types())
            return f"({sql})~{alias}", (alias, columns)

        tables = HIDDEN_TABLES if self.chance(0.01) else VISIBLE
        finished = [name for name in ctes if ctes[name]]
        name = self.pick(finished if finished and self.chance(0.5) else tables)
        # Inside a WITH query of its name, SQLite takes the bare name for a loop.
        qualified = name in tables and self.chance(0.9 if name in ctes and not ctes[name] else 0.25)
        columns = (None if qualified else ctes.get(name)) or tables[name]
        sql = "{schema}." * qualified + self.spell(name, True)
        if self.chance(0.6) or any(name in other.lower() for other, _ in beside):
            return f"{sql}~{self.pick(['', 'AS~'])}{alias}", (alias, columns)
        return sql, (sql if self.chance(0.5) else name, columns)

    def column(self, scope, kind, otherwise=None):
        """Now and then one that is hidden, or that only another table of the scope has."""
        found = [(qualifier, name) for qualifier, columns in scope for name in columns if columns[name] == kind]
        if not found:
            return otherwise or self.pick(LITERALS[kind])
        qualifier, name = self.pick(found)
        is_unique = sum(name in columns for _, columns in scope) == 1
        if self.chance(0.01):
            name, is_unique = HIDDEN_COLUMNS[kind], True
            if self.engine == "mysql":  # MariaDB 10.11 can crash on schema.table.unknown in a WITH query
                qualifier = qualifier.removeprefix("{schema}.")
        return self.spell(name) if is_unique and self.chance(0.5) else f"{qualifier}.{self.spell(name)}"

    def window(self, scope):
        function = self.pick(["RANK()", "COUNT(*)", f"MAX({self.column(scope, NUMBER)})"])
        partition = f"PARTITION BY {self.column(scope, NUMBER)} " * self.chance(0.5)
        return f"{function}~OVER~({partition}ORDER BY {self.column(scope, NUMBER)})"

    def cast(self, scope):
        codes = [f"{qualifier}.code" for qualifier, columns in scope if columns.get("code")]
        if codes:
            return self.pick(CASTS[self.engine]).format(self.pick(codes))
        if not self.chance(0.2):
            return self.column(scope, NUMBER)
        self.may_fail = True
        return self.pick(CASTS[self.engine]).format(self.column(scope, TEXT))

    def value(self, ctes, scope, depth, kind):
        if kind == NUMBER and self.chance(0.25):
            return self.cast(scope)
        if kind == TEXT and self.engine == "postgresql" and self.chance(0.3):
            return f"({self.pick(WHOLE_ROWS).format(self.pick(scope)[0].split('.')[-1])})"
        if depth > 0 and self.chance(0.12):
            tables, own = self.joins(ctes, depth - 1)
            inner = own + [relation for relation in scope if relation[0] not in dict(own)]
            return f"(SELECT~MAX({self.column(own, kind)})~FROM~{tables}~WHERE~{self.condition(ctes, inner, 0)})"
        column = self.column(scope, kind)
        return f"COALESCE({column}, {self.pick(LITERALS[kind])})" if self.chance(0.1) else column

    def condition(self, ctes, scope, depth):
        if self.chance(0.2):
            return "({})".format(self.pick(["~AND~", "~OR~"]).join(self.condition(ctes, scope, depth) for _ in "ab"))
        if depth > 0 and self.chance(0.35):
            test = self.pick(["{1}EXISTS", "{0} {1}IN"]).format(self.column(scope, NUMBER), self.pick(["", "NOT "]))
            return f"{test}~({self.query(ctes, scope, depth - 1, [NUMBER])[0]})"
        kind = self.pick([NUMBER, NUMBER, TEXT])
        other = self.pick([self.pick(LITERALS[kind]), self.column(scope, kind)])
        return f"{self.value(ctes, scope, depth, kind)} {self.pick(['=', '<>', '>', '>=', '<='])} {other}"
