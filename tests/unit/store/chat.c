#include "fixture.h"
#include "store/chat/conversations.h"
#include "store/chat/facts.h"
#include "store/chat/feedback.h"
#include "unit.h"

static void
add_turn(Store *store, const char *conversation, gint64 number, const char *said, const char *answer)
{
    g_autofree char *id = g_strdup_printf("%s.%d", conversation, (int)number);
    g_autoptr(GError) error = NULL;
    const NewTurn turn = { id, "ana", conversation, number == 1, said, { said }, answer };
    gint64 given = turn_add(store, &turn, &error);
    assert_no_error(error);
    ck_assert_int_eq(given, number);
}

static gsize
count_found(Store *store, const char *user, const char *search)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) page = conversations_list(store, user, search, NULL, 10, &error);
    assert_no_error(error);
    return json_length(json_get(page, "conversations"));
}

START_TEST(search_finds_every_word_in_any_spelling)
{
    g_autoptr(Store) store = fixture_store();
    add_turn(store, "a", 1, "Sales in SÃO PAULO", "{}");
    add_turn(store, "a", 2, "over 50% only", "{}");
    add_turn(store, "b", 1, "Sales over 500", "{}");
    ck_assert(conversation_rename(store, "ana", "b", "Émile's figures", NULL));

    ck_assert_uint_eq(count_found(store, "ana", NULL), 2);
    ck_assert_uint_eq(count_found(store, "ana", " only  sao "), 1);
    ck_assert_uint_eq(count_found(store, "ana", "50%"), 1);
    ck_assert_uint_eq(count_found(store, "ana", "emile sales"), 1);
    ck_assert_uint_eq(count_found(store, "ana", "emile paulo"), 0);
    ck_assert_uint_eq(count_found(store, NULL, NULL), 0);
}
END_TEST

START_TEST(pages_miss_nothing_that_shares_a_time)
{
    g_autoptr(Store) store = fixture_store();
    const char *const ids[] = { "c", "b", "a" };
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++)
        add_turn(store, ids[i], 1, "?", "{}");
    ck_assert(
        store_execute(store, "UPDATE conversations SET updated_at = 1700000059001", STORE_NO_ARGS, NULL));

    g_autofree char *after = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autoptr(json_object) page = conversations_list(store, "ana", NULL, after, 1, NULL);
        ck_assert_pstr_eq(json_get_string(json_at(json_get(page, "conversations"), 0), "id"), ids[i]);
        g_free(after);
        after = g_strdup(json_get_string(page, "next"));
    }
    ck_assert_ptr_null(after);
}
END_TEST

START_TEST(large_answers_shorten_a_page_and_go_with_their_conversation)
{
    g_autoptr(Store) store = fixture_store();
    g_autofree char *filling = g_strnfill(5 << 20, 'x');
    g_autofree char *large = g_strconcat("{\"text\":\"", filling, "\"}", NULL);
    add_turn(store, "a", 1, "?", "{}");
    add_turn(store, "a", 2, "?", large);
    add_turn(store, "a", 3, "?", large);

    g_autoptr(json_object) last = conversation_get(store, "ana", "a", 0, 10, NULL);
    ck_assert_uint_eq(json_length(json_get(last, "turns")), 1);
    g_autoptr(json_object) rest =
        conversation_get(store, "ana", "a", json_get_int(last, "earlier"), 10, NULL);
    ck_assert_uint_eq(json_length(json_get(rest, "turns")), 2);
    ck_assert_ptr_null(json_get(rest, "earlier"));

    ck_assert(conversation_delete(store, "ana", "a", NULL));
    ck_assert_int_eq(fixture_store_number(store, "SELECT COUNT(*) FROM turn_answers"), 0);
}
END_TEST

static gboolean
put_fact(Store *store, const char *subject, gint64 said_at, GError **error)
{
    gboolean kept = FALSE;
    g_autofree char *replaced = NULL;
    return fact_put(store, "ana", &(NewFact){ subject, "text", "told", said_at }, &kept, &replaced, error) &&
           kept;
}

START_TEST(a_fact_gives_way_only_to_a_newer_one_even_when_memory_is_full)
{
    g_autoptr(Store) store = fixture_store();
    g_autoptr(StoreTransaction) filling = store_begin(store, NULL);
    for (int i = 0; i < FACTS_PER_USER; i++) {
        g_autofree char *subject = g_strdup_printf("%d", i);
        ck_assert(put_fact(store, subject, 20, NULL));
    }
    ck_assert(!put_fact(store, "0", 10, NULL));
    ck_assert(put_fact(store, "0", 30, NULL));
    g_autoptr(GError) error = NULL;
    ck_assert(!put_fact(store, "another", 0, &error));
    ck_assert(error_is(error, ERROR_CONFLICT));
}
END_TEST

static char *
give_feedback(Store *store, const char *answer_id)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_object) feedback =
        feedback_add(store, &(Opinion){ answer_id, NULL, "right" }, &(Asked){ "How many?", TRUE }, &error);
    assert_no_error(error);
    return g_strdup(json_get_string(feedback, "id"));
}

START_TEST(an_example_retires_the_one_before_it)
{
    g_autoptr(Store) store = fixture_store();
    g_free(give_feedback(store, "first"));
    g_autofree char *first = give_feedback(store, "first");
    g_autofree char *second = give_feedback(store, "second");
    g_autofree char *before = feedback_examples_version(store, "shop", NULL);
    ck_assert(feedback_approve(store, first, NULL, &(NewExample){ "Q", "q", "SELECT 1", "shop" }, NULL));
    ck_assert(feedback_approve(store, second, NULL, &(NewExample){ "Q?", "q", "SELECT 2", "shop" }, NULL));

    g_autoptr(StoreRows) examples = feedback_examples(store, "shop", NULL);
    ck_assert(store_row_count(examples) == 1 && store_next(examples));
    ck_assert_str_eq(store_text(examples, 1), "SELECT 2");
    g_autofree char *after = feedback_examples_version(store, "shop", NULL);
    ck_assert_str_ne(before, after);
    g_autoptr(json_object) all = feedback_list(store, NULL, NULL, 10, NULL);
    ck_assert_uint_eq(json_length(json_get(all, "feedback")), 2);
    g_autoptr(json_object) retired = feedback_move(store, second, NULL, "approved", "retired", NULL);
    ck_assert_pstr_eq(json_get_string(retired, "state"), "retired");
}
END_TEST

UNIT_CASE(chat)
{
    tcase_add_test(tests, search_finds_every_word_in_any_spelling);
    tcase_add_test(tests, pages_miss_nothing_that_shares_a_time);
    tcase_add_test(tests, large_answers_shorten_a_page_and_go_with_their_conversation);
    tcase_add_test(tests, a_fact_gives_way_only_to_a_newer_one_even_when_memory_is_full);
    tcase_add_test(tests, an_example_retires_the_one_before_it);
}
