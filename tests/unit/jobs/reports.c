#include "jobs/reports/alert.h"

#include "base/settings.h"
#include "jobs/reports/mail_charts.h"
#include "unit.h"

#define COLUMN(heading, format, use, more)                                                                   \
    "{'heading':'" heading "','format':'" format "','use':'" use "'" more "}"
#define SUM(format) COLUMN("Sales", format, "measure", ",'adds_up':true")
#define AVERAGE COLUMN("Price", "number", "measure", "")
#define CITY COLUMN("City", "text", "dimension", "") ","
#define MONTH COLUMN("Month", "period month", "dimension", "") ","

/* An answer with these columns. Single quotes stand for double ones, and a "+" before the rows for a cut. */
static json_object *
answer_of(const char *columns, const char *rows)
{
    g_autofree char *text =
        g_strdup_printf("{'display':{'whole':true,'columns':[%s]},'truncated':%s,'rows':[%s]}", columns,
                        *rows == '+' ? "true" : "false", rows + (*rows == '+'));
    json_object *answer = json_parse(g_strdelimit(text, "'", '"'), strlen(text), JSON_OWN_DEPTH, NULL);
    ck_assert_ptr_nonnull(answer);
    json_object *shown = json_get(json_get(answer, "display"), "columns"),
                *names = json_add_array(answer, "columns");
    for (gsize i = 0; i < json_length(shown); i++)
        json_set_string(json_push_object(names), "name", json_get_string(json_at(shown, i), "heading"));
    return answer;
}

static const struct {
    AlertKind kind;
    double bound;
    const char *columns;
    const char *checks[6]; /* the rows of each */
    const char *crossings; /* how many rows cross at each */
} histories[] = {
    { ALERT_ABOVE, 10, SUM("count"), { "[10]", "[11]", "[50]", "[9]", "['10.5']" }, "01001" },
    { ALERT_BELOW, 10, SUM("count"), { "[null]", "[3]", "[10]", "[9]" }, "1001" },
    { ALERT_BELOW, 10, AVERAGE, { "[null]", "[3]", "[null]", "[4]" }, "0100" },
    { ALERT_BELOW, 1.1, SUM("EUR in cents"), { "[110]", "[109]" }, "01" },
    { ALERT_ABOVE, 7, SUM("fraction"), { "[0.07]", "[0.071]" }, "01" },
    { ALERT_ABOVE,
      10,
      CITY SUM("count"),
      { "['a',11],['b',1]", "['b',12],['a',13]", "['b',12]", "['a',11],['b',12]" },
      "1101" },
    { ALERT_ABOVE,
      10,
      CITY SUM("count"),
      { "['a',11]", "+['b',1]", "['a',11]", "+['a',1]", "['a',11]" },
      "10001" },
    { ALERT_BELOW,
      10,
      CITY SUM("count"),
      { "['a',3],['b',20]", "['b',20]", "", "['a',2]", "['a',12]", "['a',2]" },
      "100001" },
    { ALERT_ROWS,
      0,
      CITY SUM("count"),
      { "", "['a',1]", "['a',2]", "['a',2],['a',2],['b',0]", "", "['a',1]" },
      "010201" },
    { ALERT_ROWS, 0, SUM("count"), { "[0]", "[null]", "[2]", "[3]", "[0]", "[1]" }, "001001" },
};

START_TEST(a_row_crosses_once)
{
    const ReportChoices choices = { .alert = histories[_i].kind, .bound = histories[_i].bound };
    g_autoptr(GString) met = g_string_new(NULL);
    g_autoptr(GString) crossings = g_string_new(NULL);
    for (gsize i = 0; i < strlen(histories[_i].crossings); i++) {
        g_autoptr(json_object) answer = answer_of(histories[_i].columns, histories[_i].checks[i]);
        g_autoptr(GError) error = NULL;
        g_autoptr(AlertVerdict) verdict = alert_judge(&choices, answer, met->str, &error);
        assert_no_error(error);
        ck_assert_int_eq(verdict->headline != NULL, verdict->crossed->len > 0);
        g_string_append_printf(crossings, "%u", verdict->crossed->len);
        g_string_assign(met, verdict->met);
    }
    ck_assert_str_eq(crossings->str, histories[_i].crossings);
}
END_TEST

START_TEST(a_headline_names_the_row_and_its_figure)
{
    g_autoptr(json_object) answer = answer_of(CITY SUM("USD in cents"), "['Lyon',120450],['Graz',5]");
    g_autoptr(AlertVerdict) verdict =
        alert_judge(&(ReportChoices){ .alert = ALERT_ABOVE, .bound = 1000 }, answer, "", NULL);
    ck_assert_str_eq(verdict->headline, "Sales for Lyon is $1,204.50, which is above $1,000.");
}
END_TEST

static const struct {
    const char *columns, *rows;
    const char *heights; /* NULL if there is no such chart */
} trends[] = {
    { MONTH SUM("count"), "['2025-02',5],['2024-11',10]",
      "[{\"height\":110},{\"height\":1},{\"height\":1},{\"height\":55}]" },
    { MONTH AVERAGE, "['2024-12',10],['2025-02',5],[null,99]", "[{\"height\":110},{},{\"height\":55}]" },
    { MONTH SUM("count"), "['2024-12',10],['2025-02',-5]", NULL },
    { CITY SUM("count"), "['a',1],['b',2],['c',3]", NULL },
};

START_TEST(a_period_with_no_rows_keeps_its_place)
{
    g_autoptr(json_object) answer = answer_of(trends[_i].columns, trends[_i].rows);
    g_autoptr(Display) display = display_of_result(answer);
    g_autoptr(json_object) trend = mail_chart_trend(display, json_get(answer, "rows"));
    ck_assert_pstr_eq(trend != NULL ? json_text(json_get(trend, "columns")) : NULL, trends[_i].heights);
}
END_TEST

START_TEST(bars_share_one_zero)
{
    g_autoptr(json_object) answer = answer_of(CITY SUM("count"), "['a',30],['b',-10]");
    g_autoptr(Display) display = display_of_result(answer);
    g_autoptr(json_object) table = json_object_new_object();
    json_object *rows = json_add_array(table, "rows");
    json_object *gain = json_push_object(rows), *loss = json_push_object(rows);
    mail_chart_add_bars(table, display, json_get(answer, "rows"));
    ck_assert_str_eq(json_text(json_get(gain, "bar")),
                     "{\"before\":25,\"width\":75,\"after\":0,\"is_negative\":false}");
    ck_assert_str_eq(json_text(json_get(loss, "bar")),
                     "{\"before\":0,\"width\":25,\"after\":75,\"is_negative\":true}");
}
END_TEST

#define PUBLIC "[server]\npublic_url = https://example.com/ask\n"
#define SMTP "[mail]\nurl = smtp://mail.example.com\nfrom = a@example.com\n"

static const struct {
    const char *text, *fault;
} bad_settings[] = {
    { SMTP, "needs public_url" },
    { "[server]\npublic_url = example.com/ask\n", "public_url must be" },
    { PUBLIC "[mail]\nurl = smtp://ana:hunter2@mail.example.com\n", "no login in it" },
    { PUBLIC "[mail]\nurl = https://mail.example.com\n", "needs a url" },
    { PUBLIC "[mail]\nurl = smtps://mail.example.com\nfrom = Reports\n", "needs \"from\"" },
    { PUBLIC SMTP "user = ana\n", "needs both" },
    { PUBLIC SMTP "domains = *.example.com\n", "whole domain" },
    { "[channel sales]\nurl = https://example.com/hunter2\n", "needs \"kind\"" },
    { "[channel sales]\nkind = slack\n", "needs one of" },
};

START_TEST(a_bad_setting_is_named_without_its_secret)
{
    g_autofree char *text = g_strconcat("[source s]\nurl = sqlite:s.db\n", bad_settings[_i].text, NULL);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(settings_parse(text, "/rowsay.conf", &error));
    assert_contains(error->message, bad_settings[_i].fault);
    ck_assert_ptr_null(strstr(error->message, "hunter2"));
}
END_TEST

UNIT_CASE(reports)
{
    unit_add_table(tests, a_bad_setting_is_named_without_its_secret, bad_settings);
    unit_add_table(tests, a_row_crosses_once, histories);
    tcase_add_test(tests, a_headline_names_the_row_and_its_figure);
    unit_add_table(tests, a_period_with_no_rows_keeps_its_place, trends);
    tcase_add_test(tests, bars_share_one_zero);
}
