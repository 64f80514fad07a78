/* The command `rowsay schema draft`: writes a first app-schema.md. */
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/array.h"
#include "catalog/draft/draft.h"
#include "cli/cli.h"
#include "cli/index.h"
#include "cli/terminal.h"

static char *chosen_source;
static char *output_path;

static const GOptionEntry options[] = {
    { "source", 's', 0, G_OPTION_ARG_FILENAME, &chosen_source, "The source, if there are several", "NAME" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output_path, "Write a new file, not standard output",
      "FILE" },
    G_OPTION_ENTRY_NULL,
};

static gboolean
fail_to_write(GError **error)
{
    if (errno == EEXIST)
        return fail_with(error, ERROR_CONFLICT,
                         "%s exists, and a draft overwrites nothing: name another file", output_path);
    return fail_with(error, ERROR_SETTINGS, "cannot write %s: %s", output_path, g_strerror(errno));
}

/* Checked first, so that no model calls are spent on a draft that cannot be saved. */
static gboolean
can_write(GError **error)
{
    struct stat status;
    g_autofree char *folder = g_path_get_dirname(output_path);
    if (lstat(output_path, &status) == 0)
        errno = EEXIST;
    else if (access(folder, W_OK) == 0)
        return TRUE;
    return fail_to_write(error);
}

static gboolean
write_new_file(const char *text, GError **error)
{
    FILE *file = fopen(output_path, "wx");
    if (file == NULL)
        return fail_to_write(error);
    gboolean written = fputs(text, file) >= 0;
    if (fclose(file) == 0 && written)
        return TRUE;
    fail_to_write(error);
    unlink(output_path);
    return FALSE;
}

static gboolean
is_output(const char *schema_file)
{
    if (output_path == NULL || schema_file == NULL)
        return FALSE;
    g_autofree char *output = g_canonicalize_filename(output_path, NULL);
    g_autofree char *named = g_canonicalize_filename(schema_file, NULL);
    return g_str_equal(output, named);
}

static char *
make_draft(const Services *services, Source *source, GError **error)
{
    const GPtrArray *models = services->settings->levels[services->settings->pipeline.level].models;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    DraftOptions draft = { .anew = is_output(source_settings(source)->schema_file),
                           .client = services->models,
                           .model = models->len > 0 ? models->pdata[0] : NULL,
                           .progress = &terminal_progress,
                           .warnings = warnings };
    if (!draft.anew)
        index_missing(services->catalog, source_name(source));
    char *text = source_draft(source, &draft, DEADLINE_NONE, error);
    terminal_erase_progress();
    FOR_EACH (const char, warning, warnings)
        terminal_print(stderr, "rowsay: warning: %s", warning);
    return text;
}

static ExitStatus
draft_schema(Invocation *invocation, GError **error)
{
    Source *source = catalog_find_unrestricted(invocation->services->catalog, chosen_source, error);
    if (source == NULL)
        return EXIT_MISUSE;
    if (output_path != NULL && !can_write(error))
        return EXIT_FAILED;
    g_autofree char *text = make_draft(invocation->services, source, error);
    if (text == NULL)
        return EXIT_FAILED;
    return (output_path != NULL ? write_new_file(text, error) : fputs(text, stdout) >= 0) ? EXIT_DONE
                                                                                          : EXIT_FAILED;
}

const Command command_schema_draft = {
    .name = "schema draft",
    .summary = "Write a starting app-schema.md",
    .options = options,
    .needs = NEEDS_SERVICES,
    .run = draft_schema,
};
