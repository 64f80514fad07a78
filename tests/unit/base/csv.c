#include "base/csv.h"
#include "unit.h"

static const char *const fields[][2] = {
    { "plain", "plain" },   { NULL, "" },
    { "", "\"\"" },         { "a,\"b\"\n", "\"a,\"\"b\"\"\n\"" },
    { "-1.5", "-1.5" },     { "=1+1", "\"'=1+1\"" },
    { " @x", "\"' @x\"" },  { "-1+2", "\"'-1+2\"" },
    { "a;=1", "\"a;=1\"" },
};

START_TEST(a_field_stays_text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    csv_append_field(line, 0, fields[_i][0], fields[_i][0] != NULL ? strlen(fields[_i][0]) : 0);
    ck_assert_str_eq(line->str, fields[_i][1]);
}
END_TEST

UNIT_CASE(csv)
{
    unit_add_table(tests, a_field_stays_text, fields);
}
