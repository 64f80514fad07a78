#include "analysis/lookup.h"

#include "analysis/dimensions.h"
#include "base/array.h"
#include "base/text.h"
#include "catalog/costly.h"
#include "semantic/compile.h"

json_object *
lookup_rows(const SourceLookup *lookup, const Query *query, GError **error)
{
    CompiledQuery compiled;
    g_autoptr(Registry) registry = registry_ref(lookup->registry);
    g_autoptr(Rows) rows = NULL;
    if (!query_compile(lookup->context, query, &compiled, error) ||
        !source_run_unless_costly(lookup->source, &registry, compiled.sql, lookup->deadline, &rows, error))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    rows_append_json(rows, text);
    return json_parse(text->str, text->len, JSON_OWN_DEPTH, error);
}

const Formula *
literal_of_cell(Arena *arena, json_object *cell)
{
    if (cell == NULL)
        return NULL;
    const char *text = arena_printf(arena, "%s", json_object_get_string(cell));
    if (!json_object_is_type(cell, json_type_string))
        return text_is_number(text) ? formula_number(arena, text) : NULL;
    return strlen(text) == (gsize)json_object_get_string_len(cell) ? formula_text(arena, text) : NULL;
}

List
lookup_values(const SourceLookup *lookup, const Query *query, const Formula *column, guint most)
{
    Arena *arena = lookup->context->arena;
    const Table *table = list_at(query_tables(lookup->context, query), 0);
    List values = { 0 };
    if (table == NULL)
        return values;
    const Formula *count = formula_aggregate(arena, OP_COUNT, table, NULL);
    Query commonest = { .dimensions = list_append(arena, (List){ 0 }, column),
                        .measures = list_append(arena, (List){ 0 }, count),
                        .period = query->period,
                        .time = query->time,
                        .limit = most,
                        .all_rows = query->all_rows };
    query_sort_by(arena, &commonest, count, TRUE);
    List conjuncts = formula_conjuncts(arena, query->filter);
    FOR_EACH (const Formula, test, &conjuncts) {
        if (!formula_is_aggregated(test) && !formula_names_column(test, column->column))
            commonest.filter = formula_and(arena, commonest.filter, test);
    }
    commonest.filter =
        formula_and(arena, commonest.filter, formula_not(arena, formula_op(arena, OP_MISSING, column, NULL)));

    g_autoptr(json_object) rows = lookup_rows(lookup, &commonest, NULL);
    for (gsize i = 0; i < json_length(rows); i++) {
        const Formula *value = literal_of_cell(arena, json_at(json_at(rows, i), 0));
        values = value != NULL ? list_append(arena, values, value) : values;
    }
    return values;
}
