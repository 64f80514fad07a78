#include "chat/message.h"

#include "chat/clarify.h"
#include "unit.h"

#define UNCHANGED ""

static const struct {
    const char *text;
    const char *told;
    const char *question;
    const char *forget;
    gboolean hints;
} messages[] = {
    { "Remember that prices are in cents.", "prices are in cents" },
    { "please REMEMBER:\r\n prices are in cents", "prices are in cents" },
    { "Could you remember that prices are in cents?", "prices are in cents" },
    { "Don't forget that VAT is 19.5%", "VAT is 19.5%" },
    { "Remember that the year starts in April. It ends in March.",
      "the year starts in April. It ends in March." },
    { "From now on, leave out test orders", "leave out test orders" },
    { "By my region I mean north", "By my region I mean north" },
    { "Our fiscal year starts in April.", "Our fiscal year starts in April." },
    { "How many bikes in my region? By my region I mean north.", "By my region I mean north.",
      "How many bikes in my region?" },
    { "Remember that my town is St. Ives. Revenue in my town?", "my town is St. Ives",
      "Revenue in my town?" },
    { "Remember that my town is Leeds. Show its revenue", "my town is Leeds", "Show its revenue" },
    { "Forget about my region, please", .forget = "my region" },
    { "forget that", .forget = "" },
    { "Remember that", "" },
    { "Remembered passwords by month", .question = UNCHANGED },
    { "Remember when we had the most orders", .question = UNCHANGED },
    { "In future orders, which product is most common", .question = UNCHANGED },
    { "My question is how many orders there are", .question = UNCHANGED, .hints = TRUE },
    { "By the way I mean all customers", .question = UNCHANGED, .hints = TRUE },
    { "Forgetful customers by country", .question = UNCHANGED },
    { "Remember the top customers?", .question = UNCHANGED },
    { "How  many bikes?\nPer depot.", .question = UNCHANGED },
    { "Which of our products is dearest?", .question = UNCHANGED },
    { "Our customers who are in Spain", .question = UNCHANGED },
    { "How much of our turnover is from Peru, in %?", .question = UNCHANGED },
    { "No, I meant Peru", .question = UNCHANGED },
    { "Which depot do I manage?", .question = UNCHANGED },
    { "By month, and by that I mean calendar month", .question = UNCHANGED, .hints = TRUE },
    { "By revenue I mean net, so what was it in May", .question = UNCHANGED, .hints = TRUE },
    { "Our fiscal year starts in April, so what did we sell in Q1?", .question = UNCHANGED, .hints = TRUE },
    { "What did we sell? We count only paid orders.", .question = UNCHANGED, .hints = TRUE },
};

START_TEST(a_message_is_split_between_memory_and_data)
{
    g_auto(Message) message = { 0 };
    message_read(&message, messages[_i].text);
    const char *question = messages[_i].question;
    ck_assert_pstr_eq(message.told->len > 0 ? message.told->pdata[0] : NULL, messages[_i].told);
    ck_assert_pstr_eq(message.question, g_strcmp0(question, UNCHANGED) == 0 ? messages[_i].text : question);
    ck_assert_pstr_eq(message.forget, messages[_i].forget);
    ck_assert_msg(message.hints == messages[_i].hints, "%s", messages[_i].text);
}
END_TEST

static const char asked_back[] =
    "{\"question\":\"Best bikes?\",\"text\":\"Best by distance or by rating?\",\"choices\":["
    "{\"label\":\"total distance\",\"question\":\"FIRST\",\"source\":\"depot\"},"
    "{\"label\":\"average rating\",\"question\":\"SECOND\",\"source\":\"depot\"}]}";

static const struct {
    const char *reply;
    const char *whole;
} replies[] = {
    { "Total Distance", "FIRST" },
    { "I mean the rating, please", "SECOND" },
    { "by ratings", "SECOND" },
    { "2", "SECOND" },
    { "the first one", "FIRST" },
    { "the last", "SECOND" },
    { "by price", "Best bikes? (by price)" },
    { "distance in the last year", "Best bikes? (distance in the last year)" },
    { "Best bikes? (total distance)", NULL },
    { "What is the average rating?", NULL },
    { "revenue per depot", NULL },
    { "bikes per depot", NULL },
    { "Thanks!", NULL },
};

START_TEST(a_reply_continues_what_was_asked_back)
{
    g_autoptr(json_object) kept = json_parse(asked_back, strlen(asked_back), 8, NULL);
    const char *source = NULL;
    g_autofree char *whole = clarify_continue(kept, replies[_i].reply, &source);
    ck_assert_pstr_eq(whole, replies[_i].whole);
}
END_TEST

UNIT_CASE(message)
{
    unit_add_table(tests, a_message_is_split_between_memory_and_data, messages);
    unit_add_table(tests, a_reply_continues_what_was_asked_back, replies);
}
