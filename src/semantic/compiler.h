/*
 * What the compiler's files share. An aggregated query passes through them in this order:
 *
 *   measure.c   takes its measures apart into Measures
 *   groups.c    has scan.c aggregate each table by itself, and combines the scans' groups
 *   windows.c   adds shares, running totals and moving averages
 *   order.c     sorts and limits the rows
 *
 * A step that needs a SELECT of its own makes the one before a WITH query: a "layer". A failure does not stop
 * them: they go on with SQL's NULL in place of the faulty part, and query_compile() reports the first one.
 */
#pragma once

#include "catalog/profile.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "sql/tree/build.h"

typedef struct {
    QueryContext *context;
    Arena *arena;
    SqlTree *tree;
    const Dialect *dialect;
    List marks;       /* see CompiledQuery */
    List inferred;    /* char: the parts of CompiledQuery's, in any order */
    guint subqueries; /* OP_QUERYs compiled so far */
    guint steps;      /* taken so far: see limits.c */
    GError *failure;
} Compiler;

/* Notes a column that the schema chose, not the query. `use` says for what. */
void compiler_note_inferred(Compiler *compiler, const char *use, const Column *column);

/* One value on its way out through the layers of a query. Each layer replaces `expr` by its own column. */
typedef struct Slot {
    Expr *expr;
    const char *name;
    gboolean may_be_null;
    const char *type_name; /* for a NULL that stands in for it */
} Slot;

/* A formula as SQL. Most have one slot, which is in both lists. */
typedef struct {
    const Formula *formula;
    List keys;            /* Slot: they tell its values apart, and sort them */
    List shown;           /* Slot: what the result shows */
    const Formula *inner; /* for an OP_RESULT, the inner query's own formula; else NULL */
} QueryOutput;

/* A table in a FROM clause, and those that have been joined to it. */
typedef struct JoinNode {
    const Table *table;
    Relation *relation;
    Hop hop;           /* from its parent */
    gboolean optional; /* a LEFT JOIN may have found no row */
    List children;     /* JoinNode */
    List rollups;      /* QueryOutput */
} JoinNode;

/* What happens where a formula's path leads from one row to many. */
typedef enum {
    MANY_REFUSED,
    MANY_JOINED,   /* rows with none are dropped */
    MANY_OPTIONAL, /* rows with none are kept */
    MANY_TESTED,   /* the condition in hand must hold for some of them */
} ManyRows;

/* Where a formula is evaluated. */
typedef struct {
    Compiler *compiler;
    const Query *query;
    Select *select;
    JoinNode *root; /* the rows in hand; NULL at the level of groups, or of another query's rows */
    List known;     /* QueryOutput: there, the dimensions, or that query's outputs */
    gboolean has_groups;
    const Formula *time; /* what OP_TIME stands for; NULL for the root's own */
    gboolean in_utc;     /* moments are not moved onto the asker's clock */
    Baseline shift;      /* grains of time are moved later by this much */
    ManyRows many;
    Select *tested;      /* for MANY_TESTED: the subquery of those rows, once there is one */
    List tested_parents; /* JoinNode: those with a child in that subquery */
} Scope;

/* compile.c. This records the failure, and returns SQL's NULL. */
G_GNUC_PRINTF(2, 3) Expr *compiler_fail(Compiler *compiler, const char *format, ...);

/* Gives a SELECT with no items yet, and the query's QueryOutputs in it. */
Select *compile_select(Compiler *compiler, const Query *query, List *outputs);

/* A SELECT that has all its rows, before they are sorted and cut. */
typedef struct {
    Select *select;
    List outputs;      /* QueryOutput: the shown ones, and then the unshown dimensions */
    List sort_keys;    /* QueryOutput, for each of the query's SortKeys */
    List per;          /* QueryOutput */
    List tie_breakers; /* Slot */
    gboolean is_grouped;
} Unsorted;

/* order.c */
List unsorted_slots(Arena *arena, const Unsorted *rows);

/* The Slots that it is sorted by: a row's label, and the keys of all else. */
List output_sort_slots(const QueryOutput *output);

/* Applies a limit that holds within each of the query's `per`. */
void keep_best_of_each(Compiler *compiler, const Query *query, Unsorted *rows);

/* Adds ORDER BY and LIMIT. Rows that tie come in the same order each time. */
void sort_rows(const Compiler *compiler, const Query *query, const Unsorted *rows);

/* limits.c: a small query can expand to a huge amount of SQL. Each fails the compiler if this one does. */
gboolean compiler_take_step(Compiler *compiler);
gboolean compiler_can_print(Compiler *compiler, const Select *root);

/* types.c: what kind of value a formula gives; TYPE_OTHER if that is not known. */
ValueType scope_type(const Scope *scope, const Formula *formula);

/* The OP_COLUMN whose values it passes on, as the minimum of a column does; or NULL. */
const Formula *scope_source_column(const Scope *scope, const Formula *formula);

/* Fails the compiler if the formula is known to be no number. `use` is such as "be added up". */
void scope_require_number(const Scope *scope, const Formula *formula, const char *use);

/* layers.c */
Slot *slot_new(Compiler *compiler, Expr *expr, const char *name, gboolean may_be_null);

/* A QueryOutput that has this one Slot. */
QueryOutput *output_of_slot(Compiler *compiler, const Formula *formula, Slot *slot);

/* The op of its formula, or of the inner query's formula that it stands for. */
Op output_op(const QueryOutput *output);

/* The Slot that conditions and arithmetic use: a row's key, a month's number, a code. */
Slot *output_value(const QueryOutput *output);

/* The Slots of a list of QueryOutputs, each once. */
List outputs_slots(Arena *arena, List outputs);

/* Makes `select` a WITH query that gives the Slots, and returns a new one that reads them from it. */
Select *layer_wrap(Compiler *compiler, Select *select, const char *name, List slots);

/* joins.c */
Scope scope_of_table(Compiler *compiler, const Query *query, const Table *table);
JoinNode *scope_reach(Scope *scope, Entity entity);

/* The column, with no join if a key on the way holds the same value. */
Expr *scope_column(Scope *scope, Entity entity, const Column *column, gboolean *may_be_null);

/* The scope of the rows of `related` that lead to `anchor`, in a subquery. */
Scope scope_of_related(Scope *scope, JoinNode *anchor, Entity related);

/* Joins the table at the end of `hop` in the scope's `tested` subquery. */
JoinNode *scope_join_tested(Scope *scope, JoinNode *parent, Hop hop);

/* Wraps a test in EXISTS if it met many rows, and forgets their joins. */
Expr *scope_end_test(Scope *scope, Expr *test);

/* marks.c: the marks by which rows of `table` are left out. `formulas` are those that choose or group its
 * rows. */
List query_marks(Compiler *compiler, const Query *query, const Table *table, List formulas);

/* A condition that the rows in hand have none of the `marks`; NULL if there are none. */
Expr *compile_unmarked(Scope *scope, List marks);

/* The same for a table that was joined from one row to many. */
Expr *compile_child_unmarked(const Scope *scope, const JoinNode *child);

/* values.c */
QueryOutput *compile_output(Scope *scope, const Formula *formula);
Expr *compile_value(Scope *scope, const Formula *formula);

/* The column that the formula is no more than, through OP_TIME and terms; or NULL. */
const Formula *scope_plain_column(Scope *scope, const Formula *formula);

/* The literal for its Profile's `missing`, which must be set. */
Expr *compile_missing_value(const Scope *scope, const Formula *column);

/* A column as it is stored, but NULL where it holds that value. */
Expr *compile_stored(Scope *scope, const Formula *column);

/* A column's number with no heed to its scale. */
Expr *compile_unscaled(Scope *scope, const Formula *column);
Expr *compile_quotient(Compiler *compiler, Expr *dividend, Expr *divisor);

/* `value` such that its average, or a plain division of it, is not rounded to the places of a decimal. */
Expr *compile_unrounded(const Compiler *compiler, Expr *value);
gboolean scope_may_be_null(Scope *scope, const Formula *formula);

/* subqueries.c. Unless it `may_be_list`, the query must give at most one row. */
Expr *compile_subquery(Scope *scope, const Query *query, gboolean may_be_list);
Expr *compile_rollup(Scope *scope, const Formula *rollup);

/* dimensions.c: NULL for a formula that is sorted and shown by its one value. */
QueryOutput *compile_dimension(Scope *scope, const Formula *formula);

/* dates.c */
Expr *compile_time(Scope *scope, const Formula *formula);
Expr *compile_during(Scope *scope, const Formula *time, DayRange days);
Expr *compile_duration(Scope *scope, const Formula *duration);

/* A column of dates in the form that conditions compare: bare, unless it is text that must be converted. */
Expr *compile_comparable(Scope *scope, const Formula *column);

/* A moment, in seconds from 1970, as a value that compile_comparable() can be compared with. */
Expr *compile_stored_moment(const Compiler *compiler, DateEncoding encoding, gint64 moment);

/* zones.c: `utc` is the column's time in UTC. */
Expr *compile_local_time(Scope *scope, const Formula *column, Expr *utc);

/* grains.c */
Expr *compile_grain(Scope *scope, const Formula *grain);
Expr *compile_date_part(Scope *scope, const Formula *part);

/* A number that grows by one with each period of the grain. */
Expr *compile_grain_number(Scope *scope, const Formula *grain);

/* comparisons.c: from OP_EQUAL to OP_IN. */
Expr *compile_comparison(Scope *scope, const Formula *test);

/* conditions.c */
Expr *compile_condition(Scope *scope, const Formula *condition, gboolean negated);

/* groups.c: gives a SELECT with a row for each group, and sets each Measure's slot. */
typedef struct {
    Select *select;
    List dimensions;     /* QueryOutput: the shown ones, and then the others */
    Slot *grain_number;  /* if a moving average needs it */
    Slot *is_listed;     /* or NULL if every group is; else 0 for those that only serve others */
    gboolean is_grouped; /* the SELECT itself has the GROUP BY */
} Groups;

Groups compile_groups(Compiler *compiler, const Query *query, List measures, const Formula *row_filter);

/* windows.c: adds a layer if the Measures need one, after which the lowered `formulas` can be compiled. */
void compile_windows(Scope *scope, Groups *groups, List measures, List formulas);

/* scan.c: one pass over one table, for the Measures that can share it. */
typedef struct {
    List measures;
    const Formula *row_filter;
    List dimensions; /* Formula */
    DayRange days;
    Baseline shift;
    gboolean numbers_grain;
    List all_measures; /* of the query, where those of this scan are cumulative along a grain; else none */
} Scan;

Groups compile_scan(Compiler *compiler, const Query *query, const Scan *scan);

/* spans.c: a term's measure that is cumulative, or is of an earlier period, has days of its own. */
gboolean measure_is_cumulative(const Measure *measure);
gboolean measure_has_own_days(const Measure *measure);

/* Fails the compiler if the query would cut or regroup those days. */
void check_own_days(Compiler *compiler, const Query *query, const Scan *scan, const Measure *measure);

/* Its days for one `period`, in a query with no grain. */
DayRange measure_own_days(const Compiler *compiler, const Measure *measure, DayRange period);

/* Joins each row to the periods that it counts in, and gives the query's grain of those. */
QueryOutput *scope_join_periods(Scope *scope, const Scan *scan);

/* aggregates.c: one measure while it is scanned. */
typedef struct {
    Measure *measure;
    Slot *value; /* of one row; NULL to count all rows */
    Slot *place; /* of that value among its group's, from the lowest */
    Slot *count; /* of its group's values */
    guint scale; /* by which the aggregate is still to be divided */
    gboolean counts_distinct;
} Aggregation;

/* The `dimension_slots`, and then those of each Aggregation. */
List aggregation_slots(Arena *arena, List dimension_slots, List aggregations);

/* Adds a layer that sets each `place` and `count`, if some Aggregation needs them. */
Select *number_values(Compiler *compiler, Select *select, List dimension_slots, List aggregations);

/* The measure's Slot in a SELECT that is grouped. */
Slot *compile_aggregate(Scope *scope, const Aggregation *aggregation);

/* scan.c: whether two Measures can be computed in one scan for these dimensions. */
gboolean measures_share_scan(Compiler *compiler, const Measure *a, const Measure *b, List dimensions);

/* Whether a row of the measure's table may be in several groups. */
gboolean measure_is_repeated(Compiler *compiler, const Measure *measure, List dimensions);
