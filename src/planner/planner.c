#include "planner/planner.h"

#include "base/array.h"
#include "base/error.h"
#include "catalog/profile.h"
#include "english/names.h"
#include "planner/beam.h"
#include "planner/draft/draft.h"
#include "planner/meanings.h"
#include "semantic/compile.h"
#include "semantic/measure.h"
#include "semantic/reading.h"

#define MAX_COVERS 64
#define MAX_CHOICES 4
#define MANY_NAMES 100

/*
 * Each way to take a word has a cost, and so has each liberty that a later phase takes, such as a table that
 * is passed without being named. The limits below are in that unit.
 */
enum {
    MAX_DETOUR = 3,    /* above the cheapest cover of the words, where the cheaper ones make no query */
    MAX_LIBERTIES = 6, /* the same, with the liberties */
    MAX_LOOSENESS = 7, /* the part of the cost that comes from words which only resemble a name */
    RIVAL_MARGIN = 1,  /* interpretations this close are both fair */
    NEAR_MARGIN = 2,   /* and one this close casts doubt on the best */
    MAX_DOUBT = 3,
    MAX_DOUBT_IF_DESCRIBED = 8, /* app-schema.md says what the source's words mean */
};

/* One whole meaning of the question. */
typedef struct {
    const Cover *cover;
    const Query *query; /* NULL if it lacks only the choice between `routes` */
    List routes;        /* ForeignKey */
    int cost;
    int looseness;
    int doubt; /* how much of it is guesswork */
    List remarks;
    gboolean follows_up;
} Interpretation;

typedef struct {
    QueryContext *context;
    const Utterance *question;
    const Query *before;
    List meanings; /* the cheapest first */
    const char *objection;
    int least_cost; /* of any cover */
} Planning;

static List
tables_of(QueryContext *context, const Query *query)
{
    List tables = query != NULL && query->table != NULL
                      ? list_append(context->arena, (List){ 0 }, query->table)
                      : (List){ 0 };
    List formulas = query != NULL ? query_formulas(context->arena, query) : (List){ 0 };
    FOR_EACH (const Formula, formula, &formulas) {
        const Table *table = formula_table(context, formula);
        if (table != NULL && !list_has(tables, table))
            tables = list_append(context->arena, tables, table);
    }
    return tables;
}

/* Of two that cost the same, the one whose words are nearer their names wins, and then the one of longer
 * names. */
static gboolean
is_likelier(const Interpretation *a, const Interpretation *b)
{
    if (a->cost != b->cost)
        return a->cost < b->cost;
    return a->looseness != b->looseness ? a->looseness < b->looseness
                                        : a->cover->items.len < b->cover->items.len;
}

static void
add_meaning(Planning *planning, Interpretation meaning)
{
    Arena *arena = planning->context->arena;
    List all = planning->meanings;
    guint place = 0;
    while (place < all.len && !is_likelier(&meaning, all.pdata[place]))
        place++;
    List likelier = list_append(arena, (List){ all.pdata, place }, arena_copy(arena, &meaning));
    planning->meanings = list_concat(arena, likelier, (List){ all.pdata + place, all.len - place });
}

/* The column whose values it holds: for a foreign key, the one that it refers to. */
static const Column *
source_column(const Item *item)
{
    const Column *column = item->mention != NULL   ? item->mention->column
                           : item->formula != NULL ? item->formula->column
                                                   : NULL;
    const ForeignKey *key = column != NULL ? column_own_key(column) : NULL;
    return key != NULL && key->from != key->to && item->kind != ITEM_THING ? key->to_columns->pdata[0]
                                                                           : column;
}

/* A term that is named, or that is made of the other's column, leaves no doubt. */
static gboolean
is_term_of(const Item *item, const Item *other)
{
    const Term *term = item->formula != NULL ? item->formula->term : NULL;
    return term != NULL && other->formula != NULL && other->formula->term == NULL &&
           (item->mention != NULL || array_has(term->columns, other->formula->column));
}

static gboolean
are_other_names(const Item *a, const Item *b)
{
    if (a->start != b->start || a->end != b->end || a->kind != b->kind || a->table == NULL ||
        b->table == NULL || is_term_of(a, b) || is_term_of(b, a))
        return FALSE;
    return a != b && (source_column(a) != source_column(b) || source_column(a) == NULL ||
                      a->mention == NULL || b->mention == NULL || a->mention->table == b->mention->table);
}

/* Whether it is nearly as likely as the best, and takes the same words for another name or value. */
static gboolean
is_rival(const Interpretation *meaning, const Interpretation *best)
{
    gboolean is_further =
        meaning->cost - meaning->cover->cost > best->cost - best->cover->cost && meaning->cost > best->cost;
    if (meaning->cost > best->cost + RIVAL_MARGIN || meaning->looseness > best->looseness + RIVAL_MARGIN ||
        is_further)
        return FALSE;
    FOR_EACH (const Item, item, &meaning->cover->items) {
        FOR_EACH (const Item, other, &best->cover->items) {
            if (are_other_names(item, other))
                return TRUE;
        }
    }
    return FALSE;
}

static void
keep_best_and_rivals(Planning *planning)
{
    List all = planning->meanings;
    planning->meanings.len = MIN(all.len, 1);
    FOR_EACH (const Interpretation, meaning, &all) {
        gboolean is_new = meaning != all.pdata[0] && is_rival(meaning, all.pdata[0]);
        FOR_EACH (const Interpretation, kept, &planning->meanings)
            is_new = is_new && (meaning->query == NULL || !query_equal(kept->query, meaning->query));
        if (is_new)
            planning->meanings = list_append(planning->context->arena, planning->meanings, meaning);
    }
}

/* Each further noun, and each verb that was passed over, may relate in another way than the keys do. */
static int
doubt_of(const Planning *planning, const Cover *cover, const Sketch *sketch)
{
    int doubt = cover->cost - planning->least_cost + MAX(sketch->parse->cost, 0) +
                2 * MAX((int)sketch->things.len - 1, 0);
    FOR_EACH (const Item, item, &cover->items)
        doubt += item->kind == ITEM_VERB && item->argument;
    return doubt;
}

static gboolean
is_too_doubtful(const Planning *planning)
{
    const Interpretation *best = planning->meanings.pdata[0];
    gboolean has_near = FALSE;
    FOR_EACH (const Interpretation, other, &planning->meanings)
        has_near |= other->cost <= best->cost + NEAR_MARGIN && !query_equal(other->query, best->query);
    gboolean is_described = FALSE;
    FOR_EACH (const Item, item, &best->cover->items)
        is_described |=
            item->table != NULL && (item->table->description != NULL || item->table->synonyms->len > 0);
    is_described |= planning->context->registry->terms->len > 0;
    return best->doubt + (has_near ? NEAR_MARGIN : 0) > (is_described ? MAX_DOUBT_IF_DESCRIBED : MAX_DOUBT);
}

static void
try_cover(Planning *planning, const Cover *cover)
{
    QueryContext *context = planning->context;
    Parse parse = { context, context->arena, planning->question, planning->before };
    int looseness = 0;
    FOR_EACH (const Item, item, &cover->items) {
        parse.items[parse.count++] = item;
        parse_remark(&parse, item->remark);
        looseness += item->mention != NULL ? item->mention->cost : 0;
    }
    rules_apply(&parse);
    Sketch sketch;
    Draft draft = { &sketch };
    gboolean is_whole = looseness <= MAX_LOOSENESS && sketch_draw(&parse, &sketch) && draft_query(&draft);
    planning->objection = planning->objection != NULL || is_whole ? planning->objection : parse.objection;
    if ((!is_whole && draft.routes.len == 0) ||
        cover->cost + parse.cost > planning->least_cost + MAX_LIBERTIES)
        return;
    Interpretation meaning = { cover,         is_whole ? arena_copy(context->arena, &draft.query) : NULL,
                               draft.routes,  cover->cost + parse.cost,
                               looseness,     doubt_of(planning, cover, &sketch),
                               parse.remarks, sketch_follows_up(&sketch) };
    CompiledQuery compiled;
    const Interpretation *best = list_at(planning->meanings, 0);
    g_autoptr(GError) error = NULL;
    if ((best == NULL || meaning.cost <= best->cost + NEAR_MARGIN) &&
        (!is_whole || query_compile(context, meaning.query, &compiled, &error)))
        add_meaning(planning, meaning);
    if (error != NULL && planning->objection == NULL)
        planning->objection =
            arena_printf(context->arena, "%c%s.", g_ascii_toupper(*error->message), error->message + 1);
}

static List
unknown_words(const Tagging *tagging)
{
    const Utterance *question = tagging->utterance;
    List words = { 0 };
    for (guint start = 0, end = 0; start < question->count; start = ++end) {
        while (end < question->count && !tagging_covers(tagging, end))
            end++;
        if (end > start)
            words = list_append(question->arena, words, utterance_excerpt(question, start, end));
    }
    return words;
}

static const char *
name_unknown_words(Arena *arena, List words)
{
    GString *sentence = g_string_new("Nothing in this source matches ");
    for (guint i = 0; i < words.len; i++)
        g_string_append_printf(sentence, "%s“%s”",
                               i == 0              ? ""
                               : i + 1 < words.len ? ", "
                                                   : " or ",
                               (const char *)words.pdata[i]);
    return arena_take(arena, g_string_free(g_string_append_c(sentence, '.'), FALSE));
}

/* Finds the cheapest meanings, which may be none. */
static Plan
find_meanings(Planning *planning)
{
    QueryContext *context = planning->context;
    Plan plan = { PLAN_DECLINED };
    if (planning->question->count > PLANNER_MAX_WORDS) {
        plan.objection = arena_printf(context->arena, "It has more than %d words.", PLANNER_MAX_WORDS);
        return plan;
    }
    g_autoptr(Tagging) tagging =
        tag_question(context, planning->question, tables_of(context, planning->before));
    List covers = covers_find(tagging);
    for (guint i = 0; i < MIN(covers.len, MAX_COVERS); i++) {
        const Cover *cover = covers.pdata[i];
        const Interpretation *best = list_at(planning->meanings, 0);
        planning->least_cost = ((const Cover *)covers.pdata[0])->cost;
        if (cover->cost > (best != NULL ? best->cost + NEAR_MARGIN : planning->least_cost + MAX_DETOUR))
            break;
        try_cover(planning, cover);
    }
    if (planning->meanings.len > 0 && is_too_doubtful(planning)) {
        planning->meanings.len = 0;
        planning->objection = "Too much of it would be guesswork.";
    }
    plan.unknown_words = planning->meanings.len == 0 ? unknown_words(tagging) : (List){ 0 };
    plan.objection =
        plan.unknown_words.len > 0
            ? arena_printf(context->arena, "%s%s", name_unknown_words(context->arena, plan.unknown_words),
                           context->registry->values == NULL ? " Its values are not indexed yet." : "")
        : planning->objection != NULL ? planning->objection
        : planning->before == NULL && utterance_has(planning->question, 0, "only|just|and|now|same|by")
            ? "It follows up a question that was not answered."
            : "Its words are known, but not how they fit together.";
    keep_best_and_rivals(planning);
    return plan;
}

/* The question with a pin after each word that another meaning takes differently. */
static const char *
pinned_question(const Planning *planning, const Interpretation *meaning)
{
    const Utterance *question = planning->question;
    GString *text = g_string_new(question->text);
    for (guint i = meaning->cover->items.len; i-- > 0;) {
        const Item *item = meaning->cover->items.pdata[i];
        gboolean is_shared = TRUE;
        FOR_EACH (const Interpretation, other, &planning->meanings)
            is_shared &= list_has(other->cover->items, item);
        g_autofree char *name =
            !is_shared && question->words[item->end - 1].pin == NULL ? item_pin(item) : NULL;
        g_autofree char *pin = name != NULL ? g_strdup_printf(" (%s)", name) : NULL;
        if (pin != NULL)
            g_string_insert(text, (gssize)question->words[item->end - 1].end, pin);
    }
    return arena_take(question->arena, g_string_free(text, FALSE));
}

/* Among many names, one that is a letter away is likely somebody else's. */
static const Item *
guessed_name(const QueryContext *context, const Interpretation *meaning)
{
    FOR_EACH (const Item, item, &meaning->cover->items) {
        const Mention *mention = item->mention;
        if (mention != NULL && mention->kind == MENTION_VALUE && mention->is_guess &&
            ((column_identifies_rows(mention->column) && table_holds_people(mention->table)) ||
             profile_of(context->registry, mention->column)->sample.distinct > MANY_NAMES))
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
    find_meanings(&again);
    const Interpretation *meaning = again.meanings.len == 1 ? again.meanings.pdata[0] : NULL;
    if (meaning == NULL || meaning->query == NULL || guessed_name(context, meaning) != NULL ||
        plan->choices.len == MAX_CHOICES)
        return;
    PlanChoice choice = { query_in_words(context, meaning->query), question };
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
    FOR_EACH (const Interpretation, meaning, &planning->meanings) {
        const char *question = pinned_question(planning, meaning);
        if (meaning->query != NULL)
            offer(planning, plan, question);
        FOR_EACH (const ForeignKey, route, &meaning->routes) {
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
    offer(planning, plan,
          arena_printf(question->arena, "%.*s%s%s", (int)question->words[guess->start].start, question->text,
                       (const char *)guess->mention->values.pdata[0],
                       question->text + question->words[guess->end - 1].end));
    plan->status = plan->choices.len > 0 ? PLAN_AMBIGUOUS : PLAN_DECLINED;
    plan->objection = name_unknown_words(
        question->arena,
        list_append(question->arena, (List){ 0 }, utterance_excerpt(question, guess->start, guess->end)));
}

const Plan *
planner_plan(QueryContext *context, const Utterance *question, const Query *before)
{
    Planning planning = { context, question, before };
    Plan plan = find_meanings(&planning);
    const Interpretation *best = list_at(planning.meanings, 0);
    const Item *guess = best != NULL ? guessed_name(context, best) : NULL;
    if (guess != NULL)
        offer_name(&planning, &plan, guess);
    else if (best != NULL && best->query != NULL && planning.meanings.len == 1)
        plan = (Plan){ PLAN_READY, best->query, best->remarks, best->follows_up };
    else if (best != NULL)
        offer_choices(&planning, &plan);
    return arena_copy(context->arena, &plan);
}
