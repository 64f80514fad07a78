/* Tells by their names the columns that hold passwords, keys and tokens. See evidence.h for their values. */
#pragma once

#include "base/regex.h"
#include "sql/schema.h"

/* By its name and type: password_hash is one, but token_count and password_changed_at are not. */
gboolean column_is_named_as_credential(const Column *column);

/* Whether its values must decide: a "token" may be a currency, and "credentials" a doctor's degrees. */
gboolean column_is_named_ambiguously(const Column *column);

/* For a name that is stored as a value, such as "smtp_password" in a table of settings. */
gboolean setting_is_named_as_credential(const char *name);

/* Both match a name's words joined by "_", so that apiKey reads api_key. */
gboolean name_fits(Regex *regex, const char *name);
gboolean table_has_column(const Table *table, Regex *name);

/* In such a pattern: one of `choices`, at the start of a word. */
#define AT_WORD(choices) "(?:^|_)(?:" choices ")"
