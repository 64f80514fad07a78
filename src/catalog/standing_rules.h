/* Reads sentences of app-schema.md such as "Leave cancelled orders out of every figure". */
#pragma once

#include "catalog/profile.h"

/* The rule that is stated about the column's values, or NULL. `profile` needs its type and its codes. */
StandingRule *standing_rule_read(const Registry *registry, const Column *column, const Profile *profile);
void standing_rule_free(StandingRule *rule);

/* For a column with no rule: the state that a sentence seems to give one for, or NULL. The caller frees it.
 */
char *standing_rule_suspect(const Registry *registry, const Column *column, const Profile *profile);

/* Whether a description seems to state a rule, which cannot be read until the values are indexed. */
gboolean standing_rules_await_index(const Registry *registry);

/* Whether it holds for figures about the rows of `table`. */
gboolean standing_rule_covers(const StandingRule *rule, const Table *table);

/* Whether it holds for figures of that column, as "hours come from approved timesheets only" may. */
gboolean standing_rule_covers_amount(const StandingRule *rule, const Column *column);

/* The rows of its column's table that it leaves out, such as "cancelled orders". The caller frees it. */
char *standing_rule_in_words(const StandingRule *rule, const Table *table);

/* Whether the table's name, or another that it has, is in the text. */
gboolean text_names_table(const char *text, const Table *table);
