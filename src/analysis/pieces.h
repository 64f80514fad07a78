/* A query's reading as pieces, each of which can be changed by itself. */
#pragma once

#include "semantic/query.h"

typedef enum {
    PIECE_MEASURE,
    PIECE_COLUMNS, /* of a list of rows */
    PIECE_GROUP,
    PIECE_PERIOD,
    PIECE_COMPARISON,
    PIECE_FILTER,
    PIECE_ORDER, /* with the limit */
    PIECE_MARKS, /* whether deleted and test rows count */
} PieceKind;

/* "measure", "columns" and so on, and then NULL. */
extern const char *const piece_kind_names[];

typedef struct {
    PieceKind kind;
    const char *id;         /* "filter.2"; or "filter" alone for one that is yet to be added */
    const Formula *formula; /* of a measure, a group or a filter that the query has */
    const char *joint;      /* the word before it in the reading, such as "by"; or "" */
    const char *words;      /* NULL for one that is yet to be added */
} Piece;

/*
 * Those that it has, in the order of its reading, and then those that could be added. A query of another
 * query's rows has none.
 */
List query_pieces(QueryContext *context, const Query *query);

/* NULL if it has no such piece. */
const Piece *piece_find(QueryContext *context, const Query *query, const char *id);

/* The query without it; NULL if that would be none, or would not compile. */
const Query *piece_remove(QueryContext *context, const Query *query, const Piece *piece);
