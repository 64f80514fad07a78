#include "catalog/values/sample.h"

#include "base/array.h"
#include "sql/tree/embed.h"
#include "sql/tree/print.h"

#define SLICES 16
#define MAX_PARTITIONS 2000
/* A sample of blocks that is to give fewer rows than this may give none. */
#define LEAST_ROWS_BY_BLOCKS 2000
#define MAX_ROW_BYTES (4 << 20)
/* Only tables of many hundreds of columns need a second query. */
#define MAX_SELECT_BYTES (SQL_MAX_BYTES - 4096)
#define MAX_SELECT_COLUMNS 1000
/* Room for the quotes, the calls and the comma around one column's name. */
#define ITEM_OVERHEAD_BYTES 40

typedef struct {
    const Sampler *sampler;
    const Table *table;
    GPtrArray *tallies; /* one for each selected column */
    gsize rows;
    gsize stop_at;
    gboolean stopped;
} TableSample;

static void
ignore_columns(gpointer data G_GNUC_UNUSED, const ResultColumn *columns G_GNUC_UNUSED,
               guint count G_GNUC_UNUSED)
{
}

static gboolean
take_row(gpointer data, const Cell *cells)
{
    TableSample *sample = data;
    /* The query's LIMIT ends it here anyway, and that is cheaper for the engine than a cancellation. */
    if (sample->rows == sample->stop_at) {
        sample->stopped = TRUE;
        return TRUE;
    }
    sample->rows++;
    FOR_EACH (Tally, tally, sample->tallies)
        tally_add(tally, cells++);
    return TRUE;
}

static DbLimits
limits_of(const Sampler *sampler)
{
    return (DbLimits){ G_MAXSIZE, MAX_ROW_BYTES, MAX(deadline_seconds_left(sampler->deadline), 0.001) };
}

static CheckedSql *
admit(const Sampler *sampler, const Select *select, GError **error)
{
    g_autofree char *text = select_print(select);
    return guard_check(sampler->scope, text, error);
}

/*
 * The server cuts long text one character past the limit. Where types are not enforced, any column may hold
 * some.
 */
static void
add_column(const Relation *from, const Column *column)
{
    SqlTree *tree = from->select->tree;
    const Dialect *dialect = tree->schema->dialect;
    Expr *value = sql_column(from, column->name);
    if (column_is_textual(column) || !dialect->enforces_types)
        value = sql_call(tree, "substr", sql_plain_text(from, column), sql_integer(tree, 1),
                         sql_integer(tree, VALUE_MAX_CHARS + 1), NULL);
    select_add_item(from->select, value, NULL);
}

/* Builds a query for the sample's columns, and returns its one table. */
static Relation *
select_columns(const TableSample *sample, SqlTree *tree)
{
    Relation *from = select_join_table(select_new(tree, NULL), JOIN_INNER, sample->table, NULL);
    FOR_EACH (const Tally, tally, sample->tallies)
        add_column(from, tally->column);
    return from;
}

/* Asks for a row more than it takes, to learn whether there are more. */
static gboolean
read_rows(TableSample *sample, Select *select, gsize count, GError **error)
{
    const Sampler *sampler = sample->sampler;
    select_limit(select, count + 1, 0);
    g_autoptr(CheckedSql) sql = admit(sampler, select, error);
    sample->stop_at = sample->rows + count;
    RowSink sink = { ignore_columns, take_row, sample };
    return sql != NULL && db_stream(sampler->pool, sql, limits_of(sampler), sampler->deadline, &sink, error);
}

static gboolean
read_first_rows(TableSample *sample, GError **error)
{
    g_autoptr(SqlTree) tree = sql_tree_new(sample->sampler->scope->schema);
    sample->stopped = FALSE;
    return read_rows(sample, select_columns(sample, tree)->select, sample->sampler->max_rows, error);
}

static gboolean
can_sample_blocks(const TableSample *sample)
{
    const Table *table = sample->table;
    return *sample->sampler->scope->schema->dialect->block_sample != '\0' && !table->restricted &&
           table->kind != TABLE_VIEW && table->kind != TABLE_FOREIGN;
}

static gboolean
read_blocks(TableSample *sample, GError **error)
{
    gsize wanted = sample->sampler->max_rows;
    g_autoptr(SqlTree) tree = sql_tree_new(sample->sampler->scope->schema);
    Relation *from = select_columns(sample, tree);
    relation_sample_blocks(from, 100.0 * wanted / sample->table->row_estimate);
    sample->stopped = TRUE;
    return read_rows(sample, from->select, wanted, error);
}

/*
 * Each extreme has a subquery, because SQLite looks one up in the index only if the query asks for no other.
 */
static Expr *
extreme_of(SqlTree *tree, const char *function, const Column *key)
{
    Select *select = select_new(tree, NULL);
    const Relation *from = select_join_table(select, JOIN_INNER, key->table, NULL);
    select_add_item(select, sql_call(tree, function, sql_column(from, key->name), NULL), NULL);
    return sql_subquery(select);
}

/* Leaves `range` alone if the table is empty or its keys are too large. */
static gboolean
read_key_range(const Sampler *sampler, const Column *key, gint64 range[2], GError **error)
{
    g_autoptr(SqlTree) tree = sql_tree_new(sampler->scope->schema);
    Select *select = select_new(tree, NULL);
    select_add_item(select, extreme_of(tree, "min", key), NULL);
    select_add_item(select, extreme_of(tree, "max", key), NULL);
    g_autoptr(CheckedSql) sql = admit(sampler, select, error);
    g_autoptr(Rows) rows =
        sql == NULL ? NULL : db_query(sampler->pool, sql, limits_of(sampler), sampler->deadline, error);
    if (rows == NULL)
        return FALSE;
    for (guint i = 0; i < 2 && rows_cell(rows, 0, i)->text != NULL; i++)
        g_ascii_string_to_signed(rows_cell(rows, 0, i)->text, 10, G_MININT64 / 2, G_MAXINT64 / 2, &range[i],
                                 NULL);
    return TRUE;
}

/* Reads the start of each of some equal stretches of an integer primary key. */
static gboolean
read_slices(TableSample *sample, const Column *key, GError **error)
{
    gint64 range[2] = { 0, -1 };
    if (!read_key_range(sample->sampler, key, range, error))
        return FALSE;

    sample->stopped = TRUE;
    gint64 width = (range[1] - range[0]) / SLICES + 1;
    for (gint64 slice = 0; slice < SLICES && range[0] <= range[1]; slice++) {
        gint64 low = range[0] + slice * width;
        g_autoptr(SqlTree) tree = sql_tree_new(sample->sampler->scope->schema);
        const Relation *from = select_columns(sample, tree);
        select_where(from->select,
                     sql_operator(tree, "between", sql_column(from, key->name), sql_integer(tree, low),
                                  sql_integer(tree, low + width - 1), NULL));
        if (!read_rows(sample, from->select, (sample->sampler->max_rows - sample->rows) / (SLICES - slice),
                       error))
            return FALSE;
    }
    return TRUE;
}

/* The first rows of a large table are its oldest. Where it is cheap, this reads from all over it. */
static gboolean
read_spread(TableSample *sample, GError **error)
{
    const Table *table = sample->table;
    if (table->row_estimate <= (gint64)sample->sampler->max_rows)
        return TRUE;
    if (can_sample_blocks(sample))
        return read_blocks(sample, error);
    const Column *key = table->primary_key->len == 1 ? g_ptr_array_index(table->primary_key, 0) : NULL;
    gboolean has_index = key != NULL && sample->sampler->scope->schema->dialect->has_indexes;
    return !has_index || key->type != TYPE_INTEGER || read_slices(sample, key, error);
}

/* NULL if that partition cannot be read alone. */
static Relation *
select_partition(const TableSample *sample, SqlTree *tree, const Rows *partitions, gsize row)
{
    const char *name = rows_cell(partitions, row, PARTITION_NAME)->text;
    const char *condition = rows_cell(partitions, row, PARTITION_CONDITION)->text;
    if (name != NULL ? sample->table->restricted : condition == NULL)
        return NULL;
    Relation *from = select_columns(sample, tree);
    relation_pick_partition(from, name, condition);
    return from;
}

/* NULL unless the table may be too large to read whole, and the guard admits a query of each partition. */
static Rows *
list_partitions(const TableSample *sample)
{
    const Sampler *sampler = sample->sampler;
    const Table *table = sample->table;
    if ((table->kind != TABLE_PARTITIONED && table->overlap != OVERLAP_KIN) ||
        (table->row_estimate > 0 && table->row_estimate <= (gint64)sampler->max_rows / 2))
        return NULL;
    g_autoptr(Rows) partitions = db_partitions(sampler->pool, table, sampler->deadline, NULL);
    if (partitions == NULL || partitions->row_count < 2 ||
        partitions->row_count > MIN(MAX_PARTITIONS, sampler->max_rows))
        return NULL;
    for (gsize row = 0; row < partitions->row_count; row++) {
        g_autoptr(SqlTree) tree = sql_tree_new(sampler->scope->schema);
        const Relation *from = select_partition(sample, tree, partitions, row);
        g_autoptr(CheckedSql) sql = from != NULL ? admit(sampler, from->select, NULL) : NULL;
        if (sql == NULL)
            return NULL;
    }
    return g_steal_pointer(&partitions);
}

/* Each gets an equal share, and leaves what it does not need to the larger ones after it. */
static gboolean
read_partitions(TableSample *sample, const Rows *partitions, GError **error)
{
    for (gsize row = 0; row < partitions->row_count; row++) {
        gsize share = (sample->sampler->max_rows - sample->rows) / (partitions->row_count - row);
        const char *estimate = rows_cell(partitions, row, PARTITION_ESTIMATE)->text;
        double rows = estimate != NULL ? g_ascii_strtod(estimate, NULL) : 0;
        g_autoptr(SqlTree) tree = sql_tree_new(sample->sampler->scope->schema);
        Relation *from = select_partition(sample, tree, partitions, row);
        if (share >= LEAST_ROWS_BY_BLOCKS && rows > (double)share && can_sample_blocks(sample)) {
            relation_sample_blocks(from, 100.0 * (double)share / rows);
            sample->stopped = TRUE;
        }
        if (!read_rows(sample, from->select, share, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
read_selected(TableSample *sample, GError **error)
{
    g_autoptr(Rows) partitions = list_partitions(sample);
    gboolean read =
        partitions != NULL ? read_partitions(sample, partitions, error) : read_spread(sample, error);
    if (read && sample->rows == 0)
        read = read_first_rows(sample, error);
    FOR_EACH (Tally, tally, sample->tallies) {
        tally->was_sampled = read || sample->rows > 0;
        tally->missed_some |= !read || sample->stopped;
    }
    return read;
}

static gboolean
is_worth_reading(const Column *column)
{
    return column->type != TYPE_BYTES && (column->type != TYPE_JSON || column_may_hold_lists(column)) &&
           !(column->roles & ROLE_VECTOR);
}

static gboolean
read_columns(const Sampler *sampler, const Table *table, const GPtrArray *tallies, GError **error)
{
    for (guint next = 0; next < tallies->len;) {
        gsize bytes = 0;
        g_autoptr(GPtrArray) selected = g_ptr_array_new();
        while (next < tallies->len && bytes < MAX_SELECT_BYTES && selected->len < MAX_SELECT_COLUMNS) {
            Tally *tally = g_ptr_array_index(tallies, next++);
            if (!is_worth_reading(tally->column))
                continue;
            bytes += strlen(tally->column->name) + ITEM_OVERHEAD_BYTES;
            g_ptr_array_add(selected, tally);
        }
        TableSample sample = { sampler, table, selected };
        if (selected->len > 0 && !read_selected(&sample, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
can_select(const Sampler *sampler, const Column *column)
{
    g_autoptr(SqlTree) tree = sql_tree_new(sampler->scope->schema);
    const Relation *from = select_join_table(select_new(tree, NULL), JOIN_INNER, column->table, NULL);
    add_column(from, column);
    g_autoptr(CheckedSql) sql = admit(sampler, from->select, NULL);
    return sql != NULL && db_validate(sampler->pool, sql, sampler->deadline, NULL);
}

/* One column of a type or a name that the engine will not take must not cost the table its other columns. */
static void
read_other_columns(const Sampler *sampler, const Table *table, const GPtrArray *tallies)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    gboolean found_cause = FALSE;
    FOR_EACH (Tally, tally, tallies) {
        if (tally->was_sampled || !is_worth_reading(tally->column))
            continue;
        if (can_select(sampler, tally->column))
            g_ptr_array_add(others, tally);
        else
            found_cause = TRUE;
    }
    if (!found_cause)
        return;
    FOR_EACH (Tally, tally, others)
        tally->missed_some = FALSE;
    read_columns(sampler, table, others, NULL);
}

gboolean
sample_table(const Sampler *sampler, const Table *table, const GPtrArray *tallies, GError **error)
{
    GError *failure = NULL;
    if (read_columns(sampler, table, tallies, &failure))
        return TRUE;
    if (db_rejects_sql(failure))
        read_other_columns(sampler, table, tallies);
    g_propagate_error(error, failure);
    return FALSE;
}
