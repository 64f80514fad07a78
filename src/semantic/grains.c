/* Compiles what times are grouped by: a grain such as the month, or a part such as the weekday. */
#include "semantic/compiler.h"

#define DAYS_BEFORE_FIRST_MONDAY 4 /* after 1970-01-01 */

static gboolean
holds_years(Scope *scope, const Formula *time)
{
    const Formula *column = scope_plain_column(scope, time);
    return column != NULL &&
           profile_of(scope->compiler->context->registry, column->column)->dates == DATES_YEAR;
}

static Expr *
shifted(const Compiler *compiler, Expr *time, TimeUnit unit, int count)
{
    const DialectDates *dates = &compiler->dialect->dates;
    if (count == 0)
        return time;
    int steps = time_unit_months(unit) > 0 ? time_unit_months(unit) : unit == UNIT_WEEK ? 7 : 1;
    return sql_template(compiler->tree, time_unit_months(unit) > 0 ? dates->add_months : dates->add_days,
                        time, sql_integer(compiler->tree, (gint64)count * steps), NULL);
}

/* A comparison moves only the time of the query's own grain, and no other, such as a signup date. */
static Baseline
shift_of(const Scope *scope, const Formula *time)
{
    const Formula *grain = query_grain(scope->query);
    return grain != NULL && formula_equal(formula_arg(grain, 0), time) ? scope->shift : (Baseline){ 0 };
}

static gboolean
is_fiscal(const Scope *scope, const Formula *grain)
{
    return grain->period.fiscal && grain->unit >= UNIT_QUARTER &&
           scope->compiler->context->clock.fiscal_start > 1;
}

/* A fiscal year is named after the year in which it ends, so moving its dates forward makes it that year. */
static Expr *
grain_time(Scope *scope, const Formula *grain)
{
    Compiler *compiler = scope->compiler;
    Baseline shift = shift_of(scope, formula_arg(grain, 0));
    Expr *time = shifted(compiler, compile_time(scope, formula_arg(grain, 0)), shift.unit, shift.count);
    return is_fiscal(scope, grain)
               ? shifted(compiler, time, UNIT_MONTH, 13 - compiler->context->clock.fiscal_start)
               : time;
}

static Expr *
stored_year(Scope *scope, const Formula *time)
{
    SqlTree *tree = scope->compiler->tree;
    Baseline shift = shift_of(scope, time);
    int years = shift.count * time_unit_months(shift.unit) / 12;
    Expr *year = compile_unscaled(scope, scope_plain_column(scope, time));
    return years != 0 ? sql_operator(tree, "+", year, sql_integer(tree, years), NULL) : year;
}

Expr *
compile_grain(Scope *scope, const Formula *grain)
{
    Compiler *compiler = scope->compiler;
    if (grain->unit == UNIT_YEAR && holds_years(scope, formula_arg(grain, 0)))
        return stored_year(scope, formula_arg(grain, 0));
    SqlTree *tree = compiler->tree;
    const DialectDates *dates = &compiler->dialect->dates;
    Expr *time = grain_time(scope, grain);
    if (*dates->start == '\0' || grain->unit <= UNIT_WEEK)
        return sql_template(tree, dates->labels[grain->unit], time, NULL);
    /* So the label is spelt once for each group, not for each row. */
    Expr *start =
        sql_template(tree, dates->start, time, sql_string(tree, time_unit_names[grain->unit]), NULL);
    Expr *label = sql_template(tree, dates->labels[grain->unit], start, NULL);
    label->group_key = start;
    return label;
}

Expr *
compile_date_part(Scope *scope, const Formula *part)
{
    Compiler *compiler = scope->compiler;
    if (part->part == PART_YEAR && holds_years(scope, formula_arg(part, 0)))
        return stored_year(scope, formula_arg(part, 0));
    if (part->part == PART_HOUR && scope_type(scope, formula_arg(part, 0)) == TYPE_DATE)
        return compiler_fail(compiler, "the time of day is not recorded");
    Baseline shift = shift_of(scope, formula_arg(part, 0));
    Expr *time = shifted(compiler, compile_time(scope, formula_arg(part, 0)), shift.unit, shift.count);
    return sql_template(compiler->tree, compiler->dialect->dates.parts[part->part], time, NULL);
}

Expr *
compile_grain_number(Scope *scope, const Formula *grain)
{
    Compiler *compiler = scope->compiler;
    SqlTree *tree = compiler->tree;
    const DialectDates *dates = &compiler->dialect->dates;
    if (holds_years(scope, formula_arg(grain, 0)))
        return compile_grain(scope, grain);
    Expr *time = grain_time(scope, grain);
    if (grain->unit <= UNIT_WEEK) {
        Expr *day = sql_template(tree, dates->day_number, time, NULL);
        Expr *since_monday = sql_operator(tree, "-", day, sql_integer(tree, DAYS_BEFORE_FIRST_MONDAY), NULL);
        return grain->unit == UNIT_DAY
                   ? day
                   : sql_call(tree, "floor", compile_quotient(compiler, since_monday, sql_integer(tree, 7)),
                              NULL);
    }
    Expr *year = sql_template(tree, dates->parts[PART_YEAR], time, NULL);
    if (grain->unit == UNIT_YEAR)
        return year;
    Expr *part =
        sql_template(tree, dates->parts[grain->unit == UNIT_MONTH ? PART_MONTH : PART_QUARTER], time, NULL);
    return sql_operator(
        tree, "+", sql_operator(tree, "*", year, sql_integer(tree, 12 / time_unit_months(grain->unit)), NULL),
        part, NULL);
}
