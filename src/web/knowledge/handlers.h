/* The routes that teach a source. In each but page_knowledge_start, the argument is the source's name. */
#pragma once

#include "teach/teach.h"
#include "web/routes.h"

Handler api_knowledge_add, api_knowledge_export;
Handler page_knowledge_start, page_knowledge, page_record, page_record_change;
Handler page_suggestion, page_suggestions_decide, page_term;

/* The request's user, as a teacher of the source that its argument names. */
gboolean request_teacher(const Request *request, Teacher *teacher, GError **error);

/* page_new() for these pages. It sets `source`, and `base`, which is the URL of the source's knowledge. */
json_object *knowledge_page_new(const Request *request, const char *title);

/* To the source's knowledge, with `rest` after it. */
void knowledge_redirect(Request *request, const char *rest);
