#include <stdio.h>

#include "fixture.h"
#include "unit.h"

#define COUNTING(last) "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " #last ") "

static const char places[] =
    "CREATE TABLE places (name TEXT);"
    "INSERT INTO places VALUES ('São Paulo'), ('Oslo  '), ('Peru'), ('USA'), ('in_transit'), ('Accessories'),"
    " ('Frying Pan'), ('Gate A113'), ('Frankfurt am Main'), ('C++'), ('北京'), ('v1.5 beta'), (NULL), "
    "(x'00ff');";

static const struct {
    const char *phrase, *value;
    double score;
} lookups[] = {
    { " SAO  paulo", "São Paulo", VALUE_SCORE_SAME },
    { "oslo", "Oslo  ", VALUE_SCORE_SAME },
    { "北京", "北京", VALUE_SCORE_SAME },
    { "in transit", "in_transit", VALUE_SCORE_PUNCTUATED },
    { "U.S.A.", "USA", VALUE_SCORE_PUNCTUATED },
    { "accessory", "Accessories", VALUE_SCORE_PLURAL },
    { "frying pans", "Frying Pan", VALUE_SCORE_PLURAL },
    { "sao paolo", "São Paulo", 0.875 },
    { "Preu", "Peru", 0.75 },
    { "frankfort am main", "Frankfurt am Main", VALUE_SCORE_TYPO },
    { "Gate A118", NULL },
    { "v15 beta", NULL },
    { "USB", NULL },
    { "C", NULL },
    { "", NULL },
};

START_TEST(a_phrase_finds_the_value_it_means)
{
    g_autoptr(Fixture) fixture = fixture_new(places, NULL, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(lookups); i++) {
        g_autoptr(GArray) same = values_find(fixture->registry->values, lookups[i].phrase, VALUES_SAME);
        g_autoptr(GArray) similar = values_find(fixture->registry->values, lookups[i].phrase, VALUES_SIMILAR);
        ck_assert_msg(same->len == (lookups[i].score == VALUE_SCORE_SAME), "%s", lookups[i].phrase);
        ck_assert_msg(similar->len == (lookups[i].value != NULL), "%s", lookups[i].phrase);
        if (similar->len == 0)
            continue;
        ck_assert_str_eq(g_array_index(similar, ValueMatch, 0).value, lookups[i].value);
        ck_assert_double_eq_tol(g_array_index(similar, ValueMatch, 0).score, lookups[i].score, 0.001);
    }
}
END_TEST

static gboolean
holds(const ValueIndex *index, const char *phrase)
{
    g_autoptr(GArray) matches = values_find(index, phrase, VALUES_SAME);
    return matches->len > 0;
}

static ColumnSample
profile_of(const Fixture *fixture, const char *table, const char *column)
{
    ColumnSample profile;
    ck_assert(values_sample(fixture->registry->values, fixture_column(fixture, table, column), &profile));
    return profile;
}

static const char users[] =
    "CREATE TABLE api_keys (value TEXT); INSERT INTO api_keys VALUES ('hunter');"
    "CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT, plan TEXT, email TEXT, contact TEXT, joined TEXT,"
    " zip TEXT, bio TEXT, passwordHash TEXT, API_KEY TEXT, reset_tokens TEXT, hashtag TEXT, code "
    "TEXT);" COUNTING(30) "INSERT INTO users SELECT i, 'user ' || i, iif(i % 3, 'free', 'paid'), 'shared', "
                          "'a' || (i % 2) || '@b.example',"
                          " '2024-01-' || (10 + i % 9), 10000 + i, iif(i = 1, 'short', printf('%.200c', "
                          "'x')), 'hunter', 'hunter',"
                          " 'hunter', 'baking', '9f86d081884c7d659a2feaa0c55ad015' FROM n;";

START_TEST(secrets_are_not_indexed)
{
    g_autoptr(Fixture) fixture = fixture_new(users, NULL, NULL);
    ck_assert(!holds(fixture->registry->values, "hunter"));
    ck_assert(!holds(fixture->registry->values, "9f86d081884c7d659a2feaa0c55ad015"));
    ck_assert(holds(fixture->registry->values, "baking"));
}
END_TEST

START_TEST(only_categories_are_examples)
{
    static const char *const others[] = { "id", "name", "email", "contact", "joined", "zip", "bio" };
    g_autoptr(Fixture) fixture = fixture_new(users, NULL, NULL);
    g_autoptr(GPtrArray) examples = g_ptr_array_new_with_free_func(g_free);
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++) {
        values_examples(fixture->registry->values, fixture_column(fixture, "users", others[i]), examples);
        ck_assert_msg(examples->len == 0, "%s has examples", others[i]);
    }
    values_examples(fixture->registry->values, fixture_column(fixture, "users", "plan"), examples);
    ck_assert_uint_eq(examples->len, 2);
    ck_assert_str_eq(examples->pdata[0], "free");
    ck_assert(holds(fixture->registry->values, "a1@b.example"));
}
END_TEST

START_TEST(a_profile_says_what_a_column_holds)
{
    g_autoptr(Fixture) fixture = fixture_new(users, NULL, "index_rows = 30");
    ColumnSample plan = profile_of(fixture, "users", "plan");
    ck_assert(plan.complete && plan.sampled == 30 && plan.distinct == 2 && plan.holds == TYPE_TEXT);
    ck_assert(!profile_of(fixture, "users", "bio").complete);
    ck_assert_int_eq(profile_of(fixture, "users", "joined").holds, TYPE_DATE);
    ck_assert_int_eq(profile_of(fixture, "users", "zip").holds, TYPE_INTEGER);
    ck_assert(holds(fixture->registry->values, "10007"));
}
END_TEST

START_TEST(a_large_table_is_sampled_from_end_to_end)
{
    g_autoptr(Fixture) fixture =
        fixture_new("CREATE TABLE log (id INTEGER PRIMARY KEY, era TEXT);" COUNTING(
                        5000) "INSERT INTO log SELECT i, iif(i > 4500, 'late', 'early') FROM n;",
                    NULL, "index_rows = 100");
    ColumnSample era = profile_of(fixture, "log", "era");
    ck_assert(era.sampled == 100 && !era.complete);
    ck_assert(holds(fixture->registry->values, "early") && holds(fixture->registry->values, "late"));
}
END_TEST

START_TEST(a_table_that_fails_or_never_ends_spares_the_others)
{
    g_autoptr(Fixture) fixture =
        fixture_new("CREATE TABLE good (name TEXT); INSERT INTO good VALUES ('kept');"
                    "CREATE VIEW broken AS SELECT json_extract(name, '$') AS name FROM good;"
                    "CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"
                    " SELECT 'first' AS name FROM n WHERE i = 1;",
                    NULL, "index_timeout = 0.5");
    ck_assert(holds(fixture->registry->values, "kept") && holds(fixture->registry->values, "first"));
    ck_assert(!profile_of(fixture, "endless", "name").complete);
}
END_TEST

static char *
build_own_index(const Fixture *fixture)
{
    char *path = g_build_filename(fixture->folder, "own.values", NULL);
    g_autofree char *findings = g_build_filename(fixture->folder, "findings.json", NULL);
    const Registry *registry = fixture->registry;
    g_auto(Screen) screen = { registry->source, source_pool(fixture->source), registry->schema,
                              &registry->scope, findings };
    ck_assert(values_build(path, &screen, READ_ALL_TABLES, NULL, DEADLINE_NONE, NULL));
    return path;
}

static gboolean
opens(const Fixture *fixture, const char *path, const char *bytes, gsize size)
{
    remove(path);
    ck_assert(g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    g_autoptr(ValueIndex) index = values_open(path, fixture->registry->schema);
    return index != NULL;
}

START_TEST(a_damaged_file_is_no_index)
{
    g_autoptr(Fixture) fixture = fixture_new(places, NULL, NULL);
    g_autofree char *path = build_own_index(fixture);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    ck_assert(g_file_get_contents(path, &bytes, &size, NULL));
    for (gsize place = 0; place < size; place += 13) {
        ck_assert_msg(!opens(fixture, path, bytes, place), "cut at %zu", place);
        bytes[place] ^= 0x40;
        ck_assert_msg(!opens(fixture, path, bytes, size), "changed at %zu", place);
        bytes[place] ^= 0x40;
    }
    ck_assert(opens(fixture, path, bytes, size));
}
END_TEST

START_TEST(a_rebuild_leaves_open_readers_alone)
{
    g_autoptr(Fixture) fixture = fixture_new(places, NULL, NULL);
    g_autofree char *path = build_own_index(fixture);
    g_autoptr(ValueIndex) before = values_open(path, fixture->registry->schema);
    ck_assert_str_eq(values_version(before), values_version(fixture->registry->values));

    fixture_execute(fixture, "UPDATE places SET name = 'Lima' WHERE name = 'Peru'");
    g_free(build_own_index(fixture));
    g_autoptr(ValueIndex) after = values_open(path, fixture->registry->schema);
    ck_assert(holds(before, "peru") && !holds(after, "peru") && holds(after, "lima"));
    ck_assert_str_ne(values_version(before), values_version(after));
}
END_TEST

START_TEST(an_index_answers_only_for_what_the_schema_shows)
{
    g_autoptr(Fixture) fixture = fixture_new(users, NULL, NULL);
    g_autofree char *path = build_own_index(fixture);
    g_autoptr(Schema) schema = schema_new(&dialect_sqlite);
    Table *table = schema_add_table(schema, "main", "users", FALSE);
    table_add_column(table, "plan", "TEXT", TYPE_TEXT);
    g_autoptr(ValueIndex) narrow = values_open(path, schema);
    ck_assert(holds(narrow, "free") && !holds(narrow, "baking") && values_cover_schema(narrow));

    table->row_filter = g_strdup("id = 1");
    table_add_column(table, "added", "TEXT", TYPE_TEXT);
    g_autoptr(ValueIndex) filtered = values_open(path, schema);
    ck_assert(!holds(filtered, "free") && !values_cover_schema(filtered));
}
END_TEST

UNIT_CASE(index)
{
    tcase_add_test(tests, a_phrase_finds_the_value_it_means);
    tcase_add_test(tests, secrets_are_not_indexed);
    tcase_add_test(tests, only_categories_are_examples);
    tcase_add_test(tests, a_profile_says_what_a_column_holds);
    tcase_add_test(tests, a_large_table_is_sampled_from_end_to_end);
    tcase_add_test(tests, a_table_that_fails_or_never_ends_spares_the_others);
    tcase_add_test(tests, a_damaged_file_is_no_index);
    tcase_add_test(tests, a_rebuild_leaves_open_readers_alone);
    tcase_add_test(tests, an_index_answers_only_for_what_the_schema_shows);
}
