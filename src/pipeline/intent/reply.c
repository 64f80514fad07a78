#include "pipeline/intent/reply.h"

#include "base/array.h"
#include "base/regex.h"
#include "english/words.h"

#define MOST_NAMES 40

void
reply_to_small_talk(Run *run)
{
    static Regex greeting = REGEX("^(hi|hello|hey|good (morning|afternoon|evening)|how are you)\\b");
    static Regex farewell = REGEX("\\b(bye|goodbye|good night|see you)\\b");
    const char *question = run->question_asked->question;
    run_conclude(run, ANSWER_REPLY, "%s",
                 regex_matches(&greeting, question)   ? "Hello. Ask me a question about your data."
                 : regex_matches(&farewell, question) ? "Goodbye."
                                                      : "Glad to help. Ask me another whenever you like.");
}

/* Takes `names`. */
static char *
list_names(GPtrArray *names)
{
    g_autoptr(GPtrArray) listed = names;
    g_autofree char *rest = g_strdup_printf("%u more", names->len - MOST_NAMES);
    if (names->len > MOST_NAMES) {
        g_ptr_array_set_size(listed, MOST_NAMES);
        g_ptr_array_add(listed, rest);
    }
    return text_list(listed, "and");
}

static char *
describe_source(const Run *run)
{
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH (const Table, table, run->registry->schema->tables)
        g_ptr_array_add(names, table->display);
    guint count = names->len;
    g_autofree char *list = list_names(names);
    return g_strdup_printf("The source %s has %u table%s%s%s.", source_name(run->source), count,
                           count == 1 ? "" : "s", count > 0 ? ": " : "", list);
}

void
reply_with_help(Run *run)
{
    g_autofree char *tables = describe_source(run);
    run_suggest(run, NULL);
    run_conclude(run, ANSWER_REPLY,
                 "Ask for lists, counts, totals or rankings in plain words. I look them up and show how. %s",
                 tables);
}

static gboolean
same_words(const char *a, const char *b)
{
    g_autoptr(GPtrArray) first = words_split(a);
    g_autoptr(GPtrArray) second = words_split(b);
    gboolean same = first->len == second->len;
    for (guint i = 0; same && i < first->len; i++) {
        g_autofree char *one = word_singular(first->pdata[i]);
        g_autofree char *other = word_singular(second->pdata[i]);
        same = g_str_equal(one, other);
    }
    return same;
}

static const Table *
table_called(const Run *run, const char *name)
{
    FOR_EACH (const Table, table, run->registry->schema->tables) {
        if (same_words(table->display, name))
            return table;
    }
    return NULL;
}

static void
reply_about_table(Run *run, const Table *table)
{
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH (const Column, column, table->columns)
        g_ptr_array_add(names, column->name);
    g_autofree char *list = list_names(names);
    run_suggest(run, table->name);
    run_conclude(run, ANSWER_REPLY, "The table %s has the columns %s.%s%s", table->display, list,
                 table->description != NULL ? " " : "", table->description != NULL ? table->description : "");
}

void
reply_about_schema(Run *run)
{
    static Regex subject = REGEX("\\b(tables|columns|fields)\\b");
    static Regex whole = REGEX("\\b(tables|schema|data|database)\\b");
    static Regex last_name = REGEX("([\\w.]+?)[\"`]?(?: table)?(?: have| contain)?(?:,? please)?[ ?!.]*$");
    const char *question = run->question_asked->question;

    /* A restaurant has tables, and a farm has fields. */
    g_autofree char *word = regex_capture(&subject, question);
    if (word != NULL && table_called(run, word) != NULL)
        return;

    g_autofree char *name = regex_capture(&last_name, question);
    const Table *table = name != NULL ? table_called(run, name) : NULL;
    if (table != NULL) {
        reply_about_table(run, table);
    } else if (regex_matches(&whole, question)) {
        g_autofree char *tables = describe_source(run);
        run_suggest(run, NULL);
        run_conclude(run, ANSWER_REPLY, "%s", tables);
    }
}
