#include "semantic/headings.h"

#include "base/text.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "english/periods.h"
#include "english/words.h"
#include "semantic/tables.h"

const char *
entity_name(Arena *arena, Entity entity)
{
    const ForeignKey *key = list_at(entity.via, entity.via.len - 1);
    if (key == NULL || key->to != entity.table)
        return arena_take(arena, name_in_singular(entity.table->name));
    /* "Boss" says more than "reports to". */
    const Column *column = key->from_columns->pdata[0];
    gboolean is_phrase = name_ends_in(column->name, "to|by|via");
    return is_phrase && column->synonyms->len > 0 ? column->synonyms->pdata[0]
                                                  : arena_take(arena, name_without_id(column->name));
}

const char *
column_name(QueryContext *context, const Column *column)
{
    char *words = name_in_words(column->name);
    char *space = strrchr(words, ' ');
    if (space != NULL && profile_of(context->registry, column)->scale > 1 &&
        name_ends_in(words, "cent|pence")) {
        *space = '\0';
        if (g_str_has_suffix(words, " in"))
            space[-(int)strlen(" in")] = '\0';
    }
    return arena_take(context->arena, words);
}

static const char *
join(Arena *arena, const char *first, const char *second)
{
    char *both = g_strconcat(first, *first != '\0' && *second != '\0' ? "_" : "", second, NULL);
    return arena_take(arena, g_strdelimit(both, " ", '_'));
}

static const char *
without_number_of(const char *heading)
{
    return g_str_has_prefix(heading, "number_of_") ? heading + strlen("number_of_") : heading;
}

gboolean
column_is_vague(const Column *column)
{
    g_autofree char *name = g_ascii_strdown(column->name, -1);
    return words_have("name|title|id|label", name);
}

const char *
label_heading(QueryContext *context, const Formula *row, const Column *column)
{
    gboolean has_role =
        row->entity.via.len > 0 &&
        ((const ForeignKey *)list_at(row->entity.via, row->entity.via.len - 1))->to == row->entity.table;
    if (!column_is_vague(column) && !has_role)
        return column->name;
    gboolean is_label = (column->roles & ROLE_LABEL) && table_labels(context->arena, column->table).len == 1;
    return join(context->arena, entity_name(context->arena, row->entity),
                is_label ? "" : column_name(context, column));
}

const char *
band_name(Arena *arena, const Formula *bucket, guint band)
{
    const Formula *edges[] = { band > 0 ? formula_arg(bucket, band) : NULL, formula_arg(bucket, band + 1) };
    const char *texts[2] = { 0 };
    gboolean above[2] = { 0 };
    for (int i = 0; i < 2; i++) {
        above[i] = edges[i] != NULL && edges[i]->op == OP_ABOVE;
        if (edges[i] != NULL)
            texts[i] =
                arena_take(arena, text_group_digits((above[i] ? formula_arg(edges[i], 0) : edges[i])->text));
    }
    if (texts[0] == NULL)
        return arena_printf(arena, above[1] ? "up to %s" : "under %s", texts[1]);
    if (texts[1] == NULL)
        return arena_printf(arena, above[0] ? "over %s" : "%s or more", texts[0]);
    return arena_printf(arena, "%s%s to %s%s", above[0] ? "over " : "", texts[0], above[1] ? "" : "under ",
                        texts[1]);
}

static const char *
aggregate_heading(QueryContext *context, const Formula *aggregate)
{
    static const char *const prefixes[] = { "", "", "total", "average", "lowest", "highest" };
    Arena *arena = context->arena;
    const Formula *argument = formula_arg(aggregate, 0);
    if (argument == NULL)
        return aggregate->entity.table != NULL
                   ? join(arena, "number_of",
                          arena_take(arena, name_in_plural(aggregate->entity.table->name)))
                   : "count";
    const char *of = argument->op == OP_RESULT ? "" : formula_heading(context, argument);
    if (aggregate->op <= OP_COUNT_DISTINCT)
        return argument->op == OP_ROW ? join(arena, "number_of", arena_take(arena, name_in_plural(of)))
                                      : join(arena, of, "count");
    if (aggregate->op == OP_PERCENTILE)
        return join(arena, aggregate->count == 50 ? "median" : arena_printf(arena, "p%d", aggregate->count),
                    of);
    if (aggregate->op == OP_NTH)
        return join(arena, of, arena_printf(arena, "%d", aggregate->count));
    gboolean is_time =
        argument->op == OP_TIME ||
        (argument->column != NULL && profile_of(context->registry, argument->column)->dates != DATES_NONE);
    const char *prefix = is_time && aggregate->op >= OP_MINIMUM
                             ? (aggregate->op == OP_MINIMUM ? "first" : "last")
                             : prefixes[aggregate->op - OP_COUNT];
    return join(arena, g_ascii_strncasecmp(of, prefix, strlen(prefix)) == 0 ? "" : prefix, of);
}

static const char *
condition_heading(QueryContext *context, const Formula *condition)
{
    const Formula *first = formula_arg(condition, 0);
    const Formula *second = formula_arg(condition, 1);
    if (condition->op == OP_EQUAL && second->op == OP_TEXT)
        return join(context->arena, arena_take(context->arena, name_in_words(second->text)), "");
    if (condition->op == OP_DURING)
        return join(context->arena, "in", arena_take(context->arena, period_in_words(&condition->period)));
    if (condition->op == OP_EXISTS)
        return join(context->arena, "with",
                    arena_take(context->arena, name_in_plural(condition->related.table->name)));
    const char *own = formula_heading(context, first);
    return condition->op == OP_NOT       ? join(context->arena, "not", own)
           : condition->op == OP_MISSING ? join(context->arena, "no", own)
                                         : own;
}

const char *
formula_heading(QueryContext *context, const Formula *formula)
{
    Arena *arena = context->arena;
    const Formula *first = formula_arg(formula, 0);
    if (op_is_aggregate(formula->op))
        return aggregate_heading(context, formula);
    if (formula->op >= OP_EQUAL)
        return condition_heading(context, formula);
    const char *inner = first != NULL ? formula_heading(context, first) : "value";
    switch (formula->op) {
    case OP_COLUMN:
        if (formula->entity.via.len > 0 && !formula->as_stored)
            return join(arena, entity_name(arena, formula->entity), column_name(context, formula->column));
        return profile_of(context->registry, formula->column)->scale > 1
                   ? join(arena, column_name(context, formula->column), "")
                   : formula->column->name;
    case OP_ROW:
        return join(arena, entity_name(arena, formula->entity), "");
    case OP_TIME:
        return "date";
    case OP_TERM:
        return join(arena, arena_take(arena, name_in_words(formula->term->name)), "");
    case OP_GRAIN:
        return join(arena, formula->period.fiscal ? "fiscal" : "", time_unit_names[formula->unit]);
    case OP_PART:
        return date_part_names[formula->part];
    case OP_DURATION:
        return arena_printf(arena, "%ss", time_unit_names[formula->unit]);
    case OP_BUCKET:
    case OP_BIN:
        return join(arena, inner, "band");
    case OP_ADD:
        return join(arena, join(arena, inner, "plus"), formula_heading(context, formula_arg(formula, 1)));
    case OP_SUBTRACT:
        return "difference";
    case OP_DIVIDE:
        if (formula_arg(formula, 1)->op == OP_NUMBER)
            return inner;
        return join(arena, join(arena, without_number_of(inner), "per"),
                    arena_take(arena, name_in_singular(without_number_of(
                                          formula_heading(context, formula_arg(formula, 1))))));
    case OP_PERCENT_OF:
    case OP_SHARE:
        return join(arena, "percent_of",
                    without_number_of(
                        formula->op == OP_SHARE ? inner : formula_heading(context, formula_arg(formula, 1))));
    case OP_WHERE:
        return join(arena, inner, formula_heading(context, formula_arg(formula, 1)));
    case OP_EARLIER:
        return join(arena, "earlier", inner);
    case OP_CHANGE:
        return "change";
    case OP_GROWTH:
        return "change_percent";
    case OP_RUNNING_TOTAL:
        return join(arena, "running", inner);
    case OP_MOVING_AVERAGE:
        return "moving_average";
    default:
        return inner;
    }
}

const char *
query_heading(QueryContext *context, const Query *query, const Formula *measure)
{
    Arena *arena = context->arena;
    if (query->from != NULL && op_is_aggregate(measure->op) && measure->op >= OP_SUM &&
        formula_arg(measure, 0)->op == OP_RESULT) {
        const Formula *inner = list_at(query_outputs(arena, query->from), formula_arg(measure, 0)->count);
        return join(arena, formula_heading(context, measure),
                    inner != NULL ? formula_heading(context, inner) : "");
    }
    gboolean has_earlier = formulas_find(query->measures, formula_op(arena, OP_EARLIER, measure, NULL)) >= 0;
    if (query->period.kind == PERIOD_NONE || query_grain(query) != NULL ||
        !(has_earlier || measure->op == OP_EARLIER))
        return formula_heading(context, measure);
    Period period =
        has_earlier ? query->period
        : query->baseline.period.kind != PERIOD_NONE
            ? query->baseline.period
            : period_earlier(&query->period, query->baseline.unit, query->baseline.count, &context->clock);
    g_autofree char *when = period_in_words(&period);
    return join(arena, formula_heading(context, has_earlier ? measure : formula_arg(measure, 0)),
                arena_take(arena, g_ascii_strdown(when, -1)));
}
