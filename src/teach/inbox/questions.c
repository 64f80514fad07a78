/* Reads the inbox's questions, and finds what each lacks today. */
#include "base/array.h"
#include "catalog/examples/verified.h"
#include "catalog/examples/verified_blanks.h"
#include "pipeline/rights/rights.h"
#include "pipeline/saved.h"
#include "pipeline/standing.h"
#include "store/teaching/askings.h"
#include "teach/inbox/inbox.h"
#include "teach/ways.h"

const char *const gap_kind_names[] = { "words", "way", "term", "cause", "answer", NULL };

static void
question_free(gpointer data)
{
    InboxQuestion *question = data;
    g_ptr_array_unref(question->ids);
    g_ptr_array_unref(question->owners);
    g_free(question);
}

static void
add_asking(Arena *arena, InboxQuestion *question, const PastAsking *asking)
{
    g_ptr_array_add(question->ids, g_strdup(asking->id));
    g_ptr_array_add(question->owners, g_strdup(asking->owner));
    question->stands_alone |= asking->stands_alone;
    question->was_declined |= asking->kind != ASKING_ASKED_BACK;
    if (asking->kind != ASKING_DISPUTED || question->is_disputed)
        return;
    g_autoptr(json_object) standing = standing_parse(asking->standing);
    question->is_disputed = TRUE;
    question->disputed_sql = arena_take(arena, g_strdup(asking->sql));
    question->disputed_at = runs_id_time(asking->id);
    question->was_by_model = g_strcmp0(json_get_string(standing, "origin"), origin_names[ORIGIN_MODEL]) == 0;
}

static void
gather(Inbox *inbox, StoreRows *rows)
{
    Arena *arena = inbox->context->arena;
    g_autoptr(GHashTable) by_words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    while (store_next(rows)) {
        PastAsking asking = asking_row(rows);
        g_autofree char *words = verified_plain_question(asking.question);
        InboxQuestion *question = g_hash_table_lookup(by_words, words);
        if (question == NULL) {
            question = g_new(InboxQuestion, 1);
            *question = (InboxQuestion){ arena_take(arena, g_strdup(asking.question)),
                                         rehearsal_stems(arena, asking.question),
                                         g_ptr_array_new_with_free_func(g_free),
                                         g_ptr_array_new_with_free_func(g_free) };
            g_ptr_array_add(inbox->questions, question);
            g_hash_table_insert(by_words, g_steal_pointer(&words), question);
        }
        add_asking(arena, question, &asking);
    }
    inbox->is_cut = store_row_count(rows) >= INBOX_MAX_ASKINGS;
}

/*
 * A model's answer may have won against the planner's, so only an example shows that it would not win again.
 */
static gboolean
planner_mends(const Inbox *inbox, const InboxQuestion *question)
{
    if (question->disputed_sql == NULL)
        return TRUE;
    g_autoptr(QueryContext) then = rehearsal_context(inbox->teacher, inbox->registry, question->disputed_at);
    return !question->was_by_model &&
           g_strcmp0(rehearsal_planned_sql(then, question->text), question->disputed_sql) != 0;
}

static void
answer(const Inbox *inbox, InboxQuestion *question)
{
    QueryContext *context = inbox->context;
    const Example *example = NULL;
    const char *verified =
        arena_take(context->arena, verified_sql(inbox->registry, question->text, &example));
    if (verified != NULL && saved_query_today(context, example->meaning, verified, &question->query, NULL)) {
        question->sql = question->query != NULL ? rehearsal_sql(context, question->query) : verified;
        question->is_mended = g_strcmp0(verified, question->disputed_sql) != 0;
    } else if (question->plan->status == PLAN_READY &&
               inbox->teacher->services->settings->pipeline.planner != PLANNER_OFF) {
        question->query = question->plan->query;
        question->sql = rehearsal_sql(context, question->query);
        question->is_mended = question->sql != NULL && planner_mends(inbox, question);
    }
}

static void
add_gap(Arena *arena, InboxQuestion *question, GapKind kind, const char *name)
{
    InboxGap gap = { kind, name };
    question->gaps = list_append(arena, question->gaps, arena_copy(arena, &gap));
}

static void
add_terms(Arena *arena, InboxQuestion *question, const Formula *formula)
{
    if (formula->op == OP_TERM)
        add_gap(arena, question, GAP_TERM, formula->term->name);
    FOR_EACH (const Formula, arg, &formula->args)
        add_terms(arena, question, arg);
}

static void
add_ways(QueryContext *context, InboxQuestion *question)
{
    const Table *const *ends = question->plan->route_ends;
    List ways = question->is_mended && question->query != NULL ? ways_of_query(context, question->query)
                                                               : (List){ 0 };
    FOR_EACH (const JoinWay, way, &ways)
        add_gap(context->arena, question, GAP_WAY, way->name);
    if (ends[0] != NULL)
        add_gap(context->arena, question, GAP_WAY, way_name(context->arena, ends[0], ends[1]));
}

static void
find_gaps(QueryContext *context, InboxQuestion *question)
{
    Arena *arena = context->arena;
    const Plan *plan = question->plan;
    if (question->stands_alone)
        add_ways(context, question);
    List formulas = question->query != NULL && question->disputed_sql != NULL
                        ? query_formulas(arena, question->query)
                        : (List){ 0 };
    FOR_EACH (const Formula, formula, &formulas)
        add_terms(arena, question, formula);
    if (question->is_mended || (!question->was_declined && question->gaps.len == 0))
        return;
    List missing =
        question->was_declined ? rehearsal_missing_words(context, question->text, plan) : (List){ 0 };
    FOR_EACH (const char, words, &missing) {
        if (!g_str_equal(rehearsal_stems(arena, words), " "))
            add_gap(arena, question, GAP_WORDS, words);
    }
    if (question->gaps.len > 0)
        return;
    if (question->disputed_sql != NULL || (question->is_disputed && !question->stands_alone))
        add_gap(arena, question, GAP_ANSWER, question->text);
    else if (question->stands_alone)
        add_gap(arena, question, GAP_CAUSE,
                plan->status != PLAN_READY && plan->objection != NULL ? plan->objection
                                                                      : "No query was found for it.");
}

/*
 * Administrators read every run anyway. A curator reads their own words, those that were sent for review, and
 * those that several people used, unless they tell of what is hidden from the curator.
 */
static gboolean
is_readable(const Inbox *inbox, Rights *rights, InboxQuestion *question)
{
    const Teacher *teacher = inbox->teacher;
    const char *source = source_name(teacher->source);
    if (inbox->is_admin || array_has_text(question->owners, teacher->user.name))
        return TRUE;
    List alone = list_append(inbox->context->arena, (List){ 0 }, question);
    return (question->is_disputed || inbox_count_people(alone) >= INBOX_LEAST_PEOPLE) &&
           (catalog_shows_all(teacher->services->catalog, teacher->user, source) ||
            rights_allow_words(rights, source, question->text));
}

static void
examine(Inbox *inbox)
{
    const Teacher *teacher = inbox->teacher;
    Deadline deadline = deadline_within(teacher->deadline, INBOX_SECONDS);
    g_autoptr(Rights) rights = rights_new(teacher->services, teacher->user, deadline);
    guint done = 0;
    for (; done < inbox->questions->len && !deadline_passed(deadline); done++) {
        InboxQuestion *question = inbox->questions->pdata[done];
        question->plan = rehearsal_plan(inbox->context, question->text);
        if (question->stands_alone)
            answer(inbox, question);
        find_gaps(inbox->context, question);
        question->is_readable = is_readable(inbox, rights, question);
    }
    inbox->is_cut |= done < inbox->questions->len;
    g_ptr_array_set_size(inbox->questions, (int)done);
}

Inbox *
inbox_open(const Teacher *teacher, GError **error)
{
    g_autoptr(Registry) registry = source_registry(teacher->source, teacher->deadline, error);
    g_autoptr(StoreRows) rows =
        registry != NULL
            ? askings_unmet(teacher->services->store, source_name(teacher->source), INBOX_MAX_ASKINGS, error)
            : NULL;
    if (rows == NULL)
        return NULL;
    Inbox *inbox = g_new(Inbox, 1);
    *inbox = (Inbox){ teacher, registry_ref(registry), rehearsal_context(teacher, registry, store_now()),
                      teacher_is_admin(teacher), g_ptr_array_new_with_free_func(question_free) };
    gather(inbox, rows);
    examine(inbox);
    return inbox;
}

void
inbox_free(Inbox *inbox)
{
    g_ptr_array_unref(inbox->questions);
    query_context_free(inbox->context);
    registry_unref(inbox->registry);
    g_free(inbox);
}
