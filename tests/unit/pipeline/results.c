#include "base/text.h"
#include "pipeline/answer/figures.h"
#include "pipeline/answer/sentence.h"
#include "pipeline/evaluate/compare.h"
#include "unit.h"

static ValueType
type_of(const char *text)
{
    if (value_starts_like(text, "9999-99-99 99:99"))
        return TYPE_TIMESTAMP;
    return !text_is_number(text) ? TYPE_TEXT : strchr(text, '.') != NULL ? TYPE_DECIMAL : TYPE_INTEGER;
}

/* From "name|name/cell|cell/cell|cell". */
static Rows *
rows_of(const char *table)
{
    g_auto(GStrv) lines = g_strsplit(table, "/", -1);
    g_auto(GStrv) names = g_strsplit(lines[0], "|", -1);
    g_auto(GStrv) first = g_strsplit(lines[lines[1] != NULL], "|", -1);
    ResultColumn columns[4];
    guint count = g_strv_length(names);
    for (guint i = 0; i < count; i++)
        columns[i] = (ResultColumn){ names[i], type_of(first[i]) };

    Rows *rows = rows_new(columns, count);
    for (GStrv line = lines + 1; *line != NULL; line++) {
        g_auto(GStrv) texts = g_strsplit(*line, "|", -1);
        Cell cells[4];
        for (guint i = 0; i < count; i++)
            cells[i] = (Cell){ g_str_equal(texts[i], "NULL") ? NULL : texts[i], strlen(texts[i]),
                               type_of(texts[i]) };
        rows_add(rows, cells);
    }
    return rows;
}

static const struct {
    const char *a, *b;
    CompareFlags flags;
    gboolean agree;
} comparisons[] = {
    { "a|b/x|1/y|2", "n|m/2|y/1|x", COMPARE_PLAIN, TRUE },
    { "a|b/x|1/y|2", "n|m/2|y/1|x", COMPARE_ROW_ORDER, FALSE },
    { "a|b/x|1/y|2", "a|b/x|2/y|1", COMPARE_PLAIN, FALSE },
    { "a|b|c/1|2|x/2|1|y", "a|b|c/2|1|x/1|2|y", COMPARE_PLAIN, TRUE },
    { "a/x/x/y", "a/x/y/y", COMPARE_PLAIN, FALSE },
    { "a/3", "a/3.00", COMPARE_PLAIN, TRUE },
    { "a/0.30000000000000004", "a/0.3", COMPARE_PLAIN, TRUE },
    { "a/9007199254740993", "a/9007199254740992", COMPARE_PLAIN, FALSE },
    { "a/NULL", "a/0", COMPARE_PLAIN, FALSE },
    { "a/x", "n|a/7|x", COMPARE_PLAIN, FALSE },
    { "a/x", "n|a/7|x", COMPARE_SPARE_COLUMNS, TRUE },
};

START_TEST(results_agree_by_their_values)
{
    g_autoptr(Rows) a = rows_of(comparisons[_i].a);
    g_autoptr(Rows) b = rows_of(comparisons[_i].b);
    ck_assert_int_eq(rows_agree(a, b, comparisons[_i].flags), comparisons[_i].agree);
    ck_assert_int_eq(rows_agree(b, a, comparisons[_i].flags), comparisons[_i].agree);
}
END_TEST

/* With no Query and no SQL, as for an old turn. tests/e2e/test_figures.py has those that go by a query. */
static const char *const sentences[][3] = {
    { "How many tracks are there?", "COUNT(*)/3503", "There are 3,503 tracks." },
    { "mean price", "AVG(p.unit_price)/1234.56789", "Average unit price: 1,234.57." },
    { "When was it founded?", "year/1999", "Year: 1999." },
    { "latest sale", "last_sale/NULL", "The last sale has no value." },
    { "Who has most?", "Name|albums/Iron Maiden|21", "Name: Iron Maiden; albums: 21." },
    { "Which invoice?", "invoice_number/10452", "Invoice number: 10452." },
    { "Pay", "pay_per_year/52000", "Pay per year: 52,000." },
    { "Who has most?", "LastName|FirstName|books/Roca|Ines|3", "Name: Ines Roca; books: 3." },
    { "When?", "seen/2024-05-01 00:00:00.000000", "Seen: 1 May 2024." },
    { "Who?", "name", "No rows matched." },
    { "Who?", "name/Ines/Mei", "Found 2 rows: Ines and Mei." },
    { "Names and ids", "name|customerid/a|1/b|2", "Found 2 rows." },
    { "Revenue by country", "country|revenue/Peru|3.00/Spain|1204.50",
      "Spain has the highest revenue: 1,204.50. Peru is next, with 3.00." },
    { "Lowest revenue", "country|revenue/Peru|3/Spain|4/NULL|2",
      "The group with no country has the lowest revenue: 2. Peru is next, with 3." },
    { "Revenue by country", "country|revenue/Peru|3/Spain|3", "Both rows have the same revenue: 3." },
    { "Revenue by country", "country|revenue/Peru|3/Spain|3/Chad|1",
      "Peru and Spain have the highest revenue: 3 each." },
    { "Revenue by country", "country|revenue/Peru|3/Spain|NaN", "Found 2 rows." },
    { "Top authors", "first_name|last_name|books/Ines|Roca|3/Mei|Lund|1",
      "Ines Roca has the most books: 3. Mei Lund is next, with 1." },
    { "Trend", "month|visits/2024-03|300/2024-01|100/2024-02|350",
      "Visits rose from 100 in Jan 2024 to 300 in Mar 2024 (up 200%), with a peak of 350 in Feb 2024." },
    { "Trend", "month|visits/2024-01|2/2024-02|6",
      "Visits rose from 2 in Jan 2024 to 6 in Feb 2024 (up 4)." },
    { "Trend", "year|profit/2023|-50.5/2024|25.5",
      "Profit rose from -50.50 in 2023 to 25.50 in 2024 (up 76.00)." },
    { "Trend", "year|visits/2021|50/2022|900/2023|10/2024|60",
      "Visits peaked at 900 in 2022, and were lowest at 10 in 2023. The latest figure is 60 in 2024." },
    { "Trend", "year|visits/2021|1000/2022|1001/2023|1002", "Visits held steady between 1,000 and 1,002." },
    { "Trend", "month|visits/2024-01|50/2024-04|40",
      "Visits fell from 50 in Jan 2024 to 40 in Apr 2024 (down 20%). 2 months in between have no figure." },
};

START_TEST(the_sentence_says_what_the_rows_say)
{
    g_autoptr(Rows) rows = rows_of(sentences[_i][1]);
    g_autoptr(Display) display = display_guess(rows);
    g_autofree char *sentence = sentence_for(&(Outcome){ sentences[_i][0], rows, display });
    ck_assert_str_eq(sentence, sentences[_i][2]);
}
END_TEST

static const char *const summaries[][2] = {
    { "Spain leads with 1,204.50 in 2024.", NULL },
    { "España lidera con 1.204,50.", NULL },
    { "About 1,200, or 1.2k; 1,205 rounded.", NULL },
    { "Both 2 rows; a share of 37%, since 3 March.", NULL },
    { "Peru made 2.5 million.", NULL },
    { "Spain leads with 1,000.", "1,000" },
    { "Spain leads with 1.2 million.", "1.2 million" },
    { "One of two leads, by ninety-one.", "ninety-one" },
    { "It is 1,204.90.", "1,204.90" },
    { "Together they made 987.", "987" },
    { "They made 2 billion.", "2 billion" },
    { "They made 2 Milliarden.", "2 Milliarden" },
    { "Peru made 2,5 millones.", NULL },
    { "Spain made 1,204.50 million.", "1,204.50 million" },
    { "It grew by 3%.", "3%" },
    { "They made a billion.", "a billion" },
    { "They made millions.", "millions" },
    { "Peru made twice as much.", "twice" },
    { "共2亿。", "2亿" },
};

START_TEST(an_invented_figure_is_found)
{
    g_autoptr(Rows) rows =
        rows_of("country|revenue|share|since/Spain|1204.50|0.3712|2021-03-03/Peru|2460000|0.5|NULL");
    g_autofree char *invented = figures_find_invented(summaries[_i][0], "Revenue in 2024?", rows);
    ck_assert_pstr_eq(invented, summaries[_i][1]);
}
END_TEST

UNIT_CASE(results)
{
    unit_add_table(tests, results_agree_by_their_values, comparisons);
    unit_add_table(tests, the_sentence_says_what_the_rows_say, sentences);
    unit_add_table(tests, an_invented_figure_is_found, summaries);
}
