#include "catalog/hiding/credentials.h"

#include "base/array.h"
#include "english/words.h"

/* What may follow the word that names a credential, and says only how it is kept. */
#define HOW_KEPT                                                                                             \
    "s?(?:_?(?:hash|hashed|digest|salt|enc|encrypted|crypt|ciphertext|value|key|code|text|plain|clear|raw|"  \
    "string|hex|base|blob|data|json|md|sha|bcrypt|old|new|previous|history|hint|confirmation|seed|pem|\\d+)" \
    ")*$"

#define PASSWORDS                                                                                            \
    "pass_?(?:word|wd|phrase|code)|pwd|pswd|kennwort|passwort|contrasena|mot_?de_?passe|wachtwoord|losenord"

#define KEYS                                                                                                 \
    "(?:api|app|access|private|priv|session|auth|encryption|signing|master|activation|recovery|reset|licen[" \
    "cs]e)_?key"

#define ACCOUNTS "user|account|login|admin|member|staff|employee|auth|card|session"

static Regex says_whether = REGEX("^(?:is|has|uses?|needs?|requires?|must|num|n)_");
static Regex email = REGEX("^e_?mail$");
/* These may be stored as whole numbers. */
static Regex typed_in = REGEX("(?:" PASSWORDS "|" AT_WORD("pw|senha|haslo|t?otp|cvv|cvc") "|" AT_WORD(
    ACCOUNTS "|security|atm") "_?pin)" HOW_KEPT);
static Regex generated =
    REGEX("(?:secret|token|credential|" KEYS "|(?:reset|recovery|backup|security|mfa)_?code|session_?data|"
          "(?:security|secret)_?answer|" AT_WORD("salt|jwt") "|" AT_WORD(
              ACCOUNTS "|smtp|mail|db|ftp") "_?pass|" AT_WORD(ACCOUNTS) "_?hash)" HOW_KEPT);

static char *
snake_case(const char *name)
{
    g_autoptr(GPtrArray) words = words_split(name);
    g_ptr_array_add(words, NULL);
    return g_strjoinv("_", (GStrv)words->pdata);
}

gboolean
name_fits(Regex *regex, const char *name)
{
    g_autofree char *words = snake_case(name);
    return regex_matches(regex, words);
}

gboolean
table_has_column(const Table *table, Regex *name)
{
    FOR_EACH (const Column, column, table->columns) {
        if (name_fits(name, column->name))
            return TRUE;
    }
    return FALSE;
}

static gboolean
holds_accounts(const Table *table)
{
    static Regex accounts = REGEX(AT_WORD(ACCOUNTS) "s?$");
    static Regex login = REGEX("^(?:user_?name|login)$|" PASSWORDS);
    return name_fits(&accounts, table->name) || table_has_column(table, &login);
}

/* Names that mean a credential only in a table of people who sign in. `name` is in snake case. */
static gboolean
is_credential_of_account(const Table *table, const char *name, gboolean is_text)
{
    /* Elsewhere these are a commit's hash, a ski pass or a chip's pin. */
    static Regex of_person = REGEX("^(?:hash|digest|pass|sid|(?:verification|activation)_?code)" HOW_KEPT);
    static Regex pin = REGEX("^pin" HOW_KEPT);
    /* A booking and a payment have these too, beside an e-mail address. */
    static Regex code = REGEX("^(?:confirmation|auth)_?code" HOW_KEPT);
    /* In India a PIN code is a postal code. */
    static Regex pin_code = REGEX("^pin_?code$");
    static Regex address = REGEX(AT_WORD("address|street|city|district") "(?:_|$)");

    if (regex_matches(&pin_code, name))
        return holds_accounts(table) && !table_has_column(table, &address);
    if (regex_matches(&pin, name) || (is_text && regex_matches(&of_person, name)))
        return holds_accounts(table) || table_has_column(table, &email);
    return is_text && regex_matches(&code, name) && holds_accounts(table);
}

gboolean
column_is_named_as_credential(const Column *column)
{
    static Regex vague = REGEX("^(?:key|value|code|data|hash|digest)" HOW_KEPT);
    const Table *table = column->table;
    ValueType type = column->type;
    gboolean is_text = type == TYPE_TEXT || type == TYPE_BYTES || type == TYPE_JSON || type == TYPE_OTHER;
    g_autofree char *name = snake_case(column->name);
    if ((!is_text && type != TYPE_INTEGER) || regex_matches(&says_whether, name))
        return FALSE;
    if (regex_matches(&typed_in, name))
        return TRUE;
    if (is_text && regex_matches(&generated, name))
        return type != TYPE_TEXT || setting_is_named_as_credential(table->name) ||
               !column_is_named_ambiguously(column);
    if (is_text && regex_matches(&vague, name) && setting_is_named_as_credential(table->name))
        return TRUE;
    return is_credential_of_account(table, name, is_text);
}

gboolean
column_is_named_ambiguously(const Column *column)
{
    static Regex qualifications =
        REGEX("^(?:(?:professional|academic|doctor|provider|author)_)?credentials?$");
    static Regex currency =
        REGEX("^(?:(?:base|quote|from|to|buy|sell|fee|reward|payment|collateral|native)_)?token$");
    return name_fits(&qualifications, column->name) ||
           (name_fits(&currency, column->name) && !holds_accounts(column->table) &&
            !table_has_column(column->table, &email));
}

gboolean
setting_is_named_as_credential(const char *name)
{
    g_autofree char *words = snake_case(name);
    return !regex_matches(&says_whether, words) &&
           (regex_matches(&typed_in, words) || regex_matches(&generated, words));
}
