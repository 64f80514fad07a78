/* Teaching with pieces of app-schema.md, and getting it all back as one. */
#include "teach/markdown.h"
#include "web/fields.h"
#include "web/knowledge/handlers.h"
#include "web/reply.h"

gboolean
request_teacher(const Request *request, Teacher *teacher, GError **error)
{
    Source *source = catalog_open(request->services->catalog, request->user, request->argument, error);
    *teacher = (Teacher){ request->services, request->user, source, request->deadline };
    return source != NULL;
}

gboolean
api_knowledge_add(Request *request, GError **error)
{
    const char *markdown = NULL;
    TeachOptions options = { .refuses_kept = TRUE };
    const Field fields[] = {
        { "markdown", .text = &markdown, .required = TRUE },
        { "overwrite", .flag = &options.overwrites },
        { "dry_run", .flag = &options.is_trial },
        { NULL },
    };
    Teacher teacher;
    if (!request_teacher(request, &teacher, error) || !fields_read(request, fields, error))
        return FALSE;
    g_autoptr(Lesson) lesson = teach_import_markdown(&teacher, markdown, options, error);
    if (lesson == NULL)
        return FALSE;
    json_object *reply = json_object_new_object();
    json_set_int(reply, "added", lesson->added);
    json_set_int(reply, "changed", lesson->changed);
    json_set_int(reply, "unchanged", lesson->unchanged);
    json_set_strings(reply, "warnings", lesson->warnings);
    return reply_result(request, options.is_trial ? 200 : 201, reply);
}

gboolean
api_knowledge_export(Request *request, GError **error)
{
    Teacher teacher;
    g_autofree char *text = request_teacher(request, &teacher, error) ? teach_export(&teacher, error) : NULL;
    if (text == NULL)
        return FALSE;
    reply_add_header(request, "Content-Disposition", "attachment; filename=\"app-schema.md\"");
    reply_send(request, 200, "text/markdown; charset=utf-8", text, strlen(text));
    return TRUE;
}
