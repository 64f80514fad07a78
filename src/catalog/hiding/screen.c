#include "catalog/hiding/screen.h"

#include "base/array.h"
#include "catalog/hiding/copies.h"
#include "catalog/hiding/credentials.h"
#include "catalog/hiding/evidence.h"
#include "catalog/hiding/hiding.h"
#include "db/mask.h"
#include "sql/tree/build.h"
#include "sql/tree/print.h"

#define SAMPLE_ROWS 300
#define SETTINGS_ROWS 5000 /* of a table of names and values, where one row is enough to hide the values */
#define MAX_CHARS 2000
#define MAX_BYTES (32 << 20)
#define COLUMNS_PER_QUERY 200
#define LONGEST_SETTING_NAME 100
#define LEAST_SECRET_LENGTH 4

static Regex setting_name =
    REGEX(AT_WORD("name|key|setting|option|param|parameter|property|attribute|variable|field|path|code") "$");
static Regex setting_value = REGEX(AT_WORD("value|val") "(?:_text|_string)?$");

void
screen_clear(Screen *screen)
{
    g_clear_pointer(&screen->found, g_ptr_array_unref);
    g_clear_pointer(&screen->credentials, g_ptr_array_unref);
    g_clear_pointer(&screen->secrets, g_hash_table_unref);
}

void
screen_add_found(Screen *screen, const Column *column)
{
    if (screen->found == NULL)
        screen->found = g_ptr_array_new();
    array_add_once(screen->found, column);
}

gboolean
screen_has_found(const Screen *screen, const Column *column)
{
    return screen->found != NULL && array_has(screen->found, column);
}

static gboolean
may_hold_text(const Column *column)
{
    return column->type == TYPE_TEXT || column->type == TYPE_JSON ||
           (column->type == TYPE_OTHER && !(column->roles & ROLE_VECTOR));
}

Rows *
screen_read(const Screen *screen, const SqlScope *scope, const GPtrArray *columns, gsize max_rows,
            Deadline deadline, GError **error)
{
    g_autoptr(SqlTree) tree = sql_tree_new(scope->schema);
    Select *select = select_new(tree, NULL);
    const Relation *from =
        select_join_table(select, JOIN_INNER, ((const Column *)columns->pdata[0])->table, NULL);
    FOR_EACH (const Column, column, columns) {
        Expr *value = sql_column(from, column->name);
        if (may_hold_text(column))
            value = sql_call(tree, "substr", sql_plain_text(from, column), sql_integer(tree, 1),
                             sql_integer(tree, MAX_CHARS), NULL);
        select_add_item(select, value, NULL);
    }
    select_limit(select, max_rows, 0);
    g_autofree char *text = select_print(select);
    g_autoptr(CheckedSql) sql = guard_check(scope, text, error);
    DbLimits limits = { max_rows, MAX_BYTES, MAX(deadline_seconds_left(deadline), 0.001) };
    return sql != NULL ? db_query(screen->pool, sql, limits, deadline, error) : NULL;
}

/* Whether a row is like ("smtp_password", "Tr0ub4dor"). The two are indexes of columns. */
static gboolean
has_secret_setting(const Rows *rows, guint name_at, guint value_at)
{
    for (gsize row = 0; row < rows->row_count; row++) {
        const Cell *name = rows_cell(rows, row, name_at);
        const Cell *value = rows_cell(rows, row, value_at);
        if (name->text == NULL || name->length > LONGEST_SETTING_NAME || value->length < LEAST_SECRET_LENGTH)
            continue;
        gboolean may_be_secret =
            g_str_equal(value->text, CREDENTIAL_MASK) ||
            (value_may_be_secret(value->text, value->length) && !setting_is_named_as_credential(value->text));
        if (may_be_secret && setting_is_named_as_credential(name->text))
            return TRUE;
    }
    return FALSE;
}

static gboolean
holds_credentials(const Screen *screen, const GPtrArray *columns, const Rows *rows, guint at)
{
    const Column *column = columns->pdata[at];
    CredentialEvidence evidence = { 0 };
    for (gsize row = 0; row < rows->row_count; row++)
        credential_evidence_add(&evidence, rows_cell(rows, row, at));
    /* A token that is not set in any row so far has shown nothing in its favour. */
    if (evidence.values == 0)
        return rows->row_count > 0 && column_is_named_ambiguously(column);
    if (column_holds_credentials(screen->scope->schema, column, evidence))
        return TRUE;
    if (!name_fits(&setting_value, column->name))
        return FALSE;
    for (guint i = 0; i < columns->len; i++) {
        if (name_fits(&setting_name, ((const Column *)columns->pdata[i])->name) &&
            has_secret_setting(rows, i, at))
            return TRUE;
    }
    return FALSE;
}

/* `originals` are those of copies_possible_in(). */
static gboolean
screen_columns(Screen *screen, const GPtrArray *columns, const GPtrArray *originals, Deadline deadline,
               gboolean *had_rows, GError **error)
{
    const Table *table = ((const Column *)columns->pdata[0])->table;
    gboolean lists_settings =
        table_has_column(table, &setting_value) && table_has_column(table, &setting_name);
    g_autoptr(Rows) rows = screen_read(screen, screen->scope, columns,
                                       lists_settings ? SETTINGS_ROWS : SAMPLE_ROWS, deadline, error);
    if (rows == NULL)
        return FALSE;
    *had_rows = rows->row_count > 0;
    if (*had_rows && !copies_read_originals(screen, originals, deadline, error))
        return FALSE;
    for (guint i = 0; *had_rows && i < columns->len; i++) {
        if (holds_credentials(screen, columns, rows, i) || copies_are_in(screen, originals, rows, i))
            screen_add_found(screen, columns->pdata[i]);
    }
    return TRUE;
}

static gboolean
may_copy_type(const GPtrArray *originals, ValueType type)
{
    FOR_EACH (const Column, original, originals) {
        if (original->type == type)
            return TRUE;
    }
    return FALSE;
}

gboolean
screen_table(Screen *screen, const Table *table, Deadline deadline, gboolean *had_rows, GError **error)
{
    g_autoptr(GPtrArray) originals = copies_possible_in(screen, table);
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    /* A table with nothing to look at needs no second look either. */
    *had_rows = TRUE;
    FOR_EACH (Column, column, table->columns) {
        if ((may_hold_text(column) || may_copy_type(originals, column->type)) &&
            !hiding_shows_column(screen->settings, column))
            g_ptr_array_add(columns, column);
        if (columns->len < COLUMNS_PER_QUERY)
            continue;
        if (!screen_columns(screen, columns, originals, deadline, had_rows, error))
            return FALSE;
        g_ptr_array_set_size(columns, 0);
    }
    return columns->len == 0 || screen_columns(screen, columns, originals, deadline, had_rows, error);
}
