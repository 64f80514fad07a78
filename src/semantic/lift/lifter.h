/*
 * What the lifter's files share. A SELECT passes through them in this order:
 *
 *   from.c      gathers its tables and tests, and those of the subqueries that it reads, in one LiftBlock
 *   joins.c     finds the keys that its equalities follow, so that the tables form a tree
 *   select.c    takes a table as the root, and lifts each clause as seen from that table's rows
 *   tidy.c      says it as the planner would: with a period, rows by their labels, and terms
 *
 * A refusal does not stop them: they go on with a stand-in, and sql_lift() reports the first one.
 */
#pragma once

#include "catalog/profile.h"
#include "semantic/change.h"
#include "semantic/lift/block.h"
#include "semantic/lift/lift.h"
#include "semantic/paths.h"

/* lift.c. This records why there is no query, and returns a stand-in. */
G_GNUC_PRINTF(2, 3) const Formula *block_refuse(const LiftBlock *block, const char *format, ...);

/* Whether to go on: nothing was refused, and there is time left. */
gboolean block_take_steps(const LiftBlock *block, guint count);

static inline gboolean
block_take_step(const LiftBlock *block)
{
    return block_take_steps(block, 1);
}

/* from.c. `outer` may be NULL. */
LiftBlock *block_open(Lifter *lifter, const Select *select, const SelectFrame *outer, gboolean takes_sides);
gboolean select_aggregates(const Select *select);

/* names.c */
Placed place(const Expr *expr, const SelectFrame *frame);
Placed placed_arg(Placed placed, guint index);
gboolean placed_is(Placed placed, const char *text);
gboolean placed_is_number(Placed placed, double number);
gboolean placed_are_alike(Placed a, Placed b);

/* Whether they are the same call, operator or constant, whatever their arguments are. Takes NULL. */
gboolean exprs_start_alike(const Expr *a, const Expr *b);

gboolean from_item_find(const FromItem *item, const char *name, Placed *found);

/* A LiftedColumn with a name and a source for each of its columns, stars included. */
List frame_columns(Arena *arena, const SelectFrame *frame);

/* joins.c */
void block_join(LiftBlock *block);

/* One hop of the way through the joins. */
typedef struct {
    Hop hop;
    const FromItem *end;
    gboolean is_optional;
} RouteStep;

/* The RouteSteps between two tables of a block. */
List block_route(const LiftBlock *block, const FromItem *from, const FromItem *to);

/* The last step from the root to `item`; NULL for the root. */
const RouteStep *block_last_step(const LiftBlock *block, const FromItem *item);

/* How many joins give a row of `from` many partners. */
guint block_fan_outs(const LiftBlock *block, const FromItem *from);

/* routes.c: a query's own name for the table at the end of these Hops. */
Entity entity_along(const LiftBlock *block, const Table *from, List hops);
List block_hops(const LiftBlock *block, const FromItem *from, const FromItem *to);
Entity block_entity(const LiftBlock *block, const FromItem *item);

/* The Hops from the root to an entity. */
List entity_hops(const LiftBlock *block, Entity entity);
gboolean hops_start_with(List hops, List start);

/* The key that is this one column; or NULL. */
const ForeignKey *key_of_column(const Column *column);

/* The Hops from `root` to the row that a formula tells apart from all others. FALSE if it is no key. */
gboolean formula_identifies(QueryContext *context, const Table *root, const Formula *formula, List *hops);

/* Whether it has one value in each of the block's groups. */
gboolean block_determines(const LiftBlock *block, const Formula *formula);

/* join_tests.c: the conditions that the joins themselves put on the root's rows, beside those of `filter`. */
const Formula *lift_joins(LiftBlock *block, const Formula *filter, guint *least_depth);

/* Takes `child.id IS NULL` after a LEFT JOIN for a test that there is no such row. Else returns NULL. */
const Formula *lift_absence(LiftBlock *block, Placed test);

/* Refuses the joins that repeat the root's rows in ways that a query would not. */
void check_repeats(const LiftBlock *block, const Query *query);

/* select.c. Only a subquery of a condition or a value may be correlated. */
const LiftedSelect *lift_select(Lifter *lifter, const Select *select, const SelectFrame *outer);

/* groups.c */
void complete_groups(LiftBlock *block, LiftedSelect *lifted);
void formulas_add_once(Arena *arena, List *formulas, const Formula *formula);

/* columns.c: fills in a column from its `source`. */
void lift_column(LiftBlock *block, LiftedColumn *column);

/* Whether values that its formula tells apart may be one in the SQL, as rounded ones are. */
gboolean column_merges_values(const LiftedColumn *column);

/* order.c: whether the test keeps the first rows of each group, which lift_order() then sees to. */
gboolean test_keeps_best(Placed test);

/* Sets the order, the limit and `per`. Returns the depth of the SELECT that cuts the rows, or 0. */
guint lift_order(LiftBlock *block, const BlockTest *keeps_best, Query *query);

/* values.c. These are wordlists of the types in casts. */
extern const char whole_type_names[];
extern const char fraction_type_names[];
/* Whether it is a cast or a string to one of these types, whatever the size that follows the name. */
gboolean expr_has_type(const Expr *expr, const char *types);

const Formula *lift_value(LiftBlock *block, Placed value);

/* Whether it is a whole number to the engine, whose quotients may then be whole too. */
gboolean placed_is_whole(Placed value);

/* Whether a value can be missing in a row of the root. */
gboolean value_may_be_missing(const LiftBlock *block, const Formula *value);
gboolean column_may_be_null(const Column *column);

/* The `a / b` of `CASE WHEN b = 0 THEN NULL ELSE a / b END`; it has no `expr` for any other value. */
Placed guarded_quotient(Placed choice);

/* Whether it is a sum or a count, perhaps scaled or rolled up. */
gboolean value_is_zero_for_no_rows(const LiftBlock *block, const Formula *value);

/* arithmetic.c: a formula as `core * times / over`. A number has no `core`. */
typedef struct {
    const Formula *core;
    double times, over;
} Scaled;

Scaled scaled_of(Arena *arena, const Formula *formula);
const Formula *scaled_formula(Arena *arena, Scaled scaled);

/* Gathers the constant factors, so that cents divided by 100 are the column again. */
const Formula *arithmetic(Arena *arena, Op op, const Formula *left, const Formula *right);

/* aggregates.c */
const Formula *lift_aggregate(LiftBlock *block, Placed call);

/* Adds a subquery's `presence` to the block's, with each count in it changed by `move`. */
void add_moved_presence(LiftBlock *block, List presence, FormulaChange move, gpointer data);

/* bool_or() or bool_and(), as lift_condition() gives it. */
const Formula *lift_any_or_all(LiftBlock *block, Placed call, gboolean negated);

/* rollups.c: the finest table beyond a LEFT JOIN to many rows that the value reads; or NULL. */
const FromItem *optional_child_read(const LiftBlock *block, Placed value);

/* Whether an aggregate's argument adds nothing in the row of NULLs that stands for no partner. */
gboolean needs_optional_child(const LiftBlock *block, Placed value);

/* The tests in the ONs between `root` and that table, which is the root of `of_child`; or NULL. */
const Formula *lift_partners(LiftBlock *of_child, const FromItem *root);

/* A measure of `child` for each row of the root, or for each group of them. */
const Formula *roll_up(LiftBlock *block, const LiftBlock *of_child, const Formula *measure);

/* windows.c */
const Formula *lift_window(LiftBlock *block, Placed call);

/* The call's window, or the one of the WINDOW clause that it names. */
const Window *window_meant(const Expr *call);

/* The total of a window has a query only as the divisor of a share. */
gboolean formula_is_total(const Formula *formula);
gboolean formula_holds_total(const Formula *formula);

/* conditions.c: the condition that SQL's test is true or, if `negated`, false. Unknown is neither. */
const Formula *lift_condition(LiftBlock *block, Placed test, gboolean negated);
const Formula *lift_comparison(LiftBlock *block, const char *operator, Placed left, Placed right,
                               gboolean negated);
gboolean placed_is_condition(Placed placed);
const Formula *formula_present(Arena *arena, const Formula *value);
/* Whether it tests that a sum or a count is above some number, so that a group with no rows fails it. */
gboolean test_fails_for_zero(const LiftBlock *block, const Formula *test);
const Formula *is_above_zero(Arena *arena, const Formula *count);

/* That all of a list of Placed tests are true; NULL if that says nothing. */
const Formula *lift_all(LiftBlock *block, List tests);

/* Whether the condition fails wherever one of its arguments is missing. */
gboolean test_needs_values(const Formula *condition);

/* bands.c */
const Formula *lift_bands(LiftBlock *block, Placed choice);

/* sides.c: whether all that it reads is subqueries that aggregate, in its FROM or as its columns. */
gboolean select_has_sides(const Select *select);
void join_sides(LiftBlock *block);

/* One of the side's measures, over those of its rows that also pass `filter`, which may be NULL. */
const Formula *side_measure(const LiftBlock *block, const LiftedSelect *side, const Formula *measure,
                            const Formula *filter);
const Formula *lift_side_column(LiftBlock *block, Placed column, const Formula *formula);

/* That the side has the group in hand; NULL if it always has. */
const Formula *side_exists(const LiftBlock *block, const FromItem *side);

/* dates/weekdays.c: the test, with no heed to its negation; NULL if it is of no weekday. */
const Formula *lift_weekdays(LiftBlock *block, Placed test);

/* searches.c */
const Formula *lift_search(LiftBlock *block, Placed like);

/* 'text' = ANY (column); NULL for any other test. */
const Formula *lift_has_item(LiftBlock *block, Placed test);

/* simplify.c. Both take NULL. */
const Formula *conditions_simplify(const LiftBlock *block, const Formula *condition);

/* The conjuncts that test groups, or else those that test rows; NULL if there are none. */
const Formula *filter_part(Arena *arena, const Formula *filter, gboolean of_groups);

/* subqueries.c */
const Query *query_as_source(const LiftBlock *block, const LiftedSelect *select);

/* A subquery's column that is only shown, so that the subquery may have rounded or respelt it. */
const Formula *lift_shown_column(LiftBlock *block, Placed value, LiftedColumn *shown);
const Formula *lift_subquery(LiftBlock *block, Placed subquery);
const Formula *lift_subquery_column(LiftBlock *block, Placed column);
const Formula *lift_exists(LiftBlock *block, Placed subquery);
const Formula *lift_in_subquery(LiftBlock *block, Placed value, Placed subquery, gboolean negated);

/* That a FROM_ROLLUP has a row for the row in hand. */
const Formula *rollup_exists(LiftBlock *block, const FromItem *item);

/* dates/times.c: a grain, a part, a duration or the time itself. FALSE if it is no such function of times. */
gboolean lift_time(LiftBlock *block, Placed value, gboolean may_respell, LiftedColumn *column);

/* The column whose dates a formula passes on; or NULL. */
const Column *time_source(const LiftBlock *block, const Formula *formula);

/* Whether it is a date or a timestamp. A year's number is neither. */
gboolean value_is_time(const LiftBlock *block, const Formula *value);

/* dates/periods.c: takes out of `tests`, which must all hold, those that bound a time by days. */
const Formula *lift_periods(LiftBlock *block, List *tests);

/* Whether the literal is a date that the question's words would make another on another day. */
gboolean literal_goes_stale(const LiftBlock *block, const Expr *literal);

/* tidy.c */
const Query *query_tidy(Lifter *lifter, const LiftedSelect *select);

/* marks.c */
typedef struct {
    List columns;               /* Column: the marks that the query is to go by */
    const Formula *left_unsaid; /* the SQL's tests of them; or NULL */
} MarkedRows;

/* Has the query leave out the rows that its SQL does, and no others. `root` may be NULL. */
MarkedRows query_settle_marks(QueryContext *context, const Table *root, Query *query);
gboolean query_has_marks(QueryContext *context, const Query *query, List columns);

/* labels.c */
Query query_name_rows(QueryContext *context, const Table *root, Query query);

/* terms.c: finds the terms that these tables could spell out. */
void lifter_read_terms(Lifter *lifter, const SqlTree *tree);

/* The term that is written just as the expression is, if that has no other query; or NULL. */
const Formula *term_written_as(LiftBlock *block, Placed placed);

/* Puts terms in the place of what they stand for. `implied` holds for all rows, beside the query's filter. */
Query query_name_terms(const Lifter *lifter, Query query, const Formula *implied);
