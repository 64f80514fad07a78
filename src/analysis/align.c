#include "analysis/align.h"

#include <math.h>

#include "analysis/groups.h"
#include "base/text.h"

#define RELATIVE_SLACK 2e-6

/* Each is worth more than any number of those before it. */
enum { SAME_SPELLING = 1, SAME_FIGURES = 1 << 16 };

static const char *
text_of(json_object *cell)
{
    return cell != NULL ? json_object_get_string(cell) : "";
}

/* But for the digits that `shown` was rounded to. A sum of nothing may be null in one and 0 in the other. */
static gboolean
figures_agree(json_object *shown, json_object *own)
{
    const char *texts[] = { shown != NULL ? text_of(shown) : "0", own != NULL ? text_of(own) : "0" };
    if (!text_is_number(texts[0]) || !text_is_number(texts[1]))
        return g_str_equal(texts[0], texts[1]);
    const char *point = strchr(texts[0], '.');
    double slack = 0.51 * pow(10, point != NULL ? 1 - (double)strlen(point) : 0);
    double number = g_ascii_strtod(texts[1], NULL);
    return fabs(g_ascii_strtod(texts[0], NULL) - number) <= slack + fabs(number) * RELATIVE_SLACK;
}

/* Whether `cell` is one of the `width` cells from `column` on, or all of them put together. */
static gboolean
names_agree(json_object *cell, json_object *own, guint column, guint width)
{
    g_autoptr(GString) whole = g_string_new(NULL);
    for (guint i = 0; i < width; i++) {
        json_object *part = json_at(own, column + i);
        if ((cell == NULL) == (part == NULL) && g_str_equal(text_of(cell), text_of(part)))
            return TRUE;
        g_string_append_printf(whole, "%s%s", i > 0 ? " " : "", text_of(part));
    }
    return cell != NULL && g_str_equal(text_of(cell), whole->str);
}

/* How sure it is that they are the same row; 0 if they are not. */
static int
likeness(QueryContext *context, const Query *query, json_object *own, json_object *row, const int *outputs)
{
    int score = 1;
    gboolean needs_figures = FALSE;
    gboolean has_figures = TRUE;
    for (gsize i = 0; i < json_length(row); i++) {
        if (outputs[i] < 0)
            continue;
        json_object *cell = json_at(row, i);
        guint column = output_column(context, query, outputs[i]);
        const Formula *dimension = list_at(query->dimensions, outputs[i]);
        if (dimension == NULL) {
            has_figures = has_figures && figures_agree(cell, json_at(own, column));
        } else if (names_agree(cell, own, column, dimension_width(context, dimension)) ||
                   (dimension->op == OP_GRAIN && json_at(own, column) != NULL &&
                    g_str_has_prefix(text_of(cell), text_of(json_at(own, column))))) {
            score += SAME_SPELLING;
        } else if (cell != NULL && (dimension->op == OP_COLUMN || dimension->op == OP_ROW) &&
                   json_at(own, column) != NULL) {
            return 0;
        } else {
            needs_figures = TRUE;
        }
    }
    return has_figures ? score + SAME_FIGURES : needs_figures ? 0 : score;
}

int
align_row(QueryContext *context, const Query *query, json_object *own_rows, json_object *row,
          const int *outputs)
{
    int found = -1;
    int best = 0;
    for (gsize i = 0; i < json_length(own_rows); i++) {
        int score = likeness(context, query, json_at(own_rows, i), row, outputs);
        found = score > best ? (int)i : score == best ? -1 : found;
        best = MAX(best, score);
    }
    return found;
}
