#include "db/rows.h"
#include "unit.h"

static const struct {
    ValueType type;
    const char *text, *json;
} cells[] = {
    { TYPE_INTEGER, "0", "0" },
    { TYPE_INTEGER, "9007199254740992", "9007199254740992" },
    { TYPE_INTEGER, "-9007199254740992", "-9007199254740992" },
    { TYPE_INTEGER, "9007199254740993", "\"9007199254740993\"" },
    { TYPE_INTEGER, "-18446744073709551615", "\"-18446744073709551615\"" },
    { TYPE_INTEGER, "00000000000000000042", "42" },
    { TYPE_INTEGER, "0000", "0" },
    { TYPE_FLOAT, "0000.5", "0.5" },
    { TYPE_FLOAT, "-1.5e+300", "-1.5e+300" },
    { TYPE_FLOAT, "NaN", "\"NaN\"" },
    { TYPE_FLOAT, "-Infinity", "\"-Infinity\"" },
    { TYPE_DECIMAL, "1204.50", "\"1204.50\"" },
    { TYPE_TEXT, "007", "\"007\"" },
};

START_TEST(cell_is_valid_json)
{
    g_autoptr(GString) json = g_string_new(NULL);
    cell_append_json(&(Cell){ cells[_i].text, strlen(cells[_i].text), cells[_i].type }, json);
    ck_assert_str_eq(json->str, cells[_i].json);
}
END_TEST

UNIT_CASE(rows)
{
    unit_add_table(tests, cell_is_valid_json, cells);
}
