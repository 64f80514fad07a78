#include "catalog/term_names.h"

#include "base/array.h"
#include "catalog/infer/infer.h"
#include "english/words.h"
#include "sql/tree/fragment.h"
#include "sql/tree/rewrite.h"
#include "sql/wordlist.h"

typedef struct {
    const SqlTree *tree;
    Term *term;
    Diagnostics *diagnostics;
    GPtrArray *open;    /* Expr: the columns that no subquery's table has */
    GHashTable *chosen; /* such an Expr → its Column */
} Qualifier;

static char *
key_of(const char *name)
{
    return g_strdelimit(g_utf8_casefold(name, -1), " ", '_');
}

static void
index_once(TermIndex *index, const char *name, Term *term)
{
    g_autofree char *key = key_of(name);
    if (!g_hash_table_contains(index, key))
        g_hash_table_insert(index, g_steal_pointer(&key), term);
}

TermIndex *
term_index_new(const GPtrArray *terms)
{
    TermIndex *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (Term, term, terms)
        index_once(index, term->name, term);
    FOR_EACH (Term, term, terms) {
        FOR_EACH (const char, synonym, term->synonyms)
            index_once(index, synonym, term);
    }
    return index;
}

/*
 * Where double quotes make a string, `status = "active"` must stay one. Nobody multiplies a string, though.
 */
static gboolean
is_string_for_name(const Expr *expr)
{
    if (expr->kind != EXPR_STRING || !g_str_has_prefix(expr->last->start, "\"") || expr->type_name != NULL)
        return FALSE;
    const Expr *parent = expr->parent;
    return parent != NULL && parent->kind == EXPR_OPERATOR &&
           wordlist_has(" * + - / and not or ", parent->text, strlen(parent->text));
}

/* A subquery or a function in FROM may have any column. */
static gboolean
could_be_column(const Expr *expr)
{
    const SqlTree *tree = expr->select->tree;
    FOR_EACH (const Table, table, tree->schema->tables) {
        if (table_find_column(table, expr->text) != NULL)
            return TRUE;
    }
    for (const Select *select = expr->select; select != NULL; select = select->outer) {
        FOR_EACH (const Relation, relation, select->relations) {
            if (relation->table == NULL || g_ascii_strcasecmp(relation->name, expr->text) == 0)
                return TRUE;
        }
        FOR_EACH (const Expr, item, select->items) {
            if (expr->clause != CLAUSE_SELECT && item->alias != NULL &&
                g_ascii_strcasecmp(item->alias, expr->text) == 0)
                return TRUE;
        }
    }
    return expr->relation != NULL;
}

Term *
term_index_find(TermIndex *index, const Expr *expr)
{
    if ((expr->kind != EXPR_COLUMN || expr->qualifier != NULL) && !is_string_for_name(expr))
        return NULL;
    g_autofree char *key = key_of(expr->text);
    Term *term = g_hash_table_lookup(index, key);
    return term != NULL && !could_be_column(expr) ? term : NULL;
}

static const Table *
qualifying_table(const Schema *schema, const Expr *column)
{
    g_autofree char *schema_name = token_schema(column->name - 2, expr_name_start(column), schema->dialect);
    return schema_find_table(schema, schema_name, column->qualifier);
}

/* A subquery stays as it is, but for table.column where the table is not its own. */
static gboolean
is_open(const SqlTree *tree, const Expr *column)
{
    if (column->relation != NULL || column->item != NULL)
        return FALSE;
    gboolean is_outermost = column->select == tree->root && !fragment_is_query(tree);
    return is_outermost || (column->qualifier != NULL && qualifying_table(tree->schema, column) != NULL);
}

static gboolean
is_read_around(const Expr *expr, const Table *table)
{
    for (const Select *select = expr->select; select != NULL; select = select->outer) {
        FOR_EACH (const Relation, relation, select->relations) {
            if (relation->table == table && !relation->has_alias)
                return TRUE;
        }
    }
    return FALSE;
}

static void
take_over(Term *term, const Term *part, const Expr *expr)
{
    FOR_EACH (const Table, table, part->tables) {
        if (!is_read_around(expr, table))
            array_add_once(term->tables, table);
    }
    FOR_EACH (const Column, column, part->columns)
        array_add_once(term->columns, column);
}

static gboolean
choose(const Qualifier *qualifier, const Expr *expr, const Table *table)
{
    Column *column = table_find_column(table, expr->text);
    if (column == NULL) {
        diagnostic_no_column(qualifier->diagnostics, qualifier->term->line, table, expr->text);
        return FALSE;
    }
    g_hash_table_insert(qualifier->chosen, (gpointer)expr, column);
    array_add_once(qualifier->term->tables, table);
    array_add_once(qualifier->term->columns, column);
    return TRUE;
}

static gboolean
choose_qualified(const Qualifier *qualifier, const Expr *expr)
{
    const Schema *schema = qualifier->tree->schema;
    const Table *table = qualifying_table(schema, expr);
    if (table == NULL)
        diagnostic_no_table(qualifier->diagnostics, qualifier->term->line, schema, expr->qualifier);
    return table != NULL && choose(qualifier, expr, table);
}

/* How surely a bare column is this table's: the SQL names it, it has the other columns, the term names it. */
static guint
likelihood(const Qualifier *qualifier, const Table *table)
{
    gboolean has_all = TRUE;
    FOR_EACH (const Expr, other, qualifier->open)
        has_all = has_all && (other->qualifier != NULL || table_find_column(table, other->text) != NULL);
    g_autoptr(GPtrArray) table_words = words_split(table->name);
    g_autoptr(GPtrArray) term_words = words_split(qualifier->term->name);
    g_autofree char *noun = infer_noun(table_words, 0, table_words->len);
    g_autofree char *subject =
        infer_noun(term_words, MAX(term_words->len, table_words->len) - table_words->len, term_words->len);
    return 1 + 4 * array_has(qualifier->term->tables, table) + 2 * has_all + g_str_equal(noun, subject);
}

static void
report_unknown_column(const Qualifier *qualifier, const char *name)
{
    if (qualifier->diagnostics == NULL)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    FOR_EACH (const Table, table, qualifier->tree->schema->tables) {
        FOR_EACH (const Column, column, table->columns)
            g_ptr_array_add(names, column->name);
    }
    diagnostic_unknown(qualifier->diagnostics, qualifier->term->line, "no table has a column", name,
                       (const char *const *)names->pdata);
}

static gboolean
choose_bare(const Qualifier *qualifier, const Expr *expr)
{
    const Table *best = NULL;
    const Table *rival = NULL;
    guint most = 0;
    FOR_EACH (const Table, table, qualifier->tree->schema->tables) {
        guint likely = table_find_column(table, expr->text) != NULL ? likelihood(qualifier, table) : 0;
        if (likely > 0 && likely >= most) {
            rival = likely == most ? best : NULL;
            best = table;
            most = likely;
        }
    }
    if (best != NULL && rival == NULL)
        return choose(qualifier, expr, best);
    if (best != NULL)
        diagnostic_add(qualifier->diagnostics, qualifier->term->line,
                       "\"%s\" is ambiguous; write %s.%s or %s.%s", expr->text, rival->display, expr->text,
                       best->display, expr->text);
    else
        report_unknown_column(qualifier, expr->text);
    return FALSE;
}

/* Qualified columns go first, as their tables tell whose the bare ones are. */
static gboolean
choose_columns(const Qualifier *qualifier)
{
    FOR_EACH (const Expr, expr, qualifier->open) {
        if (expr->qualifier != NULL && !choose_qualified(qualifier, expr))
            return FALSE;
    }
    FOR_EACH (const Expr, expr, qualifier->open) {
        if (expr->qualifier == NULL && !choose_bare(qualifier, expr))
            return FALSE;
    }
    return TRUE;
}

/* Keeps the times of a part whose SQL has just been written at `start`. */
static void
take_times(Term *term, const Term *part, gsize start)
{
    for (guint i = 0; term->time == NULL && part->times != NULL && i < part->times->len; i++) {
        TermTime time = g_array_index(part->times, TermTime, i);
        term_add_time(term, (TermTime){ start + time.start, start + time.end, time.column });
    }
}

void
term_add_time(Term *term, TermTime time)
{
    if (term->times == NULL)
        term->times = g_array_new(FALSE, FALSE, sizeof(TermTime));
    g_array_append_val(term->times, time);
}

/* Past the guard's limit it writes out no more terms, as the result will be refused. */
static char *
write_out(const Qualifier *qualifier, const char *sql, TermIndex *index)
{
    Rewrite rewrite = rewrite_begin(sql);
    FOR_EACH (const Expr, expr, qualifier->tree->exprs) {
        const Column *column = g_hash_table_lookup(qualifier->chosen, expr);
        const Term *part = column == NULL ? term_index_find(index, expr) : NULL;
        if (column != NULL) {
            rewrite_column(&rewrite, expr, column);
        } else if (part != NULL && rewrite.out->len <= SQL_MAX_BYTES) {
            rewrite_enclosed(&rewrite, expr, part->sql);
            take_times(qualifier->term, part, rewrite.out->len - strlen(")") - strlen(part->sql));
        }
    }
    return rewrite_finish(&rewrite);
}

char *
term_write_out(Term *term, const char *sql, const SqlTree *tree, TermIndex *index, Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    FOR_EACH (Expr, expr, tree->exprs) {
        const Term *part = term_index_find(index, expr);
        if (part != NULL)
            take_over(term, part, expr);
        else if (expr->column != NULL)
            array_add_once(term->columns, expr->column);
        else if (expr->kind == EXPR_COLUMN && is_open(tree, expr))
            g_ptr_array_add(open, expr);
    }
    Qualifier qualifier = { tree, term, diagnostics, open, chosen };
    return choose_columns(&qualifier) ? write_out(&qualifier, sql, index) : NULL;
}
