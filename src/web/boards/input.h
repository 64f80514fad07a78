/* Reads what a request says of a board, from its body or its query. */
#pragma once

#include "boards/board.h"
#include "store/boards/boards.h"
#include "web/request.h"

#define BOARD_TITLE_MAX_CHARS 100
#define FILTER_PARAMETER "where."

/* How much of a row a tile takes. It ends with NULL. */
extern const char *const tile_sizes[];

/*
 * The filters and the pin that the query asks for: period=WORDS, where.TABLE.COLUMN=VALUE as often as needed,
 * saved=no and pin=ID. An empty value takes a saved filter's place, and filters nothing.
 */
gboolean board_options_read(const Request *request, BoardOptions *options, GError **error);
void board_options_clear(BoardOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BoardOptions, board_options_clear)

/* A title as it is kept, for the caller to free. One that is empty or too long is an ERROR_BAD_REQUEST. */
char *board_title_read(const char *typed, GError **error);

/* The body's `title`, `readers`, `groups` and `filters`. They live as long as the request. */
gboolean board_change_read(Request *request, gboolean needs_title, BoardChange *change, GError **error);
