#include "planner/planner.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "planner/interpret.h"
#include "planner/names.h"

#define MAX_FOLLOW_UPS 20
#define MAX_UNKNOWN_CHARS 60

/* What stays the same while one question is planned. */
typedef struct {
    const Registry *registry;
    const GDate *today;
    GStringChunk *strings;
    const Reading *before; /* the question that this one may follow up; or NULL */
} Context;

static gboolean
is_settled(const Interpretation *interpretation)
{
    return interpretation->count == 1 && interpretation->readings[0].query.tree.rival == NULL;
}

/* A question stands alone if it can. */
static Interpretation *
understand(const Context *context, const char *text, gboolean *follows_up)
{
    g_autoptr(Interpretation) alone =
        interpret(context->registry, text, NULL, context->today, context->strings);
    *follows_up = FALSE;
    if (context->before == NULL || (alone->count > 0 && !alone->readings[0].fragment && is_settled(alone)))
        return g_steal_pointer(&alone);
    g_autoptr(Interpretation) change =
        interpret(context->registry, text, context->before, context->today, context->strings);
    /* A fragment that does not fit the question before is not answered as if there had been none. */
    *follows_up = change->count > 0 || (alone->count > 0 && alone->readings[0].fragment);
    return *follows_up ? g_steal_pointer(&change) : g_steal_pointer(&alone);
}

static void
choice_free(gpointer data)
{
    PlanChoice *choice = data;
    g_free(choice->label);
    g_free(choice->question);
    g_free(choice);
}

/* Offers `question` if it is read in one way only, and no other choice is read in that way. */
static void
offer(Plan *plan, const Context *context, const char *question)
{
    gboolean follows_up = FALSE;
    g_autoptr(Interpretation) interpretation = understand(context, question, &follows_up);
    if (!is_settled(interpretation))
        return;
    g_autofree char *label = query_reading(&interpretation->readings[0].query);
    label[strlen(label) - 1] = '\0';
    FOR_EACH (PlanChoice, other, plan->choices)
        if (g_str_equal(other->label, label))
            return;
    PlanChoice choice = { g_steal_pointer(&label), g_strdup(question) };
    g_ptr_array_add(plan->choices, g_memdup2(&choice, sizeof choice));
}

static gboolean
all_readings_have(const Interpretation *interpretation, const Span *span)
{
    guint found = 0;
    FOR_ITEMS (const Reading, reading, interpretation->readings, interpretation->count)
        for (guint i = 0; i < reading->span_count; i++)
            found += reading->spans[i] == span;
    return found == interpretation->count;
}

/* The question with the words that this reading takes in its own way pinned, and with the key to join by. */
static char *
pinned_question(const Interpretation *interpretation, const Reading *reading, const ForeignKey *via)
{
    const Question *question = &interpretation->question;
    GString *text = g_string_new(question->text);
    if (via != NULL) {
        const Column *column = via->from_columns->pdata[0];
        g_autofree char *name = name_in_words(column->name);
        g_autofree char *way = g_strdup_printf(" via %s (%s.%s)", name, column->table->display, column->name);
        const Span *last = reading->spans[reading->span_count - 1];
        gboolean stops = last->kind == SPAN_GLUE && last->argument == GLUE_STOP;
        g_string_insert(text, stops ? (gssize)question->words[last->start].start : -1, way);
    }
    for (guint i = reading->span_count; i-- > 0;) {
        const Span *span = reading->spans[i];
        if (span->table == NULL || all_readings_have(interpretation, span))
            continue;
        g_autofree char *pin = span_pin(span);
        g_autofree char *note = g_strdup_printf(" (%s)", pin);
        g_string_insert(text, question->words[span->end - 1].end, note);
    }
    return g_string_free(text, FALSE);
}

static void
offer_choices(Plan *plan, const Context *context, const Interpretation *interpretation)
{
    FOR_ITEMS (const Reading, reading, interpretation->readings, interpretation->count) {
        const ForeignKey *ways[] = { reading->query.tree.chosen, reading->query.tree.rival };
        for (guint i = 0; i < (ways[1] != NULL ? 2 : 1); i++) {
            g_autofree char *question = pinned_question(interpretation, reading, ways[i]);
            offer(plan, context, question);
        }
    }
    if (plan->choices->len > 1) {
        plan->status = PLAN_AMBIGUOUS;
        return;
    }
    g_ptr_array_set_size(plan->choices, 0);
    plan->objection = g_strdup("The question can be read in more than one way.");
}

static void
decline(Plan *plan, const Interpretation *interpretation)
{
    const Tagging *tagging = interpretation->tagging;
    if (tagging == NULL) {
        plan->objection = g_strdup_printf("The question has more than %d words.", QUESTION_MAX_WORDS);
        return;
    }
    g_ptr_array_extend_and_steal(plan->unknown_words, tagging_unknown_words(tagging));
    if (plan->unknown_words->len == 0) {
        plan->objection = g_strdup(interpretation->objection != NULL
                                       ? interpretation->objection
                                       : "I know each word of the question, but not how they fit together.");
        return;
    }
    g_autoptr(GPtrArray) quoted = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH (char, words, plan->unknown_words) {
        g_autofree char *shortened = text_shorten(words, MAX_UNKNOWN_CHARS);
        g_ptr_array_add(quoted, g_strdup_printf("“%s”", shortened));
    }
    g_autofree char *list = text_list(quoted, "or");
    plan->objection =
        g_strdup_printf("I do not know what %s means in this database%s.", list,
                        tagging->registry->values == NULL ? ", whose values are not indexed yet" : "");
}

static void
accept(Plan *plan, const Reading *reading)
{
    const Frame *frame = &reading->query.frame;
    plan->status = PLAN_READY;
    plan->sql = g_strdup(reading->sql);
    plan->reading = query_reading(&reading->query);
    if (frame->limit > 0 && frame->order_count > 0 && reading->query.counted.aggregate == AGGREGATE_NONE)
        plan->cut =
            (PlanCut){ frame->limit, query_sql_at_cut(&reading->query, PLAN_MOST_TIED), frame->order_count };
    for (guint i = 0; i < reading->span_count; i++)
        if (reading->spans[i]->assumption != NULL)
            g_ptr_array_add(plan->assumptions, g_strdup(reading->spans[i]->assumption));
    query_assumptions(&reading->query, plan->assumptions);
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count)
        plan->uses_today |= filter->timed && filter->period.relative;
}

/* Reads the earlier questions in turn. NULL unless all of them were understood. */
static Interpretation *
recall(Context *context, const GPtrArray *earlier)
{
    g_autoptr(Interpretation) last = NULL;
    for (guint i = 0; earlier != NULL && earlier->len <= MAX_FOLLOW_UPS + 1 && i < earlier->len; i++) {
        gboolean follows_up = FALSE;
        Interpretation *next = understand(context, earlier->pdata[i], &follows_up);
        g_clear_pointer(&last, interpretation_free);
        last = next;
        context->before = is_settled(last) ? &last->readings[0] : NULL;
        if (context->before == NULL)
            return NULL;
    }
    return g_steal_pointer(&last);
}

Plan *
planner_plan(const Registry *registry, const char *question, const GPtrArray *earlier, const GDate *today)
{
    Plan *plan = g_new0(Plan, 1);
    plan->status = PLAN_DECLINED;
    plan->assumptions = g_ptr_array_new_with_free_func(g_free);
    plan->choices = g_ptr_array_new_with_free_func(choice_free);
    plan->unknown_words = g_ptr_array_new_with_free_func(g_free);

    g_autoptr(GStringChunk) strings = g_string_chunk_new(2048);
    Context context = { registry, today, strings };
    g_autoptr(Interpretation) recalled = recall(&context, earlier);
    g_autoptr(Interpretation) interpretation = understand(&context, question, &plan->follows_up);
    const Reading *best = &interpretation->readings[0];
    gboolean orphaned = recalled == NULL && earlier != NULL && earlier->len > 0;
    if (interpretation->count == 0)
        decline(plan, interpretation);
    else if (orphaned && best->fragment)
        plan->objection = g_strdup("The question follows up one that I did not understand.");
    else if (is_settled(interpretation))
        accept(plan, best);
    else
        offer_choices(plan, &context, interpretation);
    return plan;
}

void
plan_free(Plan *plan)
{
    g_free(plan->sql);
    g_free(plan->cut.sql);
    g_free(plan->reading);
    g_free(plan->objection);
    g_ptr_array_unref(plan->assumptions);
    g_ptr_array_unref(plan->choices);
    g_ptr_array_unref(plan->unknown_words);
    g_free(plan);
}
