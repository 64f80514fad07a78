/* Sums up how a suite fared, as JSON and as text. */
#include <math.h>
#include <stdio.h>

#include "base/array.h"
#include "cli/eval/suite.h"
#include "cli/terminal.h"

#define ANY_GRADE (-2)

static void
report_accuracy(const GPtrArray *cases, int grade, json_object *report)
{
    guint questions = 0;
    guint right = 0;
    FOR_EACH (const Case, each, cases) {
        gboolean counts = grade == ANY_GRADE || each->grade == grade;
        questions += counts;
        right += counts && each->miss == NULL;
    }
    json_set_int(report, "questions", questions);
    json_set_int(report, "right", right);
    json_set_rounded(report, "accuracy", 100.0 * right / MAX(questions, 1));
}

static int
quicker_first(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void
report_cost(const GPtrArray *cases, json_object *report)
{
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    gint64 calls = 0;
    gint64 tokens = 0;
    FOR_EACH (const Case, each, cases) {
        calls += each->model_calls;
        tokens += each->tokens;
        g_array_append_val(times, each->ms);
    }
    g_array_sort(times, quicker_first);
    json_set_int(report, "model_calls", calls);
    json_set_int(report, "tokens", tokens);
    json_set_rounded(report, "median_ms", g_array_index(times, double, (times->len - 1) / 2));
    json_set_rounded(report, "p95_ms", g_array_index(times, double, (guint)ceil(0.95 * times->len) - 1));
}

json_object *
suite_report(const GPtrArray *cases)
{
    json_object *report = json_object_new_object();
    report_accuracy(cases, ANY_GRADE, report);
    json_object *grades = json_add_object(report, "grades");
    for (int grade = GRADE_GOLD; grade >= -1; grade--)
        report_accuracy(cases, grade, json_add_object(grades, grade < 0 ? "unanswered" : grade_names[grade]));
    report_cost(cases, report);

    json_object *misses = json_add_array(report, "misses");
    FOR_EACH (const Case, each, cases) {
        if (each->miss == NULL)
            continue;
        json_object *miss = json_push_object(misses);
        json_set_int(miss, "line", each->line);
        json_set_string(miss, "question", each->question);
        json_set_string(miss, "why", each->miss);
        json_set_string(miss, "right_sql", each->right_sql);
        json_set_string(miss, "sql", each->sql);
    }
    return report;
}

static void
print_field(const char *label, const char *text)
{
    if (text == NULL)
        return;
    g_autofree char *flat = text_squeeze(text);
    terminal_print(stdout, "%s%s", label, flat);
}

static double
number(json_object *report, const char *key)
{
    return json_object_get_double(json_get(report, key));
}

void
suite_print_report(json_object *report)
{
    json_object *misses = json_get(report, "misses");
    for (gsize i = 0; i < json_length(misses); i++) {
        json_object *miss = json_at(misses, i);
        printf("Line %.0f", number(miss, "line"));
        print_field(": ", json_get_string(miss, "question"));
        print_field("  missed: ", json_get_string(miss, "why"));
        print_field("  right:  ", json_get_string(miss, "right_sql"));
        print_field("  given:  ", json_get_string(miss, "sql"));
        putchar('\n');
    }

    double questions = number(report, "questions");
    printf("Accuracy     %.1f%% (%.0f of %.0f)\n", number(report, "accuracy"), number(report, "right"),
           questions);
    json_object *grades = json_get(report, "grades");
    for (int grade = GRADE_GOLD; grade >= 0; grade--) {
        json_object *part = json_get(grades, grade_names[grade]);
        if (number(part, "questions") > 0)
            printf("  %-11s%.1f%% (%.0f of %.0f)\n", grade_names[grade], number(part, "accuracy"),
                   number(part, "right"), number(part, "questions"));
    }
    printf("  unanswered %.0f\n", number(json_get(grades, "unanswered"), "questions"));
    printf("Model calls  %.2f a question\n", number(report, "model_calls") / questions);
    printf("Tokens       %.0f a question\n", number(report, "tokens") / questions);
    printf("Latency      %.1f ms median, %.1f ms at the 95th percentile\n", number(report, "median_ms"),
           number(report, "p95_ms"));
}
