#include "sheets/values/figure.h"

#include <math.h>

#include "base/currency.h"

#define EXACT_DIGITS 15 /* a double keeps this many */
#define PHONE_DIGITS 9
#define LONGEST_FIGURE 64
#define LONGEST_SIGN 8
#define MOST_LEADING_LETTERS 3 /* as in CHF 5 */

/* Signs that base/currency.h does not know. Those of several countries stand for themselves. */
static const char *const local_signs[][2] = {
    { "zł", "PLN" }, { "Kč", "CZK" }, { "Ft", "HUF" }, { "₽", "RUB" }, { "₺", "TRY" },  { "₴", "UAH" },
    { "₱", "PHP" },  { "฿", "THB" },  { "₫", "VND" },  { "₦", "NGN" },   { "C$", "CAD" }, { "kr", "kr" },
    { "kr.", "kr" }, { "Rs", "Rs" },  { "Rs.", "Rs" }, { "Fr.", "CHF" },
};

static const char *const units[] = { "kg",  "g",     "mg",  "lb",      "lbs",  "oz",  "km", "cm",
                                     "mm",  "mi",    "ml",  "kWh",     "m²",   "°C",  "°F", "h",
                                     "hrs", "hours", "min", "minutes", "days", "pcs", "ms" };

FigureSign
figure_sign(const char *text, const char **unit)
{
    *unit = NULL;
    if (g_str_equal(text, "%"))
        return SIGN_PERCENT;
    gboolean is_code = strlen(text) == 3 && strspn(text, G_CSET_A_2_Z) == 3;
    if ((is_code || strchr(text, '$') != NULL || !g_str_is_ascii(text)) &&
        (*unit = currency_find(text)) != NULL)
        return SIGN_MONEY;
    for (gsize i = 0; i < G_N_ELEMENTS(local_signs); i++) {
        if (*text == *local_signs[i][0] && g_str_equal(text, local_signs[i][0])) {
            *unit = local_signs[i][1];
            return SIGN_MONEY;
        }
    }
    for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
        if (*text == *units[i] && g_str_equal(text, units[i])) {
            *unit = units[i];
            return SIGN_UNIT;
        }
    }
    return SIGN_NONE;
}

/* What stands around the digits. */
typedef struct {
    guint minuses, pluses, opened, closed, spaces;
    char sign[LONGEST_SIGN + 1];
} Affixes;

static gboolean
is_minus(gunichar character)
{
    return character == '-' || character == 0x2212 || character == 0x2013;
}

static gboolean
read_affix(const char *at, const char *end, Affixes *affixes)
{
    const char *sign = NULL, *sign_end = NULL;
    for (; at < end; at = g_utf8_next_char(at)) {
        if (g_ascii_isdigit(*at))
            return FALSE;
        gunichar character = g_utf8_get_char(at);
        guint *count = is_minus(character)            ? &affixes->minuses
                       : character == '('             ? &affixes->opened
                       : character == ')'             ? &affixes->closed
                       : g_unichar_isspace(character) ? &affixes->spaces
                                                      : NULL;
        if (count != NULL) {
            ++*count;
            continue;
        }
        if (*affixes->sign != '\0' || (sign != NULL && sign_end != at))
            return FALSE;
        sign = sign != NULL ? sign : at;
        sign_end = g_utf8_next_char(at);
        if (sign_end - sign > LONGEST_SIGN)
            return FALSE;
    }
    if (sign != NULL)
        memcpy(affixes->sign, sign, sign_end - sign);
    return TRUE;
}

/* The length of what parts two runs of digits at `at`, or 0. */
static gsize
divider_length(const char *at)
{
    gunichar character = (guchar)*at <= 127 ? (gunichar)*at : g_utf8_get_char(at);
    gboolean divides = character == '.' || character == ',' || character == ' ' || character == '\'' ||
                       character == 0x202f || character == 0x2009 || character == 0x2019;
    return divides && g_ascii_isdigit(*g_utf8_next_char(at)) ? (gsize)(g_utf8_next_char(at) - at) : 0;
}

/* The digits, and how they are divided. */
typedef struct {
    char digits[LONGEST_FIGURE + 1];
    int count;
    char dividers[LONGEST_FIGURE]; /* each by its first byte */
    int places[LONGEST_FIGURE];    /* how many digits precede it */
    int divider_count;
    int exponent;
} Digits;

/* Returns where they end. */
static const char *
read_digits(const char *at, Digits *digits)
{
    digits->count = digits->divider_count = digits->exponent = 0;
    for (gsize length = 0; g_ascii_isdigit(*at) || (length = divider_length(at)) > 0;) {
        if (g_ascii_isdigit(*at)) {
            digits->digits[digits->count++] = *at++;
            continue;
        }
        digits->dividers[digits->divider_count] = *at;
        digits->places[digits->divider_count++] = digits->count;
        at += length;
    }
    digits->digits[digits->count] = '\0';

    /* 12E345 is more often a part's number than a power of ten. */
    if (*at != 'e' && *at != 'E')
        return at;
    gboolean is_signed = at[1] == '+' || at[1] == '-';
    gsize length = strspn(at + 1 + is_signed, G_CSET_DIGITS);
    if (length == 0 || length > 3 || !(is_signed || digits->divider_count == 1))
        return at;
    digits->exponent = (int)g_ascii_strtoll(at + 1, NULL, 10);
    return at + 1 + is_signed + length;
}

/* How many digits follow `mark`; or -1 if the other dividers do not group thousands, or India's lakhs. */
static int
count_decimals(const Digits *digits, char mark)
{
    int groups = digits->divider_count;
    int whole = groups > 0 && digits->dividers[groups - 1] == mark ? digits->places[--groups] : digits->count;
    if (groups > 0 && (digits->places[0] < 1 || digits->places[0] > 3 || *digits->digits == '0'))
        return -1;
    for (int i = 0; i < groups; i++) {
        int size = (i + 1 < groups ? digits->places[i + 1] : whole) - digits->places[i];
        gboolean is_lakh = size == 2 && i + 1 < groups && digits->dividers[i] == ',';
        if (digits->dividers[i] == mark || digits->dividers[i] != *digits->dividers ||
            (size != 3 && !is_lakh))
            return -1;
    }
    return digits->count - whole;
}

static double
value_of(const Digits *digits, int decimals)
{
    if (digits->count > EXACT_DIGITS || digits->exponent != 0) {
        char text[LONGEST_FIGURE + sizeof "e-1000000"];
        g_snprintf(text, sizeof text, "%se%d", digits->digits, digits->exponent - decimals);
        double value = g_ascii_strtod(text, NULL);
        return isfinite(value) ? value : NAN;
    }
    /* Both are exact, so their quotient is the nearest double. */
    gint64 whole = 0, divisor = 1;
    for (int i = 0; i < digits->count; i++)
        whole = whole * 10 + (digits->digits[i] - '0');
    for (int i = 0; i < decimals; i++)
        divisor *= 10;
    return (double)whole / (double)divisor;
}

static gboolean
read_sign(const Affixes *affixes, Figure *figure)
{
    if (affixes->opened != affixes->closed || affixes->opened + affixes->minuses + affixes->pluses > 1)
        return FALSE;
    if (*affixes->sign == '\0')
        return TRUE;
    /* Without a space, CAD101 and 4g are names. */
    if (affixes->spaces == 0 && affixes->sign[strspn(affixes->sign, G_CSET_A_2_Z G_CSET_a_2_z)] == '\0')
        return FALSE;
    figure->sign = figure_sign(affixes->sign, &figure->unit);
    return figure->sign != SIGN_NONE;
}

/* Accountants write nothing as "$ -". */
static gboolean
read_dash(const char *text, const char *end, Figure *figure)
{
    Affixes affixes = { 0 };
    return (*text == '-' || end[-1] == '-') && read_affix(text, end, &affixes) && affixes.minuses == 1 &&
           read_sign(&affixes, figure) && figure->sign == SIGN_MONEY;
}

/* As a number, 007, 01.10, +34 600 123 456 or a card's 16 digits would not be what was typed. */
static gboolean
is_code(const Digits *digits, const Affixes *affixes)
{
    gboolean is_divided = digits->divider_count > 0;
    gboolean is_padded = *digits->digits == '0' && (is_divided ? digits->places[0] : digits->count) > 1;
    gboolean is_phone = affixes->pluses > 0 && digits->count >= PHONE_DIGITS &&
                        (!is_divided || digits->dividers[digits->divider_count - 1] == ' ');
    return digits->exponent == 0 && (is_padded || is_phone || (!is_divided && digits->count > EXACT_DIGITS));
}

/* Most text is told from figures by this alone, which is quick. */
static gboolean
starts_with_word(const char *text)
{
    int letters = 0;
    while (letters <= MOST_LEADING_LETTERS && g_ascii_isalpha(text[letters]))
        letters++;
    return letters > MOST_LEADING_LETTERS;
}

/* Most figures are plain, as 1250 and 12.5 are, and need none of the steps below. 1.250 is not. */
static gboolean
read_plain(SheetCell cell, Figure *figure)
{
    const char *at = cell.text;
    gint64 digits = 0, divisor = 1;
    int decimals = 0;
    if (*at < '1' || *at > '9')
        return FALSE;
    for (; g_ascii_isdigit(*at) && at - cell.text < EXACT_DIGITS; at++)
        digits = digits * 10 + (*at - '0');
    for (at += *at == '.' && at[1] != '\0'; g_ascii_isdigit(*at) && at - cell.text < EXACT_DIGITS;
         at++, decimals++) {
        digits = digits * 10 + (*at - '0');
        divisor *= 10;
    }
    if (*at != '\0' || decimals == 3)
        return FALSE;
    double value = (double)digits / (double)divisor;
    gboolean fits_comma = decimals == 0 || cell.is_exact;
    *figure = (Figure){ { value, fits_comma ? value : NAN },
                        { decimals, fits_comma ? decimals : 0 },
                        .is_bare = TRUE };
    return TRUE;
}

gboolean
figure_read(SheetCell cell, Figure *figure)
{
    if (read_plain(cell, figure))
        return TRUE;
    if (starts_with_word(cell.text))
        return FALSE;
    /* East Asian keyboards type digits of full width, which start with this byte. */
    g_autofree char *narrow = *cell.text == '\xef' ? g_utf8_normalize(cell.text, -1, G_NORMALIZE_NFKC) : NULL;
    cell.text = narrow != NULL ? narrow : cell.text;
    const char *text = cell.text + (*cell.text == '+'), *start = text;
    const char *end = text + strnlen(text, LONGEST_FIGURE);
    if (text == end || *end != '\0')
        return FALSE;
    *figure = (Figure){ 0 };
    while (start < end && !g_ascii_isdigit(*start))
        start++;
    if (start == end)
        return read_dash(text, end, figure);
    if (start > text && (start[-1] == '.' || start[-1] == ',') &&
        (start - 1 == text || !g_ascii_isalpha(start[-2])))
        start--;

    Digits digits;
    Affixes affixes = { .pluses = *cell.text == '+' };
    if (!read_affix(text, start, &affixes))
        return FALSE;
    gboolean sign_leads = *affixes.sign != '\0';
    const char *tail = read_digits(start, &digits);
    figure->is_bare = tail == end && start == text + (*text == '-') && digits.divider_count <= 1;
    /* "12,-" is twelve and no cents. */
    if ((*tail == ',' || *tail == '.') && is_minus(g_utf8_get_char(tail + 1)))
        tail = g_utf8_next_char(tail + 1);
    if (!read_affix(tail, end, &affixes) || !read_sign(&affixes, figure) ||
        (sign_leads && figure->sign == SIGN_UNIT))
        return FALSE;

    for (int by = BY_POINT; by < BY_EITHER; by++) {
        int decimals = count_decimals(&digits, by == BY_POINT || cell.is_exact ? '.' : ',');
        double value = decimals < 0 ? NAN : value_of(&digits, decimals);
        figure->value[by] = affixes.minuses + affixes.opened > 0 && value != 0 ? -value : value;
        figure->decimals[by] = MAX(decimals - digits.exponent, 0);
    }
    figure->is_code = figure->sign == SIGN_NONE && is_code(&digits, &affixes);
    return !isnan(figure->value[BY_POINT]) || !isnan(figure->value[BY_COMMA]);
}
