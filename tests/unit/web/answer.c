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

#define GROUPS(whole)                                                                                        \
    "{`columns`: [{`name`: `m`, `type`: `text`}, {`name`: `r`, `type`: `float`}],"                           \
    " `rows`: [[`2025-03`, 1500.1], [`2025-04`, 0.2]], `display`: {`whole`: " whole ", `columns`: ["         \
    "{`heading`: `Month`, `format`: `period month`, `use`: `dimension`},"                                    \
    " {`heading`: `Sales`, `format`: `currency EUR`, `use`: `measure`, `adds_up`: true}]}}"

static const struct {
    const char *answer, *html;
} renderings[] = {
    { ONE_COLUMN("integer", "[[0]]"), "<td class=\"number\">0</td>" },
    { ONE_COLUMN("integer", "[[0]]"), ">1 row<" },
    { ONE_COLUMN("float", "[[0.1], [1e+300]]"), ">1e+300</td>" },
    { ONE_COLUMN("float", "[[1.25], [30.5], [7]]"), "title=\"30.5\">30.50</td>" },
    { ONE_COLUMN("float", "[[31104.10000000007]]"), "title=\"31104.10000000007\">31,104.1</td>" },
    { ONE_COLUMN("float", "[[-0.000123456789], [5]]"), ">-0.00012</td>" },
    { ONE_COLUMN("float", "[[1.23456789e-20]]"), ">1.23457e-20</td>" },
    { ONE_COLUMN("decimal", "[[`12345678901234567890.15`]]"), ">12,345,678,901,234,567,890.15<" },
    { ONE_COLUMN("boolean", "[[`f`]]"), ">No</td>" },
    { ONE_COLUMN("text", "[[null]]"), "<td><i class=\"null\" title=\"NULL\">none</i></td>" },
    { GROUPS("true"), "Total</th><td class=\"number\" title=\"1500.3\">€1,500.30</td>" },
    { GROUPS("true"), "<td title=\"2025-03\">Mar 2025</td>" },
    { GROUPS("false"), "</tbody>\n</table>" },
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

static const char *const rising[] = {
    ONE_COLUMN("integer",
               "[[9007199254740992],[`9007199254740993`],[`18446744073709551616`],[`18446744073709551617`]]"),
    ONE_COLUMN("decimal",
               "[[`0.10000000000000000001`],[`0.10000000000000000002`],[`0.2`],[`9.99`],[`10`],[`10.01`]]"),
    ONE_COLUMN("float", "[[`-Infinity`],[-1e+300],[`-10.5`],[`-10.25`],[-0.001],[0],[1e-07],[0.05],[2e+1],"
                        "[`Infinity`],[`NaN`]]"),
    ONE_COLUMN("text", "[[``],[`10`],[`9`],[`apple`],[`Écrou`],[`fig`],[`Zinc`]]"),
    ONE_COLUMN("text", "[[`Monday`],[`Friday`],[`Sunday`]]"),
};

static gsize *
sort(const char *text, gboolean descending)
{
    g_autoptr(json_object) result = parse(text);
    g_autoptr(Rows) rows = rows_from_json(result);
    return sorted_rows(rows, 0, &(Format){ FORMAT_PART }, descending);
}

START_TEST(sorting_is_exact)
{
    g_autoptr(json_object) result = parse(rising[_i]);
    gsize count = json_length(json_get(result, "rows"));
    g_autofree gsize *falling = sort(rising[_i], TRUE);
    for (gsize i = 0; i < count; i++)
        ck_assert_uint_eq(falling[i], count - 1 - i);
}
END_TEST

START_TEST(sorting_keeps_ties_and_puts_null_last)
{
    const char *result = ONE_COLUMN("decimal", "[[null],[`1.50`],[`-0.0`],[1.5],[0]]");
    g_autofree gsize *up = sort(result, FALSE);
    g_autofree gsize *down = sort(result, TRUE);
    ck_assert_mem_eq(up, ((gsize[]){ 2, 4, 1, 3, 0 }), 5 * sizeof(gsize));
    ck_assert_mem_eq(down, ((gsize[]){ 1, 3, 2, 4, 0 }), 5 * sizeof(gsize));
}
END_TEST

START_TEST(a_sorted_row_links_to_its_own_place)
{
    g_autoptr(json_object) result = parse(GROUPS("true"));
    g_autoptr(json_object) grid =
        grid_view(result, &(ViewOptions){ .drill = "/d?a=1", .sort = 2, .page = 1 });
    ck_assert_str_eq(json_get_string(json_at(json_at(json_get(grid, "rows"), 0), 0), "link"), "/d?a=1&row=1");
}
END_TEST

UNIT_CASE(answer)
{
    unit_add_table(tests, sorting_is_exact, rising);
    tcase_add_test(tests, sorting_keeps_ties_and_puts_null_last);
    tcase_add_test(tests, a_sorted_row_links_to_its_own_place);
    unit_add_table(tests, answer_shows, renderings);
    tcase_add_test(tests, every_text_stays_text);
    tcase_add_test(tests, long_result_is_cut_and_says_so);
}
