#include "base/array.h"
#include "catalog/infer/infer.h"
#include "catalog/joins.h"
#include "english/words.h"

/* The first ones mean the primary key, whatever that is called. The others need a column of their name. */
static const char *const endings[] = { "uuid", "id", "key", "fk", "ref", "code", "number", "no", NULL };
#define ENDINGS_OF_PRIMARY_KEYS 5

static gboolean
has_key_to(const Table *from, const Table *to)
{
    FOR_EACH (const ForeignKey, key, from->keys) {
        if (key->from == from && key->to == to &&
            infer_types_fit(key->from_columns->pdata[0], key->to_columns->pdata[0]))
            return TRUE;
    }
    return FALSE;
}

static void
add_key(Schema *schema, Column *column, const Table *table, const char *noun, guint ending)
{
    Column *target = infer_key_target(table, noun, endings[ending]);
    if (target == NULL && ending < ENDINGS_OF_PRIMARY_KEYS && table->primary_key->len == 1)
        target = table->primary_key->pdata[0];
    /* Beside a key that fits, one of another type is another system's: paypal_order_id beside order_id. */
    if (target != NULL && table != column->table &&
        (infer_types_fit(column, target) || !has_key_to(column->table, table)))
        joins_add(schema, column, target, KEY_INFERRED);
}

/* Tables of the column's own schema shut out the others. */
static void
add_keys(Schema *schema, Column *column, const GPtrArray *tables, const char *noun, guint ending)
{
    gboolean has_near = FALSE;
    FOR_EACH (const Table, table, tables)
        has_near |= g_str_equal(table->schema, column->table->schema);
    FOR_EACH (const Table, table, tables) {
        if (!has_near || g_str_equal(table->schema, column->table->schema))
            add_key(schema, column, table, noun, ending);
    }
}

/* The words of a key's name without its ending, which may also come first as in id_order. NULL for other
 * names. */
static GPtrArray *
split_key_name(const char *name, guint *ending)
{
    g_autoptr(GPtrArray) words = words_split(name);
    if (words->len > 1 && g_ascii_isdigit(*(const char *)words->pdata[words->len - 1]))
        g_ptr_array_remove_index(words, words->len - 1);
    for (*ending = 0; words->len > 0 && endings[*ending] != NULL; ++*ending) {
        char *last = words->pdata[words->len - 1];
        if (words->len > 1 && g_str_equal(last, endings[*ending]))
            g_ptr_array_remove_index(words, words->len - 1);
        else if (words->len > 1 && g_str_equal(words->pdata[0], endings[*ending]))
            g_ptr_array_remove_index(words, 0);
        else if (g_str_has_suffix(last, endings[*ending]) && !g_str_equal(last, endings[*ending]))
            last[strlen(last) - strlen(endings[*ending])] = '\0';
        else
            continue;
        return g_steal_pointer(&words);
    }
    return NULL;
}

/* The longest noun wins: purchase_order_id leads to purchase_orders if there are such, and else to orders. */
static void
add_possible_keys(Schema *schema, GHashTable *by_noun, Column *column)
{
    guint ending = 0;
    g_autoptr(GPtrArray) words = split_key_name(column->name, &ending);
    for (guint from = 0; words != NULL && from < words->len; from++) {
        g_autofree char *noun = infer_noun(words, from, words->len);
        const GPtrArray *tables = g_hash_table_lookup(by_noun, noun);
        if (tables != NULL) {
            add_keys(schema, column, tables, noun, ending);
            return;
        }
    }
}

void
infer_possible_keys(Schema *schema)
{
    g_autoptr(GHashTable) by_noun =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (Table, table, schema->tables) {
        g_autofree char *noun = infer_table_noun(table);
        if (!g_hash_table_contains(by_noun, noun))
            g_hash_table_insert(by_noun, g_strdup(noun), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_noun, noun), table);
    }
    FOR_EACH (const Table, table, schema->tables) {
        FOR_EACH (Column, column, table->columns) {
            gboolean may_be_key = value_type_is_number(column->type) || column->type == TYPE_TEXT ||
                                  column->type == TYPE_OTHER || column->type == TYPE_BYTES;
            if (may_be_key && joins_key_from(column) == NULL)
                add_possible_keys(schema, by_noun, column);
        }
    }
}
