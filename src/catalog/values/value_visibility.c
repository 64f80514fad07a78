#include "catalog/values/value_visibility.h"

#include <pthread.h>

#include "sql/tree/build.h"
#include "sql/tree/print.h"

#define LOOK_SECONDS 2.0
/* Results are kept at least this long, because one question looks the same value up several times. */
#define LEAST_MEMORY_SECONDS 1.0

typedef enum { NOT_ASKED, SEEN, UNSEEN, FAILED } Sighting;

struct ValueVisibility {
    DbPool *pool;
    SqlScope scope;
    gint64 memory; /* in microseconds */
    const _Atomic gint64 *changed_at;

    pthread_mutex_t lock;
    GHashTable *sightings; /* of each value; and FAILED for a Column, so that a slow one is waited for once */
    gint64 since;
};

ValueVisibility *
value_visibility_new(DbPool *pool, SqlScope scope, double seconds, const _Atomic gint64 *changed_at)
{
    ValueVisibility *visibility = g_new(ValueVisibility, 1);
    *visibility =
        (ValueVisibility){ pool, scope, (gint64)(MAX(seconds, LEAST_MEMORY_SECONDS) * G_TIME_SPAN_SECOND),
                           changed_at, .sightings = g_hash_table_new(NULL, NULL) };
    pthread_mutex_init(&visibility->lock, NULL);
    return visibility;
}

void
value_visibility_free(ValueVisibility *visibility)
{
    pthread_mutex_destroy(&visibility->lock);
    g_hash_table_unref(visibility->sightings);
    g_free(visibility);
}

static char *
query_for(const Schema *schema, const Column *column, const char *value)
{
    g_autoptr(SqlTree) tree = sql_tree_new(schema);
    Select *select = select_new(tree, NULL);
    const Relation *from = select_join_table(select, JOIN_INNER, column->table, NULL);
    Expr *text = sql_plain_text(from, column);
    select_add_item(select, text, NULL);
    select_where(select, sql_operator(tree, "=", text, sql_string(tree, value), NULL));
    select_limit(select, 1, 0);
    return select_print(select);
}

/* A collation may take a hidden row's spelling for a visible one's, so the bytes are compared here. */
static Sighting
look(const ValueVisibility *visibility, const Column *column, const char *value)
{
    g_autofree char *text = query_for(visibility->scope.schema, column, value);
    g_autoptr(CheckedSql) sql = guard_check(&visibility->scope, text, NULL);
    Deadline deadline = deadline_within(DEADLINE_NONE, LOOK_SECONDS);
    g_autoptr(Rows) rows =
        sql != NULL ? db_query(visibility->pool, sql, db_limits(visibility->pool), deadline, NULL) : NULL;
    if (rows == NULL)
        return FAILED;
    return rows->row_count > 0 && g_strcmp0(rows_cell(rows, 0, 0)->text, value) == 0 ? SEEN : UNSEEN;
}

static Sighting
recall(ValueVisibility *visibility, const Column *column, const char *value)
{
    pthread_mutex_lock(&visibility->lock);
    gint64 now = g_get_monotonic_time();
    if (now > visibility->since + visibility->memory || *visibility->changed_at >= visibility->since) {
        g_hash_table_remove_all(visibility->sightings);
        visibility->since = now;
    }
    Sighting sighting = GPOINTER_TO_INT(g_hash_table_lookup(visibility->sightings, value));
    if (sighting == NOT_ASKED)
        sighting = GPOINTER_TO_INT(g_hash_table_lookup(visibility->sightings, column));
    pthread_mutex_unlock(&visibility->lock);
    return sighting;
}

gboolean
value_is_visible(ValueVisibility *visibility, const Column *column, const char *value)
{
    Sighting sighting = recall(visibility, column, value);
    if (sighting != NOT_ASKED)
        return sighting == SEEN;

    sighting = look(visibility, column, value);
    pthread_mutex_lock(&visibility->lock);
    g_hash_table_insert(visibility->sightings, sighting == FAILED ? (gpointer)column : (gpointer)value,
                        GINT_TO_POINTER(sighting));
    pthread_mutex_unlock(&visibility->lock);
    return sighting == SEEN;
}
