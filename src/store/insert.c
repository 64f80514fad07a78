/* Inserts many rows with few statements. */
#include "store/store.h"

/* Enough to spare PostgreSQL most round trips. Only two sizes are used, so SQLite prepares few statements. */
#define ROWS_AT_ONCE 32

static char *
insert_sql(const char *table, const char *columns, gsize width, gsize rows)
{
    GString *sql = g_string_new(NULL);
    g_string_printf(sql, "INSERT INTO %s (%s) VALUES (", table, columns);
    for (gsize i = 0; i < width * rows; i++)
        g_string_append_printf(sql, "%s$%zu", i == 0 ? "" : i % width == 0 ? "), (" : ", ", i + 1);
    return g_string_free(g_string_append(sql, ") ON CONFLICT DO NOTHING"), FALSE);
}

/* Inserts as many groups of `rows` as are left in `values`, and moves past them. */
static gboolean
insert_groups(Store *store, const char *table, const char *columns, gsize rows, StoreArgs *values,
              GError **error)
{
    gsize width = 1;
    for (const char *at = columns; *at != '\0'; at++)
        width += *at == ',';
    gsize count = width * rows;
    g_autofree char *sql = values->count < count ? NULL : insert_sql(table, columns, width, rows);
    for (; values->count >= count; values->values += count, values->count -= count) {
        if (!store_execute(store, sql, (StoreArgs){ values->values, count }, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
store_insert_rows(Store *store, const char *table, const char *columns, StoreArgs values, GError **error)
{
    return insert_groups(store, table, columns, ROWS_AT_ONCE, &values, error) &&
           insert_groups(store, table, columns, 1, &values, error);
}
