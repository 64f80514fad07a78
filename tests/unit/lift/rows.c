#include "shop.h"
#include "unit.h"

#define BY_FIRM(figure)                                                                                      \
    "SELECT " figure ", f.name FROM sales s JOIN firms f ON f.id = s.firm_id GROUP BY f.name"

/* Rows are parted by ";", and cells by ",". An empty cell is NULL. */
static const struct {
    const char *sql, *of_sql, *of_query;
    gboolean agree;
} results[] = {
    { BY_FIRM("SUM(units)"), "3,Ash;4,Birch", "Birch,4;Ash,3", TRUE },
    { BY_FIRM("SUM(units)"), "3,Ash;4,Birch", "Birch,3;Ash,4", FALSE },
    { BY_FIRM("SUM(units)"), "3,Ash;3,Ash", "Ash,3;Birch,3", FALSE },
    { BY_FIRM("SUM(units)"), "3,Ash", "Ash,3;Birch,4", FALSE },
    { BY_FIRM("SUM(units)"), "12345678,Ash", "Ash,12345679", FALSE },
    { BY_FIRM("SUM(units)"), ",Ash", "Ash,0", TRUE },
    { BY_FIRM("ROUND(AVG(units), 1)"), "2.3,Ash;2.3,Birch", "Birch,2.26;Ash,2.3333333", TRUE },
    { BY_FIRM("ROUND(AVG(units), 1)"), "2.3,Ash", "Ash,2.36", FALSE },
    { BY_FIRM("AVG(units)"), "2.3,Ash", "Ash,2.33", FALSE },
    { "SELECT first_name || ' ' || last_name FROM agents", "Ada Byrne", "Ada,Byrne", TRUE },
    { "SELECT first_name || ' ' || last_name FROM agents", "Ada Byrne", "Ada,Burke", FALSE },
    { "SELECT COALESCE(city, 'none') FROM firms", "none;Cork", "Cork;", TRUE },
    { "SELECT date(sold_on, 'start of month'), COUNT(*) FROM sales GROUP BY 1", "2025-04-01,1", "2025-04,1",
      TRUE },
    { "SELECT date(sold_on, 'start of month'), COUNT(*) FROM sales GROUP BY 1", "2025-04-01,1", "2025-04,2",
      FALSE },
};

static Rows *
rows_of(const char *text)
{
    static char name[] = "column";
    const ResultColumn columns[] = { { name }, { name } };
    Rows *rows = rows_new(columns, strchr(text, ',') != NULL ? 2 : 1);
    g_auto(GStrv) lines = g_strsplit(text, ";", 0);
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) texts = g_strsplit(*line, ",", 0);
        Cell cells[2] = { 0 };
        for (guint i = 0; texts[i] != NULL; i++)
            cells[i] = (Cell){ *texts[i] != '\0' ? texts[i] : NULL, strlen(texts[i]) };
        rows_add(rows, cells);
    }
    return rows;
}

START_TEST(rows_agree_but_for_order_spelling_and_rounding)
{
    Lifted lifted = shop_lift(results[_i].sql, NULL);
    g_autoptr(Rows) of_sql = rows_of(results[_i].of_sql);
    g_autoptr(Rows) of_query = rows_of(results[_i].of_query);
    ck_assert_int_eq(lifted_rows_agree(&lifted, of_sql, of_query), results[_i].agree);
    of_sql->truncated = TRUE;
    ck_assert(!lifted_rows_agree(&lifted, of_sql, of_query));
}
END_TEST

UNIT_CASE(rows)
{
    tcase_add_unchecked_fixture(tests, shop_open, shop_close);
    unit_add_table(tests, rows_agree_but_for_order_spelling_and_rounding, results);
}
