#include "model/reply.h"

#include "fixture.h"
#include "unit.h"

#define DELTA(fields) "data: {`choices`:[{`delta`:{" fields "}}]}\n\n"
#define FINISH(reason) "data: {`choices`:[{`delta`:{},`finish_reason`:`" reason "`}]}\n\n"
#define EVENT(type, fields) "event: " type "\ndata: {`type`:`" type "`" fields "}\n\n"
#define DONE "data: [DONE]\n\n"
#define HELLO DELTA("`content`:`Hel`") DELTA("`content`:`lo`")

static const struct {
    const Protocol *protocol;
    const char *body;
    const char *text; /* NULL if it must not be used */
    guint tokens_in, tokens_out;
} replies[] = {
    { &protocol_openai,
      HELLO FINISH("stop") "data: {`choices`:[],`usage`:{`prompt_tokens`:7,`completion_tokens`:2}}\n\n" DONE,
      "Hello", 7, 2 },
    { &protocol_openai, HELLO FINISH("eos"), "Hello" },
    { &protocol_openai, HELLO DONE, "Hello" },
    { &protocol_openai, DELTA("`content`:null,`reasoning`:`a`,`reasoning_content`:`b`") DONE, "" },
    { &protocol_openai, "{\n`choices`: [{`message`: {`content`: ` Hi `, `refusal`: null}}],\n`error`: null}",
      "Hi" },
    { &protocol_openai, DELTA("`content`:[{`type`:`thinking`,`text`:`a`},{`type`:`text`,`text`:`b`}]") DONE,
      "b" },
    { &protocol_openai, HELLO },
    { &protocol_openai, DONE },
    { &protocol_openai, HELLO FINISH("length") DONE },
    { &protocol_openai, HELLO FINISH("error") DONE },
    { &protocol_openai, HELLO "data: {`choi\n\n" FINISH("stop") DONE },
    { &protocol_openai, HELLO "data: {`error`:{`message`:`a`}}\n\n" DONE },
    { &protocol_openai, DELTA("`refusal`:`No.`") FINISH("stop") DONE },
    { &protocol_openai, DELTA("`content`:`SELECT 1\\u0000 WHERE`") DONE },
    { &protocol_openai, "{`choices`:[7,null],`usage`:`many`}" },
    { &protocol_azure,
      "data: {`choices`:[]}\n\n" HELLO FINISH("stop") "data: {`choices`:[{`index`:0}]}\n\n" DONE, "Hello" },
    { &protocol_azure, HELLO FINISH("stop") },
    { &protocol_azure, HELLO FINISH("stop") FINISH("content_filter") DONE },
    { &protocol_anthropic,
      EVENT("message_start",
            ",`message`:{`content`:[],`usage`:{`input_tokens`:1,`cache_read_input_tokens`:20,"
            "`cache_creation_input_tokens`:300,`output_tokens`:1}}") EVENT("ping", "")
          EVENT("content_block_delta", ",`delta`:{`type`:`thinking_delta`,`thinking`:`Hm`}")
              EVENT("content_block_delta", ",`delta`:{`type`:`text_delta`,`text`:`Hi`}")
                  EVENT("message_delta", ",`delta`:{`stop_reason`:`end_turn`},`usage`:{`output_tokens`:5}")
                      EVENT("message_stop", ""),
      "Hi", 321, 5 },
    { &protocol_anthropic, "{`content`:[{`type`:`thinking`,`thinking`:`Hm`},{`type`:`text`,`text`:`Hi`}]}",
      "Hi" },
    { &protocol_anthropic, EVENT("content_block_delta", ",`delta`:{`text`:`Hi`}") },
    { &protocol_anthropic,
      EVENT("message_delta", ",`delta`:{`stop_reason`:`max_tokens`}") EVENT("message_stop", "") },
    { &protocol_anthropic, "{`content`:[],`stop_reason`:`refusal`}" },
    { &protocol_ollama,
      "{`message`:{`content`:`Hi`,`thinking`:`Hm`},`done`:false}\n{`done`:true,`prompt_eval_count`:7,`eval_"
      "count`:2}\n",
      "Hi", 7, 2 },
    { &protocol_ollama, "{`message`:{`content`:`Hi`},`done`:false}\n" },
    { &protocol_ollama, "{`message`:{`content`:`Hi`},`done`:true,`done_reason`:`length`}\n" },
};

START_TEST(only_a_whole_reply_gives_text)
{
    g_autofree char *body = fixture_json(replies[_i].body);
    g_autoptr(Reply) reply = reply_new(replies[_i].protocol->read);
    reply_feed(reply, body, strlen(body));
    reply_finish(reply);
    g_autofree char *text = reply_arrived(reply) ? reply_text(reply, NULL) : NULL;
    ck_assert_pstr_eq(text, replies[_i].text);
    ck_assert_uint_eq(reply->tokens_in, replies[_i].tokens_in);
    ck_assert_uint_eq(reply->tokens_out, replies[_i].tokens_out);
}
END_TEST

static const struct {
    const char *text;
    const char *kept;
} thoughts[] = {
    { "<think>SELECT 2</think>\n\nSELECT 1", "SELECT 1" },
    { "a <think>b</think>c<think>\nd\n</think>", "a c" },
    { "SELECT 2\n</think>\nSELECT 1", "SELECT 1" },
    { "Let's count.</think>SELECT 'x'", "SELECT 'x'" },
    { "Let's count.</think>\nSELECT 1", "SELECT 1" },
    { "<think>SELECT 2, or perhaps", "" },
    { "SELECT 1 WHERE a LIKE '%</think>%' OR a = '<think>'",
      "SELECT 1 WHERE a LIKE '%</think>%' OR a = '<think>'" },
    { "<think>It's a tag.</think>SELECT '</think>'", "SELECT '</think>'" },
};

START_TEST(reasoning_is_dropped)
{
    g_autoptr(Reply) reply = reply_new(protocol_openai.read);
    g_string_assign(reply->text, thoughts[_i].text);
    g_autofree char *text = reply_text(reply, NULL);
    ck_assert_str_eq(text, thoughts[_i].kept);
}
END_TEST

UNIT_CASE(reply)
{
    unit_add_table(tests, only_a_whole_reply_gives_text, replies);
    unit_add_table(tests, reasoning_is_dropped, thoughts);
}
