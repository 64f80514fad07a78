/* The schema stage, linking and rendering, on made-up schemas of 11, 1,000 and 10,000 tables. */
#include <stdio.h>

#include "pipeline/schema/render.h"
#include "scratch.h"

#define QUESTIONS 1000
#define OTHER_COLUMNS 4
#define ROWS 6
#define PROMPT_TOKENS 6000

typedef struct {
    GRand *random;
    GPtrArray *words;
    GPtrArray *tables; /* char *: their names */
    GString *script;
    GString *notes;
} Maker;

static const char *
any_word(const Maker *maker)
{
    return scratch_pick(maker->random, maker->words);
}

static const char *
any_table(const Maker *maker)
{
    return maker->tables->pdata[g_rand_int_range(maker->random, 0, (int)maker->tables->len)];
}

/* One key goes to any earlier table and one to a favourite, so that some tables become hubs. */
static void
add_table(const Maker *maker)
{
    char *name = g_strdup_printf("%s_%s%u", any_word(maker), any_word(maker), maker->tables->len);
    g_ptr_array_add(maker->tables, name);
    g_string_append_printf(maker->script,
                           "CREATE TABLE %s (id INTEGER PRIMARY KEY, name TEXT, status TEXT, "
                           "parent_id INTEGER REFERENCES %s (id), owner_id INTEGER REFERENCES %s (id)",
                           name, any_table(maker), scratch_pick(maker->random, maker->tables));
    for (guint i = 0; i < OTHER_COLUMNS; i++)
        g_string_append_printf(maker->script, ", %s_%s%u REAL", any_word(maker), any_word(maker), i);
    g_string_append(maker->script, ");");
    for (guint i = 0; i < ROWS; i++)
        g_string_append_printf(maker->script, "INSERT INTO %s (name, status) VALUES ('%s %s', '%s');", name,
                               any_word(maker), any_word(maker), i % 2 ? "open" : "closed");
    g_string_append_printf(maker->notes, "## %s\nThe %s of each %s.\n", name, any_word(maker),
                           any_word(maker));
}

static double
time_question(const Registry *registry, const char *question)
{
    double start = scratch_processor_ms();
    g_autoptr(Arena) arena = arena_new();
    Link *link = link_question(registry, utterance_read(arena, question), &(LinkOptions){ .max_tables = 20 });
    json_object *prompt = json_object_new_object();
    link_render(link, SHARE_VALUES, PROMPT_TOKENS, prompt);
    json_object_put(prompt);
    link_free(link);
    return scratch_processor_ms() - start;
}

static void
measure(guint table_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) words = scratch_words(random, 100 + 2 * table_count);
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) script = g_string_new(NULL);
    g_autoptr(GString) notes = g_string_new(NULL);
    Maker maker = { random, words, tables, script, notes };
    while (tables->len < table_count)
        add_table(&maker);
    g_autoptr(Scratch) scratch = scratch_new(script->str, notes->str);

    double first = time_question(scratch->registry, "How many are there?");
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < QUESTIONS; i++) {
        g_autofree char *question =
            g_strdup_printf("What are the name and the average %s of each open %s for the %s from %s?",
                            any_word(&maker), any_table(&maker), any_table(&maker), any_word(&maker));
        double ms = time_question(scratch->registry, g_strdelimit(question, "_0123456789", ' '));
        g_array_append_val(times, ms);
    }
    printf("| %u | %.2f | %.2f | %.1f | %.2f |\n", table_count, scratch_percentile(times, 0.5),
           scratch_percentile(times, 0.95), first, scratch->index_seconds);
}

int
main(void)
{
    puts("\n| Tables to link among | Median, ms | p95, ms | First question, ms | Building the value index, s "
         "|\n"
         "|---|---|---|---|---|");
    measure(11);
    measure(1000);
    measure(10000);
    return 0;
}
