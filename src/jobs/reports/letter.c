#include "jobs/reports/letter.h"

#include "base/array.h"
#include "base/template.h"
#include "jobs/reports/choices.h"
#include "jobs/reports/content.h"
#include "jobs/reports/digest.h"
#include "net/mail.h"
#include "pipeline/telemetry/record.h"
#include "present/export/spool.h"

#define MAX_TILES 30
#define ROWS_OF_ONE_ANSWER 25
#define ROWS_OF_A_TILE 10
#define FILE_MAX_ROWS 100000
#define FILES_MAX_BYTES (7 << 20) /* as base64 that is under 10 MB, the least that servers commonly take */

static void
file_free(gpointer data)
{
    MailFile *file = data;
    g_free(file->name);
    g_bytes_unref(file->content);
    g_free(file);
}

/* An answer holds only its first rows, so its SQL is run again, as for a download. */
static Spool *
export_answer(Services *services, Question asker, json_object *answer, ExportRemarks remarks)
{
    ExportFormat format = export_format_csv;
    format.max_rows = FILE_MAX_ROWS;
    format.row_limit_words = "the size of an attachment; a download from Rowsay holds more";
    RunRecord record = { .owner = asker.user.name,
                         .kind = "export",
                         .source = json_get_string(answer, "source"),
                         .question = json_get_string(answer, "question"),
                         .status = json_get_string(answer, "status"),
                         .grade = remarks.grade };
    gint64 began = g_get_monotonic_time();
    g_autoptr(GError) error = NULL;
    Source *source = catalog_open(services->catalog, asker.user, record.source, &error);
    g_autoptr(Registry) registry = source != NULL ? source_registry(source, asker.deadline, &error) : NULL;
    g_autoptr(CheckedSql) sql =
        registry != NULL
            ? source_admit(source, &registry, json_get_string(answer, "sql"), asker.deadline, &error)
            : NULL;
    const char *folder = services->settings->server.state;
    Spool *spool =
        sql != NULL ? spool_query(source, sql, &format, remarks, folder, asker.deadline, &error) : NULL;
    record.row_count = spool != NULL ? (gint64)spool->row_count : 0;
    record.ms = elapsed_ms(began);
    record_add(services, record, error);
    return spool;
}

/* NULL if it has more than `room` bytes. */
static GBytes *
read_spool(const Spool *spool, gsize room)
{
    fseeko(spool->file, 0, SEEK_END);
    gsize size = (gsize)ftello(spool->file);
    if (size > room || fseeko(spool->file, 0, SEEK_SET) != 0)
        return NULL;
    g_autofree char *bytes = g_malloc(size);
    return fread(bytes, 1, size, spool->file) == size ? g_bytes_new_take(g_steal_pointer(&bytes), size)
                                                      : NULL;
}

/* Gives NULL, or a sentence on why the file is missing. */
static const char *
attach_csv(GPtrArray *files, Services *services, Question asker, json_object *pin)
{
    json_object *answer = json_get(pin, "answer");
    ExportRemarks remarks = { json_get_string(answer, "grade"), json_get(answer, "notes") };
    g_autofree char *doubt = spool_doubt(remarks.grade, remarks.notes);
    remarks.doubt = doubt;
    g_autoptr(Spool) spool = export_answer(services, asker, answer, remarks);
    if (spool == NULL)
        return "Its CSV file could not be made.";
    gsize room = FILES_MAX_BYTES;
    FOR_EACH (const MailFile, earlier, files)
        room -= g_bytes_get_size(earlier->content);
    GBytes *content = read_spool(spool, room);
    if (content == NULL)
        return "Its CSV file is too large to attach.";
    MailFile *file = g_new(MailFile, 1);
    *file =
        (MailFile){ spool_file_name(spool, json_get_string(pin, "title"), &export_format_csv, doubt != NULL),
                    export_format_csv.media_type, content };
    g_ptr_array_add(files, file);
    return NULL;
}

static GPtrArray *
make_files(const Work *work, const Addressee *addressee, const Bulletin *bulletin)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(file_free);
    if (!choices_from_json(json_get(bulletin->report, "choices")).csv)
        return files;
    const Question asker = content_asker(bulletin->report, addressee->reader, work->deadline);
    json_object *pins = json_get(bulletin->content, "pins");
    for (gsize i = 0; i < MIN(json_length(pins), MAX_TILES); i++) {
        json_object *pin = json_at(pins, i);
        const char *fault = json_get(json_get(pin, "answer"), "sql") != NULL
                                ? attach_csv(files, work->services, asker, pin)
                                : NULL;
        if (fault != NULL)
            json_push_string(json_add_array(pin, "remarks"), fault);
    }
    return files;
}

gboolean
letter_send(const Work *work, const Addressee *addressee, const Bulletin *bulletin, GError **error)
{
    g_autoptr(GPtrArray) files = make_files(work, addressee, bulletin);
    if (deadline_cancelled(work->deadline))
        return fail_cancelled(error);
    gboolean is_single = json_length(json_get(bulletin->content, "pins")) == 1;
    g_autoptr(json_object) view =
        bulletin_view(bulletin, MAX_TILES, is_single ? ROWS_OF_ONE_ANSWER : ROWS_OF_A_TILE);
    g_autofree char *stop_url =
        g_strconcat(bulletin->public_url, "/stop/", json_get_string(bulletin->recipient, "token"), NULL);
    json_set_string(view, "stop_link", stop_url);
    json_object *tiles = json_get(view, "tiles");
    for (gsize i = 0; i < json_length(tiles); i++) {
        g_autofree char *lines = digest_table_text(json_at(tiles, i));
        g_autofree char *small_print = digest_small_print(json_at(tiles, i));
        json_set_string(json_at(tiles, i), "lines", lines);
        json_set_string(json_at(tiles, i), "small_print", small_print);
    }

    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) html = g_string_new(NULL);
    if (!template_render("mail/report_text.cs", TEMPLATE_TEXT, view, text, error) ||
        !template_render("mail/report.cs", TEMPLATE_HTML, view, html, error))
        return FALSE;
    const Mail mail = { work->job->id, addressee->address, json_get_string(view, "subject"),
                        text->str,     html->str,          stop_url,
                        files };
    return mail_send(&work->services->settings->mail, &mail, work->deadline, error);
}
