/* tests/e2e/test_layers.py sees that each field is named. These see to what the fields hold. */
#include "depot.h"
#include "sql/lexer.h"
#include "unit.h"

START_TEST(each_grain_and_part_of_a_date_has_its_template)
{
    FOR_DIALECTS (dialect, ANY | TRINO) {
        for (int unit = UNIT_DAY; unit <= UNIT_YEAR; unit++)
            ck_assert_ptr_nonnull(dialect->dates.labels[unit]);
        for (gsize part = 0; part < G_N_ELEMENTS(dialect->dates.parts); part++)
            ck_assert_ptr_nonnull(dialect->dates.parts[part]);
    }
}
END_TEST

/* The parser would otherwise take a clause for an alias, and miss what follows. */
START_TEST(the_words_that_open_clauses_are_never_names)
{
    FOR_DIALECTS (dialect, ANY | TRINO) {
        g_autoptr(GArray) words = sql_lex(
            dialect, "except from group having intersect into join limit on order select table union where");
        for (const Token *word = (const Token *)words->data; word->kind != TOKEN_END; word++)
            ck_assert_msg(token_is_listed(word, dialect->grammar.never_names), "%s: %s", dialect->name,
                          word->start);
    }
}
END_TEST

UNIT_CASE(dialect)
{
    tcase_add_test(tests, each_grain_and_part_of_a_date_has_its_template);
    tcase_add_test(tests, the_words_that_open_clauses_are_never_names);
}
