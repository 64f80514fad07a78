/* The handlers of the routes for boards and pins, which docs/boards.md describes. */
#pragma once

#include "web/routes.h"

Handler api_board_add, api_boards, api_board, api_board_change, api_board_delete;
Handler api_pin_add, api_pins, api_pin, api_pin_change, api_pin_delete;
Handler page_board, page_board_pin, page_board_unpin;
