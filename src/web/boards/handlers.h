/* The handlers of the routes for boards and pins, which static/openapi.json describes. */
#pragma once

#include "web/routes.h"

Handler api_board_add, api_boards, api_board, api_board_change, api_board_delete;
Handler api_pin_add, api_pins, api_pin, api_pin_change, api_pin_delete;
Handler page_boards, page_board, page_default_board, page_board_add, page_board_change, page_board_delete;
Handler page_pin, page_pin_add, page_pin_change, page_pin_delete, page_pin_continue;

/* An array of the user's own boards, to choose from; NULL if the store fails. The caller frees it. */
json_object *own_boards(const Request *request);

/* Leads back to a board, under the filters in the request's query, and to one pin unless that is NULL. */
void board_redirect(Request *request, const char *board_id, const char *pin_id);
