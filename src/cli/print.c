#include "cli/print.h"

#include <stdio.h>

#include "base/csv.h"
#include "base/text.h"
#include "cli/terminal.h"

#define WIDEST_CELL 80

static gboolean
is_numeric(json_object *column)
{
    return text_choice(json_get_string(column, "type"),
                       (const char *const[]){ "integer", "decimal", "float", NULL }) >= 0;
}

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

/* The header and the cells, row after row, as they will be shown. */
static GPtrArray *
table_texts(json_object *columns, json_object *rows)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (gsize row = 0; row <= json_length(rows); row++) {
        for (gsize column = 0; column < json_length(columns); column++) {
            json_object *cell = row == 0 ? json_get(json_at(columns, column), "name")
                                         : json_at(json_at(rows, row - 1), column);
            g_autofree char *safe = terminal_text(cell == NULL ? "NULL" : json_object_get_string(cell));
            g_ptr_array_add(texts, g_steal_pointer(&safe));
        }
    }
    return texts;
}

static void
print_table(json_object *columns, json_object *rows)
{
    gsize count = json_length(columns);
    g_autoptr(GPtrArray) texts = table_texts(columns, rows);
    g_autofree guint *widths = g_new0(guint, count);
    /* A longer value is printed whole, but does not widen its column. */
    for (guint i = 0; i < texts->len; i++)
        widths[i % count] = CLAMP(terminal_width(texts->pdata[i]), widths[i % count], WIDEST_CELL);

    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++) {
        const char *text = texts->pdata[i];
        int padding = MAX(0, (int)widths[i % count] - (int)terminal_width(text));
        gboolean right = is_numeric(json_at(columns, i % count));
        g_string_append_printf(line, "%*s%s%*s  ", right ? padding : 0, "", text, right ? 0 : padding, "");
        if ((i + 1) % count != 0)
            continue;
        puts(g_strchomp(line->str));
        g_string_truncate(line, 0);
        for (gsize column = 0; i + 1 == count && column < count; column++) {
            g_autofree char *rule = g_strnfill(widths[column], '-');
            printf("%s%s", rule, column + 1 < count ? "  " : "\n");
        }
    }
}

void
print_entries(json_object *entries, const char *const *members)
{
    g_autoptr(json_object) columns = json_object_new_array();
    g_autoptr(json_object) rows = json_object_new_array();
    for (const char *const *member = members; *member != NULL; member++) {
        json_object *column = json_push_object(columns);
        json_set_string(column, "name", *member);
        json_set_string(column, "type", "text");
    }
    for (gsize i = 0; i < json_length(entries); i++) {
        json_object *row = json_object_new_array();
        json_object_array_add(rows, row);
        for (const char *const *member = members; *member != NULL; member++) {
            json_object *value = json_get(json_at(entries, i), *member);
            json_push_string(row, value != NULL ? json_object_get_string(value) : "");
        }
    }
    print_table(columns, rows);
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
        print_table(json_get(answer, "columns"), rows);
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
