#include "semantic/formula.h"

#include "base/array.h"
#include "semantic/query.h"

const Formula *
formula_new(Arena *arena, Formula fields)
{
    return arena_copy(arena, &fields);
}

const Formula *
formula_op(Arena *arena, Op op, const Formula *first, const Formula *second)
{
    gconstpointer both[] = { first, second };
    List args = { arena_memdup(arena, both, sizeof both), (first != NULL) + (second != NULL) };
    return formula_new(arena, (Formula){ op, args });
}

const Formula *
formula_column(Arena *arena, const Column *column)
{
    return formula_new(arena, (Formula){ OP_COLUMN, .entity = { column->table }, .column = column });
}

const Formula *
formula_row(Arena *arena, Entity entity)
{
    return formula_new(arena, (Formula){ OP_ROW, .entity = entity });
}

const Formula *
formula_number(Arena *arena, const char *text)
{
    return formula_new(arena, (Formula){ OP_NUMBER, .text = text });
}

const Formula *
formula_of_double(Arena *arena, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return formula_number(arena,
                          arena_printf(arena, "%s", g_ascii_formatd(text, sizeof text, "%.15g", number)));
}

double
formula_to_double(const Formula *number)
{
    return g_ascii_strtod(number->text, NULL);
}

const Formula *
formula_text(Arena *arena, const char *text)
{
    return formula_new(arena, (Formula){ OP_TEXT, .text = text });
}

const Formula *
formula_aggregate(Arena *arena, Op op, const Table *table, const Formula *argument)
{
    List args = argument != NULL ? list_append(arena, (List){ 0 }, argument) : (List){ 0 };
    return formula_new(arena, (Formula){ op, args, { table } });
}

const Formula *
formula_during(Arena *arena, const Formula *time, Period period)
{
    return formula_new(arena,
                       (Formula){ OP_DURING, list_append(arena, (List){ 0 }, time), .period = period });
}

static List
operands(Arena *arena, Op op, const Formula *formula)
{
    if (formula == NULL)
        return (List){ 0 };
    return formula->op == op ? formula->args : list_append(arena, (List){ 0 }, formula);
}

static const Formula *
connect(Arena *arena, Op op, const Formula *first, const Formula *second)
{
    if (first == NULL || second == NULL)
        return first != NULL ? first : second;
    List args = operands(arena, op, first);
    List more = operands(arena, op, second);
    FOR_EACH (const Formula, operand, &more) {
        if (formulas_find(args, operand) < 0)
            args = list_append(arena, args, operand);
    }
    return args.len == 1 ? first : formula_new(arena, (Formula){ op, args });
}

const Formula *
formula_and(Arena *arena, const Formula *first, const Formula *second)
{
    return connect(arena, OP_AND, first, second);
}

const Formula *
formula_or(Arena *arena, const Formula *first, const Formula *second)
{
    return connect(arena, OP_OR, first, second);
}

const Formula *
formula_where(Arena *arena, const Formula *measure, const Formula *condition)
{
    if (measure == NULL || condition == NULL)
        return measure;
    if (measure->op == OP_WHERE)
        return formula_op(arena, OP_WHERE, formula_arg(measure, 0),
                          formula_and(arena, formula_arg(measure, 1), condition));
    return formula_op(arena, OP_WHERE, measure, condition);
}

const Formula *
formula_not(Arena *arena, const Formula *condition)
{
    return condition->op == OP_NOT ? formula_arg(condition, 0) : formula_op(arena, OP_NOT, condition, NULL);
}

const Formula *
formula_with_args(Arena *arena, const Formula *formula, List args)
{
    Formula copy = *formula;
    copy.args = args;
    return formula_new(arena, copy);
}

List
formula_conjuncts(Arena *arena, const Formula *condition)
{
    if (condition == NULL || condition->op != OP_AND)
        return operands(arena, OP_AND, condition);
    List conjuncts = { 0 };
    FOR_EACH (const Formula, operand, &condition->args)
        conjuncts = list_concat(arena, conjuncts, formula_conjuncts(arena, operand));
    return conjuncts;
}

const Formula *
formula_all(Arena *arena, List conditions)
{
    const Formula *all = NULL;
    FOR_EACH (const Formula, condition, &conditions)
        all = formula_and(arena, all, condition);
    return all;
}

gboolean
entity_equal(Entity a, Entity b)
{
    return a.table == b.table && a.via.len == b.via.len &&
           (a.via.len == 0 || memcmp(a.via.pdata, b.via.pdata, a.via.len * sizeof(gpointer)) == 0);
}

gboolean
formulas_equal(List a, List b)
{
    gboolean equal = a.len == b.len;
    for (guint i = 0; equal && i < a.len; i++)
        equal = formula_equal(a.pdata[i], b.pdata[i]);
    return equal;
}

gboolean
formula_equal(const Formula *a, const Formula *b)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    return a->op == b->op && a->column == b->column && a->as_stored == b->as_stored && a->term == b->term &&
           a->unit == b->unit && a->part == b->part && a->count == b->count && a->measure == b->measure &&
           a->span == b->span && g_strcmp0(a->text, b->text) == 0 &&
           memcmp(&a->period, &b->period, sizeof a->period) == 0 && entity_equal(a->entity, b->entity) &&
           entity_equal(a->related, b->related) && query_equal(a->query, b->query) &&
           formulas_equal(a->args, b->args);
}

int
formulas_find(List formulas, const Formula *formula)
{
    for (guint i = 0; i < formulas.len; i++) {
        if (formula_equal(formulas.pdata[i], formula))
            return (int)i;
    }
    return -1;
}

gboolean
formula_is_aggregated(const Formula *formula)
{
    if (formula->op == OP_TERM)
        return formula->term->kind == TERM_METRIC || formula->term->kind == TERM_FRAGMENT;
    if (formula->op == OP_ROLLUP || formula->op == OP_EXISTS)
        return FALSE;
    gboolean aggregated = op_is_aggregate(formula->op);
    FOR_EACH (const Formula, arg, &formula->args)
        aggregated = aggregated || formula_is_aggregated(arg);
    return aggregated;
}

gboolean
formula_is_condition(const Formula *formula)
{
    return formula->op >= OP_EQUAL || (formula->op == OP_TERM && (formula->term->kind == TERM_CONDITION ||
                                                                  formula->term->kind == TERM_FRAGMENT));
}

const Formula *
formula_find(const Formula *formula, Op op)
{
    if (formula == NULL || formula->op == op)
        return formula;
    const Formula *found = NULL;
    for (guint i = 0; found == NULL && i < formula->args.len; i++)
        found = formula_find(formula_arg(formula, i), op);
    return found;
}

gboolean
formula_names_column(const Formula *formula, const Column *column)
{
    gboolean names =
        formula->column == column || (formula->op == OP_TERM && array_has(formula->term->columns, column));
    FOR_EACH (const Formula, arg, &formula->args)
        names = names || formula_names_column(arg, column);
    return names;
}
