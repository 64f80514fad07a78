/* The fifth phase: makes a Query of a Sketch, step by step. A step that returns FALSE refuses the sketch. */
#pragma once

#include "planner/sketch/sketch.h"

/* How many rows "top customers" gives. */
#define RANK_USUAL_COUNT 10

typedef struct {
    const Sketch *sketch;
    Parse *parse;
    QueryContext *context;
    Arena *arena;
    Query query;

    const Table *base;   /* the table whose rows the conditions choose among */
    List periods;        /* Item: those that are of the whole query */
    List taken;          /* Item: those that a step has used up, and that are no condition any more */
    const Formula *part; /* of a percentage; or NULL */

    const Formula *ranked;   /* NULL where the groups are ranked */
    const Formula *rank_key; /* NULL for no ranking */
    gboolean rank_filters;   /* the ranking only says which rows count */

    List routes; /* ForeignKey: after a refusal, those between which the question does not choose */
    const Table *route_ends[2]; /* and the tables that they lead from and to */
} Draft;

/* Runs all steps. `draft` needs only its sketch. */
gboolean draft_query(Draft *draft);

/* Keeps the first reason that is given, and returns FALSE. */
G_GNUC_PRINTF(2, 3) gboolean draft_refuse(Draft *draft, const char *format, ...);

void draft_refuse_tables(Draft *draft, const Table *one, const Table *other);

void draft_add(const Draft *draft, List *list, gconstpointer item);
void draft_add_once(const Draft *draft, List *formulas, const Formula *formula);

/* The first item of that kind in a clause that is neither denied nor a test; or NULL. */
const Item *draft_find(const Draft *draft, ItemKind kind);

/* The tables that its measures and its ranking aggregate. */
List draft_measured_tables(const Draft *draft);

/* The count of a table's rows. Takes NULL. */
const Formula *draft_count(const Draft *draft, const Table *table);

/* What the rows of `table` are worth together; or NULL. */
const Formula *money_of_rows(const Draft *draft, const Table *table);

/* measures.c */
gboolean draft_measures(Draft *draft);
const Formula *measure_said(Draft *draft, const Item *item);

/* The sum or the average that a bare "freight" or "rating" stands for; else NULL. */
const Formula *measure_of_attribute(Draft *draft, const Formula *attribute);

const Table *counted_table(Draft *draft);
const Formula *units_of(const Draft *draft, const Table *table);
const Formula *count_or_units(const Draft *draft, const Table *table, const Item *noun, gboolean is_distinct);
const Formula *with_own_conditions(Draft *draft, const Item *item, const Formula *measure);

/* implied_measures.c */
gboolean draft_implied_measures(Draft *draft);

/* nesting.c: aggregates the query's result once more, for "median revenue per customer". */
gboolean draft_nest(Draft *draft);

/* outputs.c */
gboolean draft_outputs(Draft *draft);

List output_items(const Draft *draft);
gboolean is_told_by_attribute(const Draft *draft, const Item *thing, gboolean by_any);
void add_output(Draft *draft, const Item *item);

/* rows.c */
gboolean row_outputs(Draft *draft);
void name_owners(Draft *draft, const Table *table);

/* Makes it list the rows of a table. */
void draft_list_rows(Draft *draft, const Table *table);

/* filter.c */
gboolean draft_clauses(Draft *draft);
gboolean draft_default_rows(Draft *draft);

/* fit.c */
gboolean draft_fits_question(Draft *draft);

/* clauses.c */
gboolean lists_shared_values(const Draft *draft);

/* The condition that a clause puts on the base's rows, or NULL. Sets `ok` to FALSE if it has no meaning. */
const Formula *clause_condition(Draft *draft, const Clause *clause, gboolean *ok);

/* having.c: conditions on measures. The anchor is the thing that one is said of; NULL for the groups. */
const Item *test_anchor(const Draft *draft, const Clause *clause);
const Formula *test_condition(Draft *draft, const Clause *clause, gboolean *ok);

/* shares.c */
gboolean draft_choose_part(Draft *draft);
gboolean draft_shares(Draft *draft);

/* periods.c */
gboolean draft_periods(Draft *draft);
gboolean draft_windows(Draft *draft);

/* rank_key.c, ranking.c and sorts.c */
gboolean draft_rank_key(Draft *draft);
gboolean draft_ranking(Draft *draft);
gboolean draft_sorts(Draft *draft);

/* routes.c: says which keys lead to each table, and refuses a way that means nothing. */
gboolean draft_routes(Draft *draft);

/* follow_up.c */
gboolean sketch_follows_up(const Sketch *sketch);
gboolean draft_follow_up(Draft *draft);
const Formula *formula_substitute(Arena *arena, const Formula *formula, const Formula *old,
                                  const Formula *new);

/* follow_up_outputs.c */
gboolean edit_outputs(Draft *draft);
gboolean edit_groups(Draft *draft);
