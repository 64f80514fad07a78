#include "store/boards/pins.h"

#include "store/copy.h"
#include "store/fixture.h"
#include "unit.h"

static const User ana = { "ana" };

static char *
new_board(Store *store, const char *readers, const char *groups)
{
    g_autoptr(json_object) users = json_parse(readers, strlen(readers), 2, NULL);
    g_autoptr(json_object) teams = json_parse(groups, strlen(groups), 2, NULL);
    g_autoptr(json_object) board = board_add(store, "ana", &(BoardChange){ "Monday", users, teams }, NULL);
    ck_assert_ptr_nonnull(board);
    return g_strdup(json_get_string(board, "id"));
}

static char *
new_pin(Store *store, const char *board, const char *question)
{
    g_autoptr(json_object) pin =
        pin_add(store, ana, &(SavedQuery){ "shop", question, "SELECT 1" }, &(PinChange){ board }, NULL);
    return g_strdup(json_get_string(pin, "id"));
}

static void
assert_order(Store *store, const char *board, const char *expected)
{
    g_autoptr(json_object) pins = pins_of_board(store, board, NULL);
    g_autoptr(GString) order = g_string_new(NULL);
    for (gsize i = 0; i < json_length(pins); i++)
        g_string_append(order, json_get_string(json_at(pins, i), "question"));
    ck_assert_str_eq(order->str, expected);
}

static void
move(Store *store, const char *pin, const char *board, gint64 position)
{
    g_autoptr(json_object) moved =
        pin_change(store, ana, pin, &(PinChange){ board, .position = position }, NULL);
    ck_assert_ptr_nonnull(moved);
}

static const struct {
    const char *readers, *groups, *user, *group;
    gboolean may_read;
} sharings[] = {
    { "[\"ben\"]", "[]", "ben", NULL, TRUE },      { "[\"ben\"]", "[]", "Ben", NULL, FALSE },
    { "[\"ben\"]", "[]", "cy", "ben", FALSE },     { "[]", "[\"sales\"]", "cy", "sales", TRUE },
    { "[]", "[\"sales\"]", "sales", NULL, FALSE }, { "[]", "[\"sales\"]", "cy", "presales", FALSE },
    { "[]", "[\"s%\"]", "cy", "sales", FALSE },    { "[\"*\"]", "[]", "cy", NULL, TRUE },
    { "[\"*\"]", "[]", NULL, NULL, FALSE },
};

START_TEST(a_board_is_open_to_just_those_whom_it_names)
{
    g_autoptr(Store) store = fixture_store();
    for (gsize i = 0; i < G_N_ELEMENTS(sharings); i++) {
        g_autofree char *id = new_board(store, sharings[i].readers, sharings[i].groups);
        const User user = { sharings[i].user, (const char *const[]){ "staff", sharings[i].group, NULL } };
        g_autoptr(json_object) board = board_get(store, user, id, NULL);
        ck_assert_msg((board != NULL) == sharings[i].may_read, "row %zu", i);
        ck_assert_ptr_null(json_get(board, "readers"));
        g_autoptr(GError) error = NULL;
        ck_assert(!board_delete(store, user, FALSE, id, &error));
        ck_assert(error_is(error, board != NULL ? ERROR_FORBIDDEN : ERROR_NOT_FOUND));
    }
}
END_TEST

START_TEST(pins_keep_the_order_that_they_are_given)
{
    g_autoptr(Store) store = fixture_store();
    g_autofree char *board = new_board(store, "[]", "[]");
    g_autofree char *other = new_board(store, "[\"ben\"]", "[]");
    g_autofree char *a = new_pin(store, board, "a");
    g_autofree char *b = new_pin(store, board, "b");
    g_autofree char *c = new_pin(store, board, "c");
    g_autofree char *again = new_pin(store, board, "a");
    ck_assert_str_eq(again, a);
    assert_order(store, board, "abc");
    move(store, c, NULL, 1);
    assert_order(store, board, "cab");
    move(store, a, other, 0);
    move(store, c, NULL, 99);
    assert_order(store, board, "bc");
    move(store, b, other, 1);
    assert_order(store, other, "ba");

    g_autoptr(GError) error = NULL;
    ck_assert(!pin_add(store, (User){ "ben" }, &(SavedQuery){ "shop", "d", "SELECT 1" },
                       &(PinChange){ other }, &error));
    ck_assert(error_is(error, ERROR_FORBIDDEN));
    ck_assert(board_delete(store, ana, FALSE, other, NULL));
    ck_assert_int_eq(fixture_store_number(store, "SELECT count(*) FROM pins"), 1);
    ck_assert_int_eq(fixture_store_number(store, "SELECT count(*) FROM board_readers"), 0);
}
END_TEST

START_TEST(a_user_who_has_all_their_boards_can_still_pin)
{
    g_autoptr(Store) store = fixture_store();
    g_autoptr(StoreTransaction) one_sync = store_begin(store, NULL);
    for (int i = 0; i < BOARDS_MAX; i++)
        g_free(new_board(store, "[]", "[]"));
    g_autofree char *pin = new_pin(store, NULL, "a");
    ck_assert_ptr_nonnull(pin);
    g_autoptr(GError) error = NULL;
    ck_assert(!board_add(store, "ana", &(BoardChange){ "One more" }, &error) &&
              error_is(error, ERROR_CONFLICT));
}
END_TEST

START_TEST(a_backup_has_boards_with_their_readers_and_pins)
{
    g_autoptr(Store) store = fixture_store();
    g_autofree char *board = new_board(store, "[\"ben\"]", "[]");
    g_autofree char *a = new_pin(store, board, "a");
    g_autofree char *b = new_pin(store, board, "b");
    move(store, b, NULL, 1);
    g_autofree char *folder = unit_folder();
    g_autofree char *path = g_build_filename(folder, STORE_FILE, NULL);
    ck_assert_int_eq(store_backup(store, path, NULL), 4);

    g_autoptr(Store) backup = store_new(folder, NULL, NULL);
    g_autoptr(Store) restored = fixture_store();
    ck_assert_int_eq(store_copy(backup, restored, NULL), 4);
    g_autoptr(json_object) read = board_get(restored, (User){ "ben" }, board, NULL);
    ck_assert_int_eq(json_get_int(read, "pin_count"), 2);
    assert_order(restored, board, "ba");
}
END_TEST

UNIT_CASE(boards)
{
    tcase_add_test(tests, a_backup_has_boards_with_their_readers_and_pins);
    tcase_add_test(tests, a_board_is_open_to_just_those_whom_it_names);
    tcase_add_test(tests, pins_keep_the_order_that_they_are_given);
    tcase_add_test(tests, a_user_who_has_all_their_boards_can_still_pin);
}
