/* Gathers what a sentence may say beyond the cells: what is measured, of which rows, when, how sorted. */
#include "pipeline/answer/telling.h"

#include "base/array.h"
#include "base/regex.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "present/names.h"
#include "semantic/headings.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/reading.h"
#include "semantic/tables.h"
#include "sql/tree/match.h"
#include "sql/tree/tree.h"

static const char *
things_of(QueryContext *context, const Query *query)
{
    Arena *arena = context->arena;
    const Formula *only =
        query->dimensions.len == 1 && query->unshown.len == 0 ? query->dimensions.pdata[0] : NULL;
    if (query->table != NULL && !query->distinct) {
        FOR_EACH (const Formula, dimension, &query->dimensions) {
            const Formula *read =
                dimension->entity.table != NULL ? dimension : formula_find(dimension, OP_COLUMN);
            const Path *path = read != NULL ? path_find(context, query->table, read->entity) : NULL;
            if (path != NULL && path->fans_out)
                return "rows";
        }
        return arena_take(arena, name_in_plural(query->table->name));
    }
    if (only == NULL || (only->op != OP_ROW && only->op != OP_GRAIN && only->op != OP_COLUMN))
        return query->table != NULL || query->dimensions.len == 0 ? "rows" : "groups";
    return arena_take(arena, name_in_plural(formula_heading(context, only)));
}

/* The time that its grain or its period goes by; NULL for its table's usual one. */
static const Formula *
time_named_by(const Query *query)
{
    const Formula *grain = query_grain(query);
    return grain != NULL && formula_arg(grain, 0)->op != OP_TIME ? formula_arg(grain, 0) : query->time;
}

/* Only an index that has read a whole table knows where its dates end. */
static DayRange
days_of_data(QueryContext *context, const Query *query)
{
    const Formula *time = time_named_by(query);
    List tables = query->measures.len > 0 && query->from == NULL
                      ? measure_tables(context, query->measures.pdata[0])
                      : (List){ 0 };
    if (time == NULL && tables.len > 0)
        time = time_of_table(context, tables.pdata[0]);
    if (time == NULL || time->op != OP_COLUMN)
        return (DayRange){ 0 };
    const Profile *profile = profile_of(context->registry, time->column);
    gboolean is_whole = profile->sample.sampled < context->registry->source->index_rows &&
                        (double)profile->sample.sampled >= 0.9 * (double)time->column->table->row_estimate;
    return is_whole ? profile->days : (DayRange){ 0 };
}

/* "13 accounts last year" would pass for all the accounts that there were, so it says by which date. */
static const char *
dating_of(QueryContext *context, const Query *query)
{
    static Regex ending = REGEX(" (?:at|on)$");
    const Formula *time = time_named_by(query);
    const Formula *measure = list_at(query->measures, 0);
    const Table *table =
        measure != NULL && query->from == NULL ? list_at(measure_tables(context, measure), 0) : NULL;
    if (table == NULL || (query_grain(query) == NULL && query->period.kind == PERIOD_NONE))
        return NULL;
    const Formula *usual = time_of_table(context, table);
    time = time != NULL ? time : usual;
    if (time == NULL || (formula_equal(time, usual) && !(measure->op == OP_COUNT && table_has_names(table))))
        return NULL;
    const char *words =
        time->op == OP_COLUMN ? column_name(context, time->column) : formula_in_words(context, time);
    return arena_printf(context->arena, "by %s",
                        arena_take(context->arena, regex_replace(&ending, words, " date")));
}

static const char *
scope_of(QueryContext *context, const Query *query)
{
    const char *filter = filter_in_brief(context, query, query->filter);
    for (const Query *inner = query->from; filter == NULL && inner != NULL; inner = inner->from)
        filter = filter_in_brief(context, inner, inner->filter);
    const char *dating = dating_of(context, query);
    if (filter == NULL && dating == NULL)
        return "";
    return arena_printf(context->arena, " (%s%s%s)", filter != NULL ? filter : "",
                        filter != NULL && dating != NULL ? ", " : "", dating != NULL ? dating : "");
}

static Stretch
stretch_of(QueryContext *context, const Period *period)
{
    if (period->kind == PERIOD_NONE)
        return (Stretch){ "" };
    return (Stretch){ arena_printf(context->arena, " %s", period_in_phrase(context->arena, period)),
                      period_days(period, &context->clock) };
}

static Stretch
baseline_of(QueryContext *context, const Query *query)
{
    Baseline baseline = query->baseline;
    if (baseline.period.kind != PERIOD_NONE || baseline.count == 0)
        return stretch_of(context, &baseline.period);
    Stretch stretch = { baseline_in_phrase(context->arena, baseline) };
    if (query->period.kind != PERIOD_NONE)
        stretch.days =
            day_range_add(period_days(&query->period, &context->clock), baseline.unit, -baseline.count);
    return stretch;
}

/* "Orders (late order)" are "late orders". */
static void
name_by_filter(Telling *telling, QueryContext *context, const Query *query)
{
    const Formula *measure = query->measures.len == 1 ? query->measures.pdata[0] : NULL;
    const Table *table = measure != NULL && measure->op == OP_COUNT && measure->args.len == 0
                             ? measure->entity.table
                             : query->table;
    const Formula *filter = query->filter;
    if (table == NULL || filter == NULL || filter->op != OP_TERM || filter->entity.table != table ||
        dating_of(context, query) != NULL)
        return;
    const char *noun = strrchr(filter->term->name, ' ');
    if (noun == NULL || !name_ends_in(entity_name(context->arena, filter->entity), noun + 1))
        return;
    const char *things = arena_take(context->arena, name_in_plural(filter->term->name));
    telling->scope = "";
    if (measure == NULL && !g_str_equal(telling->things, "rows"))
        telling->things = things;
    for (guint i = 0; measure != NULL && i < telling->display->count; i++) {
        if (telling->display->columns[i].output == (int)query->dimensions.len)
            telling->subjects[i].name = arena_printf(context->arena, "number of %s", things);
    }
}

static gboolean
reads_nullable(const Formula *formula)
{
    gboolean is_nullable = formula->op == OP_COLUMN && formula->column->nullable;
    if (formula->op == OP_TERM) {
        FOR_EACH (const Column, column, formula->term->columns)
            is_nullable |= column->nullable;
    }
    FOR_EACH (const Formula, arg, &formula->args)
        is_nullable |= reads_nullable(arg);
    return is_nullable;
}

static void
read_query(Telling *telling, QueryContext *context, const Query *query, gboolean is_own_sql)
{
    List outputs = query_outputs(context->arena, query);
    const SortKey *key = list_at(query->order, 0);
    int sorted_output = key != NULL ? formulas_find(outputs, key->formula) : -1;
    for (guint i = telling->display->count; i-- > 0;) {
        const DisplayColumn *column = &telling->display->columns[i];
        const Formula *formula = column->output >= 0 ? list_at(outputs, column->output) : NULL;
        if (formula != NULL && column->output == sorted_output && is_own_sql) {
            telling->sorted_by = (int)i;
            telling->descending = key->descending;
        }
        telling->subjects[i].is_within = formula != NULL && formulas_find(query->per, formula) >= 0;
        if (formula == NULL || column->output < (int)query->dimensions.len)
            continue;
        Measured *subject = &telling->subjects[i];
        subject->name = measure_name(context, query, formula);
        subject->is_share_of_all = formula->op == OP_SHARE && formula->args.len == 1;
        subject->grows = measure_is_zero_for_no_rows(context, formula);
        /* A ratio may lack a value for other reasons. */
        if (subject->grows || formula->op == OP_AVERAGE)
            subject->if_null = reads_nullable(formula) ? "no rows with a value matched" : "no rows matched";
    }
    const Query *innermost = query;
    while (innermost->from != NULL && innermost->period.kind == PERIOD_NONE)
        innermost = innermost->from;
    telling->things = things_of(context, query);
    telling->scope = scope_of(context, query);
    name_by_filter(telling, context, query);
    telling->limit_within = query->per.len > 0 ? query->limit : 0;
    telling->period = stretch_of(context, &innermost->period);
    telling->baseline = baseline_of(context, query);
    telling->step = query->baseline;
    telling->fiscal_start = context->clock.fiscal_start;
    telling->data = days_of_data(context, query);
    telling->is_from_top = query->offset == 0 && query->per.len == 0;
    List tests = formula_conjuncts(context->arena, query->filter);
    FOR_EACH (const Formula, test, &tests)
        telling->picks_groups |= formula_is_aggregated(test);
    telling->is_from_top &= !telling->picks_groups;
}

static void
read_sql(Telling *telling, const SqlTree *tree)
{
    const Select *root = tree != NULL ? tree->root : NULL;
    telling->is_from_top = root != NULL && root->offset == NULL && root->having == NULL;
    if (root == NULL || root->order_by->len == 0 || root->items->len != telling->display->count)
        return;
    const Expr *key = root->order_by->pdata[0];
    for (guint i = 0; i < root->items->len; i++) {
        if (key->item == root->items->pdata[i] || exprs_are_alike(key, root->items->pdata[i])) {
            telling->sorted_by = (int)i;
            telling->descending = key->descending;
        }
    }
}

Telling
telling_of(Arena *arena, const Outcome *outcome)
{
    static Regex unit = REGEX("(?<=^average |^median |^total |^lowest |^highest "
                              "|^)(?:(?:milli)?seconds|minutes|hours|days)(?= to | between |$)");
    const Display *display = outcome->display;
    Telling telling = { arena,
                        outcome->question,
                        outcome->rows,
                        display,
                        outcome->is_tied,
                        arena_alloc(arena, (display->count + 1) * sizeof(Measured)),
                        .things = "rows",
                        .scope = "",
                        .sorted_by = -1,
                        .period = { "" },
                        .baseline = { "" } };
    for (guint i = 0; i < display->count; i++)
        telling.subjects[i] =
            (Measured){ name_in_mid_sentence(arena, table_heading(display, i)), .grows = TRUE };
    if (outcome->context != NULL) {
        telling.today = outcome->context->clock.today;
        if (outcome->query != NULL)
            read_query(&telling, outcome->context, outcome->query, !outcome->has_other_sql);
        if (outcome->has_other_sql)
            read_sql(&telling, outcome->tree);
    }
    for (guint i = 0; i < display->count; i++) {
        Measured *subject = &telling.subjects[i];
        if (display->columns[i].format.kind == FORMAT_COUNT && g_str_has_prefix(subject->name, "number of "))
            subject->counted = subject->name + strlen("number of ");
        /* Its values say "days" already. */
        if (display->columns[i].format.kind == FORMAT_DURATION)
            subject->name = arena_take(arena, regex_replace(&unit, subject->name, "time"));
    }
    return telling;
}
