#include "db/mask.h"

#include <string.h>

#include "base/regex.h"
#include "base/text.h"

#define LEAST_LENGTH 20
#define DECIDING_LENGTH 100
#define LEAST_TOKEN_LENGTH 16
#define LONGEST_KEY 24
#define MARK_WITHIN 10 /* characters, of which one is not a letter, a digit or a space in every format */

static Regex formats =
    REGEX("(?-i)\\A(?:"
          /* Password hashes: crypt(3) and PHC; Django and Werkzeug; LDAP and Spring; PostgreSQL and MySQL. */
          "\\$(?:[1567yPHSA]|2[abxy]?|apr1|argon2(?:id?|d)|scrypt|bcrypt[\\w-]*|pbkdf2[\\w-]*)\\$\\S{16}"
          "|(?:pbkdf2|scrypt|bcrypt|argon2)(?:[_:][\\w:]+)?\\$\\S{16}"
          "|\\{(?i:s?sha\\d*|s?md5|b?crypt|scrypt|argon2|pbkdf2[\\w-]*)\\}\\S{16}"
          "|SCRAM-SHA-\\d+\\$|\\*[0-9A-F]{40}\\z"
          /* Private keys, JSON web tokens, and a password in a URL. */
          "|-----BEGIN [A-Z ]*PRIVATE KEY"
          "|(?:Bearer )?eyJ[\\w-]{10,}\\.eyJ|Bearer [\\w.~+/=-]{20,}\\z"
          "|[a-z][a-z+]*://[^\\s/:@]*:[^\\s/@]+@"
          /* Whoever has a webhook's address can post to it. */
          "|https://(?:hooks\\.(?:slack|zapier)\\.com/\\w+/|discord(?:app)?\\.com/api/webhooks/"
          "|[\\w.-]+\\.office\\.com/webhook\\w*/|api\\.telegram\\.org/bot)\\S{16}"
          /* Tokens that start with their issuer's mark. */
          "|(?:[sr]k_(?:live|test)|whsec|gh[pousr]|github_pat|shp(?:at|ss|ca)|npm|hf)_(?=\\w*\\d)\\w{20}"
          "|(?:sk|glpat|xox[abprs])-(?=[\\w-]*[A-Za-z0-9]{16})[\\w-]{20}"
          "|AIza[\\w-]{35}\\z|A[KS]IA[A-Z2-7]{16}\\z|ya29\\.[\\w-]{20}|SG\\.[\\w-]{16,}\\.[\\w-]{16}"
          ")");

/* Spares the regular expression nearly all prose, names, links, dates and numbers. */
static gboolean
may_be_credential(const char *text)
{
    if (g_str_has_prefix(text, "eyJ") || g_str_has_prefix(text, "Bearer ") ||
        (text[0] == 'A' && g_ascii_isupper(text[1])))
        return TRUE;
    if (g_str_has_prefix(text, "http"))
        return strchr(text, '@') != NULL || strstr(text, "hook") != NULL || strstr(text, "/bot") != NULL;
    if (text[0] == '{' && !g_ascii_isalpha(text[1]))
        return FALSE;
    gsize word = 0;
    while (word <= MARK_WITHIN && g_ascii_isalnum(text[word]))
        word++;
    return !g_ascii_isdigit(text[0]) && strchr("$*{-_:.+", text[word]) != NULL;
}

static gboolean
starts_with_credential(const char *text, gsize length)
{
    if (length < LEAST_LENGTH || !may_be_credential(text))
        return FALSE;
    const char *end = NULL;
    g_utf8_validate_len(text, MIN(length, DECIDING_LENGTH), &end);
    return g_regex_match_full(regex_compiled(&formats), text, end - text, 0, 0, NULL, NULL);
}

/* How a key ends, in lower case and without punctuation, and the shortest value that counts for it. */
static const struct {
    const char *ending;
    gsize length;
    gsize least_value;
} secret_keys[] = {
#define KEY(ending, least_value)                                                                             \
    {                                                                                                        \
        ending, sizeof(ending) - 1, least_value                                                              \
    }
    KEY("password", 1),
    KEY("passwd", 1),
    KEY("pwd", 1),
    KEY("passphrase", 1),
    KEY("passwordhash", 1),
    KEY("passworddigest", 1),
    KEY("secret", 6),
    KEY("secretkey", 6),
    KEY("apikey", 6),
    KEY("accesskey", 6),
    KEY("privatekey", 6),
    KEY("accountkey", 6),
    KEY("pagetoken", G_MAXSIZE),
    KEY("token", LEAST_TOKEN_LENGTH),
#undef KEY
};

/* For the key that ends just before `end`. G_MAXSIZE if it names no secret. */
static gsize
least_secret_length(const char *text, const char *end)
{
    /* The last letters of the keys above. */
    if (end == text || strchr("dehtyn", g_ascii_tolower(end[-1])) == NULL)
        return G_MAXSIZE;
    char key[LONGEST_KEY];
    gsize length = 0;
    for (;
         end > text && length < sizeof key && (g_ascii_isalnum(end[-1]) || end[-1] == '_' || end[-1] == '-');
         end--) {
        if (g_ascii_isalnum(end[-1]))
            key[sizeof key - ++length] = g_ascii_tolower(end[-1]);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(secret_keys); i++) {
        gsize wanted = secret_keys[i].length;
        if (length >= wanted && memcmp(key + sizeof key - wanted, secret_keys[i].ending, wanted) == 0)
            return secret_keys[i].least_value;
    }
    return G_MAXSIZE;
}

gboolean
value_may_be_secret(const char *text, gsize length)
{
    static const char *const stand_ins[] = { "null",     "nil",      "none",     "true",     "false",
                                             "yes",      "no",       "on",       "off",      "0",
                                             "1",        "filtered", "redacted", "hidden",   "required",
                                             "optional", "invalid",  "enabled",  "disabled", "string",
                                             "password", NULL };
    g_autofree char *value = g_strndup(text, MIN(length, DECIDING_LENGTH));
    gboolean is_placeholder = value[strspn(value, "*xX?.-")] == '\0' || strchr("[</", *value) != NULL ||
                              strstr(value, "${") == value || strstr(value, "{{") == value ||
                              (*value == '{' && strchr(value, '}') == NULL);
    return !is_placeholder && strchr(value, ' ') == NULL && text_choice(value, stand_ins) < 0;
}

static gboolean
is_quote(char c)
{
    return c == '"' || c == '\'';
}

/* After "Password:" in prose there may be any word. A secret ends the line, and has letters and digits. */
static gboolean
stands_out_from_prose(const char *value, gsize length)
{
    g_autofree char *word = g_strndup(value, length);
    return strchr("\r\n", value[length]) != NULL && strpbrk(word, G_CSET_DIGITS) != NULL &&
           strpbrk(word, G_CSET_a_2_z G_CSET_A_2_Z) != NULL;
}

/* Takes the ":" or "=" between a key and its value, as in JSON, a connection string or a URL's query. */
static gboolean
pair_is_credential(const char *text, const char *separator, const char *end)
{
    const char *value = separator + 1 + (separator[1] == '>');
    while (*value == ' ' || *value == '[' || *value == '\\')
        value++;
    gboolean is_quoted = is_quote(*value);
    value += is_quoted;
    if (starts_with_credential(value, end - value))
        return TRUE;

    const char *key_end = separator;
    gboolean key_is_quoted = FALSE;
    for (; key_end > text && (is_quote(key_end[-1]) || key_end[-1] == '\\' || key_end[-1] == ' '); key_end--)
        key_is_quoted |= is_quote(key_end[-1]);
    gsize least = least_secret_length(text, key_end);
    if (least == G_MAXSIZE)
        return FALSE;
    gsize length = 0;
    while (length < DECIDING_LENGTH && strchr(is_quoted ? "\"'\\" : "\"' \t\r\n;&,}]", value[length]) == NULL)
        length++;
    gboolean is_code = is_quoted || key_is_quoted || (*separator == '=' && separator[1] != ' ');
    return length >= least && value_may_be_secret(value, length) &&
           (is_code || stands_out_from_prose(value, length));
}

gboolean
value_is_credential(const char *text, gsize length)
{
    if (length < strlen("pwd=x"))
        return FALSE;
    if (starts_with_credential(text, length))
        return TRUE;
    for (const char *separator = text; (separator = strpbrk(separator, ":=")) != NULL; separator++) {
        if (pair_is_credential(text, separator, text + length))
            return TRUE;
    }
    return FALSE;
}
