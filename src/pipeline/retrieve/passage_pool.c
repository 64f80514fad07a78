#include "pipeline/retrieve/passage_pool.h"

#include "base/array.h"
#include "catalog/passages/corpus.h"
#include "sql/tree/embed.h"
#include "sql/tree/print.h"

PassagePool *
pool_new(const Table *table, gboolean keyed)
{
    PassagePool *pool = g_new0(PassagePool, 1);
    pool->table = table;
    dictionary_init(&pool->texts);
    pool->passages = g_array_new(FALSE, FALSE, sizeof(Passage));
    if (keyed) {
        g_autofree ResultColumn *columns = g_new(ResultColumn, table->primary_key->len);
        for (guint i = 0; i < table->primary_key->len; i++) {
            const Column *column = table->primary_key->pdata[i];
            columns[i] = (ResultColumn){ column->name, column->type };
        }
        pool->keys = rows_new(columns, table->primary_key->len);
    }
    return pool;
}

void
pool_free(PassagePool *pool)
{
    g_clear_pointer(&pool->keys, rows_free);
    g_array_unref(pool->passages);
    dictionary_clear(&pool->texts);
    g_free(pool);
}

void
pool_empty(PassagePool *pool)
{
    g_autoptr(PassagePool) other = pool_new(pool->table, pool->keys != NULL);
    PassagePool full = *pool;
    *pool = *other;
    *other = full;
}

typedef struct {
    PassagePool *pool;
    const FilteredRows *filtered;
    GPtrArray *texts; /* Column */
    Cell *key;        /* room for one */
    Dictionary seen;  /* keys: a join may repeat a row */
} Intake;

static Intake
intake_begin(PassagePool *pool, const FilteredRows *filtered)
{
    Intake intake = { pool, filtered, corpus_text_columns(pool->table, filtered->schema->dialect),
                      g_new(Cell, pool->table->primary_key->len) };
    dictionary_init(&intake.seen);
    return intake;
}

static void
intake_clear(Intake *intake)
{
    dictionary_clear(&intake->seen);
    g_ptr_array_unref(intake->texts);
    g_free(intake->key);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Intake, intake_clear)

static void
add_text(PassagePool *pool, const Column *column, const char *text)
{
    g_autoptr(GPtrArray) pieces = corpus_split(text);
    FOR_EACH (const char, piece, pieces) {
        guint32 number = dictionary_add(&pool->texts, piece, strlen(piece));
        Passage first = { column, pool->rows, pool->rows, 1 };
        if (number == pool->passages->len)
            g_array_append_val(pool->passages, first);
        Passage *passage = &g_array_index(pool->passages, Passage, number);
        passage->rows += passage->last_row != pool->rows;
        passage->last_row = pool->rows;
    }
}

/* Fills `intake->key`, and says whether it is new. */
static gboolean
read_key(Intake *intake, const Cell *cells)
{
    const GPtrArray *key = intake->pool->table->primary_key;
    g_autoptr(GString) whole = g_string_new(NULL);
    for (guint i = 0; i < key->len; i++) {
        intake->key[i] = cells[filtered_rows_place(intake->filtered, key->pdata[i])];
        cell_append_json(&intake->key[i], g_string_append_c(whole, ','));
    }
    guint32 before = intake->seen.count;
    return dictionary_add(&intake->seen, whole->str, whole->len) == before;
}

static gboolean
take_row(gpointer data, const Cell *cells)
{
    Intake *intake = data;
    PassagePool *pool = intake->pool;
    if (pool->keys != NULL && !read_key(intake, cells))
        return TRUE;
    pool->overflowed = pool->rows == POOL_MAX_ROWS || pool->texts.starts[pool->texts.count] > POOL_MAX_BYTES;
    if (pool->overflowed)
        return FALSE;

    if (pool->keys != NULL)
        rows_add(pool->keys, intake->key);
    FOR_EACH (const Column, column, intake->texts) {
        int place = filtered_rows_place(intake->filtered, column);
        if (place >= 0)
            add_text(pool, column, cells[place].text);
    }
    pool->rows++;
    return TRUE;
}

/* A star may have come to mean other columns since the filter first ran. */
typedef struct {
    Intake *intake;
    gboolean as_expected;
} PassageStream;

static void
check_columns(gpointer data, G_GNUC_UNUSED const ResultColumn *columns, guint count)
{
    PassageStream *stream = data;
    stream->as_expected = count == stream->intake->filtered->columns->len;
}

static gboolean
take_streamed_row(gpointer data, const Cell *cells)
{
    PassageStream *stream = data;
    return stream->as_expected && take_row(stream->intake, cells);
}

gboolean
pool_read(PassagePool *pool, const Run *run, const FilteredRows *filtered, GError **error)
{
    g_autoptr(CheckedSql) sql = guard_check(&run->registry->scope, filtered->sql, error);
    g_auto(Intake) intake = intake_begin(pool, filtered);
    PassageStream stream = { &intake, TRUE };
    const RowSink sink = { check_columns, take_streamed_row, &stream };
    DbPool *database = source_pool(run->source);
    if (sql == NULL ||
        !db_stream(database, sql, db_limits(database), run->question_asked->deadline, &sink, error))
        return FALSE;
    return stream.as_expected || fail_with(error, ERROR_SQL, "the table changed while it was being read");
}

void
pool_add_rows(PassagePool *pool, const FilteredRows *filtered, const Rows *rows)
{
    g_auto(Intake) intake = intake_begin(pool, filtered);
    for (gsize row = 0; row < rows->row_count && take_row(&intake, rows_cell(rows, row, 0));)
        row++;
}

static Expr *
equals_cell(SqlTree *tree, Expr *column, const Cell *cell)
{
    if (cell->text == NULL)
        return sql_is_null(tree, column, FALSE);
    Expr *value = cell->type == TYPE_BYTES           ? sql_bytes(tree, cell->text + strlen("\\x"))
                  : value_type_is_number(cell->type) ? sql_number(tree, cell->text)
                                                     : NULL;
    if (value == NULL && (cell->type == TYPE_DATE || cell->type == TYPE_TIMESTAMP))
        value = sql_typed_string(tree, cell->text, value_type_name(cell->type));
    return sql_operator(tree, "=", column, value != NULL ? value : sql_string(tree, cell->text), NULL);
}

static void
describe_row(const PassagePool *pool, guint32 row, const Schema *schema, json_object *entry)
{
    json_object *key = json_add_object(entry, "key");
    g_autoptr(SqlTree) tree = sql_tree_new(schema);
    Select *select = select_new(tree, NULL);
    const Relation *from = select_join_table(select, JOIN_INNER, pool->table, NULL);
    select_add_item(select, sql_star(tree), NULL);
    for (guint i = 0; i < pool->keys->column_count; i++) {
        const Cell *cell = rows_cell(pool->keys, row, i);
        const char *name = pool->keys->columns[i].name;
        GString *value = g_string_new(NULL);
        cell_append_json(cell, value);
        json_set(key, name, json_new_raw(g_string_free(value, FALSE)));
        select_where(select, equals_cell(tree, sql_column(from, name), cell));
    }
    g_autofree char *sql = select_print(select);
    json_set_string(entry, "row_sql", sql);
}

void
pool_describe(const PassagePool *pool, guint32 number, const Schema *schema, json_object *entry)
{
    const Passage *passage = pool_passage(pool, number);
    json_set_string(entry, "text", dictionary_text(&pool->texts, number));
    json_set_string(entry, "table", pool->table->display);
    json_set_string(entry, "column", passage->column->name);
    json_set_string(entry, "key", NULL);
    json_set_string(entry, "row_sql", NULL);
    if (pool->keys != NULL)
        describe_row(pool, passage->row, schema, entry);
    json_set_int(entry, "rows", passage->rows);
    json_set_bool(entry, "cited", FALSE);
}
