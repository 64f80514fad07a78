#include "catalog/share/call.h"
#include "fixture.h"
#include "unit.h"

static const char everything[] =
    "{\"question\": \"asked\", \"values\": [{\"column\": \"c\", \"literal\": \"MATCHED\"}],"
    " \"categories\": [{\"column\": \"c\", \"literals\": \"CATEGORY\"}],"
    " \"earlier\": [{\"question\": \"before\", \"sql\": \"SELECT 'EARLIER'\"}],"
    " \"queries\": [{\"sql\": \"SELECT 'MENDED'\", \"result\": {\"heading\": \"SIZE\", \"rows\": \"ROW\"}}]}";

static const struct {
    Share level;
    const char *seen;
} levels[] = {
    { SHARE_SCHEMA, "" },
    { SHARE_VALUES, "MATCHED CATEGORY EARLIER MENDED SIZE " },
    { SHARE_ROWS, "MATCHED CATEGORY EARLIER MENDED SIZE ROW " },
};

START_TEST(a_caller_that_passes_everything_sends_only_what_the_level_allows)
{
    static const char *const markers[] = { "MATCHED", "CATEGORY", "EARLIER", "MENDED", "SIZE", "ROW" };
    g_autoptr(json_object) data = json_parse(everything, strlen(everything), 8, NULL);
    g_autoptr(Call) call =
        share_call_new(levels[_i].level, &dialect_sqlite, "review.cs", data, (ModelCall){ 0 });
    assert_no_error(call->model_call.error);
    assert_contains(call->model_call.user, "Question: asked");
    g_autoptr(GString) seen = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(markers); i++) {
        if (strstr(call->model_call.user, markers[i]) != NULL)
            g_string_append_printf(seen, "%s ", markers[i]);
    }
    ck_assert_str_eq(seen->str, levels[_i].seen);
}
END_TEST

START_TEST(a_member_that_nobody_classed_stops_the_call)
{
    g_autoptr(json_object) data = json_object_new_object();
    json_set_int(json_push_object(json_add_array(data, "terms")), "largest", 7654321);
    g_autoptr(Call) call = share_call_new(SHARE_ROWS, &dialect_sqlite, "review.cs", data, (ModelCall){ 0 });
    assert_contains(call->model_call.error->message, "terms.largest");
    ck_assert_str_eq(call->model_call.user, "");
}
END_TEST

START_TEST(rows_are_not_embedded_below_their_level)
{
    g_auto(ModelCall) call = { 0 };
    ck_assert_ptr_null(share_embed(SHARE_VALUES, CONTENT_ROWS, NULL, &call, NULL, DEADLINE_NONE));
    ck_assert(error_is(call.error, ERROR_FORBIDDEN));
}
END_TEST

static const struct {
    Content content;
    const Dialect *dialect;
    const char *text, *redacted;
} redactions[] = {
    { CONTENT_SQL, &dialect_postgresql, "SELECT $a$x$a$, E'\\'x', 1, 1.5 /* x */", "SELECT '…', '…', 1, ?" },
    { CONTENT_SQL, &dialect_mysql, "SELECT \"x\", `a` # x", "SELECT '…', `a`" },
    { CONTENT_SQL, &dialect_sqlite, "SELECT 'never closed", "SELECT '…'" },
    { CONTENT_SQL, &dialect_sqlite, "", "" },
    { CONTENT_DATA_ERROR, &dialect_postgresql, "division by zero", "division by zero" },
    { CONTENT_DATA_ERROR, &dialect_postgresql, "invalid input syntax for type integer: \"one\"",
      "invalid input syntax for type integer…" },
    { CONTENT_DATA_ERROR, &dialect_postgresql, "no row for Quince", "no row for…" },
    { CONTENT_DATA_ERROR, &dialect_postgresql, "Aé is too young", "…" },
    { CONTENT_DATA_ERROR, &dialect_sqlite, "JSON path error near 'x'", "JSON path error near…" },
};

START_TEST(stored_values_are_taken_out)
{
    g_autofree char *redacted =
        share_text(SHARE_SCHEMA, redactions[_i].content, redactions[_i].dialect, redactions[_i].text);
    ck_assert_str_eq(redacted, redactions[_i].redacted);
}
END_TEST

#define APPROVED_QUESTION "Monthly quarantined visits of anna quince or Mrs Weber over 500"
#define APPROVED_SQL(status, patient, format, account, least)                                                \
    "SELECT strftime(" format ", day) FROM visits WHERE status = " status " AND patient = " patient          \
    " AND account = " account " AND fee > " least

static const struct {
    Share level;
    const char *question, *sql;
} lessons[] = {
    { SHARE_SCHEMA, "Monthly … visits of … or … … over …", APPROVED_SQL("'…'", "'…'", "'…'", "?", "?") },
    { SHARE_VALUES, "Monthly quarantined visits of … or … … over 500",
      APPROVED_SQL("'Quarantined'", "'…'", "'%Y-%m'", "?", "500") },
    { SHARE_ROWS, APPROVED_QUESTION,
      APPROVED_SQL("'Quarantined'", "'Anna Quince'", "'%Y-%m'", "60161331", "500") },
};

START_TEST(an_approved_example_keeps_no_person_below_rows)
{
    g_autoptr(Fixture) fixture = fixture_new(
        "CREATE TABLE visits (status TEXT, patient TEXT);"
        "INSERT INTO visits SELECT 'Quarantined', 'Anna Quince' FROM (VALUES (1), (2), (3), (4), (5));",
        NULL, NULL);
    const Example example = { APPROVED_QUESTION, (char *)lessons[SHARE_ROWS].sql, .approved = TRUE };
    g_autofree char *question = share_example_question(lessons[_i].level, fixture->registry, &example);
    g_autofree char *sql = share_example_sql(lessons[_i].level, fixture->registry, &example);
    ck_assert_str_eq(question, lessons[_i].question);
    ck_assert_str_eq(sql, lessons[_i].sql);
}
END_TEST

UNIT_CASE(gate)
{
    unit_add_table(tests, a_caller_that_passes_everything_sends_only_what_the_level_allows, levels);
    tcase_add_test(tests, a_member_that_nobody_classed_stops_the_call);
    tcase_add_test(tests, rows_are_not_embedded_below_their_level);
    unit_add_table(tests, stored_values_are_taken_out, redactions);
    unit_add_table(tests, an_approved_example_keeps_no_person_below_rows, lessons);
}
