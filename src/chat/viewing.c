#include "chat/viewing.h"

#include "analysis/edit.h"
#include "base/array.h"
#include "chat/history.h"
#include "pipeline/planning.h"
#include "pipeline/rights/stored_answer.h"
#include "pipeline/saved.h"
#include "pipeline/standing.h"
#include "semantic/compile.h"
#include "semantic/json.h"
#include "store/chat/conversations.h"

/* The view that grants the wish, which may be a close kind; or VIEW_BEST if none does. */
static int
granted_view(int wished, json_object *answer)
{
    int views[VIEWS];
    guint count = views_fitting(answer, views);
    int close = VIEW_BEST;
    for (guint i = count; i-- > 0;) {
        int view = views[i];
        if (view == wished)
            return view;
        if ((wished == CHART_BAR &&
             (view == CHART_GROUPED || view == CHART_STACKED || view == CHART_HISTOGRAM)) ||
            (wished == CHART_LINE && view == CHART_COMPARE) ||
            (wished == WISH_ANY_CHART && view < CHART_KINDS && view != CHART_NUMBER))
            close = view;
    }
    return close;
}

static char *
why_not(int wished, json_object *answer)
{
    int views[VIEWS];
    guint count = views_fitting(answer, views);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(names, (gpointer)view_in_words(views[i]));
    g_autofree char *others = text_list(names, "or");
    if (wished >= VIEWS)
        return g_strdup_printf("I cannot draw that kind of chart. This answer can be shown as %s.", others);
    return g_strdup_printf("This answer cannot be shown as %s, which needs %s. It can be shown as %s.",
                           view_in_words(wished), view_needs(wished), others);
}

static void
decline(int wished, json_object *answer, GString *reply, GPtrArray *suggestions)
{
    g_autofree char *why = why_not(wished, answer);
    g_string_append(reply, why);
    int views[VIEWS];
    guint count = views_fitting(answer, views);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(suggestions, g_strconcat("As ", view_in_words(views[i]), NULL));
}

/* The planner reads the words for the groups, as it would after the same question with none. */
static List
groups_named(QueryContext *context, Query query, const char *words)
{
    List dimensions = query.table == NULL ? query.dimensions : (List){ 0 };
    FOR_EACH (const Formula, dimension, &dimensions)
        query = edit_group(context, query, dimension, NULL);
    const Plan *plan = planner_plan(
        context, utterance_read(context->arena, arena_printf(context->arena, "by %s", words)), &query);
    return plan->status == PLAN_READY && plan->follows_up && plan->query->table == NULL
               ? plan->query->dimensions
               : (List){ 0 };
}

/* The meaning of the last answer with the wished group across; NULL if that takes more than the planner. */
static char *
pivoted_meaning(Services *services, const Question *question, const ViewWish *wish, json_object *answer)
{
    g_autoptr(GError) error = NULL;
    Source *source = catalog_open(services->catalog, question->user, question->source, &error);
    g_autoptr(Registry) registry =
        source != NULL ? source_registry(source, question->deadline, &error) : NULL;
    if (registry == NULL || json_get(answer, "query") == NULL)
        return NULL;
    g_autoptr(QueryContext) context = query_context_new(registry, server_clock(&services->settings->server));
    const Query *last = query_from_json(context, json_get(answer, "query"), &error);
    if (last == NULL)
        return NULL;
    List groups = wish->swaps ? (List){ last->dimensions.pdata, MIN(last->dimensions.len, 1) }
                              : groups_named(context, *last, wish->across);
    Query query = edit_pivot(context, *last, groups);
    CompiledQuery compiled;
    if (groups.len == 0 || !query_compile(context, &query, &compiled, NULL))
        return NULL;
    g_autoptr(json_object) json = query_to_json(&query);
    return saved_meaning_of_query(json);
}

static gboolean
show_last(Viewing *viewing, Services *services, json_object *answer, Question *question, GString *reply,
          GPtrArray *suggestions)
{
    ViewWish *wish = &viewing->wish;
    gboolean fits = granted_view(wish->view, answer) != VIEW_BEST;
    if (wish->across != NULL || (wish->swaps && fits))
        viewing->meaning = pivoted_meaning(services, question, wish, answer);
    if (viewing->meaning != NULL) {
        question->meaning = viewing->meaning;
        question->standing = viewing->standing = standing_doubts(viewing->last.asked.standing);
    } else if (wish->across != NULL) {
        /* As an ordinary follow-up, it gets a model's help, or the planner's word on what it did not know. */
        question->text = wish->question = g_strconcat("and split by ", wish->across, NULL);
        return TRUE;
    } else if (!fits && wish->view == WISH_ANY_CHART) {
        viewing->is_wished = FALSE; /* the planner may find something to draw, such as its months */
        return TRUE;
    } else if (!fits) {
        decline(wish->view, answer, reply, suggestions);
        return FALSE;
    } else if (wish->swaps) {
        g_string_append(reply,
                        "This answer has only SQL, so I cannot turn it. Its pivot has a link that swaps "
                        "rows and columns.");
        return FALSE;
    } else {
        viewing->repeats = TRUE;
        question->sql = viewing->last.asked.sql;
        question->meaning = viewing->meaning = saved_meaning_trim(viewing->last.asked.meaning);
        question->standing = viewing->last.asked.standing;
    }
    question->strategy = strategy_names[STRATEGY_SQL_ONLY];
    return TRUE;
}

gboolean
viewing_begin(Viewing *viewing, Services *services, json_object *history, Question *question, GString *reply,
              GPtrArray *suggestions, GError **error)
{
    viewing->is_wished = view_wish_read(&viewing->wish, question->text);
    if (!viewing->is_wished || viewing->wish.question != NULL) {
        question->text = viewing->is_wished ? viewing->wish.question : question->text;
        return TRUE;
    }
    const char *id = history_count_answered(history) > 0 && history_unanswered(history) == NULL
                         ? json_get_string(json_at(history, json_length(history) - 1), "id")
                         : NULL;
    g_autoptr(json_object) answer = NULL;
    if (id != NULL) {
        answer = conversation_get_turn(services->store, question->user.name, id, error);
        if (answer == NULL || !turn_find(services->store, question->user.name, id, &viewing->last, error))
            return FALSE;
        g_autoptr(Rights) rights = rights_new(services, question->user, question->deadline);
        stored_answer_show(rights, answer);
    }
    if (g_strcmp0(json_get_string(answer, "status"), "answered") != 0)
        g_string_append(reply, "There is no answer that I can show in that way. Ask a question first, or ask "
                               "both at once: “orders by month as a line chart”.");
    else if (show_last(viewing, services, answer, question, reply, suggestions))
        return TRUE;
    question->text = NULL;
    return TRUE;
}

void
viewing_end(const Viewing *viewing, json_object *answer)
{
    if (!viewing->is_wished)
        return;
    if (viewing->wish.question == NULL) {
        json_set_string(json_get(answer, "intent"), "type", "follow_up");
        json_set_string(json_get(answer, "intent"), "details", "asks for another view");
    }
    if (json_length(json_get(answer, "columns")) == 0)
        return;
    int view = granted_view(viewing->wish.view, answer);
    if (view != VIEW_BEST) {
        json_set_string(answer, "view", view_name(view));
        return;
    }
    g_autofree char *why = why_not(viewing->wish.view, answer);
    json_push_string(json_get(answer, "notes"), why);
}

void
viewing_clear(Viewing *viewing)
{
    view_wish_clear(&viewing->wish);
    stored_turn_clear(&viewing->last);
    g_free(viewing->meaning);
    g_free(viewing->standing);
}
