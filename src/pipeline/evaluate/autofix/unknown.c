#include "base/array.h"
#include "english/words.h"
#include "pipeline/evaluate/autofix/autofix.h"
#include "sql/tree/rewrite.h"
#include "sql/tree/tree.h"

/* "FirstNames", "first_name" and "firstname" all give "firstname". */
static char *
bare_form(const char *name)
{
    g_autoptr(GPtrArray) words = words_split(name);
    g_ptr_array_add(words, NULL);
    g_autofree char *joined = g_strjoinv("", (GStrv)words->pdata);
    return word_singular(joined);
}

static gboolean
has_form(const char *name, const char *bare)
{
    g_autofree char *own = bare_form(name);
    return g_str_equal(own, bare);
}

static const Table *
only_table_like(const Schema *schema, const char *name)
{
    g_autofree char *bare = bare_form(name);
    const Table *found = NULL;
    guint count = 0;
    FOR_EACH (const Table, table, schema->tables) {
        if (has_form(table->name, bare) && count++ == 0)
            found = table;
    }
    return count == 1 ? found : NULL;
}

static char *
autofix_tables(const Schema *schema, const char *sql, GPtrArray *repairs)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(schema, sql);
    Rewrite rewrite = rewrite_begin(sql);
    for (guint i = 0; tree != NULL && i < tree->relations->len; i++) {
        const Relation *relation = tree->relations->pdata[i];
        g_autofree char *name =
            relation->unknown != NULL ? token_value(relation->unknown, schema->dialect) : NULL;
        const Table *table = name != NULL ? only_table_like(schema, name) : NULL;
        if (table == NULL)
            continue;
        rewrite_relation(&rewrite, relation, table);
        g_ptr_array_add(repairs,
                        g_strdup_printf("There is no table %s, so %s was used.", name, table->display));
    }
    return rewrite_finish(&rewrite);
}

/* Sets `*holder` and returns the column, if just one of the query's tables has one like `expr`. */
static const Column *
only_column_like(const Expr *expr, const Relation *within, const Relation **holder)
{
    g_autofree char *bare = bare_form(expr->text);
    const Column *found = NULL;
    guint count = 0;
    FOR_EACH (const Relation, relation, expr->select->relations) {
        if (within != NULL && relation != within)
            continue;
        if (relation->table == NULL)
            return NULL;
        FOR_EACH (const Column, column, relation->table->columns) {
            if (has_form(column->name, bare) && count++ == 0) {
                found = column;
                *holder = relation;
            }
        }
    }
    return count == 1 ? found : NULL;
}

static char *
autofix_columns(const Schema *schema, const char *sql, GPtrArray *repairs)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(schema, sql);
    Rewrite rewrite = rewrite_begin(sql);
    for (guint i = 0; tree != NULL && i < tree->exprs->len; i++) {
        const Expr *expr = tree->exprs->pdata[i];
        if (expr->kind != EXPR_COLUMN || expr->column != NULL || expr->item != NULL)
            continue;
        const Relation *holder = NULL;
        const Column *column = only_column_like(expr, expr->relation, &holder);
        /* Moved to another table, a side of a join might be compared with itself. */
        if (column == NULL && expr->relation != NULL && expr->clause != CLAUSE_FROM &&
            !expr_is(expr->parent, "="))
            column = only_column_like(expr, NULL, &holder);
        if (column == NULL)
            continue;

        rewrite_column_of(&rewrite, expr, holder, column);
        g_ptr_array_add(repairs, g_strdup_printf("The unknown column %s was read as %s.%s.", expr->text,
                                                 column->table->name, column->name));
    }
    return rewrite_finish(&rewrite);
}

char *
autofix_unknown(const Schema *schema, const char *sql, GPtrArray *repairs)
{
    g_autofree char *with_tables = autofix_tables(schema, sql, repairs);
    return autofix_columns(schema, with_tables, repairs);
}
