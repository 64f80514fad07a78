#include "base/text.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"

static guint
line_at(const char *text, const char *place)
{
    guint line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

char *
text_read_file(const char *path, gsize max_bytes, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_null(error, ERROR_SETTINGS, "cannot read %s: %s", path, g_strerror(errno));
    if ((gsize)status.st_size > max_bytes)
        return fail_null(error, ERROR_SETTINGS, "%s is larger than the limit of %zu bytes", path, max_bytes);

    g_autofree char *bytes = NULL;
    gsize length = 0;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    const char *invalid = NULL;
    if (!g_utf8_validate_len(bytes, length, &invalid))
        return fail_null(error, ERROR_SETTINGS, "%s:%u: this is not UTF-8; save the file as UTF-8", path,
                         line_at(bytes, invalid));

    GString *text = g_string_sized_new(length);
    for (const char *c = bytes + (g_str_has_prefix(bytes, BYTE_ORDER_MARK) ? 3 : 0); *c != '\0'; c++) {
        if (c[0] != '\r' || c[1] != '\n')
            g_string_append_c(text, *c == '\r' ? '\n' : *c);
    }
    return g_string_free(text, FALSE);
}

/*
 * GLib's tests for white space miss two line ends that its regular expressions know: the vertical tab, which
 * word processors use, and NEL.
 */
static gboolean
is_white(const char *text)
{
    if ((guchar)*text < 0x80)
        return *text == '\v' || g_ascii_isspace(*text);
    gunichar character = g_utf8_get_char(text);
    return character == 0x85 || g_unichar_isspace(character);
}

char *
text_squeeze(const char *text)
{
    char *squeezed = g_malloc(strlen(text) + 1);
    char *end = squeezed;
    while (*text != '\0') {
        const char *word = text;
        while (*text != '\0' && !is_white(text))
            text = g_utf8_next_char(text);
        if (text > word && end > squeezed)
            *end++ = ' ';
        end = mempcpy(end, word, text - word);
        if (*text != '\0')
            text = g_utf8_next_char(text);
    }
    *end = '\0';
    return squeezed;
}

char *
text_one_line(const char *text)
{
    g_autoptr(GString) visible = g_string_new(NULL);
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        g_string_append_unichar(visible, g_unichar_iscntrl(character) ? ' ' : character);
    }
    return text_squeeze(visible->str);
}

static void
append_unaccented(GString *out, gunichar character)
{
    /* Unicode does not decompose these into a plain letter and an accent, so they are listed. */
    static const struct {
        gunichar letter;
        const char *plain;
    } stroked[] = { { U'ø', "o" }, { U'ł', "l" },  { U'đ', "d" },  { U'ı', "i" },
                    { U'ð', "d" }, { U'æ', "ae" }, { U'œ', "oe" }, { U'’', "'" } };

    /* Drop only the Latin block of accents: in other scripts a combining mark makes a different word. */
    if (character >= 0x300 && character <= 0x36f)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(stroked); i++) {
        if (character == stroked[i].letter) {
            g_string_append(out, stroked[i].plain);
            return;
        }
    }
    g_string_append_unichar(out, character);
}

char *
text_fold(const char *text)
{
    if (g_str_is_ascii(text)) {
        g_autofree char *lower = g_ascii_strdown(text, -1);
        return text_squeeze(lower);
    }
    g_autofree char *decomposed = g_utf8_normalize(text, -1, G_NORMALIZE_NFKD);
    g_autofree char *lower = g_utf8_casefold(decomposed, -1);
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *c = lower; *c != '\0'; c = g_utf8_next_char(c))
        append_unaccented(plain, g_utf8_get_char(c));
    return text_squeeze(plain->str);
}

char *
text_shorten(const char *text, gsize max_chars)
{
    const char *last_kept = text;
    const char *end = text;
    for (gsize count = 0; count < max_chars && *end != '\0'; count++) {
        last_kept = end;
        end = g_utf8_next_char(end);
    }
    return *end == '\0' ? g_strdup(text) : g_strdup_printf("%.*s…", (int)(last_kept - text), text);
}

char *
text_brief(const char *text, gsize max_chars)
{
    g_autofree char *squeezed = text_squeeze(text);
    return text_shorten(squeezed, max_chars);
}

guint
text_distance(const char *a, const char *b)
{
    glong rows = 0;
    glong columns = 0;
    g_autofree gunichar *from = g_utf8_to_ucs4_fast(a, -1, &rows);
    g_autofree gunichar *to = g_utf8_to_ucs4_fast(b, -1, &columns);
    g_autofree guint *costs = g_new0(guint, 3 * (columns + 1));

    for (glong i = 0; i <= rows; i++) {
        guint *row = costs + i % 3 * (columns + 1);
        const guint *above = costs + (i + 2) % 3 * (columns + 1);
        const guint *two_above = costs + (i + 1) % 3 * (columns + 1);
        for (glong j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                row[j] = (guint)(i + j);
                continue;
            }
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + (from[i - 1] != to[j - 1]));
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return costs[rows % 3 * (columns + 1) + columns];
}

const char *
text_nearest(const char *word, const char *const *choices)
{
    g_autofree char *wanted = text_fold(word);
    const char *nearest = NULL;
    guint least = (guint)g_utf8_strlen(wanted, -1) / 2 + 1;
    for (; *choices != NULL; choices++) {
        g_autofree char *choice = text_fold(*choices);
        guint distance = text_distance(wanted, choice);
        if (distance < least) {
            least = distance;
            nearest = *choices;
        }
    }
    return nearest;
}

char *
text_list(const GPtrArray *items, const char *conjunction)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++) {
        if (i > 0 && i + 1 == items->len)
            g_string_append_printf(list, " %s ", conjunction);
        else if (i > 0)
            g_string_append(list, ", ");
        g_string_append(list, g_ptr_array_index(items, i));
    }
    return g_string_free(list, FALSE);
}

gboolean
text_is_number(const char *text)
{
    char *end = NULL;
    g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && text[strspn(text, "0123456789+-.eE")] == '\0';
}

char *
text_group_digits(const char *number)
{
    gsize start = number[0] == '-';
    gsize end = start + strspn(number + start, "0123456789");
    GString *grouped = g_string_new(number);
    if (number[end] == '\0' || number[end] == '.') {
        for (; end > start + 3; end -= 3)
            g_string_insert_c(grouped, (gssize)end - 3, ',');
    }
    return g_string_free(grouped, FALSE);
}

char *
text_of_count(gint64 count)
{
    g_autofree char *digits = g_strdup_printf("%" G_GINT64_FORMAT, count);
    return text_group_digits(digits);
}

int
text_choice(const char *word, const char *const *choices)
{
    for (int i = 0; choices[i] != NULL; i++) {
        /* The first letters, in lower case, spare most calls. */
        if ((*word | ' ') == (*choices[i] | ' ') && g_ascii_strcasecmp(word, choices[i]) == 0)
            return i;
    }
    return -1;
}

void
text_new_id(char id[ID_LENGTH + 1])
{
    guchar bytes[ID_LENGTH / 2];
    randombytes_buf(bytes, sizeof bytes);
    sodium_bin2hex(id, ID_LENGTH + 1, bytes, sizeof bytes);
}
