/* Services with one source, whose database and state lie in a temporary folder. */
#include <pthread.h>
#include <signal.h>

#include "base/error.h"
#include "base/folder.h"
#include "cli/files/files.h"

/* Paths in it start from the folder. */
static const char own_settings[] = "[server]\nstate = state\ncache_mb = 1\n"
                                   "[source files]\nurl = sqlite:files.db\nschema_file = app-schema.md\n";

struct FileSource {
    char *folder;
    sigset_t signals;
    pthread_t sweeper;
    Settings *settings;
    Services *services;
};

/* The folder holds a copy of the user's data, which Ctrl-C must not leave behind. */
static void *
sweep_at_signal(void *data)
{
    const FileSource *source = data;
    int number = 0;
    sigwait(&source->signals, &number);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    folder_remove(source->folder);
    pthread_sigmask(SIG_UNBLOCK, &source->signals, NULL);
    raise(number);
    return NULL;
}

static void
start_sweeper(FileSource *source)
{
    static const int endings[] = { SIGINT, SIGTERM, SIGHUP };
    sigemptyset(&source->signals);
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&source->signals, endings[i]);
    }
    pthread_sigmask(SIG_BLOCK, &source->signals, NULL);
    pthread_create(&source->sweeper, NULL, sweep_at_signal, source);
}

#define SWAP(type, a, b)                                                                                     \
    do {                                                                                                     \
        type kept = (a);                                                                                     \
        (a) = (b);                                                                                           \
        (b) = kept;                                                                                          \
    } while (0)

static Settings *
make_settings(const char *folder, const char *config, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "rowsay.conf", NULL);
    g_autoptr(Settings) own = settings_parse(own_settings, path, error);
    if (own == NULL || config == NULL)
        return g_steal_pointer(&own);
    g_autoptr(Settings) theirs = settings_load(config, error);
    if (theirs == NULL)
        return NULL;
    SWAP(GPtrArray *, own->models, theirs->models);
    SWAP(PipelineSettings, own->pipeline, theirs->pipeline);
    for (Level level = 0; level < LEVEL_COUNT; level++)
        SWAP(LevelSettings, own->levels[level], theirs->levels[level]);
    return g_steal_pointer(&own);
}

FileSource *
file_source_open(const FileOptions *options, const char *config, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("rowsay-files-XXXXXX", error);
    if (folder == NULL)
        return NULL;
    g_autoptr(FileSource) source = g_new0(FileSource, 1);
    source->folder = g_canonicalize_filename(folder, NULL);
    start_sweeper(source);

    g_autofree char *database = g_build_filename(folder, "files.db", NULL);
    g_autofree char *notes = g_build_filename(folder, "app-schema.md", NULL);
    source->settings = make_settings(source->folder, config, error);
    g_autofree char *knowledge = source->settings != NULL ? files_load(options, database, error) : NULL;
    if (knowledge == NULL || !g_file_set_contents(notes, knowledge, -1, error))
        return NULL;
    source->services = services_open(source->settings, error);
    if (source->services == NULL)
        return NULL;
    shm_remove(source->services->shm);
    return g_steal_pointer(&source);
}

Services *
file_source_services(const FileSource *source)
{
    return source->services;
}

void
file_source_close(FileSource *source)
{
    g_clear_pointer(&source->services, services_close);
    g_clear_pointer(&source->settings, settings_free);
    folder_remove(source->folder);
    pthread_cancel(source->sweeper);
    pthread_join(source->sweeper, NULL);
    pthread_sigmask(SIG_UNBLOCK, &source->signals, NULL);
    g_free(source->folder);
    g_free(source);
}
