#include "planner/forms.h"

#include <pthread.h>

#include "base/assets.h"

static const char *const kind_names[] = {
    [ITEM_FILLER] = "filler",
    [ITEM_ASK] = "ask",
    [ITEM_WHICH] = "which",
    [ITEM_WHO] = "who",
    [ITEM_WHEN] = "when",
    [ITEM_STOP] = "stop",
    [ITEM_COMMA] = "comma",
    [ITEM_AND] = "and",
    [ITEM_OR] = "or",
    [ITEM_BUT] = "but",
    [ITEM_BOTH] = "both",
    [ITEM_ALSO] = "also",
    [ITEM_OF] = "of",
    [ITEM_IN] = "in",
    [ITEM_FROM] = "from",
    [ITEM_TO] = "to",
    [ITEM_BY] = "by",
    [ITEM_PER] = "per",
    [ITEM_EACH] = "each",
    [ITEM_VIA] = "via",
    [ITEM_WITH] = "with",
    [ITEM_THAT] = "that",
    [ITEM_IS] = "is",
    [ITEM_DO] = "do",
    [ITEM_VERB] = "verb",
    [ITEM_THAN] = "than",
    [ITEM_THE] = "the",
    [ITEM_SOME] = "some",
    [ITEM_THEIR] = "their",
    [ITEM_THEY] = "they",
    [ITEM_OWNS] = "owns",
    [ITEM_NAMED] = "named",
    [ITEM_ONLY] = "only",
    [ITEM_INSTEAD] = "instead",
    [ITEM_REMOVE] = "remove",
    [ITEM_VERSUS] = "versus",
    [ITEM_NOT] = "not",
    [ITEM_AGGREGATE] = "aggregate",
    [ITEM_HOW_MUCH] = "how-much",
    [ITEM_MONEY] = "money",
    [ITEM_DISTINCT] = "distinct",
    [ITEM_DETAILS] = "details",
    [ITEM_COMPARE] = "compare",
    [ITEM_OR_MORE] = "or-more",
    [ITEM_MISSING] = "missing",
    [ITEM_TIMES] = "times",
    [ITEM_RANK] = "rank",
    [ITEM_SORT] = "sort",
    [ITEM_DIRECTION] = "direction",
    [ITEM_SHARE] = "share",
    [ITEM_CHANGE] = "change",
    [ITEM_EARLIER] = "earlier",
    [ITEM_WINDOW] = "window",
    [ITEM_SIDE] = "side",
    [ITEM_NEW] = "new",
    [ITEM_BANDS] = "bands",
    [ITEM_ALL_ROWS] = "all-rows",
    [ITEM_NUMBER] = "number",
    [ITEM_TEXT] = "text",
    [ITEM_UNIT] = "unit",
    [ITEM_PERIOD] = "period",
    [ITEM_BOUND] = "bound",
    [ITEM_GOING_BY] = "going-by",
    [ITEM_TRUTH] = "truth",
    [ITEM_THING] = "thing",
    [ITEM_EVENT] = "event",
    [ITEM_ATTRIBUTE] = "attribute",
    [ITEM_MEASURE] = "measure",
    [ITEM_CONDITION] = "condition",
    [ITEM_UNUSABLE] = "unusable",
};

static const char *
name_of(const Item *item)
{
    if (item->kind == ITEM_THING && item->argument != THING_PLAIN)
        return "thing-of";
    return item->kind == ITEM_ATTRIBUTE && item->formula->op == OP_GRAIN ? "grain" : kind_names[item->kind];
}

const char *
form_of(const Parse *parse)
{
    GString *form = g_string_new("start");
    for (guint i = 0; i < parse->count; i++)
        g_string_append_printf(form, " %s%s", name_of(parse->items[i]),
                               parse->items[i]->is_verb ? "-verb" : "");
    return arena_take(parse->arena, g_string_free(g_string_append(form, " end"), FALSE));
}

static GHashTable *known_runs; /* "a b c" */

/* A line is two kinds, a colon, and each kind that may follow them. */
static void
read_runs(void)
{
    known_runs = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) lines = g_strsplit(asset_find("src/planner/forms.txt")->bytes, "\n", -1);
    for (GStrv line = lines; *line != NULL; line++) {
        g_auto(GStrv) sides = g_strsplit(*line, ": ", 2);
        g_auto(GStrv) nexts = g_strsplit(**line != '#' && **line != '\0' ? sides[1] : "", " ", -1);
        for (GStrv next = nexts; *next != NULL; next++)
            g_hash_table_add(known_runs, g_strjoin(" ", sides[0], *next, NULL));
    }
}

int
form_count_unknown(const char *form)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_runs);
    g_auto(GStrv) kinds = g_strsplit(form, " ", -1);
    int count = 0;
    for (guint i = 2; i < g_strv_length(kinds); i++) {
        g_autofree char *run = g_strjoin(" ", kinds[i - 2], kinds[i - 1], kinds[i], NULL);
        count += !g_hash_table_contains(known_runs, run);
    }
    return count;
}
