#include "knowledge/phrases.h"

#include "base/array.h"
#include "base/regex.h"
#include "base/text.h"
#include "knowledge/markdown.h"

#define SPAN CODE_OPEN "[^" CODE_CLOSE "]*" CODE_CLOSE
#define SPAN_GROUP CODE_OPEN "([^" CODE_CLOSE "]*)" CODE_CLOSE
#define MARKED "(?:" SPAN "|" BOLD_OPEN "[^" BOLD_CLOSE "]*" BOLD_CLOSE "+)"
#define SEPARATOR "(?::(?!:)|[—–→]|\\s-{1,2}>?\\s|\\s=\\s)"

#define ROLE                                                                                                 \
    "(?:searchable|vector|timestamp|label|hidden|references\\s+[^\\s,;()\\]]*[^\\s,;()\\].](?:\\(\\w+\\))?)"
/* In "(visible, hidden)" the last word is a value, and no role. */
#define OPPOSITE "\\b(?:visible|shown|published|public)\\s*[,;]"
#define ROLES "(" ROLE "(?:(?:\\s*[,;/+]\\s*|\\s+and\\s+|\\s+)" ROLE ")*)"

static char *
without(const char *text, const char *marks)
{
    GString *rest = g_string_sized_new(strlen(text));
    for (; *text != '\0'; text++) {
        if (strchr(marks, *text) == NULL)
            g_string_append_c(rest, *text);
    }
    return g_strstrip(g_string_free(rest, FALSE));
}

char *
phrases_plain(const char *text)
{
    return without(text, CODE_OPEN CODE_CLOSE BOLD_OPEN BOLD_CLOSE);
}

void
phrases_append(char **description, const char *text)
{
    /* Taking roles, synonyms or SQL out of a text leaves its separators behind. */
    static Regex loose_ends =
        REGEX("^(?:[.,;:—–=\\s]|-(?=\\s))+|[-,;:—–=\\s]+$|(?<=\\.)\\s*(?<!\\.\\.)\\s\\.| (?=\\.$)");
    static Regex worded = REGEX("[^\\s\\p{P}]");
    if (*text == '\0')
        return;
    g_autofree char *plain = phrases_plain(text);
    g_autofree char *squeezed = text_squeeze(plain);
    g_autofree char *sentence = regex_replace(&loose_ends, squeezed, "");
    if (regex_matches(&worded, sentence))
        phrases_join(description, sentence);
}

void
phrases_join(char **description, const char *sentence)
{
    static Regex closed = REGEX("[.!?…。]$");
    if (sentence == NULL || (*description != NULL && strstr(*description, sentence) != NULL))
        return;
    g_autofree char *before = *description;
    if (before == NULL || g_str_has_prefix(sentence, before))
        *description = g_strdup(sentence);
    else
        *description = g_strconcat(before, regex_matches(&closed, before) ? " " : ". ", sentence, NULL);
}

char *
phrases_split_entry(const char *text, char **rest)
{
    static Regex marked = REGEX("(?s)^(" MARKED "(?:(?:,| and| or| ?/) ?" MARKED ")*)(.*)");
    static Regex separated = REGEX("(?s)^((?:\\([^)\\n]*\\)|[^\\n" CODE_OPEN "])+?)\\s*" SEPARATOR "(.*)");
    static Regex trimmings = REGEX("^•\\s*|\\s*:$");
    g_auto(GStrv) parts = regex_groups(&marked, text);
    if (parts == NULL)
        parts = regex_groups(&separated, text);
    *rest = parts != NULL ? without(parts[2], BOLD_OPEN BOLD_CLOSE) : NULL;
    g_autofree char *name = phrases_plain(parts != NULL ? parts[1] : text);
    return regex_replace(&trimmings, name, "");
}

static void
add_synonyms(GPtrArray *synonyms, const GPtrArray *lists)
{
    static Regex commas = REGEX("\\s*[,;]\\s*(?:(?:or|and)\\s+)?|\\s+(?:or|/)\\s+");
    static Regex quotes = REGEX("^[\"'“‘\\s]+|[\"'”’.\\s]+$");
    FOR_EACH (const char, list, lists) {
        g_autofree char *plain = phrases_plain(list);
        g_autofree char *squeezed = text_squeeze(plain);
        g_auto(GStrv) items = regex_split(&commas, squeezed);
        for (GStrv item = items; *item != NULL; item++) {
            g_autofree char *synonym = regex_replace(&quotes, *item, "");
            if (*synonym != '\0' && !array_has_text(synonyms, synonym))
                g_ptr_array_add(synonyms, g_steal_pointer(&synonym));
        }
    }
}

char *
phrases_take_synonyms(const char *text, GPtrArray *synonyms)
{
#define LEAD                                                                                                 \
    "(?:also (?:called|known as)\\b\\s*:?|(?:synonyms?|alias(?:es)?|a\\.?k\\.?a\\.?)\\s*:|aka\\s)\\s*"
    /* The list ends with its sentence or its line, or where a term's SQL begins. */
    static Regex phrase = REGEX("(?|\\s*\\(" LEAD "([^)]*)\\)|(?:^|(?<=[.,;:\\n]))\\s*" LEAD "((?:,\\s*" SPAN
                                "|\\G" SPAN "|,\\s+|\\.(?=\\S)|[^.\\n" CODE_OPEN "]|(?<=: )" SPAN ")+)\\.?"
                                "|\\s(?=also called\\s*:)" LEAD "([^.\\n" CODE_OPEN "]+)\\.?)");
    /* In a list such as "AE (also called: rep), SDR or Manager", it is said of a value. */
    static Regex of_value = REGEX("(?<=\\w )\\(" LEAD "([^),]*)\\)(?=, \\w| or \\w)");
    g_autofree char *plain = without(text, BOLD_OPEN BOLD_CLOSE);
    g_autofree char *unbold = g_regex_replace(regex_compiled(&of_value), plain, -1, 0, "(\\1)", 0, NULL);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
    char *rest = regex_take(&phrase, unbold, lists);
    add_synonyms(synonyms, lists);
    return rest;
}

char *
phrases_take_names(const char *name, GPtrArray *synonyms)
{
    static Regex others = REGEX("(?|\\s+\\((?:or\\s+)?([^)]*)\\)$|(?:,| /)\\s+(.+))");
    static Regex underscores = REGEX("^_+|_+$");
    g_autofree char *names = phrases_take_synonyms(name, synonyms);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *first = regex_take(&others, names, lists);
    add_synonyms(synonyms, lists);
    return regex_replace(&underscores, first, "");
}

char *
phrases_take_roles(const char *text, GPtrArray *roles)
{
    static Regex titled = REGEX("(?m)(?:^|(?<=[.;]))[-:—–\\s]*roles?\\s*[:=]\\s*(.+?)(?:\\.(?=\\s|$)|$)");
    static Regex bracketed = REGEX("\\s*[(\\[](?![^()\\[\\]]*" OPPOSITE ")(?:[^()\\[\\]]*?[,;:]\\s*)??" ROLES
                                   "(?:[,;][^()\\[\\]]*)?[)\\]]");
    static Regex clause = REGEX("(?m)(?:^-?|(?<=[.;:—–|)]|\\s-)(?<!called:))\\s*(?:roles?\\s*:\\s*)?" ROLES
                                "\\s*(?:[.;:,]|$|(?=[—–(]|-\\s))");
    /* Only after a line's first comma: further on it ends a list of values. */
    static Regex afterthought =
        REGEX("(?m)^(?:(?!also called|" OPPOSITE ")[^,\\n])*\\K,\\s*" ROLES "(?=\\.?\\s*$)");
    Regex *const forms[] = { &titled, &bracketed, &clause, &afterthought };
    char *rest = g_strdup(text);
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *before = rest;
        rest = regex_take(forms[i], before, roles);
    }
    return rest;
}

char *
phrases_take_sql(const char *text, char **sql)
{
    static Regex set_apart =
        REGEX("(?|(?:^|(?<=[.:;=—–\\n]|\\s-)|^-)\\s*(?:SQL:\\s*)?" SPAN_GROUP "(?:\\.?\\s*$|\\.(?=\\s))"
              "|\\s*\\(" SPAN_GROUP "\\)(?=\\.?\\s*$)"
              "|^[-:—–=\\s]*" SPAN_GROUP "(?=\\s*(?:[,;(—–\\n]|-\\s)))");
    static Regex ending =
        REGEX("^[^" CODE_OPEN "]*(?:\\b(?:where|when|whose|with|if|as|is|by|means)|,)\\s+" CODE_OPEN
              "([^" CODE_CLOSE "]*[ (=<>][^" CODE_CLOSE "]*)" CODE_CLOSE "\\.?\\s*$");
    g_autoptr(GPtrArray) spans = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *rest = regex_take(&set_apart, text, spans);
    if (spans->len == 1) {
        *sql = g_ptr_array_steal_index(spans, 0);
        return g_steal_pointer(&rest);
    }
    g_auto(GStrv) parts = regex_groups(&ending, text);
    *sql = parts != NULL ? g_strdup(parts[1]) : NULL;
    return g_strdup(text);
}

char *
phrases_code(const char *text)
{
    static Regex outside = REGEX("(?:^|" CODE_CLOSE ")[^" CODE_OPEN "]*" CODE_OPEN "?");
    return regex_replace(&outside, text, "\n");
}
