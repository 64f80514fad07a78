/* The command `rowsay knowledge mine`. */
#include "teach/mine/mine.h"

#include <errno.h>
#include <stdio.h>

#include "base/array.h"
#include "cli/index.h"
#include "cli/knowledge/knowledge.h"
#include "cli/terminal.h"
#include "teach/intake.h"

static char *chosen_source;
static gboolean accepts;

static const GOptionEntry options[] = {
    { "source", 's', 0, G_OPTION_ARG_FILENAME, &chosen_source, "The source, if there are several", "NAME" },
    { "accept", 0, 0, G_OPTION_ARG_NONE, &accepts, "Use all that is found at once" },
    G_OPTION_ENTRY_NULL,
};

/* It may be a pipe, such as /dev/stdin. */
static char *
read_log(const char *path, GError **error)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return fail_null(error, ERROR_BAD_REQUEST, "cannot read %s: %s", path, g_strerror(errno));
    g_autoptr(GString) bytes = g_string_new(NULL);
    char chunk[BUFSIZ];
    while (!feof(file) && !ferror(file) && bytes->len <= MINE_MAX_BYTES)
        g_string_append_len(bytes, chunk, (gssize)fread(chunk, 1, sizeof chunk, file));
    int failure = ferror(file) ? errno : 0;
    fclose(file);
    if (failure != 0)
        return fail_null(error, ERROR_BAD_REQUEST, "cannot read %s: %s", path, g_strerror(failure));
    if (bytes->len > MINE_MAX_BYTES)
        return fail_null(error, ERROR_TOO_LARGE, "%s is larger than the limit of %zu MB; mine its last part",
                         path, MINE_MAX_BYTES >> 20);
    return mine_text_of_log(bytes->str, bytes->len, error);
}

static void
print_record(const Record *record)
{
    g_autofree char *title = record_title(record);
    const char *sql = record_text(record, "sql");
    terminal_print(stdout, "%s: %s", title, sql != NULL ? sql : json_text(record->fields));
    terminal_print(stdout, "    %s", record->evidence != NULL ? record->evidence : "");
}

static ExitStatus
mine(Invocation *invocation, GError **error)
{
    const char *path = invocation->operands[0];
    Teacher teacher;
    if (!command_teacher(invocation, chosen_source, &teacher, error))
        return EXIT_MISUSE;
    g_autofree char *log = path != NULL ? read_log(path, error) : NULL;
    if (path != NULL && log == NULL)
        return EXIT_FAILED;
    index_missing(invocation->services->catalog, source_name(teacher.source));
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Lesson) lesson = teach_mine(&teacher, log, accepts, notes, error);
    if (lesson == NULL)
        return EXIT_FAILED;
    print_lines("", notes);
    FOR_EACH (const Record, record, lesson->saved)
        print_record(record);
    print_lesson(lesson, FALSE);
    if (!accepts && lesson->saved->len > 0)
        puts("These are suggestions. Accept them on the source's page of knowledge, or all of them with "
             "--accept.");
    return EXIT_DONE;
}

const Command command_knowledge_mine = {
    .name = "knowledge mine",
    .operands = "[FILE]",
    .summary = "Suggest knowledge from a log of SQL, or from the database",
    .options = options,
    .needs = NEEDS_SERVICES,
    .run = mine,
};
