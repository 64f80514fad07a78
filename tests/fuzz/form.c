/* A POST's body, as a form or as JSON, and the query string. */
#include "target.h"
#include "web/fields.h"

static const char *const seeds[] = {
    "question=How+many%3F+%C3%A9&fresh=on&options=%7B%22a%22%3A1%7D",
    "question=a&question=&&fresh&=b&%ff=%00",
    "\xEF\xBB\xBF {\"question\": \"\\ud83d\\ude00\" , \"fresh\": true , \"options\": {\"a\": [1e9, null]} }",
    "{\"qestion\": 1 , \"options\": \"{}\" }",
    NULL,
};

/* The question in `body`, or NULL. */
static char *
read_question(const char *type, const char *body, gsize length)
{
    Transport transport = { (char *[]){ (char *)type, NULL }, -1 };
    g_auto(Request) request;
    request_begin(&request, NULL, &transport);
    request.body = g_string_new_len(body, (gssize)length);

    const char *question = NULL;
    gboolean fresh = FALSE;
    json_object *options = NULL;
    const Field fields[] = {
        { "question", .text = &question, .required = TRUE },
        { "fresh", .flag = &fresh },
        { "options", .object = &options },
        { NULL },
    };
    g_autoptr(GError) error = NULL;
    gboolean read = fields_read(&request, fields, &error);
    require_explained(read, error);
    if (!read)
        return NULL;
    require(question != NULL && *question != '\0', "a required field is there");
    require_utf8(question);
    require_utf8(json_text(options));
    return g_strdup(question);
}

static char *
read_parameter(const char *query)
{
    g_autofree char *variable = g_strconcat("QUERY_STRING=", query, NULL);
    Transport transport = { (char *[]){ variable, NULL }, -1 };
    char *question = request_query(&(Request){ .transport = &transport }, "question");
    require_utf8(question);
    return question;
}

/* Any text arrives as it was typed. */
static void
check_delivery(const char *text)
{
    g_autoptr(GString) form = g_string_append_uri_escaped(g_string_new("question="), text, NULL, FALSE);
    g_autoptr(GString) json = g_string_new("{\"question\":");
    json_append_string(json, text, strlen(text));
    g_string_append_c(json, '}');

    g_autofree char *from_form = read_question("CONTENT_TYPE=", form->str, form->len);
    g_autofree char *from_json = read_question("CONTENT_TYPE=", json->str, json->len);
    g_autofree char *from_query = read_parameter(form->str);
    require(g_strcmp0(from_form, text) == 0, "a form gave %s", from_form);
    require(g_strcmp0(from_json, text) == 0, "JSON gave %s", from_json);
    require(g_strcmp0(from_query, text) == 0, "a query string gave %s", from_query);
}

static void
check(const char *body, gsize length)
{
    g_free(read_question("CONTENT_TYPE=application/x-www-form-urlencoded", body, length));
    g_free(read_question("CONTENT_TYPE=application/json", body, length));
    g_free(read_parameter(body));
    if (length > 0 && g_utf8_validate_len(body, length, NULL))
        check_delivery(body);
}

const Target target_form = { "form", seeds, .takes_any_bytes = TRUE, .check = check };
