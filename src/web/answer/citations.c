#include "web/answer/citations.h"

#include <linkhash.h>

#include "base/text.h"

#define PASSAGE_SHOWN_CHARS 1200

static json_object *
add_piece(json_object *pieces, const char *from, const char *to)
{
    json_object *piece = json_push_object(pieces);
    json_set(piece, "text", json_object_new_string_len(from, (int)(to - from)));
    return piece;
}

static void
add_sentence(json_object *pieces, const char *text, gsize passages)
{
    const char *plain = text;
    for (const char *open = strchr(text, '['); open != NULL; open = strchr(open + 1, '[')) {
        const char *close = open + 1 + strspn(open + 1, G_CSET_DIGITS);
        guint64 number = *close == ']' ? g_ascii_strtoull(open + 1, NULL, 10) : 0;
        if (number == 0 || number > passages)
            continue;
        add_piece(pieces, plain, open);
        plain = close + 1;
        json_set_int(add_piece(pieces, open, plain), "cites", (gint64)number);
    }
    add_piece(pieces, plain, strchr(plain, '\0'));
}

/* Such as "reviews, id 7". */
static char *
describe_place(json_object *passage)
{
    GString *place = g_string_new(json_get_string(passage, "table"));
    json_object *key = json_get(passage, "key");
    if (json_object_is_type(key, json_type_object)) {
        struct json_object_iter part;
        json_object_object_foreachC (key, part) {
            g_string_append_printf(place, ", %s %s", part.key,
                                   part.val != NULL ? json_object_get_string(part.val) : "NULL");
        }
    }
    return g_string_free(place, FALSE);
}

void
citations_add(json_object *view, json_object *answer)
{
    json_object *passages = json_get(answer, "evidence");
    json_object *views = json_add_array(view, "evidence");
    for (gsize i = 0; i < json_length(passages); i++) {
        json_object *passage = json_at(passages, i);
        const char *text = json_get_string(passage, "text");
        g_autofree char *shown = text_shorten(text != NULL ? text : "", PASSAGE_SHOWN_CHARS);
        json_object *entry = json_push_object(views);
        json_set_int(entry, "number", (gint64)i + 1);
        json_set_string(entry, "text", shown);
        g_autofree char *place = describe_place(passage);
        json_set_string(entry, "place", place);
        json_set_string(entry, "row_sql", json_get_string(passage, "row_sql"));
        json_set_int(entry, "rows", json_get_int(passage, "rows"));
    }
    const char *text = json_get_string(answer, "text");
    add_sentence(json_add_array(view, "sentence"), text != NULL ? text : "", json_length(passages));
}
