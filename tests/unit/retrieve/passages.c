#include "base/array.h"
#include "catalog/passages/corpus.h"
#include "pipeline/retrieve/compose.h"
#include "unit.h"

static const struct {
    const char *piece;
    guint times;
    guint passages;
    const char *ending; /* of each */
} texts[] = {
    { " \r\n", 900, 0, "" },
    { "Short. ", 1, 1, "." },
    { "It costs 1.50 here. ", 60, 3, "here." },
    { "word ", 250, 3, "word" },
    { "蓋が固いです。", 100, 2, "。" },
    { "é", 1001, 3, "é" },
};

START_TEST(long_texts_are_cut_at_the_best_place_and_nothing_is_lost)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < texts[_i].times; i++)
        g_string_append(text, texts[_i].piece);
    g_autoptr(GPtrArray) passages = corpus_split(text->str);
    ck_assert_uint_eq(passages->len, texts[_i].passages);

    char *rest = text->str;
    FOR_EACH (const char, passage, passages) {
        ck_assert(g_utf8_strlen(passage, -1) <= PASSAGE_MAX_CHARS &&
                  g_str_has_suffix(passage, texts[_i].ending));
        ck_assert(g_str_has_prefix(g_strchug(rest), passage));
        rest += strlen(passage);
    }
    ck_assert_str_eq(g_strchug(rest), "");
}
END_TEST

static const struct {
    const char *prose;
    gboolean stands;
} answers[] = {
    { "It broke in 12 days [1].", TRUE },
    { "Both [1, 2] say so [2][1].", TRUE },
    { "It broke in 12 days [2].", FALSE },
    { "2 of them say so [1][2].", FALSE },
    { "It broke [0].", FALSE },
    { "It broke [1, 3].", FALSE },
    { "It broke [99999999999999999999999].", FALSE },
};

START_TEST(a_figure_must_be_in_a_passage_that_is_cited)
{
    static const char given[] =
        "[{\"text\": \"Broke in 12 days.\"}, {\"text\": \"Broke.\"}, {\"text\": \"Unseen.\"}]";
    g_autoptr(json_object) evidence = json_parse(given, strlen(given), 4, NULL);
    const char *fault = compose_check(answers[_i].prose, "What do they say?", evidence, 2);
    ck_assert_msg((fault == NULL) == answers[_i].stands, "%s: %s", answers[_i].prose, fault);
    ck_assert_int_eq(json_get_bool(json_at(evidence, 0), "cited"), answers[_i].stands);
}
END_TEST

UNIT_CASE(passages)
{
    unit_add_table(tests, long_texts_are_cut_at_the_best_place_and_nothing_is_lost, texts);
    unit_add_table(tests, a_figure_must_be_in_a_passage_that_is_cited, answers);
}
