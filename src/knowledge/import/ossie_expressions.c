/* A field's expression names its table's columns. A metric's names fields, and perhaps other metrics. */
#include "base/array.h"
#include "knowledge/import/ossie.h"
#include "sql/tree/fragment.h"
#include "sql/tree/standard.h"

typedef struct {
    const OssieModel *model;
    const OssieDataset *dataset; /* whose own columns need no qualifier; or NULL */
    guint depth;
    List *tables; /* Table: those named so far */
} OssieScope;

static const char *write_metric(OssieScope scope, json_object *metric);

const OssieDataset *
ossie_dataset(const OssieModel *model, const char *name)
{
    FOR_EACH (const OssieDataset, dataset, &model->datasets) {
        if (name != NULL && g_ascii_strcasecmp(dataset->name, name) == 0)
            return dataset->table != NULL
                       ? dataset
                       : importer_fail(model->importer, "its dataset \"%s\" is left out", name);
    }
    return importer_fail(model->importer, "there is no dataset \"%s\"", name != NULL ? name : "");
}

/* In the source's dialect. Another engine's SQL serves only where it is no more than a name. */
static const char *
written_sql(Importer *importer, json_object *thing)
{
    json_object *expression = json_get(thing, "expression");
    const char *standard =
        json_object_is_type(expression, json_type_string) ? json_object_get_string(expression) : NULL;
    const char *only_name = NULL;
    FOR_EACH_JSON (form, json_get(expression, "dialects")) {
        const char *dialect =
            json_get_string(form, "dialect") != NULL ? json_get_string(form, "dialect") : "ANSI_SQL";
        const char *sql = json_get_string(form, "expression");
        if (sql == NULL)
            continue;
        if (g_ascii_strcasecmp(dialect, importer->schema->dialect->name) == 0)
            return sql;
        if (g_ascii_strcasecmp(dialect, "ANSI_SQL") == 0 || g_str_has_prefix(dialect, "OSSIE_SQL"))
            standard = sql;
        if (sql[strspn(sql, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")] == '\0')
            only_name = sql;
    }
    if (standard == NULL && only_name == NULL)
        return importer_fail(importer, "it has no expression in ANSI_SQL");
    return arena_take(importer->arena, standard_sql_respell(importer->schema->dialect,
                                                            standard != NULL ? standard : only_name));
}

/* `sql` has the source's names by now. */
static const char *
unless_misread(Importer *importer, const char *sql, const GPtrArray *tables)
{
    const char *fault = sql != NULL ? standard_sql_fault(importer->schema, sql, tables) : NULL;
    return fault == NULL
               ? sql
               : importer_fail(importer, "%s would misread %s", importer->schema->dialect->name, fault);
}

const Column *
ossie_column(const OssieModel *model, const OssieDataset *dataset, const char *name)
{
    Importer *importer = model->importer;
    json_object *field = importer_find_named(json_get(dataset->json, "fields"), name);
    if (field == NULL)
        return importer_find_column(importer, dataset->table, name);
    const char *sql = written_sql(importer, field);
    const Column *column = sql != NULL ? importer_plain_column(importer, dataset->table, sql) : NULL;
    return column != NULL ? column
                          : importer_fail(importer, "the field \"%s\" is no column of %s", name,
                                          dataset->table->display);
}

const char *
ossie_field_sql(const OssieModel *model, const OssieDataset *dataset, json_object *field)
{
    Importer *importer = model->importer;
    const char *sql = written_sql(importer, field);
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    g_ptr_array_add(tables, (gpointer)dataset->table);
    return sql != NULL
               ? unless_misread(importer, importer_row_expression(importer, dataset->table, sql), tables)
               : NULL;
}

static void
note_table(const OssieScope *scope, const Table *table)
{
    if (!list_has(*scope->tables, table))
        *scope->tables = list_append(scope->model->importer->arena, *scope->tables, table);
}

/* A bare name in a dataset's own metric is a column of its table before it is a field. */
static const char *
member_sql(OssieScope scope, const OssieDataset *dataset, const Expr *name)
{
    Importer *importer = scope.model->importer;
    json_object *field = importer_find_named(json_get(dataset->json, "fields"), name->text);
    json_object *metric = importer_find_named(json_get(dataset->json, "metrics"), name->text);
    const Column *column = table_find_column(dataset->table, name->text);
    note_table(&scope, dataset->table);
    if (field != NULL && !(column != NULL && name->qualifier == NULL && dataset == scope.dataset))
        return importer_enclose(importer, ossie_field_sql(scope.model, dataset, field));
    scope.dataset = dataset;
    if (metric != NULL && expr_enclosing_aggregate(name) == NULL)
        return importer_enclose(importer, write_metric(scope, metric));
    return importer_column_sql(importer, importer_find_column(importer, dataset->table, name->text));
}

static const OssieDataset *
dataset_with(const OssieModel *model, const char *name)
{
    const OssieDataset *found = NULL;
    FOR_EACH (const OssieDataset, dataset, &model->datasets) {
        if (importer_find_named(json_get(dataset->json, "fields"), name) == NULL &&
            (dataset->table == NULL || table_find_column(dataset->table, name) == NULL))
            continue;
        if (found != NULL)
            return importer_fail(model->importer, "\"%s\" may be of \"%s\" or of \"%s\"", name, found->name,
                                 dataset->name);
        found = dataset;
    }
    return found != NULL ? ossie_dataset(model, found->name)
                         : importer_fail(model->importer, "no dataset has \"%s\"", name);
}

static const char *
resolve(Importer *importer, const Expr *name, gconstpointer data)
{
    OssieScope scope = *(const OssieScope *)data;
    const OssieModel *model = scope.model;
    const OssieDataset *only =
        scope.dataset != NULL || model->datasets.len > 1 ? scope.dataset : model->datasets.pdata[0];
    const OssieDataset *dataset = name->qualifier != NULL ? ossie_dataset(model, name->qualifier)
                                  : only != NULL          ? ossie_dataset(model, only->name)
                                                 : importer_fail(importer, "its COUNT(*) names no dataset");
    if (name->kind == EXPR_STAR) {
        if (dataset != NULL)
            note_table(&scope, dataset->table);
        return dataset != NULL ? importer_row_value(importer, dataset->table) : NULL;
    }
    json_object *metric = name->qualifier == NULL && expr_enclosing_aggregate(name) == NULL
                              ? importer_find_named(json_get(model->json, "metrics"), name->text)
                              : NULL;
    if (metric != NULL) {
        scope.dataset = NULL;
        return importer_enclose(importer, write_metric(scope, metric));
    }
    dataset = name->qualifier == NULL && only == NULL ? dataset_with(model, name->text) : dataset;
    return dataset != NULL ? member_sql(scope, dataset, name) : NULL;
}

/* SUM(x) OVER (ORDER BY day), or SUM(SUM(x)) OVER the same, is a running total. */
static const char *
write_running_total(const OssieScope *scope, const Expr *call)
{
    Importer *importer = scope->model->importer;
    const Window *window = call->window;
    const Expr *time = window->order_by->len == 1 ? window->order_by->pdata[0] : NULL;
    const Expr *value = expr_arg(call, 0);
    if (!expr_is(call, "sum") || call->args->len != 1 || call->distinct || time == NULL ||
        time->kind != EXPR_COLUMN || time->descending || window->partition_by->len > 0 ||
        !standard_window_runs(window) ||
        (expr_is_aggregate(value) &&
         (value->distinct || !(expr_is(value, "sum") || expr_is(value, "count")))))
        return importer_fail(importer, "of window functions, only a running total along one date is taken");
    g_autoptr(GString) sum = g_string_new(expr_is_aggregate(value) ? "(" : "SUM(");
    expr_append_source(sum, value);
    const char *total = importer_expression(importer, g_string_append_c(sum, ')')->str, resolve, scope);
    const char *date = total != NULL ? resolve(importer, time, scope) : NULL;
    return date != NULL ? arena_printf(importer->arena, "CUMULATIVE(DATED(%s, %s))", total, date) : NULL;
}

static const char *
write_metric(OssieScope scope, json_object *metric)
{
    Importer *importer = scope.model->importer;
    if (++scope.depth > IMPORT_MAX_NESTING)
        return importer_fail(importer, "it is built from itself, or through more than %d metrics",
                             IMPORT_MAX_NESTING);
    const char *sql = written_sql(importer, metric);
    g_autoptr(SqlTree) tree = sql != NULL ? importer_parse(importer, sql) : NULL;
    const Expr *whole = tree != NULL ? tree->root->items->pdata[0] : NULL;
    return whole == NULL           ? NULL
           : whole->window != NULL ? write_running_total(&scope, whole)
                                   : importer_expression(importer, sql, resolve, &scope);
}

static gboolean
is_aggregated(Importer *importer, const char *sql)
{
    g_autoptr(SqlTree) tree = importer_parse(importer, sql);
    for (guint i = 0; tree != NULL && i < tree->exprs->len; i++) {
        if (expr_is_aggregate(tree->exprs->pdata[i]))
            return TRUE;
    }
    if (tree != NULL)
        importer_fail(importer, "it has no aggregate, such as SUM");
    return FALSE;
}

const char *
ossie_metric_sql(const OssieModel *model, const OssieDataset *dataset, json_object *metric)
{
    Importer *importer = model->importer;
    List tables = { 0 };
    const char *sql = write_metric((OssieScope){ model, dataset, 0, &tables }, metric);
    if (sql == NULL || !is_aggregated(importer, sql))
        return NULL;
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    FOR_EACH (Table, table, &tables)
        g_ptr_array_add(named, table);
    sql = unless_misread(importer, sql, named);
    /* One table with marked rows is enough, as the whole measure then keeps all rows. */
    FOR_EACH (const Table, table, &tables) {
        const char *kept = sql != NULL ? importer_with_all_rows(importer, table, sql) : NULL;
        if (kept != sql)
            return kept;
    }
    return sql;
}
