/* Finds the days that tests of a time keep, on each trial day, and from those their period. */
#include "base/array.h"
#include "base/text.h"
#include "semantic/lift/dates/scalar.h"

#define FIRST_YEAR 1100
#define LAST_YEAR 8900
#define NOON (12 * 3600)
#define LONGEST_SCAN 366
/* A search costs far more than lifting a value. */
#define STEPS_A_SEARCH 200

/* `value` compared with `bound`, which reads no time. */
typedef struct {
    const DateStep *value, *bound;
    gboolean below, equal, above; /* the outcomes that pass */
} TimeBound;

/* A comparison or a BETWEEN. */
typedef struct {
    const Placed *test;
    DateProgram program;
    TimeBound bounds[2];
    guint count;
} TimeTest;

/* In the order of `operators`, below. */
typedef enum { TEST_EQUAL, TEST_LESS, TEST_AT_MOST, TEST_GREATER, TEST_AT_LEAST, TEST_BETWEEN } TestKind;

static gboolean
read_test(LiftBlock *block, const Placed *test, TimeTest *read)
{
    static const char *const operators[] = { "=", "<", "<=", ">", ">=", "between", NULL };
    int op =
        placed_is_condition(*test) && !test->expr->negated ? text_choice(test->expr->text, operators) : -1;
    *read = (TimeTest){ test, { block }, .count = op == TEST_BETWEEN ? 2 : 1 };
    const DateStep *steps[3] = { 0 };
    for (guint i = 0; op >= 0 && i <= read->count; i++)
        op = (steps[i] = date_program_add(&read->program, placed_arg(*test, i))) != NULL ? op : -1;
    if (op < 0 || read->program.time_count != 1)
        return FALSE;
    for (guint i = 0; i < read->count; i++) {
        TestKind own = op != TEST_BETWEEN ? (TestKind)op : i == 0 ? TEST_AT_LEAST : TEST_AT_MOST;
        gboolean below = own == TEST_LESS || own == TEST_AT_MOST;
        gboolean above = own == TEST_GREATER || own == TEST_AT_LEAST;
        gboolean equal = own != TEST_LESS && own != TEST_GREATER;
        if (date_step_reads_time(steps[0]) == date_step_reads_time(steps[i + 1]))
            return FALSE;
        read->bounds[i] = date_step_reads_time(steps[0])
                              ? (TimeBound){ steps[0], steps[i + 1], below, equal, above }
                              : (TimeBound){ steps[i + 1], steps[0], above, equal, below };
    }
    return TRUE;
}

/* One TimeBound on one day, at one time of day of the rows. */
typedef struct {
    const DateProgram *program;
    const TimeBound *bound;
    double now;
    Scalar limit;
    double second;
    gboolean failed;
} BoundProbe;

static int
compare_on(BoundProbe *probe, Day day)
{
    const Dialect *dialect = probe->program->block->lifter->dialect;
    DateInput input = { probe->now, { seconds_of_day(day) + probe->second } };
    Scalar value = date_program_run(probe->program, probe->bound->value, &input);
    int order = 0;
    /* Where values have no fixed types, only a column makes text and numbers comparable. */
    probe->failed |= !scalar_compare(dialect, value, probe->limit, &order) ||
                     (!dialect->enforces_types && !date_step_is_time(probe->bound->value) &&
                      (value.kind == SCALAR_NUMBER) != (probe->limit.kind == SCALAR_NUMBER));
    return order;
}

static gboolean
passes(const TimeBound *bound, int order)
{
    return order < 0 ? bound->below : order == 0 ? bound->equal : bound->above;
}

/* 1 if the value never falls as time goes on, -1 if it never rises, and else 0. */
static int
direction_of(const DateProgram *program, const DateStep *value)
{
    gboolean rises = FALSE;
    gboolean falls = FALSE;
    Scalar last = { 0 };
    for (guint i = 0; i < SAMPLE_TIME_COUNT; i++) {
        Scalar next = date_program_run(program, value, &(DateInput){ NOON, { sample_time(i) } });
        int order = 0;
        if (i > 0 && !scalar_compare(program->block->lifter->dialect, next, last, &order))
            return 0;
        rises |= order > 0;
        falls |= order < 0;
        last = next;
    }
    return rises - falls;
}

/* The first day on which `direction * order` is at least `least`. */
static Day
first_day_at(BoundProbe *probe, int direction, int least)
{
    Day low = day_of(FIRST_YEAR, 1, 1);
    Day high = day_of(LAST_YEAR, 1, 1);
    probe->failed |=
        direction * compare_on(probe, low) >= least || direction * compare_on(probe, high) < least;
    while (high - low > 1 && !probe->failed) {
        Day middle = low + (high - low) / 2;
        *(direction * compare_on(probe, middle) >= least ? &high : &low) = middle;
    }
    return high;
}

static void
narrow_by_search(BoundProbe *probe, int direction, DayRange *days)
{
    const TimeBound *bound = probe->bound;
    if (!passes(bound, -direction))
        days->from = MAX(days->from, first_day_at(probe, direction, bound->equal ? 0 : 1));
    Day until = passes(bound, direction) ? 0 : first_day_at(probe, direction, bound->equal ? 1 : 0);
    days->until = until != 0 && (days->until == 0 || until < days->until) ? until : days->until;
}

/* A test such as of the month's number keeps one run of days only within a year. */
static void
narrow_by_scan(BoundProbe *probe, DayRange *days)
{
    DayRange kept = { 0 };
    probe->failed |= days->from == 0 || days->until == 0 || days->until > days->from + LONGEST_SCAN;
    for (Day day = days->from; day < days->until && !probe->failed; day++) {
        if (!passes(probe->bound, compare_on(probe, day)))
            continue;
        probe->failed |= kept.from != 0 && kept.until != day;
        kept = (DayRange){ kept.from != 0 ? kept.from : day, day + 1 };
    }
    probe->failed |= kept.from == 0;
    *days = kept;
}

/* FALSE, with `days` unchanged, unless the test keeps one run of whole days on each trial day. */
static gboolean
narrow(const TimeTest *test, DayRange days[TRIAL_DAY_COUNT])
{
    const Clock *clock = &test->program.block->lifter->context->clock;
    DayRange narrowed[TRIAL_DAY_COUNT];
    memcpy(narrowed, days, sizeof narrowed);
    for (const TimeBound *bound = test->bounds; bound < test->bounds + test->count; bound++) {
        int direction = direction_of(&test->program, bound->value);
        for (guint i = 0; i < TRIAL_DAY_COUNT; i++) {
            /* A fixed bound has the same days on each. */
            if (i > 0 && !test->program.reads_clock && memcmp(&days[i], &days[0], sizeof *days) == 0) {
                narrowed[i] = narrowed[0];
                continue;
            }
            BoundProbe probe = { &test->program, bound, seconds_of_day(trial_day(clock, i)) + NOON };
            probe.limit = date_program_run(&test->program, bound->bound, &(DateInput){ probe.now });
            DayRange ends[] = { narrowed[i], narrowed[i] };
            for (guint end = 0; end < 2; end++, probe.second = SECONDS_A_DAY - 1) {
                if (direction != 0)
                    narrow_by_search(&probe, direction, &ends[end]);
                else
                    narrow_by_scan(&probe, &ends[end]);
            }
            if (probe.failed || memcmp(&ends[0], &ends[1], sizeof *ends) != 0)
                return FALSE;
            narrowed[i] = ends[0];
        }
    }
    memcpy(days, narrowed, sizeof narrowed);
    return TRUE;
}

/* Ends that move apart, as from a fixed day to last month, take a period each. */
static const Formula *
during_days(const LiftBlock *block, const Formula *time, const DayRange days[TRIAL_DAY_COUNT])
{
    const Clock *clock = &block->lifter->context->clock;
    Period whole = period_fit(days, clock);
    if (whole.kind != PERIOD_NONE)
        return formula_during(block->arena, time, whole);
    DayRange starts[TRIAL_DAY_COUNT];
    DayRange ends[TRIAL_DAY_COUNT];
    for (guint i = 0; i < TRIAL_DAY_COUNT; i++) {
        starts[i] = (DayRange){ days[i].from, 0 };
        ends[i] = (DayRange){ 0, days[i].until };
    }
    Period since = period_fit(starts, clock);
    Period before = period_fit(ends, clock);
    if (since.kind == PERIOD_NONE || before.kind == PERIOD_NONE)
        return block_refuse(block, "the way in which these dates move");
    return formula_and(block->arena, formula_during(block->arena, time, since),
                       formula_during(block->arena, time, before));
}

static const Formula *
lift_period_of(LiftBlock *block, const Formula *time, List time_tests, List *tests)
{
    DayRange days[TRIAL_DAY_COUNT] = { 0 };
    guint count = tests->len;
    /* The second round is for the tests that need the bounds of the first. */
    for (guint round = 0; round < 2 && (round == 0 || tests->len < count); round++) {
        FOR_EACH (const TimeTest, test, &time_tests) {
            guint index = 0;
            while (index < tests->len && tests->pdata[index] != test->test)
                index++;
            if (index < tests->len && formula_equal(test->program.times[0], time) &&
                block_take_steps(block, STEPS_A_SEARCH) && narrow(test, days))
                *tests = list_without(block->arena, *tests, index);
        }
    }
    return tests->len < count ? during_days(block, time, days) : NULL;
}

const Formula *
lift_periods(LiftBlock *block, List *tests)
{
    List time_tests = { 0 };
    List times = { 0 };
    FOR_EACH (const Placed, test, tests) {
        TimeTest read;
        if (!read_test(block, test, &read))
            continue;
        time_tests = list_append(block->arena, time_tests, arena_copy(block->arena, &read));
        formulas_add_once(block->arena, &times, read.program.times[0]);
    }
    const Formula *all = NULL;
    FOR_EACH (const Formula, time, &times)
        all = formula_and(block->arena, all, lift_period_of(block, time, time_tests, tests));
    return all;
}
