#include "semantic/reading.h"

#include "base/array.h"
#include "catalog/standing_rules.h"
#include "english/names.h"
#include "english/periods.h"
#include "semantic/change.h"
#include "semantic/measure.h"
#include "semantic/tables.h"

static const char *
rows_in_words(QueryContext *context, const Query *query)
{
    Arena *arena = context->arena;
    const char *rows = arena_take(arena, name_in_plural(query->table->name));
    const Formula *own = formula_row(arena, (Entity){ query->table });
    List others = { 0 };
    guint own_columns = 0;
    FOR_EACH (const Formula, dimension, &query->dimensions)
        own_columns += dimension->op == OP_COLUMN && entity_equal(dimension->entity, own->entity);
    gboolean is_whole = own_columns == query->table->columns->len && own_columns > 1;
    FOR_EACH (const Formula, dimension, &query->dimensions) {
        if (!formula_equal(dimension, own) &&
            !(is_whole && dimension->op == OP_COLUMN && entity_equal(dimension->entity, own->entity)))
            others = list_append(arena, others, dimension);
    }
    const char *shown = formulas_in_words(context, others, " and ");
    if (others.len == query->dimensions.len && query->distinct)
        return arena_printf(arena, "different %s of %s", shown, rows);
    if (others.len == query->dimensions.len)
        return arena_printf(arena, "%s of each %s", shown, formula_in_words(context, own));
    return arena_printf(arena, "%s%s%s%s", is_whole ? "details of " : "", rows,
                        others.len > 0 ? " with their " : "", shown);
}

static const char *
groups_in_words(QueryContext *context, const Query *query)
{
    Arena *arena = context->arena;
    List measures = { 0 };
    /* A comparison is told once, after the period. */
    FOR_EACH (const Formula, measure, &query->measures) {
        if (measure->op < OP_EARLIER || measure->op > OP_GROWTH ||
            formulas_find(query->measures, formula_arg(measure, 0)) < 0)
            measures = list_append(arena, measures, measure);
    }
    const char *figures = formulas_in_words(context, measures, " and ");
    if (query->from != NULL)
        return arena_printf(arena, "%s%s (%s)", figures, g_str_has_suffix(figures, " of") ? "" : " of",
                            query_in_words(context, query->from));
    const char *groups =
        formulas_in_words(context, list_concat(arena, query->dimensions, query->unshown), " and ");
    return arena_printf(arena, "%s%s%s", figures, *figures != '\0' && *groups != '\0' ? " by " : "", groups);
}

const char *
order_in_words(QueryContext *context, const Query *query)
{
    GString *words = g_string_new(NULL);
    const SortKey *first = list_at(query->order, 0);
    if (query->limit > 0 && first != NULL)
        g_string_append_printf(words, ", %s %u by %s", first->descending ? "top" : "bottom", query->limit,
                               formula_in_words(context, first->formula));
    else if (query->limit > 0)
        g_string_append_printf(words, ", at most %u", query->limit);
    for (guint i = query->limit > 0; i < query->order.len; i++) {
        const SortKey *key = query->order.pdata[i];
        g_string_append_printf(words, "%s %s %s", i == 0 ? ", sorted by" : ", then by",
                               formula_in_words(context, key->formula),
                               key->descending ? "descending" : "ascending");
    }
    if (query->offset > 0)
        g_string_append_printf(words, " after the first %u", query->offset);
    if (query->per.len > 0)
        g_string_append_printf(words, " for each %s", formulas_in_words(context, query->per, " and "));
    return arena_take(context->arena,
                      g_string_free(g_string_erase(words, 0, MIN(words->len, strlen(", "))), FALSE));
}

const char *
baseline_in_words(Arena *arena, const Baseline *baseline)
{
    if (baseline->period.kind != PERIOD_NONE)
        return arena_take(arena, period_in_words(&baseline->period));
    return baseline->count == 0
               ? ""
               : arena_printf(arena, "%d %s%s earlier", baseline->count, time_unit_names[baseline->unit],
                              baseline->count != 1 ? "s" : "");
}

static void
append_period(QueryContext *context, const Query *query, GString *words)
{
    if (query->period.kind != PERIOD_NONE)
        g_string_append_printf(words, " %s", period_in_phrase(context->arena, &query->period));
    const char *baseline = baseline_in_words(context->arena, &query->baseline);
    g_string_append_printf(words, "%s%s", *baseline != '\0' ? " compared with " : "", baseline);
}

gboolean
test_goes_without_saying(Arena *arena, const Query *query, const Formula *test)
{
    if (test->op != OP_NOT || formula_arg(test, 0)->op != OP_MISSING)
        return FALSE;
    const Formula *value = formula_arg(formula_arg(test, 0), 0);
    gboolean is_ranked = query->limit > 0 && query->table == NULL &&
                         (formulas_find(query->dimensions, value) >= 0 ||
                          (value->op == OP_COLUMN && column_is_key(value->column) &&
                           formulas_find(query->dimensions, formula_row(arena, value->entity)) >= 0));
    return is_ranked || formula_equal(value, query->time);
}

static const Formula *
telling_filter(Arena *arena, const Query *query)
{
    const Formula *filter = NULL;
    List conjuncts = formula_conjuncts(arena, query->filter);
    FOR_EACH (const Formula, test, &conjuncts) {
        if (!test_goes_without_saying(arena, query, test))
            filter = formula_and(arena, filter, test);
    }
    return filter;
}

typedef struct {
    Arena *arena;
    List outputs; /* of the query that is aggregated */
} InnerOutputs;

static const Formula *
name_results(const Formula *formula, gpointer data)
{
    const InnerOutputs *inner = data;
    const Formula *output = formula->op == OP_RESULT ? list_at(inner->outputs, formula->count) : NULL;
    return output != NULL ? output : formula_change_args(inner->arena, formula, name_results, data);
}

/* Whether "median of (…)" says it all, with no need to name the inner query's columns. */
static gboolean
is_one_aggregate(const Query *query)
{
    const Formula *measure = list_at(query->measures, 0);
    return query->measures.len == 1 && query->dimensions.len + query->unshown.len == 0 &&
           query->filter == NULL && op_is_aggregate(measure->op) &&
           (measure->args.len == 0 || (measure->op >= OP_SUM && query->from->measures.len <= 1 &&
                                       formula_arg(measure, 0)->op == OP_RESULT));
}

const char *
query_in_words(QueryContext *context, const Query *query)
{
    if (query->from != NULL && !is_one_aggregate(query)) {
        Arena *arena = context->arena;
        InnerOutputs inner = { arena,
                               list_concat(arena, query_outputs(arena, query->from), query->from->unshown) };
        Query outer = query_change(arena, *query, name_results, &inner);
        outer.from = NULL;
        return arena_printf(arena, "%s, over (%s)", query_in_words(context, &outer),
                            query_in_words(context, query->from));
    }
    GString *words =
        g_string_new(query->table != NULL ? rows_in_words(context, query) : groups_in_words(context, query));
    append_period(context, query, words);
    const Formula *filter = telling_filter(context->arena, query);
    if (filter != NULL)
        g_string_append_printf(words, " where %s", formula_in_words(context, filter));
    const char *order = order_in_words(context, query);
    g_string_append_printf(words, "%s%s", *order != '\0' ? ", " : "", order);
    /* In a list of authors, it goes without saying whose number of books it is. */
    if (query->table != NULL)
        g_string_replace(words,
                         arena_printf(context->arena, " %s’s ",
                                      arena_take(context->arena, name_in_singular(query->table->name))),
                         " ", 0);
    if (query->time != NULL)
        g_string_append_printf(words, ", going by %s", formula_in_words(context, query->time));
    if (query->all_rows)
        g_string_append(words, ", including deleted and test rows");
    return arena_take(context->arena, g_string_free(words, FALSE));
}

List
query_usual_times(QueryContext *context, const Query *query)
{
    Arena *arena = context->arena;
    gboolean needs_time = query->period.kind != PERIOD_NONE;
    List formulas = query_formulas(arena, query);
    FOR_EACH (const Formula, formula, &formulas)
        needs_time |= formula_find(formula, OP_TIME) != NULL;
    if (!needs_time || query->time != NULL)
        return (List){ 0 };
    const Formula *own = query->table != NULL ? time_of_table(context, query->table) : NULL;
    List times = own != NULL ? list_append(arena, (List){ 0 }, own) : (List){ 0 };
    FOR_EACH (const Formula, formula, &formulas) {
        List usual =
            formula_find(formula, OP_TIMED) == NULL ? measure_usual_times(context, formula) : (List){ 0 };
        FOR_EACH (const Formula, time, &usual)
            times = formulas_find(times, time) < 0 ? list_append(arena, times, time) : times;
    }
    return times;
}

const char *
marked_rows_in_words(QueryContext *context, const Column *mark)
{
    const Profile *profile = profile_of(context->registry, mark);
    if (profile->rule != NULL)
        return arena_take(context->arena, standing_rule_in_words(profile->rule, mark->table));
    return arena_printf(context->arena, "%s %s", profile->mark == MARK_TEST ? "test" : "deleted",
                        arena_take(context->arena, name_in_plural(mark->table->name)));
}

const char *
query_reading(QueryContext *context, const Query *query, const CompiledQuery *compiled)
{
    GString *sentence = g_string_new(query_in_words(context, query));
    sentence->str[0] = g_ascii_toupper(sentence->str[0]);
    List times = query_usual_times(context, query);
    if (times.len > 0)
        g_string_append_printf(sentence, ", going by %s", formulas_in_words(context, times, " and "));
    for (guint i = 0; i < compiled->marks.len; i++)
        g_string_append_printf(sentence, "%s %s", i == 0 ? ", leaving out" : " and",
                               marked_rows_in_words(context, compiled->marks.pdata[i]));
    return arena_take(context->arena, g_string_free(g_string_append_c(sentence, '.'), FALSE));
}
