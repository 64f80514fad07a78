/* The controls above a board, and the URLs that keep its filters. */
#pragma once

#include "web/request.h"

/* A query string that gives just these filters, whatever is saved. The caller frees it. */
char *filters_in_query(json_object *filters);

/* What templates/pages/board_filters.cs shows of a board from board_open(). The caller frees it. */
json_object *filter_bar_view(const Request *request, json_object *board);
