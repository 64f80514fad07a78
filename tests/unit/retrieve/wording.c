#include "pipeline/intent/wording.h"
#include "unit.h"

static const struct {
    const char *question;
    const char *subject; /* NULL if it asks nothing of texts */
    const char *matter;
} questions[] = {
    { "What do Spanish customers say about the lid?", "Spanish customers", "the lid" },
    { "Tell me what are guests saying about parking", "guests", "parking" },
    { "How do nurses feel about night shifts?", "nurses", "night shifts" },
    { "What do owners like most about the torch?", "owners", "the torch" },
    { "Who complained about noise?", "Who", "noise" },
    { "Find tickets that mention a refund", "Find tickets", "a refund" },
    { "How many reviews mention the lid?" },
    { "Which product has the most complaints about rust?" },
    { "What did Ann write?" },
    { "What is the weather like in Oslo?" },
    { "Which orders cost about 100 euros?" },
    { "Show the reviews of the kettle" },
};

START_TEST(a_question_about_texts_is_taken_apart)
{
    g_autoptr(Arena) arena = arena_new();
    const Utterance *words = utterance_read(arena, questions[_i].question);
    Wording wording = wording_read(words);
    ck_assert_msg(wording.asks == (questions[_i].subject != NULL), "%s", questions[_i].question);
    if (wording.asks) {
        assert_contains(utterance_excerpt(words, wording.subject.start, wording.subject.end),
                        questions[_i].subject);
        assert_contains(utterance_excerpt(words, wording.matter.start, wording.matter.end),
                        questions[_i].matter);
    }
}
END_TEST

UNIT_CASE(wording)
{
    unit_add_table(tests, a_question_about_texts_is_taken_apart, questions);
}
