#include "analysis/pieces.h"

#include "analysis/dimensions.h"
#include "analysis/edit.h"
#include "analysis/settle.h"
#include "base/array.h"
#include "english/names.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

#define MOST_COLUMNS_NAMED 3

const char *const piece_kind_names[] = { "measure", "columns", "group", "period", "comparison",
                                         "filter",  "order",   "marks", NULL };

typedef struct {
    QueryContext *context;
    const Query *query;
    List pieces;
} PieceList;

static gboolean
has_kind(const PieceList *list, PieceKind kind)
{
    FOR_EACH (const Piece, piece, &list->pieces) {
        if (piece->kind == kind)
            return TRUE;
    }
    return FALSE;
}

static void
add_piece(PieceList *list, PieceKind kind, const char *joint, const char *words)
{
    Piece piece = { kind, piece_kind_names[kind], .joint = joint, .words = words };
    list->pieces = list_append(list->context->arena, list->pieces, arena_copy(list->context->arena, &piece));
}

static void
add_formula(PieceList *list, PieceKind kind, guint index, const char *joint, const Formula *formula)
{
    Arena *arena = list->context->arena;
    Piece piece = { kind, arena_printf(arena, "%s.%u", piece_kind_names[kind], index), formula,
                    has_kind(list, kind) ? "and" : joint, formula_in_words(list->context, formula) };
    list->pieces = list_append(arena, list->pieces, arena_copy(arena, &piece));
}

static void
add_columns(PieceList *list)
{
    const Query *query = list->query;
    Arena *arena = list->context->arena;
    Query shown = { query->table, query->dimensions, .distinct = query->distinct };
    add_piece(list, PIECE_COLUMNS, "",
              query->dimensions.len <= MOST_COLUMNS_NAMED
                  ? query_in_words(list->context, &shown)
                  : arena_printf(arena, "%s, %u columns",
                                 arena_take(arena, name_in_plural(query->table->name)),
                                 query->dimensions.len));
}

static void
add_outputs(PieceList *list)
{
    const Query *query = list->query;
    for (guint i = 0; i < query->measures.len; i++) {
        const Formula *measure = query->measures.pdata[i];
        /* A comparison is one piece, after the period. */
        if (measure->op < OP_EARLIER || measure->op > OP_GROWTH ||
            formulas_find(query->measures, formula_arg(measure, 0)) < 0)
            add_formula(list, PIECE_MEASURE, i, "", measure);
    }
    List groups = query_groups(list->context->arena, query);
    for (guint i = 0; i < groups.len; i++)
        add_formula(list, PIECE_GROUP, i, query->measures.len > 0 ? "by" : "", groups.pdata[i]);
}

static void
add_marks(PieceList *list)
{
    CompiledQuery compiled;
    if (list->query->all_rows)
        add_piece(list, PIECE_MARKS, "including", "deleted and test rows");
    if (!query_compile(list->context, list->query, &compiled, NULL) || compiled.marks.len == 0)
        return;
    const char *words = "";
    FOR_EACH (const Column, mark, &compiled.marks)
        words = arena_printf(list->context->arena, "%s%s%s", words, *words != '\0' ? " and " : "",
                             marked_rows_in_words(list->context, mark));
    add_piece(list, PIECE_MARKS, "leaving out", words);
}

static void
add_missing(PieceList *list)
{
    const Query *query = list->query;
    gboolean has_time = TRUE;
    List tables = query_tables(list->context, query);
    FOR_EACH (const Table, table, &tables)
        has_time = has_time && (query->time != NULL || time_of_table(list->context, table) != NULL);
    gboolean can_compare = query->measures.len > 0 && baseline_before(query, &list->context->clock).count > 0;

    add_piece(list, PIECE_FILTER, "", NULL);
    add_piece(list, PIECE_GROUP, "", NULL);
    add_piece(list, PIECE_MEASURE, "", NULL);
    if (has_time && !has_kind(list, PIECE_PERIOD))
        add_piece(list, PIECE_PERIOD, "", NULL);
    if (can_compare && !has_kind(list, PIECE_COMPARISON))
        add_piece(list, PIECE_COMPARISON, "", NULL);
    if (query->dimensions.len > 0 && !has_kind(list, PIECE_ORDER))
        add_piece(list, PIECE_ORDER, "", NULL);
}

List
query_pieces(QueryContext *context, const Query *query)
{
    Arena *arena = context->arena;
    PieceList list = { context, query };
    if (query->from != NULL)
        return list.pieces;
    if (query->table != NULL)
        add_columns(&list);
    else
        add_outputs(&list);
    if (query->period.kind != PERIOD_NONE)
        add_piece(&list, PIECE_PERIOD, "", period_in_phrase(arena, &query->period));
    if (*baseline_in_words(arena, &query->baseline) != '\0')
        add_piece(&list, PIECE_COMPARISON, "compared with", baseline_in_words(arena, &query->baseline));
    List conjuncts = formula_conjuncts(arena, query->filter);
    for (guint i = 0; i < conjuncts.len; i++) {
        if (!test_goes_without_saying(arena, query, conjuncts.pdata[i]))
            add_formula(&list, PIECE_FILTER, i, "where", conjuncts.pdata[i]);
    }
    if (*order_in_words(context, query) != '\0')
        add_piece(&list, PIECE_ORDER, "", order_in_words(context, query));
    add_marks(&list);
    add_missing(&list);
    return list.pieces;
}

const Piece *
piece_find(QueryContext *context, const Query *query, const char *id)
{
    List pieces = query_pieces(context, query);
    FOR_EACH (const Piece, piece, &pieces) {
        if (g_str_equal(piece->id, id))
            return piece;
    }
    return NULL;
}

static Query
without(QueryContext *context, Query query, const Piece *piece)
{
    switch (piece->kind) {
    case PIECE_MEASURE:
        return edit_measure(context, query, piece->formula, NULL);
    case PIECE_GROUP:
        return edit_group(context, query, piece->formula, NULL);
    case PIECE_PERIOD:
        return edit_period(context, query, (Period){ PERIOD_NONE });
    case PIECE_COMPARISON:
        return edit_comparison(context, query, (Baseline){ 0 });
    case PIECE_FILTER:
        return edit_filter(context, query, piece->formula, NULL);
    case PIECE_ORDER:
        return edit_order(context, query, (SortKey){ 0 }, 0);
    case PIECE_MARKS:
        query.all_rows = !query.all_rows;
        break;
    case PIECE_COLUMNS:
        break;
    }
    return query;
}

const Query *
piece_remove(QueryContext *context, const Query *query, const Piece *piece)
{
    if (piece->words == NULL)
        return NULL;
    Query rest = without(context, *query, piece);
    CompiledQuery compiled;
    gboolean is_query = (rest.measures.len > 0 || query->measures.len == 0) && !query_equal(&rest, query) &&
                        query_compile(context, &rest, &compiled, NULL);
    return is_query ? arena_copy(context->arena, &rest) : NULL;
}
