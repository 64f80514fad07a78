#include "store/group.h"

#include "store/fixture.h"
#include "unit.h"

#define WRITERS 12

typedef struct {
    WriteGroup *group;
    pthread_t thread;
    int number;
    gboolean committed;
} Writer;

/* Every third fails after it has written. */
static gboolean
insert_number(gpointer data, GError **error)
{
    const Writer *writer = data;
    return store_execute(writer->group->store, "INSERT INTO numbers VALUES ($1)", STORE_ARGS(writer->number),
                         error) &&
           (writer->number % 3 != 0 || fail_with(error, ERROR_CONFLICT, "no"));
}

static void *
write_number(void *data)
{
    Writer *writer = data;
    writer->committed = group_write(writer->group, insert_number, writer, NULL);
    return NULL;
}

START_TEST(a_write_that_fails_takes_no_other_with_it)
{
    g_autoptr(Store) store = fixture_store();
    WriteGroup group = WRITE_GROUP(store);
    Writer writers[WRITERS];
    /* While this is open, the writers pile up. */
    g_autoptr(StoreTransaction) hold = store_begin(store, NULL);
    ck_assert(store_execute(store, "CREATE TABLE numbers (number BIGINT)", STORE_NO_ARGS, NULL));
    for (int i = 0; i < WRITERS; i++) {
        writers[i] = (Writer){ &group, .number = i };
        pthread_create(&writers[i].thread, NULL, write_number, &writers[i]);
    }
    ck_assert(store_commit(hold, NULL));
    for (int i = 0; i < WRITERS; i++) {
        pthread_join(writers[i].thread, NULL);
        ck_assert_int_eq(writers[i].committed, i % 3 != 0);
    }
    ck_assert_int_eq(fixture_store_number(store, "SELECT sum(number) FROM numbers"),
                     1 + 2 + 4 + 5 + 7 + 8 + 10 + 11);
}
END_TEST

UNIT_CASE(group)
{
    tcase_add_test(tests, a_write_that_fails_takes_no_other_with_it);
}
