/* Writes a query's clauses, one to a line. */
#include "planner/expression.h"

#include "english/words.h"
#include "planner/names.h"

typedef struct {
    GString *sql;
    const Query *query;
    const Dialect *dialect;
} Writer;

/* A list of conditions that is being written. */
typedef struct {
    const char *next; /* what goes before the next one: at first the clause's keyword */
    const char *and;
} Conditions;

static void
begin_condition(const Writer *writer, Conditions *conditions)
{
    g_string_append(writer->sql, conditions->next);
    conditions->next = conditions->and;
}

static void
write_key(const Writer *writer, const ForeignKey *key, Conditions *conditions)
{
    for (guint i = 0; i < key->from_columns->len; i++) {
        begin_condition(writer, conditions);
        expression_column(writer->sql, writer->query, key->from_columns->pdata[i]);
        g_string_append(writer->sql, " = ");
        expression_column(writer->sql, writer->query, key->to_columns->pdata[i]);
    }
}

static void
write_filters(const Writer *writer, guint nodes, guint absence, gboolean on_groups, Conditions *conditions)
{
    const Frame *frame = &writer->query->frame;
    FOR_ITEMS (const Filter, filter, frame->filters, frame->filter_count) {
        if (filter->absence != absence || filter_is_on_groups(filter) != on_groups ||
            !(nodes & NODE(tree_find(&writer->query->tree, filter->operand.table))))
            continue;
        gboolean continued = filter + 1 < frame->filters + frame->filter_count && filter[1].alternative;
        if (!filter->alternative)
            begin_condition(writer, conditions);
        g_string_append(writer->sql, filter->alternative ? " OR " : continued ? "(" : "");
        expression_filter(writer->sql, writer->query, filter);
        g_string_append(writer->sql, filter->alternative && !continued ? ")" : "");
    }
}

static void write_tests(const Writer *writer, guint nodes, Conditions *conditions);

static void
write_joins(const Writer *writer, guint from, guint nodes, const char *separator)
{
    const Query *query = writer->query;
    for (guint i = 0; i < query->tree.count; i++) {
        const ForeignKey *key = (nodes & NODE(i)) ? tree_key(&query->tree, from, i) : NULL;
        if (key == NULL)
            continue;
        gboolean optional = (query->optional & NODE(i)) != 0;
        g_string_append_printf(writer->sql, "%s%sJOIN ", separator, optional ? "LEFT " : "");
        sql_append_table(writer->sql, writer->dialect, query->tree.nodes[i].table);
        Conditions conditions = { " ON ", " AND " };
        write_key(writer, key, &conditions);
        if (optional)
            write_tests(writer, NODE(i), &conditions);
        write_joins(writer, i, nodes & ~NODE(from), separator);
    }
}

/* A test for each branch of `wanted` that grows from node `from`. */
static void
write_exists(const Writer *writer, guint from, guint wanted, guint absence, Conditions *conditions)
{
    const Tree *tree = &writer->query->tree;
    for (guint i = 0; i < tree->count; i++) {
        const ForeignKey *key = (wanted & NODE(i)) ? tree_key(tree, from, i) : NULL;
        if (key == NULL)
            continue;
        guint branch = tree_reach(tree, i, wanted, FALSE);
        begin_condition(writer, conditions);
        g_string_append_printf(writer->sql, "%sEXISTS (\n    SELECT 1 FROM ", absence != 0 ? "NOT " : "");
        sql_append_table(writer->sql, writer->dialect, tree->nodes[i].table);
        write_joins(writer, i, branch, "\n    ");
        Conditions inner = { "\n    WHERE ", "\n      AND " };
        write_key(writer, key, &inner);
        write_filters(writer, branch, absence, FALSE, &inner);
        g_string_append_c(writer->sql, ')');
    }
}

/* All that the rows of some joined nodes must meet. */
static void
write_tests(const Writer *writer, guint nodes, Conditions *conditions)
{
    const Query *query = writer->query;
    write_filters(writer, nodes, 0, FALSE, conditions);
    for (guint i = 0; i < query->tree.count; i++) {
        if (!(nodes & NODE(i)))
            continue;
        write_exists(writer, i, query->needed[0] & ~query->joined, 0, conditions);
        for (guint place = 1; place <= query->frame.absence_count; place++)
            if (query->frame.absences[place - 1].anchor == query->tree.nodes[i].table)
                write_exists(writer, i, query->needed[place], place, conditions);
    }
}

static gboolean
shares_name(const Frame *frame, const Column *column)
{
    FOR_ITEMS (const Operand, other, frame->outputs.items, frame->outputs.count)
        if (other->table != column->table && other->aggregate == AGGREGATE_NONE &&
            (operand_is_rows(other)
                 ? table_find_column(other->table, column->name) != NULL
                 : other->column != NULL && !g_ascii_strcasecmp(other->column->name, column->name)))
            return TRUE;
    return FALSE;
}

/* NULL for a column whose own name will do. */
static char *
alias_of(const Frame *frame, const Operand *operand)
{
    static const char *const prefixes[] = { "", "number of ", "total ", "average ", "minimum ", "maximum " };
    const Column *column = operand->column;
    const char *prefix = prefixes[operand->aggregate];
    g_autofree char *name = operand->grain != GRAIN_NONE ? name_in_words(grain_name(operand->grain))
                            : operand->term != NULL      ? name_in_words(operand->term->name)
                            : column != NULL             ? name_in_words(column->name)
                                                         : name_in_plural(operand->table->name);
    if (operand->aggregate == AGGREGATE_NONE && operand->term == NULL && operand->grain == GRAIN_NONE) {
        if (column == NULL || !shares_name(frame, column))
            return NULL;
        g_autofree char *table = name_in_words(column->table->name);
        g_autofree char *owner = word_singular(table);
        return g_strdelimit(g_strconcat(owner, " ", name, NULL), " ", '_');
    }
    if (operand->aggregate == AGGREGATE_SUM && g_str_has_prefix(name, "total"))
        prefix = "sum of ";
    return g_strdelimit(g_strconcat(operand->distinct ? "distinct " : prefix, name, NULL), " ", '_');
}

static void
write_alias(const Writer *writer, const char *before, const Operand *operand)
{
    g_autofree char *alias = alias_of(&writer->query->frame, operand);
    if (alias != NULL) {
        g_string_append(writer->sql, before);
        sql_append_identifier(writer->sql, writer->dialect, alias);
    }
}

static void
write_outputs(const Writer *writer)
{
    const Query *query = writer->query;
    const Operands *outputs = &query->frame.outputs;
    g_string_append(writer->sql, query->frame.distinct && !operands_have_aggregate(outputs)
                                     ? "SELECT DISTINCT "
                                     : "SELECT ");
    FOR_ITEMS (const Operand, output, outputs->items, outputs->count) {
        g_string_append(writer->sql, output > outputs->items ? ", " : "");
        if (!operand_is_rows(output)) {
            expression_operand(writer->sql, query, output);
            write_alias(writer, " AS ", output);
        } else if (query->tree.count > 1) {
            sql_append_table(writer->sql, writer->dialect, output->table);
            g_string_append(writer->sql, ".*");
        } else {
            g_string_append_c(writer->sql, '*');
        }
    }
}

static gboolean
may_be_null(const Operand *operand)
{
    if (operand->aggregate == AGGREGATE_COUNT)
        return FALSE;
    gboolean nullable = operand->column != NULL && operand->column->nullable;
    for (guint i = 0; operand->term != NULL && i < operand->term->columns->len; i++)
        nullable |= ((const Column *)operand->term->columns->pdata[i])->nullable;
    return nullable;
}

/* MySQL knows a grouped or distinct expression only as a whole, and not inside another. */
static void
write_null_test(const Writer *writer, const Operand *operand)
{
    const Frame *frame = &writer->query->frame;
    gboolean computed = operand->grain != GRAIN_NONE || operand->term != NULL;
    gboolean grouped = computed && operands_have(&frame->groups, operand);
    g_string_append(writer->sql, grouped ? "MIN(" : "");
    if (computed && frame->distinct && frame->groups.count == 0 && operands_have(&frame->outputs, operand))
        write_alias(writer, "", operand);
    else
        expression_operand(writer->sql, writer->query, operand);
    g_string_append(writer->sql, grouped ? ") IS NULL, " : " IS NULL, ");
}

/* Missing values go last. PostgreSQL takes them for the largest, and the others for the smallest. */
static void
write_order(const Writer *writer, const Order *order)
{
    const Query *query = writer->query;
    const Operand *operand = &order->operand;
    gboolean descending = order->direction == DIRECTION_DOWN;
    gboolean nulls_first = descending == (writer->dialect == &dialect_postgresql) && may_be_null(operand);
    if (nulls_first && writer->dialect == &dialect_mysql)
        write_null_test(writer, operand);
    if (operands_have(&query->frame.outputs, operand) &&
        (operand_is_aggregate(operand) || operand->grain != GRAIN_NONE))
        write_alias(writer, "", operand);
    else if (query->frame.distinct)
        expression_operand(writer->sql, query, operand);
    else
        expression_comparable(writer->sql, query, operand);
    g_string_append(writer->sql, descending ? " DESC" : "");
    g_string_append(writer->sql, nulls_first && writer->dialect != &dialect_mysql ? " NULLS LAST" : "");
}

static void
write_from_to_order(const Writer *writer)
{
    const Query *query = writer->query;
    const Frame *frame = &query->frame;
    g_string_append(writer->sql, "\nFROM ");
    sql_append_table(writer->sql, writer->dialect, query->root);
    write_joins(writer, tree_find(&query->tree, query->root), query->joined, "\n");
    write_tests(writer, query->joined & ~query->optional, &(Conditions){ "\nWHERE ", "\n  AND " });
    for (guint i = 0; i < frame->groups.count; i++) {
        g_string_append(writer->sql, i == 0 ? "\nGROUP BY " : ", ");
        expression_operand(writer->sql, query, &frame->groups.items[i]);
    }
    write_filters(writer, query->joined, 0, TRUE, &(Conditions){ "\nHAVING ", "\n   AND " });
    for (guint i = 0; i < frame->order_count; i++) {
        g_string_append(writer->sql, i == 0 ? "\nORDER BY " : ", ");
        write_order(writer, &frame->orders[i]);
    }
    if (query->tiebreak.direction != DIRECTION_UNSAID) {
        g_string_append(writer->sql, ", ");
        write_order(writer, &query->tiebreak);
    }
}

static void
write_select(const Writer *writer)
{
    write_outputs(writer);
    write_from_to_order(writer);
    if (writer->query->frame.limit > 0)
        g_string_append_printf(writer->sql, "\nLIMIT %u", writer->query->frame.limit);
}

char *
query_sql(const Query *query)
{
    Writer writer = { g_string_new(NULL), query, query->registry->schema->dialect };
    if (query->counted.aggregate == AGGREGATE_NONE) {
        write_select(&writer);
    } else {
        write_alias(&writer, "SELECT COUNT(*) AS ", &query->counted);
        g_string_append(writer.sql, "\nFROM (\n");
        write_select(&writer);
        g_string_append(writer.sql, "\n) AS matches");
    }
    return g_string_free(writer.sql, FALSE);
}

char *
query_sql_at_cut(const Query *query, guint beyond)
{
    const Frame *frame = &query->frame;
    Writer writer = { g_string_new(NULL), query, query->registry->schema->dialect };
    write_outputs(&writer);
    for (guint i = 0; i < frame->order_count; i++) {
        g_string_append(writer.sql, ", ");
        expression_comparable(writer.sql, query, &frame->orders[i].operand);
        g_string_append_printf(writer.sql, " AS sort_key_%u", i + 1);
    }
    write_from_to_order(&writer);
    g_string_append_printf(writer.sql, "\nLIMIT %u OFFSET %u", beyond + 1, frame->limit - 1);
    return g_string_free(writer.sql, FALSE);
}
