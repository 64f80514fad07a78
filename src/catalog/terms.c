#include "catalog/terms.h"

#include "base/array.h"
#include "catalog/term_calls.h"
#include "catalog/term_names.h"
#include "sql/tree/fragment.h"

typedef struct {
    const SqlScope *scope;
    Diagnostics *diagnostics;
    TermIndex *index;
    GHashTable *pending; /* a Term → its SQL as it is written, until it has had its turn */
} Definer;

static TermKind
classify(const Term *term, const Schema *schema)
{
    g_autoptr(SqlTree) tree = fragment_parse(schema, term->sql);
    if (tree == NULL || !fragment_is_expression(tree) || term->tables->len == 0)
        return TERM_FRAGMENT;
    gboolean aggregated = FALSE;
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->select == tree->root && expr->window != NULL)
            return TERM_FRAGMENT;
        aggregated |= expr->select == tree->root && expr_is_aggregate(expr);
    }
    const Expr *whole = tree->root->items->pdata[0];
    if (expr_is_condition(whole))
        return aggregated ? TERM_FRAGMENT : TERM_CONDITION;
    if (aggregated)
        return TERM_METRIC;
    gboolean is_flag =
        whole->kind == EXPR_COLUMN && ((const Column *)term->columns->pdata[0])->type == TYPE_BOOLEAN;
    return is_flag ? TERM_CONDITION : TERM_EXPRESSION;
}

char *
term_probe(const Term *term, const Dialect *dialect)
{
    g_autoptr(Schema) no_tables = schema_new(dialect);
    g_autofree char *sql = term_calls_strip(no_tables, term->sql);
    return fragment_to_query(dialect, sql, term->tables);
}

static gboolean
admit(const Definer *definer, const Term *term)
{
    g_autoptr(SqlTree) tree = fragment_parse(definer->scope->schema, term->sql);
    const char *fault = tree != NULL ? term_calls_fault(tree) : NULL;
    g_autoptr(GError) error = NULL;
    g_autofree char *probe = term_probe(term, definer->scope->schema->dialect);
    g_autoptr(CheckedSql) checked = fault == NULL ? guard_check(definer->scope, probe, &error) : NULL;
    if (checked == NULL)
        diagnostic_add(definer->diagnostics, term->line, "the SQL of the term \"%s\" is not used: %s",
                       term->name, fault != NULL ? fault : error->message);
    return checked != NULL;
}

/* With no `tree`, the guard says what is wrong with the syntax. */
static void
set_sql(const Definer *definer, Term *term, const char *sql, const SqlTree *tree)
{
    term->sql =
        tree != NULL ? term_write_out(term, sql, tree, definer->index, definer->diagnostics) : g_strdup(sql);
    if (term->sql != NULL && admit(definer, term)) {
        term->kind = classify(term, definer->scope->schema);
        if (term->time != NULL)
            term_add_time(term, (TermTime){ 0, strlen(term->sql), term->time });
        return;
    }
    g_clear_pointer(&term->sql, g_free);
    g_clear_pointer(&term->times, g_array_unref);
    g_ptr_array_set_size(term->tables, 0);
    g_ptr_array_set_size(term->columns, 0);
}

static Term *
part_without_sql(const Definer *definer, const SqlTree *tree)
{
    FOR_EACH (const Expr, expr, tree->exprs) {
        Term *part = term_index_find(definer->index, expr);
        if (part != NULL && part->sql == NULL)
            return part;
    }
    return NULL;
}

/* Returns the term that must have its turn first, or NULL once `term` has had its own. */
static Term *
try_to_define(const Definer *definer, Term *term)
{
    const Schema *schema = definer->scope->schema;
    g_autofree char *sql = fragment_tidy(schema, g_hash_table_lookup(definer->pending, term));
    g_autoptr(SqlTree) tree = fragment_parse(schema, sql);
    Term *part = tree != NULL ? part_without_sql(definer, tree) : NULL;
    if (part != NULL && g_hash_table_contains(definer->pending, part))
        return part;

    if (part != NULL)
        diagnostic_add(definer->diagnostics, term->line,
                       "the SQL of the term \"%s\" is not used: it is built from \"%s\", which has no SQL",
                       term->name, part->name);
    else if (*sql != '\0')
        set_sql(definer, term, sql, tree);
    return NULL;
}

/* Each term of `waiting` from `first` on needs the next, and the last needs that one again. */
static void
drop_cycle(const Definer *definer, GPtrArray *waiting, guint first)
{
    const Term *start = waiting->pdata[first];
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = first; i < waiting->len; i++) {
        g_string_append_printf(names, "%s → ", ((const Term *)waiting->pdata[i])->name);
        g_hash_table_remove(definer->pending, waiting->pdata[i]);
    }
    diagnostic_add(definer->diagnostics, start->line,
                   "the SQL of the term \"%s\" is not used: it is built from itself (%s%s)", start->name,
                   names->str, start->name);
    g_ptr_array_set_size(waiting, (int)first);
}

/* With a stack of its own, as nothing limits how long a chain of terms is. */
static void
define_with_parts(const Definer *definer, Term *term)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_add(waiting, term);
    while (waiting->len > 0) {
        Term *part = try_to_define(definer, waiting->pdata[waiting->len - 1]);
        guint place = 0;
        if (part == NULL)
            g_hash_table_remove(definer->pending, g_ptr_array_steal_index(waiting, waiting->len - 1));
        else if (g_ptr_array_find(waiting, part, &place))
            drop_cycle(definer, waiting, place);
        else
            g_ptr_array_add(waiting, part);
    }
}

void
terms_define(const GPtrArray *terms, GHashTable *written, const SqlScope *scope, Diagnostics *diagnostics)
{
    g_autoptr(GHashTable) index = term_index_new(terms);
    Definer definer = { scope, diagnostics, index, written };
    FOR_EACH (Term, term, terms) {
        if (g_hash_table_contains(written, term))
            define_with_parts(&definer, term);
    }
}
