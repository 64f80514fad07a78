/* Turns an expression of dates into steps that are quick to work out again and again. */
#include "base/array.h"
#include "catalog/dated_sql.h"
#include "semantic/lift/dates/scalar.h"

#define MAX_DATE_STEPS 100

struct DateStep {
    const Expr *expr;
    ScalarFunction function; /* or NULL for a constant or a time */
    List args;               /* DateStep */
    Scalar constant;
    const char *stale; /* a constant's SQL, if it is a date that the question's words move */
    int time;          /* its index in the program; or -1 */
};

static DatedSql
dated_literal(const Lifter *lifter, const char *sql)
{
    return (DatedSql){ lifter->dialect, sql, lifter->words, lifter->context->clock };
}

static const char *
stale_sql(const Lifter *lifter, const Expr *literal)
{
    if (lifter->words == NULL || literal->last == NULL)
        return NULL;
    g_autoptr(GString) sql = g_string_new(NULL);
    expr_append_source(sql, literal);
    DatedSql dated = dated_literal(lifter, sql->str);
    return dated_sql_goes_stale(&dated) ? arena_printf(lifter->arena, "%s", sql->str) : NULL;
}

gboolean
literal_goes_stale(const LiftBlock *block, const Expr *literal)
{
    return stale_sql(block->lifter, literal) != NULL;
}

static Scalar
constant_of(const Expr *literal, const char *text)
{
    return literal->kind == EXPR_NUMBER ? scalar_to_number(scalar_text(text)) : scalar_text(text);
}

/* What the question's words would have made the constant on another day. */
static Scalar
moved_constant(const Lifter *lifter, const DateStep *step, Day today)
{
    DatedSql dated = dated_literal(lifter, step->stale);
    Clock then = dated.clock;
    then.today = today;
    g_autofree char *moved = dated_sql_move(&dated, &then);
    const char *written = strstr(step->stale, step->expr->text);
    if (moved == NULL || written == NULL || strlen(moved) != strlen(step->stale))
        return (Scalar){ 0 };
    g_autofree char *text = g_strndup(moved + (written - step->stale), strlen(step->expr->text));
    return constant_of(step->expr, text);
}

static int
add_time(DateProgram *program, Placed value)
{
    if (value.column != NULL &&
        profile_of(program->block->lifter->context->registry, value.column)->dates == DATES_NONE)
        return -1;
    /* If it is no time, the caller will lift it in another way. */
    Lifter *lifter = program->block->lifter;
    const char *refusal = lifter->refusal;
    LiftBlock trial = *program->block;
    const Formula *time = lift_value(&trial, value);
    const Column *column = lifter->refusal == NULL ? time_source(&trial, time) : NULL;
    lifter->refusal = refusal;
    guint index = 0;
    while (index < program->time_count && !formula_equal(program->times[index], time))
        index++;
    if (column == NULL || index == G_N_ELEMENTS(program->times))
        return -1;
    program->times[index] = time;
    program->columns[index] = column;
    program->time_count = MAX(program->time_count, index + 1);
    return (int)index;
}

static const DateStep *
add_step(DateProgram *program, Placed value, guint *count)
{
    LiftBlock *block = program->block;
    const Expr *expr = value.expr;
    DateStep step = { expr, .time = -1 };
    if (++*count > MAX_DATE_STEPS || (expr == NULL && value.origin == NULL))
        return NULL;
    if (expr == NULL || ((expr_is(expr, "min") || expr_is(expr, "max")) && expr_is_aggregate(expr))) {
        step.time = add_time(program, value);
        return step.time >= 0 ? arena_copy(block->arena, &step) : NULL;
    }
    step.function = scalar_function(expr);
    if (expr->kind == EXPR_STRING || expr->kind == EXPR_NUMBER || expr->kind == EXPR_NAME) {
        step.constant = constant_of(expr, expr->text);
        step.stale = expr->kind != EXPR_NAME ? stale_sql(block->lifter, expr) : NULL;
        program->reads_clock |= step.stale != NULL || g_ascii_strcasecmp(expr->text, "now") == 0;
        return arena_copy(block->arena, &step);
    }
    if (step.function == NULL || expr->args->len > MAX_SCALAR_ARGS)
        return NULL;
    program->reads_clock |= expr->args->len == (guint)expr_is(expr, "strftime");
    for (guint i = 0; i < expr->args->len; i++) {
        const DateStep *arg = add_step(program, placed_arg(value, i), count);
        if (arg == NULL)
            return NULL;
        step.args = list_append(block->arena, step.args, arg);
    }
    return arena_copy(block->arena, &step);
}

const DateStep *
date_program_add(DateProgram *program, Placed value)
{
    return add_step(program, value, &(guint){ 0 });
}

gboolean
date_program_has_date(const DateProgram *program, guint index)
{
    const Profile *profile = profile_of(program->block->lifter->context->registry, program->columns[index]);
    return profile->type == TYPE_DATE || profile->dates == DATES_YEAR;
}

/* The time as its column would hold it. */
static Scalar
stored_time(const DateProgram *program, guint index, double seconds)
{
    const Column *column = program->columns[index];
    Scalar time = scalar_time(seconds, date_program_has_date(program, index));
    Scalar stored = time;
    switch (profile_of(program->block->lifter->context->registry, column)->dates) {
    case DATES_DIGITS:
        stored = scalar_to_number(time_format(time, "%Y%m%d", FALSE));
        break;
    case DATES_YEAR:
        stored = time_field(time, "year");
        break;
    case DATES_OFFSET_TEXT:
        return time_format(time, "%Y-%m-%dT%H:%M:%SZ", FALSE);
    case DATES_EPOCH_SECONDS:
        stored = scalar_number(seconds, TRUE);
        break;
    case DATES_EPOCH_MILLISECONDS:
        stored = scalar_number(seconds * 1000, TRUE);
        break;
    default:
        break;
    }
    return column->type == TYPE_TEXT ? scalar_to_text(stored) : stored;
}

Scalar
date_program_run(const DateProgram *program, const DateStep *step, const DateInput *input)
{
    const Lifter *lifter = program->block->lifter;
    if (step->time >= 0)
        return stored_time(program, step->time, input->times[step->time]);
    Scalar constant =
        step->stale != NULL ? moved_constant(lifter, step, day_of_seconds(input->now)) : step->constant;
    if (step->function == NULL)
        return constant;
    ScalarCall call = { lifter->dialect, step->expr, scalar_time(input->now, FALSE) };
    if (step->expr->kind == EXPR_STRING)
        call.args[call.count++] = constant;
    FOR_EACH (const DateStep, arg, &step->args) {
        call.args[call.count] = date_program_run(program, arg, input);
        if (call.args[call.count++].kind == SCALAR_UNKNOWN)
            return (Scalar){ 0 };
    }
    return step->function(&call);
}

gboolean
date_step_is_time(const DateStep *step)
{
    return step->time >= 0;
}

gboolean
date_step_reads_time(const DateStep *step)
{
    gboolean reads = date_step_is_time(step);
    FOR_EACH (const DateStep, arg, &step->args)
        reads = reads || date_step_reads_time(arg);
    return reads;
}
