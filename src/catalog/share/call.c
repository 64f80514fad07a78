#include "catalog/share/call.h"

#include <json_tokener.h>

#include <linkhash.h>

#include "base/error.h"
#include "base/template.h"

#define LOOK_FOUND "looks.found."

/* All that a prompt may hold, by its path in the data. The items of an array have the array's path. */
static const struct {
    const char *path;
    Content content;
} members[] = {
    /* From the user. */
    { "question", CONTENT_WORDS },
    { "message", CONTENT_WORDS },
    { "hint", CONTENT_WORDS },
    { "facts", CONTENT_WORDS },
    { "filter.topic", CONTENT_WORDS },
    { "earlier.question", CONTENT_WORDS },
    { "earlier.sql", CONTENT_SQL },

    /* From Rowsay. */
    { "dialect", CONTENT_WORDS },
    { "needs_typed_literals", CONTENT_WORDS },
    { "today", CONTENT_WORDS },
    { "offset", CONTENT_WORDS },
    { "fiscal_start", CONTENT_WORDS },
    { "asks_why", CONTENT_WORDS },
    { "is_follow_up", CONTENT_WORDS },
    { "is_brief", CONTENT_WORDS },
    { "may_look", CONTENT_WORDS },
    { "may_probe", CONTENT_WORDS },
    { "style", CONTENT_WORDS },
    { "why", CONTENT_WORDS },
    { "most", CONTENT_WORDS },
    { "filter.start", CONTENT_WORDS },

    /* From the registry. */
    { "schema", CONTENT_WORDS },
    { "about", CONTENT_WORDS },
    { "left_out", CONTENT_WORDS },
    { "glossary.name", CONTENT_WORDS },
    { "glossary.meaning", CONTENT_WORDS },
    { "glossary.sql", CONTENT_WORDS },
    { "names", CONTENT_WORDS },
    { "table", CONTENT_WORDS },
    { "terms.name", CONTENT_WORDS },
    { "terms.meaning", CONTENT_WORDS },
    { "terms.sql", CONTENT_WORDS },
    { "examples.question", CONTENT_WORDS }, /* from share_example_question() */
    { "examples.sql", CONTENT_WORDS },      /* from share_example_sql() */
    { "subjects.name", CONTENT_WORDS },
    { "subjects.facts", CONTENT_WORDS },
    { "subjects.description", CONTENT_WORDS },
    { "subjects.categories", CONTENT_VALUES },
    { "categories.column", CONTENT_VALUES },
    { "categories.literals", CONTENT_VALUES },
    { "profiles.column", CONTENT_VALUES },
    { "profiles.facts", CONTENT_VALUES },
    { "values.phrase", CONTENT_VALUES },
    { "values.resembles", CONTENT_VALUES },
    { "values.column", CONTENT_VALUES },
    { "values.literal", CONTENT_VALUES },

    /* From the search for SQL. `own_sql` is a model's own text, before any stored value was put in. */
    { "hints", CONTENT_WORDS },
    { "failed_attempts.own_sql", CONTENT_WORDS },
    { "failed_attempts.problem", CONTENT_WORDS },
    { "failed_attempts.data_error", CONTENT_DATA_ERROR },
    { "queries.letter", CONTENT_WORDS },
    { "queries.own_sql", CONTENT_WORDS },
    { "queries.reading", CONTENT_VALUES },
    { "queries.sql", CONTENT_SQL },
    { "queries.result.heading", CONTENT_VALUES },
    { "queries.result.rows", CONTENT_ROWS },

    /* What a model asked to see. Under LOOK_FOUND are more of the registry's members. */
    { "looks.request", CONTENT_WORDS },
    { "looks.is_last", CONTENT_WORDS },
    { "looks.problem", CONTENT_WORDS },
    { "looks.data_error", CONTENT_DATA_ERROR },
    { "looks.result.heading", CONTENT_ROWS },
    { "looks.result.rows", CONTENT_ROWS },

    /* For the answer. */
    { "sql", CONTENT_SQL },
    { "result.heading", CONTENT_VALUES },
    { "result.rows", CONTENT_ROWS },
    { "passages.number", CONTENT_ROWS },
    { "passages.text", CONTENT_ROWS },
};

typedef struct {
    Share level;
    const Dialect *dialect;
    GError *error;
} MemberFilter;

static json_object *
filter_scalar(MemberFilter *filter, const char *path, json_object *value)
{
    if (g_str_has_prefix(path, LOOK_FOUND))
        path += strlen(LOOK_FOUND);
    for (gsize i = 0; i < G_N_ELEMENTS(members); i++) {
        if (!g_str_equal(members[i].path, path))
            continue;
        if (share_allows(filter->level, members[i].content))
            return json_object_get(value);
        g_autofree char *text =
            share_text(filter->level, members[i].content, filter->dialect, json_object_get_string(value));
        return text != NULL ? json_object_new_string(text) : NULL;
    }
    if (filter->error == NULL)
        g_set_error(&filter->error, ROWSAY_ERROR, ERROR_INTERNAL,
                    "nothing says what the prompt's member \"%s\" holds", path);
    return NULL;
}

/* A copy with only what may be seen. NULL for a scalar that may not, and for an object with nothing left. */
static json_object *
filter_value(MemberFilter *filter, const char *path, json_object *value)
{
    if (json_object_is_type(value, json_type_array)) {
        json_object *kept = json_object_new_array();
        for (gsize i = 0; i < json_length(value); i++) {
            json_object *item = filter_value(filter, path, json_at(value, i));
            if (item != NULL)
                json_object_array_add(kept, item);
        }
        return kept;
    }
    if (!json_object_is_type(value, json_type_object))
        return value != NULL ? filter_scalar(filter, path, value) : NULL;

    g_autoptr(json_object) kept = json_object_new_object();
    json_object_object_foreach(value, key, member)
    {
        g_autofree char *inner = g_strconcat(path, *path != '\0' ? "." : "", key, NULL);
        json_object *copy = filter_value(filter, inner, member);
        if (copy != NULL)
            json_set(kept, key, copy);
    }
    return json_object_object_length(kept) > 0 || *path == '\0' ? g_steal_pointer(&kept) : NULL;
}

/* Empty once there is an error. */
static char *
render_part(const char *template, json_object *data, gboolean system, GError **error)
{
    g_autofree char *path = g_strconcat("prompts/", template, NULL);
    g_autoptr(GString) out = g_string_new(NULL);
    json_set_bool(data, "system", system);
    if (*error == NULL)
        template_render(path, TEMPLATE_TEXT, data, out, error);
    return g_strdup(g_strstrip(out->str));
}

Call *
share_call_new(Share level, const Dialect *dialect, const char *template, json_object *data, ModelCall head)
{
    Call *call = g_new(Call, 1);
    *call = (Call){ head, .template = template, .data = g_strdup(json_text(data)) };
    MemberFilter filter = { level, dialect };
    g_autoptr(json_object) allowed = filter_value(&filter, "", data);
    call->model_call.system = call->system = render_part(template, allowed, TRUE, &filter.error);
    call->model_call.user = call->user = render_part(template, allowed, FALSE, &filter.error);
    call->model_call.error = filter.error;
    return call;
}

json_object *
call_data(const Call *call)
{
    return json_tokener_parse(call->data);
}

Call *
share_call_without_source(const char *template, json_object *data, ModelCall head)
{
    /* With no SQL among the members, no dialect is needed. */
    return share_call_new(SHARE_SCHEMA, (const Dialect *){ 0 }, template, data, head);
}

void
call_free(Call *call)
{
    model_call_clear(&call->model_call);
    g_free(call->system);
    g_free(call->user);
    g_free(call->data);
    g_free(call);
}

Embeddings *
share_embed(Share level, Content content, ModelClient *client, ModelCall *call, const GPtrArray *texts,
            Deadline deadline)
{
    if (!share_allows(level, content))
        return fail_null(&call->error, ERROR_FORBIDDEN, "share = %s keeps these texts from the model",
                         share_names[level]);
    return model_call_embed(client, call, texts, deadline);
}
