/* What the pages of reports share. */
#pragma once

#include "web/request.h"

/* page_new(), with the reports' own style sheet and script. */
json_object *report_page_new(const Request *request, const char *title);
