#include "catalog/examples/verified.h"

#include <string.h>

#include "base/array.h"
#include "catalog/examples/verified_blanks.h"
#include "sql/tree/rewrite.h"

#define MAX_DIGITS 15
#define YEAR_DIGITS 4

typedef struct {
    const Example *example;
    char *plain;
    SqlTree *tree;  /* NULL if no other value may be put in */
    GArray *blanks; /* Blank; likewise */
} ExamplePattern;

typedef struct {
    const Expr *literal;
    char *value;
} Edit;

typedef struct {
    const Registry *registry;
    const ExamplePattern *pattern;
    GArray *edits; /* Edit */
} ExampleMatch;

static void
pattern_free(gpointer data)
{
    ExamplePattern *pattern = data;
    g_free(pattern->plain);
    g_clear_pointer(&pattern->blanks, g_array_unref);
    g_clear_pointer(&pattern->tree, sql_tree_free);
    g_free(pattern);
}

static gpointer
build_patterns(const Registry *registry)
{
    GPtrArray *patterns = g_ptr_array_new_with_free_func(pattern_free);
    FOR_EACH (const Example, example, registry->examples) {
        char *plain = verified_plain_question(example->question);
        SqlTree *tree = example->meaning == NULL ? sql_tree_parse(registry->schema, example->sql) : NULL;
        ExamplePattern pattern = { example, plain, tree, tree != NULL ? verified_blanks(tree, plain) : NULL };
        g_ptr_array_add(patterns, g_memdup2(&pattern, sizeof pattern));
    }
    return patterns;
}

/* NULL unless the column holds it in just one spelling: with two, one literal would miss rows. */
static char *
stored_value(const Registry *registry, const Column *column, const char *phrase)
{
    g_autoptr(GArray) matches = values_find(registry->values, phrase, VALUES_SAME);
    const char *value = NULL;
    for (guint i = 0; i < matches->len; i++) {
        const ValueMatch *match = &g_array_index(matches, ValueMatch, i);
        if (match->column == column && value != NULL)
            return NULL;
        if (match->column == column)
            value = match->value;
    }
    return g_strdup(value);
}

static gboolean
can_replace_number(const Blank *blank, const char *old, const char *number)
{
    gsize digits = strspn(number, "0123456789");
    gsize decimals = number[digits] == '.' ? strspn(number + digits + 1, "0123456789") : 0;
    /* In many languages "1.000" is a thousand. */
    gboolean has_fraction = !blank->whole && decimals > 0 && decimals != 3;
    if (digits == 0 || digits > MAX_DIGITS || number[digits + (has_fraction ? 1 + decimals : 0)] != '\0')
        return FALSE;
    /* A year, or a month written as '03', is compared as it is written. */
    gboolean is_year = blank->length == YEAR_DIGITS &&
                       (g_str_has_prefix(old, "19") || g_str_has_prefix(old, "20")) &&
                       !g_str_has_prefix(old, "2000");
    if (is_year || (old[0] == '0' && g_ascii_isdigit(old[1])))
        return digits == blank->length && !has_fraction;
    return number[0] != '0' || digits == 1;
}

/* '-30 days' keeps its sign and its unit. */
static char *
with_number(const Expr *literal, const char *number)
{
    const char *old = literal->text + strspn(literal->text, "+-");
    return g_strdup_printf("%.*s%s%s", (int)(old - literal->text), literal->text, number,
                           old + strspn(old, "0123456789."));
}

/* Adds the edits that put `length` bytes of `text` in the blank, or fails if they do not belong there. */
static gboolean
fill_blank(const ExampleMatch *match, const Blank *blank, const char *text, gsize length)
{
    const char *old = match->pattern->plain + blank->start;
    if (length == blank->length && memcmp(text, old, length) == 0)
        return TRUE;
    g_autofree char *phrase = g_strndup(text, length);
    g_autofree char *stored =
        blank->column != NULL ? stored_value(match->registry, blank->column, phrase) : NULL;
    if (blank->column != NULL ? stored == NULL : !can_replace_number(blank, old, phrase))
        return FALSE;
    FOR_EACH (const Expr, literal, blank->literals) {
        Edit edit = { literal, stored != NULL ? g_strdup(stored) : with_number(literal, phrase) };
        g_array_append_val(match->edits, edit);
    }
    return TRUE;
}

/* The pattern's fixed text between a blank, or its start, and the next blank, or its end. */
static const char *
fixed_text(const ExamplePattern *pattern, guint next, gsize *length)
{
    const Blank *blanks = (const Blank *)pattern->blanks->data;
    const char *text = pattern->plain + (next == 0 ? 0 : blanks[next - 1].start + blanks[next - 1].length);
    *length =
        next == pattern->blanks->len ? strlen(text) : (gsize)(pattern->plain + blanks[next].start - text);
    return text;
}

/* Each blank takes the shortest text that belongs in it and is followed by what must follow. */
static gboolean
fill_blanks(const ExampleMatch *match, const char *question)
{
    const ExamplePattern *pattern = match->pattern;
    gsize length = 0;
    const char *fixed = fixed_text(pattern, 0, &length);
    if (strncmp(question, fixed, length) != 0)
        return FALSE;
    question += length;
    for (guint i = 0; i < pattern->blanks->len; i++) {
        fixed = fixed_text(pattern, i + 1, &length);
        gboolean is_last = i + 1 == pattern->blanks->len;
        const char *end = question;
        do {
            if (*end == '\0' || end - question > 4 * VALUE_MAX_CHARS)
                return FALSE;
            end = g_utf8_next_char(end);
        } while (strncmp(end, fixed, length + is_last) != 0 ||
                 !fill_blank(match, &g_array_index(pattern->blanks, Blank, i), question, end - question));
        question = end + length;
    }
    return *question == '\0';
}

static void
edit_clear(gpointer edit)
{
    g_free(((Edit *)edit)->value);
}

static int
compare_edits(gconstpointer a, gconstpointer b)
{
    return (int)(((const Edit *)a)->literal->first - ((const Edit *)b)->literal->first);
}

static char *
match_pattern(const Registry *registry, const ExamplePattern *pattern, const char *question)
{
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(Edit));
    g_array_set_clear_func(edits, edit_clear);
    if (!fill_blanks(&(ExampleMatch){ registry, pattern, edits }, question))
        return NULL;

    g_array_sort(edits, compare_edits);
    Rewrite rewrite = rewrite_begin(pattern->example->sql);
    for (guint i = 0; i < edits->len; i++) {
        const Edit *edit = &g_array_index(edits, Edit, i);
        rewrite_constant(&rewrite, edit->literal->first, registry->schema->dialect, edit->value);
    }
    return rewrite_finish(&rewrite);
}

char *
verified_sql(const Registry *registry, const char *question, const Example **example)
{
    static const Attachment attachment = { build_patterns, (GDestroyNotify)g_ptr_array_unref };
    if (registry->examples->len == 0)
        return NULL;
    const GPtrArray *patterns = registry_attachment(registry, &attachment);
    g_autofree char *plain = verified_plain_question(question);
    FOR_EACH (const ExamplePattern, pattern, patterns) {
        if (g_str_equal(pattern->plain, plain)) {
            *example = pattern->example;
            return g_strdup(pattern->example->sql);
        }
    }

    g_autofree char *found = NULL;
    const Example *origin = NULL;
    FOR_EACH (const ExamplePattern, pattern, patterns) {
        g_autofree char *sql = pattern->blanks != NULL && pattern->blanks->len > 0
                                   ? match_pattern(registry, pattern, plain)
                                   : NULL;
        if (sql != NULL && found != NULL && !g_str_equal(sql, found))
            return NULL; /* two examples read the question differently */
        if (sql != NULL && found == NULL) {
            found = g_steal_pointer(&sql);
            origin = pattern->example;
        }
    }
    if (found != NULL)
        *example = origin;
    return g_steal_pointer(&found);
}
