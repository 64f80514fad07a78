#include "catalog/joins.h"
#include "base/array.h"
#include "fixture.h"
#include "unit.h"

static const char script[] =
    "CREATE TABLE schools (id INTEGER PRIMARY KEY);"
    "CREATE TABLE pupils (id INTEGER PRIMARY KEY, school REFERENCES schools);"
    "CREATE TABLE courses (id INTEGER PRIMARY KEY, school REFERENCES schools);"
    "CREATE TABLE audit (pupil_id INTEGER, course_id INTEGER);"
    "CREATE TABLE takes (id INTEGER PRIMARY KEY, pupil REFERENCES pupils, course REFERENCES courses);"
    "CREATE TABLE marks (taken REFERENCES takes);"
    "CREATE TABLE lone (id INTEGER PRIMARY KEY); CREATE TABLE lone_parts (lone REFERENCES lone);";

static const struct {
    const char *tables;
    guint max_hops;
    const char *keys;
} paths[] = {
    { "pupils", 3, "" },
    { "pupils pupils schools", 3, "pupils>schools " },
    { "pupils courses", 3, "takes>pupils takes>courses " },
    { "marks schools", 3, "marks>takes takes>courses courses>schools " },
    { "marks schools", 2, "" },
    { "marks schools courses", 2, "marks>takes takes>courses courses>schools " },
    { "lone pupils schools lone_parts", 3, "lone_parts>lone pupils>schools " },
};

START_TEST(tables_are_connected_the_shortest_and_surest_way)
{
    g_autoptr(Fixture) fixture = fixture_new(script, NULL, NULL);
    g_auto(GStrv) names = g_strsplit(paths[_i].tables, " ", -1);
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    for (GStrv name = names; *name != NULL; name++)
        g_ptr_array_add(tables, fixture_table(fixture, *name));

    g_autoptr(GPtrArray) keys = joins_connect(tables, paths[_i].max_hops);
    g_autoptr(GString) found = g_string_new(NULL);
    FOR_EACH (const ForeignKey, key, keys)
        g_string_append_printf(found, "%s>%s ", key->from->name, key->to->name);
    ck_assert_str_eq(found->str, paths[_i].keys);
}
END_TEST

START_TEST(a_key_pairs_its_columns_both_ways)
{
    g_autoptr(Fixture) fixture = fixture_new(script, NULL, NULL);
    const Column *school = fixture_column(fixture, "pupils", "school");
    ck_assert(joins_pair(school, fixture_column(fixture, "schools", "id")));
    ck_assert(joins_pair(fixture_column(fixture, "schools", "id"), school));
    ck_assert(!joins_pair(school, fixture_column(fixture, "courses", "id")));
}
END_TEST

UNIT_CASE(joins)
{
    unit_add_table(tests, tables_are_connected_the_shortest_and_surest_way, paths);
    tcase_add_test(tests, a_key_pairs_its_columns_both_ways);
}
