#include "catalog/hiding/evidence.h"

#include "base/array.h"
#include "catalog/hiding/credentials.h"
#include "db/mask.h"
#include "english/words.h"

#define LEAST_RANDOM_LENGTH 24
#define LONGEST_SYMBOL 5
/* One key that somebody pasted into a comment is masked, and does not cost everyone the column. */
#define MOST_VALUES_PER_MASKED 100

static int
character_class(char c)
{
    return g_ascii_isdigit(c) + 2 * g_ascii_islower(c) + 3 * g_ascii_isupper(c);
}

/* Stripe's ids, such as "ch_3MmlLrLkdIwHu7ix0snN0B15", say what they identify and open nothing. */
static gboolean
is_object_id(const char *text)
{
    static Regex id =
        REGEX("(?-i)^(?:acct|ba|card|ch|cn|cs_live|cs_test|cus|dp|du|evt|fee|ii|il|in|pi|plan|pm|po|"
              "price|prod|py|pyr|re|seti|si|src|sub|tr|txn|txr)_[A-Za-z0-9]+$");
    return strchr(text, '_') != NULL && regex_matches(&id, text);
}

/* In hex or base 64, digits and the two cases alternate far more often than in any name. */
static gboolean
looks_random(const char *text, gsize length)
{
    if (length < LEAST_RANDOM_LENGTH || g_str_has_prefix(text, "0x"))
        return FALSE;
    gsize changes = 0;
    for (gsize i = 0; i < length; i++) {
        if (!g_ascii_isalnum(text[i]) && strchr("+/=_-", text[i]) == NULL)
            return FALSE;
        changes += i > 0 && g_ascii_isalnum(text[i]) && g_ascii_isalnum(text[i - 1]) &&
                   character_class(text[i]) != character_class(text[i - 1]);
    }
    return 3 * changes >= length && !is_object_id(text);
}

/* Short words that start with a capital, or a contract's address on a blockchain. */
static gboolean
looks_like_symbols(const char *text, gsize length)
{
    if (g_str_has_prefix(text, "0x"))
        return length == strlen("0x") + 40;
    gsize run = 0;
    for (const char *c = text; *c != '\0'; c++) {
        run = g_ascii_isalpha(*c) ? run + 1 : 0;
        if (run > LONGEST_SYMBOL || (run == 0 && strchr(" ,.-", *c) == NULL))
            return FALSE;
    }
    return g_ascii_isupper(text[0]);
}

void
credential_evidence_add(CredentialEvidence *evidence, const Cell *cell)
{
    if (cell->text == NULL || cell->length == 0)
        return;
    evidence->values++;
    if (g_str_equal(cell->text, CREDENTIAL_MASK) || value_is_credential(cell->text, cell->length))
        evidence->masked++;
    else if (g_uuid_string_is_valid(cell->text))
        evidence->uuids++;
    else if (looks_random(cell->text, cell->length))
        evidence->random++;
    else
        evidence->symbols += looks_like_symbols(cell->text, cell->length);
}

static Regex sessions = REGEX(AT_WORD("session") "s?$");

/* With `by_sessions` FALSE, keys between two tables of sessions do not count. */
static gboolean
is_joined_on(const Column *column, gboolean by_sessions)
{
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        if ((array_has(key->from_columns, column) || array_has(key->to_columns, column)) &&
            (by_sessions || !name_fits(&sessions, key->from->name) || !name_fits(&sessions, key->to->name)))
            return TRUE;
    }
    return FALSE;
}

/*
 * Whoever has a login session's id has the session. Sessions in web analytics never expire, and are joined
 * on.
 */
static gboolean
is_login_session_id(const Column *column)
{
    static Regex id = REGEX("^(?:(?:session|sess)_?)?(?:id|uuid|guid|key)$");
    static Regex expiry = REGEX("expir|revoked|valid_until");
    static Regex of_logins =
        REGEX("^(?:\\w*(?:user|account|auth|login|admin|web|http|app|active)s?_)?sessions?$");
    const Table *table = column->table;
    if (!name_fits(&sessions, table->name) || !name_fits(&id, column->name))
        return FALSE;
    return table_has_column(table, &expiry) ||
           (name_fits(&of_logins, table->name) && !is_joined_on(column, FALSE));
}

static gboolean
holds_login_session_ids(const Column *column)
{
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        if (key->from_columns->pdata[0] == column && is_login_session_id(key->to_columns->pdata[0]))
            return TRUE;
    }
    return is_login_session_id(column);
}

/* A warehouse's surrogate key is named for a table: customer_key beside dim_customers. */
static gboolean
is_surrogate_key(const Schema *schema, const Column *column)
{
    g_autoptr(GPtrArray) words = words_split(column->name);
    if (words->len < 2 || !g_str_equal(words->pdata[words->len - 1], "key"))
        return FALSE;
    g_autofree char *noun = word_singular(words->pdata[words->len - 2]);
    FOR_EACH (const Table, table, schema->tables) {
        g_autoptr(GPtrArray) own = words_split(table->name);
        guint count = own->len - (own->len > 1 && g_str_equal(own->pdata[own->len - 1], "dim"));
        g_autofree char *last = count > 0 ? word_singular(own->pdata[count - 1]) : NULL;
        if (g_strcmp0(last, noun) == 0)
            return TRUE;
    }
    return FALSE;
}

#define HARMLESS_KEYS                                                                                        \
    "surrogate|hash|business|natural|unique|primary|foreign|row|record|join|dedupe?|idempotency|cache|"      \
    "partition|sort|object|storage|s_3|file|blob|public|publishable"
#define HARMLESS_NOUNS                                                                                       \
    "sk|pk|hk|ref|reference|number|no|digest|sha|md|etag|commit|revision|version|address|file|filename|"     \
    "path|url|image|slug"

/* Whether there is a harmless reason for its values to look random. */
static gboolean
is_identifier(const Schema *schema, const Column *column)
{
    static Regex identifier = REGEX("(?:id|hash|checksum|fingerprint|" AT_WORD(HARMLESS_NOUNS) "|" AT_WORD(
        HARMLESS_KEYS) "_key)(?:_\\d+)?$");
    static Regex tokens = REGEX(AT_WORD("session|token") "s?$");
    if (is_joined_on(column, TRUE))
        return TRUE;
    if (array_has(column->table->primary_key, column))
        return !name_fits(&tokens, column->table->name);
    return name_fits(&identifier, column->name) || is_surrogate_key(schema, column);
}

gboolean
column_holds_credentials(const Schema *schema, const Column *column, CredentialEvidence evidence)
{
    if (evidence.values == 0)
        return FALSE;
    if (evidence.masked * MOST_VALUES_PER_MASKED >= evidence.values)
        return TRUE;
    if (2 * evidence.symbols <= evidence.values && column_is_named_ambiguously(column))
        return TRUE;
    if (2 * (evidence.random + evidence.uuids) > evidence.values && holds_login_session_ids(column))
        return TRUE;
    return 2 * evidence.random > evidence.values && !is_identifier(schema, column);
}
