#include "sheets/xlsx/styles.h"

#include <math.h>

#include "base/regex.h"
#include "base/text.h"

#define MAX_STYLES 100000 /* Excel stops at 65,490 */
#define LONGEST_CODE 255
#define EXACT_DIGITS 15

typedef struct {
    GArray *styles;
    GHashTable *by_format; /* from a format's number to its CellStyle */
    gboolean in_formats, in_cell_styles;
} StylesReader;

static gboolean
find_currency(const char *code, CellStyle *style)
{
    static Regex sign =
        REGEX("(?|\\[\\$([^\\]-]+)[^\\]]*\\]|\\[[^\\]]*\\]()|\"([^\"]*)\"|[_*].()|(\\p{Sc}))");
    g_autoptr(GPtrArray) signs = regex_capture_all(&sign, code);
    for (guint i = 0; i < signs->len; i++) {
        const char *unit = NULL;
        if (figure_sign(g_strstrip((char *)signs->pdata[i]), &unit) == SIGN_MONEY)
            return g_strlcpy(style->sign, signs->pdata[i], sizeof style->sign) < sizeof style->sign;
    }
    return FALSE;
}

CellStyle
style_of_code(const char *code)
{
    static Regex literal = REGEX("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+\\])[^\\]]*\\]|General|AM/PM|E[+-]");
    static Regex of_day = REGEX("[dy]|^[^hs]*m[^hs]*$");
    static Regex of_time = REGEX("[hs]");
    g_autofree char *bare = regex_replace(&literal, code, "");
    CellStyle style = { STYLE_NUMBER };
    if (regex_matches(&of_day, bare) && strchr(bare, '[') == NULL)
        style.kind = STYLE_DATE;
    else if (regex_matches(&of_time, bare))
        style.kind = STYLE_TIME;
    else if (strchr(bare, '%') != NULL)
        style.kind = STYLE_PERCENT;
    else if (find_currency(code, &style))
        style.kind = STYLE_MONEY;
    else if (strlen(bare) > 1 && bare[strspn(bare, "0")] == '\0')
        style = (CellStyle){ STYLE_PADDED, .width = (int)strlen(bare) };
    return style;
}

/* The formats that a workbook need not spell out: ECMA-376, part 1, 18.8.30. */
static CellStyle
built_in_style(guint number)
{
    if (number == 9 || number == 10)
        return (CellStyle){ STYLE_PERCENT };
    if ((number >= 18 && number <= 21) || (number >= 45 && number <= 47) || number == 32 || number == 33)
        return (CellStyle){ STYLE_TIME };
    gboolean is_date =
        (number >= 14 && number <= 22) || (number >= 27 && number <= 36) || (number >= 50 && number <= 58);
    return (CellStyle){ is_date ? STYLE_DATE : STYLE_NUMBER };
}

static void
start(gpointer data, const char *name, const char **attributes, GError **error)
{
    StylesReader *reader = data;
    guint number = (guint)g_ascii_strtoull(part_attribute(attributes, "numFmtId"), NULL, 10);
    const char *code = part_attribute(attributes, "formatCode");
    reader->in_formats |= g_str_equal(name, "numFmts");
    reader->in_cell_styles |= g_str_equal(name, "cellXfs");
    if (reader->styles->len + g_hash_table_size(reader->by_format) > MAX_STYLES) {
        g_set_error(error, ROWSAY_ERROR, ERROR_TOO_LARGE, "it has more than %d styles", MAX_STYLES);
    } else if (reader->in_formats && g_str_equal(name, "numFmt") && strlen(code) <= LONGEST_CODE) {
        CellStyle style = style_of_code(code);
        g_hash_table_insert(reader->by_format, g_memdup2(&number, sizeof number),
                            g_memdup2(&style, sizeof style));
    } else if (reader->in_cell_styles && g_str_equal(name, "xf")) {
        const CellStyle *own = g_hash_table_lookup(reader->by_format, &number);
        CellStyle style = own != NULL ? *own : built_in_style(number);
        g_array_append_val(reader->styles, style);
    }
}

static void
end(gpointer data, const char *name, G_GNUC_UNUSED const GString *text, G_GNUC_UNUSED GError **error)
{
    StylesReader *reader = data;
    reader->in_formats &= !g_str_equal(name, "numFmts");
    reader->in_cell_styles &= !g_str_equal(name, "cellXfs");
}

gboolean
styles_read(Package *package, const char *part, GArray *styles, GError **error)
{
    g_autoptr(GHashTable) by_format = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, g_free);
    StylesReader reader = { styles, by_format };
    return package_parse(package, part, &(PartReader){ start, end }, &reader, error);
}

/* To the digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3. */
static void
append_rounded(GString *out, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(out, g_ascii_formatd(text, sizeof text, "%.15g", value));
}

static void
append_number(GString *out, const char *number)
{
    gboolean is_short = strlen(number) <= EXACT_DIGITS && strpbrk(number, "eE") == NULL;
    if (is_short || number[strspn(number, "-" G_CSET_DIGITS)] == '\0' || !text_is_number(number))
        g_string_append(out, number);
    else
        append_rounded(out, g_ascii_strtod(number, NULL));
}

void
style_show(const CellStyle *style, const char *number, gboolean from_1904, GString *out)
{
    char *end = NULL;
    double value = style->kind != STYLE_NUMBER ? g_ascii_strtod(number, &end) : 0;
    StyleKind kind = end != NULL && *end == '\0' && isfinite(value) ? style->kind : STYLE_NUMBER;
    Stamp stamp;
    g_string_truncate(out, 0);
    if (kind == STYLE_DATE && stamp_of_serial(value, from_1904, &stamp)) {
        char text[STAMP_TEXT_SIZE];
        stamp_format(&stamp, stamp_has_time(&stamp), text);
        g_string_append(out, text);
    } else if ((kind == STYLE_TIME && value >= 0 && value < 1e6) ||
               (kind == STYLE_DATE && value > 0 && value < 1)) {
        gint64 seconds = llround(value * 86400);
        g_string_printf(out, "%02d:%02d:%02d", (int)(seconds / 3600), (int)(seconds / 60 % 60),
                        (int)(seconds % 60));
    } else if (kind == STYLE_PERCENT) {
        append_rounded(out, value * 100);
        g_string_append_c(out, '%');
    } else if (kind == STYLE_PADDED && value >= 0 && value == floor(value)) {
        g_string_printf(out, "%0*.0f", style->width, value);
    } else {
        if (kind == STYLE_MONEY)
            g_string_append(g_string_append(out, style->sign), g_ascii_isalpha(*style->sign) ? " " : "");
        append_number(out, number);
    }
}
