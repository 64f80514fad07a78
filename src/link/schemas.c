#include "link/schemas.h"

#include "base/array.h"
#include "english/words.h"
#include "link/lexicon.h"

#define MAX_NAME_WORDS 5
#define EXCLUDING_WORDS "not|except|excluding|outside|without|but|than|vs|versus|besides|apart|other"

typedef struct {
    GHashTable *names;  /* a set of the like schemas */
    GHashTable *by_key; /* key_of() → such a name, or "" if two have that key */
} LikeSchemas;

/* "tenant_007", "Tenant 7" and "tenant7" have one key. */
static char *
key_of(const char *text)
{
    g_autoptr(GPtrArray) words = words_split(text);
    GString *key = g_string_new(NULL);
    FOR_EACH (const char, word, words) {
        gboolean follows_digits = key->len > 0 && g_ascii_isdigit(key->str[key->len - 1]);
        g_string_append(key, follows_digits && g_ascii_isdigit(*word) ? " " : "");
        g_string_append(key, word + MIN(strspn(word, "0"), strlen(word) - 1));
    }
    return g_string_free(key, FALSE);
}

static void
add_schema(LikeSchemas *like, char *name)
{
    if (!g_hash_table_add(like->names, name))
        return;
    char *key = key_of(name);
    g_hash_table_insert(like->by_key, key, g_hash_table_contains(like->by_key, key) ? "" : name);
}

static gpointer
like_schemas_build(const Registry *registry)
{
    LikeSchemas *like = g_new(LikeSchemas, 1);
    *like = (LikeSchemas){ g_hash_table_new(g_str_hash, g_str_equal),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    g_autoptr(GHashTable) first_schemas = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Table, table, registry->schema->tables) {
        char *first = g_hash_table_lookup(first_schemas, table->name);
        if (first == NULL) {
            g_hash_table_insert(first_schemas, table->name, table->schema);
        } else {
            add_schema(like, first);
            add_schema(like, table->schema);
        }
    }
    return like;
}

static void
like_schemas_free(gpointer data)
{
    LikeSchemas *like = data;
    g_hash_table_unref(like->names);
    g_hash_table_unref(like->by_key);
    g_free(like);
}

static const LikeSchemas *
like_schemas_of(const Registry *registry)
{
    static const Attachment attachment = { like_schemas_build, like_schemas_free };
    return registry_attachment(registry, &attachment);
}

/* "Sales by month" is not about the schema called sales, but "sales.orders" and "orders in sales" are. */
static gboolean
is_meant_as_schema(const Registry *registry, const Utterance *utterance, guint start, guint end)
{
    const Word *word = &utterance->words[start];
    if (end > start + 1 || utterance_has(utterance, start - 1, "schema") ||
        utterance_has(utterance, end, "schema") ||
        (utterance_has(utterance, end, ".") && end + 1 < utterance->count))
        return TRUE;
    if (word_is_filler(word->folded) || word_is_operation(word->folded) || word->kind == WORD_NUMBER)
        return FALSE;
    return utterance_has(utterance, start - 1, "in") ||
           (lexicon_find(lexicon_of(registry), word->singular) == NULL &&
            !words_have("new|old|current|test|live|public|main", word->folded));
}

/* The longest name that starts at a word, with the small words that belong to it. */
static NamedSchema
schema_at(const Registry *registry, const Utterance *utterance, guint start)
{
    for (guint end = MIN(utterance->count, start + MAX_NAME_WORDS); end > start; end--) {
        if (utterance->words[start].kind == WORD_SYMBOL || utterance->words[end - 1].kind == WORD_SYMBOL)
            continue;
        g_autofree char *key = key_of(utterance_excerpt(utterance, start, end));
        const char *name = g_hash_table_lookup(like_schemas_of(registry)->by_key, key);
        if (name == NULL || *name == '\0' || !is_meant_as_schema(registry, utterance, start, end))
            continue;
        start -= utterance_has(utterance, start - 1, "schema");
        start -= utterance_has(utterance, start - 1, "the");
        start -= utterance_has(utterance, start - 1, "in|for|of|from|at");
        end += utterance_has(utterance, end, "schema|.|'s");
        return (NamedSchema){ name, start, end, registry };
    }
    return (NamedSchema){ 0 };
}

NamedSchema
schema_named_in(const Registry *registry, const Utterance *utterance)
{
    NamedSchema found = { 0 };
    gboolean has_like_schemas = g_hash_table_size(like_schemas_of(registry)->names) > 0;
    for (guint at = 0; has_like_schemas && at < utterance->count; at = MAX(at + 1, found.end)) {
        NamedSchema named = schema_at(registry, utterance, at);
        if (named.name == NULL)
            continue;
        if ((found.name != NULL && found.name != named.name) ||
            utterance_has(utterance, named.start - 1, EXCLUDING_WORDS))
            return (NamedSchema){ 0 };
        found = found.name != NULL ? found : named;
    }
    return found;
}

gboolean
table_is_in_like_schema(const Registry *registry, const Table *table)
{
    return g_hash_table_contains(like_schemas_of(registry)->names, table->schema);
}

gboolean
schema_rules_out(const NamedSchema *named, const Table *table)
{
    return named->name != NULL && table != NULL && !g_str_equal(table->schema, named->name) &&
           table_is_in_like_schema(named->registry, table);
}
