/* What kind of thing a table, a column or a formula is, going by its name and its keys. */
#pragma once

#include "catalog/people.h"
#include "semantic/query.h"

#define ADDITIVE_WORDS                                                                                       \
    "quantity|total|amount|stock|revenue|sale|unit|population|cent|pence|spend|fee|cost|freight|tax|tip|"    \
    "bonus|"                                                                                                 \
    "count|seat|"                                                                                            \
    "hour|minute|volume"
#define AVERAGED_WORDS "rating|star|score|csat|satisfaction"
#define MONEY_WORDS "price|cost|total|amount|salary|fee|revenue|budget|balance|charge|cent|pence|rate|freight"
#define BUYER_WORDS                                                                                          \
    "customer|client|buyer|guest|member|account|patient|owner|student|learner|tenant|subscriber|donor|"      \
    "supporter"
/* Tables whose rows are amounts of money, so that their total is no count. */
#define MONEY_TABLES                                                                                         \
    "sale|payment|expense|donation|refund|deposit|withdrawal|payout|charge|commission|earning|spending|"     \
    "expenditure|income|toll|fare|tip|fine|rebate|royalty|reimbursement"

/* Whether the column's name or one of its synonyms has a word of the list. */
gboolean column_is_called(const Column *column, const char *words);

/* The key that is this column alone, or NULL. */
const ForeignKey *column_own_key(const Column *column);

/* Whether it is a label or a key, and so stands for its row. */
gboolean column_identifies_rows(const Column *column);

/* Whether its rows happen, as orders do, and have at most numbers for names. Takes NULL. */
gboolean table_is_event(QueryContext *context, const Table *table);

/* Whether it does nothing but link two other tables. */
gboolean table_is_junction(const Table *table);

/* The table whose kinds a table such as "genres" lists; else the table itself. */
const Table *table_classified_by(const Table *table);

/* Whether its rows are amounts of money, so that "invoiced" or "refunded" is about those. */
gboolean table_holds_money(const Table *table);

/* Whether the noun that its name ends in is in the list. A "toll_log" holds tolls. */
gboolean table_noun_is(const Table *table, const char *words);

/* Whether its name alone, as in "expenses by month", means the sum of its rows and not their number. */
gboolean table_means_money(const Registry *registry, const Table *table);

/* Whether its rows are those who pay, as customers are. */
gboolean table_holds_buyers(const Table *table);

/* The table of a source that has just one, which any question is about; or NULL. */
const Table *registry_only_table(const Registry *registry);

/* If it has, only somebody who knows the business can say which of its rows count. */
gboolean table_has_status(const Table *table);

/* The first quantity of the table with one of `words` in its name or its synonyms; or NULL. */
const Column *table_quantity_called(const Registry *registry, const Table *table, const char *words);

/* The one column that says what money a row comes to, such as an order's total; or NULL. */
const Column *table_amount_column(const Registry *registry, const Table *table);

/* The table that a value, a measure or a condition is about: the finest of those that it names. */
const Table *formula_table(QueryContext *context, const Formula *formula);

/* Whether a value or a measure is a length of time, and if so how many seconds its unit has. */
gboolean formula_time_unit(QueryContext *context, const Formula *formula, double *seconds);

/* Whether the sum of a quantity means something, as that of a fee does and that of a price does not. */
gboolean formula_adds_up(const Formula *quantity);
