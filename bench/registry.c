/* How building a registry and finding join paths grow with the number of tables. */
#include <stdio.h>

#include "catalog/joins.h"
#include "catalog/merge.h"
#include "knowledge/markdown.h"

#define TABLES_PER_SCHEMA 10
#define LINKED_TABLES 5

static const char *const nouns[TABLES_PER_SCHEMA] = { "customer", "order",  "invoice", "payment", "product",
                                                      "supplier", "review", "ticket",  "refund",  "parcel" };
static const char *const texts[] = { "name", "status", "notes", "country", "external_ref", "kind" };

/* Ten columns, with an undeclared key to the table before it; and its section of app-schema.md. */
static void
add_table(Schema *schema, guint number, GString *notes)
{
    g_autofree char *schema_name = g_strdup_printf("tenant%u", number / TABLES_PER_SCHEMA);
    g_autofree char *name = g_strconcat(nouns[number % TABLES_PER_SCHEMA], "s", NULL);
    g_autofree char *key =
        g_strconcat(nouns[(number + TABLES_PER_SCHEMA - 1) % TABLES_PER_SCHEMA], "_id", NULL);
    Table *table = schema_add_table(schema, schema_name, name, TRUE);
    Column *id = table_add_column(table, "id", "int", TYPE_INTEGER);
    id->unique = TRUE;
    g_ptr_array_add(table->primary_key, id);
    table_add_column(table, key, "int", TYPE_INTEGER);
    table_add_column(table, "amount", "numeric", TYPE_DECIMAL);
    table_add_column(table, "created_at", "timestamp", TYPE_TIMESTAMP);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        table_add_column(table, texts[i], "text", TYPE_TEXT);
    g_string_append_printf(notes,
                           "## %s\nOne %s. Also called: record\n\n| Column | Meaning | Role |\n|-|-|-|\n"
                           "| notes | What staff wrote | searchable |\n| amount | In euros | |\n\n",
                           table->display, nouns[number % TABLES_PER_SCHEMA]);
}

static void
measure(guint count)
{
    g_autoptr(Schema) schema = schema_new(&dialect_postgresql);
    g_autoptr(GString) notes = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        add_table(schema, i, notes);
    char *none[] = { NULL };
    SourceSettings source = { .include = none, .exclude = none, .show = none };

    /* Processor time, which other load on the machine disturbs less. */
    clock_t began = clock();
    g_autoptr(GPtrArray) no_blocks = markdown_read(NULL, NULL);
    g_autoptr(Registry) bare = merge_registry(&(RegistryInputs){ &source, schema, no_blocks }, NULL);
    clock_t merged = clock();
    g_autoptr(GPtrArray) blocks = markdown_parse(notes->str, "app-schema.md", NULL);
    g_autoptr(Registry) registry = merge_registry(&(RegistryInputs){ &source, schema, blocks }, NULL);
    clock_t annotated = clock();

    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    for (guint i = 0; i < LINKED_TABLES; i++)
        g_ptr_array_add(tables, registry->schema->tables->pdata[2 * i]);
    /* The first search also pays for malloc's tidying after the build. */
    g_ptr_array_unref(joins_connect(tables, 3));
    clock_t warmed = clock();
    g_autoptr(GPtrArray) keys = joins_connect(tables, 3);
    double ms = 1000.0 / CLOCKS_PER_SEC;
    printf("| %u | %u | %.0f | %.0f | %.2f |\n", count, registry->schema->keys->len,
           (double)(merged - began) * ms, (double)(annotated - merged) * ms, (double)(clock() - warmed) * ms);
    g_assert_cmpuint(keys->len, >=, LINKED_TABLES - 1);
}

int
main(void)
{
    puts("\n| Tables in a registry | Inferred keys | Building it, ms | With notes on each table, ms | "
         "Joining five, ms |\n"
         "|---|---|---|---|---|");
    for (guint count = 100; count <= 10000; count *= 10)
        measure(count);
    return 0;
}
