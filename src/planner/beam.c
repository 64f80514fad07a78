#include "planner/beam.h"

#include "base/array.h"

#define BEAM_WIDTH 128
#define BEAM_SLACK 14 /* a cover that is this much dearer than the cheapest is dropped */
#define MAX_TABLES 7

enum { COST_NAMED_TABLE = 1, COST_NEIGHBOUR = 3, COST_OTHER_TABLE = 5 };

/* A cover of the words so far. */
typedef struct PartialCover {
    const Item *item;
    const struct PartialCover *before;
    int cost;
    guint length;
    guint table_count;
    const Table *tables[MAX_TABLES];
} PartialCover;

/* Those that end before one word, the cheapest first. */
typedef struct {
    guint count;
    const PartialCover *covers[BEAM_WIDTH];
} Beam;

static void
offer(Arena *arena, Beam *beam, const PartialCover *cover)
{
    guint place = beam->count;
    while (place > 0 && beam->covers[place - 1]->cost > cover->cost)
        place--;
    if (place == BEAM_WIDTH || (place > 0 && cover->cost > beam->covers[0]->cost + BEAM_SLACK))
        return;
    beam->count = MIN(beam->count + 1, BEAM_WIDTH);
    memmove(&beam->covers[place + 1], &beam->covers[place], (beam->count - place - 1) * sizeof(gpointer));
    beam->covers[place] = arena_copy(arena, cover);
}

static int
table_cost(const Tagging *tagging, const Table *table)
{
    if (table == NULL || tagging->named.len == 0 || list_has(tagging->named, table))
        return COST_NAMED_TABLE;
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (list_has(tagging->named, key->from) || list_has(tagging->named, key->to))
            return COST_NEIGHBOUR;
    }
    return COST_OTHER_TABLE;
}

static void
extend(Arena *arena, Beam *beam, const PartialCover *before, const Item *item, int new_table_cost)
{
    PartialCover cover = *before;
    cover.item = item;
    cover.before = before;
    cover.cost += item->cost;
    cover.length++;
    gboolean is_known = item->table == NULL;
    for (guint i = 0; i < cover.table_count; i++)
        is_known |= cover.tables[i] == item->table;
    if (!is_known && cover.table_count == MAX_TABLES)
        return;
    if (!is_known) {
        cover.tables[cover.table_count++] = item->table;
        cover.cost += new_table_cost;
    }
    offer(arena, beam, &cover);
}

List
covers_find(const Tagging *tagging)
{
    Arena *arena = tagging->context->arena;
    g_autoptr(Arena) scratch = arena_new();
    g_autofree Beam *beams = g_new0(Beam, tagging->utterance->count + 1);
    offer(scratch, &beams[0], &(PartialCover){ 0 });
    FOR_EACH (const Item, item, tagging->items) {
        int cost = table_cost(tagging, item->table);
        for (guint i = 0; i < beams[item->start].count; i++)
            extend(scratch, &beams[item->end], beams[item->start].covers[i], item, cost);
    }
    const Beam *whole = &beams[tagging->utterance->count];
    List covers = { arena_alloc(arena, whole->count * sizeof(gpointer)), whole->count };
    for (guint i = 0; i < whole->count; i++) {
        const PartialCover *last = whole->covers[i];
        Cover cover = { { arena_alloc(arena, last->length * sizeof(gpointer)), last->length }, last->cost };
        for (; last->item != NULL; last = last->before)
            cover.items.pdata[last->length - 1] = last->item;
        covers.pdata[i] = arena_copy(arena, &cover);
    }
    return covers;
}
