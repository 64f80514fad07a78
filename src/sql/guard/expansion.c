#include "sql/guard/expansion.h"

#include "base/array.h"
#include "base/error.h"

/* A query with everything copied in. */
typedef struct {
    guint64 tokens;
    guint64 reads;       /* of tables and WITH queries */
    GHashTable *columns; /* lower-case name → tokens in its expression, for those with more than one */
    guint widest;        /* the most tokens of any column, named or not */
} Size;

/* What a token is to the statement. */
typedef struct {
    guint closing;         /* for "(": the index of its ")" */
    const Reference *read; /* that starts here */
    const Cte *defines;    /* for the "(" of a WITH query */
    Size *size;            /* of that query, once its measuring has begun */
    gboolean is_copied;    /* that query is copied into those that read it */
} ExpansionPlace;

typedef struct {
    const Inspection *inspection;
    ExpansionPlace *places; /* for each token */
} Expansion;

static Size *measure(const Expansion *expansion, guint first, guint end, Size *size);

static Size *
size_new(void)
{
    Size *size = g_new0(Size, 1);
    size->columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return size;
}

static void
size_free(Size *size)
{
    g_hash_table_unref(size->columns);
    g_free(size);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Size, size_free)

static gboolean
is_too_large(const Size *size)
{
    return size->tokens > SQL_MAX_EXPANDED_TOKENS || size->reads > SQL_MAX_EXPANDED_READS;
}

static gboolean
sees(const Expansion *expansion, guint at, const char *text)
{
    return inspection_token_is(expansion->inspection, at, text);
}

/* NULL if the token is no name. */
static char *
name_at(const Expansion *expansion, guint at)
{
    const Token *token = inspection_token(expansion->inspection, at);
    g_autofree char *name = token_is_name(token) ? token_value(token, expansion->inspection->dialect) : NULL;
    return name != NULL ? g_ascii_strdown(name, -1) : NULL;
}

static void
add_column(Size *size, const char *name, guint tokens)
{
    size->widest = MAX(size->widest, tokens);
    if (name != NULL && tokens > MAX(1, GPOINTER_TO_UINT(g_hash_table_lookup(size->columns, name))))
        g_hash_table_insert(size->columns, g_strdup(name), GUINT_TO_POINTER(tokens));
}

static void
add_columns(Size *size, const Size *from)
{
    GHashTableIter columns;
    g_hash_table_iter_init(&columns, from->columns);
    for (gpointer name, tokens; g_hash_table_iter_next(&columns, &name, &tokens);)
        add_column(size, name, GPOINTER_TO_UINT(tokens));
    add_column(size, NULL, from->widest);
}

/* For `[AS] name (a, b)` at `at`. Each new name is taken for the widest column. */
static void
add_renamed_columns(const Expansion *expansion, guint at, guint widest, Size *size)
{
    at += sees(expansion, at, "as");
    if (!token_is_name(inspection_token(expansion->inspection, at)) || !sees(expansion, at + 1, "("))
        return;
    for (guint i = at + 2; i < expansion->places[at + 1].closing; i += 2) {
        g_autofree char *name = name_at(expansion, i);
        add_column(size, name, widest);
    }
}

/* The "(" of its query, which is the first after AS. */
static guint
cte_opening(const Expansion *expansion, const Cte *cte)
{
    guint at = cte->token + 1;
    if (sees(expansion, at, "("))
        at = expansion->places[at].closing + 1;
    while (at + 1 < expansion->inspection->tokens->len && !sees(expansion, at, "("))
        at++;
    return at;
}

/* To itself, a recursive query has the size that has been found so far. */
static const Size *
measure_cte(const Expansion *expansion, guint opening)
{
    ExpansionPlace *place = &expansion->places[opening];
    if (place->size != NULL)
        return place->size;
    place->size = size_new();
    Size *whole = measure(expansion, opening + 1, place->closing, size_new());
    add_renamed_columns(expansion, place->defines->token, whole->widest, whole);
    size_free(place->size);
    return place->size = whole;
}

static gboolean
opens_query(const Expansion *expansion, guint at)
{
    return sees(expansion, at, "(") &&
           inspection_token_in(expansion->inspection, at + 1, " select table values with ");
}

static void
add_part(Size *size, const Size *part)
{
    size->tokens += part->tokens;
    size->reads += part->reads;
}

/* Where a query stands between SELECT and FROM. */
static gboolean
is_in_select_list(const Expansion *expansion, guint at, gboolean before)
{
    if (sees(expansion, at, "select"))
        return TRUE;
    return before && (sees(expansion, at - 1, "distinct") ||
                      !inspection_token_in(expansion->inspection, at, " except from intersect union "));
}

/* Adds up the subqueries and WITH queries that a query holds or reads, and gathers their columns. */
static void
measure_inputs(const Expansion *expansion, guint first, guint end, Size *inputs)
{
    gboolean in_list = FALSE;
    guint nested_until = 0;
    for (guint at = first; at < end && !is_too_large(inputs); at++) {
        const ExpansionPlace *place = &expansion->places[at];
        if (at >= nested_until) {
            in_list = is_in_select_list(expansion, at, in_list);
            nested_until = place->closing;
        }
        inputs->reads += place->read != NULL;
        if (place->defines != NULL) {
            const Size *cte = measure_cte(expansion, at);
            if (!place->is_copied || is_too_large(cte))
                add_part(inputs, cte);
            at = place->closing;
        } else if (opens_query(expansion, at)) {
            g_autoptr(Size) subquery = measure(expansion, at + 1, place->closing, size_new());
            add_part(inputs, subquery);
            at = place->closing;
            if (!in_list) {
                add_columns(inputs, subquery);
                add_renamed_columns(expansion, at + 1, subquery->widest, inputs);
            }
        } else if (place->read != NULL && place->read->cte != NULL) {
            guint opening = cte_opening(expansion, place->read->cte);
            if (!expansion->places[opening].is_copied)
                continue;
            const Size *cte = measure_cte(expansion, opening);
            add_part(inputs, cte);
            add_columns(inputs, cte);
            add_renamed_columns(expansion, place->read->end, cte->widest, inputs);
        }
    }
}

/* What a token becomes once the column that it names is copied in. */
static guint
token_size(const Expansion *expansion, guint at, const Size *inputs)
{
    if (g_hash_table_size(inputs->columns) == 0 || sees(expansion, at - 1, "as") ||
        sees(expansion, at + 1, ".") || sees(expansion, at + 1, "("))
        return 1;
    g_autofree char *name = name_at(expansion, at);
    return name != NULL ? MAX(1, GPOINTER_TO_UINT(g_hash_table_lookup(inputs->columns, name))) : 1;
}

static void
add_select_item(const Expansion *expansion, guint first, guint end, const Size *inputs, Size *size)
{
    if (sees(expansion, end - 1, "*")) {
        add_columns(size, inputs);
        return;
    }
    g_autofree char *name = name_at(expansion, end - 1);
    const Token *before_last = inspection_token(expansion->inspection, end - 2);
    gboolean has_alias =
        name != NULL && end - first > 1 && (before_last->kind != TOKEN_SYMBOL || token_is(before_last, ")"));
    guint64 tokens = 0;
    for (guint at = first; at < end - has_alias; at++)
        tokens += token_size(expansion, at, inputs);
    /* PostgreSQL names a call's column after its function. */
    if (name == NULL)
        name = name_at(expansion, first);
    add_column(size, name, (guint)MIN(tokens, SQL_MAX_EXPANDED_TOKENS + 1));
}

static void
measure_columns(const Expansion *expansion, guint first, guint end, const Size *inputs, Size *size)
{
    gboolean in_list = FALSE;
    gboolean has_list = FALSE;
    guint item = first;
    for (guint at = first; at <= end; at++) {
        gboolean was_in_list = in_list;
        in_list = at < end && is_in_select_list(expansion, at, in_list);
        has_list |= in_list;
        if (was_in_list && (!in_list || sees(expansion, at, ",")) && at > item)
            add_select_item(expansion, item, at, inputs, size);
        if (sees(expansion, at, ",") || sees(expansion, at, "select") ||
            (at == item && inspection_token_in(expansion->inspection, at, " all distinct ")))
            item = at + 1;
        if (at < end && sees(expansion, at, "("))
            at = expansion->places[at].closing;
    }
    if (!has_list)
        add_columns(size, inputs);
}

/* Fills in and returns `size`, for the query in those tokens. Past a limit, it stops counting. */
static Size *
measure(const Expansion *expansion, guint first, guint end, Size *size)
{
    g_autoptr(Size) inputs = size_new();
    measure_inputs(expansion, first, end, inputs);
    add_part(size, inputs);
    if (is_too_large(size))
        return size;
    for (guint at = first; at < end; at++) {
        size->tokens += token_size(expansion, at, inputs);
        if (expansion->places[at].defines != NULL || opens_query(expansion, at))
            at = expansion->places[at].closing;
    }
    measure_columns(expansion, first, end, inputs, size);
    size->tokens = MAX(size->tokens, size->widest);
    return size;
}

/* PostgreSQL works a WITH query out once if it is read twice, unless it is told otherwise. */
static gboolean
is_copied(const Expansion *expansion, guint opening, guint readers)
{
    if (expansion->inspection->dialect != &dialect_postgresql)
        return TRUE;
    return sees(expansion, opening - 1, "materialized") ? sees(expansion, opening - 2, "not") : readers == 1;
}

static void
mark_places(const Expansion *expansion)
{
    const Inspection *inspection = expansion->inspection;
    g_autofree guint *open = g_new(guint, inspection->tokens->len);
    for (guint at = 0, depth = 0; at < inspection->tokens->len; at++) {
        expansion->places[at].closing = at;
        if (sees(expansion, at, "("))
            open[depth++] = at;
        else if (sees(expansion, at, ")") && depth > 0)
            expansion->places[open[--depth]].closing = at;
    }
    g_autofree guint *readers = g_new0(guint, inspection->ctes->len + 1);
    FOR_EACH (const Reference, reference, inspection->references) {
        expansion->places[reference->first].read = reference;
        readers[reference->cte != NULL ? reference->cte->number : 0]++;
    }
    FOR_EACH (const Cte, cte, inspection->ctes) {
        guint opening = cte_opening(expansion, cte);
        expansion->places[opening].defines = cte;
        expansion->places[opening].is_copied = is_copied(expansion, opening, readers[cte->number]);
    }
}

gboolean
expansion_check(const Inspection *inspection)
{
    guint count = inspection->tokens->len;
    g_autofree ExpansionPlace *places = g_new0(ExpansionPlace, count);
    Expansion expansion = { inspection, places };
    mark_places(&expansion);
    g_autoptr(Size) size = measure(&expansion, 0, count - 1, size_new());
    for (guint at = 0; at < count; at++)
        g_clear_pointer(&places[at].size, size_free);

    if (size->reads > SQL_MAX_EXPANDED_READS)
        return fail_with(inspection->error, ERROR_TOO_LARGE,
                         "with each WITH query copied to where it is read, the SQL reads tables more than %d "
                         "times: read each of them fewer times",
                         SQL_MAX_EXPANDED_READS);
    if (size->tokens > SQL_MAX_EXPANDED_TOKENS)
        return fail_with(
            inspection->error, ERROR_TOO_LARGE,
            "with its WITH queries and subqueries' columns copied to where they are used, the SQL "
            "has more than %d tokens: use each of them fewer times",
            SQL_MAX_EXPANDED_TOKENS);
    return TRUE;
}
