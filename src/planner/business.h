/* What business words stand for in one source, where a question does not name a column or a term. */
#pragma once

#include "link/mentions.h"
#include "planner/traits.h"

#define SALES_WORDS "sale|invoice|order|purchase"

/* Each returns NULL if the source has no such thing. */

/* The first table or metric that some text names whole. */
const Mention *first_named(QueryContext *context, const char *text);

/* What "sales" and "revenue" mean. Sets `remark` if it is only inferred. */
const Formula *revenue_measure(QueryContext *context, const char **remark);

/* The only metric with one of `words` in a name. */
const Formula *metric_about(const Registry *registry, const char *words);

/* What "top" and "best" go by. Sets `remark` unless app-schema.md says so. */
const Formula *usual_measure(QueryContext *context, const Table *ranked, const char **remark);

/* What app-schema.md says that they go by. */
const Formula *stated_measure(QueryContext *context);

const Formula *units_measure(QueryContext *context);

/* What app-schema.md says that "best selling" and "busiest" go by. */
const Formula *selling_measure(QueryContext *context);
const Formula *busy_measure(QueryContext *context);

/* The metric that averages a column, and so knows which rows count. */
const Formula *average_term(QueryContext *context, const Column *column);

/* The table whose rows are sales, or their lines. */
const Table *sales_table(QueryContext *context);

/* What the rows of a table come to in money. */
const Formula *money_measure(QueryContext *context, const Table *table);

/* The only term that adds up the table's amount column and is named for all of it; it knows which rows count.
 */
const Formula *money_term(QueryContext *context, const Table *table);

/* What was spent on the table's rows, such as repairs. */
const Formula *spending_measure(QueryContext *context, const Table *table);

/* What a row costs or comes to, as a value of that row. */
const Formula *money_of_row(QueryContext *context, Entity entity);

/* What makes the rows of `table` popular: the count that app-schema.md names, or that of its only kind of
 * event. */
const Formula *popularity_measure(QueryContext *context, const Table *table);

/* The table that a term's name has as its noun, as "new member" has. */
const Table *table_of_term(QueryContext *context, const Term *term);
