#include "db/postgresql/money.h"
#include "unit.h"

static const struct {
    const char *money;
    guint scale;
    const char *decimal;
} amounts[] = {
    { "$1,234.50", 2, "1234.50" },      { "-$0.05", 2, "-0.05" },   { "-1.234,50 €", 2, "-1234.50" },
    { "kr. 1.234,50-", 2, "-1234.50" }, { "(¥1,234)", 0, "-1234" }, { "د.ك. 1,234", 3, "1.234" },
};

START_TEST(money_becomes_a_decimal)
{
    g_autoptr(GString) decimal = g_string_new(NULL);
    money_append_decimal(decimal, amounts[_i].money, amounts[_i].scale);
    ck_assert_str_eq(decimal->str, amounts[_i].decimal);
}
END_TEST

UNIT_CASE(money)
{
    unit_add_table(tests, money_becomes_a_decimal, amounts);
}
