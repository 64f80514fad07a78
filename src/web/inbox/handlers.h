/*
 * The pages that find what to teach. The argument is the source's name, unless they lead to a first source.
 */
#pragma once

#include "teach/fixes/fixes.h"
#include "teach/inbox/inbox.h"
#include "web/knowledge/handlers.h"

Handler page_inbox_first, page_inbox, page_inbox_act, page_inbox_offers;
Handler page_checks, page_checks_act;
Handler page_start_first, page_start, page_start_act;

/* knowledge_page_new() for these pages. */
json_object *inbox_page_new(const Request *request, const char *section, const char *title);

/* To `rest` below the page of the request's source, or of the user's first if it names none. */
gboolean inbox_redirect(Request *request, const char *rest, GError **error);

/* Sets the page's `asked`, for inbox_questions.cs: the inbox's questions that a saved record bears on. */
void inbox_add_asked(json_object *page, const Teacher *teacher, const Record *record);

/* Sets the page's `failing_checks`: how many of the examples that the teacher may read have changed or
 * broken. */
void inbox_add_failing_checks(json_object *page, const Shelf *shelf);

/* The rest is for this folder alone. */
void inbox_topic_view(json_object *view, const InboxTopic *topic);
void inbox_add_questions(json_object *asked, const Inbox *inbox, const InboxTopic *topic);
gboolean inbox_find_topic(const Inbox *inbox, const char *kind, const char *name, InboxTopic *topic,
                          GError **error);
gboolean inbox_show_topic(Request *request, const Inbox *inbox, const char *name, GError **error);

/* Adds each of these Records to `views`, for inbox_offers.cs. */
gboolean inbox_add_offers(json_object *views, const Shelf *shelf, const GPtrArray *suggestions,
                          GError **error);

/* `accepted` has ids between spaces, and `dismissed` is one. With neither, it suggests what the schema makes
 * obvious. */
gboolean inbox_decide_offers(const Teacher *teacher, const char *accepted, const char *dismissed,
                             GError **error);
