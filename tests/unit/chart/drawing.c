#include <math.h>

#include "base/assets.h"
#include "base/regex.h"
#include "present/chart/plot.h"
#include "sample.h"
#include "unit.h"

#define GAPPED "['2024-01',4],['2024-02',2],['2024-05',4]"
#define COMPARED "Who:text|Sales:EUR+|Before:EUR:earlier+"

static const struct {
    ChartKind kind;
    const char *columns, *rows, *parts[6];
} drawings[] = {
    { CHART_NUMBER,
      "Total revenue:USD|",
      "['1204876.50']",
      { ">Total revenue<", "row=0\" data-drill>$1,204,876.50<" } },
    { CHART_NUMBER,
      "Sales:EUR|Before:EUR:earlier",
      "[150,200]",
      { "\"down\">", ">-</span>25%<", ">-€50</span> from €200<" } },
    { CHART_NUMBER,
      "Sales:EUR|Change:EUR:change",
      "[150,150]",
      { "\"up\">", ">+</span>€150<", ">from €0<" } },
    { CHART_NUMBER,
      "Rate:percentage|Before:percentage:earlier",
      "[12,10]",
      { ">+</span>2 points<", ">from 10%<" } },

    /* Bars start at zero, on either side of it. */
    { CHART_BAR,
      "who:text,gain:integer",
      "['a',30],['b',-10],[null,null]",
      { "<rect x=\"25%\" width=\"75%\"", "<rect x=\"0%\" width=\"25%\"", ">(none)</bdi>",
        ">(none)</text>" } },
    { CHART_BAR,
      "who:text,big:integer",
      "['a','9007199254740993'],['b',1]",
      { "9,007,199,254,740,993</title>" } },
    { CHART_BAR,
      "<i>who:text|<b>n:count",
      "['<script>',1],['東京',2]",
      { ">&lt;b&gt;n by &lt;i&gt;who<", ">&lt;script&gt;<", ">東京<" } },
    { CHART_BAR,
      "first_name:text,last_name:text,books:integer",
      "['Ines','Roca',3],['Mei',null,1]",
      { ">Ines Roca<", ">Mei<", "Books by name<" } },
    { CHART_BAR,
      "Who:text|Sales:EUR in cents+|Share:percentage:share",
      "['a',123456789,75],['b',5,25]",
      { ">€1.23M<tspan dx=\"7\">75%<", "a\nSales: €1,234,567.89\nShare: 75%<" } },
    /* A mark leads to its row of the answer, wherever it is drawn. */
    { CHART_BAR,
      "Day:part weekday|Orders:count+",
      "['Friday',9],['Monday',2]",
      { "\"/d?a&amp;row=0\" data-drill class=\"mark hue-0\"><title>Friday\n", ">Wed<" } },
    { CHART_GROUPED,
      "Who:text|Cost:EUR|Price:EUR",
      "['a',1,2],['b',3,4]",
      { "row=1&amp;column=2\" data-drill class=\"mark hue-1\"><title>b\nPrice: €4<" } },
    { CHART_STACKED,
      "Who:text|State:text|Gain:count+",
      "['a','x',1],['a','y',2],['b','x',-1],['b','y',1]",
      { "a\ny: 2\nTotal: 3</title><rect x=\"50%\" width=\"50%\"",
        "b\nx: -1\nTotal: 0</title><rect x=\"0%\"" } },

    /* A period with no row is zero if the measure adds up, and else a gap. */
    { CHART_LINE,
      "Month:period month|Orders:count+",
      GAPPED,
      { "d=\"M0 0 250 500 500 1000 750 1000 1000 0\"",
        "<g class=\"mark strip\"><title>Mar 2024\nOrders: 0<" } },
    { CHART_LINE,
      "Month:period month|Average:count",
      GAPPED,
      { "d=\"M0 0 250 500M1000 0\"", "Apr 2024\nAverage: no row" } },
    { CHART_LINE,
      "day:date,n:integer",
      "['2024-01-11',4],['2024-01-01',0],['2024-01-02',2],['2024-01-03',null],[null,1]",
      { "d=\"M0 1000 100 500M1000 0\"", "3 Jan 2024\nN: (none)", "Rows with no day are not drawn" } },
    { CHART_LINE,
      "start:date,n:integer",
      "['2024-01-01',4],['2024-01-08',2],['2024-01-29',4]",
      { "d=\"M0 0 250 500M1000 0\"" } },
    { CHART_LINE,
      "at:timestamp,n:integer",
      "['2024-01-01 10:00:00',4],['2024-01-01 10:00:01',2],['2024-01-01 10:00:04',4]",
      { "d=\"M0 0 250 500 1000 0\"" } },
    { CHART_LINE,
      "at:timestamp,n:integer",
      "['2024-10-27 02:00:00+02',4],['2024-10-27 02:00:00+01',2],['2024-10-27 03:00:00+01',0]",
      { "d=\"M0 0 0 500 1000 1000\"" } },
    { CHART_LINE,
      "Quarter:period quarter fiscal|Sales:EUR+",
      "['2024-Q4',4000],['2025-Q2',2000]",
      { "Q1 FY2025\nSales: €0", ">FY2025</tspan>", ">€3K<" } },
    { CHART_LINE,
      "year:integer,month:integer,n:integer,revenue:integer",
      "[2023,12,1,9000],[2024,1,2,8000]",
      { "Dec 2023\nN: 1<", "Jan 2024\nRevenue: 8,000<" } },
    /* Nothing is known of the earlier period of a month with no row. */
    { CHART_COMPARE,
      "Month:period month|Sales:EUR+|Before:EUR:earlier+",
      "['2024-01',4,2],['2024-03',4,2]",
      { "d=\"M0 0 500 1000 1000 0\"", "\"hue-8\"><path class=\"stroke\" d=\"M0 500M1000 500\"",
        "Sales: €4\nBefore: €2<" } },

    { CHART_PIE,
      "Who:text|Sales:EUR+",
      "['a',1],[null,3],['c',0]",
      { "row=1\" data-drill class=\"mark hue-0\"><title>(none)\nSales: €3\nShare: 75.0%<", "1 -100.00 0.00L",
        ">€4</text>" } },
    { CHART_PIE,
      "Who:text|Sales:EUR+",
      "['a',9],['b',8],['c',7],['d',6],['e',5],['f',4],['g',3],['h',2],['i',1]",
      { "<g class=\"mark hue-8\"><title>2 others\nSales: €3\n" } },
    { CHART_HISTOGRAM,
      "Band:bin 25 EUR|Orders:count+",
      "[0,1],[50,2]",
      { "€50 to under €75\nOrders: 2", ">€25</text>", ">€75</text>" } },
    { CHART_HISTOGRAM,
      "weight:float",
      "[-0.1],[0],[0.1],[0.2],[0.3],[0.3],[0.39],[0.4],[0.5],[null]",
      { "<g class=\"mark hue-0\"><title>0.3 to under 0.4\nRows: 3<", "-0.1 to under 0\nRows: 1<",
        "not counted: 1." } },
    { CHART_HEATMAP,
      "Who:text|State:text|Gain:count",
      "['a','x',6],['a','y',-3],['b','x',0]",
      { "mark shade-5\"><title>", "mark shade-3 falls\"><title>", "mark shade-0\"><title>",
        "mark blank\"><title>" } },
    /* From 40 down to 10 and up to 20: the change that goes the total's way comes first. */
    { CHART_WATERFALL,
      COMPARED,
      "['a',10,null],['b',10,40],['c',0,0]",
      { "Before\nTotal: €40</title><rect x=\"0%\" width=\"100%\"",
        "Change: -€30</title><rect x=\"25%\" width=\"75%\"",
        "Change: +€10</title><rect x=\"25%\" width=\"25%\"",
        "Sales\nTotal: €20</title><rect x=\"0%\" width=\"50%\"" } },
    { CHART_WATERFALL,
      COMPARED,
      "['a',109,100],['b',108,100],['c',107,100],['d',106,100],['e',105,100],['f',104,100],['g',103,100],['h'"
      ",102,100],['i',99,100]",
      { "All 2 others\nChange: +€1<", "Total: €943<", "do not start at zero" } },
    { CHART_SCATTER,
      "x:float,y:float,z:float",
      "[0.5,1,1],[2.5,5,1],[1.5,null,1],[1,2,1]",
      { "cx=\"20%\" cy=\"80%\"", "are not drawn: 1.", "Not drawn: z." } },
};

START_TEST(it_shows)
{
    g_autoptr(json_object) result = sample_of(drawings[_i].columns, drawings[_i].rows);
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
    { CHART_BAR, "name:text,n:integer", "['item #',#]", "Only the first 24 of 900 are drawn" },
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
    ck_assert_uint_lt(strlen(markup), 120000);
}
END_TEST

START_TEST(of_many_series_the_largest_are_drawn)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 27; i++)
        g_string_append_printf(rows, ",['2024-0%d','s%d',%d]", 1 + i / 9, i % 9, i % 9);
    g_autoptr(json_object) result = sample_shown("Month:period month|Shop:text|Orders:count+", rows->str + 1);
    g_autofree char *markup = sample_draw(result, CHART_LINE);
    assert_contains(markup, "Mar 2024\ns8: 8\ns7: 7\ns6: 6\ns5: 5\ns4: 4\ns3: 3<");
    assert_contains(markup, "Only the 6 largest of 9 series");
    g_autofree char *stacked = sample_draw(result, CHART_STACKED);
    assert_contains(stacked, "Mar 2024\n3 others: 3\nTotal: 36<");
}
END_TEST

static const struct {
    const char *from, *until, *today, *parts[3];
} spans[] = {
    { NULL,
      NULL,
      "2024-04-10",
      { "d=\"M0 0 500 500M1000 0\"", "loose\" d=\"M500 500 1000 0\"", "Incomplete: Apr 2024 (so far)." } },
    { "2024-02-15",
      "2024-04-15",
      "2024-04-20",
      { "Feb 2024 (in part)\nOrders: 4", "M0 0 500 500M500 500 1000 0",
        "Feb 2024 (in part) and Apr 2024 (in part)." } },
    /* January and May were asked for and had no rows. June may yet get some. */
    { "2024-01-01",
      "2025-01-01",
      "2024-06-01",
      { "d=\"M0 1000 250 0 500 500 750 0 1000 1000\"", "Jan 2024\nOrders: 0", "May 2024\nOrders: 0" } },
};

START_TEST(the_periods_are_those_asked_for_and_incomplete_ones_are_marked)
{
    g_autoptr(json_object) result =
        sample_shown("Month:period month|Orders:count+", "['2024-02',4],['2024-03',2],['2024-04',4]");
    json_set_string(json_get(result, "display"), "from", spans[_i].from);
    json_set_string(json_get(result, "display"), "until", spans[_i].until);
    json_set_string(json_get(result, "display"), "today", spans[_i].today);
    g_autofree char *markup = sample_draw(result, CHART_LINE);
    for (gsize i = 0; i < G_N_ELEMENTS(spans[_i].parts); i++)
        assert_contains(markup, spans[_i].parts[i]);
}
END_TEST

START_TEST(the_steps_of_a_why_lead_to_their_rows)
{
    g_autoptr(json_object) result = sample_shown(COMPARED, "['a',12,10],['b',10,40]");
    static const char why[] = "{\"format\":\"EUR\",\"from\":{\"period\":\"May\",\"figure\":50},"
                              "\"to\":{\"period\":\"June\",\"figure\":22},"
                              "\"steps\":[{\"name\":\"b\",\"change\":-30},{\"name\":\"Rest\",\"change\":2}]}";
    json_set(result, "why", json_parse(why, strlen(why), 4, NULL));
    g_autofree char *markup = sample_draw(result, CHART_WATERFALL);
    assert_contains(markup, "row=1\" data-drill class=\"mark falls\"><title>b\nBefore: €40");
    assert_contains(markup, "<g class=\"mark rises\"><title>Rest\nChange: +€2<");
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
    ck_assert_uint_eq(hues->len, 2 * (PLOT_HUES + 1));
    for (guint i = 0; i < hues->len; i++) {
        double ratio =
            (luminance(hues->pdata[i]) + 0.05) / (luminance(surfaces->pdata[i / (PLOT_HUES + 1)]) + 0.05);
        ck_assert_msg(fmax(ratio, 1 / ratio) >= 3, "#%s", (char *)hues->pdata[i]);
    }
}
END_TEST

UNIT_CASE(drawing)
{
    unit_add_table(tests, it_shows, drawings);
    unit_add_table(tests, a_large_cut_result_is_marked_and_stays_small, large);
    tcase_add_test(tests, of_many_series_the_largest_are_drawn);
    unit_add_table(tests, the_periods_are_those_asked_for_and_incomplete_ones_are_marked, spans);
    tcase_add_test(tests, the_steps_of_a_why_lead_to_their_rows);
    tcase_add_test(tests, colours_stand_out_in_both_schemes);
}
