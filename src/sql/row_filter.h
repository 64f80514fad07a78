/* The condition of a row rule, in which :user stands for a name. */
#pragma once

#include "sql/dialect.h"

/* Whether it holds :user outside strings and comments. */
gboolean row_filter_names_user(SqlDialect dialect, const char *filter);

/* Appends " WHERE (filter)", with `user` as a string for :user, or NULL if there is no name. */
void row_filter_append(GString *sql, SqlDialect dialect, const char *filter, const char *user);
