#include "knowledge/writing.h"

#include "base/regex.h"

void
markdown_append_prose(GString *out, const char *text)
{
    static Regex markup = REGEX("[\\\\`*|\\[]|<(?=!)|&(?=#?\\w+;)|^[#>+=~-]|^\\d+\\K[.)](?= )");
    g_autofree char *escaped = text != NULL ? regex_replace(&markup, text, "\\\\\\0") : NULL;
    g_string_append(out, escaped != NULL ? escaped : "");
}

void
markdown_append_code(GString *out, const char *code)
{
    g_autofree char *line = g_strdelimit(g_strdup(code), "\n", ' ');
    g_string_append_printf(out, strchr(line, '`') != NULL ? "`` %s ``" : "`%s`", line);
}

/* In a table's row, a pipe must be escaped even inside code. */
void
markdown_append_code_cell(GString *out, const char *code)
{
    g_autoptr(GString) escaped = g_string_new(code);
    g_string_replace(escaped, "|", "\\|", 0);
    markdown_append_code(out, escaped->str);
}

void
markdown_append_description(GString *out, const char *description, const GPtrArray *synonyms)
{
    markdown_append_prose(out, description);
    if (description != NULL && synonyms->len > 0)
        g_string_append(out, g_str_has_suffix(description, ".") ? " " : ". ");
    for (guint i = 0; i < synonyms->len; i++) {
        g_string_append(out, i == 0 ? "Also called: " : ", ");
        markdown_append_prose(out, synonyms->pdata[i]);
    }
}

void
markdown_append_reference(GString *out, const char *name)
{
    static Regex plain = REGEX("^[\\w.]+$");
    g_autofree char *quoted = g_strdup_printf(regex_matches(&plain, name) ? "%s" : "\"%s\"", name);
    g_string_append(out, "references ");
    markdown_append_prose(out, quoted);
}

void
markdown_end_sentence(GString *out, gsize start)
{
    if (out->len > start)
        g_string_append(out, out->str[out->len - 1] == '.' ? " " : ". ");
}
