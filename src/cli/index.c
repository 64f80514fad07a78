#include "cli/index.h"

#include <stdio.h>

#include "base/array.h"
#include "cli/cli.h"
#include "cli/terminal.h"

static char *only_source;

static const GOptionEntry options[] = {
    { "source", 's', 0, G_OPTION_ARG_FILENAME, &only_source, "Index only this source", "NAME" },
    G_OPTION_ENTRY_NULL,
};

static gboolean
is_chosen(const Source *source, const char *name)
{
    return name == NULL || g_ascii_strcasecmp(source_name(source), name) == 0;
}

static gboolean
build(Source *source, IndexNeed need, GError **error)
{
    gboolean built = source_index(source, need, &terminal_progress, DEADLINE_NONE, error);
    terminal_erase_progress();
    return built;
}

void
index_missing(const Catalog *catalog, const char *name)
{
    FOR_EACH (Source, source, catalog_sources_unrestricted(catalog)) {
        IndexNeed need =
            is_chosen(source, name) ? source_needs_index(source, DEADLINE_NONE) : INDEX_NEEDS_NOTHING;
        /* A table that ran out of time once is not worth making somebody wait again. */
        if (need > INDEX_NEEDS_RETRY)
            build(source, need, NULL);
    }
}

static ExitStatus
index_all(Invocation *invocation, GError **error)
{
    const Catalog *catalog = invocation->services->catalog;
    if (only_source != NULL && catalog_find_unrestricted(catalog, only_source, error) == NULL)
        return EXIT_MISUSE;

    ExitStatus status = EXIT_DONE;
    FOR_EACH (Source, source, catalog_sources_unrestricted(catalog)) {
        if (!is_chosen(source, only_source))
            continue;
        gint64 began = g_get_monotonic_time();
        g_autoptr(GError) failure = NULL;
        if (build(source, INDEX_NEEDS_ALL, &failure)) {
            printf("%s: indexed in %.1f s\n", source_name(source), elapsed_ms(began) / 1000);
        } else {
            owner_explain(invocation->owner, &failure);
            terminal_print(stderr, "%s: not indexed: %s", source_name(source), failure->message);
            status = EXIT_FAILED;
        }
    }
    return status;
}

const Command command_index = {
    .name = "index",
    .summary = "Build the indexes now",
    .options = options,
    .needs = NEEDS_SERVICES,
    .run = index_all,
};
