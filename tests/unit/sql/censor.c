#include "sql/guard/redact_error.h"

#include "sql/guard/row_filter.h"
#include "unit.h"

static const struct {
    const Dialect *dialect;
    const char *filter, *user, *text;
} bindings[] = {
    { &dialect_postgresql, "a=:user", "o'neil", "a= ('o''neil' COLLATE \"default\") " },
    { &dialect_postgresql, "a = :USER::text", "ana", "a =  ('ana' COLLATE \"default\") ::text" },
    { &dialect_postgresql, "a::user = :username", "ana", "a::user = :username" },
    { &dialect_postgresql, "a = ' :user' -- :user", "ana", "a = ' :user' -- :user" },
    { &dialect_mysql, "a=:user", "corp\\", "a= ('corp\\\\' COLLATE utf8mb4_bin) " },
    { &dialect_sqlite, ":user IN (a, :user)", ":user",
      " (':user' COLLATE BINARY)  IN (a,  (':user' COLLATE BINARY) )" },
    { &dialect_sqlite, "a = :user", NULL, "a =  (NULL) " },
    { &dialect_sqlite, "a = :user_id", "ana", "a = :user_id" },
};

START_TEST(the_user_is_bound_as_a_string)
{
    g_autoptr(GString) sql = g_string_new(NULL);
    row_filter_append(sql, bindings[_i].dialect, bindings[_i].filter, bindings[_i].user);
    g_autofree char *expected = g_strdup_printf(" WHERE (%s\n) ", bindings[_i].text);
    ck_assert_str_eq(sql->str, expected);
    ck_assert(row_filter_names_user(bindings[_i].dialect, bindings[_i].filter) ==
              !g_str_equal(bindings[_i].filter, bindings[_i].text));
}
END_TEST

/* With no second text, the message stays whole. */
static const char *const messages[][2] = {
    { "column \"o.totl\" does not exist" },
    { "'o.buyer' isn't in GROUP BY" },
    { "column \"region\" does not exist", "column \"…\"" },
    { "invalid input syntax for type integer: \"Zanzibar Deli\"",
      "invalid input syntax for type integer: \"…\"" },
    { "bad syntax near 'FROM (SELECT id FROM orders WHERE (region = 'north')'", "bad syntax near 'FROM…'" },
    { "value is out of range in '(select 1 from orders where region = 1)'", "value is out of range in '…'" },
    { "never closed: `", "never closed: `…`" },
};

START_TEST(a_message_quotes_only_what_the_user_wrote)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_autofree char *kept = redact_message(messages[_i][0], "SELECT o.totl, o.buyer FROM orders o", tables);
    ck_assert_str_eq(kept, messages[_i][messages[_i][1] != NULL]);
}
END_TEST

static const char *const row_errors[][2] = {
    { "division by zero", "division by zero" },
    { "date/time field value out of range: 2031-13-07", "date/time field value out of range…" },
    { "value 7654321 is out of range", "value …" },
    { "ungültige Eingabe »Zanzibar«", "ungültige Eingabe …" },
};

START_TEST(an_error_on_a_row_quotes_nothing)
{
    g_autofree char *kept = redact_row_error(row_errors[_i][0]);
    ck_assert_str_eq(kept, row_errors[_i][1]);
}
END_TEST

UNIT_CASE(censor)
{
    unit_add_table(tests, an_error_on_a_row_quotes_nothing, row_errors);
    unit_add_table(tests, the_user_is_bound_as_a_string, bindings);
    unit_add_table(tests, a_message_quotes_only_what_the_user_wrote, messages);
}
