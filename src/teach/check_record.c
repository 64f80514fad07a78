/* What the engine and the rows say of one record. */
#include "base/array.h"
#include "base/format.h"
#include "base/text.h"
#include "catalog/taught/column_lessons.h"
#include "catalog/taught/unstored.h"
#include "catalog/terms.h"
#include "knowledge/record_names.h"
#include "semantic/measure.h"
#include "semantic/paths.h"
#include "semantic/terms.h"
#include "sql/tree/build.h"
#include "sql/tree/print.h"
#include "teach/check.h"
#include "teach/preview.h"
#include "teach/rehearsal.h"

#define ROW_SECONDS 6 /* for all that one record's check reads */
#define UNSEEN_REPEATS "there was no time to see whether each %s is in only one row, as it must be"

/* Each step fails with an error that blames the query or the request if the record does not fit. */
typedef struct {
    Source *source;
    Registry *registry;
    QueryContext *context;
    const Record *record;
    Deadline deadline;
    Deadline row_deadline;
    GPtrArray *warnings; /* NULL if no rows are to be read */
} RecordCheck;

static void
warn(const RecordCheck *check, char *sentence)
{
    if (check->warnings != NULL && sentence != NULL)
        g_ptr_array_add(check->warnings, sentence);
    else
        g_free(sentence);
}

static gboolean
validate(const RecordCheck *check, const char *text, GError **error)
{
    g_autoptr(CheckedSql) sql = guard_check(&check->registry->scope, text, error);
    return sql != NULL && db_validate(source_pool(check->source), sql, check->deadline, error);
}

static gboolean
check_sql(const RecordCheck *check, const char *sql, GError **error)
{
    if (!validate(check, sql, error))
        return FALSE;
    if (check->warnings != NULL)
        unstored_values_in(check->source, check->registry, sql, check->row_deadline, check->warnings);
    return TRUE;
}

static gboolean
check_first_preview(const RecordCheck *check, GError **error)
{
    List previews;
    return record_previews(check->context, check->record, &previews, error) &&
           (previews.len == 0 || validate(check, ((const Preview *)previews.pdata[0])->sql, error));
}

/* Before the source is indexed, text may yet turn out to hold dates. */
static gboolean
check_holds_dates(const RecordCheck *check, const Column *column, GError **error)
{
    if (profile_of(check->registry, column)->dates != DATES_NONE ||
        (check->registry->values == NULL && column->type == TYPE_TEXT))
        return TRUE;
    return fail_with(error, ERROR_BAD_REQUEST, "%s.%s holds no dates; if it does, say how in its description",
                     column->table->display, column->name);
}

static gboolean
check_time(const RecordCheck *check, const Term *term, const Formula *formula, GError **error)
{
    if (term->kind != TERM_METRIC)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "only a measure, such as a sum or a count, can have a time");
    List tables = formula != NULL ? measure_tables(check->context, formula) : (List){ 0 };
    FOR_EACH (const Table, table, &tables) {
        if (!path_leads_to_one(check->context, table, term->time->table))
            return fail_with(error, ERROR_BAD_REQUEST, "no key leads from a row of %s to one %s.%s",
                             table->display, term->time->table->display, term->time->name);
    }
    return check_holds_dates(check, term->time, error);
}

static gboolean
check_term(const RecordCheck *check, GError **error)
{
    const Term *term = record_term(check->registry, check->record);
    if (term == NULL ||
        (term->sql == NULL && (term->meaning == NULL || record_text(check->record, "sql") != NULL)))
        return fail_with(error, ERROR_BAD_REQUEST, "give it SQL, or say in words what it means");
    const Formula *formula = term_formula(check->registry, term);
    g_autofree char *probe = term->sql != NULL ? term_probe(term, check->registry->schema->dialect) : NULL;
    if ((probe != NULL && !check_sql(check, probe, error)) ||
        (term->time != NULL && !check_time(check, term, formula, error)))
        return FALSE;
    g_autoptr(GError) failure = NULL;
    List previews;
    if (probe != NULL && formula == NULL)
        warn(check,
             g_strdup(
                 "only a model can use it: Rowsay itself takes a condition, a value, or arithmetic on sums, "
                 "counts, averages, minimums and maximums, of tables that keys join"));
    else if (!record_previews(check->context, check->record, &previews, &failure))
        warn(check, g_strdup_printf("it cannot be worked out yet: %s", failure->message));
    return TRUE;
}

/* Whether a query gives a row; or -1 if that cannot be told in time. */
static int
finds_row(const RecordCheck *check, Select *select)
{
    select_add_item(select, sql_integer(select->tree, 1), NULL);
    select_limit(select, 1, 0);
    g_autofree char *sql = select_print(select);
    g_autoptr(Rows) rows = source_probe(check->source, check->registry, sql, check->row_deadline, NULL);
    return rows != NULL ? rows->row_count > 0 : -1;
}

/* Of columns of one table. */
static int
values_repeat(const RecordCheck *check, const GPtrArray *columns)
{
    g_autoptr(SqlTree) tree = sql_tree_new(check->registry->schema);
    Select *select = select_new(tree, NULL);
    const Relation *table =
        select_join_table(select, JOIN_INNER, ((const Column *)columns->pdata[0])->table, NULL);
    FOR_EACH (const Column, column, columns) {
        select_where(select, sql_is_null(tree, sql_column(table, column->name), TRUE));
        select_group_by(select, sql_column(table, column->name));
    }
    select_having(select, sql_operator(tree, ">", sql_call(tree, "count", sql_star(tree), NULL),
                                       sql_integer(tree, 1), NULL));
    return finds_row(check, select);
}

static int
target_repeats(const RecordCheck *check, const ForeignKey *key)
{
    gboolean covers_primary_key = key->to->primary_key->len > 0;
    FOR_EACH (const Column, column, key->to->primary_key)
        covers_primary_key = covers_primary_key && array_has(key->to_columns, column);
    if (covers_primary_key || ((const Column *)key->to_columns->pdata[0])->unique)
        return FALSE;
    return values_repeat(check, key->to_columns);
}

static int
rows_match(const RecordCheck *check, const ForeignKey *key)
{
    g_autoptr(SqlTree) tree = sql_tree_new(check->registry->schema);
    Select *select = select_new(tree, NULL);
    const Relation *from = select_join_table(select, JOIN_INNER, key->from, NULL);
    Relation *to = select_join_table(select, JOIN_INNER, key->to, "referenced");
    for (guint i = 0; i < key->from_columns->len; i++) {
        Expr *equal =
            sql_operator(tree, "=", sql_column(from, ((const Column *)key->from_columns->pdata[i])->name),
                         sql_column(to, ((const Column *)key->to_columns->pdata[i])->name), NULL);
        to->on = sql_and(tree, to->on, equal);
    }
    return finds_row(check, select);
}

static gboolean
check_key(const RecordCheck *check, GError **error)
{
    const ForeignKey *key = record_key(check->registry, check->record);
    const char *target = record_text(check->record, "references");
    if (key == NULL || key->origin == KEY_DECLARED)
        return TRUE;
    if (!check_first_preview(check, error))
        return FALSE;
    int repeats = check->warnings != NULL ? target_repeats(check, key) : FALSE;
    if (repeats > 0)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "several rows have the same %s, so a join would count rows twice; is the key the "
                         "other way round?",
                         target);
    if (repeats < 0)
        warn(check, g_strdup_printf(UNSEEN_REPEATS, target));
    if (check->warnings != NULL && rows_match(check, key) == 0)
        warn(check, g_strdup_printf("no row's value is among those of %s", target));
    return TRUE;
}

static gboolean
check_primary_key(const RecordCheck *check, const Column *column, GError **error)
{
    const GPtrArray *key = column->table->primary_key;
    if (!array_has(key, column)) {
        warn(
            check,
            g_strdup(
                "it is not used as a primary key: the database declares another, or a part of it is hidden"));
        return TRUE;
    }
    g_autofree char *name = columns_full_name(key);
    int repeats = values_repeat(check, key);
    if (repeats < 0)
        warn(check, g_strdup_printf(UNSEEN_REPEATS, name));
    return repeats <= 0 ||
           fail_with(
               error, ERROR_BAD_REQUEST,
               "several rows have the same %s, so it is no primary key; if that has more columns, import "
               "them together as Markdown",
               name);
}

static gboolean
check_required(const RecordCheck *check, const Column *column, GError **error)
{
    g_autoptr(SqlTree) tree = sql_tree_new(check->registry->schema);
    Select *select = select_new(tree, NULL);
    const Relation *table = select_join_table(select, JOIN_INNER, column->table, NULL);
    select_where(select, sql_is_null(tree, sql_column(table, column->name), FALSE));
    int lacks = finds_row(check, select);
    if (lacks < 0)
        warn(check, g_strdup("there was no time to see whether every row has a value"));
    return lacks <= 0 || fail_with(error, ERROR_BAD_REQUEST, "some rows have no %s, so it is not required",
                                   check->record->subject);
}

static gboolean
check_column(const RecordCheck *check, GError **error)
{
    json_object *fields = check->record->fields;
    const Column *column = record_find_column(check->registry->schema, check->record->subject, NULL, 0);
    if (json_get_bool(fields, "timestamp") && !check_holds_dates(check, column, error))
        return FALSE;
    return check->warnings == NULL ||
           ((!json_get_bool(fields, "primary_key") || check_primary_key(check, column, error)) &&
            (!json_get_bool(fields, "required") || check_required(check, column, error)));
}

static gboolean
check_values(const RecordCheck *check, GError **error)
{
    const Record *record = check->record;
    const Column *column = record_find_column(check->registry->schema, record->subject, NULL, 0);
    const Profile *profile = profile_of(check->registry, column);
    g_autoptr(GPtrArray) values = record_stored_values(record);
    if (values->len == 0 && profile->type != TYPE_BOOLEAN && !column->nullable && profile->missing == NULL)
        return fail_with(error, ERROR_BAD_REQUEST, "every row has a value in %s: say which values you mean",
                         record->subject);
    if (values->len > 1 && profile->type == TYPE_BOOLEAN && record->kind == RECORD_DEFAULT_FILTER)
        return fail_with(error, ERROR_BAD_REQUEST,
                         "%s is a flag: give one value, or none for the rows where it is set",
                         record->subject);
    if (!check_first_preview(check, error))
        return FALSE;
    /* There any spelling of yes and no will do. */
    gboolean is_flag = column->type == TYPE_BOOLEAN ||
                       (profile->type == TYPE_BOOLEAN && record->kind == RECORD_DEFAULT_FILTER);
    FOR_EACH (const char, value, values) {
        if (is_flag && flag_value(profile, value) < 0)
            return fail_with(error, ERROR_BAD_REQUEST, "%s is a flag, and \"%s\" is neither yes nor no",
                             record->subject, value);
        if (!is_flag && check->warnings != NULL)
            warn(check, unstored_value(check->source, check->registry, column, value, check->row_deadline));
    }
    return TRUE;
}

static gboolean
check_by_kind(const RecordCheck *check, GError **error)
{
    const Record *record = check->record;
    Format format;
    if (record_text(record, "format") != NULL && !format_parse(record_text(record, "format"), &format, error))
        return FALSE;
    switch (record->kind) {
    case RECORD_COLUMN:
        return check_column(check, error);
    case RECORD_KEY:
        return check_key(check, error);
    case RECORD_TERM:
        return check_term(check, error);
    case RECORD_DEFAULT_FILTER:
    case RECORD_CODE:
        return check_values(check, error);
    case RECORD_EXAMPLE:
        return check_sql(check, record_text(record, "sql"), error);
    default:
        return TRUE;
    }
}

gboolean
record_check(const Teacher *teacher, const RecordTrial *trial, const Record *record, char **problem,
             GPtrArray *warnings, GError **error)
{
    *problem = g_strdup(g_hash_table_lookup(trial->problems, record));
    if (*problem != NULL)
        return TRUE;
    g_autoptr(QueryContext) context = rehearsal_context(teacher, trial->registry, store_now());
    RecordCheck check = { teacher->source, trial->registry,   context,
                          record,          teacher->deadline, deadline_within(teacher->deadline, ROW_SECONDS),
                          warnings };
    g_autoptr(GError) failure = NULL;
    if (check_by_kind(&check, &failure))
        return TRUE;
    if (!error_blames_query(failure) && !error_is(failure, ERROR_BAD_REQUEST)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    *problem = text_squeeze(failure->message);
    return TRUE;
}
