#include "base/currency.h"
#include "present/display.h"
#include "present/heading.h"
#include "unit.h"

static Format
parsed(const char *text)
{
    Format format;
    g_autoptr(GError) error = NULL;
    format_parse(text, &format, &error);
    assert_no_error(error);
    return format;
}

/* A format, a stored value, how it is shown, and how an axis shows it. */
static const char *const values[][4] = {
    { "currency USD", "267868.17978624784", "$267,868.18", "$268K" },
    { "EUR in cents", "-123456", "-€1,234.56", "-€1.23K" },
    { "currency", "999999.999", "1,000,000", "1M" },
    { "currency CHF", "5.5", "CHF\u00a05.50", "CHF\u00a05.50" },
    { "currency EUR", "80.43", "€80.43", "€80.43" },
    { "currency EUR", "79.98", "€79.98", "€80" },
    { "yen", "1234.5", "¥1,235", "¥1.23K" },
    { "currency USD, 2 decimals", "0.00042", "$0.00042", "$0.00042" },
    { "currency USD, signed, 2 decimals", "0", "$0.00", "$0" },
    { "number", "123456789012345678901234.565", "123,456,789,012,345,678,901,234.57", "1.23e+23" },
    { "number, 2 decimals", "0.004", "0.004", "0.004" },
    { "number with 0 decimals", "-0.3", "-0.3", "-0.3" },
    { "count, signed", "9007199254740993", "+9,007,199,254,740,993", "+9.01e+15" },
    { "percentage", "12.46", "12.5%", "12.5%" },
    { "percentage", "99.97", "99.97%", "100%" },
    { "percentage", "99.99999999999", "100%", "100%" },
    { "percentage", "0.004", "0.004%", "0.004%" },
    { "fraction", "0.125", "12.5%", "12.5%" },
    { "days", "1.0", "1 day", "1 day" },
    { "duration in hours", "47.89", "47.9 hours", "47.9 hours" },
    { "milliseconds", "205400", "3 min 25 s", "205 s" },
    { "seconds", "3599.7", "1 h 0 min", "3,600 s" },
    { "plain", "10452", "10452" },
    { "number", "NaN", "NaN" },
    { "number", NULL, "(none)" },
    { "flag", "t", "Yes" },
    { "bin 50 USD", "1000", "$1,000 to under $1,050", "$1K" },
    { "period month", "2025-03", "Mar 2025" },
    { "period month", "2025-13", "2025-13" },
    { "period quarter", "2025-04-01 00:00:00", "Q2 2025" },
    { "period quarter fiscal", "2025-Q1", "Q1 FY2025" },
    { "part hour", "7", "07:00" },
    { "date", "2025-03-05 14:30:00+01", "5 Mar 2025 14:30+01" },
    { "date", "2025-03-05T14:30:09.5Z", "5 Mar 2025 14:30:09 UTC" },
    { "date", "0044-03-15 BC", "0044-03-15 BC" },
};

START_TEST(a_value_is_shown)
{
    Format stated = parsed(values[_i][0]);
    g_autofree char *stored = format_to_text(&stated);
    Format format = parsed(stored);
    g_autofree char *shown = format_text(&format, values[_i][1]);
    ck_assert_str_eq(shown, values[_i][2]);
    g_autofree char *brief =
        values[_i][3] != NULL ? format_short(&format, g_ascii_strtod(values[_i][1], NULL)) : NULL;
    ck_assert_pstr_eq(brief, values[_i][3]);
}
END_TEST

static const char *const not_formats[] = {
    "", "YYYY-MM", "currency XYZ", "percentage EUR", "number, 99 decimals", "duration", "bin 0"
};

START_TEST(other_words_are_no_format)
{
    g_autoptr(GError) error = NULL;
    ck_assert(!format_parse(not_formats[_i], &(Format){ 0 }, &error));
    assert_contains(error->message, "is not a format");
}
END_TEST

static const char *const currencies[][2] = {
    { "A shop. Money is in euros.", "EUR" },
    { "Currency: SEK", "SEK" },
    { "Amounts are stored in US cents.", "USD" },
    { "Prices are in Canadian dollars.", "CAD" },
    { "In euros or dollars, by the account.", NULL },
    { "Not in USD.", NULL },
    { "Weight in pounds, in all shops, in top form.", NULL },
    { "Our shops in Europe.", NULL },
    { "Sales in Sterling, Virginia, and in Jamaican dollars.", NULL },
    { "Drawings (CAD files) and parts made in PHP.", NULL },
};

START_TEST(a_currency_is_only_what_is_stated)
{
    ck_assert_pstr_eq(currency_stated_in(currencies[_i][0]), currencies[_i][1]);
}
END_TEST

static const char *const headings[][2] = {
    { "CustomerId", "Customer ID" },
    { "unit_price", "Unit price" },
    { "FirstName", "First name" },
    { "AVG(o.total)", "Average total" },
    { "COUNT(*)", "Count" },
    { "num_orders", "Number of orders" },
    { "año_fiscal", "Año fiscal" },
    { "Net EBIT", "Net EBIT" },
    { "a * b", "a * b" },
    { "revenue_may_2025", "Revenue May 2025" },
    { "_", "_" },
    { "", "" },
};

START_TEST(a_heading_is_in_words)
{
    g_autofree char *words = heading_for_people(headings[_i][0]);
    ck_assert_str_eq(words, headings[_i][1]);
}
END_TEST

static const char *const sums[][3] = {
    { "0.1", "0.2", "0.3" },   { "99999999999999999999.99", "0.01", "100000000000000000000" },
    { "-5", "5.00", "0" },     { "1e3", "-1000.001", "-0.001" },
    { "0", "-0.05", "-0.05" },
};

START_TEST(decimals_add_exactly)
{
    Decimal sum;
    Decimal term;
    ck_assert(decimal_read(sums[_i][0], &sum) && decimal_read(sums[_i][1], &term) &&
              decimal_add(&sum, &term));
    g_autofree char *text = decimal_to_text(&sum, 0);
    ck_assert_str_eq(text, sums[_i][2]);
}
END_TEST

UNIT_CASE(formats)
{
    unit_add_table(tests, a_value_is_shown, values);
    unit_add_table(tests, other_words_are_no_format, not_formats);
    unit_add_table(tests, a_currency_is_only_what_is_stated, currencies);
    unit_add_table(tests, a_heading_is_in_words, headings);
    unit_add_table(tests, decimals_add_exactly, sums);
}
