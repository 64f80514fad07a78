/* Finds a model's tables and columns in the source, and writes its expressions as a term's SQL. */
#include "base/array.h"
#include "base/regex.h"
#include "knowledge/import/importer.h"
#include "sql/tree/fragment.h"
#include "sql/tree/rewrite.h"

#define MAX_MARK_HOPS 4
#define NAME_PART "(?:\"([^\"]+)\"|`([^`]+)`|\\[([^]]+)\\]|([^\\s.\"`\\[]+))"

static gboolean
has_schema(const Schema *schema, const char *name)
{
    FOR_EACH (const Table, table, schema->tables) {
        if (g_ascii_strcasecmp(table->schema, name) == 0)
            return TRUE;
    }
    return FALSE;
}

/* A model that was built in a developer's schema describes the tables of the same names in another. */
const Table *
importer_table_named(Importer *importer, const char *schema, const char *name)
{
    const Table *table =
        schema_find_table(importer->schema, has_schema(importer->schema, schema) ? schema : NULL, name);
    return table != NULL ? table
                         : importer_fail(importer, "the source has no table \"%s%s%s\"", schema,
                                         *schema != '\0' ? "." : "", name);
}

const Table *
importer_find_table(Importer *importer, const char *source)
{
    static Regex whole_table = REGEX("^\\s*select\\s+\\*\\s+from\\s+(\\S+?);?\\s*$");
    static Regex dotted = REGEX("^\\s*(?:(?:[^.\\s]+\\.)?" NAME_PART "\\.)?" NAME_PART "\\s*$");
    g_autofree char *inner = regex_capture(&whole_table, source);
    g_auto(GStrv) parts = regex_groups(&dotted, inner != NULL ? inner : source);
    if (parts == NULL)
        return importer_fail(importer, "its source is a query; make that a view, and name the view");
    g_autofree char *schema = g_strconcat(parts[1], parts[2], parts[3], parts[4], NULL);
    g_autofree char *name = g_strconcat(parts[5], parts[6], parts[7], parts[8], NULL);
    return importer_table_named(importer, schema, name);
}

const Column *
importer_find_column(Importer *importer, const Table *table, const char *name)
{
    const Column *column = name != NULL ? table_find_column(table, name) : NULL;
    return column != NULL
               ? column
               : importer_fail(importer, "%s has no column \"%s\"", table->display, name != NULL ? name : "");
}

SqlTree *
importer_parse(Importer *importer, const char *sql)
{
    if (strlen(sql) > RECORD_MAX_TEXT)
        return importer_fail(importer, "its SQL is longer than %d characters", RECORD_MAX_TEXT);
    g_autoptr(SqlTree) tree =
        fragment_parse(importer->schema, arena_take(importer->arena, fragment_tidy(importer->schema, sql)));
    if (tree == NULL || !fragment_is_expression(tree))
        return importer_fail(importer, "\"%.200s\" is not one expression in %s", sql,
                             importer->schema->dialect->name);
    if (tree->selects->len > 1)
        return importer_fail(importer, "it holds a subquery");
    return g_steal_pointer(&tree);
}

const Column *
importer_plain_column(Importer *importer, const Table *table, const char *sql)
{
    if (table_find_column(table, sql) != NULL)
        return table_find_column(table, sql);
    g_autoptr(SqlTree) tree = importer_parse(importer, sql);
    const Expr *whole = tree != NULL ? tree->root->items->pdata[0] : NULL;
    return whole != NULL && whole->kind == EXPR_COLUMN ? table_find_column(table, whole->text) : NULL;
}

const char *
importer_expression(Importer *importer, const char *sql, NameResolver *resolve, gconstpointer data)
{
    g_autoptr(SqlTree) tree = importer_parse(importer, sql);
    if (tree == NULL)
        return NULL;
    Rewrite rewrite = rewrite_begin(((const Token *)tree->tokens->data)->start);
    const char *part = "";
    FOR_EACH (const Expr, expr, tree->exprs) {
        if (expr->window != NULL)
            part = importer_fail(importer, "it uses a window function");
        else if (rewrite.out->len > RECORD_MAX_TEXT)
            part =
                importer_fail(importer, "written out, its SQL is longer than %d characters", RECORD_MAX_TEXT);
        else if ((expr->kind == EXPR_COLUMN || expr->kind == EXPR_STAR) &&
                 (part = resolve(importer, expr, data)) != NULL)
            g_string_append(expr->name != NULL ? rewrite_replace(&rewrite, expr_name_start(expr), expr->name)
                                               : rewrite_replace(&rewrite, expr->first, expr->last),
                            part);
        if (part == NULL)
            break;
    }
    const char *written = arena_take(importer->arena, rewrite_finish(&rewrite));
    return part != NULL ? written : NULL;
}

const char *
importer_column_sql(Importer *importer, const Column *column)
{
    return column != NULL ? arena_take(importer->arena, fragment_of_column(importer->schema->dialect, column))
                          : NULL;
}

static const char *
resolve_column(Importer *importer, const Expr *name, gconstpointer table)
{
    return importer_column_sql(importer, importer_find_column(importer, table, name->text));
}

const char *
importer_row_expression(Importer *importer, const Table *table, const char *sql)
{
    const Column *column = table_find_column(table, sql);
    return column != NULL ? importer_column_sql(importer, column)
                          : importer_expression(importer, sql, resolve_column, table);
}

const char *
importer_enclose(Importer *importer, const char *sql)
{
    g_autoptr(SqlTree) tree = sql != NULL ? fragment_parse(importer->schema, sql) : NULL;
    const Expr *whole = tree != NULL && fragment_is_expression(tree) ? tree->root->items->pdata[0] : NULL;
    return sql == NULL || (whole != NULL && whole->kind != EXPR_OPERATOR)
               ? sql
               : arena_printf(importer->arena, "(%s)", sql);
}

const char *
importer_row_value(Importer *importer, const Table *table)
{
    return arena_take(importer->arena, fragment_of_row(importer->schema->dialect, table));
}

/* A row goes with the marked row that it belongs to, and the import may just have brought that key. */
static gboolean
is_marked(const Importer *importer, const Table *table, guint hops)
{
    gboolean found = g_hash_table_contains(importer->target->marked, table);
    FOR_EACH (const Column, column, table->columns) {
        const Table *parent =
            column->nullable || hops == 0 ? NULL : g_hash_table_lookup(importer->keys, column);
        found = found || (parent != NULL && is_marked(importer, parent, hops - 1));
    }
    return found;
}

const char *
importer_with_all_rows(Importer *importer, const Table *table, const char *measure)
{
    return importer->target->marked != NULL && is_marked(importer, table, MAX_MARK_HOPS)
               ? arena_printf(importer->arena, "ALL_ROWS(%s)", measure)
               : measure;
}
