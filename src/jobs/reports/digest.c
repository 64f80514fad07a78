#include "jobs/reports/digest.h"

#include <math.h>

#include "base/settings.h"
#include "base/text.h"
#include "base/text_table.h"
#include "jobs/reports/content.h"
#include "jobs/reports/digest_table.h"
#include "jobs/reports/mail_charts.h"

#define MAX_FIGURES 4
#define MAX_PASSAGES 5
#define PROSE_CHARS 600

gboolean
digest_is_figure(const Display *display, guint column)
{
    const DisplayColumn *shown = &display->columns[column];
    return shown->use >= USE_MEASURE || (display->lists_rows && format_is_amount(&shown->format));
}

double
digest_number(json_object *cell)
{
    const char *text = json_object_get_string(cell);
    double number = text != NULL && text_is_number(text) ? g_ascii_strtod(text, NULL) : NAN;
    return isfinite(number) ? number : NAN;
}

json_object *
digest_line(const char *text, gsize max_chars)
{
    g_autofree char *line = text_one_line(text);
    g_autofree char *cut = text_shorten(line, max_chars);
    return json_object_new_string(cut);
}

static gboolean
add_figures(json_object *digest, const Display *display, json_object *rows)
{
    gboolean fits = json_length(rows) == 1 && display->count <= MAX_FIGURES;
    for (guint i = 0; i < display->count; i++)
        fits = fits && digest_is_figure(display, i);
    json_object *figures = fits ? json_add_array(digest, "figures") : NULL;
    for (guint i = 0; fits && i < display->count; i++) {
        g_autofree char *value = format_value(&display->columns[i].format, json_at(json_at(rows, 0), i));
        json_object *figure = json_push_object(figures);
        json_set(figure, "label", digest_line(display->columns[i].heading, DIGEST_CELL_CHARS));
        json_set(figure, "value", digest_line(value, DIGEST_CELL_CHARS));
    }
    return fits;
}

static void
add_result(json_object *digest, json_object *answer, json_object *only_rows, guint max_rows)
{
    g_autoptr(Display) display = display_of_result(answer);
    json_object *rows = json_get(answer, "rows");
    if (json_length(rows) == 0 || add_figures(digest, display, rows) || max_rows == 0)
        return;
    json_object *trend = json_get_bool(answer, "truncated") ? NULL : mail_chart_trend(display, rows);
    json_set(digest, "trend", trend);
    json_set(digest, "table", digest_table(answer, display, only_rows, max_rows, trend == NULL));
}

static void
add_notes(json_object *notes, json_object *texts, const char *prefix)
{
    for (gsize i = 0; i < json_length(texts); i++) {
        g_autofree char *note = g_strconcat(prefix, json_object_get_string(json_at(texts, i)), NULL);
        json_object_array_add(notes, digest_line(note, PROSE_CHARS));
    }
}

static const char *
caveat_of(const char *grade)
{
    if (grade == NULL)
        return "The query was written or edited by a person, so it has no grade.";
    if (g_str_equal(grade, grade_names[GRADE_BRONZE]))
        return "The best query that ran, with doubts left. Check it before you rely on it.";
    return g_str_equal(grade, grade_names[GRADE_SILVER])
               ? "No fault was found, but it is not independently confirmed."
               : NULL;
}

json_object *
digest_of_pin(json_object *pin, guint max_rows)
{
    json_object *digest = json_object_new_object();
    json_object *answer = json_get(pin, "answer");
    if (json_get_string(pin, "title") != NULL)
        json_set(digest, "title", digest_line(json_get_string(pin, "title"), PROSE_CHARS));
    if (answer == NULL) {
        g_autofree char *failure =
            g_strdup_printf("This could not be run: %s.",
                            content_failure_words(json_get_string(json_get(pin, "failure"), "code")));
        json_set_string(digest, "failure", failure);
        return digest;
    }
    json_set(digest, "sentence", digest_line(json_get_string(answer, "text"), PROSE_CHARS));
    json_set_string(digest, "grade", json_get_string(answer, "grade"));
    json_set_string(digest, "caveat", caveat_of(json_get_string(answer, "grade")));
    json_object *notes = json_add_array(digest, "notes");
    add_notes(notes, json_get(answer, "notes"), "");
    add_notes(notes, json_get(answer, "assumptions"), "Assumed: ");
    add_notes(notes, json_get(pin, "filtered_by"), "Filtered by ");
    add_notes(notes, json_get(pin, "not_filtered"), "");
    add_notes(notes, json_get(pin, "remarks"), "");

    json_object *evidence = json_get(answer, "evidence");
    json_object *passages = json_add_array(digest, "passages");
    for (gsize i = 0; i < MIN(json_length(evidence), MIN(MAX_PASSAGES, max_rows)); i++) {
        g_autofree char *passage =
            g_strdup_printf("[%zu] %s", i + 1, json_get_string(json_at(evidence, i), "text"));
        json_object_array_add(passages, digest_line(passage, PROSE_CHARS));
    }
    if (json_length(evidence) == 0)
        add_result(digest, answer, json_get(pin, "only_rows"), max_rows);
    return digest;
}

static void
add_texts(GPtrArray *texts, json_object *entries, const char *member)
{
    for (gsize i = 0; i < json_length(entries); i++)
        g_ptr_array_add(texts, (gpointer)json_get_string(json_at(entries, i), member));
}

char *
digest_table_text(json_object *digest)
{
    json_object *figures = json_get(digest, "figures"), *table = json_get(digest, "table");
    json_object *columns = figures != NULL ? figures : json_get(table, "columns");
    gboolean is_number[DIGEST_MAX_COLUMNS] = { FALSE };
    for (gsize i = 0; i < json_length(columns); i++)
        is_number[i] = json_get_bool(json_at(columns, i), "is_number");
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    add_texts(texts, columns, figures != NULL ? "label" : "text");
    add_texts(texts, figures, "value");
    for (gsize i = 0; i < json_length(json_get(table, "rows")); i++)
        add_texts(texts, json_get(json_at(json_get(table, "rows"), i), "cells"), "text");
    return texts->len > 0 ? g_strchomp(text_table(texts, (guint)json_length(columns), is_number,
                                                  json_get_bool(table, "has_totals")))
                          : NULL;
}

char *
digest_small_print(json_object *tile)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *rest = json_get_string(json_get(tile, "table"), "rest");
    const char *grade = json_get_string(tile, "grade"), *caveat = json_get_string(tile, "caveat");
    g_autofree char *standing =
        grade != NULL ? g_strconcat("Grade: ", grade, ".", caveat != NULL ? " " : "", caveat, NULL)
                      : g_strdup(caveat);
    if (rest != NULL)
        g_strv_builder_add(builder, rest);
    if (standing != NULL)
        g_strv_builder_add(builder, standing);
    json_object *notes = json_get(tile, "notes");
    for (gsize i = 0; i < json_length(notes); i++)
        g_strv_builder_add(builder, json_object_get_string(json_at(notes, i)));
    g_auto(GStrv) lines = g_strv_builder_end(builder);
    return lines[0] != NULL ? g_strjoinv("\n", lines) : NULL;
}
