#include "catalog/hiding/credentials.h"

#include "base/array.h"
#include "base/regex.h"
#include "db/mask.h"
#include "english/words.h"

#define LEAST_RANDOM_LENGTH 24
/* One key that somebody pasted into a comment is masked, and does not cost everyone the column. */
#define MOST_VALUES_PER_MASKED 100

/* The patterns below are for names as snake_case() writes them. */
#define WORD(choices) "(?:^|_)(?:" choices ")"

/* What may follow the word that names a credential, and says only how it is kept. */
#define HOW_KEPT                                                                                             \
    "s?(?:_?(?:hash|hashed|digest|salt|enc|encrypted|crypt|ciphertext|value|key|code|text|plain|clear|raw|"  \
    "string|hex|base|blob|data|json|md|sha|bcrypt|old|new|previous|history|hint|confirmation|seed|pem|\\d+)" \
    ")*$"

#define PASSWORDS                                                                                            \
    "pass_?(?:word|wd|phrase|code)|pwd|pswd|kennwort|passwort|contrasena|mot_?de_?passe|wachtwoord|losenord"

#define KEYS                                                                                                 \
    "(?:api|app|access|private|priv|session|auth|encryption|signing|master|activation|recovery|reset)_?key"

#define ACCOUNTS "user|account|login|admin|member|staff|employee|auth|card|session"

static char *
snake_case(const char *name)
{
    g_autoptr(GPtrArray) words = words_split(name);
    g_ptr_array_add(words, NULL);
    return g_strjoinv("_", (GStrv)words->pdata);
}

static gboolean
name_fits(Regex *regex, const char *name)
{
    g_autofree char *words = snake_case(name);
    return regex_matches(regex, words);
}

static gboolean
holds_accounts(const Table *table)
{
    static Regex accounts = REGEX(WORD(ACCOUNTS) "s?$");
    static Regex login = REGEX("^(?:user_?name|login|e_?mail)$");
    FOR_EACH (const Column, column, table->columns) {
        if (name_fits(&login, column->name))
            return TRUE;
    }
    return name_fits(&accounts, table->name);
}

gboolean
column_is_named_as_credential(const Column *column)
{
    static Regex says_whether = REGEX("^(?:is|has|uses?|needs?|requires?|must|num|n)_");
    /* These may be stored as whole numbers. */
    static Regex typed_in = REGEX("(?:" PASSWORDS "|" WORD("pw|senha|haslo|t?otp|cvv|cvc") "|" WORD(
        ACCOUNTS "|security|atm") "_?pin)" HOW_KEPT);
    static Regex generated = REGEX(
        "(?:secret|token|credential|" KEYS "|(?:reset|recovery|backup|security|mfa)_?code|session_?data|"
        "(?:security|secret)_?answer|" WORD("salt|jwt") "|" WORD(ACCOUNTS) "_?(?:pass|hash))" HOW_KEPT);
    /* Elsewhere these are a commit's hash, a ski pass or a booking's code. */
    static Regex of_account =
        REGEX("^(?:hash|digest|pass|sid|(?:verification|activation|confirmation|auth)_?code)" HOW_KEPT);
    static Regex pin = REGEX("^pin" HOW_KEPT);
    static Regex vague = REGEX("^(?:key|value|code|data|hash|digest)" HOW_KEPT);

    ValueType type = column->type;
    gboolean is_text = type == TYPE_TEXT || type == TYPE_BYTES || type == TYPE_JSON || type == TYPE_OTHER;
    g_autofree char *name = snake_case(column->name);
    if ((!is_text && type != TYPE_INTEGER) || regex_matches(&says_whether, name))
        return FALSE;
    if (regex_matches(&typed_in, name) || (is_text && regex_matches(&generated, name)))
        return TRUE;
    if (is_text && regex_matches(&vague, name) &&
        (name_fits(&generated, column->table->name) || name_fits(&typed_in, column->table->name)))
        return TRUE;
    return (regex_matches(&pin, name) || (is_text && regex_matches(&of_account, name))) &&
           holds_accounts(column->table);
}

static int
character_class(char c)
{
    return g_ascii_isdigit(c) + 2 * g_ascii_islower(c) + 3 * g_ascii_isupper(c);
}

/* In hex or base 64, digits and the two cases alternate far more often than in any name. */
static gboolean
looks_random(const char *text, gsize length)
{
    if (length < LEAST_RANDOM_LENGTH || g_str_has_prefix(text, "0x") || g_uuid_string_is_valid(text))
        return FALSE;
    gsize changes = 0;
    for (gsize i = 0; i < length; i++) {
        if (!g_ascii_isalnum(text[i]) && strchr("+/=_-", text[i]) == NULL)
            return FALSE;
        changes += i > 0 && g_ascii_isalnum(text[i]) && g_ascii_isalnum(text[i - 1]) &&
                   character_class(text[i]) != character_class(text[i - 1]);
    }
    return 3 * changes >= length;
}

void
credential_evidence_add(CredentialEvidence *evidence, const Cell *cell)
{
    if (cell->text == NULL || cell->length == 0)
        return;
    evidence->values++;
    evidence->masked +=
        g_str_equal(cell->text, CREDENTIAL_MASK) || value_is_credential(cell->text, cell->length);
    evidence->random += looks_random(cell->text, cell->length);
}

static gboolean
is_joined_on(const Column *column)
{
    FOR_EACH (const ForeignKey, key, column->table->keys) {
        if (array_has(key->from_columns, column) || array_has(key->to_columns, column))
            return TRUE;
    }
    return FALSE;
}

/* Whether there is a harmless reason for its values to look random. */
static gboolean
is_identifier(const Column *column)
{
    static Regex identifier =
        REGEX("(?:id|_key|hash|checksum|fingerprint|" WORD("sk|pk|ref|reference|number|no|digest|sha|md|etag|"
                                                           "commit|revision|version|address|file|filename|"
                                                           "path|url|image|slug") ")(?:_\\d+)?$");
    /* Whoever has a session's id has the session. */
    static Regex sessions = REGEX(WORD("session|token") "s?$");
    if (is_joined_on(column))
        return TRUE;
    if (array_has(column->table->primary_key, column))
        return !name_fits(&sessions, column->table->name);
    return name_fits(&identifier, column->name);
}

gboolean
column_holds_credentials(const Column *column, CredentialEvidence evidence)
{
    if (evidence.masked > 0 && evidence.masked * MOST_VALUES_PER_MASKED >= evidence.values)
        return TRUE;
    return 2 * evidence.random > evidence.values && !is_identifier(column);
}
