#include "present/decimal.h"

#include <math.h>

#include "base/text.h"

#define LARGEST_EXPONENT 400

static int
length_of(const Decimal *number)
{
    return (int)strlen(number->digits);
}

static void
drop_last_zeros(Decimal *number)
{
    for (int length = length_of(number); length > 0 && number->digits[length - 1] == '0'; length--)
        number->digits[length - 1] = '\0';
    if (number->digits[0] == '\0')
        *number = (Decimal){ 0 };
}

gboolean
decimal_read(const char *text, Decimal *number)
{
    if (text == NULL || !text_is_number(text))
        return FALSE;
    *number = (Decimal){ *text == '-' };
    gboolean in_fraction = FALSE;
    gint64 exponent = 0;
    int length = 0;
    const char *at = text + strspn(text, "+-");
    for (; g_ascii_isdigit(*at) || *at == '.'; at++) {
        if (*at == '.') {
            in_fraction = TRUE;
        } else if (*at == '0' && length == 0) {
            exponent -= in_fraction;
        } else if (length < DECIMAL_DIGITS) {
            number->digits[length++] = *at;
            exponent += !in_fraction;
        } else if (*at == '0') {
            exponent += !in_fraction;
        } else {
            return FALSE;
        }
    }
    gint64 written = *at == '\0' ? 0 : g_ascii_strtoll(at + 1, NULL, 10);
    exponent += CLAMP(written, G_MININT, G_MAXINT);
    if (length > 0 && ABS(exponent) > LARGEST_EXPONENT)
        return FALSE;
    number->exponent = length > 0 ? (int)exponent : 0;
    drop_last_zeros(number);
    return TRUE;
}

gboolean
decimal_of_double(double value, Decimal *number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return isfinite(value) && decimal_read(g_ascii_formatd(text, sizeof text, "%.15g", value), number);
}

double
decimal_to_double(const Decimal *number)
{
    char text[DECIMAL_DIGITS + sizeof "-0.0e-2147483648"];
    g_snprintf(text, sizeof text, "%s0.%s0e%d", number->is_negative ? "-" : "", number->digits,
               number->exponent);
    return g_ascii_strtod(text, NULL);
}

int
decimal_places(const Decimal *number)
{
    return MAX(length_of(number) - number->exponent, 0);
}

Decimal
decimal_round(Decimal number, int places)
{
    int kept = number.exponent + places;
    if (kept >= length_of(&number))
        return number;
    if (kept < 0)
        return (Decimal){ 0 };
    gboolean goes_up = number.digits[kept] >= '5';
    while (goes_up && kept > 0 && number.digits[kept - 1] == '9')
        kept--;
    memset(number.digits + kept, 0, sizeof number.digits - kept);
    if (goes_up && kept == 0)
        return (Decimal){ number.is_negative, number.exponent + 1, "1" };
    if (goes_up)
        number.digits[kept - 1]++;
    drop_last_zeros(&number);
    return number;
}

/* The digit that counts ten to the `power`. */
static int
digit_at(const Decimal *number, int length, int power)
{
    int index = number->exponent - 1 - power;
    return index >= 0 && index < length ? number->digits[index] - '0' : 0;
}

static int
compare_sizes(const Decimal *a, const Decimal *b)
{
    if (a->digits[0] != '\0' && b->digits[0] != '\0' && a->exponent != b->exponent)
        return a->exponent < b->exponent ? -1 : 1;
    return strcmp(a->digits, b->digits);
}

int
decimal_compare(const Decimal *a, const Decimal *b)
{
    if (a->is_negative != b->is_negative)
        return a->is_negative ? -1 : 1;
    return a->is_negative ? compare_sizes(b, a) : compare_sizes(a, b);
}

gboolean
decimal_add(Decimal *sum, const Decimal *term)
{
    const Decimal *large = compare_sizes(sum, term) >= 0 ? sum : term;
    const Decimal *small = large == sum ? term : sum;
    int large_length = length_of(large);
    int small_length = length_of(small);
    int lowest = MIN(large->exponent - large_length, small->exponent - small_length);
    int count = large->exponent + 1 - lowest;
    if (count > DECIMAL_DIGITS)
        return FALSE;

    Decimal result = { large->is_negative, large->exponent + 1 };
    int sign = large->is_negative == small->is_negative ? 1 : -1;
    for (int i = 0, carry = 0; i < count; i++) {
        int digit = digit_at(large, large_length, lowest + i) +
                    sign * digit_at(small, small_length, lowest + i) + carry;
        carry = digit < 0 ? -1 : digit / 10;
        result.digits[count - 1 - i] = (char)('0' + digit - 10 * carry);
    }
    int zeros = (int)strspn(result.digits, "0");
    memmove(result.digits, result.digits + zeros, count - zeros + 1);
    result.exponent -= zeros;
    drop_last_zeros(&result);
    *sum = result;
    return TRUE;
}

char *
decimal_to_text(const Decimal *number, int places)
{
    GString *text = g_string_new(number->is_negative ? "-" : "");
    int length = length_of(number);
    int lowest = -MAX(places, decimal_places(number));
    for (int power = MAX(number->exponent, 1) - 1; power >= lowest; power--) {
        if (power == -1)
            g_string_append_c(text, '.');
        g_string_append_c(text, (char)('0' + digit_at(number, length, power)));
    }
    return g_string_free(text, FALSE);
}
