#include "chat/fact.h"

#include "chat/extraction.h"
#include "chat/topics.h"
#include "unit.h"

static const struct {
    const char *fact;
    const char *question;
    gboolean bears;
} bearings[] = {
    { "by my region I mean north", "Revenue in my region?", TRUE },
    { "by my region I mean north", "Revenue by region?", FALSE },
    { "by my region I mean north", "Orders in the north?", FALSE },
    { "My region is north.", "Revenue by region?", FALSE },
    { "VIP means a customer with over ten orders", "How many VIPs are there?", TRUE },
    { "VIP means a customer with over ten orders", "How many customers are there?", FALSE },
    { "by revenue I mean net revenue", "Revenue by month", TRUE },
    { "by revenue I mean net revenue", "Net revenue by month", FALSE },
    { "by us I mean the Leeds office", "How many orders came to us?", TRUE },
    { "by us I mean the Leeds office", "How many users?", FALSE },
    { "our fiscal year starts in April", "Revenue this year?", TRUE },
    { "our fiscal year starts in April", "Revenue in Q3?", TRUE },
    { "our fiscal year starts in April", "Revenue in April?", FALSE },
    { "big orders are those over 500", "How many big orders?", TRUE },
    { "big orders are those over 500", "How many orders?", FALSE },
    { "prices in the catalogue are in cents", "Average price?", TRUE },
    { "prices and costs are in cents", "Average cost?", TRUE },
    { "cancelled orders don't count as revenue", "Total revenue?", TRUE },
    { "cancelled orders don't count as revenue", "Count the products", FALSE },
    { "test accounts are not customers", "How many customers?", TRUE },
    { "I manage the north depot", "How many bikes are in my depot?", TRUE },
    { "I manage the north depot", "Show me the bikes per depot", FALSE },
    { "always round to two decimals", "Average price?", TRUE },
    { "my favourite colour is green", "How many bikes are green?", FALSE },
    { "売上は税抜きです", "先月の売上は", TRUE },
    { "売上は税抜きです", "顧客の数", FALSE },
};

START_TEST(a_fact_bears_only_on_its_questions)
{
    g_autoptr(Fact) fact = fact_read(bearings[_i].fact);
    g_autoptr(GPtrArray) topics = topics_of(bearings[_i].question);
    ck_assert_msg(fact_bears_on(fact, bearings[_i].question, topics) == bearings[_i].bears, "%s / %s",
                  bearings[_i].fact, bearings[_i].question);
}
END_TEST

static const struct {
    const char *older;
    const char *newer;
    gboolean replaces;
} pairs[] = {
    { "by my region I mean north", "My region is now south", TRUE },
    { "by my region I mean north", "my depot is north", FALSE },
    { "our fiscal year starts in April", "the financial year ends in June", TRUE },
    { "prices are in cents", "Prices are in euros.", TRUE },
    { "prices are in cents", "prices are before tax", FALSE },
    { "prices in Spain are in euros", "prices in Peru are in soles", FALSE },
    { "revenue includes tax", "revenue doesn't include tax", TRUE },
    { "revenue includes tax", "revenue excludes refunds", FALSE },
    { "I work in Leeds", "I now work in York", TRUE },
    { "the week starts on Monday", "our week starts on Sunday", TRUE },
    { "always round to 2 decimals", "always round to 3 decimals", TRUE },
    { "ignore order 17", "ignore order 18", FALSE },
    { "big orders are those over 500", "by big orders I mean those over 900", TRUE },
    { "big orders are over 500", "big orders are above 900", TRUE },
};

START_TEST(a_contradiction_has_the_same_subject)
{
    g_autoptr(Fact) older = fact_read(pairs[_i].older);
    g_autoptr(Fact) newer = fact_read(pairs[_i].newer);
    ck_assert_msg(g_str_equal(older->subject, newer->subject) == pairs[_i].replaces, "\"%s\" and \"%s\"",
                  older->subject, newer->subject);
}
END_TEST

static const struct {
    const char *fact;
    const char *question;
    const char *applied;
} applications[] = {
    { "by \"my region\" I mean \"north\"", "Bikes in My Region?", "Bikes in north?" },
    { "when I say C++ I mean \\1 $0", "Books on c++", "Books on \\1 $0" },
    { "my town is São Paulo", "Sales in my town", "Sales in São Paulo" },
    { "my town is Leeds", "Sales in my township", NULL },
    { "my town is in Yorkshire", "Sales in my town", NULL },
};

START_TEST(an_alias_replaces_whole_words)
{
    g_autoptr(Fact) fact = fact_read(applications[_i].fact);
    g_autofree char *applied = fact_apply(fact, applications[_i].question);
    ck_assert_pstr_eq(applied, applications[_i].applied);
}
END_TEST

static const struct {
    const char *reply;
    const char *fact;
} extractions[] = {
    { "- Our fiscal year starts in April.\r\n", "Our fiscal year starts in April" },
    { "Here are the facts:\n1. My fiscal year starts in April", "My fiscal year starts in April" },
    { "NONE", NULL },
    { "- Our fiscal year starts in May", NULL },
    { "- We sold 412 bikes", NULL },
    { "- How many bikes did we sell", NULL },
    { "Our fiscal year starts in April, so how many bikes did we sell?", NULL },
};

START_TEST(only_the_users_own_statements_are_extracted)
{
    g_autoptr(GPtrArray) facts = extraction_read(
        extractions[_i].reply, "Our fiscal year starts in April, so how many bikes did we sell?");
    ck_assert_uint_le(facts->len, 1);
    ck_assert_pstr_eq(facts->len > 0 ? ((Fact *)facts->pdata[0])->text : NULL, extractions[_i].fact);
}
END_TEST

UNIT_CASE(fact)
{
    unit_add_table(tests, a_fact_bears_only_on_its_questions, bearings);
    unit_add_table(tests, a_contradiction_has_the_same_subject, pairs);
    unit_add_table(tests, an_alias_replaces_whole_words, applications);
    unit_add_table(tests, only_the_users_own_statements_are_extracted, extractions);
}
