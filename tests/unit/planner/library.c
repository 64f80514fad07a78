#include "library.h"

static const char script[] =
    "CREATE TABLE authors (id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, country TEXT, age "
    "INTEGER);"
    "INSERT INTO authors VALUES (1, 'Ines', 'Roca', 'Spain', 61), (2, 'Tom', 'O''Dea', 'Ireland', 35),"
    "  (3, 'Mei', 'Lund', 'Spain', 47), (4, 'Omar', 'Sand', NULL, NULL);"
    "CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT, genre TEXT, pages INTEGER, price REAL,"
    "  author_id INTEGER REFERENCES authors);"
    "INSERT INTO books VALUES (1, 'Salt', 'poetry', 80, 10, 1), (2, 'Tides', 'novel', 300, 20, 1),"
    "  (3, 'Peat', 'novel', 420, 30, 2), (4, 'Moss', 'Poetry', 60, 8, 3), (5, 'Reeds', 'novel', 250, 12, 1);"
    "CREATE TABLE branches (id INTEGER PRIMARY KEY, name TEXT, city TEXT);"
    "INSERT INTO branches VALUES (1, 'Harbour', 'Cork'), (2, 'Hill', 'Vigo');"
    "CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT, city TEXT, joined_on DATE);"
    "INSERT INTO members VALUES (1, 'Ada', 'Cork', '2023-02-01'), (2, 'Bo', 'Vigo', '2024-06-01'),"
    "  (3, 'Cy', 'Cork', '2025-05-01'), (4, 'Bo', 'Lyon', '2025-01-01');"
    "CREATE TABLE loans (id INTEGER PRIMARY KEY, book_id INTEGER REFERENCES books,"
    "  member_id INTEGER REFERENCES members, lent_on DATE, fine INTEGER);"
    "INSERT INTO loans VALUES (1, 1, 1, '2024-12-31', 0), (2, 1, 1, '2025-03-01', 5), (3, 2, 1, "
    "'2025-04-30', 1),"
    "  (4, 1, 2, '2025-05-01', 0), (5, 3, 4, '2025-05-14', 3);"
    "CREATE TABLE transfers (id INTEGER PRIMARY KEY, origin_id INTEGER REFERENCES branches,"
    "  destination_id INTEGER REFERENCES branches);"
    "INSERT INTO transfers VALUES (1, 1, 2), (2, 1, 2), (3, 2, 1);";

static const char notes[] =
    "## books\nWhat can be borrowed.\n## members\nWho may borrow.\n## loans\nOne book, lent once.\n"
    "## Terms\n"
    "- **income**: `SUM(loans.fine)`\n"
    "- **odd book**: `books.pages < 70 OR books.pages > 400`\n"
    "- **keen member**: one who reads a lot.\n";

static Fixture *library;
static QueryContext *context;

static void
open_library(void)
{
    library = fixture_new(script, notes, NULL);
}

static void
close_library(void)
{
    g_clear_pointer(&context, query_context_free);
    g_clear_pointer(&library, fixture_free);
}

void
library_use(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_library, close_library);
}

const Registry *
library_registry(void)
{
    return library->registry;
}

QueryContext *
library_context(void)
{
    return context;
}

const Plan *
library_plan_unconfirmed(const Registry *registry, const char *question)
{
    g_clear_pointer(&context, query_context_free);
    context = query_context_new(registry, (Clock){ day_of(2025, 5, 14) });
    return planner_plan(context, utterance_read(context->arena, question), NULL);
}

static const Plan *
confirm(const Plan *plan, const Query *before)
{
    const PlanChoice *choice = plan->choices.len == 1 ? plan->choices.pdata[0] : NULL;
    return plan->status == PLAN_AMBIGUOUS && choice != NULL && g_str_has_suffix(choice->question, "(as read)")
               ? planner_plan(context, utterance_read(context->arena, choice->question), before)
               : plan;
}

const Plan *
library_plan(const Registry *registry, const char *turns)
{
    g_auto(GStrv) questions = g_strsplit(turns, " / ", -1);
    const Plan *plan = confirm(library_plan_unconfirmed(registry, *turns != '\0' ? questions[0] : ""), NULL);
    for (guint i = 1; i < g_strv_length(questions); i++)
        plan = confirm(planner_plan(context, utterance_read(context->arena, questions[i]), plan->query),
                       plan->query);
    return plan;
}

CompiledQuery
library_compile(const Plan *plan)
{
    CompiledQuery compiled = { 0 };
    ck_assert(plan->query != NULL && query_compile(context, plan->query, &compiled, NULL));
    return compiled;
}

const char *
library_reading(const Plan *plan)
{
    CompiledQuery compiled = library_compile(plan);
    return query_reading(context, plan->query, &compiled);
}

void
library_assert_rows(const Plan *plan, const char *question, const char *expected)
{
    assert_plan_rows(library, plan, question, expected);
}

void
assert_plan_rows(Fixture *fixture, const Plan *plan, const char *question, const char *expected)
{
    ck_assert_msg(plan->status == PLAN_READY, "%s: %s", question,
                  plan->objection ? plan->objection : "ambiguous");
    g_autoptr(GError) error = NULL;
    g_autoptr(Rows) rows = NULL;
    CompiledQuery compiled = library_compile(plan);
    source_run(fixture->source, &fixture->registry, compiled.sql, DEADLINE_NONE, &rows, &error);
    ck_assert_msg(error == NULL, "%s: %s in %s", question, error ? error->message : "", compiled.sql);
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize row = 0; row < rows->row_count; row++) {
        for (guint column = 0; column < rows->column_count; column++) {
            const char *cell = rows_cell(rows, row, column)->text;
            g_string_append_printf(text, "%s%s",
                                   column > 0 ? "|"
                                   : row > 0  ? ", "
                                              : "",
                                   cell ? cell : "NULL");
        }
    }
    ck_assert_msg(expected == NULL || g_str_equal(text->str, expected), "%s: got %s from %s", question,
                  text->str, library_reading(plan));
}
