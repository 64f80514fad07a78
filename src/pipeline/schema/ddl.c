#include "pipeline/schema/ddl.h"

#include "base/array.h"
#include "model/model.h"

typedef struct {
    GString *out;
    const TableView *views;
    guint count;
    const Registry *others;
} DdlWriter;

guint
ddl_column_detail(const TableView *view, guint column)
{
    return view->column_details == NULL ? SHOW_ALL : view->column_details[column];
}

/* Its `table` is NULL unless a key may refer to it. */
static TableView
find_view(const DdlWriter *writer, const Table *table)
{
    for (guint i = 0; i < writer->count; i++) {
        if (writer->views[i].table == table && writer->views[i].detail & SHOW_NAME)
            return writer->views[i];
    }
    return writer->others != NULL ? ddl_view(writer->others, table) : (TableView){ 0 };
}

static void
append_column_names(GString *out, const TableView *view, const GPtrArray *columns)
{
    for (guint i = 0; i < columns->len; i++) {
        guint place = 0;
        g_ptr_array_find(view->table->columns, g_ptr_array_index(columns, i), &place);
        g_string_append(g_string_append(out, i == 0 ? "(" : ", "), view->column_parts[place].name);
    }
    g_string_append_c(out, ')');
}

static void
append_reference(GString *out, const ForeignKey *key, const TableView *target)
{
    g_string_append(g_string_append(out, " REFERENCES "), target->parts->name);
    append_column_names(out, target, key->to_columns);
}

static gboolean
is_only(const GPtrArray *columns, const Column *column)
{
    return columns->len == 1 && g_ptr_array_index(columns, 0) == column;
}

static void
append_definition(const DdlWriter *writer, const Column *column, const DdlParts *parts)
{
    g_string_append(g_string_append(writer->out, "  "), parts->name);
    if (parts->type != NULL)
        g_string_append(g_string_append_c(writer->out, ' '), parts->type);
    if (is_only(column->table->primary_key, column))
        g_string_append(writer->out, " PRIMARY KEY");
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        TableView target = is_only(key->from_columns, column) ? find_view(writer, key->to) : (TableView){ 0 };
        if (target.table != NULL)
            append_reference(writer->out, key, &target);
    }
}

static void
append_comment(GString *out, const DdlParts *parts, guint detail)
{
    if (parts->description != NULL && detail & SHOW_DESCRIPTION)
        g_string_append(g_string_append(out, " -- "), parts->description);
}

/* Puts a comma after the definition before, which ends at `*end`, once another is known to follow. */
static void
start_line(GString *out, const gsize *end)
{
    if (*end > 0)
        g_string_insert_c(out, (gssize)*end, ',');
    g_string_append_c(out, '\n');
}

static void
append_composite_keys(const DdlWriter *writer, const TableView *view, gsize *end)
{
    GString *out = writer->out;
    if (view->table->primary_key->len > 1) {
        start_line(out, end);
        append_column_names(g_string_append(out, "  PRIMARY KEY "), view, view->table->primary_key);
        *end = out->len;
    }
    FOR_EACH (const ForeignKey, key, view->table->keys) {
        gboolean is_own = key->from == view->table && key->from_columns->len > 1;
        TableView target = is_own ? find_view(writer, key->to) : (TableView){ 0 };
        if (target.table == NULL)
            continue;
        start_line(out, end);
        append_column_names(g_string_append(out, "  FOREIGN KEY "), view, key->from_columns);
        append_reference(out, key, &target);
        *end = out->len;
    }
}

static void
append_table(const DdlWriter *writer, const TableView *view)
{
    GString *out = writer->out;
    const Table *table = view->table;
    gboolean is_view = table->kind == TABLE_VIEW || table->kind == TABLE_MATERIALIZED_VIEW;
    g_string_append(g_string_append(out, is_view ? "CREATE VIEW " : "CREATE TABLE "), view->parts->name);
    append_comment(g_string_append(out, " ("), view->parts, view->detail);

    gsize end = 0;
    guint left_out = 0;
    for (guint i = 0; i < table->columns->len; i++) {
        if (!(ddl_column_detail(view, i) & SHOW_NAME)) {
            left_out++;
            continue;
        }
        start_line(out, &end);
        append_definition(writer, g_ptr_array_index(table->columns, i), &view->column_parts[i]);
        end = out->len;
        append_comment(out, &view->column_parts[i], ddl_column_detail(view, i));
    }
    append_composite_keys(writer, view, &end);
    if (left_out > 0)
        g_string_append_printf(out, "\n  -- and %u more", left_out);
    g_string_append(out, "\n);\n");
}

void
ddl_append(GString *out, const TableView *views, guint count, const Registry *others)
{
    DdlWriter writer = { out, views, count, others };
    for (guint i = 0; i < count; i++) {
        if (views[i].detail & SHOW_NAME)
            append_table(&writer, &views[i]);
    }
}

static gpointer
count_tokens(const Registry *registry)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint *tokens = g_new0(guint, 1);
    FOR_EACH (const Table, table, registry->schema->tables) {
        TableView view = ddl_view(registry, table);
        ddl_append(g_string_truncate(text, 0), &view, 1, registry);
        *tokens += model_estimate_tokens(text->str);
    }
    return tokens;
}

guint
ddl_estimate_tokens(const Registry *registry)
{
    static const Attachment attachment = { count_tokens, g_free };
    return *(const guint *)registry_attachment(registry, &attachment);
}
