#include "base/array.h"
#include "catalog/infer/infer.h"
#include "catalog/joins.h"
#include "catalog/profile_dates.h"
#include "english/words.h"

/* What follows a table's name in a key to it: customer_id, country_code. */
static const char *const key_endings[] = { "uuid", "id", "key", "code", "number", "no", NULL };

/* What may precede it. Other words, as in stripe_customer_id, often mean another system's key. */
static const char *const key_roles[] = { "parent",   "child", "from",    "to",          "source",  "target",
                                         "origin",   "home",  "away",    "destination", "billing", "shipping",
                                         "delivery", "main",  "primary", "default",     "current", "previous",
                                         "next",     "first", "last",    "by",          "fk",      NULL };

/* What precedes a table's name and says nothing of its rows. */
static const char *const table_marks[] = { "tbl", "tb", "t", "dim", "ref", NULL };

/* Unrelated tables have primary keys of these names. */
static const char *const common_names[] = {
    "id",    "pk",       "key",    "code",  "no",    "num",      "number",  "uuid", "guid",  "uid",
    "oid",   "rowid",    "name",   "title", "label", "type",     "status",  "date", "day",   "month",
    "year",  "time",     "email",  "slug",  "hash",  "token",    "version", "rank", "index", "position",
    "value", "category", "source", "url",   "path",  "recordid", "seq",     "ssn",  "phone", NULL
};

/* Both lead from "schema\nname" to a Table, or to NULL if several fit. "\nname" spans all schemas. */
typedef struct {
    GHashTable *by_noun;
    GHashTable *by_primary_key;
    gboolean prefixed; /* see infer_columns_are_prefixed() */
} Targets;

static void
add_target(GHashTable *targets, const char *schema_name, const char *name, Table *table)
{
    char *key = g_strconcat(schema_name, "\n", name, NULL);
    g_hash_table_insert(targets, key, g_hash_table_contains(targets, key) ? NULL : table);
}

static Table *
find_target(GHashTable *targets, const char *schema_name, const char *name)
{
    g_autofree char *key = g_strconcat(schema_name, "\n", name, NULL);
    return g_hash_table_lookup(targets, key);
}

static GString *
run_together(const GPtrArray *words, guint from, guint to)
{
    GString *text = g_string_new(NULL);
    for (guint i = from; i < to; i++)
        g_string_append(text, words->pdata[i]);
    return text;
}

char *
infer_noun(const GPtrArray *words, guint from, guint to)
{
    if (from >= to)
        return g_strdup("");
    g_autofree char *last = word_singular(words->pdata[to - 1]);
    return g_string_free(g_string_append(run_together(words, from, to - 1), last), FALSE);
}

static char *
plain_name(const char *name)
{
    g_autoptr(GPtrArray) words = words_split(name);
    return g_string_free(run_together(words, 0, words->len), FALSE);
}

/* Where prefixes are the habit, two columns that start alike are no chance. */
static gsize
column_prefix(const Targets *targets, const Table *table)
{
    return targets->prefixed ? infer_column_prefix(table, 2) : 0;
}

/* Whether a plain name is of the form "custkey": it says what it identifies. */
static gboolean
names_a_key(const char *name)
{
    if (g_strv_contains(common_names, name))
        return FALSE;
    for (const char *const *ending = key_endings; *ending != NULL; ending++)
        if (g_str_has_suffix(name, *ending))
            return TRUE;
    return FALSE;
}

char *
infer_table_noun(const Table *table)
{
    g_autoptr(GPtrArray) words = words_split(table->name);
    guint first = words->len > 1 && g_strv_contains(table_marks, words->pdata[0]);
    return infer_noun(words, first, words->len);
}

static void
add_targets(Targets *targets, Table *table)
{
    g_autofree char *noun = infer_table_noun(table);
    add_target(targets->by_noun, table->schema, noun, table);
    add_target(targets->by_noun, "", noun, table);

    if (table->primary_key->len != 1)
        return;
    const Column *key = table->primary_key->pdata[0];
    g_autofree char *name = plain_name(key->name);
    if (*name != '\0' && !g_strv_contains(common_names, name))
        add_target(targets->by_primary_key, table->schema, name, table);
    g_autofree char *bare = plain_name(key->name + column_prefix(targets, table));
    if (!g_str_equal(bare, name) && names_a_key(bare))
        add_target(targets->by_primary_key, table->schema, bare, table);
}

gboolean
infer_types_fit(const Column *from, const Column *to)
{
    if (value_type_is_number(from->type) && value_type_is_number(to->type))
        return from->type != TYPE_FLOAT && to->type != TYPE_FLOAT;
    if (from->type == TYPE_OTHER && to->type == TYPE_OTHER)
        return g_ascii_strcasecmp(from->type_name, to->type_name) == 0;
    return from->type == TYPE_TEXT && to->type == TYPE_TEXT;
}

/* A column's name read as a key: "customer" and "id". */
typedef struct {
    const Column *column;
    const char *noun;
    const char *ending;
} KeyName;

/* "uid" and "cust_id" are short for user_id and customer_id. */
static gboolean
abbreviates(const char *name, KeyName key)
{
    return g_str_has_suffix(name, key.ending) &&
           strncmp(name, key.noun, strlen(name) - strlen(key.ending)) == 0;
}

/* The column of `table` that is called "id" or "customer_id", if it can identify a row. */
static Column *
named_column(const Targets *targets, const Table *table, KeyName key)
{
    if (table == NULL)
        return NULL;
    g_autofree char *whole = g_strconcat(key.noun, key.ending, NULL);
    /* With no primary key, as in a view, the name is all there is to go by. */
    gboolean by_name = table->primary_key->len == 0;
    static Regex repeats = REGEX("\\bvalues may repeat\\b");
    gsize prefix = column_prefix(targets, table);
    FOR_EACH (Column, column, table->columns) {
        if (!column->unique && (!by_name || column_is_described(column, &repeats)))
            continue;
        g_autofree char *name = plain_name(column->name);
        g_autofree char *bare = plain_name(column->name + prefix);
        if (g_str_equal(name, whole) || g_str_equal(bare, whole) || g_str_equal(name, key.ending) ||
            g_str_equal(bare, key.ending))
            return column;
    }
    if (table->primary_key->len != 1)
        return NULL;
    Column *primary = table->primary_key->pdata[0];
    g_autofree char *name = plain_name(primary->name);
    return abbreviates(name, key) ? primary : NULL;
}

Column *
infer_key_target(const Table *table, const char *noun, const char *ending)
{
    return named_column(&(Targets){ 0 }, table, (KeyName){ NULL, noun, ending });
}

/* From shop_orders, customer_id leads to shop_customers before it leads to customers. */
static const Table *
table_nearby(const Targets *targets, KeyName key)
{
    const Table *from = key.column->table;
    g_autoptr(GPtrArray) words = words_split(from->name);
    for (guint shared = MAX(words->len, 1); shared-- > 0;) {
        g_autoptr(GString) noun = g_string_append(run_together(words, 0, shared), key.noun);
        const Table *table = find_target(targets->by_noun, from->schema, noun->str);
        if (table != NULL)
            return table;
    }
    return NULL;
}

static const Table *
table_anywhere(const Targets *targets, KeyName key)
{
    return find_target(targets->by_noun, "", key.noun);
}

static Column *
by_table_name(const Targets *targets, const Column *column, const char *name,
              const Table *(*find)(const Targets *, KeyName))
{
    for (const char *const *ending = key_endings; *ending != NULL; ending++) {
        if (!g_str_has_suffix(name, *ending) || g_str_equal(name, *ending))
            continue;
        g_autofree char *stem = g_strndup(name, strlen(name) - strlen(*ending));
        g_autofree char *noun = word_singular(stem);
        KeyName key = { column, noun, *ending };
        const Table *table = find(targets, key);
        if (table == NULL && g_str_equal(noun, "parent"))
            table = column->table;
        Column *target = named_column(targets, table, key);
        if (target != NULL)
            return target;
    }
    return NULL;
}

static Column *
by_name(const Targets *targets, const Column *column, const char *name)
{
    Column *target = by_table_name(targets, column, name, table_nearby);
    if (target != NULL)
        return target;
    const Table *table = find_target(targets->by_primary_key, column->table->schema, name);
    /* Where there are campuses, a primary key called campus is itself a key to them. */
    const Table *namesake = table != NULL ? find_target(targets->by_noun, table->schema, name) : NULL;
    if (namesake != NULL && namesake != table)
        return NULL;
    return table != NULL ? table->primary_key->pdata[0]
                         : by_table_name(targets, column, name, table_anywhere);
}

static Column *
target_of(const Targets *targets, const Column *column)
{
    g_autoptr(GPtrArray) words = words_split(column->name);
    g_autoptr(GString) name = run_together(words, 0, words->len);
    if (g_strv_contains(common_names, name->str))
        return NULL;
    Column *target = by_name(targets, column, name->str);
    for (guint from = 1; target == NULL && from + 1 < words->len; from++) {
        if (!g_strv_contains(key_roles, words->pdata[from - 1]))
            continue;
        g_autoptr(GString) rest = run_together(words, from, words->len);
        target = by_name(targets, column, rest->str);
    }
    /* orders.order_id beside orders.id is a second name for the row, not a key to another. */
    if (target != NULL && target->table == column->table && words->len > 0 &&
        !g_strv_contains(key_roles, words->pdata[0]))
        return NULL;
    return target;
}

/* xOrdCustId leads to xCustId, and o_custkey to c_custkey: the prefix goes, or the end of it does. */
static Column *
target_past_prefix(const Targets *targets, const Column *column, gsize prefix)
{
    g_autofree char *bare = plain_name(column->name + prefix);
    if (!names_a_key(bare))
        return NULL;
    for (gsize kept = prefix; kept-- > 0;) {
        g_autofree char *start = g_strndup(column->name, kept);
        g_autofree char *mark = plain_name(start);
        g_autofree char *name = g_strconcat(mark, bare, NULL);
        Column *target = by_name(targets, column, name);
        if (target != NULL)
            return target->table != column->table || g_str_has_prefix(bare, "parent") ? target : NULL;
    }
    return NULL;
}

void
infer_keys(Schema *schema)
{
    g_autoptr(GHashTable) by_noun = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_primary_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Targets targets = { by_noun, by_primary_key, infer_columns_are_prefixed(schema) };
    FOR_EACH (Table, table, schema->tables)
        add_targets(&targets, table);

    FOR_EACH (const Table, table, schema->tables) {
        gsize prefix = column_prefix(&targets, table);
        FOR_EACH (Column, column, table->columns) {
            if (!infer_types_fit(column, column) || joins_key_from(column) != NULL)
                continue;
            Column *target = target_of(&targets, column);
            if (target == NULL && prefix > 0)
                target = target_past_prefix(&targets, column, prefix);
            if (target != NULL && infer_types_fit(column, target))
                joins_add(schema, column, target, KEY_INFERRED);
        }
    }
}
