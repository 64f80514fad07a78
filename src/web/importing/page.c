#include "web/page.h"
#include "base/regex.h"
#include "teach/intake.h"
#include "teach/mine/mine.h"
#include "web/importing/handlers.h"
#include "web/multipart.h"

#define MAX_SECONDS 50 /* a proxy waits for a minute */
#define MOST_LISTED 200

typedef enum { IMPORT_FORM_MODEL, IMPORT_FORM_LOG, IMPORT_FORM_DATABASE } ImportForm;

static void
set_lines(json_object *outcome, const char *key, const GPtrArray *lines)
{
    json_object *list = json_add_array(outcome, key);
    for (guint i = 0; i < MIN(lines->len, MOST_LISTED); i++)
        json_push_string(list, lines->pdata[i]);
    g_autofree char *more =
        lines->len > MOST_LISTED ? g_strdup_printf("and %u more", lines->len - MOST_LISTED) : NULL;
    if (more != NULL)
        json_push_string(list, more);
}

static void
set_outcome(json_object *page, const Lesson *lesson, const GPtrArray *notes, gboolean are_suggestions)
{
    json_object *outcome = json_add_object(page, "outcome");
    json_set_bool(outcome, "are_suggestions", are_suggestions);
    page_set_count(outcome, "added", lesson->added);
    page_set_count(outcome, "changed", lesson->changed);
    page_set_count(outcome, "unchanged", lesson->unchanged);
    page_set_count(outcome, "not_taken", lesson->refused->len);
    set_lines(outcome, "notes", notes);
    set_lines(outcome, "refused", lesson->refused);
    set_lines(outcome, "kept", lesson->kept);
    set_lines(outcome, "warnings", lesson->warnings);
}

static json_object *
import_page_new(const Request *request, const Source *source)
{
    json_object *page = page_new(request, "sources", "Import and mine");
    json_set_string(page, "source", source_name(source));
    json_set_int(page, "max_megabytes", UPLOAD_MAX_BYTES >> 20);
    page_set_link(request, page, "source_link", source_name(source), NULL);
    return page;
}

gboolean
page_import(Request *request, GError **error)
{
    const Source *source = catalog_open(request->services->catalog, request->user, request->argument, error);
    g_autoptr(json_object) page = source != NULL ? import_page_new(request, source) : NULL;
    return page != NULL && page_send(request, 200, "import", page, error);
}

static char *
posted_text(const Request *request, ImportForm intake, GError **error)
{
    g_autoptr(GBytes) file =
        multipart_field(request_variable(request, "CONTENT_TYPE"), request->body, "file", error);
    if (file == NULL)
        return NULL;
    gsize length = 0;
    const char *bytes = g_bytes_get_data(file, &length);
    if (length == 0)
        return fail_null(error, ERROR_BAD_REQUEST, "choose a file that is not empty");
    if (intake == IMPORT_FORM_LOG)
        return mine_text_of_log(bytes, length, error);
    const char *invalid = NULL;
    if (!g_utf8_validate_len(bytes, length, &invalid))
        return fail_null(error, ERROR_BAD_REQUEST, "byte %td is not UTF-8; save the file as UTF-8",
                         invalid - bytes + 1);
    g_autofree char *text = g_strndup(bytes, length);
    static Regex returns = REGEX("^\\x{feff}|\\r(?=\\n)");
    return regex_replace(&returns, text, "");
}

static gboolean
take(Request *request, ImportForm intake, GError **error)
{
    Source *source = catalog_open(request->services->catalog, request->user, request->argument, error);
    if (source == NULL)
        return FALSE;
    Teacher teacher = { request->services, request->user, source,
                        deadline_within(request->deadline, MAX_SECONDS) };
    g_autoptr(GError) problem = NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *text = intake != IMPORT_FORM_DATABASE ? posted_text(request, intake, &problem) : NULL;
    g_autoptr(Lesson) lesson = problem != NULL ? NULL
                               : intake == IMPORT_FORM_MODEL
                                   ? teach_import_file(&teacher, text, (TeachOptions){ 0 }, &problem)
                                   : teach_mine(&teacher, text, FALSE, notes, &problem);
    if (!page_keeps_problem(&problem, error))
        return FALSE;
    g_autoptr(json_object) page = import_page_new(request, source);
    if (lesson != NULL)
        set_outcome(page, lesson, notes, intake != IMPORT_FORM_MODEL);
    return page_send(request, page_set_problem(page, "problem", problem), "import", page, error);
}

gboolean
page_import_model(Request *request, GError **error)
{
    return take(request, IMPORT_FORM_MODEL, error);
}

gboolean
page_import_log(Request *request, GError **error)
{
    return take(request, IMPORT_FORM_LOG, error);
}

gboolean
page_import_database(Request *request, GError **error)
{
    return take(request, IMPORT_FORM_DATABASE, error);
}
