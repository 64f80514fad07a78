#include "web/pages/answer.h"

#include <json_tokener.h>

#include "base/template.h"
#include "unit.h"
#include "web/pages/grid.h"

static char *
render(json_object *answer)
{
    g_autoptr(json_object) page = json_object_new_object();
    json_set(page, "answer", answer_view(answer, SQL_POSTGRESQL));
    g_autoptr(GError) error = NULL;
    GString *html = g_string_new(NULL);
    template_render("pages/asked.cs", TEMPLATE_HTML, page, html, &error);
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
      "pad-1\">30.5</td></tr>\n<tr><td class=\"number pad-3\">7<" },
    { ONE_COLUMN("decimal", "[[`12345678901234567890.10`]]"), ">12345678901234567890.10<" },
    { ONE_COLUMN("boolean", "[[false]]"), "<td>false</td>" },
    { ONE_COLUMN("text", "[[null]]"), "<td><i class=\"null\">NULL</i></td>" },
    { ONE_COLUMN("text", "[[`NULL`]]"), "<td>NULL</td>" },
    { ONE_COLUMN("text", "[[``]]"), "<td></td>" },
    { ONE_COLUMN("text", "[[`a\\u0000b`]]"), "<td>a\xef\xbf\xbd"
                                             "b</td>" },
    { ONE_COLUMN("text", "[]"), ">No rows<" },
    { ONE_COLUMN("text", "[[`a`], [`b`]], `truncated`: true"), "Only the first 2 rows." },
    { "{`sql`: `SELECT max(a) /* b */ FROM t WHERE c = 'd'`}",
      "<span class=\"keyword\">SELECT</span> <span class=\"function\">max</span>(a) "
      "<span class=\"comment\">/* b */</span> <span class=\"keyword\">FROM</span> t " },
    { "{`grade`: `gold`, `origin`: `verified`}", "from a verified query" },
    { "{`grade`: `bronze`}", "Check it before" },
    { "{`status`: `unanswered`}", "Not answered" },
    { "{`choices`: [{`label`: `Paid`, `question`: `Paid orders`, `source`: `shop`}]}",
      "name=\"question\" value=\"Paid orders\" dir=\"auto\">Paid</button>" },
    { "{`candidates`: [{`origin`: `planner`, `tests`: [{`name`: `joins`, `passed`: false}]}]}", ">Failed<" },
    { "{`trace`: [{`ms`: 500}, {`ms`: 1500, `tokens_in`: 1234}]}", "2.0 s, 0 model calls" },
    { "{`trace`: [{`ms`: 500}, {`ms`: 1500, `tokens_in`: 1234}]}", "<rect width=\"75%\"" },
    { "{`trace`: [{`ms`: 500}, {`ms`: 1500, `tokens_in`: 1234}]}", ">1,234<" },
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
    assert_contains(strstr(html, "</tbody>"), "Only the first 1,000 rows.");
    ck_assert_ptr_null(strstr(html, "beyond"));
}
END_TEST

UNIT_CASE(answer)
{
    unit_add_table(tests, answer_shows, renderings);
    tcase_add_test(tests, every_text_stays_text);
    tcase_add_test(tests, long_result_is_cut_and_says_so);
}
