/* The API's routes that validate or run SQL which the user wrote. */
#include "catalog/share/share.h"
#include "pipeline/telemetry/record.h"
#include "store/uploads/name.h"
#include "web/fields.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/sources/sources.h"

typedef struct {
    const char *source;
    const char *sql;
} PostedSql;

static gboolean
read_posted(Request *request, PostedSql *posted, GError **error)
{
    const Field fields[] = { { "source", .text = &posted->source },
                             { "sql", .text = &posted->sql, .required = TRUE },
                             { NULL } };
    return fields_read(request, fields, error);
}

gboolean
api_sql_validate(Request *request, GError **error)
{
    PostedSql posted = { 0 };
    Source *source = NULL;
    g_autoptr(Registry) registry = read_posted(request, &posted, error)
                                       ? sources_registry(request, posted.source, &source, error)
                                       : NULL;
    if (registry == NULL || !source_run(source, &registry, posted.sql, request->deadline, NULL, error))
        return FALSE;
    g_autoptr(json_object) verdict = json_object_new_object();
    json_set_bool(verdict, "valid", TRUE);
    reply_json(request, 200, verdict);
    return TRUE;
}

/*
 * For an assistant that may not see rows, the SQL is only validated: whether it fails, or how many rows it
 * gives, could tell of any cell. `*rows` then stays NULL.
 */
static gboolean
run_and_record(Request *request, const PostedSql *posted, const char *id, Rows **rows, GError **error)
{
    Source *source = NULL;
    gint64 began = g_get_monotonic_time();
    g_autoptr(Registry) registry = sources_registry(request, posted->source, &source, error);
    gboolean runs = registry != NULL &&
                    (request->assistant == NULL || share_allows(registry->source->mcp_share, CONTENT_ROWS));
    gboolean done = registry != NULL &&
                    source_run(source, &registry, posted->sql, request->deadline, runs ? rows : NULL, error);
    /* An engine's error message can quote a row, so the record of a failure needs a footprint. */
    const SourceView view = { request->services, request->user, source, registry, request->deadline };
    g_autofree char *footprint = error_is(*error, ERROR_SQL) ? footprint_take(&view, posted->sql) : NULL;
    record_add(request->services,
               (RunRecord){ .id = id,
                            .owner = request->user.name,
                            .kind = "sql",
                            .source = source != NULL                   ? source_name(source)
                                      : upload_is_name(posted->source) ? posted->source
                                                                       : NULL,
                            .sql = posted->sql,
                            .footprint = footprint,
                            .status = runs ? "answered" : "reply",
                            .row_count = done && runs ? (gint64)(*rows)->row_count : 0,
                            .ms = elapsed_ms(began) },
               *error);
    return done;
}

gboolean
api_sql_execute(Request *request, GError **error)
{
    PostedSql posted = { 0 };
    g_autoptr(Rows) rows = NULL;
    char id[ID_LENGTH + 1];
    runs_new_id(id);
    if (!read_posted(request, &posted, error) || !run_and_record(request, &posted, id, &rows, error))
        return FALSE;
    g_autoptr(GString) json = g_string_new("{");
    if (request->assistant != NULL)
        g_string_append_printf(json, "\"id\":\"%s\",", id);
    if (rows != NULL) {
        rows_append_columns_json(rows, g_string_append(json, "\"columns\":"));
        rows_append_json(rows, g_string_append(json, ",\"rows\":"));
        g_string_append_printf(json, ",\"truncated\":%s}", rows->truncated ? "true" : "false");
    } else {
        g_string_append(json, "\"valid\":true}");
    }
    reply_send(request, 200, MEDIA_JSON, json->str, json->len);
    return TRUE;
}
