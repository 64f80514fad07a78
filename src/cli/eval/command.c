/* The command `rowsay eval`: asks a suite's questions, and reports how many were answered rightly. */
#include <stdio.h>

#include "base/parallel.h"
#include "cli/cli.h"
#include "cli/eval/suite.h"
#include "cli/index.h"
#include "cli/terminal.h"

#define MOST_JOBS 256

static Trial trial;
static int jobs = 4;
static char *least_accuracy;
static char *format_name;

static const GOptionEntry options[] = {
    { "source", 's', 0, G_OPTION_ARG_FILENAME, &trial.source, "The source for lines that name none", "NAME" },
    { "level", 'l', 0, G_OPTION_ARG_FILENAME, &trial.level, "basic, advanced or expert", "LEVEL" },
    { "jobs", 'j', 0, G_OPTION_ARG_INT, &jobs, "How many questions to ask at once (4)", "N" },
    { "min-accuracy", 0, 0, G_OPTION_ARG_FILENAME, &least_accuracy, "Fail below this: 90, 90% or 0.9",
      "SHARE" },
    { "extra-columns", 0, 0, G_OPTION_ARG_NONE, &trial.extra_columns,
      "Count an answer with more columns as right" },
    { "format", 'f', 0, G_OPTION_ARG_FILENAME, &format_name, "text (the default) or json", "FORMAT" },
    G_OPTION_ENTRY_NULL,
};

typedef struct {
    Services *services;
    GPtrArray *cases;
    _Atomic guint done;
} Workload;

static void
try_one(guint index, gpointer data)
{
    Workload *all = data;
    case_try(all->cases->pdata[index], all->services, &trial);
    terminal_progress.report(NULL, "questions", ++all->done, all->cases->len);
}

static void
try_all(Services *services, GPtrArray *cases)
{
    Workload all = { .services = services, .cases = cases };
    terminal_progress.report(NULL, "questions", 0, cases->len);
    parallel_each_on((guint)jobs, cases->len, try_one, &all);
    terminal_erase_progress();
}

static gboolean
read_percent(const char *text, double *percent, GError **error)
{
    char *end = NULL;
    *percent = g_ascii_strtod(text, &end);
    if (*end == '\0' && *percent <= 1)
        *percent *= 100;
    return (end != text && (*end == '\0' || g_str_equal(end, "%")) && *percent >= 0 && *percent <= 100) ||
           fail_with(error, ERROR_BAD_REQUEST, "--min-accuracy must be a share such as 90, 90%% or 0.9");
}

static gboolean
check_options(const Invocation *invocation, GError **error)
{
    if (jobs < 1 || jobs > MOST_JOBS)
        return fail_with(error, ERROR_BAD_REQUEST, "--jobs must be from 1 to %d", MOST_JOBS);
    if (trial.level != NULL && text_choice(trial.level, level_names) < 0)
        return fail_with(error, ERROR_BAD_REQUEST, "--level must be basic, advanced or expert");
    if (format_name != NULL && text_choice(format_name, (const char *const[]){ "text", "json", NULL }) < 0)
        return fail_with(error, ERROR_BAD_REQUEST, "--format must be text or json");
    catalog_trust_nameless(invocation->services->catalog);
    return trial.source == NULL ||
           catalog_find_unrestricted(invocation->services->catalog, trial.source, error) != NULL;
}

static ExitStatus
evaluate(Invocation *invocation, GError **error)
{
    double least = 0;
    if (!check_options(invocation, error) ||
        (least_accuracy != NULL && !read_percent(least_accuracy, &least, error)))
        return EXIT_MISUSE;
    g_autoptr(GPtrArray) cases = suite_read(invocation->operands[0], error);
    if (cases == NULL)
        return EXIT_MISUSE;

    index_missing(invocation->services->catalog, NULL);
    try_all(invocation->services, cases);
    g_autoptr(json_object) report = suite_report(cases);
    if (format_name != NULL && g_ascii_strcasecmp(format_name, "json") == 0)
        puts(json_text(report));
    else
        suite_print_report(report);
    return 100.0 * (double)json_get_int(report, "right") / cases->len >= least - 1e-9 ? EXIT_DONE
                                                                                      : EXIT_FAILED;
}

const Command command_eval = {
    .name = "eval",
    .operands = "FILE.jsonl",
    .summary = "Score questions against their right SQL",
    .options = options,
    .needs = NEEDS_SERVICES,
    .run = evaluate,
};
