#include "cli/print.h"

#include <stdio.h>

#include "base/csv.h"
#include "base/text.h"
#include "base/text_table.h"
#include "cli/terminal.h"
#include "present/table.h"

static void
print_line(FILE *out, const char *prefix, const char *text)
{
    g_autofree char *safe = terminal_text(text);
    fprintf(out, "%s%s\n", prefix, safe);
}

/* A terminal has no buttons, and a label is not always a question that can be asked. */
static void
print_choice_question(FILE *out, json_object *choice, const char *asked)
{
    const char *question = json_get_string(choice, "question");
    if (question != NULL && g_strcmp0(question, asked) != 0 &&
        g_strcmp0(question, json_get_string(choice, "label")) != 0)
        print_line(out, "    Ask: ", question);
}

static void
print_lines(FILE *out, const char *prefix, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line != NULL; line++)
        print_line(out, prefix, *line);
}

static void
print_remarks(FILE *out, json_object *answer)
{
    static const char *const lists[][2] = { { "assumptions", "Assumed: " },
                                            { "notes", "Note: " },
                                            { "suggestions", "Try: " } };
    gboolean answered = g_str_equal(json_get_string(answer, "status"), "answered");
    for (gsize i = 0; i < G_N_ELEMENTS(lists) - answered; i++) {
        json_object *list = json_get(answer, lists[i][0]);
        for (gsize j = 0; j < json_length(list); j++)
            print_line(out, lists[i][1], json_object_get_string(json_at(list, j)));
    }
    json_object *choices = json_get(answer, "choices");
    for (gsize i = 0; i < json_length(choices); i++) {
        json_object *attempt = json_get(json_at(choices, i), "attempt");
        json_object *candidate = json_at(json_get(answer, "candidates"), json_get_int(attempt, "candidate"));
        print_line(out, "- ", json_get_string(json_at(choices, i), "label"));
        if (attempt != NULL)
            print_lines(out, "    ", json_get_string(candidate, "sql"));
        else
            print_choice_question(out, json_at(choices, i), json_get_string(answer, "question"));
    }
}

static void
print_table(const GPtrArray *texts, gsize count, const gboolean *is_right, gboolean has_totals)
{
    g_autofree char *table = text_table(texts, (guint)count, is_right, has_totals);
    fputs(table, stdout);
}

void
print_entries(json_object *entries, const char *const *members)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *member = members; *member != NULL; member++)
        g_ptr_array_add(texts, terminal_text(*member));
    guint count = texts->len;
    for (gsize i = 0; count > 0 && i < json_length(entries) * count; i++) {
        json_object *value = json_get(json_at(entries, i / count), members[i % count]);
        g_ptr_array_add(texts, terminal_text(value != NULL ? json_object_get_string(value) : ""));
    }
    print_table(texts, count, NULL, FALSE);
}

static void
print_result(json_object *answer)
{
    g_autoptr(Rows) rows = rows_from_json(answer);
    g_autoptr(Display) display = display_of_result(answer);
    g_autofree guint *order = g_new(guint, display->count);
    g_autofree gboolean *is_right = g_new0(gboolean, display->count);
    guint count = table_column_order(display, order);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < count; i++) {
        is_right[i] = table_column_is_figures(&display->columns[order[i]]);
        g_ptr_array_add(texts, terminal_text(table_heading(display, order[i])));
    }
    for (gsize i = 0; i < rows->row_count * count; i++) {
        g_autofree char *text = table_cell(display, rows, i / count, order[i % count]);
        g_ptr_array_add(texts, terminal_text(text != NULL ? text : NO_VALUE));
    }
    gboolean has_totals = table_has_totals(display, rows);
    for (guint i = 0; has_totals && i < count; i++) {
        char *total = i > 0 ? table_total_text(display, rows, order[i]) : g_strdup("Total");
        g_ptr_array_add(texts, total != NULL ? total : g_strdup(""));
    }
    print_table(texts, count, is_right, has_totals);
}

static void
print_evidence(json_object *evidence)
{
    for (gsize i = 0; i < json_length(evidence); i++) {
        json_object *passage = json_at(evidence, i);
        json_object *key = json_get(passage, "key");
        g_autofree char *text = text_squeeze(json_get_string(passage, "text"));
        g_autofree char *line =
            g_strdup_printf("[%zu] %s (%s%s%s)", i + 1, text, json_get_string(passage, "table"),
                            key != NULL ? " " : "", key != NULL ? json_text(key) : "");
        print_line(stdout, i == 0 ? "\n" : "", line);
    }
}

void
print_answer(json_object *answer)
{
    print_lines(stdout, "", json_get_string(answer, "text"));
    json_object *rows = json_get(answer, "rows");
    /*
     * An answer with a plan is about texts. Its rows are only those that were searched, so show the passages.
     */
    if (json_length(json_get(answer, "plan")) > 0) {
        print_evidence(json_get(answer, "evidence"));
    } else if (json_length(rows) > 0 && json_length(json_get(answer, "columns")) > 0) {
        putchar('\n');
        print_result(answer);
    }
    if (json_get_string(answer, "sql") != NULL) {
        putchar('\n');
        print_lines(stdout, "    ", json_get_string(answer, "sql"));
        putchar('\n');
    }
    if (json_get_string(answer, "grade") != NULL)
        printf("Grade: %s (%s)\n", json_get_string(answer, "grade"), json_get_string(answer, "origin"));
    if (json_get_string(answer, "explanation") != NULL)
        print_line(stdout, "Read as: ", json_get_string(answer, "explanation"));
    print_remarks(stdout, answer);
}

void
print_answer_as_csv(json_object *answer)
{
    json_object *columns = json_get(answer, "columns");
    json_object *rows = json_get(answer, "rows");
    g_autoptr(GString) line = g_string_new(NULL);
    for (gsize row = 0; row <= json_length(rows) && json_length(columns) > 0; row++) {
        for (gsize column = 0; column < json_length(columns); column++) {
            json_object *cell = row == 0 ? json_get(json_at(columns, column), "name")
                                         : json_at(json_at(rows, row - 1), column);
            const char *text = json_object_get_string(cell);
            gsize length = json_object_is_type(cell, json_type_string)
                               ? (gsize)json_object_get_string_len(cell)
                               : strlen(text != NULL ? text : "");
            csv_append_field(line, column, text, length);
        }
        g_string_append(line, CSV_LINE_END);
        fwrite(line->str, 1, line->len, stdout);
        g_string_truncate(line, 0);
    }
    if (json_length(columns) == 0 || json_get_bool(answer, "truncated"))
        print_lines(stderr, "", json_get_string(answer, "text"));
    print_remarks(stderr, answer);
}
