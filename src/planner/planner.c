#include "planner/planner.h"
#include "link/guesses.h"

#include "base/array.h"
#include "catalog/standing_rules.h"
#include "english/names.h"
#include "planner/decline.h"
#include "planner/interpret.h"
#include "semantic/measure.h"
#include "semantic/reading.h"
#include "semantic/tables.h"

#define MAX_CHOICES 4
#define AS_READ " (as read)"

/* The question with a pin after each word that another interpretation takes differently. */
static const char *
pinned_question(const Planning *planning, const Interpretation *one, List others)
{
    const Utterance *question = planning->question;
    GString *text = g_string_new(question->text);
    for (guint i = one->cover->items.len; i-- > 0;) {
        const Item *item = one->cover->items.pdata[i];
        gboolean is_shared = TRUE;
        FOR_EACH (const Interpretation, other, &others)
            is_shared &= list_has(other->cover->items, item);
        g_autofree char *name =
            !is_shared && question->words[item->end - 1].pin == NULL ? item_pin(item) : NULL;
        g_autofree char *pin = name != NULL ? g_strdup_printf(" (%s)", name) : NULL;
        if (pin != NULL)
            g_string_insert(text, (gssize)question->words[item->end - 1].end, pin);
    }
    return arena_take(question->arena, g_string_free(text, FALSE));
}

/* The index may lack a value, and one that is a letter away may be somebody else's name. */
static const Item *
guessed_name(const Interpretation *one)
{
    FOR_EACH (const Item, item, &one->cover->items) {
        const Mention *mention = item->mention;
        if (mention != NULL && mention->kind == MENTION_VALUE && mention->is_guess)
            return item;
    }
    return NULL;
}

/* A choice is offered only if it settles the matter. */
static void
offer(const Planning *planning, Plan *plan, const char *question)
{
    QueryContext *context = planning->context;
    Planning again = { context, utterance_read(context->arena, question), planning->before };
    interpret(&again);
    const Interpretation *one = again.found.len == 1 ? again.found.pdata[0] : NULL;
    if (one == NULL || one->query == NULL || guessed_name(one) != NULL || plan->choices.len == MAX_CHOICES)
        return;
    PlanChoice choice = { query_in_words(context, one->query), question };
    FOR_EACH (const PlanChoice, other, &plan->choices) {
        if (g_str_equal(other->label, choice.label))
            return;
    }
    plan->choices = list_append(context->arena, plan->choices, arena_copy(context->arena, &choice));
}

static void
offer_choices(const Planning *planning, Plan *plan)
{
    Arena *arena = planning->context->arena;
    FOR_EACH (const Interpretation, one, &planning->found) {
        const char *question = pinned_question(planning, one, planning->found);
        if (one->query != NULL)
            offer(planning, plan, question);
        if (one->query == NULL && plan->route_ends[0] == NULL)
            memcpy(plan->route_ends, one->route_ends, sizeof plan->route_ends);
        FOR_EACH (const ForeignKey, route, &one->routes) {
            const Column *key = route->from_columns->pdata[0];
            gsize length = strlen(question) - g_str_has_suffix(question, "?");
            offer(planning, plan,
                  arena_printf(arena, "%.*s via %s (%s.%s)", (int)length, question,
                               arena_take(arena, name_in_words(key->name)), key->table->display, key->name));
        }
    }
    plan->status = plan->choices.len > 1 ? PLAN_AMBIGUOUS : PLAN_DECLINED;
    plan->objection = "It may mean several things.";
}

static void
offer_name(const Planning *planning, Plan *plan, const Item *guess)
{
    const Utterance *question = planning->question;
    const Mention *mention = guess->mention;
    for (guint i = 0; i < MIN(mention->values.len, GUESS_MAX_OFFERS); i++)
        offer(planning, plan, guess_put_in(question, mention, mention->values.pdata[i]));
    plan->question = guess_question(question, mention);
    plan->status = plan->choices.len > 0 ? PLAN_AMBIGUOUS : PLAN_DECLINED;
    plan->objection = name_unknown_words(
        question->arena,
        list_append(question->arena, (List){ 0 }, utterance_excerpt(question, guess->start, guess->end)));
}

/* One reading is far likelier than the rest: the answer says which it took, and offers the next. */
static void
offer_others(const Planning *planning, Plan *plan)
{
    QueryContext *context = planning->context;
    const Interpretation *other = list_at(planning->others, 0);
    if (other == NULL || other->query == NULL)
        return;
    offer(planning, plan, pinned_question(planning, other, planning->found));
    const PlanChoice *choice = list_at(plan->choices, 0);
    if (choice == NULL || g_str_equal(choice->label, query_in_words(context, plan->query))) {
        plan->choices.len = 0;
        return;
    }
    const Item *item = interpretation_differs_in(planning->found.pdata[0], other);
    const Column *column = item_column(item);
    const char *table =
        arena_take(context->arena, name_in_plural((column != NULL ? column->table : item->table)->name));
    plan->assumptions = list_append(
        context->arena, plan->assumptions,
        arena_printf(context->arena, "“%s” was taken to be about %s%s%s.",
                     utterance_excerpt(planning->question, item->start, item->end),
                     column != NULL ? arena_printf(context->arena, "the %s",
                                                   arena_take(context->arena, name_without_id(column->name)))
                                    : "",
                     column != NULL ? " of " : "", table));
}

/* The user has picked this reading from a button, or typed the very words that Rowsay has for it. */
static gboolean
is_confirmed(const Planning *planning, const Query *query)
{
    const Utterance *question = planning->question;
    for (guint i = 0; i < question->count; i++) {
        if (question->words[i].pin != NULL)
            return TRUE;
    }
    const char *reading = query_in_words(planning->context, query);
    return g_ascii_strncasecmp(question->text, reading, strlen(reading)) == 0 &&
           (question->text[strlen(reading)] == '\0' || strchr(".,", question->text[strlen(reading)]) != NULL);
}

static gboolean
reads_as(QueryContext *context, const char *text, const Query *before, const Query *query)
{
    Planning again = { context, utterance_read(context->arena, text), before };
    interpret(&again);
    const Interpretation *one = again.found.len == 1 ? again.found.pdata[0] : NULL;
    return one != NULL && query_equal(one->query, query);
}

static Plan
ask_to_confirm(const Planning *planning, const Interpretation *one, const char *doubt)
{
    Arena *arena = planning->context->arena;
    char *reading = g_strdup(query_in_words(planning->context, one->query));
    arena_take(arena, reading);
    reading[0] = g_ascii_toupper(reading[0]);
    PlanChoice choice = { reading, arena_printf(arena, "%s" AS_READ, planning->question->text) };
    /* A button may be pressed some turns later, when a follow-up's own words would change another answer. */
    if (planning->why != NULL)
        choice.label = reading = (char *)arena_printf(arena, "Why this changed: %s",
                                                      query_in_words(planning->context, one->query));
    else if (one->follows_up && reads_as(planning->context, reading, NULL, one->query) &&
             reads_as(planning->context, reading, planning->before, one->query))
        choice.question = reading;
    return (Plan){ PLAN_AMBIGUOUS, .follows_up = one->follows_up,
                   .choices = list_append(arena, (List){ 0 }, arena_copy(arena, &choice)),
                   .objection = "It may have been misread.",
                   .question = arena_printf(arena, "%s Did you mean this? %s.", doubt, reading) };
}

/* Whether the query says itself which values of the column it wants. */
static gboolean
query_tests(QueryContext *context, const Query *query, const Column *column)
{
    List formulas = query_formulas(context->arena, query);
    FOR_EACH (const Formula, formula, &formulas) {
        if (formula_names_column(formula, column))
            return TRUE;
    }
    return FALSE;
}

/* A sentence on a rule that may hold for the query's rows, but could not be read; or NULL. */
static const char *
unread_rule(QueryContext *context, const Query *query)
{
    while (query->from != NULL)
        query = query->from;
    List tables = query->table != NULL ? list_append(context->arena, (List){ 0 }, query->table) : (List){ 0 };
    FOR_EACH (const Formula, measure, &query->measures)
        tables = list_concat(context->arena, tables, measure_tables(context, measure));
    FOR_EACH (const Table, table, &tables) {
        FOR_EACH (const Column, column, table->columns) {
            const char *state = profile_of(context->registry, column)->unread_rule;
            if (state != NULL && !query->all_rows && !query_tests(context, query, column))
                return arena_printf(context->arena,
                                    "A description seems to have a rule about “%s” %s, which I cannot apply.",
                                    state, arena_take(context->arena, name_in_plural(table->name)));
        }
    }
    return NULL;
}

const Plan *
planner_plan(QueryContext *context, const Utterance *question, const Query *before)
{
    static const Plan too_early = {
        PLAN_DECLINED,
        .objection = "This source has rules on which rows count, and they need its index. Ask again soon."
    };
    if (standing_rules_await_index(context->registry))
        return &too_early;
    gboolean is_as_read = g_str_has_suffix(question->text, AS_READ);
    if (is_as_read)
        question = utterance_read(context->arena, arena_strndup(context->arena, question->text,
                                                                strlen(question->text) - strlen(AS_READ)));
    Planning planning = { context, question, before };
    Plan plan = interpret(&planning);
    const Interpretation *best = list_at(planning.found, 0);
    const Item *guess = best != NULL ? guessed_name(best) : NULL;
    const char *rule = best != NULL && best->query != NULL ? unread_rule(context, best->query) : NULL;
    if (guess != NULL) {
        offer_name(&planning, &plan, guess);
    } else if (best != NULL && (best->query == NULL || planning.found.len > 1)) {
        offer_choices(&planning, &plan);
    } else if (best != NULL && (!planning.is_sure || rule != NULL) && !is_as_read &&
               !is_confirmed(&planning, best->query)) {
        plan = ask_to_confirm(&planning, best, rule != NULL ? rule : "I am not sure that I understood.");
    } else if (best != NULL) {
        plan = (Plan){ PLAN_READY,
                       best->query,
                       best->remarks,
                       best->follows_up,
                       .asks_why = planning.why != NULL,
                       .form = is_as_read ? best->form : NULL };
        offer_others(&planning, &plan);
    }
    return arena_copy(context->arena, &plan);
}
