/* The one written form of a Record, so that equal records compare equal. */
#include <linkhash.h>

#include "base/error.h"
#include "base/regex.h"
#include "base/text.h"
#include "knowledge/record.h"

static char *
tidy_text(const char *what, const char *text, gsize length, gboolean is_words, GError **error)
{
    static Regex control = REGEX("[\\x01-\\x08\\x0b\\x0c\\x0e-\\x1f\\x7f]");
    static Regex line_ends = REGEX("\\r\\n?");
    if (!g_utf8_validate_len(text, length, NULL) || regex_matches(&control, text))
        return fail_null(error, ERROR_BAD_REQUEST, "its %s must be UTF-8 text with no control characters",
                         what);
    if (g_utf8_strlen(text, -1) > RECORD_MAX_TEXT)
        return fail_null(error, ERROR_BAD_REQUEST, "its %s is longer than %d characters", what,
                         RECORD_MAX_TEXT);
    return is_words ? text_squeeze(text) : regex_replace(&line_ends, text, "\n");
}

/* A stored value may be given as a number. */
static char *
read_text(const char *what, json_object *value, gboolean is_words, GError **error)
{
    if (json_object_is_type(value, json_type_int))
        return g_strdup(json_object_get_string(value));
    if (!json_object_is_type(value, json_type_string))
        return fail_null(error, ERROR_BAD_REQUEST, "its %s must be text", what);
    return tidy_text(what, json_object_get_string(value), json_object_get_string_len(value), is_words, error);
}

/* With a `stored` value, the list holds its meanings. */
static gboolean
take_list(Record *tidy, const RecordField *field, const char *stored, json_object *list, GError **error)
{
    if (!json_object_is_type(list, json_type_array) || json_length(list) > RECORD_MAX_ITEMS)
        return fail_with(error, ERROR_BAD_REQUEST, "its %s must be a list of at most %d texts", field->name,
                         RECORD_MAX_ITEMS);
    for (gsize i = 0; i < json_length(list); i++) {
        g_autofree char *item = read_text(field->name, json_at(list, i), field->shape != SHAPE_LIST, error);
        if (item == NULL)
            return FALSE;
        if (g_utf8_strlen(item, -1) > RECORD_MAX_SUBJECT || strchr(item, '\n') != NULL)
            return fail_with(error, ERROR_BAD_REQUEST,
                             "each of its %s must be one line of at most %d characters", field->name,
                             RECORD_MAX_SUBJECT);
        if (stored != NULL)
            record_add_meaning(tidy, stored, item);
        else
            record_add_item(tidy, field->name, item);
    }
    return TRUE;
}

static gboolean
take_meanings(Record *tidy, const RecordField *field, json_object *meanings, GError **error)
{
    if (!json_object_is_type(meanings, json_type_object) ||
        json_object_object_length(meanings) > RECORD_MAX_ITEMS)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "its meanings must be at most %d codes, each with a list of words",
                         RECORD_MAX_ITEMS);
    json_object_object_foreach(meanings, key, words)
    {
        g_autofree char *stored = tidy_text("codes", key, strlen(key), FALSE, error);
        if (stored == NULL || !take_list(tidy, field, stored, words, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
take_field(Record *tidy, const RecordField *field, json_object *value, GError **error)
{
    if (field->shape == SHAPE_MEANINGS)
        return take_meanings(tidy, field, value, error);
    if (field->shape == SHAPE_NAMES || field->shape == SHAPE_LIST)
        return take_list(tidy, field, NULL, value, error);
    if (field->shape == SHAPE_FLAG) {
        if (!json_object_is_type(value, json_type_boolean))
            return fail_with(error, ERROR_BAD_REQUEST, "its %s must be true or false", field->name);
        if (json_object_get_boolean(value))
            record_set_flag(tidy, field->name);
        return TRUE;
    }
    g_autofree char *text = read_text(field->name, value, field->shape == SHAPE_WORDS, error);
    if (text != NULL)
        record_set_text(tidy, field->name, g_strstrip(text));
    return text != NULL;
}

static gboolean
has_only_known_fields(const Record *record, GError **error)
{
    json_object_object_foreach(record->fields, name, value)
    {
        (void)value;
        const RecordField *field = record_fields(record->kind);
        while (field->name != NULL && !g_str_equal(field->name, name))
            field++;
        if (field->name == NULL)
            return fail_with(error, ERROR_BAD_REQUEST, "it cannot have a field \"%s\"", name);
    }
    return TRUE;
}

static char *
tidy_subject(const Record *record, GError **error)
{
    if (record->kind == RECORD_SOURCE)
        return g_strdup("");
    gboolean is_words = record->kind == RECORD_TERM || record->kind == RECORD_EXAMPLE;
    g_autofree char *subject = tidy_text("name", record->subject, strlen(record->subject), is_words, error);
    if (subject != NULL && *subject == '\0')
        return fail_null(error, ERROR_BAD_REQUEST, "it has no name");
    if (subject != NULL && g_utf8_strlen(subject, -1) > RECORD_MAX_SUBJECT)
        return fail_null(error, ERROR_BAD_REQUEST, "its name is longer than %d characters",
                         RECORD_MAX_SUBJECT);
    return g_steal_pointer(&subject);
}

gboolean
record_tidy(Record *record, GError **error)
{
    g_autofree char *subject = tidy_subject(record, error);
    if (subject == NULL || !has_only_known_fields(record, error))
        return FALSE;
    g_autoptr(Record) tidy = record_new(record->kind, subject, NULL);
    for (const RecordField *field = record_fields(record->kind); field->name != NULL; field++) {
        json_object *value = json_get(record->fields, field->name);
        if (value != NULL && !take_field(tidy, field, value, error))
            return FALSE;
        if (field->required && json_get(tidy->fields, field->name) == NULL)
            return fail_with(error, ERROR_BAD_REQUEST, "it needs its field \"%s\"", field->name);
    }
    if (json_object_object_length(tidy->fields) == 0 && record->kind != RECORD_DEFAULT_FILTER)
        return fail_with(error, ERROR_BAD_REQUEST, "it says nothing: fill in at least one field");
    g_free(record->subject);
    record->subject = g_steal_pointer(&subject);
    json_object_put(record->fields);
    record->fields = json_object_get(tidy->fields);
    return TRUE;
}
