#include <math.h>

#include "base/assets.h"
#include "base/regex.h"
#include "present/chart/plot.h"
#include "sample.h"
#include "unit.h"

static const struct {
    ChartKind kind;
    const char *columns, *rows, *parts[4];
} drawings[] = {
    { CHART_NUMBER,
      "total_revenue:decimal",
      "['1204876.50']",
      { ">total revenue<", ">1,204,876.50</text>" } },
    { CHART_NUMBER, "share:float", "[0.333333333]", { ">≈0.3333</text>", "<title>0.333333333</title>" } },
    /* Bars start at zero, on either side of it. */
    { CHART_BAR,
      "who:text,gain:integer",
      "['a',30],['b',-10],['c',null]",
      { "<rect x=\"25%\" y=\"5\" width=\"75%\"", "<rect x=\"0%\" y=\"34\" width=\"25%\"",
        "NULL</title><text" } },
    { CHART_BAR,
      "who:text,big:integer",
      "['a','9007199254740993'],['b',1]",
      { "9,007,199,254,740,993</title>" } },
    { CHART_BAR,
      "<i>who:text,<b>n:integer",
      "['<script>',1],['東京',2]",
      { ">&lt;b&gt;n by &lt;i&gt;who<", ">&lt;script&gt;<", ">東京<" } },
    { CHART_BAR,
      "first_name:text,last_name:text,books:integer",
      "['Ines','Roca',3],['Mei','Lund',1]",
      { ">Ines Roca<", "ooks by name<" } },
    { CHART_GROUPED,
      "region:text,state:text,n:integer",
      "['a','paid',1],['a','open',2],['b','paid',3]",
      { "<bdi>paid<", "<bdi>open<", "b\nopen: no row" } },
    /* In order of time, spaced as time, and broken at NULL. */
    { CHART_LINE,
      "day:date,n:integer",
      "['2024-01-11',4],['2024-01-01',0],['2024-01-02',2],['2024-01-03',null],[null,1]",
      { "d=\"M0 240 100 120M1000 0\"", "3 Jan 2024\nn: NULL", "Rows with no day are not drawn" } },
    { CHART_LINE,
      "year:integer,month:integer,n:integer,revenue:integer",
      "[2023,12,1,9000],[2024,1,2,8000]",
      { "Dec 2023\nn: 1<", "Jan 2024\nrevenue: 8,000<" } },
    { CHART_SCATTER,
      "x:float,y:float,z:float",
      "[0.5,1,1],[2.5,5,1],[1.5,null,1],[1,2,1]",
      { "cx=\"20.0%\" cy=\"240\"", "are not drawn: 1.", "Not drawn: z." } },
};

START_TEST(it_shows)
{
    g_autoptr(json_object) result = sample_result(drawings[_i].columns, drawings[_i].rows);
    g_autofree char *markup = sample_draw(result, drawings[_i].kind);
    for (const char *const *part = drawings[_i].parts; *part != NULL; part++)
        assert_contains(markup, *part);
    ck_assert_ptr_null(strstr(markup, "Partial"));
}
END_TEST

/* In each row, # is a count that falls from 999. */
static const struct {
    ChartKind kind;
    const char *columns, *row, *part;
} large[] = {
    { CHART_BAR, "name:text,n:integer", "['item #',#]", "Only the first 24 are drawn" },
    { CHART_LINE, "year:integer,n:integer", "[2#,#]", "<path class=\"dots\" d=\"\"" },
    { CHART_SCATTER, "x:float,y:float", "[1#.5,#]", "r=\"3\"/>" },
};

START_TEST(a_large_cut_result_is_marked_and_stays_small)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 999; i >= 100; i--) {
        g_autoptr(GString) row = g_string_new(large[_i].row);
        g_autofree char *count = g_strdup_printf("%d", i);
        g_string_replace(row, "#", count, 0);
        g_string_append_printf(rows, ",%s", row->str);
    }
    g_autoptr(json_object) result = sample_result(large[_i].columns, rows->str + 1);
    json_set_bool(result, "truncated", TRUE);
    g_autofree char *markup = sample_draw(result, large[_i].kind);
    assert_contains(markup, large[_i].part);
    assert_contains(markup, "Partial");
    ck_assert_uint_lt(strlen(markup), 40000);
}
END_TEST

START_TEST(of_many_series_the_largest_are_drawn)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 24; i++)
        g_string_append_printf(rows, ",['2024-0%d','s%d',%d]", 1 + i / 8, i % 8, i % 8);
    g_autoptr(json_object) result = sample_result("month:text,shop:text,n:integer", rows->str + 1);
    g_autofree char *markup = sample_draw(result, CHART_LINE);
    assert_contains(markup, "Mar 2024\ns7: 7\ns6: 6\ns5: 5\ns4: 4\ns3: 3\ns2: 2<");
    assert_contains(markup, "Only the 6 largest of 8 series");
}
END_TEST

/* As WCAG defines it, for "fff" or "191f1e". */
static double
luminance(const char *hex)
{
    static const double weights[] = { 0.2126, 0.7152, 0.0722 };
    gsize width = strlen(hex) / 3;
    double sum = 0;
    for (gsize i = 0; i < 3; i++) {
        int high = g_ascii_xdigit_value(hex[i * width]);
        double part = (16 * high + g_ascii_xdigit_value(hex[i * width + width - 1])) / 255.0;
        sum += weights[i] * (part <= 0.04045 ? part / 12.92 : pow((part + 0.055) / 1.055, 2.4));
    }
    return sum;
}

START_TEST(colours_stand_out_in_both_schemes)
{
    static Regex surface = REGEX("--surface: #(\\w+)");
    static Regex hue = REGEX("--hue-\\d: #(\\w+)");
    g_autoptr(GPtrArray) surfaces = regex_capture_all(&surface, asset_find("static/rowsay.css")->bytes);
    g_autoptr(GPtrArray) hues = regex_capture_all(&hue, asset_find("static/chart.css")->bytes);
    ck_assert_uint_eq(hues->len, 2 * PLOT_MAX_SERIES);
    for (guint i = 0; i < hues->len; i++) {
        double ratio =
            (luminance(hues->pdata[i]) + 0.05) / (luminance(surfaces->pdata[i / PLOT_MAX_SERIES]) + 0.05);
        ck_assert_msg(fmax(ratio, 1 / ratio) >= 3, "#%s", (char *)hues->pdata[i]);
    }
}
END_TEST

UNIT_CASE(drawing)
{
    unit_add_table(tests, it_shows, drawings);
    unit_add_table(tests, a_large_cut_result_is_marked_and_stays_small, large);
    tcase_add_test(tests, of_many_series_the_largest_are_drawn);
    tcase_add_test(tests, colours_stand_out_in_both_schemes);
}
