#include "knowledge/import/yaml.h"

#include <linkhash.h>
#include <yaml.h>

#include "base/error.h"
#include "english/words.h"

/* With each alias written out: a few lines of them can stand for billions. */
#define MAX_VALUES 2000000

typedef struct {
    json_object *value;
    gsize size; /* in values */
} YamlAnchor;

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors; /* a name → its YamlAnchor */
    gsize size;
    GError **error;
} YamlReader;

static gboolean read_value(YamlReader *reader, int depth, json_object **value);

static void
anchor_free(gpointer data)
{
    json_object_put(((YamlAnchor *)data)->value);
    g_free(data);
}

static gboolean
fail_here(const YamlReader *reader, const char *cause)
{
    return fail_with(reader->error, ERROR_BAD_REQUEST, "line %zu: %s", reader->event.start_mark.line + 1,
                     cause);
}

static gboolean
advance(YamlReader *reader)
{
    yaml_event_delete(&reader->event);
    const yaml_parser_t *parser = &reader->parser;
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return TRUE;
    const char *problem = parser->problem != NULL ? parser->problem : "out of memory";
    return parser->error == YAML_READER_ERROR
               ? fail_with(reader->error, ERROR_BAD_REQUEST, "byte %zu is not valid YAML: %s",
                           parser->problem_offset + 1, problem)
               : fail_with(reader->error, ERROR_BAD_REQUEST, "line %zu, column %zu is not valid YAML: %s",
                           parser->problem_mark.line + 1, parser->problem_mark.column + 1, problem);
}

static json_object *
scalar_value(const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    gboolean is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (is_plain && (*text == '\0' || words_have("~|null|Null|NULL", text)))
        return NULL;
    if (is_plain && words_have("true|True|TRUE|false|False|FALSE", text))
        return json_object_new_boolean(g_ascii_tolower(*text) == 't');
    return json_object_new_string(text);
}

static gboolean
read_items(YamlReader *reader, int depth, json_object *array)
{
    while (advance(reader)) {
        json_object *item = NULL;
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return TRUE;
        if (!read_value(reader, depth, &item))
            return FALSE;
        json_object_array_add(array, item);
    }
    return FALSE;
}

/* `<<: *defaults` adds the members that the mapping lacks. */
static void
merge(json_object *object, json_object *from)
{
    for (gsize i = 0; i < json_length(from); i++)
        merge(object, json_object_is_type(json_at(from, i), json_type_object) ? json_at(from, i) : NULL);
    if (!json_object_is_type(from, json_type_object))
        return;
    json_object_iter member;
    json_object_object_foreachC (from, member) {
        if (json_get(object, member.key) == NULL)
            json_set(object, member.key, json_object_get(member.val));
    }
}

static gboolean
read_members(YamlReader *reader, int depth, json_object *object)
{
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return TRUE;
        if (reader->event.type != YAML_SCALAR_EVENT)
            return fail_here(reader, "a key must be plain text");
        g_autofree char *key = g_strdup((const char *)reader->event.data.scalar.value);
        g_autoptr(json_object) member = NULL;
        if (!advance(reader) || !read_value(reader, depth, &member))
            return FALSE;
        if (g_str_equal(key, "<<"))
            merge(object, member);
        else
            json_set(object, key, g_steal_pointer(&member));
    }
    return FALSE;
}

static gboolean
read_alias(YamlReader *reader, json_object **value)
{
    const YamlAnchor *anchor = g_hash_table_lookup(reader->anchors, reader->event.data.alias.anchor);
    if (anchor == NULL)
        return fail_here(reader, "this alias names no anchor before it");
    reader->size += anchor->size;
    if (reader->size > MAX_VALUES)
        return fail_here(reader, "with its aliases, the file stands for more than 2,000,000 values");
    *value = json_object_get(anchor->value);
    return TRUE;
}

/* The value that starts at the present event. JSON's null is NULL. */
static gboolean
read_value(YamlReader *reader, int depth, json_object **value)
{
    const yaml_event_t *event = &reader->event;
    yaml_event_type_t type = event->type;
    if (type == YAML_ALIAS_EVENT)
        return read_alias(reader, value);
    if (depth == 0)
        return fail_here(reader, "it is nested too deeply");
    gsize size_before = reader->size++;
    g_autofree char *name =
        g_strdup((const char *)(type == YAML_SCALAR_EVENT           ? event->data.scalar.anchor
                                : type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.anchor
                                                                    : event->data.mapping_start.anchor));
    g_autoptr(json_object) made = type == YAML_SCALAR_EVENT           ? scalar_value(event)
                                  : type == YAML_SEQUENCE_START_EVENT ? json_object_new_array()
                                                                      : json_object_new_object();
    if (type != YAML_SCALAR_EVENT &&
        !(type == YAML_SEQUENCE_START_EVENT ? read_items : read_members)(reader, depth - 1, made))
        return FALSE;
    if (name != NULL) {
        YamlAnchor anchor = { json_object_get(made), reader->size - size_before };
        g_hash_table_insert(reader->anchors, g_steal_pointer(&name), g_memdup2(&anchor, sizeof anchor));
    }
    *value = g_steal_pointer(&made);
    return TRUE;
}

static gboolean
advance_by(YamlReader *reader, int events)
{
    while (events > 0 && advance(reader))
        events--;
    return events == 0;
}

static gboolean
read_only_document(YamlReader *reader, int max_depth, json_object **document)
{
    /* Past the starts of the stream and of the document. */
    if (!advance_by(reader, 3))
        return FALSE;
    if (reader->event.type != YAML_MAPPING_START_EVENT)
        return fail_here(reader, "the file must hold a mapping, such as \"semantic_model:\"");
    if (!read_value(reader, max_depth, document) || !advance_by(reader, 2))
        return FALSE;
    return reader->event.type == YAML_STREAM_END_EVENT ||
           fail_here(reader, "a second document starts here: put each in a file of its own");
}

json_object *
yaml_to_json(const char *text, int max_depth, GError **error)
{
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, anchor_free);
    YamlReader reader = { .anchors = anchors, .error = error };
    if (!yaml_parser_initialize(&reader.parser))
        return fail_null(error, ERROR_INTERNAL, "there is no memory to read YAML");
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, strlen(text));
    g_autoptr(json_object) document = NULL;
    gboolean is_read = read_only_document(&reader, max_depth, &document);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return is_read ? g_steal_pointer(&document) : NULL;
}
