/* How columns of values are read. */
#include "loaded.h"

/* A heading and its cells, and what is stored; each with bars between. */
static const char *const columns[][2] = {
    { "n|1|-2|+3|0", "n|1|-2|3|0" },
    { "n|1,250.50|80|.5|1,23,456.25", "n|1250.5|80|0.5|123456.25" },
    { "n|1.250,50|1.250|12,-", "n|1250.5|1250|12" },
    { "n|1 250,5|1\u00a0000\u00a0000|1'250,25", "n|1250.5|1000000|1250.25" },
    { "n|1,250|12,000", "n|1250|12000" },
    { "n|1.250|0.125", "n|1.25|0.125" },
    { "n|0,125|1,250", "n|0.125|1.25" },
    { "Number|1,200|１２", "number|1200|12" },
    { "n|a\u00a0b", "n|'a b'" },
    { "n|(80)|80-|−80|-0", "n|-80|-80|-80|0" },
    { "n|1.5e3|2E-2|1e+2", "n|1500|0.02|100" },
    { "n|$1,200.50|-$5|$ (7.25)|($8)|$ -|9", "n|1200.5|-5|-7.25|-8|0|9" },
    { "n|12,50 €|EUR 3|4 EUR", "n|12.5|3|4" },
    { "n|12.5%|-3 %|0", "n|12.5|-3|0" },
    { "n|12 kg|0.5 kg", "n|12|0.5" },
    { "n|1|n/a|#DIV/0!|-", "n|1|NULL|NULL|NULL" },
    { "n|1|2|3|about 4", "n,n_as_typed|1,NULL|2,NULL|3,NULL|NULL,'about 4'" },
    { "n|1%|2%|3%|0.04", "n,n_as_typed|1,NULL|2,NULL|3,NULL|NULL,'0.04'" },
    { "n|1.5|2.5|3.5|4,5", "n,n_as_typed|1.5,NULL|2.5,NULL|3.5,NULL|NULL,'4,5'" },
    /* What would lose something as a number stays text. */
    { "n|007|12", "n|'007'|'12'" },
    { "n|12345678901234567|1", "n|'12345678901234567'|'1'" },
    { "n|+34600123456|+34600123457", "n|'+34600123456'|'+34600123457'" },
    { "n|+353 123 456 789|+34 600 123 456", "n|'+353 123 456 789'|'+34 600 123 456'" },
    { "n|+1,000,000,000|+2,000.5", "n|1000000000|2000.5" },
    { "n|01.10|01.1|10.2", "n|'01.10'|'01.1'|'10.2'" },
    { "Zip|90210|10001", "zip|'90210'|'10001'" },
    { "Version|1.10|1.1", "version|'1.10'|'1.1'" },
    { "Order no|1|2|3|3A", "order_no|'1'|'2'|'3'|'3A'" },
    { "n|12E345|13E2", "n|'12E345'|'13E2'" },
    { "n|CAD101|CAD102", "n|'CAD101'|'CAD102'" },
    { "n|$1|€2", "n|'$1'|'€2'" },
    { "n|1.250 €|2.500 €", "n|'1.250 €'|'2.500 €'" },
    { "n|1|2|a|b", "n|'1'|'2'|'a'|'b'" },
    { "n|1.2.10|1.3.11", "n|'1.2.10'|'1.3.11'" },
    { "n|2011-12|2012-13", "n|'2011-12'|'2012-13'" },
    { "Country|NA|NO|\u00a0Cafe\u0301 ", "country|'NA'|'NO'|'Café'" },
    { "f|Yes|no|TRUE|N|n/a", "f|1|0|1|0|NULL" },
    { "d|2025-03-14|2025/3/4|2025年3月5日", "d|'2025-03-14'|'2025-03-04'|'2025-03-05'" },
    { "d|14/03/2025|2/3/25|1-2-99", "d|'2025-03-14'|'2025-03-02'|'1999-02-01'" },
    { "d|3/14/2025|2/3/2025", "d|'2025-03-14'|'2025-02-03'" },
    { "d|01.02.2025|3.4.2025", "d|'2025-02-01'|'2025-04-03'" },
    { "d|1/1/2025|2/2/2025", "d|'2025-01-01'|'2025-02-02'" },
    { "d|14 Mar 2025|Friday, March 14th, 2025|14-MAR-25|14MAR2025|14. März 2025|14 de marzo de 2025",
      "d|'2025-03-14'|'2025-03-14'|'2025-03-14'|'2025-03-14'|'2025-03-14'|'2025-03-14'" },
    { "d|Mar 2025|Apr-25|2025-05|06/2025", "d|'2025-03-01'|'2025-04-01'|'2025-05-01'|'2025-06-01'" },
    { "d|3/14/2025 12:05 AM|3/14/2025 1:05:09 pm|2025-03-14T09:30:00.250|2025-03-15",
      "d|'2025-03-14 00:05:00'|'2025-03-14 13:05:09'|'2025-03-14 09:30:00.25'|'2025-03-15 00:00:00'" },
    { "d|2025-03-01T01:00+05:30|2025-03-14 09:00Z|2025-12-31T23:00:00-0500",
      "d|'2025-02-28 19:30:00'|'2025-03-14 09:00:00'|'2026-01-01 04:00:00'" },
    { "d|2025-01-01|2025-01-02|2025-01-03|2025-02-30",
      "d,d_as_typed|'2025-01-01',NULL|'2025-01-02',NULL|'2025-01-03',NULL|NULL,'2025-02-30'" },
    { "Paid on|45730|45730.5", "paid_on|'2025-03-14 00:00:00'|'2025-03-14 12:00:00'" },
    { "Order date|20250314|45730", "order_date|'2025-03-14'|'2025-03-14'" },
    { "Sales to date|45730|45731", "sales_to_date|45730|45731" },
    { "Salary|45730|45731", "salary|45730|45731" },
};

START_TEST(a_column_is_read_as_its_values_suggest)
{
    g_autofree char *text = g_strdelimit(g_strconcat("sep=\t|", columns[_i][0], NULL), "|", '\n');
    g_auto(Loaded) loaded = loaded_text(text, NULL);
    assert_rows(&loaded, columns[_i][1]);
}
END_TEST

/* A file, its corrections, and what is stored. */
static const char *const corrected[][3] = {
    { "a,b\n1/2/2025,13/2/2025", NULL, "a,b|'2025-02-01','2025-02-13'" },
    { "a;b\n1.250;2,5", NULL, "a,b|1250,2.5" },
    { "a;b\n1.250;2", NULL, "a,b|'1.250',2" },
    { "a;b\n1.250;2", "[{\"decimal\": \"comma\"}]", "a,b|1250,2" },
    { "a,b\n1/2/2025,13/2/2025", "[{\"order\": \"month-first\"}]", "a,b|'2025-01-02','2025-02-13'" },
    { "A b,c\n007,12",
      "[{\"column\": \"a b\", \"kind\": \"number\"}, {\"table\": \"t\", \"column\": \"c\", \"kind\": "
      "\"text\"}]",
      "a_b,c|7,'12'" },
    { "a\n59\n61", "[{\"column\": \"a\", \"kind\": \"date\"}]", "a|'1900-02-28'|'1900-03-01'" },
    { "a\nx\n0\nmaybe", "[{\"column\": \"a\", \"kind\": \"flag\"}]",
      "a,a_as_typed|1,NULL|0,NULL|NULL,'maybe'" },
    { "a\n$1\n€2", "[{\"column\": \"a\", \"kind\": \"money\"}]", "a|1|2" },
    { "a\n1", "[{\"table\": \"other\", \"column\": \"a\", \"kind\": \"text\"}]", "a|1" },
    { "a,b\nc,d\ne,f", "[{\"heading_row\": 2}]", "c,d|'e','f'" },
    { "a,b\nc,d", "[{\"heading_row\": 0}]", "column_1,column_2|'a','b'|'c','d'" },
    { "a,b\nx,1\ny,2\nTotal,3", "[{\"keep_totals\": true}]", "a,b|'x',1|'y',2|'Total',3" },
};

START_TEST(other_columns_and_the_user_settle_what_is_open)
{
    g_auto(Loaded) loaded = loaded_text(corrected[_i][0], corrected[_i][1]);
    assert_rows(&loaded, corrected[_i][2]);
}
END_TEST

START_TEST(it_asks_for_the_order_of_day_and_month)
{
    g_auto(Loaded) open = loaded_text("Paid,Due\n3/4/2025,2025-01-02\n", NULL);
    assert_refused(&open, ERROR_DAY_OR_MONTH, "t.paid (“3/4/2025”)");
    assert_reported(&open, "\"ask\":true");
    g_auto(Loaded) mixed = loaded_text("Paid\n13/4/2025\n4/13/2025\n", NULL);
    assert_refused(&mixed, ERROR_DAY_OR_MONTH, "t.paid");
}
END_TEST

START_TEST(the_last_value_counts_as_much_as_the_first)
{
    g_autoptr(GString) text = g_string_new("code,day\n");
    for (int i = 0; i < 10000; i++)
        g_string_append(text, "12,1/2/2025\n");
    g_auto(Loaded) loaded = loaded_text(g_string_append(text, "012,1/13/2025\n")->str, NULL);
    g_autofree char *rows = loaded_query(&loaded, "SELECT DISTINCT * FROM t");
    ck_assert_str_eq(rows, "code,day|'12','2025-01-02'|'012','2025-01-13'");
}
END_TEST

START_TEST(the_report_and_the_knowledge_say_what_was_done)
{
    g_auto(Loaded) loaded = loaded_text("Net | `x` (EUR);Rate\n1,5;1%\n2;\n3;n/a\nsoon;2%\n", NULL);
    assert_reported(&loaded, "\"samples\":[{\"typed\":\"1,5\",\"read\":\"1.5\"}");
    assert_reported(
        &loaded,
        "\"misfit_count\":1,\"misfits\":[{\"row\":5,\"typed\":\"soon\"}],\"kept_in\":\"net_x_as_typed\"");
    assert_reported(&loaded, "\"unique\":false,\"empty\":1");
    g_autofree char *knowledge = sheets_knowledge(loaded.report);
    assert_contains(knowledge, "| `net_x` | Headed “Net x (EUR)”. Format: currency EUR. |");
    assert_contains(knowledge, "| `rate` | Format: percentage. |");
}
END_TEST

static const char *const bad_corrections[][2] = {
    { "{}", "must be a list" },
    { "[1]", "must be an object" },
    { "[{\"type\": \"text\"}]", "no member \"type\"" },
    { "[{\"column\": 1}]", "of the type string" },
    { "[{\"column\": \"a\", \"kind\": \"words\"}]", "one of: auto, text" },
    { "[{\"kind\": \"text\"}]", "must name its \"column\"" },
    { "[{\"heading_row\": -1}]", "negative" },
};

START_TEST(a_bad_correction_is_refused)
{
    g_auto(Loaded) loaded = loaded_text("a\n1", bad_corrections[_i][0]);
    assert_refused(&loaded, ERROR_BAD_REQUEST, bad_corrections[_i][1]);
}
END_TEST

START_TEST(corrections_survive_their_json)
{
    const char *text =
        "[{\"table\":\"t\",\"column\":\"a\",\"kind\":\"money\",\"order\":\"auto\",\"decimal\":\"comma\","
        "\"heading_row\":0,\"keep_totals\":true}]";
    g_autoptr(json_object) given = json_parse(text, strlen(text), 8, NULL);
    g_autoptr(GPtrArray) corrections = sheet_corrections_from_json(given, NULL);
    g_autoptr(json_object) written = sheet_corrections_to_json(corrections);
    ck_assert_str_eq(json_text(written), text);
}
END_TEST

UNIT_CASE(values)
{
    unit_add_table(tests, a_column_is_read_as_its_values_suggest, columns);
    unit_add_table(tests, other_columns_and_the_user_settle_what_is_open, corrected);
    tcase_add_test(tests, it_asks_for_the_order_of_day_and_month);
    tcase_add_test(tests, the_last_value_counts_as_much_as_the_first);
    tcase_add_test(tests, the_report_and_the_knowledge_say_what_was_done);
    unit_add_table(tests, a_bad_correction_is_refused, bad_corrections);
    tcase_add_test(tests, corrections_survive_their_json);
}
