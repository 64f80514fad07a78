#include "sql/tree/embed.h"

#include "sql/guard/row_filter.h"

/* A template with no holes, which prints as `text`. */
static Expr *
verbatim(SqlTree *tree, const char *text)
{
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "{", "{{", 0);
    return sql_template(tree, escaped->str, NULL);
}

static char *
positional_name(guint position)
{
    return g_strdup_printf("c%u", position);
}

Relation *
select_join_admitted(Select *select, JoinKind join, const char *sql, guint column_count, const char *alias)
{
    SqlTree *tree = select->tree;
    Relation *relation = select_join_query(select, join, select_new(tree, NULL), alias);
    /* The line break ends any comment in it. */
    g_autofree char *enclosed = g_strdup_printf("(\n%s\n)", sql);
    relation->written = verbatim(tree, enclosed);
    if (!tree->schema->dialect->has_column_aliases)
        return relation;

    relation->suffix = sql_operator(tree, ",", NULL);
    for (guint i = 0; i < column_count; i++) {
        g_autofree char *name = positional_name(i);
        expr_add_arg(relation->suffix, verbatim(tree, name));
    }
    return relation;
}

Expr *
sql_admitted_column(const Relation *relation, guint position, const char *name)
{
    g_autofree char *by_position = positional_name(position);
    return sql_column(relation, relation->suffix != NULL ? by_position : name);
}

Expr *
sql_row_filter(SqlTree *tree, const char *filter, const char *user)
{
    g_autofree char *bound = row_filter_bind(tree->schema->dialect, filter, user);
    return verbatim(tree, bound);
}

void
relation_name_in_full(Relation *relation)
{
    SqlTree *tree = relation->select->tree;
    g_autoptr(GString) name = g_string_new(NULL);
    sql_append_table_in_full(name, tree->schema->dialect, relation->table);
    relation->written = verbatim(tree, name->str);
}

void
relation_sample_blocks(Relation *relation, double percent)
{
    SqlTree *tree = relation->select->tree;
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(number, sizeof number, "%.8f", percent);
    relation->suffix = sql_template(tree, tree->schema->dialect->block_sample, verbatim(tree, number), NULL);
}

void
relation_pick_partition(Relation *relation, const char *name, const char *condition)
{
    SqlTree *tree = relation->select->tree;
    g_autoptr(GString) text = g_string_new(name != NULL ? "PARTITION (" : "(");
    if (name != NULL)
        sql_append_identifier(text, tree->schema->dialect, name);
    else
        g_string_append(text, condition);
    Expr *picked = verbatim(tree, g_string_append_c(text, ')')->str);
    if (name != NULL)
        relation->suffix = picked;
    else
        select_where(relation->select, picked);
}

Expr *
sql_bytes(SqlTree *tree, const char *hex)
{
    g_autofree char *literal = g_strdup_printf("%s%.*s'", tree->schema->dialect->values.bytes_opening,
                                               (int)strspn(hex, "0123456789abcdefABCDEF"), hex);
    return verbatim(tree, literal);
}

/* Four decimals keep the 3,072 dimensions of the largest models within the guard's limit on length. */
Expr *
sql_vector_distance(SqlTree *tree, Expr *column, const float *vector, gsize dimensions)
{
    g_autoptr(GString) text = g_string_new("[");
    for (gsize i = 0; i < dimensions; i++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(text, i > 0 ? "," : "");
        g_string_append(text, g_ascii_formatd(number, sizeof number, "%.4f", vector[i]));
    }
    g_string_append_c(text, ']');
    return sql_template(tree, tree->schema->dialect->values.vector_distance, column,
                        sql_string(tree, text->str), NULL);
}
