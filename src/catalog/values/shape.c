#include "catalog/values/shape.h"

#include "base/calendar.h"
#include "english/names.h"
#include "english/words.h"

#define DIGITS "0123456789"

static ValueType
type_of_text(const char *text)
{
    if (value_starts_like(text, "9999-99-99")) {
        const char *rest = text + strlen("9999-99-99");
        if (value_starts_like(rest, " 99:99") || value_starts_like(rest, "T99:99"))
            return TYPE_TIMESTAMP;
        return *rest == '\0' ? TYPE_DATE : TYPE_TEXT;
    }
    if (value_starts_like(text, "99:99") && text[strspn(text, DIGITS ":.")] == '\0')
        return TYPE_TIME;
    const char *digits = text + (text[0] == '-');
    const char *end = digits + strspn(digits, DIGITS);
    if (end > digits && *end == '\0')
        return TYPE_INTEGER;
    return value_starts_like(end, ".9") && end[1 + strspn(end + 1, DIGITS)] == '\0' ? TYPE_DECIMAL
                                                                                    : TYPE_TEXT;
}

static void
add_number(ValueShape *shape, double number)
{
    if (number == 0) {
        shape->zeros++;
        return;
    }
    gboolean is_first = shape->least == 0 && shape->greatest == 0;
    shape->least = is_first ? number : MIN(shape->least, number);
    shape->greatest = is_first ? number : MAX(shape->greatest, number);
}

static void
add_word(ValueShape *shape, const char *text)
{
    g_autofree char *word = strlen(text) < sizeof shape->yes ? g_ascii_strdown(text, -1) : g_strdup("");
    gboolean is_yes = words_have("yes|y|true|t", word);
    /* A lone "F" may be female, but a column of nothing else is no flag either. */
    shape->has_other_words |=
        is_yes ? *shape->yes != '\0' && !g_str_equal(shape->yes, text) : !words_have("no|n|false|f", word);
    if (is_yes || shape->has_other_words)
        g_strlcpy(shape->yes, shape->has_other_words ? "" : text, sizeof shape->yes);
}

ValueType
value_shape_add(ValueShape *shape, const Cell *cell)
{
    ValueType type = cell->type == TYPE_TEXT ? type_of_text(cell->text) : cell->type;
    if (cell->length == 0) {
        shape->blanks++;
    } else if (type == TYPE_DATE || type == TYPE_TIMESTAMP) {
        add_number(shape, day_parse(cell->text));
        shape->has_offsets |=
            cell->length > DAY_TEXT_SIZE && strpbrk(cell->text + DAY_TEXT_SIZE, "+-Z") != NULL;
    } else if (value_type_is_number(type) || (type == TYPE_BOOLEAN && strspn(cell->text, "-" DIGITS) > 0)) {
        add_number(shape, g_ascii_strtod(cell->text, NULL));
        shape->has_leading_zeros |= cell->text[0] == '0' && g_ascii_isdigit(cell->text[1]);
    } else if (type == TYPE_TEXT) {
        *(strpbrk(cell->text, DIGITS) == NULL ? &shape->words : &shape->mixed) += 1;
        if (!shape->has_other_words)
            add_word(shape, cell->text);
    }
    return type;
}

gboolean
column_may_hold_lists(const Column *column)
{
    if (column_is_array(column) || g_str_equal(column->base_type, "set"))
        return TRUE;
    g_autofree char *words = name_in_words(column->name);
    g_autofree char *plural = name_in_plural(column->name);
    gboolean is_plural = g_str_equal(words, plural) &&
                         !name_ends_in(words, "note|comment|remark|detail|instruction|direction");
    return (column->type == TYPE_TEXT || column->type == TYPE_JSON) &&
           !(column->roles & (ROLE_LABEL | ROLE_SEARCHABLE)) &&
           ((is_plural && g_str_has_suffix(words, "s")) || name_ends_in(words, "list|csv"));
}

GStrv
value_shape_split(ValueShape *shape, const char *text)
{
    const char *mark = strpbrk(text, ",;|");
    gboolean is_enclosed = *text == '[' || *text == '{';
    if (*shape->list_mark == '\0' && (*text == '[' || (mark != NULL && !is_enclosed)))
        g_strlcpy(shape->list_mark, *text == '[' ? text : mark, *text != '[' && mark[1] == ' ' ? 3 : 2);
    GStrv items = g_strsplit_set(text, is_enclosed ? ",[]{}" : ",;|", -1);
    for (GStrv item = items; *item != NULL; item++)
        g_strstrip(g_strdelimit(*item, "\"", ' '));
    return items;
}
