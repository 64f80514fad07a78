#include "teach/from_answer.h"

#include "base/array.h"
#include "knowledge/record_names.h"
#include "semantic/compile.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/reading.h"
#include "semantic/tables.h"
#include "sql/tree/excerpt.h"

/* A term's SQL names tables, and cannot say by which keys they are reached. */
static gboolean
goes_another_way(const Formula *formula)
{
    gboolean found = formula != NULL && formula->entity.via.len > 0 && formula->op != OP_EXISTS;
    for (guint i = 0; formula != NULL && i < formula->args.len; i++)
        found = found || goes_another_way(formula_arg(formula, i));
    return found;
}

static const Formula *
plain_measure(const Formula *measure)
{
    while (measure->op >= OP_EARLIER && measure->op <= OP_MOVING_AVERAGE)
        measure = formula_arg(measure, 0);
    return measure;
}

/* Its first measure, or its count of rows, with the tests of single rows and nothing else. */
static Query
bare_query(QueryContext *context, const Query *query, gboolean is_filter)
{
    Arena *arena = context->arena;
    Query bare = { .all_rows = TRUE };
    List tests = formula_conjuncts(arena, query->filter);
    FOR_EACH (const Formula, test, &tests)
        bare.filter = formula_is_aggregated(test) ? bare.filter : formula_and(arena, bare.filter, test);
    const Formula *measure = query->measures.len > 0 ? plain_measure(query->measures.pdata[0]) : NULL;
    const Table *table = measure != NULL        ? list_at(measure_tables(context, measure), 0)
                         : query->table != NULL ? query->table
                                                : table_of_values(context, query->dimensions);
    if (table != NULL && (is_filter || measure == NULL))
        measure = formula_aggregate(arena, OP_COUNT, table, NULL);
    bare.measures = measure != NULL ? list_append(arena, (List){ 0 }, measure) : (List){ 0 };
    return bare;
}

static void
describe(QueryContext *context, const Query *query, const Query *bare, gboolean is_filter, Record *record)
{
    g_autofree char *words = g_strconcat(
        is_filter ? formula_in_words(context, bare->filter)
                  : query_in_words(context, &(Query){ .measures = bare->measures, .filter = bare->filter }),
        ".", NULL);
    words[0] = g_ascii_toupper(words[0]);
    record_set_text(record, "description", words);
    const Formula *measure = bare->measures.pdata[0];
    const Formula *time = measure->op == OP_TIMED ? formula_arg(measure, 1) : query->time;
    const Term *term = measure->op == OP_TERM ? measure->term : NULL;
    const Column *column = time != NULL ? time->column : term != NULL ? term->time : NULL;
    g_autofree char *name = !is_filter && column != NULL ? column_full_name(column) : NULL;
    record_set_text(record, "time", name);
    record_set_text(record, "format", term != NULL ? term->format : NULL);
}

Record *
term_from_answer(QueryContext *context, const Query *query, const char *sql, gboolean is_filter,
                 GError **error)
{
    Query bare = query != NULL && query->from == NULL ? bare_query(context, query, is_filter) : (Query){ 0 };
    CompiledQuery compiled = { query == NULL ? sql : NULL };
    if (query != NULL && is_filter && bare.filter == NULL)
        return fail_null(error, ERROR_BAD_REQUEST,
                         "that answer picks no rows but by a period, so write the filter's SQL yourself");
    if (bare.measures.len > 0 && query_depends_on_today(context->arena, &bare))
        return fail_null(error, ERROR_BAD_REQUEST,
                         "that answer's dates move with today's, so write the SQL yourself");
    if (bare.measures.len > 0 && !goes_another_way(bare.filter) &&
        !goes_another_way(bare.measures.pdata[0]) && !query_compile(context, &bare, &compiled, error))
        return NULL;
    g_autoptr(SqlTree) tree =
        compiled.sql != NULL ? sql_tree_parse(context->registry->schema, compiled.sql) : NULL;
    g_autofree char *part = tree == NULL ? NULL : is_filter ? excerpt_condition(tree) : excerpt_measure(tree);
    /* Models can still use a whole query. */
    g_autofree char *whole =
        part == NULL ? g_strdup(compiled.sql != NULL && !is_filter ? compiled.sql : sql) : NULL;
    Record *record = record_new(RECORD_TERM, "", "typed");
    record_set_text(record, "sql", part != NULL ? part : whole);
    if (part != NULL && bare.measures.len > 0)
        describe(context, query, &bare, is_filter, record);
    return record;
}
