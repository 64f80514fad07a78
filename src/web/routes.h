/* The route table, and the handlers in it. */
#pragma once

#include "web/request.h"

/* Sends the reply, or fails before it has sent a whole one. */
typedef gboolean Handler(Request *request, GError **error);

typedef struct {
    const char *method; /* GET also serves HEAD */
    const char *path;   /* one segment may be an argument, such as ":id" */
    Privilege least_privilege;
    gboolean slow; /* it waits on a database, so it needs services_begin_slow() */
    Handler *handler;
    const char *counts_as; /* if set, it counts against the user's rate limit, as this kind of run */
    gboolean takes_file;   /* so its body may have up to UPLOAD_MAX_BYTES */
    gboolean streams_body; /* its body may be of any size, so the handler reads it */
} Route;

/* Sets the request's argument. Fails with ERROR_NOT_FOUND, or with ERROR_METHOD and an Allow header. */
const Route *route_find(Request *request, GError **error);

/* Once the user is known to be allowed: reads the body, holds the request to the limits, and handles it. */
gboolean route_run(Request *request, const Route *route, GError **error);

Handler api_ask, api_query, api_complete;
Handler api_sql_validate, api_sql_execute;
Handler api_sources, api_source, api_search;
Handler api_mcp, page_answer, page_answer_continue;
Handler export_csv, export_json, export_xlsx;
Handler health_alive, health_ready;
Handler page_home, page_ask, page_conversation, page_feedback;
Handler page_history, page_conversation_rename, page_conversation_delete;
Handler page_memory, page_memory_delete, page_review, page_review_decide;
Handler page_sources, page_source, page_table;
Handler static_file, static_openapi;
