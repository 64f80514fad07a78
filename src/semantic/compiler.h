/* What the parts of the compiler share. After a failure they go on with stand-ins, and the first one is told.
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
    List marks; /* see CompiledQuery */
    GError *failure;
} Compiler;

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
    List keys;  /* Slot: they tell its values apart, and sort them */
    List shown; /* Slot: what the result shows */
} Output;

/* A table in a FROM clause, and those that have been joined to it. */
typedef struct JoinNode {
    const Table *table;
    Relation *relation;
    Hop hop;           /* from its parent */
    gboolean optional; /* a LEFT JOIN may have found no row */
    List children;     /* JoinNode */
    List rollups;      /* Output */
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
    List known;     /* Output: there, the dimensions, or that query's outputs */
    gboolean has_groups;
    const Formula *time; /* what OP_TIME stands for; NULL for the root's own */
    Baseline shift;      /* grains of time are moved later by this much */
    ManyRows many;
    Select *tested;      /* for MANY_TESTED: the subquery of those rows, once there is one */
    List tested_parents; /* JoinNode: those with a child in that subquery */
} Scope;

/* compile.c. It gives a stand-in Expr. */
G_GNUC_PRINTF(2, 3) Expr *compiler_fail(Compiler *compiler, const char *format, ...);

/* Gives a SELECT with no items yet, and the query's Outputs in it. */
Select *compile_select(Compiler *compiler, const Query *query, List *outputs);

/* layers.c */
Slot *slot_new(Compiler *compiler, Expr *expr, const char *name, gboolean may_be_null);

/* The Slots of a list of Outputs, each once. */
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

/* Wraps a test in EXISTS if it met many rows, and forgets their joins. */
Expr *scope_end_test(Scope *scope, Expr *test);

/* Leaves out the rows that are marked as deleted or as tests, unless `formulas` name the marks. */
void scope_skip_marked_rows(Scope *scope, List formulas);

/* values.c */
Output *compile_output(Scope *scope, const Formula *formula);
Expr *compile_value(Scope *scope, const Formula *formula);

/* The column that the formula is no more than, through OP_TIME and terms; or NULL. */
const Formula *scope_plain_column(Scope *scope, const Formula *formula);

/* A column's number with no heed to its scale. */
Expr *compile_unscaled(Scope *scope, const Formula *column);
Expr *compile_quotient(Compiler *compiler, Expr *dividend, Expr *divisor);
gboolean scope_may_be_null(Scope *scope, const Formula *formula);

/* dimensions.c: NULL for a formula that is sorted and shown by its one value. */
Output *compile_dimension(Scope *scope, const Formula *formula);

/* dates.c */
Expr *compile_time(Scope *scope, const Formula *formula);
Expr *compile_during(Scope *scope, const Formula *time, DayRange days);
Expr *compile_duration(Scope *scope, const Formula *duration);
Expr *compile_grain(Scope *scope, const Formula *grain);
Expr *compile_date_part(Scope *scope, const Formula *part);

/* A number that grows by one with each period of the grain. */
Expr *compile_grain_number(Scope *scope, const Formula *grain);

/* conditions.c */
Expr *compile_condition(Scope *scope, const Formula *condition, gboolean negated);

/* groups.c: gives a SELECT with a row for each group, and sets each Measure's slot. */
typedef struct {
    Select *select;
    List dimensions;     /* Output: the shown ones, and then the others */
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
} Scan;

Groups compile_scan(Compiler *compiler, const Query *query, const Scan *scan);

/* Whether two Measures can be computed in one scan for these dimensions. */
gboolean measures_share_scan(Compiler *compiler, const Measure *a, const Measure *b, List dimensions);

/* Whether a row of the measure's table may be in several groups. */
gboolean measure_is_repeated(Compiler *compiler, const Measure *measure, List dimensions);
