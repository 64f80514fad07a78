#include "base/regex.h"
#include "sample.h"
#include "unit.h"

#define THREE "['a',1],['b',2],['c',3]"

static const struct {
    const char *columns, *rows, *kinds;
} choices[] = {
    { "count:integer", "[42]", "number" },
    { "country:text,revenue:decimal", "['Spain','1204.50']", "number" },
    { "COUNT(DISTINCT customer_id):integer", "[7]", "number" },
    { "total:integer", "[2024]", "number" },
    { "MAX(year):integer", "[2024]", "" },
    { "total:decimal", "[null]", "" },
    { "total:decimal", "", "" },
    { "total:integer", "[1],[2],[3]", "" },
    { "name:text", "['a'],['b']", "" },

    { "country:text,revenue:decimal", "['a','1.5'],['b','-2'],[null,null]", "bar" },
    { "country:text,revenue:other", "['a',null],['b',2]", "bar" },
    { "country:text,ratio:float", "['a','NaN'],['b','Infinity'],['c',1e308],['d',1e-320]", "bar" },
    { "country:text,ratio:float", "['a','NaN'],['b','Infinity']", "" },
    { "country:text,n:integer", "['a',0],['b',0]", "bar" },
    { "country:text,n:integer", "['a',1],['b','many']", "" },
    { "country:text,amount_paid:integer", THREE, "bar" },
    { "country:text,orders_per_day:integer", THREE, "bar" },
    { "country:text,number_of_orders:integer", THREE, "bar" },
    { "country:text,sales_last_year:integer", "['a',1990],['b',2010]", "bar" },
    { "name:text,id:integer", THREE, "" },
    { "name:text,CustomerId:integer", THREE, "" },
    { "name:text,customerid:integer", THREE, "" },
    { "name:text,order_number:integer", THREE, "" },
    { "name:text,birth_year:integer", "['a',1990],['b',1985]", "" },
    { "name:text,zip:text", "['a','10115'],['b','20095']", "" },
    { "customer_id:integer,spent:decimal", "[7,'1.5'],[9,'2']", "bar" },
    { "rating:integer,count:integer", "[1,9],[2,30],[3,40]", "bar line" },
    { "hour:integer,orders:integer", "[0,9],[12,30],[23,40]", "bar line" },
    { "status:text,total:integer", "['a',1],['a',2],['b',3],['b',4]", "" },

    { "month:text,n:integer", "['2024-01',1],['2024-03',2],['2024-02',null]", "line bar" },
    { "week:text,n:integer", "['2024-01',1],['2024-02',2],['2024-03',3]", "bar" },
    { "day:date,n:integer", "['2024-01-05',1],[null,2],['2024-02-01',3]", "line bar" },
    { "day:date,n:integer", "['2024-01-05',1],['0000-00-00',2],['infinity',3]", "bar" },
    { "day:date,n:integer", "['0001-01-01',1],['2024-01-05',2],['9999-12-31',3]", "bar" },
    { "day:date,n:integer", "['2024-01-05',1],[null,2]", "bar" },
    { "at:timestamp,n:integer", "['2024-01-05 10:00:00+01',1],['2024-01-05 10:00:01.5+01',2]", "bar line" },
    { "extract:decimal,sum:decimal", "['2022','1'],['2023','2'],['2024','3']", "line bar" },
    { "y:text,n:integer", "['2022',5],['2023',5],['2024',5]", "line bar" },
    { "year:integer,month:integer,n:integer", "[2023,12,1],[2024,1,2],[2024,2,3]", "line bar" },
    { "month:text,country:text,n:integer",
      "['2024-01','a',1],['2024-01','b',2],['2024-02','a',3],['2024-03','b',4]", "line grouped heatmap bar" },
    { "name:text,hired:date,salary:integer", "['a','2020-01-05',1],['b','2021-01-05',2]", "bar" },

    { "region:text,status:text,n:integer", "['a','x',1],['a','y',2],['b','x',3]", "grouped heatmap bar" },
    { "region:text,cost:integer,price:integer", "['a',1,2],['b',3,4],['c',5,6]", "grouped bar scatter" },
    { "region:text,n:integer,revenue:integer", "['a',1,2000],['b',3,4000]", "bar" },
    { "weight:float,price:decimal", "[1.5,'2'],[2.5,'1'],[0.5,'3'],[null,'3']", "scatter" },
    { "weight:float,price:decimal", "[1.5,null],[2.5,null],[null,'3']", "" },
    { "total:integer", "[1],[2],[3],[4],[5],[6],[7],[8],[9],[30]", "histogram" },
    { "total:integer", "[1],[1],[1],[1],[1],[1],[1],[1],[1],[1]", "" },
    { "month:text,n:integer", "['2024-05',9],['2023-01',7],['2024-02',3]", "bar line" },

    /* A pie is only of a whole whose parts add up, and are not negative. */
    { "Who:text|Sales:EUR+", THREE, "bar pie" },
    { "Who:text|Average:EUR", THREE, "bar" },
    { "Who:text|Profit:EUR+", "['a',1],['b',-2]", "bar" },
    { "Who:text|Sales:EUR+", "['a',0],['b',0]", "bar" },
    { "Who:text|Sales:EUR+|Share:percentage:share+", "['a',1,25],['b',3,75]", "pie bar" },
    { "Who:text|Price:EUR:dimension|Sold:count+", "['a',1.5,1],['b',2,3],['c',4,2]", "bar scatter" },
    { "Who:text|Sales:EUR+|Orders:count+", "['a',1,1],['b',3,2]", "bar pie" },

    { "Sales:EUR+|Before:EUR:earlier+|Change:EUR:change+", "[5,4,1]", "number" },
    { "Who:text|Sales:EUR+|Before:EUR:earlier+", "['a',5,4],['b',1,3]", "grouped bar pie waterfall" },
    { "Who:text|Sales:EUR+|Before:EUR:earlier+", "['a',5,4]", "number waterfall" },
    { "Who:text|Average:EUR|Before:EUR:earlier", "['a',5,4],['b',1,3]", "grouped bar" },
    { "Month:period month|Sales:EUR+|Before:EUR:earlier+",
      "['2024-01',5,4],['2024-02',1,3],['2024-04',2,null]", "compare line grouped bar pie" },

    { "Who:text|State:text|Orders:count+", "['a','x',1],['a','y',2],['b','x',3]",
      "grouped stacked heatmap bar" },
    { "Who:text|State:text|Orders:count+",
      "['a','v',1],['a','w',2],['a','x',3],['a','y',1],['b','v',1],['c','v',1],['d','v',1]",
      "stacked heatmap grouped bar" },
    { "Day:part weekday|Hour:part hour|Orders:count+",
      "['Monday',1,1],['Monday',9,1],['Tuesday',9,1],['Tuesday',2,1],['Wednesday',3,1],['Thursday',4,1],['"
      "Friday',5,1],['"
      "Sunday',6,1]",
      "heatmap stacked grouped line bar" },
    { "Band:bin 0.1|Orders:count+", "[0.1,1],[0.3,2],[null,1]", "histogram bar pie" },
    { "Band:bin 10|Orders:count+", "[0,1],[1e12,2]", "bar pie" },
};

START_TEST(those_that_fit_come_best_first_and_draw)
{
    static Regex not_a_number = REGEX("(?-i)\\b(?:nan|inf)\\b|\\(null\\)");
    g_autoptr(json_object) result = sample_of(choices[_i].columns, choices[_i].rows);
    ChartKind kinds[CHART_KINDS];
    guint count = chart_kinds(result, kinds);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_string_append_printf(names, "%s%s", i > 0 ? " " : "", chart_kind_names[kinds[i]]);
        g_autofree char *markup = sample_draw(result, kinds[i]);
        ck_assert_msg(!regex_matches(&not_a_number, markup), "%.2000s", markup);
    }
    ck_assert_msg(g_str_equal(names->str, choices[_i].kinds), "%s: \"%s\"", choices[_i].columns, names->str);

    for (ChartKind kind = 0; kind < CHART_KINDS; kind++) {
        g_autoptr(json_object) view = chart_view(result, kind);
        ck_assert_int_eq(view != NULL, strstr(names->str, chart_kind_names[kind]) != NULL);
    }
}
END_TEST

START_TEST(an_answer_with_no_result_has_none)
{
    g_autoptr(json_object) answer = json_object_new_object();
    ChartKind kinds[CHART_KINDS];
    ck_assert_uint_eq(chart_kinds(answer, kinds), 0);
}
END_TEST

START_TEST(a_result_with_groups_left_out_has_no_shares)
{
    g_autoptr(json_object) result =
        sample_shown("Who:text|Sales:EUR+|Before:EUR:earlier+", "['a',5,4],['b',1,3]");
    json_set_bool(json_get(result, "display"), "whole", FALSE);
    ck_assert_ptr_null(chart_view(result, CHART_PIE));
    ck_assert_ptr_null(chart_view(result, CHART_WATERFALL));
}
END_TEST

UNIT_CASE(kinds)
{
    tcase_add_test(tests, a_result_with_groups_left_out_has_no_shares);
    unit_add_table(tests, those_that_fit_come_best_first_and_draw, choices);
    tcase_add_test(tests, an_answer_with_no_result_has_none);
}
