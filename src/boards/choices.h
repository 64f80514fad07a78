/* What a user can filter a board by. Nothing that is hidden from them is offered. */
#pragma once

#include "pipeline/pipeline.h"

/*
 * For a board from board_open(), the caller frees {filters, offers}:
 *
 *   filters  [{key, name, values: [{text, is_chosen}], has_more}], for each column among its filters. With
 *            `has_more`, the values are not all that there are
 *   offers   [{key, name}], other columns; those that fit the most tiles come first
 *
 * It may ask the sources for the columns' values, for a second at most.
 */
json_object *choices_of_board(Services *services, Question asker, json_object *board);
