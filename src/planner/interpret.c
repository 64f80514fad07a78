#include "planner/interpret.h"

#include "planner/parse.h"

/* Readings whose costs differ by no more than this score alike. */
#define ALIKE 0

/* When the plain sense of the words does not parse, a reading that strains them this much more is a guess. */
#define MAX_STRAIN 10

static gboolean
read_path(Interpretation *interpretation, const Path *path, const Reading *before, Reading *reading)
{
    const Registry *registry = interpretation->tagging->registry;
    Frame change;
    reading->span_count = path_spans(path, reading->spans);
    reading->cost = path->cost;
    if (!parse_spans(registry, reading->spans, reading->span_count,
                     before != NULL ? before->query.frame.subject : NULL, &change, &reading->cost))
        return FALSE;
    reading->fragment = change.leans || change.outputs.count == 0;
    reading->frame = before != NULL ? before->frame : change;
    if (before != NULL) {
        reading->frame.subject = before->query.frame.subject;
        if (!reading->fragment && change.subject != NULL)
            return FALSE;
        if (!frame_follow(&reading->frame, &change))
            return FALSE;
    }
    if (!query_resolve(&reading->query, registry, &reading->frame)) {
        if (interpretation->objection == NULL)
            interpretation->objection = reading->query.objection;
        return FALSE;
    }
    reading->cost += reading->query.tree.cost;
    return TRUE;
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
    while (readings[interpretation->count - 1].cost > readings[0].cost + ALIKE)
        g_free(readings[--interpretation->count].sql);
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

    g_autoptr(Paths) paths = paths_find(interpretation->tagging);
    int ceiling = paths_get(paths, 0) != NULL ? paths_get(paths, 0)->cost + MAX_STRAIN : 0;
    const Path *path = NULL;
    for (guint i = 0; (path = paths_get(paths, i)) != NULL && path->cost <= ceiling; i++) {
        Reading reading;
        if (!read_path(interpretation, path, before, &reading) || reading.cost > ceiling)
            continue;
        consider(interpretation, &reading);
        ceiling = interpretation->readings[0].cost + ALIKE;
    }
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
