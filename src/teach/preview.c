#include "teach/preview.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/terms.h"
#include "knowledge/record_names.h"
#include "semantic/measure.h"
#include "semantic/reading.h"
#include "semantic/terms.h"

#define PREVIEW_MONTHS 6

const Term *
record_term(const Registry *registry, const Record *record)
{
    const Term *found = term_find(registry, record->subject);
    if (found != NULL && g_str_equal(found->name, record->subject))
        return found;
    g_autofree char *folded = text_fold(record->subject);
    FOR_EACH (const Term, term, registry->terms) {
        g_autofree char *name = text_fold(term->name);
        if (g_str_equal(name, folded))
            return term;
    }
    return NULL;
}

const ForeignKey *
record_key(const Registry *registry, const Record *record)
{
    g_autoptr(GPtrArray) columns = record_find_columns(registry->schema, record->subject, NULL, 0);
    const Table *table = columns != NULL ? ((const Column *)columns->pdata[0])->table : NULL;
    for (guint i = 0; table != NULL && i < table->keys->len; i++) {
        const ForeignKey *key = table->keys->pdata[i];
        g_autofree char *name = columns_full_name(key->from_columns);
        if (g_str_equal(name, record->subject))
            return key;
    }
    return NULL;
}

static List
one(Arena *arena, gconstpointer item)
{
    return list_append(arena, (List){ 0 }, item);
}

static const Query *
count_by(Arena *arena, const Table *table, const Formula *dimension, const Formula *filter)
{
    const Formula *count = formula_aggregate(arena, OP_COUNT, table, NULL);
    Query query = { .measures = one(arena, count), .filter = filter };
    if (dimension != NULL) {
        query.dimensions = one(arena, dimension);
        query.limit = PREVIEW_ROWS;
        query_sort_by(arena, &query, count, TRUE);
    }
    return arena_copy(arena, &query);
}

static const Query *
first_rows(Arena *arena, const Table *table, const Formula *filter)
{
    Query query = { table, .filter = filter, .limit = PREVIEW_ROWS };
    FOR_EACH (const Column, column, table->columns) {
        if (query.dimensions.len < PREVIEW_ROWS && column->type != TYPE_BYTES &&
            !(column->roles & ROLE_VECTOR))
            query.dimensions = list_append(arena, query.dimensions, formula_column(arena, column));
    }
    return arena_copy(arena, &query);
}

static List
term_queries(QueryContext *context, const Term *term, const Formula *formula)
{
    Arena *arena = context->arena;
    const Table *table = formula->entity.table;
    if (term->kind == TERM_CONDITION)
        return list_append(arena, one(arena, count_by(arena, table, NULL, formula)),
                           first_rows(arena, table, formula));
    if (term->kind == TERM_EXPRESSION)
        return one(arena, count_by(arena, table, formula, NULL));
    Query query = { .measures = one(arena, formula) };
    List queries = one(arena, arena_copy(arena, &query));
    if (measure_usual_times(context, formula).len == 0)
        return queries;
    const Formula *time = formula_new(arena, (Formula){ OP_TIME });
    const Formula *month = formula_new(arena, (Formula){ OP_GRAIN, one(arena, time), .unit = UNIT_MONTH });
    query.dimensions = one(arena, month);
    query.limit = PREVIEW_MONTHS;
    query_sort_by(arena, &query, month, TRUE);
    return list_append(arena, queries, arena_copy(arena, &query));
}

static List
join_queries(QueryContext *context, const Record *record)
{
    Arena *arena = context->arena;
    const ForeignKey *key = record->kind == RECORD_KEY ? record_key(context->registry, record) : NULL;
    Table *ends[2];
    if (key != NULL)
        return one(arena, count_by(arena, key->from, formula_row(arena, (Entity){ key->to, one(arena, key) }),
                                   NULL));
    if (record->kind == RECORD_JOIN_PATH &&
        record_find_ends(context->registry->schema, record->subject, ends, NULL, 0))
        return one(arena, count_by(arena, ends[0], formula_row(arena, (Entity){ ends[1] }), NULL));
    return (List){ 0 };
}

static List
schema_queries(QueryContext *context, const Record *record)
{
    Arena *arena = context->arena;
    const Schema *schema = context->registry->schema;
    if (record->kind == RECORD_KEY || record->kind == RECORD_JOIN_PATH)
        return join_queries(context, record);
    if (record->kind == RECORD_TABLE) {
        const Table *table = record_find_table(schema, record->subject, NULL, 0);
        return table != NULL ? one(arena, first_rows(arena, table, NULL)) : (List){ 0 };
    }
    const Column *column =
        record->kind != RECORD_SOURCE ? record_find_column(schema, record->subject, NULL, 0) : NULL;
    if (column == NULL)
        return (List){ 0 };
    const Formula *value = formula_column(arena, column);
    Query values = { column->table, one(arena, value), .limit = PREVIEW_ROWS };
    if (record->kind == RECORD_COLUMN)
        return one(arena, arena_copy(arena, &values));
    List by_value = one(arena, count_by(arena, column->table, value, NULL));
    return record->kind == RECORD_CODE
               ? by_value
               : list_concat(arena, one(arena, count_by(arena, column->table, NULL, NULL)), by_value);
}

gboolean
record_previews(QueryContext *context, const Record *record, List *previews, GError **error)
{
    Arena *arena = context->arena;
    const Term *term = record->kind == RECORD_TERM ? record_term(context->registry, record) : NULL;
    const Formula *formula =
        term != NULL && term->kind != TERM_FRAGMENT ? term_formula(context->registry, term) : NULL;
    const char *sql = record->kind == RECORD_EXAMPLE ? record_text(record, "sql") : NULL;
    if (term != NULL && term->sql != NULL && formula == NULL)
        sql = arena_take(arena, term_probe(term, context->registry->schema->dialect));
    Preview plain = { "What its SQL gives.", sql };
    *previews = sql != NULL ? one(arena, arena_copy(arena, &plain)) : (List){ 0 };
    if (formula == NULL && (record->kind == RECORD_TERM || record->kind == RECORD_EXAMPLE))
        return TRUE;

    List queries = formula != NULL ? term_queries(context, term, formula) : schema_queries(context, record);
    FOR_EACH (const Query, query, &queries) {
        CompiledQuery compiled;
        if (query_compile(context, query, &compiled, previews->len == 0 ? error : NULL)) {
            Query unsorted = *query;
            unsorted.order = (List){ 0 };
            unsorted.limit = 0;
            Preview preview = { query_reading(context, &unsorted, &compiled), compiled.sql, query };
            *previews = list_append(arena, *previews, arena_copy(arena, &preview));
        } else if (previews->len == 0) {
            return FALSE;
        }
    }
    return TRUE;
}
