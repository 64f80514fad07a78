/* What there is to search in a table, and how its texts become passages. */
#pragma once

#include "sql/tree/build.h"

/* Small embedding models take 512 tokens, and a character can be a token. */
#define PASSAGE_MAX_CHARS 500

/* Its column with the role `vector`, if the database can rank by it; or NULL. */
const Column *corpus_vector_column(const Table *table, const Dialect *dialect);

/* Its searchable Columns, borrowed; if it has none but has a vector column, its labels. Perhaps empty. */
GPtrArray *corpus_text_columns(const Table *table, const Dialect *dialect);

gboolean corpus_has_texts(const Table *table, const Dialect *dialect);

/* The Columns, borrowed, of its primary key and then its texts. */
GPtrArray *corpus_columns(const Table *table, const Dialect *dialect);

/* Builds a query for `columns` of all the rows of `table`, and returns the one table in its FROM clause. */
Relation *corpus_select_columns(SqlTree *tree, const Table *table, const GPtrArray *columns);

/* The same for corpus_columns(). */
Relation *corpus_select(SqlTree *tree, const Table *table);

/* That query as text, for the caller to free. */
char *corpus_select_text(const Schema *schema, const Table *table);

/*
 * The passages of `text`, as char *: trimmed pieces of at most PASSAGE_MAX_CHARS, cut after a sentence where
 * there is one, or else after a word. None for NULL or blank text.
 */
GPtrArray *corpus_split(const char *text);
