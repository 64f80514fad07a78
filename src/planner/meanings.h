/* What business words stand for in one source, where a question does not name a column or a term. */
#pragma once

#include "semantic/query.h"

#define ADDITIVE_WORDS                                                                                       \
    "quantity|total|amount|stock|revenue|sale|unit|population|cent|spend|fee|cost|freight|tax|count|seat|"   \
    "hour|minute|volume"
#define AVERAGED_WORDS "rating|star|score|csat|satisfaction"
#define MONEY_WORDS "price|cost|total|amount|salary|fee|revenue|budget|balance|charge|cent|rate|freight"
/* Tables whose rows are amounts of money, so that their total is no count. */
#define MONEY_TABLES                                                                                         \
    "sale|payment|expense|donation|refund|deposit|withdrawal|payout|charge|commission|earning"

/* Each returns NULL if the source has no such thing. */

/* What "sales" and "revenue" mean. Sets `remark` if it is only inferred. */
const Formula *revenue_measure(QueryContext *context, const char **remark);

/* What "top" and "best" go by. Sets `remark` unless app-schema.md says so. */
const Formula *usual_measure(QueryContext *context, const char **remark);

const Formula *units_measure(QueryContext *context);

/* The table whose rows are sales, or their lines. */
const Table *sales_table(QueryContext *context);

/* The one column that says what money a row comes to, such as an order's total. */
const Column *table_amount_column(const Registry *registry, const Table *table);

/* What the rows of a table come to in money. */
const Formula *money_measure(QueryContext *context, const Table *table);

/* The only term that adds up the table's amount column; it knows which rows count. */
const Formula *money_term(QueryContext *context, const Table *table);

/* What a row costs or comes to, as a value of that row. */
const Formula *money_of_row(QueryContext *context, Entity entity);

/* The first quantity of the table with one of `words` in its name or its synonyms. */
const Column *table_quantity_called(const Registry *registry, const Table *table, const char *words);

/* What makes the rows of `table` popular: the count that app-schema.md names, or that of its only kind of
 * event. */
const Formula *popularity_measure(QueryContext *context, const Table *table);

/* When a row of the table became new, as app-schema.md defines it; else NULL. */
const Formula *time_of_first_event(QueryContext *context, const Term *term, Entity entity);

/* The date column that a term's meaning names, as in "counted on the day of canceled_on". */
const Formula *time_of_term(QueryContext *context, const Term *term);

/* The date column of the same table that is named after a state: shipped_at for "shipped". */
const Column *date_of_state(const Registry *registry, const Table *table, const char *state);

/* Whether a value or a measure is a length of time, and if so how many seconds its unit has. */
gboolean formula_time_unit(QueryContext *context, const Formula *formula, double *seconds);

/* Whether the sum of a quantity means something, as that of a fee does and that of a price does not. */
gboolean formula_adds_up(const Formula *quantity);

/* Whether a measure is a level as of now, such as stock, which no period can be put on. */
gboolean measure_is_level(QueryContext *context, const Formula *measure);

/* Whether one of the column's name or synonyms has a word of the list. */
gboolean column_is_called(const Column *column, const char *words);

/* The key that is this column alone, or NULL. */
const ForeignKey *column_own_key(const Column *column);

/* Whether it is a label or a key, and so stands for its row. */
gboolean column_identifies_rows(const Column *column);

gboolean table_holds_people(const Table *table);

/* Whether its rows happen, as orders do, and have at most numbers for names. */
gboolean table_is_event(QueryContext *context, const Table *table);

/* Whether it does nothing but link two other tables. */
gboolean table_is_junction(const Table *table);

/* The table that a value, a measure or a condition is about: the finest of those that it names. */
const Table *formula_table(QueryContext *context, const Formula *formula);
