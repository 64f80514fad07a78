#include "sql/guard/expansion.h"

#include "base/array.h"
#include "base/error.h"

/* Of some SQL with everything copied in. Each count stops just past its limit. */
typedef struct {
    guint tokens;
    guint reads; /* of tables and WITH queries */
} Size;

/* How many tokens the columns of a query have. */
typedef struct {
    GHashTable *by_name; /* in lower case; only those with more than one */
    guint widest;        /* named or not */
} ColumnSizes;

typedef struct {
    GPtrArray *exprs;    /* Expr: those that it holds outside its subqueries */
    ColumnSizes inputs;  /* of its relations */
    ColumnSizes outputs; /* the first Select of a set operation has those of them all */
    Size size;           /* likewise */
    gboolean is_begun;
} SelectSizes;

typedef struct {
    const Dialect *dialect;
    const Token *tokens;
    Size *sizes;         /* what each token becomes */
    guint *readers;      /* of each WithQuery, by its number */
    GHashTable *selects; /* Select → SelectSizes */
} Expansion;

static const SelectSizes *measure_query(const Expansion *expansion, const Select *query);

static void
select_sizes_free(gpointer data)
{
    SelectSizes *sizes = data;
    g_ptr_array_unref(sizes->exprs);
    g_hash_table_unref(sizes->inputs.by_name);
    g_hash_table_unref(sizes->outputs.by_name);
    g_free(sizes);
}

static SelectSizes *
sizes_of(const Expansion *expansion, const Select *select)
{
    SelectSizes *sizes = g_hash_table_lookup(expansion->selects, select);
    if (sizes == NULL) {
        sizes = g_new0(SelectSizes, 1);
        sizes->exprs = g_ptr_array_new();
        sizes->inputs.by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        sizes->outputs.by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(expansion->selects, (gpointer)select, sizes);
    }
    return sizes;
}

static Size *
size_at(const Expansion *expansion, const Token *token)
{
    return &expansion->sizes[token - expansion->tokens];
}

static void
size_add(Size *size, Size part)
{
    size->tokens = MIN(size->tokens + part.tokens, SQL_MAX_EXPANDED_TOKENS + 1);
    size->reads = MIN(size->reads + part.reads, SQL_MAX_EXPANDED_READS + 1);
}

static gboolean
is_too_large(Size size)
{
    return size.tokens > SQL_MAX_EXPANDED_TOKENS || size.reads > SQL_MAX_EXPANDED_READS;
}

static Size
size_between(const Expansion *expansion, const Token *first, const Token *last)
{
    Size size = { 0 };
    for (const Token *token = first; token <= last; token++)
        size_add(&size, *size_at(expansion, token));
    return size;
}

static char *
name_at(const Expansion *expansion, const Token *token)
{
    g_autofree char *name = token_name(token, expansion->dialect);
    return g_ascii_strdown(name, -1);
}

static void
add_column(ColumnSizes *columns, const char *name, guint tokens)
{
    columns->widest = MAX(columns->widest, tokens);
    if (tokens > MAX(1, GPOINTER_TO_UINT(g_hash_table_lookup(columns->by_name, name))))
        g_hash_table_insert(columns->by_name, g_strdup(name), GUINT_TO_POINTER(tokens));
}

static void
add_column_at(const Expansion *expansion, ColumnSizes *columns, const Token *token, guint tokens)
{
    g_autofree char *name = name_at(expansion, token);
    add_column(columns, name, tokens);
}

static void
add_columns(ColumnSizes *columns, const ColumnSizes *from)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, from->by_name);
    for (gpointer name, tokens; g_hash_table_iter_next(&each, &name, &tokens);)
        add_column(columns, name, GPOINTER_TO_UINT(tokens));
}

/* Each new name is taken for the widest column. */
static void
add_renamed(const Expansion *expansion, ColumnSizes *columns, const GPtrArray *names, guint widest)
{
    FOR_EACH (const Expr, name, names)
        add_column_at(expansion, columns, name->name, widest);
}

static gboolean
is_copied(const Expansion *expansion, const WithQuery *with)
{
    return !expansion->dialect->guard.shares_with_queries || with->not_materialized ||
           (!with->materialized && expansion->readers[with->number] == 1);
}

static void
measure_relation(const Expansion *expansion, const Relation *relation, ColumnSizes *inputs)
{
    const WithQuery *with = relation->with;
    if (with != NULL || relation->table != NULL)
        size_at(expansion, relation->first)->reads = 1;
    if (relation->source.name == NULL && relation->query == NULL && relation->call == NULL)
        add_renamed(expansion, inputs, relation->columns, inputs->widest); /* the alias of a join */
    if (with != NULL ? !is_copied(expansion, with) : relation->query == NULL)
        return;

    const SelectSizes *source = measure_query(expansion, with != NULL ? with->query : relation->query);
    add_columns(inputs, &source->outputs);
    add_renamed(expansion, inputs, relation->columns, source->outputs.widest);
    if (with != NULL) {
        add_renamed(expansion, inputs, with->columns, source->outputs.widest);
        size_add(size_at(expansion, relation->first), source->size);
    }
}

/* Names are not resolved: one counts as the largest column in reach that has it. */
static void
measure_column(const Expansion *expansion, const Expr *column)
{
    g_autofree char *name = name_at(expansion, column->name);
    Size *size = size_at(expansion, column->name);
    for (const Select *select = column->select; select != NULL; select = select->outer) {
        GHashTable *inputs = sizes_of(expansion, select)->inputs.by_name;
        size->tokens = MAX(size->tokens, GPOINTER_TO_UINT(g_hash_table_lookup(inputs, name)));
    }
}

/* The part of `expr` whose name PostgreSQL may give the whole; or NULL. */
static const Expr *
naming_part(const Expr *expr)
{
    if (expr->kind == EXPR_QUERY)
        return expr->query->items->len > 0 ? expr->query->items->pdata[0] : NULL;
    if (expr_is(expr, "case"))
        return expr_arg(expr, expr->args->len - 1);
    return expr_is(expr, "cast") || expr_is(expr, "collate") || expr_is(expr, "[]") ? expr_arg(expr, 0)
                                                                                    : NULL;
}

/* With no alias, an engine names a column after its text, its function or a part of it. */
static void
add_item(const Expansion *expansion, ColumnSizes *outputs, const Expr *item, guint tokens)
{
    if (item->alias_name != NULL || item->kind == EXPR_COLUMN) {
        add_column_at(expansion, outputs, item->alias_name != NULL ? item->alias_name : item->name, tokens);
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    expr_append_source(text, item);
    add_column(outputs, g_string_ascii_down(text)->str, tokens);
    for (const Expr *part = item; part != NULL; part = naming_part(part)) {
        const Token *name = part->alias_name != NULL ? part->alias_name : part->name;
        if (name != NULL)
            add_column_at(expansion, outputs, name, tokens);
    }
}

static void
measure_items(const Expansion *expansion, const Select *query, const Select *select)
{
    ColumnSizes *outputs = &sizes_of(expansion, query)->outputs;
    for (guint i = 0; i < select->items->len; i++) {
        const Expr *item = select->items->pdata[i];
        if (item->kind == EXPR_STAR) {
            add_columns(outputs, &sizes_of(expansion, select)->inputs);
            continue;
        }
        guint tokens = size_between(expansion, item->first, item->last).tokens;
        add_item(expansion, outputs, item, tokens);
        if (select != query && i < query->items->len)
            add_item(expansion, outputs, query->items->pdata[i], tokens);
    }
}

static void
measure_select(const Expansion *expansion, const Select *select)
{
    SelectSizes *sizes = sizes_of(expansion, select);
    FOR_EACH (const Relation, relation, select->relations)
        measure_relation(expansion, relation, &sizes->inputs);
    FOR_EACH (const Expr, expr, sizes->exprs) {
        if (expr->kind == EXPR_COLUMN || expr_is(expr, "."))
            measure_column(expansion, expr);
        else if (expr->kind == EXPR_QUERY)
            measure_query(expansion, expr->query);
    }
}

/* One that is copied counts where it is read, and not where it stands. */
static void
measure_with_query(const Expansion *expansion, const WithQuery *with)
{
    if (is_too_large(measure_query(expansion, with->query)->size) || !is_copied(expansion, with))
        return;
    for (const Token *token = with->query->first; token <= with->query->last; token++)
        *size_at(expansion, token) = (Size){ 0 };
}

/* To itself, a recursive query has no size. */
static const SelectSizes *
measure_query(const Expansion *expansion, const Select *query)
{
    SelectSizes *sizes = sizes_of(expansion, query);
    if (sizes->is_begun)
        return sizes;
    sizes->is_begun = TRUE;
    FOR_EACH (const WithQuery, with, query->with)
        measure_with_query(expansion, with);
    for (const Select *select = query; select != NULL; select = select->next)
        measure_select(expansion, select);
    for (const Select *select = query; select != NULL; select = select->next)
        measure_items(expansion, query, select);
    sizes->size = size_between(expansion, query->first, query->last);
    return sizes;
}

static Size
measure_tree(const SqlTree *tree)
{
    g_autofree Size *sizes = g_new0(Size, tree->tokens->len);
    g_autofree guint *readers = g_new0(guint, tree->named_queries->len + 1);
    g_autoptr(GHashTable) selects = g_hash_table_new_full(NULL, NULL, NULL, select_sizes_free);
    Expansion expansion = { tree->schema->dialect, (const Token *)tree->tokens->data, sizes, readers,
                            selects };
    for (guint i = 0; i < tree->tokens->len; i++)
        sizes[i].tokens = 1;
    FOR_EACH (const Relation, relation, tree->relations)
        readers[relation->with != NULL ? relation->with->number : 0]++;
    FOR_EACH (Expr, expr, tree->exprs)
        g_ptr_array_add(sizes_of(&expansion, expr->select)->exprs, expr);
    return measure_query(&expansion, tree->root)->size;
}

gboolean
expansion_check(const Inspection *inspection)
{
    Size size = measure_tree(inspection->tree);
    if (size.reads > SQL_MAX_EXPANDED_READS)
        return fail_with(inspection->error, ERROR_TOO_LARGE,
                         "with each WITH query copied to where it is read, the SQL reads tables more than %d "
                         "times: read each of them fewer times",
                         SQL_MAX_EXPANDED_READS);
    if (size.tokens > SQL_MAX_EXPANDED_TOKENS)
        return fail_with(
            inspection->error, ERROR_TOO_LARGE,
            "with its WITH queries and subqueries' columns copied to where they are used, the SQL "
            "has more than %d tokens: use each of them fewer times",
            SQL_MAX_EXPANDED_TOKENS);
    return TRUE;
}
