/* Values, measures and conditions in the words that a question would use. */
#include "base/array.h"
#include "base/text.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "english/periods.h"
#include "semantic/headings.h"
#include "semantic/reading.h"

static const char *
plural_of(Arena *arena, const char *name)
{
    return arena_take(arena, name_in_plural(name));
}

const char *
formulas_in_words(QueryContext *context, List formulas, const char *last_joint)
{
    const char *words = "";
    for (guint i = 0; i < formulas.len; i++)
        words = arena_printf(context->arena, "%s%s%s", words,
                             i == 0                 ? ""
                             : i + 1 < formulas.len ? ", "
                                                    : last_joint,
                             formula_in_words(context, formulas.pdata[i]));
    return words;
}

/* A column is named with its table where another table has one of that name. */
static const char *
column_in_words(QueryContext *context, const Formula *formula)
{
    const Column *column = formula->column;
    const char *name = column_name(context, column);
    gboolean is_vague = formula->entity.via.len > 0;
    FOR_EACH (const Table, other, context->registry->schema->tables)
        is_vague = is_vague || (other != column->table && table_find_column(other, column->name) != NULL);
    const char *owner = entity_name(context->arena, formula->entity);
    return is_vague && !g_str_has_prefix(name, owner) ? arena_printf(context->arena, "%s %s", owner, name)
                                                      : name;
}

static const char *
ordinal(Arena *arena, int number)
{
    static const char *const endings[] = { "th", "st", "nd", "rd" };
    return arena_printf(arena, "%d%s", number,
                        number % 10 < 4 && number / 10 % 10 != 1 ? endings[number % 10] : "th");
}

static const char *
aggregate_in_words(QueryContext *context, const Formula *aggregate)
{
    static const char *const words[] = { "number of", "number of different", "total", "average", "lowest",
                                         "highest" };
    Arena *arena = context->arena;
    const Formula *argument = formula_arg(aggregate, 0);
    if (argument == NULL)
        return aggregate->entity.table != NULL
                   ? arena_printf(arena, "number of %s", plural_of(arena, aggregate->entity.table->name))
                   : "number";
    const char *of = formula_in_words(context, argument);
    gboolean is_time =
        argument->op == OP_TIME ||
        (argument->op == OP_COLUMN && profile_of(context->registry, argument->column)->dates != DATES_NONE);
    if (aggregate->op <= OP_COUNT_DISTINCT) {
        gboolean is_of_other = aggregate->entity.table != NULL && argument->op == OP_ROW &&
                               argument->entity.table != aggregate->entity.table;
        return arena_printf(arena, "%s %s%s%s", words[aggregate->op - OP_COUNT], plural_of(arena, of),
                            is_of_other ? " with " : "",
                            is_of_other ? plural_of(arena, aggregate->entity.table->name) : "");
    }
    const char *word = aggregate->op == OP_NTH ? ordinal(arena, aggregate->count)
                       : aggregate->op == OP_PERCENTILE && aggregate->count == 50 ? "median"
                       : aggregate->op == OP_PERCENTILE
                           ? arena_printf(arena, "%s percentile%s", ordinal(arena, aggregate->count),
                                          *of != '\0' ? " of" : "")
                       : is_time && aggregate->op >= OP_MINIMUM
                           ? (aggregate->op == OP_MINIMUM ? "earliest" : "latest")
                           : words[aggregate->op - OP_COUNT];
    return g_str_equal(word, of) ? arena_printf(arena, "sum of %s", of)
                                 : arena_printf(arena, *of != '\0' ? "%s %s" : "%s%s", word, of);
}

const char *
period_in_phrase(Arena *arena, const Period *period)
{
    const char *words = arena_take(arena, period_in_words(period));
    static const char *const bare[] = {
        "this ", "last ", "next ", "today", "yesterday", "tomorrow", "from "
    };
    gboolean stands_alone = period->side != SIDE_WITHIN || g_str_has_suffix(words, " ago");
    for (gsize i = 0; i < G_N_ELEMENTS(bare); i++)
        stands_alone |= g_str_has_prefix(words, bare[i]);
    if (period->side == SIDE_WITHIN && !period->to_date && strstr(words, " to ") != NULL &&
        !g_str_has_prefix(words, "from "))
        return arena_printf(arena, "from %s", words);
    return stands_alone
               ? words
               : arena_printf(arena, "%s %s",
                              period->unit == UNIT_DAY && period->count == 1 && period->kind != PERIOD_ROLLING
                                  ? "on"
                                  : "in",
                              words);
}

/* " via manager", or " via orders" for a key whose name says no more than where it leads. */
static const char *
way_in_words(Arena *arena, const ForeignKey *key)
{
    const char *role = entity_name(arena, (Entity){ key->to, list_append(arena, (List){ 0 }, key) });
    gboolean is_plain = g_str_equal(role, entity_name(arena, (Entity){ key->to }));
    return arena_printf(arena, " via %s", is_plain ? plural_of(arena, key->from->name) : role);
}

/* "Order is late" for the term "late order", but "account counts as customer". */
static const char *
term_in_words(Arena *arena, const Formula *term, gboolean negated)
{
    const char *noun = entity_name(arena, term->entity);
    const char *name = term->term->name;
    const char *space = strrchr(name, ' ');
    if (space != NULL && name_ends_in(noun, space + 1) && strchr(name, ' ') == space)
        return arena_printf(arena, "%s is %s%.*s", noun, negated ? "not " : "", (int)(space - name), name);
    return arena_printf(arena, "%s %s as %s", noun, negated ? "does not count" : "counts", name);
}

static const char *
test_in_words(QueryContext *context, const Formula *test, gboolean negated)
{
    static const char *const verbs[][2] = {
        { "is", "is not" },
        { "is under", "is not under" },
        { "is at most", "is not at most" },
        { "is over", "is not over" },
        { "is at least", "is not at least" },
        { "is between", "is not between" },
        { "is", "is not" },
        { "contains", "does not contain" },
        { "starts with", "does not start with" },
        { "ends with", "does not end with" },
        { "includes", "does not include" },
        { "is missing", "is not missing" },
        { "is true", "is not true" },
        { "is", "is not" },
    };
    Arena *arena = context->arena;
    const Formula *first = formula_arg(test, 0);
    if (test->op == OP_EXISTS) {
        const char *rows = plural_of(arena, test->related.table->name);
        const char *role = test->related.via.len > 0 ? way_in_words(arena, test->related.via.pdata[0]) : "";
        return arena_printf(arena, "there are %s%s%s%s%s", negated ? "no " : "", rows, role,
                            first == NULL                          ? ""
                            : formula_find(first, OP_TERM) != NULL ? " where "
                                                                   : " whose ",
                            first != NULL ? formula_in_words(context, first) : "");
    }
    if (test->op == OP_TERM)
        return term_in_words(arena, test, negated);
    if (test->op < OP_EQUAL || test->op > OP_DURING)
        return arena_printf(arena, "it is %s%s", negated ? "not " : "", formula_in_words(context, test));
    const char *flag =
        test->op == OP_IS_TRUE && first->op == OP_COLUMN ? column_name(context, first->column) : "";
    if (g_str_has_prefix(flag, "is "))
        return arena_printf(arena, "%s is %s%s", entity_name(arena, first->entity), negated ? "not " : "",
                            flag + strlen("is "));
    const char *rest = test->op == OP_DURING ? period_in_phrase(arena, &test->period)
                                             : formulas_in_words(context, list_without(arena, test->args, 0),
                                                                 test->op == OP_BETWEEN ? " and " : " or ");
    const char *verb = verbs[test->op - OP_EQUAL][negated];
    gboolean is_among = test->op == OP_IN && formula_arg(test, 1)->op == OP_QUERY;
    return arena_printf(arena, "%s %s%s%s", formula_in_words(context, first), verb,
                        is_among        ? " among "
                        : *rest != '\0' ? " "
                                        : "",
                        rest);
}

static const char *
condition_in_words(QueryContext *context, const Formula *condition)
{
    Arena *arena = context->arena;
    const Formula *first = formula_arg(condition, 0);
    if (condition->op == OP_NOT && first->op >= OP_NOT)
        return arena_printf(arena, "not (%s)", formula_in_words(context, first));
    if (condition->op < OP_AND)
        return test_in_words(context, condition->op == OP_NOT ? first : condition, condition->op == OP_NOT);
    const char *words = NULL;
    FOR_EACH (const Formula, part, &condition->args) {
        const char *own = formula_in_words(context, part);
        /* Without them, what follows might be said of the related rows too. */
        gboolean is_open = part != formula_arg(condition, condition->args.len - 1) &&
                           formula_find(part, OP_EXISTS) != NULL &&
                           formula_find(part, OP_EXISTS)->args.len > 0;
        own = (part->op >= OP_AND && part->op != condition->op) || is_open ? arena_printf(arena, "(%s)", own)
                                                                           : own;
        words = words == NULL
                    ? own
                    : arena_printf(arena, "%s %s %s", words, condition->op == OP_AND ? "and" : "or", own);
    }
    return words;
}

static const char *
bands_in_words(QueryContext *context, const Formula *bucket)
{
    const char *words =
        arena_printf(context->arena, "%s band:", formula_in_words(context, formula_arg(bucket, 0)));
    for (guint band = 0; band < bucket->args.len; band++)
        words = arena_printf(context->arena, "%s%s %s", words, band > 0 ? "," : "",
                             band_name(context->arena, bucket, band));
    return words;
}

/* Those whose words are their arguments' with a few of their own. */
static const char *
compound_in_words(QueryContext *context, const Formula *formula)
{
    static const char *const forms[OP_OR + 1][3] = {
        [OP_ADD] = { "", " plus ", "" },
        [OP_SUBTRACT] = { "", " minus ", "" },
        [OP_MULTIPLY] = { "", " times ", "" },
        [OP_DIVIDE] = { "", " divided by ", "" },
        [OP_PERCENT_OF] = { "", " as a percentage of ", "" },
        [OP_BIN] = { "", " in bands of ", "" },
        [OP_WHERE] = { "", " (where ", ")" },
        [OP_TIMED] = { "", " (going by ", ")" },
        [OP_EARLIER] = { "earlier ", "", "" },
        [OP_CHANGE] = { "change in ", "", "" },
        [OP_GROWTH] = { "percent change in ", "", "" },
        [OP_SHARE] = { "share of ", " within each ", "" },
        [OP_RUNNING_TOTAL] = { "running total of ", "", "" },
    };
    const char *const *form = forms[formula->op];
    const Formula *second = formula_arg(formula, 1);
    if (form[0] == NULL)
        return formula->args.len > 0 ? formulas_in_words(context, formula->args, " and ") : "";
    return arena_printf(
        context->arena, "%s%s%s%s%s", form[0], formula_in_words(context, formula_arg(formula, 0)),
        second != NULL ? form[1] : "",
        second != NULL ? formulas_in_words(context, list_without(context->arena, formula->args, 0), " and ")
                       : "",
        form[2]);
}

const char *
formula_in_words(QueryContext *context, const Formula *formula)
{
    static const char *const parts[] = { "hour of day",   "day of week",     "day of month",
                                         "month of year", "quarter of year", "year" };
    Arena *arena = context->arena;
    const Formula *first = formula_arg(formula, 0);
    if (op_is_aggregate(formula->op))
        return aggregate_in_words(context, formula);
    if (formula->op >= OP_EQUAL || (formula->op == OP_TERM && formula_is_condition(formula)))
        return condition_in_words(context, formula);
    switch (formula->op) {
    case OP_NUMBER:
        return formula->text;
    case OP_TEXT:
        return arena_printf(arena, "“%s”", formula->text);
    case OP_TODAY:
        return "today";
    case OP_TIME:
        return "date";
    case OP_COLUMN:
        return column_in_words(context, formula);
    case OP_ROW:
        return entity_name(arena, formula->entity);
    case OP_TERM:
        return formula->term->name;
    case OP_QUERY:
        return arena_printf(arena, "(%s)", query_in_words(context, formula->query));
    case OP_ROLLUP:
        return arena_printf(arena, "%s’s %s", entity_name(arena, formula->entity),
                            formula_in_words(context, first));
    case OP_GRAIN:
    case OP_PART:
        return arena_printf(arena, "%s%s%s%s", formula->period.fiscal ? "fiscal " : "",
                            formula->op == OP_PART ? parts[formula->part] : time_unit_names[formula->unit],
                            first->op != OP_TIME ? " of " : "",
                            first->op != OP_TIME ? formula_in_words(context, first) : "");
    case OP_DURATION:
        return arena_printf(arena, "%ss between %s", time_unit_names[formula->unit],
                            formulas_in_words(context, formula->args, " and "));
    case OP_BUCKET:
        return bands_in_words(context, formula);
    case OP_MOVING_AVERAGE:
        return arena_printf(arena, "moving average of %s over %d periods", formula_in_words(context, first),
                            formula->count);
    default:
        return compound_in_words(context, formula);
    }
}
