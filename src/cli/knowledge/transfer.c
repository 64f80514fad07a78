/* The commands `rowsay knowledge import` and `rowsay knowledge export`. */
#include <stdio.h>

#include "base/text.h"
#include "cli/index.h"
#include "cli/knowledge/knowledge.h"
#include "cli/terminal.h"
#include "knowledge/import/import.h"
#include "teach/intake.h"
#include "teach/markdown.h"

static char *chosen_source;
static TeachOptions chosen;

static const GOptionEntry import_options[] = {
    { "source", 's', 0, G_OPTION_ARG_FILENAME, &chosen_source, "The source, if there are several", "NAME" },
    { "dry-run", 'n', 0, G_OPTION_ARG_NONE, &chosen.is_trial, "Check the file, and save nothing" },
    { "skip-unfit", 0, 0, G_OPTION_ARG_NONE, &chosen.skips_unfit, "Save what fits, though some does not" },
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &chosen.overwrites, "Replace people's edits too" },
    G_OPTION_ENTRY_NULL,
};

static const GOptionEntry export_options[] = {
    { "source", 's', 0, G_OPTION_ARG_FILENAME, &chosen_source, "The source, if there are several", "NAME" },
    G_OPTION_ENTRY_NULL,
};

/* It may list several problems, one a line. */
static void
print_failure(const char *path, GError **error)
{
    if (!error_is(*error, ERROR_BAD_REQUEST))
        return;
    g_auto(GStrv) lines = g_strsplit((*error)->message, "\n", -1);
    for (GStrv line = lines; *line != NULL; line++)
        terminal_print(stderr, "%s: %s", path, *line);
    g_clear_error(error);
    g_set_error(error, ROWSAY_ERROR, ERROR_CONFLICT, "nothing was imported");
}

static ExitStatus
import_file(Invocation *invocation, GError **error)
{
    const char *path = invocation->operands[0];
    Teacher teacher;
    if (!command_teacher(invocation, chosen_source, &teacher, error))
        return EXIT_MISUSE;
    g_autofree char *text = text_read_file(path, IMPORT_MAX_BYTES, error);
    if (text == NULL)
        return EXIT_FAILED;
    index_missing(invocation->services->catalog, source_name(teacher.source));
    g_autoptr(Lesson) lesson = teach_import_file(&teacher, text, chosen, error);
    if (lesson == NULL) {
        print_failure(path, error);
        return EXIT_FAILED;
    }
    print_lesson(lesson, chosen.is_trial);
    return EXIT_DONE;
}

static ExitStatus
export_all(Invocation *invocation, GError **error)
{
    Teacher teacher;
    if (!command_teacher(invocation, chosen_source, &teacher, error))
        return EXIT_MISUSE;
    g_autofree char *text = teach_export(&teacher, error);
    return text != NULL && fputs(text, stdout) >= 0 ? EXIT_DONE : EXIT_FAILED;
}

const Command command_knowledge_import = {
    .name = "knowledge import",
    .operands = "FILE",
    .summary = "Teach a source from app-schema.md, dbt or Apache Ossie",
    .options = import_options,
    .needs = NEEDS_SERVICES,
    .run = import_file,
};

const Command command_knowledge_export = {
    .name = "knowledge export",
    .summary = "Print a source's knowledge as app-schema.md",
    .options = export_options,
    .needs = NEEDS_SERVICES,
    .run = export_all,
};
