#include "pipeline/schema/render.h"
#include "fixture.h"
#include "unit.h"

static const char script[] =
    "CREATE TABLE \"group\" (id INTEGER PRIMARY KEY, \"full name\" VARCHAR(20), kind TEXT, since TEXT, mood "
    "TEXT);"
    "INSERT INTO \"group\" (\"full name\", kind, since, mood) VALUES ('O''Hara', 'club', '2024-01-02', 'a' "
    "|| char(10) || 'b'),"
    " ('B', 'club', NULL, 'ok'), ('C', 'club', NULL, 'ok'), ('D', 'team', NULL, 'ok');"
    "CREATE TABLE seats (hall INTEGER, place INTEGER, owner INTEGER REFERENCES \"group\", PRIMARY KEY (hall, "
    "place));"
    "CREATE TABLE tickets (hall INTEGER, place INTEGER, FOREIGN KEY (hall, place) REFERENCES seats);";

static const char notes[] = "## group\nPeople who\nbook together. Also called: party\n\n"
                            "| Column | Meaning |\n|---|---|\n| kind | How it is run |\n"
                            "## Terms\n- **big hall**: the main one. `seats.hall = 7`\n"
                            "## Examples\n### Seats of O'Hara in hall 42\n```sql\n"
                            "SELECT place FROM seats, \"group\" -- O'Hara\nWHERE \"full name\" = 'O''Hara' "
                            "AND hall = 42 LIMIT 5\n```\n";

/* NULL if nothing fits. */
static json_object *
render(const Fixture *fixture, const char *question, guint max_tables, guint max_tokens)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Link) link = link_question(fixture->registry, utterance_read(arena, question),
                                         &(LinkOptions){ .max_tables = max_tables });
    g_autoptr(json_object) prompt = json_object_new_object();
    return link_render(link, fixture->registry->source->share, max_tokens, prompt) ? g_steal_pointer(&prompt)
                                                                                   : NULL;
}

START_TEST(tables_are_written_as_their_engine_reads_them)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    g_autoptr(json_object) prompt = render(fixture, "Tickets of o'hara in the big hall", 20, 4000);
    ck_assert_str_eq(json_get_string(prompt, "schema"),
                     "CREATE TABLE \"group\" ( -- People who book together. Also called party\n"
                     "  id INTEGER PRIMARY KEY,\n"
                     "  \"full name\" VARCHAR(20),\n"
                     "  kind TEXT, -- How it is run\n"
                     "  since TEXT, -- Holds YYYY-MM-DD\n"
                     "  mood TEXT\n"
                     ");\n"
                     "CREATE TABLE seats (\n"
                     "  hall INTEGER,\n"
                     "  place INTEGER,\n"
                     "  owner INTEGER REFERENCES \"group\"(id),\n"
                     "  PRIMARY KEY (hall, place)\n"
                     ");\n"
                     "CREATE TABLE tickets (\n"
                     "  hall INTEGER,\n"
                     "  place INTEGER,\n"
                     "  FOREIGN KEY (hall, place) REFERENCES seats(hall, place)\n"
                     ");\n");
    json_object *value = json_at(json_get(prompt, "values"), 0);
    ck_assert_str_eq(json_get_string(value, "phrase"), "o'hara");
    ck_assert_str_eq(json_get_string(value, "column"), "\"group\".\"full name\"");
    ck_assert_str_eq(json_get_string(value, "literal"), "'O''Hara'");
    ck_assert_str_eq(json_get_string(json_at(json_get(prompt, "terms"), 0), "sql"), "seats.hall = 7");
    ck_assert_uint_eq(json_length(json_get(prompt, "examples")), 1);
}
END_TEST

START_TEST(the_schema_ignores_the_question)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, NULL);
    g_autoptr(json_object) one = render(fixture, "tickets", 20, 4000);
    g_autoptr(json_object) other = render(fixture, "kinds of party", 20, 4000);
    ck_assert_str_eq(json_get_string(one, "schema"), json_get_string(other, "schema"));
}
END_TEST

START_TEST(no_key_refers_to_a_table_that_is_left_out)
{
    g_autoptr(Fixture) fixture = fixture_new(script, NULL, NULL);
    g_autoptr(json_object) prompt = render(fixture, "tickets", 1, 4000);
    ck_assert_str_eq(json_get_string(prompt, "schema"),
                     "CREATE TABLE tickets (\n  hall INTEGER,\n  place INTEGER\n);\n");
}
END_TEST

START_TEST(a_wide_table_keeps_what_was_asked_within_any_budget)
{
    g_autoptr(GString) wide = g_string_new("CREATE TABLE readings (id INTEGER PRIMARY KEY");
    for (guint i = 0; i < 1500; i++)
        g_string_append_printf(wide, ", %s_%u TEXT", i == 1400 ? "humidity" : "channel", i);
    g_string_append(wide, "); INSERT INTO readings (humidity_1400) VALUES ('soaking');");
    g_autoptr(Fixture) fixture = fixture_new(wide->str, NULL, NULL);
    for (guint budget = 80; budget < 8000; budget *= 3) {
        g_autoptr(json_object) prompt = render(fixture, "Is the humidity soaking?", 20, budget);
        const char *schema = json_get_string(prompt, "schema");
        ck_assert(model_estimate_tokens(schema) <= budget && model_estimate_tokens(schema) > budget / 2);
        assert_contains(schema, "id INTEGER PRIMARY KEY");
        assert_contains(schema, "humidity_1400");
        assert_contains(schema, " more\n);");
        ck_assert_uint_eq(json_length(json_get(prompt, "values")), 1);
    }
    ck_assert_ptr_null(render(fixture, "humidity", 20, 10));
}
END_TEST

START_TEST(a_shared_schema_has_no_stored_value)
{
    g_autoptr(Fixture) fixture = fixture_new(script, notes, "share = schema");
    ((Example *)fixture->registry->examples->pdata[0])->approved = TRUE;
    g_autoptr(json_object) prompt = render(fixture, "Seats of o'hara's club", 20, 4000);
    ck_assert(!g_regex_match_simple("hara|club|team|42", json_text(prompt), G_REGEX_CASELESS, 0));
    json_object *example = json_at(json_get(prompt, "examples"), 0);
    ck_assert_str_eq(json_get_string(example, "question"), "Seats of … in hall …");
    ck_assert_str_eq(json_get_string(example, "sql"),
                     "SELECT place FROM seats, \"group\" WHERE \"full name\" = '…' AND hall = ? LIMIT 5");
}
END_TEST

static const char clinic[] =
    "CREATE TABLE room_types (id INTEGER PRIMARY KEY, name TEXT);"
    "INSERT INTO room_types VALUES (1, 'Isolation'), (2, 'Recovery');"
    "CREATE TABLE rooms (id INTEGER PRIMARY KEY, room_type_id INTEGER REFERENCES room_types, state TEXT);"
    "CREATE TABLE stays (room_id INTEGER REFERENCES rooms, guest_id INTEGER REFERENCES guests, status TEXT);"
    "CREATE TABLE guests (id INTEGER PRIMARY KEY, surname TEXT, country TEXT, born TEXT);"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20) "
    "INSERT INTO rooms SELECT i, 1 + i % 2, iif(i = 1, 'Flooded', iif(i % 2, 'VACANT', 'SEALED')) FROM n;"
    "INSERT INTO stays SELECT id, id, 'ended' FROM rooms;"
    "INSERT INTO guests SELECT id, iif(id = 1, 'Isolatian', 'Quince'), 'Peru', NULL FROM rooms;";

static const struct {
    const char *question, *categories;
} needs[] = {
    { "How many rooms are unusable?",
      "room_types.name one of 'Isolation', 'Recovery';rooms.state e.g. 'SEALED', 'VACANT';" },
    { "Where are our guests from?", "guests.country one of 'Peru';" },
    { "Which guests had which rooms?",
      "guests.country one of 'Peru';room_types.name one of 'Isolation', 'Recovery';"
      "rooms.state e.g. 'SEALED', 'VACANT';stays.status one of 'ended';" },
    { "What is the weather like?", "" },
};

static int
compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

START_TEST(categories_come_only_from_the_tables_that_are_needed)
{
    g_autoptr(Fixture) fixture = fixture_new(clinic, NULL, NULL);
    g_autoptr(json_object) prompt = render(fixture, needs[_i].question, 20, 4000);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    for (gsize i = 0; i < json_length(json_get(prompt, "categories")); i++) {
        json_object *item = json_at(json_get(prompt, "categories"), i);
        g_ptr_array_add(lines, g_strdup_printf("%s %s;", json_get_string(item, "column"),
                                               json_get_string(item, "literals")));
    }
    g_ptr_array_sort(lines, compare_texts);
    g_autofree char *all = g_strjoinv("", (GStrv)lines->pdata);
    ck_assert_str_eq(all, needs[_i].categories);
}
END_TEST

START_TEST(a_like_value_comes_only_from_a_table_that_is_needed)
{
    g_autoptr(Fixture) fixture = fixture_new(clinic, NULL, NULL);
    g_autoptr(json_object) other = render(fixture, "Which rooms are for isolatien?", 20, 4000);
    ck_assert_ptr_null(strstr(json_text(other), "Isolatian"));
    g_autoptr(json_object) own = render(fixture, "Which guests are called Isolatien?", 20, 4000);
    assert_contains(json_text(own), "Isolatian");
}
END_TEST

UNIT_CASE(render)
{
    tcase_add_test(tests, tables_are_written_as_their_engine_reads_them);
    tcase_add_test(tests, the_schema_ignores_the_question);
    tcase_add_test(tests, no_key_refers_to_a_table_that_is_left_out);
    tcase_add_test(tests, a_wide_table_keeps_what_was_asked_within_any_budget);
    tcase_add_test(tests, a_shared_schema_has_no_stored_value);
    unit_add_table(tests, categories_come_only_from_the_tables_that_are_needed, needs);
    tcase_add_test(tests, a_like_value_comes_only_from_a_table_that_is_needed);
}
