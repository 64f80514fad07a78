#include "pipeline/values/look_up.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/people.h"
#include "catalog/profile.h"
#include "catalog/value_search.h"
#include "link/mentions.h"
#include "pipeline/intent/follow.h"
#include "pipeline/planning.h"
#include "pipeline/values/phrases.h"
#include "shm/cache.h"

#define MAX_TABLES 16
#define MAX_COLUMNS 16
/* In a larger table only names and keys are searched, each by itself, so that the engine can use an index. */
#define MAX_ROWS_SCANNED 2000000
#define SLOW_PAUSE_SECONDS 300

/* The searches, in their order. */
typedef enum {
    SEEK_NAMESAKES, /* in the columns of names that the index has only a part of */
    SEEK_NAMES,
    SEEK_OTHERS,
    SEEK_LOOSELY,
} Seek;

typedef struct {
    Run *run;
    Arena *arena;
    Deadline deadline;
    ValueSearchQuery query;
    guint query_count;
} Searcher;

static void
add_table(GPtrArray *tables, const Table *table)
{
    if (table != NULL && tables->len < MAX_TABLES)
        array_add_once(tables, table);
}

static gboolean
may_be_slow(const Table *table, const SourceSettings *source)
{
    return table->overlap == OVERLAP_ANY || table->row_estimate > (gint64)source->index_rows;
}

static int
quick_first(gconstpointer a, gconstpointer b, gpointer source)
{
    return may_be_slow(*(const Table *const *)a, source) - may_be_slow(*(const Table *const *)b, source);
}

/* Those that the words name, then those that the fewest keys lead to, then any that is no view. */
static GPtrArray *
likely_tables(const Registry *registry, const Utterance *words)
{
    static const MentionKind kinds[] = { MENTION_TABLE, MENTION_TERM, MENTION_COLUMN };
    GPtrArray *tables = g_ptr_array_new();
    List mentions = mentions_of_names(registry, words);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        FOR_EACH (const Mention, mention, &mentions) {
            if (mention->kind == kinds[i] && mention->is_whole && tables->len < MAX_TABLES / 2)
                add_table(tables, mention->table);
        }
    }
    /* An order's customer is likelier named than a customer's order, so keys are first followed forwards. */
    for (int backwards = FALSE; backwards <= TRUE; backwards++) {
        for (guint i = 0; i < tables->len; i++) {
            FOR_EACH (const ForeignKey, key, ((const Table *)tables->pdata[i])->keys) {
                add_table(tables, key->to);
                add_table(tables, backwards ? key->from : NULL);
            }
        }
    }
    FOR_EACH (const Table, table, registry->schema->tables)
        add_table(tables, table->kind != TABLE_VIEW && table->kind != TABLE_FOREIGN ? table : NULL);
    g_ptr_array_sort_with_data(tables, quick_first, (gpointer)registry->source);
    return tables;
}

/* What the index would not keep is not sought either: secrets, prose, and numbers or dates as text. */
static gboolean
may_hold_value(const Registry *registry, const Column *column, ColumnSample *sample)
{
    return column->type == TYPE_TEXT && !(column->roles & ROLE_SEARCHABLE) &&
           values_sample(registry->values, column, sample) && sample->holds == TYPE_TEXT &&
           (sample->distinct > 0 || sample->sampled == sample->nulls) &&
           profile_of(registry, column)->list == LIST_NONE;
}

static gboolean
index_has_phrase(const Searcher *searcher, const Column *column)
{
    FOR_EACH (const char, phrase, &searcher->query.phrases) {
        g_autoptr(GArray) matches = values_find(searcher->query.registry->values, phrase, VALUES_SAME);
        for (guint i = 0; i < matches->len; i++) {
            if (g_array_index(matches, ValueMatch, i).column == column)
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_searched(const Searcher *searcher, const Column *column, Seek seek)
{
    const Registry *registry = searcher->query.registry;
    ColumnSample sample;
    if (!may_hold_value(registry, column, &sample))
        return FALSE;
    /* With no index to use, each search may read a whole table of any size, so only names are worth it. */
    if (!registry->schema->dialect->has_indexes && !column_holds_names(column))
        return FALSE;
    switch (seek) {
    case SEEK_NAMESAKES:
        return column_holds_names(column) && !sample.complete && !index_has_phrase(searcher, column);
    case SEEK_NAMES:
        return column_holds_names(column);
    case SEEK_OTHERS:
        return !column_holds_names(column) &&
               (column->table->row_estimate <= MAX_ROWS_SCANNED || column->unique);
    default:
        return column_holds_names(column) || !may_be_slow(column->table, registry->source);
    }
}

/* No query gets more than half of the time, and one that needed more is left out for a while. */
static void
search_columns(Searcher *searcher, List columns, Seek seek)
{
    Run *run = searcher->run;
    const Column *first = columns.pdata[0];
    gboolean is_loose = seek == SEEK_LOOSELY;
    const char *const parts[] = { "slow search",
                                  source_name(run->source),
                                  run->registry->version,
                                  first->table->display,
                                  first->name,
                                  columns.len > 1 ? "and others" : NULL,
                                  is_loose ? "loose" : NULL };
    CacheKey slow = cache_key(run->services->shm, parts, G_N_ELEMENTS(parts));
    g_autoptr(GString) mark = g_string_new(NULL);
    gboolean is_hopeless = is_loose && array_has(looked_up_unfinished(searcher->query.found), first->table);
    if (is_hopeless || deadline_passed(searcher->deadline) || cache_get(run->services->shm, slow, mark)) {
        looked_up_add_unfinished(searcher->query.found, first->table);
        return;
    }

    double share = source_settings(run->source)->lookup_timeout / 2;
    gboolean has_its_share = deadline_seconds_left(searcher->deadline) >= share;
    g_autoptr(GError) failure = NULL;
    searcher->query.columns = columns;
    searcher->query_count++;
    if ((is_loose ? value_search_loose : value_search_exact)(
            &searcher->query, deadline_within(searcher->deadline, share), &failure))
        return;
    looked_up_add_unfinished(searcher->query.found, first->table);
    if (has_its_share && error_is(failure, ERROR_SQL_TIMEOUT))
        cache_put(run->services->shm, slow, "1", 1, SLOW_PAUSE_SECONDS);
}

static void
search_tables(Searcher *searcher, const GPtrArray *tables, Seek seek)
{
    FOR_EACH (const Table, table, tables) {
        List columns = { 0 };
        FOR_EACH (const Column, column, table->columns) {
            if (columns.len < MAX_COLUMNS && is_searched(searcher, column, seek))
                columns = list_append(searcher->arena, columns, column);
        }
        guint step = table->row_estimate > MAX_ROWS_SCANNED ? 1 : columns.len;
        for (guint i = 0; i < columns.len; i += step)
            search_columns(searcher, (List){ columns.pdata + i, step }, seek);
    }
}

/* The cheapest search comes first, and the next only for what it left in doubt. */
static void
search(Searcher *searcher, const GPtrArray *tables, const Doubt *doubts, Doubt most)
{
    const Utterance *question = searcher->run->question_asked->utterance;
    search_tables(searcher, tables, most == DOUBT_NAMESAKE ? SEEK_NAMESAKES : SEEK_NAMES);
    if (!phrases_are_full_names(question, doubts, searcher->query.found))
        search_tables(searcher, tables, SEEK_OTHERS);
    searcher->query.parts = phrases_unexplained(question, doubts, searcher->query.found);
    if (searcher->query.parts.len > 0)
        search_tables(searcher, tables, SEEK_LOOSELY);
}

/* "Balance of Mario Lopez" seemed a fragment only while the name was unknown. */
static void
reconsider_follow_up(Run *run)
{
    ValidQuestion *question_asked = run->question_asked;
    QueryContext *context = planning_context(run);
    if (question_asked->earlier != NULL &&
        !follows_up(context, question_asked->utterance,
                    planning_earlier_query(context, question_asked->earlier)))
        question_asked->earlier = NULL;
}

void
values_look_up(Run *run)
{
    const Utterance *question = run->question_asked->utterance;
    double seconds = source_settings(run->source)->lookup_timeout;
    if (run->registry->values == NULL || seconds == 0 || question->count > PLANNER_MAX_WORDS)
        return;
    /* Not the run's own, which is kept for as long as it waits on a model. */
    g_autoptr(QueryContext) context = query_context_new(run->registry, run->question_asked->clock);
    const Doubt *doubts = planner_doubts(context, question);
    Doubt most = DOUBT_NONE;
    for (guint at = 0; at < question->count; at++)
        most = MAX(most, doubts[at]);
    run->knows_all_words = most == DOUBT_NONE;
    List phrases = most != DOUBT_NONE ? phrases_in_doubt(question, doubts) : (List){ 0 };
    if (phrases.len == 0)
        return;

    g_autofree char *whole = run_whole_question(run);
    g_autoptr(GPtrArray) tables = likely_tables(run->registry, utterance_read(question->arena, whole));
    Searcher searcher = { run,
                          question->arena,
                          deadline_within(run->question_asked->deadline, seconds),
                          { run->source, run->registry, .phrases = phrases, .found = looked_up_new() } };
    search(&searcher, tables, doubts, most);
    if (searcher.query_count > 0)
        trace_note(&run->trace, "Looked for typed values in the database, with %u %s.", searcher.query_count,
                   searcher.query_count == 1 ? "query" : "queries");

    planning_forget(run);
    g_autoptr(Registry) before = run->registry;
    run->registry = registry_with_looked_up(before, searcher.query.found);
    reconsider_follow_up(run);
}

void
values_note_unfinished(Run *run)
{
    const LookedUp *found = values_looked_up(run->registry->values);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; found != NULL && i < looked_up_unfinished(found)->len; i++)
        g_ptr_array_add(names, ((const Table *)looked_up_unfinished(found)->pdata[i])->display);
    g_autofree char *list = names->len > 0 ? text_list(names, "and") : NULL;
    if (list != NULL)
        run_note(run,
                 "The search for your words in %s was cut short, so there may be more matches. A name "
                 "is found soonest if it is typed in full, as it is stored.",
                 list);
}
