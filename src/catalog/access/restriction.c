#include "catalog/access/restriction.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/filter.h"
#include "sql/row_filter.h"

static void
hide(Restriction *restriction, gpointer part, char *name)
{
    g_hash_table_add(restriction->removed, part);
    g_ptr_array_add(restriction->hidden, name);
}

/* "a.b" may be a schema's table or a table's column. It hides whatever it could mean. */
static void
apply_hide_entry(Restriction *restriction, const char *entry, Misfits *misfits)
{
    const char *dot = strrchr(entry, '.');
    g_autofree char *owner = dot != NULL ? g_strndup(entry, dot - entry) : NULL;
    guint before = restriction->hidden->len;
    const Table *named = NULL;
    FOR_EACH (Table, table, restriction->described->tables) {
        if (table_matches(table, entry))
            hide(restriction, table, table->name);
        if (owner == NULL || !table_matches(table, owner))
            continue;
        named = table;
        FOR_EACH (Column, column, table->columns) {
            if (name_matches(column->name, dot + 1))
                hide(restriction, column, column->name);
        }
    }
    if (restriction->hidden->len > before)
        return;
    guint line = restriction->access->head.line;
    if (named != NULL)
        misfit_no_column(misfits, line, named, dot + 1);
    else
        misfit_no_table(misfits, line, restriction->described, owner != NULL ? owner : entry);
}

static void
check_row_rule(const Schema *described, const RowRule *rule, Misfits *misfits)
{
    gboolean matches = FALSE;
    FOR_EACH (const Table, table, described->tables)
        matches = matches || table_matches(table, rule->table);
    if (!matches)
        misfit_no_table(misfits, rule->line, described, rule->table);
    if (strcasestr(rule->condition, "':user'") != NULL)
        misfit_add(misfits, rule->line, "write :user without quotes: in them it is not the user's name");
}

static gboolean
has_rule(const Restriction *restriction, const Table *table)
{
    gboolean found = g_hash_table_contains(restriction->removed, table);
    FOR_EACH (const Column, column, table->columns)
        found = found || g_hash_table_contains(restriction->removed, column);
    FOR_EACH (const RowRule, rule, restriction->access->rows)
        found = found || table_matches(table, rule->table);
    return found;
}

/* What hides may reach into every schema, but what allows must not. */
gboolean
restriction_allows(const Schema *described, const char *entry, const Table *table)
{
    return table_matches(table, entry) &&
           (strchr(entry, '.') != NULL || schema_find_table(described, NULL, table->name) == table);
}

static gboolean
is_allowed(const Restriction *restriction, const Table *table)
{
    for (GStrv entry = restriction->access->views; *entry != NULL; entry++) {
        if (restriction_allows(restriction->described, *entry, table))
            return TRUE;
    }
    return FALSE;
}

/* What a view reads is not looked into: it may call a function, and that may read anything. */
static void
bar_views(Restriction *restriction)
{
    guint ruled_kin = 0;
    FOR_EACH (const Table, table, restriction->described->tables)
        ruled_kin += table->overlap == OVERLAP_KIN && has_rule(restriction, table);

    FOR_EACH (Table, table, restriction->described->tables) {
        gboolean may_show_another =
            table->overlap == OVERLAP_ANY ||
            (table->overlap == OVERLAP_KIN && ruled_kin > (has_rule(restriction, table) ? 1 : 0));
        if (may_show_another && !is_allowed(restriction, table) &&
            g_hash_table_add(restriction->removed, table))
            g_ptr_array_add(restriction->barred, table);
    }
}

/* Unlike schema_same_table(), it does not mind which of the two a bare name reaches. */
static Table *
counterpart(const Schema *schema, const Table *table)
{
    Table *same = schema_find_table(schema, table->schema, table->name);
    return same != NULL && g_str_equal(same->schema, table->schema) && g_str_equal(same->name, table->name)
               ? same
               : NULL;
}

static void
remove_unreadable(Restriction *restriction, Misfits *misfits)
{
    gboolean reads_any = FALSE;
    FOR_EACH (Table, table, restriction->described->tables) {
        const Table *readable = counterpart(restriction->own, table);
        reads_any = reads_any || readable != NULL;
        if (readable == NULL)
            g_hash_table_add(restriction->removed, table);
        FOR_EACH (Column, column, table->columns) {
            if (table_same_column(readable, column) == NULL)
                g_hash_table_add(restriction->removed, column);
        }
    }
    if (!reads_any)
        misfit_add(misfits, restriction->access->head.line,
                   "the role's login can read none of the source's tables; look at its grants");
}

Restriction *
restriction_new(const AccessSettings *access, const Schema *described, const Schema *own, Misfits *misfits)
{
    Restriction *restriction = g_new(Restriction, 1);
    *restriction = (Restriction){
        access, described, own, g_ptr_array_new(), g_ptr_array_new(), g_hash_table_new(NULL, NULL)
    };
    for (GStrv entry = access->hide; *entry != NULL; entry++)
        apply_hide_entry(restriction, *entry, misfits);
    FOR_EACH (const RowRule, rule, access->rows)
        check_row_rule(described, rule, misfits);
    if (access->hide[0] != NULL || access->rows->len > 0)
        bar_views(restriction);
    if (own != NULL)
        remove_unreadable(restriction, misfits);
    return restriction;
}

void
restriction_free(Restriction *restriction)
{
    g_hash_table_unref(restriction->removed);
    g_ptr_array_unref(restriction->barred);
    g_ptr_array_unref(restriction->hidden);
    g_free(restriction);
}

/* Within CASE, a filter that closes its parenthesis to go on with the query is a syntax error. */
static char *
probe_for(SqlDialect dialect, const Table *table, const RowRule *rule)
{
    GString *sql = g_string_new("SELECT 1 FROM ");
    sql_append_table_in_full(sql, dialect, table);
    g_autofree char *enclosed = g_strdup_printf("CASE WHEN (%s\n) THEN 1 END = 1", rule->condition);
    row_filter_append(sql, dialect, enclosed, NULL);
    return g_string_free(sql, FALSE);
}

static gboolean
try_filter(const SqlScope *scope, DbPool *pool, const char *probe, Deadline deadline, GError **error)
{
    g_autoptr(CheckedSql) sql = guard_check(scope, probe, error);
    return sql != NULL && db_validate(pool, sql, deadline, error);
}

gboolean
restriction_try_filters(const Restriction *restriction, GStrv functions, DbPool *pool, Deadline deadline,
                        Misfits *misfits, GError **error)
{
    const SqlScope scope = { restriction->own != NULL ? restriction->own : restriction->described,
                             functions };
    FOR_EACH (const RowRule, rule, restriction->access->rows) {
        FOR_EACH (const Table, table, restriction->described->tables) {
            if (g_hash_table_contains(restriction->removed, table) || !table_matches(table, rule->table))
                continue;
            g_autofree char *probe = probe_for(scope.schema->dialect, table, rule);
            g_autoptr(GError) failure = NULL;
            if (try_filter(&scope, pool, probe, deadline, &failure))
                continue;
            if (!error_blames_query(failure) || error_is(failure, ERROR_SQL_TIMEOUT)) {
                g_propagate_error(error, g_steal_pointer(&failure));
                return FALSE;
            }
            g_autofree char *reason = text_squeeze(failure->message);
            misfit_add(misfits, rule->line, "the filter on %s does not run: %s", table->display, reason);
        }
    }
    return TRUE;
}

static void
add_filter(Table *table, const char *condition)
{
    g_autofree char *before = table->row_filter;
    table->row_filter =
        before != NULL ? g_strdup_printf("(%s\n) AND (%s\n)", before, condition) : g_strdup(condition);
    table->restricted = TRUE;
}

void
restriction_apply(const Restriction *restriction, Schema *schema)
{
    FOR_EACH (Table, table, schema->tables) {
        FOR_EACH (const RowRule, rule, restriction->access->rows) {
            if (table_matches(table, rule->table))
                add_filter(table, rule->condition);
        }
        if (restriction->own != NULL) {
            table->may_have_row_security = TRUE;
            /* Where this login's search path leads elsewhere, the guard must write the name in full. */
            table->restricted |= !table->needs_schema && counterpart(restriction->own, table)->needs_schema;
        }
        if (table_hides_rows(table))
            table->row_estimate = -1;
    }
}
