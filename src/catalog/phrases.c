#include "catalog/phrases.h"

#include "base/array.h"
#include "base/text.h"
#include "catalog/markdown.h"
#include "catalog/pattern.h"

#define SPAN CODE_OPEN "[^" CODE_CLOSE "]*" CODE_CLOSE
#define SPAN_GROUP CODE_OPEN "([^" CODE_CLOSE "]*)" CODE_CLOSE
#define MARKED "(?:" SPAN "|" BOLD_OPEN "[^" BOLD_CLOSE "]*" BOLD_CLOSE "+)"
#define SEPARATOR "(?::(?!:)|[—–→]|\\s-{1,2}>?\\s|\\s=\\s)"

#define ROLE                                                                                                 \
    "(?:searchable|vector|timestamp|label|hidden|references\\s+[^\\s,;()\\]]*[^\\s,;()\\].](?:\\(\\w+\\))?)"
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
    static Pattern loose_ends = {
        "^(?:[.,;:—–=\\s]|-(?=\\s))+|[-,;:—–=\\s]+$|(?<=\\.)\\s*(?<!\\.\\.)\\s\\.| (?=\\.$)"
    };
    static Pattern worded = { "[^\\s\\p{P}]" };
    static Pattern closed = { "[.!?…。]$" };
    if (*text == '\0')
        return;
    g_autofree char *plain = phrases_plain(text);
    g_autofree char *squeezed = text_squeeze(plain);
    g_autofree char *sentence = pattern_replace(&loose_ends, squeezed, "");
    if (!pattern_matches(&worded, sentence) ||
        (*description != NULL && strstr(*description, sentence) != NULL))
        return;
    g_autofree char *before = *description;
    if (before == NULL || g_str_has_prefix(sentence, before))
        *description = g_steal_pointer(&sentence);
    else
        *description = g_strconcat(before, pattern_matches(&closed, before) ? " " : ". ", sentence, NULL);
}

char *
phrases_split_entry(const char *text, char **rest)
{
    static Pattern marked = { "(?s)^(" MARKED "(?:(?:,| and| or| ?/) ?" MARKED ")*)(.*)" };
    static Pattern separated = { "(?s)^((?:\\([^)\\n]*\\)|[^\\n" CODE_OPEN "])+?)\\s*" SEPARATOR "(.*)" };
    static Pattern trimmings = { "^•\\s*|\\s*:$" };
    g_auto(GStrv) parts = pattern_groups(&marked, text);
    if (parts == NULL)
        parts = pattern_groups(&separated, text);
    *rest = parts != NULL ? without(parts[2], BOLD_OPEN BOLD_CLOSE) : NULL;
    g_autofree char *name = phrases_plain(parts != NULL ? parts[1] : text);
    return pattern_replace(&trimmings, name, "");
}

static void
add_synonyms(GPtrArray *synonyms, const GPtrArray *lists)
{
    static Pattern commas = { "\\s*[,;]\\s*(?:(?:or|and)\\s+)?|\\s+(?:or|/)\\s+" };
    static Pattern quotes = { "^[\"'“‘\\s]+|[\"'”’.\\s]+$" };
    FOR_EACH (const char, list, lists) {
        g_autofree char *plain = phrases_plain(list);
        g_autofree char *squeezed = text_squeeze(plain);
        g_auto(GStrv) items = pattern_split(&commas, squeezed);
        for (GStrv item = items; *item != NULL; item++) {
            g_autofree char *synonym = pattern_replace(&quotes, *item, "");
            if (*synonym != '\0' && !g_ptr_array_find_with_equal_func(synonyms, synonym, g_str_equal, NULL))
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
    static Pattern phrase = { "(?|\\s*\\(" LEAD "([^)]*)\\)|(?:^|(?<=[.,;:\\n]))\\s*" LEAD "((?:,\\s*" SPAN
                              "|\\G" SPAN "|,\\s+|\\.(?=\\S)|[^.\\n" CODE_OPEN "]|(?<=: )" SPAN ")+)\\.?"
                              "|\\s(?=also called\\s*:)" LEAD "([^.\\n" CODE_OPEN "]+)\\.?)" };
    g_autofree char *unbold = without(text, BOLD_OPEN BOLD_CLOSE);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
    char *rest = pattern_take(&phrase, unbold, lists);
    add_synonyms(synonyms, lists);
    return rest;
}

char *
phrases_take_names(const char *name, GPtrArray *synonyms)
{
    static Pattern others = { "(?|\\s+\\((?:or\\s+)?([^)]*)\\)$|(?:,| /)\\s+(.+))" };
    static Pattern underscores = { "^_+|_+$" };
    g_autofree char *names = phrases_take_synonyms(name, synonyms);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *first = pattern_take(&others, names, lists);
    add_synonyms(synonyms, lists);
    return pattern_replace(&underscores, first, "");
}

char *
phrases_take_roles(const char *text, GPtrArray *roles)
{
    static Pattern titled = { "(?m)(?:^|(?<=[.;]))[-:—–\\s]*roles?\\s*[:=]\\s*(.+?)(?:\\.(?=\\s|$)|$)" };
    static Pattern bracketed = { "\\s*[(\\[](?:[^()\\[\\]]*?[,;:]\\s*)??" ROLES
                                 "(?:[,;][^()\\[\\]]*)?[)\\]]" };
    static Pattern clause = { "(?m)(?:^-?|(?<=[.;:—–|)]|\\s-)(?<!called:))\\s*(?:roles?\\s*:\\s*)?" ROLES
                              "\\s*(?:[.;:,]|$|(?=[—–(]|-\\s))" };
    /* Only after a line's first comma: further on it ends a list of values. */
    static Pattern afterthought = { "(?m)^(?:(?!also called)[^,\\n])*\\K,\\s*" ROLES "(?=\\.?\\s*$)" };
    Pattern *const forms[] = { &titled, &bracketed, &clause, &afterthought };
    char *rest = g_strdup(text);
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *before = rest;
        rest = pattern_take(forms[i], before, roles);
    }
    return rest;
}

char *
phrases_take_sql(const char *text, char **sql)
{
    static Pattern set_apart = { "(?|(?:^|(?<=[.:;=—–\\n]|\\s-)|^-)\\s*(?:SQL:\\s*)?" SPAN_GROUP
                                 "(?:\\.?\\s*$|\\.(?=\\s))"
                                 "|\\s*\\(" SPAN_GROUP "\\)(?=\\.?\\s*$)"
                                 "|^[-:—–=\\s]*" SPAN_GROUP "(?=\\s*(?:[,;(—–\\n]|-\\s)))" };
    static Pattern ending = { "^[^" CODE_OPEN
                              "]*(?:\\b(?:where|when|whose|with|if|as|is|by|means)|,)\\s+" CODE_OPEN
                              "([^" CODE_CLOSE "]*[ (=<>][^" CODE_CLOSE "]*)" CODE_CLOSE "\\.?\\s*$" };
    g_autoptr(GPtrArray) spans = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *rest = pattern_take(&set_apart, text, spans);
    if (spans->len == 1) {
        *sql = g_ptr_array_steal_index(spans, 0);
        return g_steal_pointer(&rest);
    }
    g_auto(GStrv) parts = pattern_groups(&ending, text);
    *sql = parts != NULL ? g_strdup(parts[1]) : NULL;
    return g_strdup(text);
}

char *
phrases_code(const char *text)
{
    static Pattern outside = { "(?:^|" CODE_CLOSE ")[^" CODE_OPEN "]*" CODE_OPEN "?" };
    return pattern_replace(&outside, text, "\n");
}
