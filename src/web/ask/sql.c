/* The API's routes that validate or run SQL which the user wrote. */
#include "pipeline/telemetry/record.h"
#include "web/fields.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/sources/sources.h"

/* With a NULL `rows` it only validates. */
static gboolean
run_posted_sql(Request *request, Rows **rows, GError **error)
{
    const char *name = NULL;
    const char *sql = NULL;
    const Field fields[] = { { "source", .text = &name },
                             { "sql", .text = &sql, .required = TRUE },
                             { NULL } };
    if (!fields_read(request, fields, error))
        return FALSE;
    Source *source = NULL;
    gint64 began = g_get_monotonic_time();
    g_autoptr(Registry) registry = sources_registry(request, name, &source, error);
    gboolean done = registry != NULL && source_run(source, &registry, sql, request->deadline, rows, error);
    /* An engine's error message can quote a row, so the record of a failure needs a footprint. */
    const SourceView view = { request->services, request->user, source, registry, request->deadline };
    g_autofree char *footprint =
        rows != NULL && error_is(*error, ERROR_SQL) ? footprint_take(&view, sql) : NULL;
    if (rows != NULL)
        record_add(request->services,
                   (RunRecord){ .owner = request->user.name,
                                .kind = "sql",
                                .source = source != NULL ? source_name(source) : NULL,
                                .sql = sql,
                                .footprint = footprint,
                                .status = "answered",
                                .row_count = done ? (gint64)(*rows)->row_count : 0,
                                .ms = elapsed_ms(began) },
                   *error);
    return done;
}

gboolean
api_sql_validate(Request *request, GError **error)
{
    if (!run_posted_sql(request, NULL, error))
        return FALSE;
    g_autoptr(json_object) verdict = json_object_new_object();
    json_set_bool(verdict, "valid", TRUE);
    reply_json(request, 200, verdict);
    return TRUE;
}

gboolean
api_sql_execute(Request *request, GError **error)
{
    g_autoptr(Rows) rows = NULL;
    if (!run_posted_sql(request, &rows, error))
        return FALSE;
    g_autoptr(GString) json = g_string_new("{\"columns\":");
    rows_append_columns_json(rows, json);
    g_string_append(json, ",\"rows\":");
    rows_append_json(rows, json);
    g_string_append_printf(json, ",\"truncated\":%s}", rows->truncated ? "true" : "false");
    reply_send(request, 200, MEDIA_JSON, json->str, json->len);
    return TRUE;
}
