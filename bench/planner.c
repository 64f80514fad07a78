/* The planner's speed: on the shop's questions, on the longest questions, and on 10,000 tables. */
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "planner/planner.h"
#include "scratch.h"

#define ROUNDS 20
#define TABLES 10000
#define MAX_FILE_BYTES (64 << 20)

static char *
read_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    char *text = text_read_file(path, MAX_FILE_BYTES, &error);
    if (text == NULL)
        g_error("%s", error->message);
    return text;
}

/* One question to a line; indented lines and comments are skipped. */
static void
measure(const char *title, const Registry *registry, const char *questions)
{

    g_auto(GStrv) lines = g_strsplit(questions, "\n", -1);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    guint answered = 0;
    for (guint round = 0; round < ROUNDS; round++) {
        for (char **line = lines; *line != NULL; line++) {
            if (!g_ascii_isalnum(**line))
                continue;
            double start = scratch_processor_ms();
            g_autoptr(QueryContext) context = query_context_new(registry, clock_now(NULL, 0));
            const Plan *plan = planner_plan(context, utterance_read(context->arena, *line), NULL);
            double ms = scratch_processor_ms() - start;
            g_array_append_val(times, ms);
            answered += plan->status == PLAN_READY;
        }
    }
    double first = g_array_index(times, double, 0);
    printf("| %s | %.2f | %.2f | %.1f | %u of %u |\n", title, scratch_percentile(times, 0.5),
           scratch_percentile(times, 0.95), first, answered / ROUNDS, times->len / ROUNDS);
}

static void
measure_repeated(const char *title, const Registry *registry, const char *words, guint count)
{
    g_autoptr(GString) question = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append(question, words);
    measure(title, registry, question->str);
}

static void
measure_many_tables(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GPtrArray) words = scratch_words(random, 2 * TABLES);
    g_autoptr(GString) script = g_string_new(NULL);
    g_autoptr(GString) questions = g_string_new(NULL);
    char **word = (char **)words->pdata;
    for (guint i = 0; i < TABLES; i++, word += 2) {
        g_string_append_printf(
            script,
            "CREATE TABLE IF NOT EXISTS %s_%s (id INTEGER PRIMARY KEY, name TEXT, price REAL, "
            "owner_id INTEGER REFERENCES %s_%s (id));",
            word[0], word[1], (char *)words->pdata[i % 10 * 2], (char *)words->pdata[i % 10 * 2 + 1]);
        if (i % (TABLES / 10) == TABLES / 20)
            g_string_append_printf(questions, "names of %s %s with a price above 5\n", word[0], word[1]);
    }
    g_autoptr(Scratch) scratch = scratch_new(script->str, "# Many tables");
    measure("Among 10,000 tables", scratch->registry, questions->str);
    measure_repeated("78 words, among 10,000 tables", scratch->registry, "name and price ", 26);
}

int
main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "Usage: %s SHOP.sql APP-SCHEMA.md QUESTIONS.txt\n", argv[0]);
        return 2;
    }
    g_autofree char *statements = read_file(argv[1]);
    /* The script has a transaction of its own, and scratch_new() opens one too. */
    g_autofree char *script = g_strconcat("COMMIT;", statements, "BEGIN;", NULL);
    g_autofree char *notes = read_file(argv[2]);
    g_autofree char *questions = read_file(argv[3]);
    g_autoptr(Scratch) shop = scratch_new(script, notes);
    puts("\n| Planning | Median, ms | p95, ms | First, ms | Answered |\n|---|---|---|---|---|");
    measure("The shop's questions", shop->registry, questions);
    measure_repeated("78 words, most with several meanings", shop->registry, "status and name ", 26);
    measure_repeated("4,000 characters, declined for their length", shop->registry, "status and name ", 250);
    measure_many_tables();
    return 0;
}
