#include "pipeline/intent/classify.h"
#include "unit.h"

static const struct {
    const char *message;
    IntentType type;
} messages[] = {
    { "Thanks!", INTENT_SMALL_TALK },
    { "hi there", INTENT_SMALL_TALK },
    { "Great, thank you very much", INTENT_SMALL_TALK },
    { "Hi, how many orders are there?", INTENT_DATA },
    { "great customers", INTENT_DATA },
    { "What can I ask?", INTENT_HELP },
    { "help desk tickets by month", INTENT_DATA },
    { "What tables are there?", INTENT_SCHEMA },
    { "Which columns does the orders table have?", INTENT_SCHEMA },
    { "describe customers", INTENT_SCHEMA },
    { "Which tables are free tonight?", INTENT_DATA },
    { "Delete all cancelled orders", INTENT_WRITE },
    { "Could you please drop the orders table?", INTENT_WRITE },
    { "DROP TABLE orders", INTENT_WRITE },
    { "update orders set status = 'paid'", INTENT_WRITE },
    { "Change the kettle's price to 20", INTENT_WRITE },
    { "Add a new customer called Ana", INTENT_WRITE },
    { "Drop in sales by month", INTENT_DATA },
    { "Update me on orders shipped to Spain", INTENT_DATA },
    { "Change in revenue from May to June", INTENT_DATA },
    { "Change requests assigned to Ana", INTENT_DATA },
    { "Lower priced bikes sent to north", INTENT_DATA },
    { "Add up the refunds", INTENT_DATA },
    { "Create a table of revenue by country", INTENT_DATA },
    { "Deleted accounts last week", INTENT_DATA },
};

START_TEST(a_message_is_told_by_its_wording)
{
    ck_assert_msg(intent_classify(messages[_i].message, FALSE).type == messages[_i].type, "%s",
                  messages[_i].message);
}
END_TEST

START_TEST(in_a_conversation_a_change_is_to_the_query)
{
    ck_assert_int_eq(intent_classify("Change the limit to 10", TRUE).type, INTENT_DATA);
    ck_assert_int_eq(intent_classify("Delete those rows", TRUE).type, INTENT_WRITE);
}
END_TEST

UNIT_CASE(classify)
{
    tcase_add_test(tests, in_a_conversation_a_change_is_to_the_query);
    unit_add_table(tests, a_message_is_told_by_its_wording, messages);
}
