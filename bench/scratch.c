#include "scratch.h"

#include <ftw.h>
#include <math.h>
#include <sqlite3.h>
#include <stdio.h>
#include <time.h>

static void
require(const GError *error)
{
    if (error != NULL)
        g_error("%s", error->message);
}

static void
make_database(const char *folder, const char *script)
{
    g_autofree char *path = g_build_filename(folder, "scratch.db", NULL);
    g_autofree char *whole = g_strconcat("BEGIN;", script, "COMMIT;", NULL);
    sqlite3 *database = NULL;
    if (sqlite3_open(path, &database) != SQLITE_OK ||
        sqlite3_exec(database, whole, NULL, NULL, NULL) != SQLITE_OK)
        g_error("%s", sqlite3_errmsg(database));
    sqlite3_close(database);
}

static Settings *
make_settings(const char *folder, const char *notes)
{
    g_autofree char *notes_path = g_build_filename(folder, "app-schema.md", NULL);
    g_autofree char *path = g_build_filename(folder, "rowsay.conf", NULL);
    g_autofree char *text =
        g_strdup_printf("[server]\nstate = state\n[source scratch]\nurl = sqlite:%s/scratch.db\n"
                        "schema_file = app-schema.md\nindex_rows = 1000000\n",
                        folder);
    GError *error = NULL;
    g_file_set_contents(notes_path, notes, -1, &error);
    require(error);
    Settings *settings = settings_parse(text, path, &error);
    require(error);
    return settings;
}

Scratch *
scratch_new(const char *script, const char *notes)
{
    GError *error = NULL;
    Scratch *scratch = g_new0(Scratch, 1);
    scratch->folder = g_dir_make_tmp("rowsay-bench-XXXXXX", &error);
    require(error);
    make_database(scratch->folder, script);
    scratch->settings = make_settings(scratch->folder, notes);
    scratch->shm = shm_attach(scratch->settings->server.state, 1, &error);
    require(error);
    shm_remove(scratch->shm);
    scratch->catalog = catalog_new(scratch->settings, scratch->shm, &error);
    require(error);

    Source *source = catalog_find_unrestricted(scratch->catalog, NULL, NULL);
    double start = scratch_processor_ms();
    source_index(source, INDEX_NEEDS_ALL, NULL, DEADLINE_NONE, &error);
    require(error);
    scratch->index_seconds = (scratch_processor_ms() - start) / 1000;
    scratch->registry = source_registry(source, DEADLINE_NONE, &error);
    require(error);
    return scratch;
}

static int
remove_file(const char *path, const struct stat *status G_GNUC_UNUSED, int kind G_GNUC_UNUSED,
            struct FTW *place G_GNUC_UNUSED)
{
    return remove(path);
}

void
scratch_free(Scratch *scratch)
{
    registry_unref(scratch->registry);
    catalog_free(scratch->catalog);
    shm_detach(scratch->shm);
    settings_free(scratch->settings);
    nftw(scratch->folder, remove_file, 8, FTW_DEPTH | FTW_PHYS);
    g_free(scratch->folder);
    g_free(scratch);
}

static char
pick_letter(GRand *random, const char *letters)
{
    return letters[g_rand_int_range(random, 0, (gint32)strlen(letters))];
}

GPtrArray *
scratch_words(GRand *random, guint count)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    while (words->len < count) {
        GString *word = g_string_new(NULL);
        for (int syllables = g_rand_int_range(random, 2, 4); syllables > 0; syllables--) {
            g_string_append_c(word, pick_letter(random, "bccddfghkllmmnnpprrrsssttttvw"));
            g_string_append_c(word, pick_letter(random, "aaaeeeiioou"));
            if (g_rand_boolean(random))
                g_string_append_c(word, pick_letter(random, "lnnrrt"));
        }
        g_ptr_array_add(words, g_string_free(word, FALSE));
    }
    return words;
}

const char *
scratch_pick(GRand *random, const GPtrArray *words)
{
    return g_ptr_array_index(words, (guint)pow(words->len, g_rand_double(random)) - 1);
}

static int
compare_times(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double
scratch_percentile(GArray *times, double share)
{
    g_array_sort(times, compare_times);
    return g_array_index(times, double, (guint)(share * (times->len - 1)));
}

double
scratch_processor_ms(void)
{
    return 1000.0 * clock() / CLOCKS_PER_SEC;
}
