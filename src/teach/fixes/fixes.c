#include "teach/fixes/fixes.h"

#include "base/array.h"
#include "semantic/lift/lift.h"
#include "teach/check.h"
#include "teach/fixes/guesses.h"
#include "teach/mine/mine.h"
#include "teach/rehearsal.h"
#include "teach/ways.h"

#define REPRODUCES "With it, Rowsay gives the rows of an approved query by itself."

/* The search for the records with which the planner answers one question. */
typedef struct {
    const Shelf *shelf;
    Teacher teacher; /* with the search's own deadline */
    const SolvedQuestion *solved;
    Rows *approved;
    Rows *unrounded;   /* of the Query that the SQL stands for; or NULL */
    GPtrArray *chosen; /* Record, borrowed: the set in hand */
    guint trials;
} FixSearch;

static void
search_clear(FixSearch *search)
{
    g_clear_pointer(&search->approved, rows_free);
    g_clear_pointer(&search->unrounded, rows_free);
    g_ptr_array_unref(search->chosen);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FixSearch, search_clear)

static FixSearch
search_begin(const Shelf *shelf, const SolvedQuestion *solved)
{
    FixSearch search = { shelf, *shelf->teacher, solved, .chosen = g_ptr_array_new() };
    search.teacher.deadline = deadline_within(search.teacher.deadline, FIXES_SECONDS);
    search.approved = rehearsal_rows(&search.teacher, shelf->registry, solved->sql, 0, NULL);
    return search;
}

/* The registry with the chosen records accepted; NULL if one of them does not fit. */
static Registry *
try_chosen(const FixSearch *search)
{
    if (search->chosen->len == 0)
        return registry_ref(search->shelf->registry);
    g_autoptr(GPtrArray) accepted = records_new();
    FOR_EACH (const Record, guess, search->chosen) {
        Record *record = shelf_as_accepted(search->shelf, guess);
        g_ptr_array_add(accepted, record);
        if (!record_tidy(record, NULL))
            return NULL;
    }
    g_auto(RecordTrial) trial = { 0 };
    gboolean fits = shelf_try(search->shelf, accepted, TRIAL_AS_SEEN, &trial, NULL);
    FOR_EACH (const Record, record, accepted)
        fits = fits && !g_hash_table_contains(trial.problems, record);
    return fits ? registry_ref(trial.registry) : NULL;
}

/* Any wrong query may give no rows, or a lone 0. */
static gboolean
can_tell(const Rows *rows)
{
    if (rows == NULL || rows->row_count == 0)
        return FALSE;
    const char *first = rows_cell(rows, 0, 0)->text;
    return rows->row_count > 1 || rows->column_count > 1 || (first != NULL && !g_str_equal(first, "0"));
}

static gboolean
reproduces(FixSearch *search)
{
    if (!can_tell(search->approved) || search->trials++ >= FIXES_MAX_TRIALS ||
        deadline_passed(search->teacher.deadline))
        return FALSE;
    g_autoptr(Registry) registry = try_chosen(search);
    if (registry == NULL)
        return FALSE;
    g_autoptr(QueryContext) context = rehearsal_context(&search->teacher, registry, search->solved->at);
    const Plan *plan = rehearsal_confirmed_plan(context, search->solved->question);
    const char *sql = plan->status == PLAN_READY ? rehearsal_sql(context, plan->query) : NULL;
    g_autoptr(Rows) rows = sql != NULL ? rehearsal_rows(&search->teacher, registry, sql, 0, NULL) : NULL;
    return rehearsal_agrees(search->approved, rows) || rehearsal_agrees(search->unrounded, rows);
}

/*
 * Adds one guess from each array of `options`, from `at` on. It leaves them chosen if they reproduce the
 * rows.
 */
static gboolean
choose(FixSearch *search, const GPtrArray *options, guint at)
{
    if (at == options->len)
        return reproduces(search);
    FOR_EACH (Record, guess, (const GPtrArray *)options->pdata[at]) {
        g_ptr_array_add(search->chosen, guess);
        if (choose(search, options, at + 1))
            return TRUE;
        g_ptr_array_remove_index(search->chosen, search->chosen->len - 1);
    }
    return FALSE;
}

/* The Query that the SQL stands for, if that gives the same rows. */
static const Query *
lift(FixSearch *search, QueryContext *context, Registry *registry)
{
    Lifted lifted;
    if (search->approved == NULL ||
        !sql_lift(context, search->solved->sql, search->solved->question, &lifted, NULL))
        return NULL;
    g_autoptr(Rows) rows =
        rehearsal_rows(&search->teacher, registry, rehearsal_sql(context, lifted.query), 0, NULL);
    if (rows != NULL && lifted_rows_agree(&lifted, search->approved, rows))
        search->unrounded = g_steal_pointer(&rows);
    return lifted.query;
}

gboolean
fixes_reproduce(const Shelf *shelf, const GPtrArray *records, const SolvedQuestion *solved)
{
    g_auto(FixSearch) search = search_begin(shelf, solved);
    g_ptr_array_extend(search.chosen, (GPtrArray *)records, NULL, NULL);
    g_autoptr(QueryContext) context = rehearsal_context(&search.teacher, shelf->registry, solved->at);
    lift(&search, context, shelf->registry);
    return reproduces(&search);
}

static Record *
add_found(GPtrArray *found, const Record *guess, const char *evidence)
{
    Record *record = record_new(guess->kind, guess->subject, FIX_ORIGIN);
    record_merge(record, guess);
    record->evidence = g_strdup(evidence);
    g_ptr_array_add(found, record);
    return record;
}

static void
add_keys(FixSearch *search, GPtrArray *found)
{
    g_autoptr(Harvest) harvest =
        mine_trusted(search->shelf->registry, search->solved->sql, search->teacher.deadline);
    FOR_EACH (const Record, record, harvest->records) {
        if (record->kind == RECORD_KEY)
            g_ptr_array_add(search->chosen,
                            add_found(found, record, "An approved query joins these columns."));
    }
}

static Record *
add_way(Arena *arena, GPtrArray *found, const JoinWay *way)
{
    g_autoptr(Record) record = way_record(arena, way, FIX_ORIGIN);
    return add_found(found, record, "Of several ways, an approved query takes this one.");
}

static void
add_children(QueryContext *context, GPtrArray *found, const JoinWay *parent)
{
    List ways = ways_from_children(context, parent);
    FOR_EACH (const JoinWay, way, &ways) {
        g_autoptr(Record) record = way_record(context->arena, way, FIX_ORIGIN);
        add_found(found, record,
                  arena_printf(context->arena,
                               "An approved query takes this way from %s, and rows of %s belong to those.",
                               parent->from->display, way->from->display));
    }
}

/* An array of guesses for each thing that the planner lacks; NULL if it lacks too much. */
static GPtrArray *
list_options(const FixSearch *search, FixClues *clues)
{
    const Plan *plan = rehearsal_confirmed_plan(clues->context, search->solved->question);
    List missing = rehearsal_missing_words(clues->context, search->solved->question, plan);
    if (missing.len > FIXES_MAX_PHRASES)
        return NULL;
    GPtrArray *options = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (const char, words, &missing)
        g_ptr_array_add(options, guesses_for_words(clues, words));
    if (missing.len == 0)
        g_ptr_array_add(options,
                        guesses_for_misreading(clues, plan->status == PLAN_READY ? plan->query : NULL));
    return options;
}

/* The `ways` may be this question's alone, so they are proposed only if they are needed. */
static void
search_records(FixSearch *search, FixClues *clues, List ways, GPtrArray *found)
{
    g_autoptr(GPtrArray) options = list_options(search, clues);
    g_autoptr(GPtrArray) detours = records_new();
    guint certain = search->chosen->len;
    gboolean is_found = options != NULL && (reproduces(search) || choose(search, options, 0));
    FOR_EACH (const JoinWay, way, &ways) {
        if (!is_found && !way->is_usual)
            g_ptr_array_add(search->chosen, add_way(clues->context->arena, detours, way));
    }
    search->trials = 0;
    if (!is_found && options != NULL && detours->len > 0)
        is_found = reproduces(search) || choose(search, options, 0);
    for (guint i = certain; is_found && i < search->chosen->len; i++)
        add_found(found, search->chosen->pdata[i], REPRODUCES);
    FOR_EACH (const JoinWay, way, &ways) {
        if (is_found && detours->len > 0 && way->is_tied)
            add_children(clues->context, found, way);
    }
}

GPtrArray *
fixes_find(const Shelf *shelf, const SolvedQuestion *solved)
{
    GPtrArray *found = records_new();
    g_auto(FixSearch) search = search_begin(shelf, solved);
    if (search.approved == NULL || reproduces(&search))
        return found;
    add_keys(&search, found);
    g_autoptr(Registry) registry = try_chosen(&search);
    if (registry == NULL)
        return found;
    g_autoptr(QueryContext) context = rehearsal_context(&search.teacher, registry, solved->at);
    FixClues clues = { context, utterance_read(context->arena, solved->question), solved->sql,
                       lift(&search, context, registry) };
    List ways = clues.query != NULL ? ways_of_query(context, clues.query) : (List){ 0 };
    /* Where the planner could not choose, the approved query has. */
    const Table *const *ends = rehearsal_plan(context, solved->question)->route_ends;
    for (guint i = ways.len; i-- > 0;) {
        const JoinWay *way = ways.pdata[i];
        if (way->from == ends[0] && way->to == ends[1]) {
            g_ptr_array_add(search.chosen, add_way(context->arena, found, way));
            add_children(context, found, way);
            ways = list_without(context->arena, ways, i);
        }
    }
    search_records(&search, &clues, ways, found);
    return found;
}

gboolean
fixes_propose(const Teacher *teacher, const SolvedQuestion *solved)
{
    g_autoptr(Shelf) shelf = shelf_open(teacher, NULL);
    g_autoptr(GPtrArray) records = shelf != NULL ? fixes_find(shelf, solved) : records_new();
    g_autoptr(Lesson) lesson =
        records->len > 0
            ? teach_save(teacher, records, (TeachOptions){ TEACH_SUGGEST, .skips_unfit = TRUE }, NULL)
            : NULL;
    return lesson != NULL && lesson->added + lesson->changed + lesson->unchanged > 0;
}
