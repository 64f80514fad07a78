/*
 * Nobody has approved a model's SQL, so it teaches only what several answers, for several people, agree on.
 */
#include "base/array.h"
#include "catalog/examples/verified_blanks.h"
#include "pipeline/standing.h"
#include "sql/scan/constants.h"
#include "store/teaching/askings.h"
#include "teach/fixes/fixes.h"
#include "teach/inbox/inbox.h"

#define MOST_TRIED 6 /* answers of one group */
#define MOST_SEEDS 2 /* of those, the ones that a meaning is taken from */

static gboolean
is_trusted(const PastAsking *asking)
{
    g_autoptr(json_object) standing = standing_parse(asking->standing);
    return asking->stands_alone && asking->sql != NULL &&
           g_strcmp0(json_get_string(standing, "origin"), origin_names[ORIGIN_MODEL]) == 0 &&
           g_strcmp0(json_get_string(standing, "grade"), grade_names[GRADE_BRONZE]) != 0;
}

/* The same for questions that lack the same words, or else for one wording; NULL if the planner reads it. */
static const char *
group_key(QueryContext *context, const char *question)
{
    const Plan *plan = rehearsal_plan(context, question);
    List missing = rehearsal_missing_words(context, question, plan);
    const char *key = missing.len > 0 ? "" : arena_take(context->arena, verified_plain_question(question));
    FOR_EACH (const char, words, &missing)
        key = arena_printf(context->arena, "%s%s", key, rehearsal_stems(context->arena, words));
    return plan->status != PLAN_READY ? key : NULL;
}

static gboolean
is_category(const Schema *schema, const char *value)
{
    FOR_EACH (const Table, table, schema->tables) {
        FOR_EACH (const Column, column, table->columns) {
            if (array_has_text(column->examples, value))
                return TRUE;
        }
    }
    return FALSE;
}

/*
 * A suggestion outlives the conversations that it came from, so it holds no text that may tell of a person.
 */
static gboolean
may_be_kept(const Schema *schema, const GPtrArray *records)
{
    FOR_EACH (const Record, record, records) {
        const char *sql = record_text(record, "sql");
        g_autoptr(GPtrArray) strings = sql_strings(schema->dialect, sql != NULL ? sql : "");
        FOR_EACH (const char, value, strings) {
            if (!is_category(schema, value))
                return FALSE;
        }
    }
    return records->len > 0;
}

/* Where nobody signs in, people cannot be told apart. */
static gboolean
suffices(const GPtrArray *askings)
{
    g_autoptr(GHashTable) people = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const PastAsking, asking, askings)
        g_hash_table_add(people, (gpointer)asking->owner);
    return askings->len >= RECURRING_LEAST_RUNS &&
           (g_hash_table_size(people) >= INBOX_LEAST_PEOPLE || g_hash_table_contains(people, ""));
}

static SolvedQuestion
solved_of(const PastAsking *asking)
{
    return (SolvedQuestion){ asking->question, asking->sql, runs_id_time(asking->id) };
}

/* The newest of each person come first, so that one who asks often cannot outvote the others. */
static GPtrArray *
sample_of(const GPtrArray *group)
{
    GPtrArray *sample = g_ptr_array_new();
    g_autoptr(GHashTable) people = g_hash_table_new(g_str_hash, g_str_equal);
    for (int round = 0; round < 2; round++) {
        FOR_EACH (const PastAsking, asking, group) {
            if (sample->len < MOST_TRIED && (g_hash_table_add(people, (gpointer)asking->owner) || round > 0))
                array_add_once(sample, asking);
        }
    }
    return sample;
}

static void
add_agreed(const Shelf *shelf, const GPtrArray *group, GPtrArray *all)
{
    g_autoptr(GPtrArray) sample = sample_of(group);
    for (guint seed = 0; seed < MOST_SEEDS && !deadline_passed(shelf->teacher->deadline); seed++) {
        SolvedQuestion first = solved_of(sample->pdata[seed]);
        g_autoptr(GPtrArray) records = fixes_find(shelf, &first);
        if (!may_be_kept(shelf->registry->schema, records))
            continue;
        g_autoptr(GPtrArray) agreeing = g_ptr_array_new();
        FOR_EACH (PastAsking, asking, sample) {
            SolvedQuestion solved = solved_of(asking);
            if (fixes_reproduce(shelf, records, &solved))
                g_ptr_array_add(agreeing, asking);
        }
        if (!suffices(agreeing) || 3 * agreeing->len < 2 * sample->len)
            continue;
        FOR_EACH (Record, record, records) {
            g_free(record->evidence);
            record->evidence = g_strdup_printf(
                "A model was needed for this %u times. With it, Rowsay gives the model's rows by itself in "
                "%u of the %u that were tried. Nobody has approved those answers.",
                group->len, agreeing->len, sample->len);
            g_ptr_array_add(all, record_copy(record));
        }
        return;
    }
}

static int
compare_sizes(gconstpointer first, gconstpointer second)
{
    return (int)(*(const GPtrArray *const *)second)->len - (int)(*(const GPtrArray *const *)first)->len;
}

/* Arrays of PastAskings, which borrow from `rows`: the largest first. */
static GPtrArray *
group_askings(QueryContext *context, StoreRows *rows, Deadline deadline)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    while (store_next(rows) && !deadline_passed(deadline)) {
        PastAsking asking = asking_row(rows);
        gpointer key = is_trusted(&asking) ? (gpointer)group_key(context, asking.question) : NULL;
        if (key == NULL)
            continue;
        if (!g_hash_table_contains(by_key, key)) {
            g_ptr_array_add(groups, g_ptr_array_new());
            g_hash_table_insert(by_key, key, groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_key, key), arena_copy(context->arena, &asking));
    }
    g_ptr_array_sort(groups, compare_sizes);
    return groups;
}

Lesson *
fixes_propose_recurring(const Teacher *teacher, GError **error)
{
    Teacher hurried = *teacher;
    hurried.deadline = deadline_within(teacher->deadline, RECURRING_SECONDS);
    g_autoptr(Shelf) shelf = shelf_open(&hurried, error);
    g_autoptr(StoreRows) rows =
        shelf != NULL ? askings_by_models(teacher->services->store, shelf->source, RECURRING_MAX_RUNS, error)
                      : NULL;
    if (rows == NULL)
        return NULL;
    g_autoptr(QueryContext) context = rehearsal_context(teacher, shelf->registry, store_now());
    g_autoptr(GPtrArray) groups = group_askings(context, rows, hurried.deadline);
    g_autoptr(GPtrArray) records = records_new();
    FOR_EACH (const GPtrArray, group, groups) {
        if (suffices(group))
            add_agreed(shelf, group, records);
    }
    return teach_save(teacher, records, (TeachOptions){ TEACH_SUGGEST, .skips_unfit = TRUE }, error);
}
