#include "planner/interpret.h"

#include "base/text.h"
#include "planner/parse.h"
#include "planner/sense.h"

/* When the plain sense of the words does not parse, a reading that strains them this much more is a guess. */
#define MAX_STRAIN 7

/* When it parses but asks for more than the planner can do, hardly any other reading will serve. */
#define MAX_RETREAT 3

/* It names the tables, since a word may have been taken for one that the asker did not mean. */
static const char *
objection_to(const Query *query, const Question *question)
{
    if (query->unjoined.count == 0)
        return query->objection;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < query->unjoined.count; i++)
        g_ptr_array_add(names, query->unjoined.items[i]->display);
    g_autofree char *list = text_list(names, "and");
    return question_keep(
        question,
        g_strdup_printf("I took the question to be about %s, and found no keys that join them.", list));
}

enum { DOUBT_STRAIN = 4, DOUBT_VERB = 3, DOUBT_JOIN = 5, DOUBT_BRANCH = 5, MAX_DOUBT = 10 };

typedef enum { READ_NOT_PARSED, READ_NOT_RESOLVED, READ_WHOLE } Reach;

static Reach
read_path(Interpretation *interpretation, const Path *path, const Reading *before, Reading *reading)
{
    const Registry *registry = interpretation->tagging->registry;
    Frame change;
    Fit fit;
    reading->span_count = path_spans(path, reading->spans);
    if (!parse_spans(registry, reading->spans, reading->span_count,
                     before != NULL ? before->query.frame.subject : NULL, &change, &fit))
        return READ_NOT_PARSED;
    reading->strain = path->cost + fit.diagnostic;
    reading->cost = reading->strain + fit.unsaid;
    reading->fragment = change.leans || change.outputs.count == 0;
    reading->frame = before != NULL ? before->frame : change;
    if (before != NULL) {
        reading->frame.subject = before->query.frame.subject;
        if ((!reading->fragment && change.subject != NULL) || !frame_follow(&reading->frame, &change))
            return READ_NOT_PARSED;
    }
    if (!query_resolve(&reading->query, registry, &reading->frame)) {
        if (interpretation->objection == NULL && reading_makes_sense(reading, &interpretation->question))
            interpretation->objection = objection_to(&reading->query, &interpretation->question);
        return READ_NOT_RESOLVED;
    }
    if (!reading_makes_sense(reading, &interpretation->question))
        return READ_NOT_RESOLVED;
    if (reading_mixes_snapshots(reading)) {
        interpretation->objection = "That figure is recorded anew for each date, and I would mix the dates.";
        return READ_NOT_RESOLVED;
    }
    reading->cost += reading->query.tree.cost;
    return READ_WHOLE;
}

/* Each liberty that a reading takes may be harmless, but many together make a guess. */
static int
doubt(const Reading *reading, int strain)
{
    const Query *query = &reading->query;
    gboolean described = TRUE;
    for (guint i = 0; i < query->tree.count; i++)
        described &= query->tree.nodes[i].table->description != NULL;
    /* Where people have described the tables, their words for them are known. */
    if (described)
        return 0;
    int sum = DOUBT_STRAIN * strain;
    for (guint i = 0; i < reading->span_count; i++) {
        const Span *span = reading->spans[i];
        if (span->kind == SPAN_GLUE && (span->argument & GLUE_TRANSITIVE))
            sum += DOUBT_VERB;
        else if (span->kind == SPAN_COLUMN || (span->kind == SPAN_TABLE && span->argument != TABLE_SELLS))
            sum += MAX(span->cost - SPAN_COST, 0);
    }
    /* Keys that lead from one table to all the others leave least room for error. */
    guint best = 0;
    for (guint i = 0; i < query->tree.count; i++)
        best = MAX(best, (guint)__builtin_popcount(tree_reach(&query->tree, i, ~0U, TRUE)));
    return sum + DOUBT_JOIN * MIN(query->tree.count - 1, 2) + DOUBT_BRANCH * (query->tree.count - best);
}

/* Keeps the readings in order of cost, each with SQL of its own. */
static void
consider(Interpretation *interpretation, Reading *reading)
{
    Reading *readings = interpretation->readings;
    reading->sql = query_sql(&reading->query);
    guint place = 0;
    while (place < interpretation->count && !g_str_equal(readings[place].sql, reading->sql))
        place++;
    if (place == interpretation->count && place < MAX_READINGS) {
        interpretation->count++;
    } else {
        place = MIN(place, MAX_READINGS - 1);
        gboolean better = reading->cost < readings[place].cost;
        g_free(better ? readings[place].sql : reading->sql);
        if (!better)
            return;
    }
    for (; place > 0 && readings[place - 1].cost > reading->cost; place--)
        readings[place] = readings[place - 1];
    readings[place] = *reading;
}

static void
find_readings(Interpretation *interpretation, const Reading *before)
{
    g_autoptr(Paths) paths = paths_find(interpretation->tagging);
    int ceiling = paths_get(paths, 0) != NULL ? paths_get(paths, 0)->cost + MAX_STRAIN : 0;
    const Path *path = NULL;
    for (guint i = 0; (path = paths_get(paths, i)) != NULL && path->cost <= ceiling; i++) {
        Reading reading;
        Reach reach = read_path(interpretation, path, before, &reading);
        if (reach == READ_NOT_RESOLVED)
            ceiling = MIN(ceiling, reading.cost + MAX_RETREAT);
        if (reach != READ_WHOLE || reading.cost > ceiling)
            continue;
        consider(interpretation, &reading);
        ceiling = MIN(ceiling, interpretation->readings[0].cost);
    }
    const Reading *best = &interpretation->readings[0];
    if (interpretation->count > 0 && doubt(best, best->strain - paths_get(paths, 0)->cost) > MAX_DOUBT) {
        if (interpretation->objection == NULL)
            interpretation->objection =
                "I could make a query of the question only by guessing at what it means.";
        ceiling = -1;
    }
    while (interpretation->count > 0 && interpretation->readings[interpretation->count - 1].cost > ceiling)
        g_free(interpretation->readings[--interpretation->count].sql);
}

/* A term that people defined, but not by SQL that has a place in a frame. Its words may mean nothing else. */
static const Term *
unusable_term(const Tagging *tagging)
{
    FOR_ITEMS (const Span, span, (Span *)tagging->spans->data, tagging->spans->len) {
        const Term *term = span->term;
        if (term == NULL || (span->table != NULL && term->kind != TERM_PROSE && term->kind != TERM_FRAGMENT))
            continue;
        gboolean is_name_too = span->cost > 0;
        FOR_ITEMS (const Span, other, (Span *)tagging->spans->data, tagging->spans->len)
            is_name_too |= other->term == NULL && other->table != NULL && other->start == span->start &&
                           other->end == span->end && other->cost <= SPAN_COST + 1;
        if (!is_name_too)
            return term;
    }
    return NULL;
}

Interpretation *
interpret(const Registry *registry, const char *text, const Reading *before, const GDate *today,
          GStringChunk *strings)
{
    Interpretation *interpretation = g_new0(Interpretation, 1);
    if (!question_split(&interpretation->question, text, strings))
        return interpretation;
    g_autoptr(GPtrArray) context = g_ptr_array_new();
    for (guint i = 0; before != NULL && i < before->query.tree.count; i++)
        g_ptr_array_add(context, (gpointer)before->query.tree.nodes[i].table);
    interpretation->tagging = tag_question(registry, &interpretation->question, today, context);

    const Term *term = unusable_term(interpretation->tagging);
    if (term != NULL)
        interpretation->objection = question_keep(
            &interpretation->question,
            g_strdup_printf("The term “%s” is defined in a way that only a model can use.", term->name));
    else
        find_readings(interpretation, before);
    return interpretation;
}

void
interpretation_free(Interpretation *interpretation)
{
    for (guint i = 0; i < interpretation->count; i++)
        g_free(interpretation->readings[i].sql);
    g_clear_pointer(&interpretation->tagging, tagging_free);
    g_free(interpretation);
}
