#include "planner/paths.h"

#include <string.h>

#define BEAM_WIDTH 96
#define BEAM_SLACK 14 /* a path that is this much dearer than the cheapest is dropped */

/* The paths that end before one word, the cheapest first. */
typedef struct {
    guint count;
    Path paths[BEAM_WIDTH];
} Beam;

struct Paths {
    guint word_count;
    Beam beams[];
};

static void
offer(Beam *beam, const Path *path)
{
    guint place = beam->count;
    while (place > 0 && beam->paths[place - 1].cost > path->cost)
        place--;
    if (place == BEAM_WIDTH || (place > 0 && path->cost > beam->paths[0].cost + BEAM_SLACK))
        return;
    beam->count = MIN(beam->count + 1, BEAM_WIDTH);
    memmove(&beam->paths[place + 1], &beam->paths[place], (beam->count - place - 1) * sizeof(Path));
    beam->paths[place] = *path;
}

static void
extend(Beam *beam, const Path *before, const Span *span, int table_cost)
{
    Path path = *before;
    path.span = span;
    path.before = before;
    path.cost += span->cost;
    gboolean known = span->table == NULL;
    for (guint i = 0; i < path.table_count; i++)
        known |= path.tables[i] == span->table;
    if (!known) {
        if (path.table_count == PATH_MAX_TABLES)
            return;
        path.tables[path.table_count++] = span->table;
        path.cost += table_cost;
    }
    offer(beam, &path);
}

Paths *
paths_find(const Tagging *tagging)
{
    guint word_count = tagging->question->count;
    Paths *paths = g_malloc0(sizeof(Paths) + (word_count + 1) * sizeof(Beam));
    paths->word_count = word_count;
    offer(&paths->beams[0], &(Path){ 0 });

    for (guint i = 0; i < tagging->spans->len; i++) {
        const Span *span = tagging_span(tagging, i);
        const Beam *from = &paths->beams[span->start];
        int table_cost = tagging_table_cost(tagging, span->table);
        for (guint j = 0; j < from->count; j++)
            extend(&paths->beams[span->end], &from->paths[j], span, table_cost);
    }
    return paths;
}

void
paths_free(Paths *paths)
{
    g_free(paths);
}

const Path *
paths_get(const Paths *paths, guint index)
{
    const Beam *whole = &paths->beams[paths->word_count];
    return index < whole->count ? &whole->paths[index] : NULL;
}

guint
path_spans(const Path *path, const Span **spans)
{
    if (path->span == NULL)
        return 0;
    guint count = path_spans(path->before, spans);
    spans[count] = path->span;
    return count + 1;
}
