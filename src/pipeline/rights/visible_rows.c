#include "pipeline/rights/visible_rows.h"

#include "base/array.h"
#include "sql/scan/columns_read.h"
#include "sql/scan/text.h"
#include "sql/tree/embed.h"
#include "sql/tree/print.h"

#define MOST_LISTED_KEYS 500 /* up to here each key has a hash; above, one digest covers all */
#define MOST_KEYS 50000      /* only this many are read, and they stand for the rest */
#define HASH_DIGITS 10
#define NOTE_SECONDS 2.0
#define UNREAD_SET_MS 300000

/*
 * Returns NULL on failure, with `*verdict` set: ROWS_LOST if the engine rejects the SQL, since it always
 * will, and otherwise ROWS_UNCHECKED.
 */
static Rows *
run_unrestricted(const SourceView *view, DbPool *pool, const char *sql, gsize most_rows, RowsVerdict *verdict)
{
    *verdict = ROWS_UNCHECKED;
    SqlScope scope = source_view_unrestricted_scope(view);
    if (scope.schema == NULL)
        return NULL;
    DbLimits limits = db_limits(pool);
    limits.max_rows = most_rows;
    g_autoptr(GError) error = NULL;
    g_autoptr(CheckedSql) checked = guard_check(&scope, sql, &error);
    Rows *rows = checked != NULL ? db_query(pool, checked, limits, view->deadline, &error) : NULL;
    if (rows == NULL && db_rejects_sql(error))
        *verdict = ROWS_LOST;
    return rows;
}

/* A short hash of the rows from `first` up to, but not including, `end`. */
static char *
hash_rows(const Rows *rows, gsize first, gsize end)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (gsize row = first; row < end; row++) {
        for (guint column = 0; column < rows->column_count; column++) {
            const Cell *cell = rows_cell(rows, row, column);
            if (cell->text != NULL)
                g_checksum_update(checksum, (const guchar *)cell->text, cell->length);
            g_checksum_update(checksum, (const guchar *)(cell->text != NULL ? "\xfe" : "\xff"), 1);
        }
    }
    return g_strndup(g_checksum_get_string(checksum), HASH_DIGITS);
}

/* The query is stored and may later run under another login, so the table is named with its schema. */
static const Relation *
select_from(SqlTree *tree, const Table *table)
{
    Relation *from = select_join_table(select_new(tree, NULL), JOIN_INNER, table, NULL);
    relation_name_in_full(from);
    return from;
}

static void
add_sorted_item(Select *select, Expr *item)
{
    select_add_item(select, item, NULL);
    select_order_by(select, sql_sort_key(select->tree, item, FALSE, FALSE));
}

static void
set_keys_query(json_object *set, const char *member, const SourceView *view, const Table *table,
               const GPtrArray *columns, const char *filter)
{
    g_autoptr(SqlTree) tree = sql_tree_new(view->registry->schema);
    const Relation *from = select_from(tree, table);
    Select *select = from->select;
    select->distinct = TRUE;
    FOR_EACH (const Column, column, columns)
        add_sorted_item(select, sql_column(from, column->name));
    if (columns->len == 0)
        add_sorted_item(select, sql_integer(tree, 1));
    if (filter != NULL)
        select_where(select, sql_row_filter(tree, filter, view->user.name));
    g_autofree char *sql = select_print(select);
    json_set_string(set, member, sql);
}

/*
 * Stands in for a key set that could not be read. It passes checks for a few minutes only: long enough for a
 * page to show the answer that was just given.
 */
static json_object *
unread_set(void)
{
    json_object *set = json_object_new_object();
    json_set_int(set, "expires_at", store_now() + UNREAD_SET_MS);
    return set;
}

static json_object *
note_keys(const SourceView *view, const Table *table, const GPtrArray *columns, const char *filter)
{
    g_autoptr(json_object) set = json_object_new_object();
    set_keys_query(set, "visible", view, table, columns, filter);
    set_keys_query(set, "all", view, table, columns, NULL);

    /*
     * With no filter this is row security, where each visible row is a key. There are too many, so keep a
     * sample.
     */
    gboolean is_sample = filter == NULL;
    SourceView hurried = *view;
    hurried.deadline = deadline_within(view->deadline, NOTE_SECONDS);
    RowsVerdict failure;
    g_autoptr(Rows) rows =
        run_unrestricted(&hurried, source_pool(view->source), json_get_string(set, "visible"),
                         is_sample ? MOST_LISTED_KEYS : MOST_KEYS, &failure);
    if (rows == NULL)
        return unread_set();

    gboolean is_listed = rows->row_count <= MOST_LISTED_KEYS;
    g_autoptr(GString) hashes = g_string_new(NULL);
    for (gsize row = 0; row < (is_listed ? rows->row_count : 1); row++) {
        g_autofree char *hash = hash_rows(rows, row, is_listed ? row + 1 : rows->row_count);
        g_string_append(hashes, hash);
    }
    json_set_int(set, "count", (gint64)rows->row_count);
    json_set_string(set, is_listed ? "hashes" : "digest", hashes->str);
    return g_steal_pointer(&set);
}

static guint
count_lookups(const SourceView *view, const char *filter)
{
    return sql_count_lookups(view->registry->schema->dialect, filter, view->registry->scope.functions);
}

static gboolean
passes_on_filter(const Dialect *dialect, const Table *table, const Table *parent)
{
    return parent->row_filter != NULL && strlen(parent->row_filter) < strlen(table->row_filter) &&
           strstr(table->row_filter, parent->row_filter) != NULL &&
           sql_mentions(dialect, table->row_filter, parent->name);
}

/*
 * If the filter of `table` does nothing but follow foreign keys to filtered tables, returns those Tables;
 * otherwise NULL. Their key sets are recorded instead, being small, where this table's would list every
 * parent row.
 */
static GPtrArray *
filtered_parents(const SourceView *view, const Table *table)
{
    g_autoptr(GPtrArray) parents = g_ptr_array_new();
    guint lookups = 0;
    FOR_EACH (const ForeignKey, key, table->keys) {
        if (key->from != table || key->origin == KEY_TAUGHT ||
            !passes_on_filter(view->registry->schema->dialect, table, key->to))
            continue;
        lookups += 1 + count_lookups(view, key->to->row_filter);
        array_add_once(parents, key->to);
    }
    return lookups >= count_lookups(view, table->row_filter) ? g_steal_pointer(&parents) : NULL;
}

static void
note_filter(const SourceView *view, const Table *table, json_object *sets)
{
    if (count_lookups(view, table->row_filter) == 0)
        return;
    g_autoptr(GPtrArray) parents = filtered_parents(view, table);
    if (parents != NULL) {
        FOR_EACH (const Table, parent, parents)
            note_filter(view, parent, sets);
        return;
    }
    /* The filter may use columns that are hidden from the user. */
    const Schema *schema = source_view_unrestricted_scope(view).schema;
    const Table *whole = schema != NULL ? schema_find_table(schema, table->schema, table->name) : NULL;
    if (whole == NULL) {
        json_object_array_add(sets, unread_set());
        return;
    }
    g_autoptr(GPtrArray) columns = columns_read_by_filter(schema, table->row_filter, whole);
    json_object_array_add(sets, note_keys(view, whole, columns, table->row_filter));
}

void
visible_rows_note(const SourceView *view, const Table *table, json_object *sets)
{
    if (table->row_filter != NULL)
        note_filter(view, table, sets);
    if (table->may_have_row_security && table->primary_key->len > 0)
        json_object_array_add(sets, note_keys(view, table, table->primary_key, NULL));
}

/* Removes the rows' hashes from the set `missing`, and says whether it had any of them. */
static gboolean
cross_off(GHashTable *missing, const Rows *rows)
{
    gboolean found = FALSE;
    for (gsize row = 0; row < rows->row_count; row++) {
        g_autofree char *hash = hash_rows(rows, row, row + 1);
        found |= g_hash_table_remove(missing, hash);
    }
    return found;
}

static RowsVerdict
check_listed(const SourceView *view, json_object *set, const Rows *first_visible)
{
    g_autoptr(GHashTable) missing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *hashes = json_get_string(set, "hashes");
    for (gsize at = 0, end = strlen(hashes); at < end; at += HASH_DIGITS)
        g_hash_table_add(missing, g_strndup(hashes + at, HASH_DIGITS));
    cross_off(missing, first_visible);

    RowsVerdict failure;
    if (g_hash_table_size(missing) > 0 && first_visible->truncated) {
        g_autoptr(Rows) visible = run_unrestricted(view, source_pool(view->source),
                                                   json_get_string(set, "visible"), MOST_KEYS, &failure);
        if (visible == NULL)
            return failure;
        cross_off(missing, visible);
    }
    if (g_hash_table_size(missing) == 0)
        return ROWS_KEPT;

    /*
     * Some keys are no longer visible. If the source's own login still finds them, they were hidden and not
     * deleted.
     */
    const Source *whole = catalog_find_unrestricted(view->services->catalog, source_name(view->source), NULL);
    g_autoptr(Rows) all =
        run_unrestricted(view, source_pool(whole), json_get_string(set, "all"), MOST_KEYS, &failure);
    if (all == NULL)
        return failure;
    return all->truncated || cross_off(missing, all) ? ROWS_LOST : ROWS_KEPT;
}

RowsVerdict
visible_rows_check_set(const SourceView *view, json_object *set)
{
    if (json_get(set, "count") == NULL)
        return store_now() < json_get_int(set, "expires_at") ? ROWS_KEPT : ROWS_LOST;
    gsize count = (gsize)json_get_int(set, "count");
    if (count == 0)
        return ROWS_KEPT;
    RowsVerdict failure;
    g_autoptr(Rows) rows =
        run_unrestricted(view, source_pool(view->source), json_get_string(set, "visible"), count, &failure);
    if (rows == NULL)
        return failure;
    if (json_get(set, "hashes") != NULL)
        return check_listed(view, set, rows);
    /* New rows mostly have higher keys, and so leave the start of the list as it was. */
    g_autofree char *digest = hash_rows(rows, 0, rows->row_count);
    return g_strcmp0(digest, json_get_string(set, "digest")) == 0 ? ROWS_KEPT : ROWS_LOST;
}

RowsVerdict
visible_rows_check_filter(const SourceView *view, const Table *table, const char *old_filter)
{
    g_autoptr(SqlTree) tree = sql_tree_new(view->registry->schema);
    Select *select = select_from(tree, table)->select;
    Expr *one = sql_integer(tree, 1);
    select_add_item(select, one, NULL);
    if (old_filter != NULL)
        select_where(select, sql_row_filter(tree, old_filter, view->user.name));
    /* NOT would miss the rows for which the new filter is NULL. */
    Expr *is_dropped =
        sql_case(tree, sql_row_filter(tree, table->row_filter, view->user.name), sql_integer(tree, 0), one);
    select_where(select, sql_operator(tree, "=", is_dropped, one, NULL));
    g_autofree char *sql = select_print(select);

    RowsVerdict failure;
    g_autoptr(Rows) rows = run_unrestricted(view, source_pool(view->source), sql, 1, &failure);
    if (rows == NULL)
        return failure;
    return rows->row_count == 0 ? ROWS_KEPT : ROWS_LOST;
}
