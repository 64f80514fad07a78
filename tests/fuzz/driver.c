/*
 * What libFuzzer calls. FUZZ_TARGET names the target, FUZZ_CORPUS the folder that is to get its seeds, and
 * FUZZ_WORDS a file of words that mean something to it, one a line.
 */
#include <signal.h>
#include <sodium.h>
#include <stdint.h>

#include "target.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static const Target *target;
static GPtrArray *words;

static void
add_words(const char *text, const char *separators)
{
    g_auto(GStrv) pieces = g_strsplit_set(text, separators, -1);
    for (GStrv piece = pieces; *piece != NULL; piece++) {
        if (**piece != '\0')
            g_ptr_array_add(words, g_strdup(*piece));
    }
}

static void
plant_seeds(const char *folder)
{
    for (guint i = 0; target->seeds[i] != NULL; i++) {
        g_autofree char *path = g_strdup_printf("%s/seed-%u", folder, i);
        require(g_file_set_contents_full(path, target->seeds[i], -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL),
                "cannot write %s", path);
        add_words(target->seeds[i], " ");
    }
}

/* GLib ends a program with SIGTRAP, at which libFuzzer would not save the input. */
static void
abort_instead(G_GNUC_UNUSED int number)
{
    abort();
}

int
LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
    for (gsize i = 0; i < TARGET_COUNT; i++) {
        if (g_strcmp0(targets[i]->name, g_getenv("FUZZ_TARGET")) == 0)
            target = targets[i];
    }
    g_autofree char *listed = NULL;
    require(target != NULL && sodium_init() >= 0 &&
                g_file_get_contents(g_getenv("FUZZ_WORDS"), &listed, NULL, NULL),
            "start this through scripts/fuzz");
    words = g_ptr_array_new();
    add_words(listed, "\n");
    plant_seeds(g_getenv("FUZZ_CORPUS"));

    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    signal(SIGTRAP, abort_instead);
    if (target->open != NULL) {
        target->open();
        atexit(target->close);
    }
    return 0;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target_try(target, (const char *)data, size);
    return 0;
}

/* Random bytes seldom spell a word that a parser knows, so half the mutations add, replace or drop a word. */
size_t
LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    if (seed % 2 == 0)
        return LLVMFuzzerMutate(data, size, max_size);

    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    gssize start = g_rand_int_range(random, 0, (gint32)size + 1);
    while (start > 0 && !g_ascii_isspace(data[start - 1]))
        start--;
    gssize end = start;
    for (gboolean drops = g_rand_boolean(random); drops && end < (gssize)size;)
        drops = !g_ascii_isspace(data[end++]);

    g_autoptr(GString) text = g_string_new_len((const char *)data, start);
    if (end == start || g_rand_int_range(random, 0, 4) > 0)
        g_string_append_printf(text, "%s ",
                               (char *)words->pdata[g_rand_int_range(random, 0, (gint32)words->len)]);
    g_string_append_len(text, (const char *)data + end, (gssize)size - end);
    size = MIN(text->len, max_size);
    memcpy(data, text->str, size);
    return size;
}
