#include "store/fixture.h"

#include <libpq-fe.h>

#include "base/text.h"
#include "unit.h"

static char *folder;
static char *url;

static char *
make_schema(const char *server_url)
{
    char id[ID_LENGTH + 1];
    text_new_id(id);
    g_autofree char *create = g_strconcat("CREATE SCHEMA s", id, NULL);
    PGconn *server = PQconnectdb(server_url);
    PGresult *result = PQexec(server, create);
    ck_assert_msg(PQresultStatus(result) == PGRES_COMMAND_OK, "%s", PQerrorMessage(server));
    PQclear(result);
    PQfinish(server);
    return g_strconcat(server_url, strchr(server_url, '?') != NULL ? "&" : "?", "options=-csearch_path%3Ds",
                       id, NULL);
}

Store *
fixture_store(void)
{
    const char *server_url = g_getenv("ROWSAY_TEST_STORE");
    g_free(folder);
    g_free(url);
    folder = unit_folder();
    url = server_url != NULL ? make_schema(server_url) : NULL;
    return fixture_store_again();
}

Store *
fixture_store_again(void)
{
    return store_new(folder, url, NULL);
}

gint64
fixture_store_number(Store *store, const char *sql)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(StoreRows) rows = store_query(store, sql, STORE_NO_ARGS, &error);
    assert_no_error(error);
    ck_assert(store_next(rows));
    return store_int(rows, 0);
}
