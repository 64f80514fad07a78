#include "pipeline/retrieve/passage_pool.h"

#include "fixture.h"
#include "unit.h"

static const char script[] =
    "CREATE TABLE memos (desk TEXT, day INTEGER, body TEXT, PRIMARY KEY (desk, day));"
    "INSERT INTO memos VALUES ('O''Neil', 1, 'Open.'), ('Board', 1, 'Secret.');";
static const char notes[] = "## memos\n\n| Column | Role |\n|---|---|\n| body | searchable |\n";

/* Each is read in another way: as it is, with more columns, and by its keys. */
static const char *const filters[] = {
    "SELECT * FROM memos",
    "SELECT m.day FROM memos m, memos_twice",
    "SELECT desk, day FROM memos UNION SELECT 'Board', 1",
};

START_TEST(a_row_filter_holds_for_passages)
{
    g_autofree char *whole =
        g_strconcat(script, "CREATE TABLE memos_twice AS SELECT 1 AS n UNION SELECT 2;", NULL);
    g_autoptr(Fixture) fixture = fixture_new(whole, notes, NULL);
    Table *memos = fixture_table(fixture, "memos");
    memos->restricted = TRUE;
    memos->row_filter = g_strdup("desk <> 'Board'");

    g_autoptr(GError) error = NULL;
    g_autoptr(Rows) rows = NULL;
    source_run(fixture->source, &fixture->registry, filters[_i], DEADLINE_NONE, &rows, &error);
    assert_no_error(error);
    g_autoptr(FilteredRows) filtered =
        filtered_rows_find(fixture->registry->schema, memos, filters[_i], rows);
    g_autoptr(PassagePool) pool = pool_new(memos, filtered_rows_have_key(filtered));
    ValidQuestion question_asked = { .deadline = DEADLINE_NONE };
    const Run run = { .question_asked = &question_asked,
                      .source = fixture->source,
                      .registry = fixture->registry };
    pool_read(pool, &run, filtered, &error);
    assert_no_error(error);

    ck_assert_uint_eq(pool->rows, 1);
    g_autoptr(json_object) entry = json_object_new_object();
    pool_describe(pool, 0, fixture->registry->schema, entry);
    ck_assert_str_eq(json_get_string(entry, "text"), "Open.");
    assert_contains(json_get_string(entry, "row_sql"), "WHERE desk = 'O''Neil' AND day = 1");
}
END_TEST

UNIT_CASE(pool)
{
    unit_add_table(tests, a_row_filter_holds_for_passages, filters);
}
