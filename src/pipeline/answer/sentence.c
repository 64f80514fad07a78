#include "pipeline/answer/sentence.h"

#include "base/regex.h"
#include "base/text.h"
#include "english/names.h"
#include "pipeline/answer/telling.h"
#include "present/names.h"

#define LONGEST_VALUE 120
#define MOST_COLUMNS_TOLD 4
#define MOST_NAMES_TOLD 5

static char *
fill_in(json_object *phrases, const Rows *rows, const Display *display)
{
    gboolean one_value = rows->row_count == 1 && rows->column_count == 1 && !rows->truncated &&
                         rows_cell(rows, 0, 0)->text != NULL && json_get(phrases, "one_value") != NULL;
    const char *key = rows->truncated        ? "first_rows"
                      : rows->row_count == 0 ? "no_rows"
                      : one_value            ? "one_value"
                                             : "rows";
    const char *phrase = json_get_string(phrases, key);
    if (phrase == NULL)
        return NULL;

    g_autofree char *count = g_strdup_printf("%zu", rows->row_count);
    GString *sentence = g_string_new(phrase);
    g_string_replace(sentence, "{count}", count, 0);
    if (one_value) {
        g_autofree char *value = format_neutral(&display->columns[0].format, rows_cell(rows, 0, 0)->text);
        g_autofree char *shortened = text_shorten(value, LONGEST_VALUE);
        g_string_replace(sentence, "{value}", shortened, 0);
    }
    return g_string_free(sentence, FALSE);
}

static const char *
with_full_stop(const Telling *telling, const char *words)
{
    return tell(telling, "%s%s", tell_capital(telling, words), g_str_has_suffix(words, ".") ? "" : ".");
}

static const char *
tell_one_count(const Telling *telling, const char *value)
{
    static const char *const verbs[2][2] = { { "are", "is" }, { "were", "was" } };
    static Regex asked = REGEX("^how many ([\\w ]+?) (?:are there|do we have)(?: in total)?[ ?.]*$");
    const char *things = arena_take(telling->arena, regex_capture(&asked, telling->question));
    if (things != NULL && !g_str_equal(value, "1"))
        return tell(telling, "There are %s %s.", g_str_equal(value, "0") ? "no" : value, things);
    things = telling->subjects[0].counted;
    if (things == NULL)
        return NULL;
    gboolean is_one = g_str_equal(value, "1");
    if (is_one && strchr(things, '(') == NULL && strstr(things, " with ") == NULL)
        things = arena_take(telling->arena, name_in_singular(things));
    else if (is_one)
        return NULL;
    gboolean has_period = *telling->period.words != '\0';
    gboolean is_vague = g_str_equal(telling->scope, " (" FILTERED ")");
    return tell(telling, "There %s %s %s%s%s%s.",
                verbs[has_period && telling->period.days.from <= telling->today][is_one],
                g_str_equal(value, "0") ? "no" : value, is_vague ? "matching " : "", things,
                is_vague ? "" : telling->scope, tell_when(telling));
}

static const char *
tell_one_value(const Telling *telling)
{
    const DisplayColumn *column = &telling->display->columns[0];
    const char *value = tell_cell(telling, 0, 0);
    const char *subject = tell_subject(telling, 0);
    const char *if_null = telling->subjects[0].if_null;
    if (rows_cell(telling->rows, 0, 0)->text == NULL)
        return with_full_stop(
            telling, if_null != NULL ? tell(telling, "%s, so there is no figure for %s%s", if_null, subject,
                                            telling->period.words)
                                     : tell(telling, "%s%s has no value", subject, telling->period.words));
    gboolean is_count = column->format.kind == FORMAT_COUNT || telling->rows->columns[0].type == TYPE_INTEGER;
    const char *count = is_count && format_is_amount(&column->format) && column->format.currency == NULL
                            ? tell_one_count(telling, value)
                            : NULL;
    if (count != NULL)
        return count;
    /* A heading that a model or a user wrote may be no noun. */
    if (column->output < 0 || column->use == USE_DIMENSION)
        return with_full_stop(telling, tell(telling, "%s: %s", telling->subjects[0].name, value));
    return with_full_stop(
        telling, tell(telling, "%s %s %s%s", subject,
                      tell_is(telling, 0, telling_is_past(telling) || column->format.kind == FORMAT_DATE),
                      value, tell_when(telling)));
}

static const char *
tell_one_row(const Telling *telling)
{
    g_autofree guint *order = g_new(guint, telling->display->count);
    guint count = table_column_order(telling->display, order);
    if (count > MOST_COLUMNS_TOLD)
        return NULL;
    const char *words = "";
    for (guint i = 0; i < count; i++)
        words = tell(telling, "%s%s%s: %s", words, i > 0 ? "; " : "", telling->subjects[order[i]].name,
                     tell_cell(telling, 0, order[i]));
    return with_full_stop(telling, words);
}

/* How many rows there are, and their names if they are few. */
static const char *
tell_rows_found(const Telling *telling)
{
    const Display *display = telling->display;
    gsize count = telling->rows->row_count;
    const char *things =
        count == 1 ? arena_take(telling->arena, name_in_singular(telling->things)) : telling->things;
    const char *found = tell(telling, "%s %s %s",
                             display->is_whole || !telling->is_from_top ? "Found"
                             : count == 1                               ? "Here is"
                                                                        : "Here are",
                             tell_count(telling, count), things);
    gboolean has_names =
        count <= MOST_NAMES_TOLD && (display->count == 1 || !g_str_equal(telling->things, "rows"));
    guint first = 0;
    while (first + 1 < display->count && display->columns[first].use == USE_KEY)
        first++;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (gsize row = 0; has_names && row < count; row++) {
        const char *name = tell_cell(telling, row, first);
        has_names = display->columns[first].format.kind == FORMAT_TEXT &&
                    rows_cell(telling->rows, row, first)->text != NULL &&
                    g_utf8_strlen(name, -1) <= LONGEST_VALUE / 3;
        g_ptr_array_add(names, (gpointer)name);
    }
    return with_full_stop(telling, has_names ? tell(telling, "%s: %s", found,
                                                    arena_take(telling->arena, text_list(names, "and")))
                                             : found);
}

/* The figure that the answer is about: the one that it is sorted by, or else its first; -1 if unclear. */
static int
find_measure(const Telling *telling)
{
    const Display *display = telling->display;
    if (telling->sorted_by >= 0 && display->columns[telling->sorted_by].use >= USE_MEASURE &&
        format_is_amount(&display->columns[telling->sorted_by].format))
        return telling->sorted_by;
    int found = -1;
    guint labels = 0;
    for (guint i = display->count; i-- > 0;) {
        const DisplayColumn *column = &display->columns[i];
        labels += column->use == USE_DIMENSION && !column->continues;
        if (column->use >= USE_MEASURE && format_is_amount(&column->format) &&
            (found < 0 || column->use == USE_MEASURE))
            found = (int)i;
    }
    return display->lists_rows || (found >= 0 && display->columns[found].output < 0 && labels > 2) ? -1
                                                                                                   : found;
}

static const char *
tell_figures(const Telling *telling, guint column)
{
    const Display *display = telling->display;
    gboolean is_ranked = telling->sorted_by == (int)column;
    const char *words = !is_ranked ? tell_trend(telling, column) : NULL;
    if (words != NULL)
        return words;
    int earlier = table_find_use(display, USE_EARLIER, (int)column);
    Decimal now;
    Decimal before;
    if (telling->rows->row_count == 1 && earlier >= 0 && tell_row_name(telling, 0, -1) == NULL &&
        table_number(telling->rows, 0, column, &now) && table_number(telling->rows, 0, earlier, &before))
        return tell_comparison(telling, column, &now, &before);
    if (telling->picks_groups && telling->rows->row_count <= MOST_NAMES_TOLD &&
        !g_str_equal(telling->things, "groups"))
        return NULL;
    gboolean has_periods = FALSE;
    for (guint i = 0; i < display->count; i++)
        has_periods |= display->columns[i].format.kind == FORMAT_PERIOD;
    words = telling->rows->row_count > 1 && !has_periods ? tell_movers(telling, column) : NULL;
    return words != NULL ? words : tell_ranking(telling, column);
}

static const char *
tell_result(const Telling *telling)
{
    const Rows *rows = telling->rows;
    if (rows->row_count == 0 && !rows->truncated)
        return "No rows matched.";
    int measure = rows->column_count > 1 ? find_measure(telling) : -1;
    const char *words = measure >= 0 ? tell_figures(telling, measure) : NULL;
    if (rows->truncated)
        return tell(telling, "%s%sShowing the first %s rows; there are more.", words != NULL ? words : "",
                    words != NULL ? " " : "", tell_count(telling, rows->row_count));
    if (words == NULL && rows->row_count == 1 && !telling->picks_groups)
        words = rows->column_count == 1 ? tell_one_value(telling) : tell_one_row(telling);
    return words != NULL ? words : tell_rows_found(telling);
}

char *
sentence_for(const Outcome *outcome)
{
    char *translated = fill_in(outcome->phrases, outcome->rows, outcome->display);
    if (translated != NULL)
        return translated;
    if (outcome->rows->column_count == 0)
        return g_strdup("The query has no columns.");
    g_autoptr(Arena) arena = arena_new();
    Telling telling = telling_of(arena, outcome);
    return g_strdup(tell_result(&telling));
}
