/* The API's route that finds the tables, columns, terms, stored values and examples that some words mean. */
#include "base/array.h"
#include "catalog/describe.h"
#include "pipeline/schema/link.h"
#include "pipeline/telemetry/record.h"
#include "web/fields.h"
#include "web/reply.h"
#include "web/routes.h"
#include "web/sources/sources.h"

#define MAX_TEXT_CHARS 500
#define MOST_TABLES 8
#define MOST_COLUMNS 12
#define MOST_TERMS 12
#define MOST_EXAMPLES 3

static void
add_table(json_object *entry, const LinkedTable *linked)
{
    json_set_string(entry, "name", linked->table->display);
    json_set_string(entry, "description", linked->table->description);
    json_object *columns = json_add_array(entry, "columns");
    for (guint i = 0; i < MIN(linked->matched, MOST_COLUMNS); i++)
        json_push_string(columns, ((const Column *)linked->columns->pdata[i])->name);
}

/*
 * As in prompts: a value that is only like the words may be a stranger's name, so its table must be needed.
 */
static gboolean
is_meant(const Link *link, const ValueMatch *match)
{
    FOR_EACH (const LinkedTable, linked, link->tables) {
        if (linked->table == match->column->table)
            return linked->needed || match->score > VALUE_SCORE_PLURAL;
    }
    return FALSE;
}

static void
add_values(json_object *list, const Link *link)
{
    FOR_EACH (const LinkedValue, value, link->values) {
        if (!is_meant(link, &value->match))
            continue;
        json_object *entry = json_push_object(list);
        json_set_string(entry, "phrase", value->phrase);
        json_set_string(entry, "table", value->match.column->table->display);
        json_set_string(entry, "column", value->match.column->name);
        json_set_string(entry, "value", value->match.value);
    }
}

static json_object *
search_registry(const Describing *describing, const char *text)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Link) link = link_question(describing->registry, utterance_read(arena, text),
                                         &(LinkOptions){ MOST_TABLES, .is_search = TRUE });
    json_object *found = json_object_new_object();
    json_set_string(found, "source", describing->registry->source->head.name);
    json_object *tables = json_add_array(found, "tables");
    FOR_EACH (const LinkedTable, linked, link->tables) {
        if (linked->score > 0)
            add_table(json_push_object(tables), linked);
    }
    json_object *terms = json_add_array(found, "terms");
    for (guint i = 0; i < MIN(link->terms->len, MOST_TERMS); i++)
        describe_term(json_push_object(terms), link->terms->pdata[i]);
    json_object *values = json_add_array(found, "values");
    if (describing_shows_values(describing))
        add_values(values, link);
    json_object *examples = json_add_array(found, "examples");
    for (guint i = 0; i < MIN(link->examples->len, MOST_EXAMPLES); i++)
        describe_example(json_push_object(examples), link->examples->pdata[i], describing);
    return found;
}

gboolean
api_search(Request *request, GError **error)
{
    const char *text = NULL;
    const char *name = NULL;
    const Field fields[] = { { "text", .text = &text, .required = TRUE },
                             { "source", .text = &name },
                             { NULL } };
    if (!fields_read(request, fields, error))
        return FALSE;
    if (g_utf8_strlen(text, -1) > MAX_TEXT_CHARS)
        return fail_with(error, ERROR_BAD_REQUEST, "the text to search for has more than %d characters",
                         MAX_TEXT_CHARS);

    gint64 began = g_get_monotonic_time();
    Source *source = NULL;
    g_autoptr(Registry) registry = sources_registry(request, name, &source, error);
    json_object *found =
        registry != NULL ? search_registry(&(Describing){ registry, NULL, request->assistant != NULL }, text)
                         : NULL;
    record_add(request->services,
               (RunRecord){ .owner = request->user.name,
                            .kind = "search",
                            .source = source != NULL ? source_name(source) : NULL,
                            .question = text,
                            .status = "reply",
                            .ms = elapsed_ms(began) },
               *error);
    return reply_result(request, 200, found);
}
