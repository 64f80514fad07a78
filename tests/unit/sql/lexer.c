#include "sql/lexer.h"

#include "depot.h"
#include "unit.h"

/* Each token is shown as a letter for its kind, then its value. */
static const struct {
    int dialects;
    const char *sql, *tokens;
} splits[] = {
    { ANY, "", "" },
    { ANY, "SELECT t.a,1.5e-3 .5", "w:SELECT|w:t|o:.|w:a|o:,|n:1.5e-3|n:.5" },
    { ANY, "a<=b<>c||'it''s'", "w:a|o:<=|w:b|o:<>|w:c|o:|||s:it's" },
    { ANY, "größe a$1", "w:größe|w:a$1" },
    { ANY, "a -- b\r\nc /* d */", "w:a|w:c" },
    { ANY, "a 'b", "w:a|!:'b" },
    { ANY, "a /* b", "w:a|!:/* b" },
    { ANY, "1.e(", "!:1.e|o:(" },
    { ANY, "1e1from \\N", "!:1e1from|!:\\|w:N" },
    { ANY, "x'\\' a", "s:\\|w:a" },
    { PG | LITE, "'a\\' \"b\"\"c\"", "s:a\\|q:b\"c" },
    { PG | LITE, "1--f()", "n:1" },
    { MY | LITE, "/* /* */ a -- b\rc", "w:a" },
    { MY | LITE, "`a``b`->>?", "q:a`b|o:->>|p:?" },
    { PG, "/* /* */ a */ b -- c\rd", "w:b|w:d" },
    { PG, "E'\\'\\n\\x41\\101\\u00e9' U&\"\\0061\"", "s:'\nAAé|q:a" },
    { PG, "E'a' -- b\n'\\'' 'c'", "s:a'|s:c" },
    { PG, "$a$ $$' $a$ $$b$$ $1", "s: $$' |s:b|p:$1" },
    { PG, "a*-1 <=> b@-c::d[1]", "w:a|o:*|o:-|n:1|o:<=>|w:b|o:@-|w:c|o:::|w:d|o:[|n:1|o:]" },
    { PG, "a+/* b */c", "w:a|o:+|w:c" },
    { MY, "1--f # g", "n:1|o:-|o:-|w:f" },
    { MY, "'\\'\\%\\n' \"b\"", "s:'\\%\n|s:b" },
    { MY, "1st t.1e1 0x1F @@a", "w:1st|w:t|o:.|w:1e1|n:0x1F|p:@@a" },
    { LITE, "[a b] \xEF\xBB\xBF:c 1st", "q:a b|p::c|!:1st" },
};

START_TEST(splits_where_the_engine_would)
{
    FOR_DIALECTS (dialect, splits[_i].dialects) {
        g_autoptr(GArray) tokens = sql_lex(dialect, splits[_i].sql);
        g_autoptr(GString) shown = g_string_new(NULL);
        for (const Token *token = &g_array_index(tokens, Token, 0); token->kind != TOKEN_END; token++) {
            g_autofree char *value = token_value(token, dialect);
            g_string_append_printf(shown, "%s%c:%s", shown->len > 0 ? "|" : "", "wqsnopc!"[token->kind],
                                   value);
        }
        ck_assert_str_eq(shown->str, splits[_i].tokens);
    }
}
END_TEST

START_TEST(only_words_and_symbols_match)
{
    g_autoptr(GArray) tokens = sql_lex_with_comments(&dialect_sqlite, "From \"from\" /**/");
    const Token *token = &g_array_index(tokens, Token, 0);
    ck_assert(token_is(token, "FROM") && !token_is(token, "fro") && !token_is(token, "fromage"));
    ck_assert(!token_is(token + 1, "from") && token_is_name(token + 1));
    ck_assert_int_eq(token[2].kind, TOKEN_COMMENT);
}
END_TEST

static const struct {
    int dialects;
    const char *name, *written;
} names[] = {
    { ANY, "unit_price2", "unit_price2" },
    { MY | LITE, "Album", "Album" },
    { PG, "Album", "\"Album\"" },
    { PG | LITE, "order", "\"order\"" },
    { PG | LITE, "a\"b", "\"a\"\"b\"" },
    { MY, "Rank", "`Rank`" },
    { MY, "1e1", "`1e1`" },
    { MY, "_utf8", "`_utf8`" },
    { MY, "a`b\\", "`a``b\\`" },
};

START_TEST(names_are_quoted_only_in_need)
{
    FOR_DIALECTS (dialect, names[_i].dialects) {
        g_autoptr(GString) sql = g_string_new(NULL);
        sql_append_identifier(sql, dialect, names[_i].name);
        ck_assert_str_eq(sql->str, names[_i].written);
    }
}
END_TEST

static const char *const texts[] = { "", "it's", "\\", "\\' OR 1 -- ", "100\\%", "a'\n'b", "\"é\"" };

START_TEST(a_string_reads_back_as_one_token)
{
    FOR_DIALECTS (dialect, ANY) {
        g_autoptr(GString) sql = g_string_new(NULL);
        sql_append_string(sql, dialect, texts[_i]);
        g_autoptr(GArray) tokens = sql_lex(dialect, sql->str);
        g_autofree char *value = token_value(&g_array_index(tokens, Token, 0), dialect);
        ck_assert_uint_eq(tokens->len, 2);
        ck_assert_str_eq(value, texts[_i]);
    }
}
END_TEST

UNIT_CASE(lexer)
{
    unit_add_table(tests, splits_where_the_engine_would, splits);
    tcase_add_test(tests, only_words_and_symbols_match);
    unit_add_table(tests, names_are_quoted_only_in_need, names);
    unit_add_table(tests, a_string_reads_back_as_one_token, texts);
}
