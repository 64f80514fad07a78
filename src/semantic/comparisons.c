/* Compiles comparisons. Beside literals a column stays bare if it can, and they are converted instead. */
#include "base/array.h"
#include "base/text.h"
#include "english/numbers.h"
#include "semantic/compiler.h"
#include "semantic/headings.h"

static gboolean
is_time(ValueType type)
{
    return type == TYPE_DATE || type == TYPE_TIMESTAMP;
}

/* The day that the formula is, or 0. */
static Day
day_named(const Scope *scope, const Formula *formula)
{
    if (formula->op == OP_TODAY)
        return scope->compiler->context->clock.today;
    return formula->op == OP_TEXT && strlen(formula->text) + 1 == DAY_TEXT_SIZE ? day_parse(formula->text)
                                                                                : 0;
}

/* A time is compared with a day as the whole of that day. NULL if this is no such comparison. */
static Expr *
compare_with_days(Scope *scope, const Formula *test)
{
    const Formula *time = formula_arg(test, 0);
    gboolean are_days = is_time(scope_type(scope, time));
    for (guint i = 1; i < test->args.len; i++)
        are_days = are_days && day_named(scope, formula_arg(test, i)) != 0;
    if (!are_days)
        return NULL;
    if (test->op == OP_BETWEEN)
        return compile_during(
            scope, time,
            (DayRange){ day_named(scope, formula_arg(test, 1)), day_named(scope, formula_arg(test, 2)) + 1 });
    Expr *any = NULL;
    for (guint i = 1; i < test->args.len; i++) {
        Day day = day_named(scope, formula_arg(test, i));
        const DayRange ranges[] = {
            { day, day + 1 }, { 0, day }, { 0, day + 1 }, { day + 1, 0 }, { day, 0 }
        };
        DayRange days = ranges[test->op == OP_IN ? 0 : test->op - OP_EQUAL];
        any = sql_or(scope->compiler->tree, any, compile_during(scope, time, days));
    }
    return any;
}

/* MySQL would take any text for the number 0, and SQLite sorts all text after all numbers. */
static void
check_literal(Scope *scope, const Formula *value, const Formula *literal)
{
    ValueType type = scope_type(scope, value);
    const Formula *column = scope_source_column(scope, value);
    gboolean is_stored_text = column != NULL && column->column->type == TYPE_TEXT;
    if (value_type_is_number(type) && !is_stored_text && !text_is_number(literal->text))
        compiler_fail(scope->compiler, "%s is a number, but is compared with text",
                      formula_heading(scope->compiler->context, value));
    if (is_time(type) && day_parse(literal->text) == 0)
        compiler_fail(scope->compiler, "%s is a date, so compare it with one such as 2025-03-31",
                      formula_heading(scope->compiler->context, value));
}

static gboolean
is_literal(const Formula *formula)
{
    return formula->op == OP_NUMBER || formula->op == OP_TEXT;
}

/* Adds the operands if the test is of a column against literals, and else returns FALSE. */
static gboolean
add_bare_operands(Scope *scope, const Formula *test, Expr *comparison)
{
    Compiler *compiler = scope->compiler;
    const Formula *column = scope_plain_column(scope, formula_arg(test, 0));
    const Profile *profile = column != NULL ? profile_of(compiler->context->registry, column->column) : NULL;
    if (profile == NULL || (profile->dates != DATES_NONE && profile->dates != DATES_YEAR))
        return FALSE;
    gboolean are_numbers = scope_type(scope, column) != TYPE_TEXT;
    for (guint i = 1; i < test->args.len; i++) {
        const Formula *operand = formula_arg(test, i);
        if (!is_literal(operand) || (profile->scale > 1 && strpbrk(operand->text, "eE+") != NULL))
            return FALSE;
        are_numbers = are_numbers && text_is_number(operand->text) &&
                      (operand->op == OP_NUMBER || value_type_is_number(profile->type));
    }
    /* A blank equals nothing else, but would sort before all. */
    gboolean is_equality = test->op == OP_EQUAL || test->op == OP_IN;
    expr_add_arg(comparison, are_numbers   ? compile_unscaled(scope, column)
                             : is_equality ? scope_column(scope, column->entity, column->column, NULL)
                                           : compile_stored(scope, column));
    for (guint i = 1; i < test->args.len; i++) {
        const char *text = formula_arg(test, i)->text;
        expr_add_arg(comparison,
                     are_numbers ? sql_number(compiler->tree, number_times_ten(compiler->arena, text,
                                                                               profile->scale > 1 ? 2 : 0))
                                 : sql_value_of(compiler->tree, column->column, text));
    }
    return TRUE;
}

/* SQLite finds no computed number equal to a string, and no text equal to a number. */
static Expr *
compile_operand(Scope *scope, const Formula *test, const Formula *operand)
{
    SqlTree *tree = scope->compiler->tree;
    ValueType type = scope_type(scope, formula_arg(test, 0));
    if (operand->op == OP_QUERY && test->op == OP_IN && test->args.len == 2)
        return compile_subquery(scope, operand->query, TRUE);
    if (is_literal(operand) && type == TYPE_TEXT)
        return sql_string(tree, operand->text);
    if (is_literal(operand) && value_type_is_number(type) && text_is_number(operand->text))
        return sql_number(tree, operand->text);
    if (operand->op == OP_TEXT && is_time(type))
        return sql_typed_string(tree, operand->text, "timestamp");
    return compile_value(scope, operand);
}

Expr *
compile_comparison(Scope *scope, const Formula *test)
{
    static const char *const operators[] = { "=", "<", "<=", ">", ">=", "between", "in" };
    for (guint i = 1; i < test->args.len; i++) {
        if (is_literal(formula_arg(test, i)))
            check_literal(scope, formula_arg(test, 0), formula_arg(test, i));
    }
    Expr *comparison = compare_with_days(scope, test);
    if (comparison != NULL)
        return comparison;
    comparison = sql_operator(scope->compiler->tree, operators[test->op - OP_EQUAL], NULL);
    if (add_bare_operands(scope, test, comparison))
        return comparison;
    expr_add_arg(comparison, compile_value(scope, formula_arg(test, 0)));
    for (guint i = 1; i < test->args.len; i++)
        expr_add_arg(comparison, compile_operand(scope, test, formula_arg(test, i)));
    return comparison;
}
