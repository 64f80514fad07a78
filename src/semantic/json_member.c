#include "semantic/json_member.h"

#include <json_object_iterator.h>

#include "base/error.h"
#include "base/text.h"
#include "english/words.h"

#define SHOWN_CHARS 80

gpointer
member_reject(JsonMember member, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (member.reader->failure == NULL)
        g_set_error(&member.reader->failure, ROWSAY_ERROR, ERROR_BAD_REQUEST, "%s %s", member.place, problem);
    return NULL;
}

Arena *
member_arena(JsonMember member)
{
    return member.reader->context->arena;
}

JsonMember
member_of(JsonMember parent, const char *key)
{
    return (JsonMember){ parent.reader, json_get(parent.json, key),
                         arena_take(member_arena(parent), g_strconcat(parent.place, ".", key, NULL)) };
}

JsonMember
member_item(JsonMember array, gsize index)
{
    return (JsonMember){ array.reader, json_at(array.json, index),
                         arena_printf(member_arena(array), "%s[%zu]", array.place, index) };
}

const char *
member_shorten(JsonMember member, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return arena_take(member_arena(member), text_shorten(valid, SHOWN_CHARS));
}

gboolean
member_is_object(JsonMember member, const char *known)
{
    if (!json_object_is_type(member.json, json_type_object))
        return member_reject(member, "must be an object") != NULL;
    struct json_object_iterator end = json_object_iter_end(member.json);
    for (struct json_object_iterator at = json_object_iter_begin(member.json);
         !json_object_iter_equal(&at, &end); json_object_iter_next(&at)) {
        const char *key = json_object_iter_peek_name(&at);
        if (strchr(key, '|') != NULL || !words_have(known, key))
            return member_reject(member, "cannot have the member \"%s\"", member_shorten(member, key)) !=
                   NULL;
    }
    return TRUE;
}

gsize
member_length(JsonMember array, gsize most)
{
    if (array.json != NULL && !json_object_is_type(array.json, json_type_array))
        member_reject(array, "must be an array");
    if (json_length(array.json) > most)
        member_reject(array, "has more than %zu items", most);
    return MIN(json_length(array.json), most);
}

const char *
member_text(JsonMember member)
{
    const char *text =
        json_object_is_type(member.json, json_type_string) ? json_object_get_string(member.json) : NULL;
    if (text == NULL || !g_utf8_validate(text, json_object_get_string_len(member.json), NULL))
        text = member_reject(member, member.json == NULL ? "is missing" : "must be a string of valid text");
    return text != NULL ? arena_printf(member_arena(member), "%s", text) : "";
}

int
member_int(JsonMember member, int least, int most, int otherwise)
{
    if (member.json == NULL)
        return otherwise;
    gint64 number = json_object_get_int64(member.json);
    if (!json_object_is_type(member.json, json_type_int) || number < least || number > most)
        member_reject(member, "must be a whole number from %d to %d", least, most);
    return (int)CLAMP(number, least, most);
}

gboolean
member_flag(JsonMember member)
{
    if (member.json != NULL && !json_object_is_type(member.json, json_type_boolean))
        member_reject(member, "must be true or false");
    return json_object_get_boolean(member.json);
}

int
member_choice(JsonMember member, const char *const *choices, int first)
{
    int choice = text_choice(member_text(member), choices + first);
    if (choice < 0)
        member_reject(member, "must be one of %s",
                      arena_take(member_arena(member), g_strjoinv(", ", (GStrv)choices + first)));
    return first + MAX(choice, 0);
}
