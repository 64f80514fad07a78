#include "teach/from_answer.h"

#include "analysis/settle.h"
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
    gboolean found = formula != NULL && formula->entity.via.len > 0;
    for (guint i = 0; formula != NULL && i < formula->args.len; i++)
        found = found || goes_another_way(formula_arg(formula, i));
    return found;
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
    const Formula *measure = query->measures.len > 0 ? measure_base(query->measures.pdata[0]) : NULL;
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

/* `condition` is as for excerpt_measure(). `sql` may be NULL. */
static char *
excerpt_of(const Schema *schema, const char *sql, gboolean is_filter, const char *condition)
{
    g_autoptr(SqlTree) tree = sql != NULL ? sql_tree_parse(schema, sql) : NULL;
    return tree == NULL ? NULL : is_filter ? excerpt_condition(tree) : excerpt_measure(tree, condition);
}

static const char *
sql_of(QueryContext *context, const Query *query)
{
    CompiledQuery compiled;
    return query_compile(context, query, &compiled, NULL) ? compiled.sql : NULL;
}

/* Any filter can be said as a list of keys, such as that of the customers with more than five orders. */
static char *
filter_by_keys(QueryContext *context, const Query *bare)
{
    List tables = measure_tables(context, bare->measures.pdata[0]);
    const Table *table = tables.len == 1 ? tables.pdata[0] : NULL;
    if (bare->filter == NULL || table == NULL || table_identity(table)->len != 1)
        return NULL;
    const Column *key = table_identity(table)->pdata[0];
    List keys = list_append(context->arena, (List){ 0 }, formula_column(context->arena, key));
    const char *sql = sql_of(context, &(Query){ table, keys, .filter = bare->filter });
    return sql != NULL ? excerpt_membership(context->registry->schema->dialect, key, sql) : NULL;
}

static char *
part_of_query(QueryContext *context, const Query *bare, gboolean is_filter)
{
    const Schema *schema = context->registry->schema;
    if (goes_another_way(bare->measures.pdata[0]))
        return NULL;
    const char *sql = goes_another_way(bare->filter) ? NULL : sql_of(context, bare);
    g_autoptr(SqlTree) tree = sql != NULL ? sql_tree_parse(schema, sql) : NULL;
    /* In a subquery, nothing would leave out the rows that the answer did. */
    g_autofree char *condition =
        tree == NULL || tree->selects->len > 1 ? filter_by_keys(context, bare) : NULL;
    if (condition == NULL)
        return excerpt_of(schema, sql, is_filter, NULL);
    if (is_filter)
        return g_steal_pointer(&condition);
    return excerpt_of(schema, sql_of(context, &(Query){ .measures = bare->measures, .all_rows = TRUE }),
                      FALSE, condition);
}

Record *
term_from_answer(QueryContext *context, const Query *query, const char *sql, gboolean is_filter,
                 GError **error)
{
    Query bare = query != NULL && query->from == NULL ? bare_query(context, query, is_filter) : (Query){ 0 };
    if (bare.measures.len > 0 && is_filter && bare.filter == NULL)
        return fail_null(
            error, ERROR_BAD_REQUEST,
            "that answer has no filter but perhaps a period, so write the filter's SQL yourself");
    if (bare.measures.len > 0 && query_depends_on_today(context->arena, &bare))
        return fail_null(error, ERROR_BAD_REQUEST,
                         "that answer's dates move with today's, so write the SQL yourself");
    g_autofree char *part = bare.measures.len > 0
                                ? part_of_query(context, &bare, is_filter)
                                : excerpt_of(context->registry->schema, sql, is_filter, NULL);
    Record *record = record_new(RECORD_TERM, "", "typed");
    /* Models can still use a whole query. */
    record_set_text(record, "sql", part != NULL ? part : sql);
    if (part != NULL && bare.measures.len > 0)
        describe(context, query, &bare, is_filter, record);
    return record;
}
