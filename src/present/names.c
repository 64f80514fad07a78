#include "present/names.h"

#include "base/array.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "present/heading.h"
#include "semantic/headings.h"
#include "semantic/reading.h"

#define LONGEST_FILTER 48
#define COUNT_OF "number of "

const char *
name_in_mid_sentence(Arena *arena, const char *heading)
{
    if (!g_ascii_isupper(heading[0]) || g_ascii_isupper(heading[1]) || g_ascii_isdigit(heading[1]))
        return heading;
    return arena_printf(arena, "%c%s", g_ascii_tolower(heading[0]), heading + 1);
}

const char *
baseline_in_phrase(Arena *arena, Baseline baseline)
{
    const char *unit = time_unit_names[baseline.unit];
    return baseline.count == 1 ? arena_printf(arena, " a %s earlier", unit)
                               : arena_printf(arena, " %d %ss earlier", baseline.count, unit);
}

/* A code is told by its meaning. A number or a letter needs its column's name. */
static const char *
value_in_brief(QueryContext *context, const Formula *tested, const Formula *value)
{
    if (tested->op != OP_COLUMN || (value->op != OP_TEXT && value->op != OP_NUMBER))
        return NULL;
    FOR_EACH (const CodeMeaning, code, profile_of(context->registry, tested->column)->codes) {
        if (g_str_equal(code->code, value->text))
            return code->meaning;
    }
    if (g_utf8_strlen(value->text, -1) > 1 && g_unichar_isalpha(g_utf8_get_char(value->text)))
        return value->text;
    return arena_printf(context->arena, "%s %s",
                        arena_take(context->arena, name_without_id(tested->column->name)), value->text);
}

/* NULL for a test of other rows, which takes many words. */
static const char *
test_in_brief(QueryContext *context, const Formula *test)
{
    const Formula *first = formula_arg(test, 0);
    if (test->op == OP_TERM)
        return test->term->name;
    if (formula_find(test, OP_EXISTS) != NULL || formula_find(test, OP_QUERY) != NULL)
        return NULL;
    if (test->op == OP_NOT && (first->op == OP_TERM || first->op == OP_EQUAL))
        return arena_printf(context->arena, "not %s", test_in_brief(context, first));
    const char *values = NULL;
    for (guint i = 1; (test->op == OP_EQUAL || test->op == OP_IN) && i < test->args.len; i++) {
        const char *value = value_in_brief(context, first, formula_arg(test, i));
        if (value == NULL)
            return formula_in_words(context, test);
        values = values == NULL ? value : arena_printf(context->arena, "%s or %s", values, value);
    }
    return values != NULL ? values : formula_in_words(context, test);
}

/* That what is ranked or dated has a value goes without saying, and tests of measures only choose groups. */
const char *
filter_in_brief(QueryContext *context, const Query *query, const Formula *filter)
{
    const char *words = NULL;
    List tests = formula_conjuncts(context->arena, filter);
    FOR_EACH (const Formula, test, &tests) {
        const Formula *negated = test->op == OP_NOT ? formula_arg(test, 0) : NULL;
        const Formula *value = negated != NULL && negated->op == OP_MISSING ? formula_arg(negated, 0) : NULL;
        if (formula_is_aggregated(test) || (value != NULL && filter == query->filter &&
                                            (query->limit > 0 || formula_equal(value, query->time))))
            continue;
        const char *own = test_in_brief(context, test);
        words = words == NULL || own == NULL ? own : arena_printf(context->arena, "%s, %s", words, own);
        if (words == NULL || g_utf8_strlen(words, -1) > LONGEST_FILTER)
            return FILTERED;
    }
    return words;
}

static const char *
name_of_share(QueryContext *context, const Query *query, const Formula *of)
{
    const char *whole = measure_name(context, query, of);
    return arena_printf(context->arena, "share of %s",
                        whole + (g_str_has_prefix(whole, COUNT_OF) ? strlen(COUNT_OF) : 0));
}

/* Of another query's rows, as "median revenue per customer" is. */
static const char *
name_of_summary(QueryContext *context, const Query *query, const Formula *measure)
{
    Arena *arena = context->arena;
    const Query *inner = query->from;
    const Formula *of = list_at(query_outputs(arena, inner), formula_arg(measure, 0)->count);
    if (of == NULL)
        return formula_in_words(context, measure);
    List groups = list_concat(arena, inner->dimensions, inner->unshown);
    gboolean is_per =
        inner->table == NULL && groups.len == 1 && query->dimensions.len == 0 && formula_is_aggregated(of);
    return arena_printf(arena, "%s %s%s%s", formula_in_words(context, measure),
                        measure_name(context, inner, of), is_per ? " per " : "",
                        is_per ? formula_in_words(context, groups.pdata[0]) : "");
}

const char *
measure_name(QueryContext *context, const Query *query, const Formula *measure)
{
    Arena *arena = context->arena;
    const Formula *first = formula_arg(measure, 0);
    const Formula *second = formula_arg(measure, 1);
    const char *filter = measure->op == OP_WHERE ? filter_in_brief(context, query, second) : NULL;
    switch (measure->op) {
    case OP_TERM:
        return measure->term->name;
    case OP_TIMED:
    case OP_WHERE:
        return filter != NULL ? arena_printf(arena, "%s (%s)", measure_name(context, query, first), filter)
                              : measure_name(context, query, first);
    case OP_CHANGE:
    case OP_GROWTH:
        return arena_printf(arena, "change in %s", measure_name(context, query, first));
    case OP_RUNNING_TOTAL:
        return formulas_find(query->measures, first) >= 0 && query->measures.len == 2
                   ? "running total"
                   : arena_printf(arena, "running total of %s", measure_name(context, query, first));
    case OP_SHARE:
        return name_of_share(context, query, first);
    case OP_PERCENT_OF:
        if (first->op == OP_WHERE && formula_equal(formula_arg(first, 0), second))
            return name_of_share(
                context, query,
                g_strcmp0(filter_in_brief(context, query, formula_arg(first, 1)), FILTERED) != 0 ? first
                                                                                                 : second);
        return arena_printf(arena, "%s as a share of %s", measure_name(context, query, first),
                            measure_name(context, query, second));
    default:
        break;
    }
    if (query->from != NULL && op_is_aggregate(measure->op) && measure->op >= OP_SUM &&
        first->op == OP_RESULT)
        return name_of_summary(context, query, measure);
    /* The name of a column would leave out that it is multiplied, or of which rows it is counted. */
    gboolean is_counted_elsewhere = measure->op == OP_COUNT_DISTINCT && first->op == OP_ROW &&
                                    measure->entity.table != NULL &&
                                    first->entity.table != measure->entity.table &&
                                    (query->period.kind != PERIOD_NONE || query_grain(query) != NULL);
    if (is_counted_elsewhere)
        return arena_printf(arena, COUNT_OF "%s with %s",
                            arena_take(arena, name_in_plural(entity_name(arena, first->entity))),
                            arena_take(arena, name_in_plural(measure->entity.table->name)));
    if (formula_find(measure, OP_MULTIPLY) != NULL || measure->op == OP_PERCENTILE ||
        (measure->op == OP_DIVIDE && second->op == OP_NUMBER))
        return formula_in_words(context, measure);
    return name_in_mid_sentence(arena,
                                arena_take(arena, heading_for_people(formula_heading(context, measure))));
}
