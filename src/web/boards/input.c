#include "web/boards/input.h"

#include "boards/filters.h"
#include "web/fields.h"

#define NAME_MAX_CHARS 200

const char *const tile_sizes[] = { "quarter", "third", "half", "two-thirds", "full", NULL };

static void
add_value(json_object *where, const char *key, const char *value)
{
    json_object *values = json_get(where, key) != NULL ? json_get(where, key) : json_add_array(where, key);
    for (gsize i = 0; i < json_length(values); i++) {
        if (g_str_equal(json_object_get_string(json_at(values, i)), value))
            return;
    }
    if (*value != '\0')
        json_push_string(values, value);
}

/* A filter that cannot be read is an error, since the board would otherwise seem to be filtered. */
static gboolean
read_filter(const char *pair, json_object *filters, GError **error)
{
    if (!g_str_has_prefix(pair, FILTER_PARAMETER) && !g_str_has_prefix(pair, "period="))
        return TRUE;
    GUriParamsIter reader;
    g_autofree char *name = NULL;
    g_autofree char *value = NULL;
    g_uri_params_iter_init(&reader, pair, -1, "&", G_URI_PARAMS_WWW_FORM);
    if (!g_uri_params_iter_next(&reader, &name, &value, NULL))
        return fail_with(error, ERROR_BAD_REQUEST, "a filter must be NAME=VALUE, in percent-encoded UTF-8");
    if (g_str_equal(name, "period"))
        json_set_string(filters, "period", g_strstrip(value));
    else
        add_value(json_get(filters, "where"), name + strlen(FILTER_PARAMETER), value);
    return TRUE;
}

gboolean
board_options_read(const Request *request, BoardOptions *options, GError **error)
{
    g_autofree char *saved = request_query(request, "saved");
    *options = (BoardOptions){ .filters = json_object_new_object(),
                               .ignores_saved_filters = g_strcmp0(saved, "no") == 0,
                               .only_pin = request_query(request, "pin") };
    json_add_object(options->filters, "where");
    g_auto(GStrv) pairs = g_strsplit(request_variable(request, "QUERY_STRING"), "&", -1);
    for (GStrv pair = pairs; *pair != NULL; pair++) {
        if (!read_filter(*pair, options->filters, error))
            return FALSE;
    }
    return filters_check(options->filters, &request->services->settings->server, error);
}

void
board_options_clear(BoardOptions *options)
{
    json_object_put(options->filters);
    g_free((char *)options->only_pin);
}

static gboolean
check_names(const char *field, json_object *names, GError **error)
{
    for (gsize i = 0; i < json_length(names); i++) {
        const char *name = json_object_get_string(json_at(names, i));
        if (*name == '\0' || g_utf8_strlen(name, -1) > NAME_MAX_CHARS)
            return fail_with(error, ERROR_BAD_REQUEST, "each name in \"%s\" must have 1 to %d characters",
                             field, NAME_MAX_CHARS);
        if (g_str_equal(field, "groups") && (strchr(name, ',') != NULL || g_str_equal(name, "*")))
            return fail_with(
                error, ERROR_BAD_REQUEST,
                "a group's name has no comma; to share with everyone, put \"*\" among the users");
    }
    return TRUE;
}

char *
board_title_read(const char *typed, GError **error)
{
    g_autofree char *title = text_squeeze(typed);
    if (*title == '\0' || g_utf8_strlen(title, -1) > BOARD_TITLE_MAX_CHARS)
        return fail_null(error, ERROR_BAD_REQUEST, "give the board a title of 1 to %d characters",
                         BOARD_TITLE_MAX_CHARS);
    return g_steal_pointer(&title);
}

/* These two replace a field with its tidy form, so that the request owns that. */
static gboolean
tidy_title(Request *request, BoardChange *change, GError **error)
{
    g_autofree char *title = board_title_read(change->title, error);
    json_set_string(request->fields, "title", title);
    change->title = json_get_string(request->fields, "title");
    return title != NULL;
}

static gboolean
tidy_filters(Request *request, BoardChange *change, GError **error)
{
    if (!filters_check(change->filters, &request->services->settings->server, error))
        return FALSE;
    json_object *whole = filters_new();
    filters_merge(whole, change->filters);
    change->filters = json_set(request->fields, "filters", whole);
    return TRUE;
}

gboolean
board_change_read(Request *request, gboolean needs_title, BoardChange *change, GError **error)
{
    *change = (BoardChange){ 0 };
    const Field fields[] = {
        { "title", .text = &change->title, .required = needs_title },
        { "readers", .names = &change->readers },
        { "groups", .names = &change->groups },
        { "filters", .object = &change->filters },
        { NULL },
    };
    if (!fields_read(request, fields, error))
        return FALSE;
    /* A form's empty box shares the board with nobody. */
    if (change->readers == NULL && json_get(request->fields, "readers") != NULL)
        change->readers = json_add_array(request->fields, "readers");
    if (change->groups == NULL && json_get(request->fields, "groups") != NULL)
        change->groups = json_add_array(request->fields, "groups");
    return (change->title == NULL || tidy_title(request, change, error)) &&
           check_names("readers", change->readers, error) && check_names("groups", change->groups, error) &&
           (change->filters == NULL || tidy_filters(request, change, error));
}
