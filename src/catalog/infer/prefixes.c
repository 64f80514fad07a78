#include "base/array.h"
#include "catalog/infer/infer.h"

#define LEAST_PREFIX 2
#define LONGEST_TABLE_PREFIX 4

/* How much of the first `length` bytes of `a` also starts `b`. It stops at a character that is not ASCII. */
static gsize
shared_length(const char *a, const char *b, gsize length)
{
    gsize shared = 0;
    while (shared < length && a[shared] != '\0' && a[shared] == b[shared] && (guchar)a[shared] < 0x80)
        shared++;
    return shared;
}

gsize
infer_table_prefix(const Schema *schema)
{
    gsize length = schema->tables->len >= INFER_LEAST_SHARING ? G_MAXSIZE : 0;
    FOR_EACH (Table, table, schema->tables)
        length = shared_length(((const Table *)schema->tables->pdata[0])->name, table->name, length);
    return length >= LEAST_PREFIX && length <= LONGEST_TABLE_PREFIX ? length : 0;
}

gsize
infer_column_prefix(const Table *table, guint least_columns)
{
    gsize length = table->columns->len >= least_columns ? G_MAXSIZE : 0;
    FOR_EACH (Column, column, table->columns)
        length = shared_length(((const Column *)table->columns->pdata[0])->name, column->name, length);
    return length >= LEAST_PREFIX ? length : 0;
}

gboolean
infer_columns_are_prefixed(const Schema *schema)
{
    guint with = 0;
    guint without = 0;
    FOR_EACH (const Table, table, schema->tables) {
        if (infer_column_prefix(table, INFER_LEAST_SHARING) > 0)
            with++;
        else if (table->columns->len >= INFER_LEAST_SHARING)
            without++;
    }
    return with >= 2 && with >= 3 * without;
}
