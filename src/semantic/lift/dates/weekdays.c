/* Lifts a test of the weekday, however the SQL numbers or names the days. */
#include "semantic/lift/dates/scalar.h"

typedef enum { MATCH_UNKNOWN, MATCH_NO, MATCH_YES } ListMatch;

/* Whether the first step equals one of the others at that time. */
static ListMatch
match_list(const DateProgram *program, List steps, double time)
{
    const Dialect *dialect = program->block->lifter->dialect;
    DateInput input = { 0, { time } };
    Scalar value = date_program_run(program, steps.pdata[0], &input);
    gboolean listed = FALSE;
    for (guint i = 1; i < steps.len; i++) {
        Scalar choice = date_program_run(program, steps.pdata[i], &input);
        int order = 0;
        if (!scalar_compare(dialect, value, choice, &order) ||
            (!dialect->enforces_types && value.kind != choice.kind))
            return MATCH_UNKNOWN;
        listed |= order == 0;
    }
    return listed ? MATCH_YES : MATCH_NO;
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
    ListMatch listed[G_DATE_SUNDAY + 1] = { MATCH_UNKNOWN };
    for (guint i = 0; i < SAMPLE_TIME_COUNT; i++) {
        int weekday = (int)time_field(scalar_time(sample_time(i), FALSE), "isodow").number;
        ListMatch own = match_list(&program, steps, sample_time(i));
        if (own == MATCH_UNKNOWN || (listed[weekday] != MATCH_UNKNOWN && listed[weekday] != own))
            return NULL;
        listed[weekday] = own;
    }
    List args = list_append(arena, (List){ 0 }, program.times[0]);
    args =
        list_append(arena, (List){ 0 }, formula_new(arena, (Formula){ OP_PART, args, .part = PART_WEEKDAY }));
    for (guint weekday = 1; weekday < G_N_ELEMENTS(listed); weekday++)
        args =
            listed[weekday] == MATCH_YES ? list_append(arena, args, formula_of_double(arena, weekday)) : args;
    return args.len > 1 ? formula_new(arena, (Formula){ args.len == 2 ? OP_EQUAL : OP_IN, args }) : NULL;
}
