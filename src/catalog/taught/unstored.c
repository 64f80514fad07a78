#include "catalog/taught/unstored.h"

#include "base/array.h"
#include "base/text.h"
#include "sql/tree/build.h"
#include "sql/tree/print.h"

#define PROBE_SECONDS 2

Rows *
source_probe(Source *source, Registry *registry, const char *sql, Deadline deadline, GError **error)
{
    g_autoptr(Registry) admitting = registry_ref(registry);
    g_autoptr(CheckedSql) checked = source_admit(source, &admitting, sql, deadline, error);
    DbLimits limits = db_limits(source_pool(source));
    limits.timeout = MIN(limits.timeout, PROBE_SECONDS);
    return checked != NULL ? db_query(source_pool(source), checked, limits, deadline, error) : NULL;
}

static gboolean
may_be_stored(Source *source, Registry *registry, const Column *column, const char *value, Deadline deadline)
{
    g_autoptr(SqlTree) tree = sql_tree_new(registry->schema);
    Select *select = select_new(tree, NULL);
    const Relation *from = select_join_table(select, JOIN_INNER, column->table, NULL);
    select_add_item(select, sql_integer(tree, 1), NULL);
    select_where(select, sql_operator(tree, "=", sql_column(from, column->name),
                                      sql_value_of(tree, column, value), NULL));
    select_limit(select, 1, 0);
    g_autofree char *sql = select_print(select);
    g_autoptr(Rows) rows = source_probe(source, registry, sql, deadline, NULL);
    return rows == NULL || rows->row_count > 0;
}

char *
unstored_value(Source *source, Registry *registry, const Column *column, const char *value, Deadline deadline)
{
    g_autoptr(GArray) matches = values_find(registry->values, value, VALUES_SIMILAR);
    const char *nearest = NULL;
    for (guint i = 0; i < matches->len; i++) {
        const ValueMatch *match = &g_array_index(matches, ValueMatch, i);
        if (match->column == column && g_str_equal(match->value, value))
            return NULL;
        nearest = nearest == NULL && match->column == column ? match->value : nearest;
    }
    if (*value == '\0' || may_be_stored(source, registry, column, value, deadline))
        return NULL;
    g_autofree char *shown = text_shorten(value, VALUE_MAX_CHARS);
    GString *sentence = g_string_new(NULL);
    g_string_printf(sentence, "no row%s has '%s' in %s.%s",
                    table_hides_rows(column->table) ? " that you may see" : "", shown, column->table->display,
                    column->name);
    if (nearest != NULL)
        g_string_append_printf(sentence, "; did you mean '%s'?", nearest);
    return g_string_free(sentence, FALSE);
}

void
unstored_values_in(Source *source, Registry *registry, const char *sql, Deadline deadline,
                   GPtrArray *sentences)
{
    g_autoptr(SqlTree) tree = sql_tree_parse(registry->schema, sql);
    for (guint i = 0; tree != NULL && i < tree->exprs->len; i++) {
        const Expr *literal = tree->exprs->pdata[i];
        const Column *column = expr_compared_column(literal);
        g_autofree char *sentence =
            column != NULL && (column->type == TYPE_TEXT || column->type == TYPE_OTHER)
                ? unstored_value(source, registry, column, literal->text, deadline)
                : NULL;
        if (sentence != NULL && !array_has_text(sentences, sentence))
            g_ptr_array_add(sentences, g_steal_pointer(&sentence));
    }
}
