/* The page for a failed request, and errors that a form shows beside itself. */
#include "web/auth.h"
#include "web/fields.h"
#include "web/page.h"

/* The fields of a form that may be shown again in a page. A password is never among them. */
static const struct {
    const char *name;
    const char *label; /* NULL for a hidden field */
} kept_fields[] = {
    { "title", "Title" },
    { "question", "Question" },
    { "comment", "What is wrong?" },
    { "sql", "SQL" },
    { "source" },
    { "level" },
    { "answer" },
    { "verdict" },
    { "decision" },
};

static void
add_typed(json_object *page, json_object *posted)
{
    json_object *fields = json_add_array(page, "posted");
    for (gsize i = 0; i < G_N_ELEMENTS(kept_fields); i++) {
        const char *value = json_get_string(posted, kept_fields[i].name);
        if (value == NULL)
            continue;
        g_autofree char *valid = g_utf8_make_valid(value, -1);
        json_object *field = json_push_object(fields);
        json_set_string(field, "name", kept_fields[i].name);
        json_set_string(field, "label", kept_fields[i].label);
        json_set_string(field, "value", valid);
        if (kept_fields[i].label != NULL)
            json_set_bool(page, "has_typed", TRUE);
    }
}

gboolean
page_keeps_problem(GError **problem, GError **error)
{
    if (*problem == NULL || error_kind(*problem)->status <= 429)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(problem));
    return FALSE;
}

int
page_set_problem(json_object *page, const char *key, const GError *problem)
{
    if (problem == NULL)
        return 200;
    json_set_string(page, key, problem->message);
    return error_kind(problem)->status;
}

/*
 * A session may end while its user types. The body has not been read then, so read it to give back what was
 * typed.
 */
static void
offer_sign_in(Request *request, json_object *page)
{
    json_set_bool(page, "can_sign_in", TRUE);
    if (request->body == NULL && auth_require_same_origin(request, NULL) && request_read_body(request, NULL))
        fields_parse(request, NULL);
}

gboolean
page_send_failure(Request *request, const ErrorKind *kind, const char *detail, GError **error)
{
    g_autoptr(json_object) page = page_new(request, NULL, kind->title);
    json_set_int(page, "status", kind->status);
    json_set_string(page, "code", kind->code);
    json_set_string(page, "detail", detail);
    /* Post the form to the same conversation, unless that is gone: then its question starts a new one. */
    if (request->argument != NULL && g_str_has_prefix(request->path, "/conversations/") &&
        kind->status != 404) {
        g_autofree char *id = g_uri_escape_string(request->argument, NULL, FALSE);
        json_set_string(json_add_object(page, "conversation"), "id", id);
    }

    if (kind->status == 401 && request->services->settings->server.auth == AUTH_LOCAL)
        offer_sign_in(request, page);

    json_object *posted = request->fields;
    const char *question = json_get_string(posted, "question");
    if (request->privilege >= USER_READER && question != NULL && json_get(posted, "sql") == NULL &&
        json_get(posted, "answer") == NULL) {
        json_object *form = page_add_ask_form(request, page, json_get_string(posted, "source"),
                                              json_get_string(posted, "level"));
        g_autofree char *valid = g_utf8_make_valid(question, -1);
        json_set_string(form, "question", valid);
    } else {
        add_typed(page, posted);
    }
    return page_send(request, kind->status, "error", page, error);
}
