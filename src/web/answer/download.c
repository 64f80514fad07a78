/* The routes that give an answer's whole result as a file. */
#include "pipeline/saved.h"
#include "pipeline/standing.h"
#include "pipeline/telemetry/record.h"
#include "present/export/spool.h"
#include "semantic/compile.h"
#include "semantic/lift/lift.h"
#include "web/answer/earlier.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/sources/sources.h"

#define LONGEST_NOTES_HEADER 2000 /* nginx has 4 KB for all of a reply's headers */
#define PART_BYTES 65536

/* With its length given, a client notices a transfer that breaks off. */
static void
send_file(Request *request, const Spool *spool, const char *media_type, const char *name)
{
    fseeko(spool->file, 0, SEEK_END);
    g_autofree char *length = g_strdup_printf("%jd", (intmax_t)ftello(spool->file));
    rewind(spool->file);
    reply_add_header(request, "Content-Length", length);
    reply_add_header(request, "X-Rowsay-Truncated", spool->truncated ? "true" : "false");
    reply_begin_download(request, media_type, name);

    g_autofree char *part = g_malloc(PART_BYTES);
    gsize count = 0;
    while ((count = fread(part, 1, PART_BYTES, spool->file)) > 0 && !deadline_cancelled(request->deadline))
        reply_write(request, part, count);
}

typedef struct {
    QueryContext *context;
    const RunRecord *answer;
} Exported;

/* A model's SQL may have a query's meaning, and yet have other columns than that query gives. */
static Display *
describe(gpointer data, const Rows *heading)
{
    const Exported *exported = data;
    QueryContext *context = exported->context;
    const RunRecord *answer = exported->answer;
    const Query *query =
        saved_meaning_is_query(answer->meaning) ? saved_query(context, answer->meaning, NULL) : NULL;
    g_autoptr(json_object) standing = standing_parse(answer->standing);
    gboolean is_planned = g_strcmp0(json_get_string(standing, "origin"), origin_names[ORIGIN_PLANNER]) == 0;
    CompiledQuery compiled;
    if (query != NULL && (is_planned || (query_compile(context, query, &compiled, NULL) &&
                                         g_str_equal(compiled.sql, answer->sql))))
        return display_of_query(context, query, heading, NULL);
    Lifted lifted;
    if (query != NULL && sql_lift(context, answer->sql, NULL, &lifted, NULL) &&
        lifted.columns.len == heading->column_count)
        return display_of_query(context, lifted.query, heading, lifted_places(context->arena, &lifted));
    return display_of_sql(context, answer->sql, heading);
}

/* The schema or the user's rights may have changed since the answer, so its SQL passes the guard anew. */
static Spool *
run_again(const Request *request, const RunRecord *answer, const ExportFormat *format, ExportRemarks remarks,
          GError **error)
{
    Source *source = NULL;
    g_autoptr(Registry) registry = sources_registry(request, answer->source, &source, error);
    g_autoptr(CheckedSql) sql =
        registry == NULL ? NULL : source_admit(source, &registry, answer->sql, request->deadline, error);
    if (sql == NULL)
        return NULL;
    const ServerSettings *server = &request->services->settings->server;
    g_autoptr(QueryContext) context = query_context_new(registry, server_clock(server));
    remarks.describe = describe;
    remarks.data = &(Exported){ context, answer };
    Deadline deadline = deadline_in_background(request->deadline, request->user.name);
    return spool_query(source, sql, format, remarks, server->state, deadline, error);
}

/* CSV has no place for these, so they also go in headers. */
static void
add_remark_headers(Request *request, const ExportRemarks *remarks)
{
    if (remarks->grade == NULL)
        return;
    reply_add_header(request, "X-Rowsay-Grade", remarks->grade);
    g_autoptr(GString) notes = g_string_new(NULL);
    for (gsize i = 0; i < json_length(remarks->notes); i++) {
        g_autofree char *note =
            g_uri_escape_string(json_object_get_string(json_at(remarks->notes, i)), NULL, FALSE);
        if (notes->len + strlen(note) < LONGEST_NOTES_HEADER)
            g_string_append_printf(notes, "%s%s", notes->len > 0 ? "," : "", note);
    }
    if (notes->len > 0)
        reply_add_header(request, "X-Rowsay-Notes", notes->str);
}

/* The notes may quote the SQL's values, so they are left out if the user may no longer see those. */
static json_object *
notes_to_show(const Request *request, const RunRecord *answer, json_object *standing)
{
    g_autoptr(Rights) rights = answers_rights(request);
    json_object *notes = json_get(standing, "notes");
    return json_length(notes) > 0 &&
                   rights_allow_sql(rights, answer->source, answer->footprint, answer->question, answer->sql)
               ? notes
               : NULL;
}

static gboolean
download(Request *request, const ExportFormat *format, GError **error)
{
    g_autoptr(RunRecord) answer = answers_find(request, request->argument, error);
    if (answer == NULL)
        return FALSE;
    if (answer->sql == NULL || g_strcmp0(answer->status, "answered") != 0)
        return fail_with(error, ERROR_CONFLICT, "this answer has no result to export");

    g_autoptr(json_object) standing = standing_parse(answer->standing);
    ExportRemarks remarks = { json_get_string(standing, "grade"), notes_to_show(request, answer, standing) };
    g_autofree char *doubt = spool_doubt(remarks.grade, remarks.notes);
    remarks.doubt = doubt;

    gint64 began = g_get_monotonic_time();
    g_autoptr(Spool) spool = run_again(request, answer, format, remarks, error);
    record_add(request->services,
               (RunRecord){ .owner = request->user.name,
                            .kind = "export",
                            .source = answer->source,
                            .question = answer->question,
                            .sql = answer->sql,
                            .footprint = answer->footprint,
                            .origins = answer->origins,
                            .status = answer->status,
                            .grade = remarks.grade,
                            .row_count = spool != NULL ? (gint64)spool->row_count : 0,
                            .ms = elapsed_ms(began) },
               *error);
    if (spool == NULL)
        return FALSE;
    g_autofree char *name = spool_file_name(spool, answer->question, format, doubt != NULL);
    add_remark_headers(request, &remarks);
    send_file(request, spool, format->media_type, name);
    return TRUE;
}

gboolean
export_csv(Request *request, GError **error)
{
    return download(request, &export_format_csv, error);
}

gboolean
export_json(Request *request, GError **error)
{
    return download(request, &export_format_json, error);
}

gboolean
export_xlsx(Request *request, GError **error)
{
    return download(request, &export_format_xlsx, error);
}
