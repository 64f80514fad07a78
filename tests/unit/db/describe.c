#include "base/array.h"
#include "db/fixture.h"

static void
append_names(GString *out, const GPtrArray *columns)
{
    g_string_append_c(out, '(');
    FOR_EACH (const Column, column, columns)
        g_string_append_printf(out, "%s%s", column == columns->pdata[0] ? "" : " ", column->name);
    g_string_append_c(out, ')');
}

/* "table[rows] column:type, with ! if never NULL and * if unique, (primary key);" and then the foreign keys.
 */
static char *
summarize(const Schema *schema)
{
    GString *out = g_string_new(NULL);
    FOR_EACH (const Table, table, schema->tables) {
        g_string_append_printf(out, "%s%s[%d]", table->kind == TABLE_VIEW ? "view " : "", table->display,
                               (int)table->row_estimate);
        FOR_EACH (const Column, column, table->columns)
            g_string_append_printf(out, " %s:%s%s%s", column->name, value_type_name(column->type),
                                   column->nullable ? "" : "!", column->unique ? "*" : "");
        g_string_append_c(out, ' ');
        append_names(out, table->primary_key);
        g_string_append(out, "; ");
    }
    FOR_EACH (const ForeignKey, key, schema->keys) {
        g_string_append(out, key->from->name);
        append_names(out, key->from_columns);
        g_string_append_printf(out, "->%s", key->to->name);
        append_names(out, key->to_columns);
        g_string_append(out, "; ");
    }
    return g_strchomp(g_string_free(out, FALSE));
}

#define FILL(rows, value)                                                                                    \
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " #rows ")"                    \
    " INSERT INTO t SELECT " value " FROM n;"

static const struct {
    const char *script;
    const char *summary;
} schemas[] = {
    { "", "" },
    { "CREATE TABLE t (id INTEGER PRIMARY KEY AUTOINCREMENT, a VARCHAR(9) NOT NULL UNIQUE, b DECIMAL(9, 2),"
      " c DATETIME, d BOOLEAN, e, f DOUBLE AS (b * 2)); INSERT INTO t (a) VALUES ('x'), ('y')",
      "t[2] id:integer!* a:text!* b:decimal c:timestamp d:boolean e:other f:float (id);" },
    { "CREATE TABLE t (a TEXT, b TEXT, c TEXT, UNIQUE (a, b)); CREATE UNIQUE INDEX i ON t (a) WHERE b = 'x';"
      "CREATE UNIQUE INDEX j ON t (lower(b)); CREATE UNIQUE INDEX k ON t (c)",
      "t[0] a:text b:text c:text* ();" },
    { "CREATE TABLE z (a INT, b INT, PRIMARY KEY (b, a)); CREATE TABLE c (x INT, y INT, FOREIGN KEY (x, y) "
      "REFERENCES z)",
      "c[0] x:integer y:integer (); z[0] a:integer b:integer (b a); c(x y)->z(b a);" },
    { "CREATE TABLE p (id INT PRIMARY KEY); CREATE TABLE c (a INT REFERENCES P (ID), b INT REFERENCES gone,"
      " c INT REFERENCES p (gone), d INT REFERENCES c, e INT REFERENCES p)",
      "c[0] a:integer b:integer c:integer d:integer e:integer (); p[0] id:integer* (id); c(a)->p(id); "
      "c(e)->p(id);" },
    { "CREATE TABLE t (a INT); CREATE VIEW broken AS SELECT * FROM gone; CREATE VIEW v AS SELECT a FROM t",
      "t[0] a:integer (); view v[-1] a:integer ();" },
    { "CREATE VIRTUAL TABLE notes USING fts5(body); CREATE TABLE \"it's \"\"odd\"\"\" (a INT)",
      "it's \"odd\"[0] a:integer (); notes[0] body:other ();" },
    { "CREATE TABLE t (a INT); PRAGMA writable_schema = ON; INSERT INTO sqlite_schema"
      " VALUES ('table', 'v', 'v', 0, 'CREATE VIRTUAL TABLE v USING absent(a)')",
      "t[0] a:integer ();" },
    { "CREATE TABLE t (a INT);" FILL(5000, "i"), "t[5000] a:integer ();" },
    { "CREATE TABLE t (a INTEGER PRIMARY KEY);" FILL(5000, "i * 1000"), "t[-1] a:integer!* (a);" },
    { "CREATE TABLE t (a INT PRIMARY KEY) WITHOUT ROWID;" FILL(5000, "i") "ANALYZE",
      "t[5000] a:integer!* (a);" },
};

START_TEST(schema_is_read)
{
    g_autoptr(Fixture) fixture = fixture_new(schemas[_i].script, "");
    g_autoptr(GError) error = NULL;
    g_autoptr(Schema) schema = db_describe(fixture->pool, DEADLINE_NONE, &error);
    assert_no_error(error);
    g_autofree char *summary = summarize(schema);
    ck_assert_str_eq(summary, schemas[_i].summary);
}
END_TEST

UNIT_CASE(describe)
{
    unit_add_table(tests, schema_is_read, schemas);
}
