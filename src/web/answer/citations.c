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

/* Whether a full stop ends a sentence. If it may be that of "St." or "e.g.", it does not. */
static gboolean
ends_sentence(const char *text, const char *stop)
{
    const char *word = stop;
    while (word > text && g_ascii_islower(word[-1]))
        word--;
    if (word < stop)
        return stop - word > 3 && word > text && word[-1] == ' ';
    return stop > text && (g_ascii_isdigit(stop[-1]) || strchr("%)", stop[-1]) != NULL);
}

/* Where the second sentence starts, or NULL. */
static const char *
find_rest(const char *text)
{
    int quotes = 0;
    for (const char *at = text; *at != '\0'; at++) {
        quotes += g_str_has_prefix(at, "“") - g_str_has_prefix(at, "”");
        if (quotes == 0 && g_str_has_prefix(at, ". ") && !g_ascii_islower(at[2]) && ends_sentence(text, at))
            return at + 2;
    }
    return NULL;
}

static void
add_sentence(json_object *pieces, const char *text, gsize passages)
{
    /* A page sets the first sentence as a headline. */
    const char *rest = passages == 0 ? find_rest(text) : NULL;
    if (rest != NULL) {
        add_piece(pieces, text, rest);
        json_set_bool(add_piece(pieces, rest, strchr(rest, '\0')), "is_rest", TRUE);
        return;
    }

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
