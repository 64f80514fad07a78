/* Lifts a test of the weekday, however the SQL numbers or names the days. */
#include "semantic/lift/dates/scalar.h"

/* 1 or 0 for whether the first step equals one of the others at that time; -1 if that cannot be told. */
static int
is_listed(const DateProgram *program, List steps, double time)
{
    const Dialect *dialect = program->block->lifter->dialect;
    DateInput input = { 0, { time } };
    Scalar value = date_program_run(program, steps.pdata[0], &input);
    int listed = 0;
    for (guint i = 1; i < steps.len; i++) {
        Scalar choice = date_program_run(program, steps.pdata[i], &input);
        int order = 0;
        if (!scalar_compare(dialect, value, choice, &order) ||
            (!dialect->enforces_types && value.kind != choice.kind))
            return -1;
        listed |= order == 0;
    }
    return listed;
}

const Formula *
lift_weekdays(LiftBlock *block, Placed test)
{
    Arena *arena = block->arena;
    if (!placed_is(test, "in") && !placed_is(test, "=") && !placed_is(test, "<>"))
        return NULL;
    DateProgram program = { block };
    List steps = { 0 };
    for (guint i = 0; i == steps.len && i < test.expr->args->len; i++) {
        const DateStep *step = date_program_add(&program, placed_arg(test, i));
        steps = step != NULL ? list_append(arena, steps, step) : steps;
    }
    if (steps.len < test.expr->args->len || program.time_count != 1 || program.reads_clock)
        return NULL;
    int listed[8] = { 0 };
    for (guint i = 0; i < SAMPLE_TIME_COUNT; i++) {
        int weekday = (int)time_field(scalar_time(sample_time(i), FALSE), "isodow").number;
        int own = is_listed(&program, steps, sample_time(i)) + 1;
        if (own == 0 || (listed[weekday] != 0 && listed[weekday] != own))
            return NULL;
        listed[weekday] = own;
    }
    List args = list_append(arena, (List){ 0 }, program.times[0]);
    args =
        list_append(arena, (List){ 0 }, formula_new(arena, (Formula){ OP_PART, args, .part = PART_WEEKDAY }));
    for (guint weekday = 1; weekday < G_N_ELEMENTS(listed); weekday++)
        args = listed[weekday] == 2 ? list_append(arena, args, formula_of_double(arena, weekday)) : args;
    return args.len > 1 ? formula_new(arena, (Formula){ args.len == 2 ? OP_EQUAL : OP_IN, args }) : NULL;
}
