#include "web/answer/answer.h"

#include <json_tokener.h>

#include "base/template.h"
#include "unit.h"
#include "web/answer/grid.h"
#include "web/answer/sorting.h"

static char *
render(json_object *answer)
{
    g_autoptr(json_object) page = json_object_new_object();
    json_object *view = answer_view(answer, &dialect_postgresql);
    json_set_string(view, "link", "/conversations/1?turn=1");
    json_set_bool(view, "is_latest", TRUE);
    json_set_bool(view, "opens_calls", TRUE);
    json_object_array_add(json_add_array(page, "turns"), view);
    g_autoptr(GError) error = NULL;
    GString *html = g_string_new(NULL);
    template_render("pages/chat.cs", TEMPLATE_HTML, page, html, &error);
    assert_no_error(error);
    return g_string_free(html, FALSE);
}

/* For legibility, ` stands for a double quote. */
static json_object *
parse(const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "`", '"');
    g_autoptr(GError) error = NULL;
    json_object *answer = json_parse(json, strlen(json), JSON_TOKENER_DEFAULT_DEPTH, &error);
    assert_no_error(error);
    return answer;
}

#define ONE_COLUMN(type, rows) "{`columns`: [{`name`: `0`, `type`: `" type "`}], `rows`: " rows "}"

static const struct {
    const char *answer, *html;
} renderings[] = {
    { ONE_COLUMN("integer", "[[0]]"), "<td class=\"number\">0</td>" },
    { ONE_COLUMN("integer", "[[0]]"), "class=\"number\">0 <small>integer" },
    { ONE_COLUMN("integer", "[[0]]"), ">1 row<" },
    { ONE_COLUMN("float", "[[0.1], [1e+300]]"), ">0.1</td>" },
    { ONE_COLUMN("float", "[[0.1], [1e+300]]"), ">1e+300</td>" },
    { ONE_COLUMN("float", "[[1.25], [30.5], [7]]"),
      "data-pad=\" \">30.5</td></tr>\n<tr><td class=\"number\" data-pad=\"   \">7<" },
    { ONE_COLUMN("float", "[[31104.10000000007]]"), ">31104.10<span class=\"tail\">000000007</span></td>" },
    { ONE_COLUMN("float", "[[-0.000123456789]]"), ">-0.0001234<span class=\"tail\">56789</span></td>" },
    { ONE_COLUMN("float", "[[1.23456789e-20]]"), ">1.23456789e-20</td>" },
    { ONE_COLUMN("decimal", "[[`12345678901234567890.10`]]"), ">12345678901234567890.10<" },
    { ONE_COLUMN("boolean", "[[false]]"), "<td>false</td>" },
    { ONE_COLUMN("text", "[[null]]"), "<td><i class=\"null\">NULL</i></td>" },
    { ONE_COLUMN("text", "[[`NULL`]]"), "<td>NULL</td>" },
    { ONE_COLUMN("text", "[[``]]"), "<td></td>" },
    { ONE_COLUMN("text", "[[`a\\u0000b`]]"), "<td>a\xef\xbf\xbd"
                                             "b</td>" },
    { ONE_COLUMN("text", "[]"), ">No rows<" },
    { ONE_COLUMN("text", "[[`a`], [`b`]], `truncated`: true"), "Only the first 2 rows<" },
    { "{`sql`: `SELECT max(a) /* b */ FROM t WHERE c = 'd'`}",
      "<span class=\"keyword\">SELECT</span> <span class=\"function\">max</span>(a) "
      "<span class=\"comment\">/* b */</span> <span class=\"keyword\">FROM</span> t " },
    { "{`grade`: `gold`, `origin`: `verified`}", "from a verified query" },
    { "{`grade`: `bronze`}", "Check it before" },
    { "{`status`: `unanswered`}", "Not answered" },
    { "{`choices`: [{`label`: `Paid`, `question`: `Paid orders`, `source`: `shop`}]}",
      "name=\"question\" value=\"Paid orders\" dir=\"auto\">Paid</button>" },
    { "{`candidates`: [{`tests`: [{`name`: `joins`, `passed`: false}]}]}", ">Failed<" },
    { "{`origin`: `user`}", "has no grade" },
    { "{`read_as`: `Paid orders`}", "Read as: Paid orders" },
    { "{`id`: `a`, `text`: `Late [1][2] [0] [x`, `evidence`: [{`text`: `Slow`}]}",
      ">Late <a href=\"#passage-a-1\" aria-label=\"Passage 1\">[1]</a>[2] [0] [x</p>" },
    { "{`evidence`: [{`text`: `Slow`, `table`: `reviews`, `key`: {`id`: 7}, `rows`: 10}]}",
      "reviews, id 7 · the same in 10 rows" },
    { "{`sql`: `a`, `trace`: [{}], `extraction`: {`facts`: 2, `ms`: 40, `tokens_in`: 9}}",
      "found 2 facts: 40 ms, 9 tokens in" },
    { "{`sql`: `a`, `trace`: [{`ms`: 500}, {`ms`: 1500, `tokens_in`: 1234}]}", "2.0 s, 0 model calls" },
    { "{`sql`: `a`, `trace`: [{`ms`: 500}, {`ms`: 1500, `tokens_in`: 1234}]}", "<rect width=\"75%\"" },
    { "{`sql`: `a`, `trace`: [{`ms`: 500}, {`ms`: 1500, `tokens_in`: 1234}]}", ">1,234<" },
};

START_TEST(answer_shows)
{
    g_autoptr(json_object) answer = parse(renderings[_i].answer);
    g_autofree char *html = render(answer);
    assert_contains(strstr(html, "<article"), renderings[_i].html);
}
END_TEST

START_TEST(every_text_stays_text)
{
    g_autoptr(GString) json = g_string_new(
        "{`id`: @, `question`: @, `source`: @, `level`: @, `text`: @, `sql`: @, `grade`: @, `explanation`: @,"
        " `columns`: [{`name`: @, `type`: @}], `rows`: [[@]], `schema`: {@: [@]}, `assumptions`: [@],"
        " `read_as`: @, `plan`: [@], `evidence`: [{`text`: @, `table`: @, `key`: {@: @}, `row_sql`: @}],"
        " `notes`: [@], `suggestions`: [@], `choices`: [{`label`: @, `question`: @, `source`: @}],"
        " `candidates`: [{`model`: @, `prompt`: @, `sql`: @, `votes`: @, `fate`: @, `error`: @, `repairs`: "
        "[@],"
        " `tests`: [{`name`: @, `detail`: @}]}], `trace`: [{`stage`: @, `notes`: [@],"
        " `calls`: [{`step`: @, `model`: @, `system`: @, `user`: @, `reply`: @, `error`: @}]}]}");
    g_string_replace(json, "@", "`x\\`><xmp><?cs var:1 ?>`", 0);
    g_autoptr(json_object) answer = parse(json->str);
    g_autofree char *html = render(answer);
    assert_contains(html, "x&quot;&gt;&lt;xmp&gt;&lt;?cs var:1 ?&gt;");
    ck_assert_ptr_null(strstr(html, "<xmp"));
    ck_assert_ptr_null(strstr(html, "x\"&"));
}
END_TEST

START_TEST(long_result_is_cut_and_says_so)
{
    g_autoptr(json_object) answer = parse(ONE_COLUMN("text", "[]"));
    for (int i = 0; i <= GRID_MAX_ROWS; i++)
        json_object_array_add(json_get(answer, "rows"), parse(i < GRID_MAX_ROWS ? "[`kept`]" : "[`beyond`]"));
    g_autofree char *html = render(answer);
    assert_contains(strstr(html, "</tbody>"), "Rows 1–1,000 of 1,001");
    ck_assert_ptr_null(strstr(html, "beyond"));
}
END_TEST

static const struct {
    const char *cells;
    gboolean numeric;
} rising[] = {
    { "[[9007199254740992],[`9007199254740993`],[`18446744073709551616`],[`18446744073709551617`]]", TRUE },
    { "[[`0.10000000000000000001`],[`0.10000000000000000002`],[`0.2`],[`9.99`],[`10`],[`10.01`]]", TRUE },
    { "[[`-Infinity`],[-1e+300],[`-10.5`],[`-10.25`],[-0.001],[0],[1e-07],[0.05],[2e+1],[`Infinity`],[`NaN`]"
      "]",
      TRUE },
    { "[[``],[`10`],[`9`],[`apple`],[`Écrou`],[`fig`],[`Zinc`]]", FALSE },
};

START_TEST(sorting_is_exact)
{
    g_autoptr(json_object) expected = parse(rising[_i].cells);
    gsize count = json_length(expected);
    g_autoptr(json_object) falling = sorted_json_rows(expected, 0, rising[_i].numeric, TRUE);
    for (gsize i = 0; i < count; i++)
        ck_assert_ptr_eq(json_at(falling, i), json_at(expected, count - 1 - i));
    g_autoptr(json_object) again = sorted_json_rows(falling, 0, rising[_i].numeric, FALSE);
    ck_assert_str_eq(json_text(again), json_text(expected));
}
END_TEST

START_TEST(sorting_keeps_ties_and_puts_null_last)
{
    g_autoptr(json_object) rows = parse("[[null,1],[`1.50`,2],[`-0.0`,3],[1.5,4],[0,5]]");
    g_autoptr(json_object) up = sorted_json_rows(rows, 0, TRUE, FALSE);
    g_autoptr(json_object) down = sorted_json_rows(rows, 0, TRUE, TRUE);
    ck_assert_str_eq(json_text(up), "[[\"-0.0\",3],[0,5],[\"1.50\",2],[1.5,4],[null,1]]");
    ck_assert_str_eq(json_text(down), "[[\"1.50\",2],[1.5,4],[\"-0.0\",3],[0,5],[null,1]]");
}
END_TEST

UNIT_CASE(answer)
{
    unit_add_table(tests, sorting_is_exact, rising);
    tcase_add_test(tests, sorting_keeps_ties_and_puts_null_last);
    unit_add_table(tests, answer_shows, renderings);
    tcase_add_test(tests, every_text_stays_text);
    tcase_add_test(tests, long_result_is_cut_and_says_so);
}
