/* Makes a term of what an answer measured, or of the rows that it chose. */
#pragma once

#include "knowledge/record.h"
#include "semantic/query.h"

/*
 * A term with no name yet. `query` is the answer's, or NULL if it has only `sql`. A Query's period, groups
 * and order are left behind. Fails with ERROR_BAD_REQUEST, in words for the page, if the answer has no such
 * part.
 */
Record *term_from_answer(QueryContext *context, const Query *query, const char *sql, gboolean is_filter,
                         GError **error);
