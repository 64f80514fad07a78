#include "semantic/query.h"

#include "base/regex.h"
#include "base/text.h"

#include "base/array.h"

/* The month in "Our financial year starts on 1 April"; or 0. */
static int
stated_fiscal_start(const Registry *registry)
{
    static Regex start =
        REGEX("\\b(?:fiscal|financial) year\\b[^.;]{0,10} (?:starts|begins|runs from) (?:on |in )?(?:the )?"
              "(?:1(?:st)? (?:of )?)?([a-z]{3})[a-z]*\\b(?! (?!1\\b|1st)\\d)");
    static const char *const months[] = { "jan", "feb", "mar", "apr", "may", "jun", "jul",
                                          "aug", "sep", "oct", "nov", "dec", NULL };
    g_autofree char *month =
        registry->description != NULL ? regex_capture(&start, registry->description) : NULL;
    g_autofree char *folded = month != NULL ? g_ascii_strdown(month, -1) : NULL;
    return folded != NULL ? text_choice(folded, months) + 1 : 0;
}

QueryContext *
query_context_new(const Registry *registry, Clock clock)
{
    clock.fiscal_start = clock.fiscal_start > 1 ? clock.fiscal_start : stated_fiscal_start(registry);
    QueryContext *context = g_new(QueryContext, 1);
    *context = (QueryContext){ registry, clock, arena_new() };
    return context;
}

void
query_context_free(QueryContext *context)
{
    g_clear_pointer(&context->paths, g_hash_table_unref);
    arena_free(context->arena);
    g_free(context);
}

static gboolean
orders_equal(List a, List b)
{
    gboolean equal = a.len == b.len;
    for (guint i = 0; equal && i < a.len; i++) {
        const SortKey *first = a.pdata[i];
        const SortKey *second = b.pdata[i];
        equal = first->descending == second->descending && formula_equal(first->formula, second->formula);
    }
    return equal;
}

gboolean
query_equal(const Query *a, const Query *b)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    return a->table == b->table && a->limit == b->limit && a->offset == b->offset &&
           a->distinct == b->distinct && a->all_rows == b->all_rows &&
           memcmp(&a->period, &b->period, sizeof a->period) == 0 &&
           memcmp(&a->baseline, &b->baseline, sizeof a->baseline) == 0 &&
           formulas_equal(a->dimensions, b->dimensions) && formulas_equal(a->measures, b->measures) &&
           formulas_equal(a->unshown, b->unshown) && formulas_equal(a->per, b->per) &&
           formula_equal(a->filter, b->filter) && formula_equal(a->time, b->time) &&
           orders_equal(a->order, b->order) && query_equal(a->from, b->from);
}

List
query_outputs(Arena *arena, const Query *query)
{
    return list_concat(arena, query->dimensions, query->measures);
}

List
query_formulas(Arena *arena, const Query *query)
{
    List all =
        list_concat(arena, query_outputs(arena, query), list_concat(arena, query->unshown, query->per));
    FOR_EACH (const SortKey, key, &query->order)
        all = list_append(arena, all, key->formula);
    if (query->time != NULL)
        all = list_append(arena, all, query->time);
    return query->filter != NULL ? list_append(arena, all, query->filter) : all;
}

const Formula *
query_grain(const Query *query)
{
    FOR_EACH (const Formula, dimension, &query->dimensions) {
        if (dimension->op == OP_GRAIN)
            return dimension;
    }
    return NULL;
}

static gboolean
depends_on_today(Arena *arena, const Formula *formula)
{
    gboolean depends = formula->op == OP_TODAY || period_is_relative(&formula->period) ||
                       query_depends_on_today(arena, formula->query);
    FOR_EACH (const Formula, arg, &formula->args)
        depends = depends || depends_on_today(arena, arg);
    return depends;
}

gboolean
query_depends_on_today(Arena *arena, const Query *query)
{
    if (query == NULL)
        return FALSE;
    gboolean depends = period_is_relative(&query->period) || period_is_relative(&query->baseline.period) ||
                       query_depends_on_today(arena, query->from);
    List formulas = query_formulas(arena, query);
    FOR_EACH (const Formula, formula, &formulas)
        depends = depends || depends_on_today(arena, formula);
    return depends;
}

void
query_sort_by(Arena *arena, Query *query, const Formula *formula, gboolean descending)
{
    SortKey key = { formula, descending };
    query->order = list_append(arena, query->order, arena_copy(arena, &key));
}
