/* The routes that give an answer's whole result as a file. */
#include "pipeline/telemetry/record.h"
#include "present/export/spool.h"
#include "web/answer/earlier.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/sources/sources.h"

#define LONGEST_STEM_BYTES 80
#define PART_BYTES 65536

/* The question's first words, of letters and digits alone: "revenue-by-country.csv". */
static char *
file_name(const char *question, const Spool *spool, const ExportFormat *format)
{
    GString *name = g_string_new(NULL);
    gboolean new_word = FALSE;
    for (const char *at = question; at != NULL && *at != '\0' && name->len < LONGEST_STEM_BYTES;
         at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        gboolean kept = g_unichar_isalnum(character) || g_unichar_ismark(character);
        if (kept && new_word && name->len > 0)
            g_string_append_c(name, '-');
        if (kept)
            g_string_append_unichar(name, g_unichar_tolower(character));
        new_word = !kept;
    }
    if (name->len == 0)
        g_string_append(name, "result");
    if (spool->truncated)
        g_string_append_printf(name, "-first-%zu-rows", spool->row_count);
    g_string_append_printf(name, ".%s", format->extension);
    return g_string_free(name, FALSE);
}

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

/* The schema or the user's rights may have changed since the answer, so its SQL passes the guard anew. */
static Spool *
run_again(const Request *request, const RunRecord *answer, const ExportFormat *format, GError **error)
{
    Source *source = NULL;
    g_autoptr(Registry) registry = sources_registry(request, answer->source, &source, error);
    g_autoptr(CheckedSql) sql =
        registry == NULL ? NULL : source_admit(source, &registry, answer->sql, request->deadline, error);
    const char *folder = request->services->settings->server.state;
    Deadline deadline = deadline_in_background(request->deadline, request->user.name);
    return sql == NULL ? NULL : spool_query(source, sql, format, folder, deadline, error);
}

static gboolean
download(Request *request, const ExportFormat *format, GError **error)
{
    g_autoptr(RunRecord) answer = answers_find(request, request->argument, error);
    if (answer == NULL)
        return FALSE;
    if (answer->sql == NULL || g_strcmp0(answer->status, "answered") != 0)
        return fail_with(error, ERROR_CONFLICT, "this answer has no result to export");

    gint64 began = g_get_monotonic_time();
    g_autoptr(Spool) spool = run_again(request, answer, format, error);
    record_add(request->services,
               (RunRecord){ .owner = request->user.name,
                            .kind = "export",
                            .source = answer->source,
                            .question = answer->question,
                            .sql = answer->sql,
                            .footprint = answer->footprint,
                            .origins = answer->origins,
                            .status = answer->status,
                            .row_count = spool != NULL ? (gint64)spool->row_count : 0,
                            .ms = elapsed_ms(began) },
               *error);
    if (spool == NULL)
        return FALSE;
    g_autofree char *name = file_name(answer->question, spool, format);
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
