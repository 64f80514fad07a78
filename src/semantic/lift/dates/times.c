/* Knows a grain, a part or a duration by what its expression gives for sample times. */
#include <math.h>

#include "base/array.h"
#include "semantic/lift/dates/scalar.h"

#define STEPS_A_TRIAL 20

const Column *
time_source(const LiftBlock *block, const Formula *formula)
{
    const Query *query = formula->op == OP_RESULT ? &block->root->lifted->query : formula->query;
    while (formula->op == OP_MINIMUM || formula->op == OP_MAXIMUM || formula->op == OP_WHERE ||
           formula->op == OP_ROLLUP || query != NULL) {
        formula = query != NULL ? list_at(query_outputs(block->arena, query), formula->count)
                                : formula_arg(formula, 0);
        query = formula->op == OP_RESULT && query != NULL ? query->from : formula->query;
    }
    gboolean has_dates = formula->op == OP_COLUMN &&
                         profile_of(block->lifter->context->registry, formula->column)->dates != DATES_NONE;
    return has_dates ? formula->column : NULL;
}

gboolean
value_is_time(const LiftBlock *block, const Formula *value)
{
    const Column *column = time_source(block, value);
    return value->op == OP_GRAIN || value->op == OP_TODAY ||
           (column != NULL && profile_of(block->lifter->context->registry, column)->dates != DATES_YEAR);
}

static const Formula *
grain_of(Arena *arena, const Formula *time, TimeUnit unit)
{
    return formula_new(arena, (Formula){ OP_GRAIN, list_append(arena, (List){ 0 }, time), .unit = unit });
}

/* What an OP_GRAIN or an OP_PART gives for a time. Any other formula stands for the time itself. */
static Scalar
meant_value(const Formula *guess, Scalar time)
{
    if (guess->op == OP_PART)
        return time_field(time, guess->part == PART_WEEKDAY ? "isodow" : date_part_names[guess->part]);
    return guess->op == OP_GRAIN
               ? scalar_time(seconds_of_day(day_start_of(day_of_seconds(time.number), guess->unit)), TRUE)
               : time;
}

/* Whether the values fall into the same groups as those of the guess. Says too how else they are alike. */
static gboolean
groups_alike(const DateProgram *program, const Scalar *values, const Formula *guess, LiftedColumn *column)
{
    double meant[SAMPLE_TIME_COUNT];
    column->is_respelt = column->is_resorted = FALSE;
    for (guint i = 0; i < SAMPLE_TIME_COUNT; i++) {
        meant[i] = meant_value(guess, scalar_time(sample_time(i), date_program_has_date(program, 0))).number;
        Scalar own = guess->op == OP_PART ? scalar_to_number(values[i]) : scalar_to_time(values[i]);
        column->is_respelt |= own.kind == SCALAR_UNKNOWN || own.number != meant[i];
        for (guint j = 0; j < i; j++) {
            int order = 0;
            if (!scalar_compare(program->block->lifter->dialect, values[i], values[j], &order) ||
                (order == 0) != (meant[i] == meant[j]))
                return FALSE;
            column->is_resorted |= (order > 0) != (meant[i] > meant[j]);
        }
    }
    return TRUE;
}

static const Formula *
find_grain_or_part(const DateProgram *program, const DateStep *step, gboolean may_respell,
                   LiftedColumn *column)
{
    Arena *arena = program->block->arena;
    const Formula *time = program->times[0];
    Scalar values[SAMPLE_TIME_COUNT];
    for (guint i = 0; i < SAMPLE_TIME_COUNT; i++)
        values[i] = date_program_run(program, step, &(DateInput){ 0, { sample_time(i) } });
    /* As a value, a grain longer than a week is text to a query, not its first day. */
    List guesses = may_respell ? (List){ 0 } : list_append(arena, (List){ 0 }, time);
    for (TimeUnit unit = UNIT_DAY; unit <= (may_respell ? UNIT_YEAR : UNIT_WEEK); unit++)
        guesses = list_append(arena, guesses, grain_of(arena, time, unit));
    for (DatePart part = PART_HOUR; part <= PART_YEAR; part++)
        guesses = list_append(
            arena, guesses,
            formula_new(arena, (Formula){ OP_PART, list_append(arena, (List){ 0 }, time), .part = part }));
    guesses = list_append(arena, guesses, time);
    FOR_EACH (const Formula, guess, &guesses) {
        if (groups_alike(program, values, guess, column) && (may_respell || !column->is_respelt))
            return guess;
    }
    return NULL;
}

/* Whether the expression is the time from the first of `ends` to the second, as a query counts it. */
static gboolean
is_duration(const DateProgram *program, const DateStep *step, gboolean reverses, TimeUnit unit,
            gboolean counts_days)
{
    for (guint i = 0; i < SAMPLE_TIME_COUNT; i++) {
        double ends[] = { sample_time(i), sample_time((7 * i + 2 + i / 2) % SAMPLE_TIME_COUNT) };
        Scalar value = date_program_run(program, step, &(DateInput){ ends[1], { ends[0], ends[1] } });
        double seconds = scalar_time(ends[1], counts_days).number - scalar_time(ends[0], counts_days).number;
        if (value.kind != SCALAR_NUMBER ||
            fabs(value.number * (double)time_unit_seconds(unit) - (reverses ? -seconds : seconds)) > 0.01)
            return FALSE;
    }
    return TRUE;
}

static const Formula *
find_duration(const DateProgram *program, const DateStep *step)
{
    Arena *arena = program->block->arena;
    gboolean ends_today = program->time_count == 1;
    const Formula *ends[] = { program->times[0],
                              ends_today ? formula_new(arena, (Formula){ OP_TODAY }) : program->times[1] };
    gboolean has_date = ends_today || date_program_has_date(program, 0) || date_program_has_date(program, 1);
    for (guint guess = 0; guess < 4 * (UNIT_WEEK + 1); guess++) {
        gboolean reverses = guess % 2 == 1;
        gboolean counts_days = guess / 2 % 2 == 1;
        TimeUnit unit = guess / 4;
        if ((has_date && !counts_days) || !is_duration(program, step, reverses, unit, counts_days))
            continue;
        const Formula *from =
            counts_days && !has_date ? grain_of(arena, ends[reverses], UNIT_DAY) : ends[reverses];
        Formula duration = *formula_op(arena, OP_DURATION, from, ends[!reverses]);
        duration.unit = unit;
        return formula_new(arena, duration);
    }
    return NULL;
}

static gboolean
is_within_year(const LiftBlock *block, const Formula *time)
{
    List conjuncts = formula_conjuncts(block->arena, block->filter);
    FOR_EACH (const Formula, test, &conjuncts) {
        gboolean is_within = test->op == OP_DURING && formula_equal(formula_arg(test, 0), time);
        for (guint i = 0; is_within && i < TRIAL_DAY_COUNT; i++) {
            Clock then = block->lifter->context->clock;
            then.today = trial_day(&then, i);
            DayRange days = period_days(&test->period, &then);
            is_within = days.from != 0 && days.until != 0 && day_year(days.from) == day_year(days.until - 1);
        }
        if (is_within)
            return TRUE;
    }
    return FALSE;
}

/* A year and a month's number are the month, and so is the number alone within one year. */
static const Formula *
join_year_and_part(const LiftBlock *block, const Formula *found, LiftedColumn *column)
{
    Arena *arena = block->arena;
    const Formula *time = formula_arg(found, 0);
    gboolean is_year = found->op == OP_GRAIN && found->unit == UNIT_YEAR;
    const Formula *part = found->op == OP_PART ? found : NULL;
    FOR_EACH (const Formula, key, &block->first_keys) {
        if (is_year && key->op == OP_PART && key->part >= PART_MONTH &&
            formula_equal(formula_arg(key, 0), time))
            part = part == NULL || key->part < part->part ? key : part;
    }
    if (part == NULL || part->part < PART_MONTH || block->grouped == NULL ||
        !(formulas_find(block->first_keys, grain_of(arena, time, UNIT_YEAR)) >= 0 ||
          is_within_year(block, time)))
        return found;
    column->is_respelt = TRUE;
    column->is_partial = formulas_find(block->first_keys, grain_of(arena, time, UNIT_YEAR)) >= 0;
    return grain_of(arena, time, part->part == PART_MONTH ? UNIT_MONTH : UNIT_QUARTER);
}

gboolean
lift_time(LiftBlock *block, Placed value, gboolean may_respell, LiftedColumn *column)
{
    DateProgram program = { block };
    const DateStep *step = scalar_function(value.expr) != NULL ? date_program_add(&program, value) : NULL;
    if (step == NULL || program.time_count == 0 || !block_take_steps(block, STEPS_A_TRIAL) ||
        profile_of(block->lifter->context->registry, program.columns[0])->dates == DATES_YEAR)
        return FALSE;
    LiftedColumn found = *column;
    guint ends = program.time_count + (program.reads_clock ? 1 : 0);
    const Formula *formula = ends == 1   ? find_grain_or_part(&program, step, may_respell, &found)
                             : ends == 2 ? find_duration(&program, step)
                                         : NULL;
    if (formula == NULL)
        return FALSE;
    /* A query shows months and weekdays by name, and any other time in its own way. */
    found.is_respelt |= may_respell && formula->op != OP_DURATION;
    if (may_respell && (formula->op == OP_GRAIN || formula->op == OP_PART))
        formula = join_year_and_part(block, formula, &found);
    found.formulas = list_append(block->arena, (List){ 0 }, formula);
    *column = found;
    return TRUE;
}
