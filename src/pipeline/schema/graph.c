#include "pipeline/schema/graph.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "pipeline/schema/names.h"

#define HOPS 3
#define KEY_SHARE 0.8F
#define INFERRED_KEY_SHARE 0.7F
#define FAMILY_SHARE 0.5F
/* Beyond these sizes closeness says less: a table that all others refer to is no reason to pick one. */
#define FEW_KEYS 4.0F
#define FEW_RELATIVES 12.0F

typedef struct {
    guint32 from, to;
    float share;
} Edge;

struct TableGraph {
    guint table_count;
    GArray *edges;     /* Edge: each key in both directions */
    guint32 *families; /* for each table */
    guint32 family_count;
    float *family_shares;
};

static float
thinned(float share, float size, float few)
{
    return size <= few ? share : share * sqrtf(few / size);
}

static void
add_edge(TableGraph *graph, const NameIndex *names, const Table *from, const Table *to, float share)
{
    Edge edge = { names_number(names, from), names_number(names, to),
                  thinned(share, from->keys->len, FEW_KEYS) };
    g_array_append_val(graph->edges, edge);
}

/* Its prefix; else its schema, if that is not the usual one; else the first word of its name. */
static char *
family_name(const Table *table)
{
    gsize length = name_prefix_length(table->name);
    if (length == 0 && !table->needs_schema)
        length = strcspn(table->name, "_");
    return g_strdup_printf("%s.%.*s", table->schema, (int)length, table->name);
}

static void
find_families(TableGraph *graph, const GPtrArray *tables)
{
    Dictionary names;
    dictionary_init(&names);
    for (guint i = 0; i < tables->len; i++) {
        g_autofree char *name = family_name(g_ptr_array_index(tables, i));
        graph->families[i] = dictionary_add(&names, name, strlen(name));
        graph->family_shares[graph->families[i]]++;
    }
    graph->family_count = names.count;
    for (guint i = 0; i < names.count; i++)
        graph->family_shares[i] = thinned(FAMILY_SHARE, graph->family_shares[i], FEW_RELATIVES);
    dictionary_clear(&names);
}

static gpointer
build(const Registry *registry)
{
    guint count = registry->schema->tables->len;
    TableGraph *graph = g_new(TableGraph, 1);
    *graph = (TableGraph){ count, g_array_new(FALSE, FALSE, sizeof(Edge)), g_new(guint32, count), 0,
                           g_new0(float, count) };
    const NameIndex *names = names_of(registry);
    FOR_EACH (const ForeignKey, key, registry->schema->keys) {
        float share = key->origin == KEY_INFERRED ? INFERRED_KEY_SHARE : KEY_SHARE;
        add_edge(graph, names, key->from, key->to, share);
        add_edge(graph, names, key->to, key->from, share);
    }
    find_families(graph, registry->schema->tables);
    return graph;
}

static void
free_graph(gpointer data)
{
    TableGraph *graph = data;
    g_array_unref(graph->edges);
    g_free(graph->families);
    g_free(graph->family_shares);
    g_free(graph);
}

const TableGraph *
graph_of(const Registry *registry)
{
    static const Attachment attachment = { build, free_graph };
    return registry_attachment(registry, &attachment);
}

static void
raise_to(Strengths *restrict own, const Strengths *restrict other, float share)
{
    for (guint lane = 0; lane < LANES; lane++) {
        float faded = other->of[lane] * share;
        float held = own->of[lane];
        own->of[lane] = MAX(held, faded);
    }
}

void
graph_spread(const TableGraph *graph, Strengths *strengths)
{
    g_autofree Strengths *bests = g_new0(Strengths, graph->family_count);
    for (guint i = 0; i < graph->table_count; i++)
        raise_to(&bests[graph->families[i]], &strengths[i], 1);

    g_autofree Strengths *before = g_new0(Strengths, graph->table_count);
    for (guint hop = 0; hop < HOPS; hop++) {
        memcpy(before, strengths, graph->table_count * sizeof *before);
        for (guint i = 0; i < graph->edges->len; i++) {
            const Edge *edge = &g_array_index(graph->edges, Edge, i);
            raise_to(&strengths[edge->to], &before[edge->from], edge->share);
        }
    }
    for (guint i = 0; i < graph->table_count; i++)
        raise_to(&strengths[i], &bests[graph->families[i]], graph->family_shares[graph->families[i]]);
}
