/* Gathers the clauses' conditions into the query's filter, and refuses one that cannot be meant. */
#include "base/array.h"
#include "base/regex.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/definitions.h"
#include "planner/draft/draft.h"
#include "semantic/measure.h"
#include "semantic/tables.h"
#include "semantic/terms.h"

/* A row is new when it first did what app-schema.md says, or else when it was made. */
static gboolean
date_new_rows(Draft *draft, const Item *novelty)
{
    const Column *own = table_time_column(draft->context->registry, draft->base);
    const Formula *time = novelty->time != NULL ? novelty->time
                          : own != NULL         ? formula_column(draft->arena, own)
                                                : NULL;
    const Item *noun = NULL;
    FOR_EACH (const Item, thing, &draft->sketch->things)
        noun = noun == NULL && thing->start >= novelty->start ? thing : noun;
    if (time == NULL || noun == NULL || noun->table != draft->base ||
        (draft->periods.len == 0 && query_grain(&draft->query) == NULL))
        return FALSE;
    draft->query.time = draft->query.time != NULL || novelty->time == NULL ? draft->query.time : time;
    if (novelty->time != NULL && draft_measured_tables(draft).len > 1)
        return FALSE;
    if (time->op == OP_ROLLUP && draft->periods.len == 0)
        draft->query.filter =
            formula_and(draft->arena, draft->query.filter,
                        formula_not(draft->arena, formula_op(draft->arena, OP_MISSING, time, NULL)));
    return TRUE;
}

/* The values that some SQL wants a column to have, as "'a', 'b'"; or NULL. */
static const char *
values_wanted(Arena *arena, const char *sql, const Column *column)
{
    static Regex wanted = REGEX("^[\"`]? (?:= |IN \\()('[^']*'(?:, '[^']*')*|\\d+(?:, \\d+)*)");
    const char *place = strstr(sql, column->name);
    return place != NULL && strstr(place + 1, column->name) == NULL
               ? arena_take(arena, regex_capture(&wanted, place + strlen(column->name)))
               : NULL;
}

/* Whether no value passes both tests. */
static gboolean
exclude_each_other(const Draft *draft, const Formula *one, const Formula *other)
{
    const Formula *test = other->op == OP_NOT ? formula_arg(other, 0) : other;
    if (other->op == OP_NOT && formula_equal(one, test))
        return TRUE;
    /* A term such as "urgent" may be one value of the column that the other tests. */
    const char *wanted = one->op == OP_TERM && other->op == OP_EQUAL &&
                                 strstr(one->term->sql, " OR ") == NULL &&
                                 array_has(one->term->columns, formula_arg(other, 0)->column)
                             ? values_wanted(draft->arena, one->term->sql, formula_arg(other, 0)->column)
                             : NULL;
    if (wanted != NULL && formula_arg(other, 1)->text != NULL)
        return strstr(wanted, formula_arg(other, 1)->text) == NULL;
    if (one->args.len == 0 || formula_equal(one, other) ||
        !formula_equal(formula_arg(one, 0), formula_arg(test, 0)))
        return FALSE;
    if (one->op == OP_DURING && other->op == OP_DURING) {
        Day end = period_days(&one->period, &draft->context->clock).until;
        return end != 0 && end <= period_days(&other->period, &draft->context->clock).from;
    }
    const Formula *top = formula_arg(one, one->args.len - 1);
    if ((one->op == OP_LESS || one->op == OP_AT_MOST || one->op == OP_BETWEEN) &&
        (other->op == OP_GREATER || other->op == OP_AT_LEAST || other->op == OP_BETWEEN) &&
        top->op == OP_NUMBER && formula_arg(other, 1)->op == OP_NUMBER)
        return g_ascii_strtod(top->text, NULL) <= g_ascii_strtod(formula_arg(other, 1)->text, NULL);
    return one->op == OP_EQUAL && test->op == OP_EQUAL;
}

/* A condition that cannot hold shows that the question was misread. */
static gboolean
is_contradictory(const Draft *draft, const Formula *condition)
{
    List all = formula_conjuncts(draft->arena, condition);
    FOR_EACH (const Formula, one, &all) {
        if ((one->op == OP_EXISTS || one->op == OP_NOT) && is_contradictory(draft, formula_arg(one, 0)))
            return TRUE;
        FOR_EACH (const Formula, other, &all) {
            if (exclude_each_other(draft, one, other))
                return TRUE;
        }
    }
    return FALSE;
}

/* The revenue of paid orders is no measure of cancelled ones: it would always be 0. */
static gboolean
excludes_what_is_asked(const Draft *draft, const Term *metric, const Formula *test)
{
    const Formula *tested = formula_arg(test->op == OP_NOT ? formula_arg(test, 0) : test, 0);
    FOR_EACH (const Column, column, metric->columns) {
        const char *counted = values_wanted(draft->arena, metric->sql, column);
        const char *asked = test->op == OP_TERM ? values_wanted(draft->arena, test->term->sql, column)
                            : test->op == OP_EQUAL && tested->column == column ? formula_arg(test, 1)->text
                                                                               : NULL;
        gboolean is_undone = test->op == OP_NOT && formula_arg(test, 0)->op == OP_MISSING &&
                             tested->column != NULL && tested->column->table == column->table &&
                             name_has_word(tested->column->name, "cancelled|canceled|voided") &&
                             counted != NULL && strstr(counted, "cancel") == NULL &&
                             name_has_word(column->name, "status");
        if (is_undone || (counted != NULL && asked != NULL && strstr(counted, asked) == NULL &&
                          strstr(asked, counted) == NULL))
            return TRUE;
    }
    return FALSE;
}

static gboolean
measures_other_rows(Draft *draft)
{
    List measures = draft->rank_key != NULL
                        ? list_append(draft->arena, draft->query.measures, draft->rank_key)
                        : draft->query.measures;
    List tests = formula_conjuncts(draft->arena, draft->query.filter);
    FOR_EACH (const Formula, measure, &measures) {
        FOR_EACH (const Formula, test, &tests) {
            if (measure->op == OP_TERM && measure_is_additive(draft->context, measure) &&
                excludes_what_is_asked(draft, measure->term, test))
                return !draft_refuse(draft,
                                     "The definition of “%s” leaves out the rows that are asked about.",
                                     measure->term->name);
        }
    }
    return FALSE;
}

gboolean
draft_clauses(Draft *draft)
{
    gboolean ok = TRUE;
    FOR_EACH (const Clause, clause, &draft->sketch->clauses) {
        const Formula *condition =
            clause->test != NULL ? test_condition(draft, clause, &ok) : clause_condition(draft, clause, &ok);
        const Formula **place = clause->is_part ? &draft->part : &draft->query.filter;
        *place = formula_and(draft->arena, *place, condition);
    }
    /* "Both" must be said of two clauses, of two values or of two things to show. */
    const Item *both = parse_find(draft->parse, ITEM_BOTH);
    if (both != NULL && !list_has(draft->taken, both) &&
        (lists_shared_values(draft) || draft->periods.len > 0 ||
         formula_conjuncts(draft->arena, draft->query.filter).len < 2))
        return FALSE;
    /* Nobody asks for the one value that they have just given. */
    List conjuncts = formula_conjuncts(draft->arena, draft->query.filter);
    FOR_EACH (const Formula, test, &conjuncts)
        ok = ok && !(test->op == OP_EQUAL && draft->query.table != NULL && draft->query.dimensions.len == 1 &&
                     formula_equal(formula_arg(test, 0), draft->query.dimensions.pdata[0]));
    return ok && !is_contradictory(draft, draft->query.filter) && !measures_other_rows(draft) &&
           (draft->sketch->novelty == NULL || date_new_rows(draft, draft->sketch->novelty));
}

/* app-schema.md may say that "employees" means the current ones, unless a question is about the past. */
gboolean
draft_default_rows(Draft *draft)
{
    Query *query = &draft->query;
    const Formula *condition = NULL;
    if (draft->parse->is_definition || query->period.kind != PERIOD_NONE || query_grain(query) != NULL ||
        draft->base == NULL)
        return TRUE;
    const char *words = rows_meant_by_default(draft->context, draft->base, &condition);
    if (words == NULL)
        return TRUE;
    if (condition == NULL)
        return draft_refuse(
            draft, "It is not clear which rows are “%s”, which the source's description asks for.", words);
    const Formula *tested = formula_find(
        condition->op == OP_TERM ? term_expand(draft->context, condition) : condition, OP_COLUMN);
    List formulas = query_formulas(draft->arena, query);
    FOR_EACH (const Formula, formula, &formulas) {
        if (tested != NULL && formula_names_column(formula, tested->column) &&
            (query->table == NULL || formula == query->filter))
            return TRUE;
    }
    /* A column that few rows have, such as a reason for leaving, may be about the others. */
    FOR_EACH (const Column, column, draft->base->columns) {
        if (query->filter != NULL && formula_names_column(query->filter, column) &&
            sample_is_sparse(&profile_of(draft->context->registry, column)->sample) &&
            formula_find(query->filter, OP_MISSING) == NULL)
            return FALSE;
    }
    query->filter = formula_and(draft->arena, query->filter, condition);
    return TRUE;
}
