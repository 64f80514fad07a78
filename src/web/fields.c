#include "web/fields.h"

#include "base/text.h"

static json_object *
parse_form(const char *text, gsize length, GError **error)
{
    g_autoptr(json_object) form = json_object_new_object();
    g_autoptr(GError) failure = NULL;
    GUriParamsIter pairs;
    g_uri_params_iter_init(&pairs, text, (gssize)length, "&", G_URI_PARAMS_WWW_FORM);
    for (char *name = NULL, *value = NULL; g_uri_params_iter_next(&pairs, &name, &value, &failure);) {
        json_set_string(form, name, value);
        g_free(name);
        g_free(value);
    }
    if (failure != NULL)
        return fail_null(error, ERROR_BAD_REQUEST,
                         "the body is neither a JSON object nor a form of percent-encoded UTF-8 with no NUL");
    return g_steal_pointer(&form);
}

static json_object *
parse_body(const Request *request, int max_depth, GError **error)
{
    const char *type = request_variable(request, "CONTENT_TYPE");
    if (strcasestr(type, "multipart/") != NULL)
        return fail_null(error, ERROR_BAD_REQUEST,
                         "a multipart body is not read: send JSON or application/x-www-form-urlencoded");

    const char *text = request->body->str;
    text += g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    gsize length = request->body->len - (gsize)(text - request->body->str);
    /* curl labels any body as a form unless it is told otherwise, so go by the first character too. */
    char first = text[strspn(text, " \t\r\n")];
    if (length == 0 || (first != '{' && first != '[' && strcasestr(type, "json") == NULL))
        return parse_form(text, length, error);
    if (first != '{')
        return fail_null(error, ERROR_BAD_REQUEST, "the body must be a JSON object, in { }");
    return json_parse(text, length, max_depth, error);
}

gboolean
fields_parse_nested(Request *request, int max_depth, GError **error)
{
    request->fields = parse_body(request, max_depth, error);
    return request->fields != NULL;
}

gboolean
fields_parse(Request *request, GError **error)
{
    return fields_parse_nested(request, BODY_MAX_NESTING, error);
}

gboolean
fields_read(Request *request, const Field *fields, GError **error)
{
    return fields_parse(request, error) && fields_read_object(request->fields, fields, error);
}
