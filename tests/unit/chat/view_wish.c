#include "chat/view_wish.h"

#include "unit.h"

static const struct {
    const char *text;
    int view;
    const char *question, *across;
} wishes[] = {
    { "As a pie chart", CHART_PIE },
    { "can you show that as a donut, please?", CHART_PIE },
    { "make it a pie", CHART_PIE },
    { "bar chart instead", CHART_BAR },
    { "switch to stacked bars", CHART_STACKED },
    { "what about a line graph?", CHART_LINE },
    { "I'd like to see it in a heatmap", CHART_HEATMAP },
    { "as a table", VIEW_TABLE },
    { "in table form", VIEW_TABLE },
    { "just the numbers", VIEW_TABLE },
    { "hide the chart", VIEW_TABLE },
    { "chart it", WISH_ANY_CHART },
    { "as an area chart", WISH_UNKNOWN },
    { "pivot it", VIEW_PIVOT },
    { "as a pivot table", VIEW_PIVOT },
    { "Pivot by year.", VIEW_PIVOT, NULL, "year" },
    { "now pivot that on payment method", VIEW_PIVOT, NULL, "payment method" },
    { "with years as columns", VIEW_PIVOT, NULL, "years" },
    { "show it as columns", CHART_BAR },
    { "sales by region, pivoted by year", VIEW_PIVOT, "sales by region by year" },
    { "sales by region as a pie chart", CHART_PIE, "sales by region" },
    { "by month, as a line", CHART_LINE, "by month" },
    { "Draw a bar chart of orders per status", CHART_BAR, "orders per status" },
    { "histogram of prices", CHART_HISTOGRAM, "histogram of prices" },
    /* These are about the data. */
    { "show the lines", VIEW_BEST },
    { "show the columns", VIEW_BEST },
    { "show tables", VIEW_BEST },
    { "sales in bars", VIEW_BEST },
    { "orders with a pie", VIEW_BEST },
    { "what about pie?", VIEW_BEST },
    { "products classified as a table", VIEW_BEST },
    { "lines of order 7", VIEW_BEST },
    { "revenue by area", VIEW_BEST },
    { "chart revenue by month", VIEW_BEST },
};

START_TEST(wish_is_found)
{
    g_auto(ViewWish) wish;
    ck_assert_int_eq(view_wish_read(&wish, wishes[_i].text), wishes[_i].view != VIEW_BEST);
    ck_assert_msg(wish.view == wishes[_i].view, "%s: view %d", wishes[_i].text, wish.view);
    ck_assert_pstr_eq(wish.question, wishes[_i].question);
    ck_assert_pstr_eq(wish.across, wishes[_i].across);
}
END_TEST

UNIT_CASE(view_wish)
{
    unit_add_table(tests, wish_is_found, wishes);
}
