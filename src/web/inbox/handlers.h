/* The pages that find what to teach. The argument is the source's name, unless they lead to a first source.
 */
#pragma once

#include "teach/fixes/fixes.h"
#include "web/knowledge/handlers.h"

Handler page_inbox_first, page_inbox, page_inbox_act;
Handler page_checks, page_checks_act;
Handler page_start_first, page_start, page_start_act;

/* knowledge_page_new() for these pages. */
json_object *inbox_page_new(const Request *request, const char *section, const char *title);

/* To `rest` below the page of the request's source, or of the user's first if it names none. */
gboolean inbox_redirect(Request *request, const char *rest, GError **error);

/* Sets the page's `asked`, for inbox_questions.cs: the inbox's questions that a saved record bears on. */
void inbox_add_asked(json_object *page, const Teacher *teacher, const Record *record);

/* Sets `key` to what the template macro `ago` needs for a time of the store. */
void inbox_set_moment(json_object *view, const char *key, gint64 time);
