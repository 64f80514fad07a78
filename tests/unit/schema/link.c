#include "pipeline/schema/link.h"
#include "base/array.h"
#include "fixture.h"
#include "unit.h"

static const char script[] =
    "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, city TEXT, state TEXT, dob TEXT);"
    "INSERT INTO people VALUES (1, 'Ana', 'São Paulo', 'IN', NULL), (2, 'Bo', '北京', 'OR', NULL);"
    "CREATE TABLE t1 (id INTEGER PRIMARY KEY, a INTEGER REFERENCES people);"
    "CREATE TABLE t2 (b INTEGER REFERENCES t1, c INTEGER REFERENCES gadgets, qty INTEGER);"
    "CREATE TABLE gadgets (id INTEGER PRIMARY KEY, title TEXT, unitPrice REAL);"
    "INSERT INTO gadgets (title) VALUES ('Garlic Press'), ('C++'), ('Whisk');"
    "CREATE TABLE tblwarehouseslots (zipcode TEXT, vat REAL);"
    "CREATE TABLE billing__refunds (amount REAL);"
    "CREATE TABLE x1 (v INTEGER); CREATE TABLE x2 (v INTEGER); CREATE TABLE x3 (v INTEGER);"
    "CREATE TABLE x4 (v INTEGER); CREATE TABLE x5 (v INTEGER);";

static const char notes[] =
    "## x1\nParcels that were lost. 丢失的包裹\n"
    "## x2\nAlso called: complaints\n"
    "## Terms\n- **churn rate**: `AVG(x3.v)`\n- **margin**: what is left of a sale. `SUM(x5.v)`\n"
    "## Examples\n### How is morale?\n```sql\nSELECT v FROM x4\n```\n";

static Link *
link_to(const Fixture *fixture, const char *question, guint max_tables)
{
    g_autoptr(Arena) arena = arena_new();
    return link_question(fixture->registry, utterance_read(arena, question),
                         &(LinkOptions){ .max_tables = max_tables });
}

static const LinkedTable *
best_table(const Link *link)
{
    return g_ptr_array_index(link->tables, 0);
}

static const struct {
    const char *question, *table;
} pointers[] = {
    { "Who is the newest person?", "people" },
    { "List the unit prices", "gadgets" },
    { "What is the total quantity?", "t2" },
    { "Count the warehouses", "tblwarehouseslots" },
    { "Which zip codes are there?", "tblwarehouseslots" },
    { "Sum the value added tax", "tblwarehouseslots" },
    { "What was refunded?", "billing__refunds" },
    { "Show the gadgest", "gadgets" },
    { "What is cheapest?", "gadgets" },
    { "How many whisks?", "gadgets" },
    { "Who is in sao paolo?", "people" },
    { "谁住在北京？", "people" },
    { "Any lost parcel?", "x1" },
    { "有多少包裹？", "x1" },
    { "Count the complaints", "x2" },
    { "What is the churn rate?", "x3" },
    { "Morale by month", "x4" },
};

START_TEST(each_kind_of_evidence_finds_its_table)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(pointers); i++) {
        g_autoptr(Link) link = link_to(fixture, pointers[i].question, 1);
        ck_assert_uint_eq(link->tables->len, 1);
        ck_assert_msg(g_str_equal(best_table(link)->table->name, pointers[i].table) &&
                          best_table(link)->score == 1,
                      "%s: %s", pointers[i].question, best_table(link)->table->name);
    }
}
END_TEST

START_TEST(tables_between_named_ones_come_before_weaker_matches)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    g_autoptr(Link) link = link_to(fixture, "Which people have gadgets, and left a sale?", 5);
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    FOR_EACH (const LinkedTable, linked, link->tables)
        g_ptr_array_add(tables, (gpointer)linked->table);
    ck_assert(array_has(tables, fixture_table(fixture, "t1")) &&
              array_has(tables, fixture_table(fixture, "t2")));
}
END_TEST

static const struct {
    const char *question, *values;
} mentions[] = {
    { "People in sao paolo or 北京", "北京=北京;sao paolo=São Paulo;" },
    { "Who has a \"garlic press\"?", "garlic press=Garlic Press;" },
    { "Who likes C++?", "C++=C++;" },
    { "People in IN", "IN=IN;" },
    { "In which city or state?", "" },
};

START_TEST(values_are_found_but_not_in_small_words)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    g_autoptr(Link) link = link_to(fixture, mentions[_i].question, 20);
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH (const LinkedValue, value, link->values)
        g_string_append_printf(found, "%s=%s;", value->phrase, value->match.value);
    ck_assert_str_eq(found->str, mentions[_i].values);
}
END_TEST

START_TEST(a_small_schema_goes_whole_with_matched_columns_first)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    g_autoptr(Link) link = link_to(fixture, "The cities of people", 20);
    ck_assert_uint_eq(link->tables->len, fixture->registry->schema->tables->len);
    ck_assert_uint_eq(best_table(link)->columns->len, 5);
    ck_assert_uint_eq(best_table(link)->matched, 1);
    ck_assert_ptr_eq(best_table(link)->columns->pdata[0], fixture_column(fixture, "people", "city"));
}
END_TEST

START_TEST(terms_are_named_or_only_near)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    g_autoptr(Link) by_chance = link_to(fixture, "Churn rates of each sale", 20);
    ck_assert_uint_eq(by_chance->terms->len, 1);
    g_autoptr(Link) link = link_to(fixture, "Churn rates, and what is left of each sale", 20);
    ck_assert_uint_eq(link->terms->len, 2);
    ck_assert_uint_eq(link->named_terms->len, 1);
    ck_assert_str_eq(((const Term *)link->named_terms->pdata[0])->name, "churn rate");
    ck_assert_uint_eq(link->examples->len, 0);
}
END_TEST

static const struct {
    const char *question;
    guint named;
} term_wordings[] = {
    { "Count the cheap gadgets", 1 }, { "Count the cheap people", 0 },
    { "The rate of churn", 1 },       { "The rate", 0 },
    { "流失率是多少？", 1 },          { "Die Rückläufe im Mai", 1 },
    { "What is our P&L?", 1 },        { "What is \"churn rate\"?", 1 },
    { "Show 30-day retention", 1 },
};

START_TEST(a_term_is_named_by_all_of_its_words)
{
    g_autoptr(Fixture) fixture =
        fixture_new(script,
                    "## Terms\n- **cheap gadget**: `gadgets.unitPrice < 5`\n- **churn rate**: `AVG(x3.v)`\n"
                    "- **流失率**: `AVG(x4.v)`\n- **Rückläufe**: `SUM(x1.v)`\n- **P&L**: `SUM(x2.v)`\n- "
                    "**30-day retention**: `AVG(x5.v)`\n",
                    NULL);
    g_autoptr(Link) link = link_to(fixture, term_wordings[_i].question, 20);
    ck_assert_uint_eq(link->named_terms->len, term_wordings[_i].named);
}
END_TEST

START_TEST(affinity_is_the_share_of_the_question_that_fits)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    g_autoptr(Link) all = link_to(fixture, "What are the top 5 cities of people?", 20);
    g_autoptr(Link) half = link_to(fixture, "What are the hobbies of people?", 20);
    g_autoptr(Link) none = link_to(fixture, "¿Cuántas ciudades?", 20);
    ck_assert(all->affinity == 1 && all->keywords->len == 2 && all->unmatched->len == 0);
    ck_assert(half->affinity == 0.5 && half->unmatched->len == 1);
    ck_assert_str_eq(half->unmatched->pdata[0], "hobbies");
    ck_assert(none->affinity == 0 && none->unmatched->len == 2);
}
END_TEST

START_TEST(any_text_links_to_something)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    g_autoptr(GString) long_one = g_string_new(NULL);
    for (guint i = 0; i < 2000; i++)
        g_string_append_printf(long_one, "Word%c%c 北", 'a' + i % 26, 'a' + i / 26 % 26);
    const char *questions[] = { "", "?", "'", " A", "\xcc\x81", "😀", "ลูกค้ามีกี่คน", "ﷺ ½ ﾞ", long_one->str };
    for (gsize i = 0; i < G_N_ELEMENTS(questions); i++) {
        g_autoptr(Link) link = link_to(fixture, questions[i], 3);
        ck_assert(link->tables->len >= 1 && link->tables->len <= 3);
    }
}
END_TEST

START_TEST(an_empty_database_links_nothing)
{
    g_autoptr(Fixture) fixture = fixture_new("CREATE TABLE gone (a); DROP TABLE gone;", NULL, NULL);
    g_autoptr(Link) link = link_to(fixture, "How many orders?", 20);
    ck_assert(link->tables->len == 0 && link->affinity == 0 && link->unmatched->len == 1);
}
END_TEST

UNIT_CASE(link)
{
    tcase_add_test(tests, an_empty_database_links_nothing);
    tcase_add_test(tests, each_kind_of_evidence_finds_its_table);
    tcase_add_test(tests, tables_between_named_ones_come_before_weaker_matches);
    unit_add_table(tests, values_are_found_but_not_in_small_words, mentions);
    tcase_add_test(tests, a_small_schema_goes_whole_with_matched_columns_first);
    tcase_add_test(tests, terms_are_named_or_only_near);
    tcase_add_loop_test(tests, a_term_is_named_by_all_of_its_words, 0, G_N_ELEMENTS(term_wordings));
    tcase_add_test(tests, affinity_is_the_share_of_the_question_that_fits);
    tcase_add_test(tests, any_text_links_to_something);
}
