#include "web/auth.h"

#include "exchange.h"
#include "unit.h"

static const struct {
    const char *variables;
    AuthMode mode;
    int status; /* of a route for administrators */
    const char *user;
} visitors[] = {
    { "REMOTE_USER=ana", AUTH_NONE, 200, NULL },
    { "HTTP_AUTHORIZATION=Bearer of-the-site", AUTH_NONE, 200, NULL },
    { "HTTP_AUTHORIZATION=BEARER  rowsay_0", AUTH_NONE, 401, NULL },
    { "REMOTE_USER=ben", AUTH_PROXY, 200, "ben" },
    { "REMOTE_USER=ana", AUTH_PROXY, 403, "ana" },
    { "REMOTE_USER=Ben", AUTH_PROXY, 403, "Ben" },
    { "REMOTE_USER=ben\nREMOTE_USER=ana", AUTH_PROXY, 403, "ana" },
    { "REMOTE_USER=ben\nREMOTE_USER=", AUTH_PROXY, 401, NULL },
    { "REMOTE_USER=ana\nREMOTE_GROUPS=north, staff", AUTH_PROXY, 200, "ana" },
    { "REMOTE_USER=ana\nHTTP_REMOTE_GROUPS=staff", AUTH_PROXY, 403, "ana" },
    { "REMOTE_GROUPS=staff", AUTH_PROXY, 401, NULL },
    { "REMOTE_USER=ben\nHTTP_AUTHORIZATION=Basic YTpi", AUTH_PROXY, 200, "ben" },
    { "REMOTE_USER=ben\nHTTP_AUTHORIZATION=bearer rowsay_wr\xf6ng", AUTH_PROXY, 401, NULL },
    { "REMOTE_USER=ben\nHTTP_AUTHORIZATION=Bearer of-the-site", AUTH_PROXY, 200, "ben" },
    { "REMOTE_USER=ben\nHTTP_AUTHORIZATION=Bearer", AUTH_PROXY, 200, "ben" },
    { "HTTP_AUTHORIZATION=Bearer of-the-site", AUTH_PROXY, 401, NULL },
    { "HTTP_AUTHORIZATION=Bearer of-the-site", AUTH_LOCAL, 401, NULL },
    { "REMOTE_USER=ben", AUTH_LOCAL, 401, NULL },
    { "HTTP_COOKIE=rowsay_session=", AUTH_LOCAL, 401, NULL },
    { "HTTP_REMOTE_USER=ben", AUTH_PROXY, 401, NULL },
    { "REMOTE_USER=b\xe9n", AUTH_PROXY, 401, NULL },
};

START_TEST(role_follows_the_verified_user)
{
    Members admins = { .users = (char *[]){ "ben", NULL }, .groups = (char *[]){ "staff", NULL } };
    Members nobody = { .users = (char *[]){ NULL }, .groups = (char *[]){ NULL } };
    Settings settings = { .server = { .auth = visitors[_i].mode, .admins = admins, .curators = nobody } };
    g_autofree char *folder = unit_folder();
    g_autoptr(Shm) shm = shm_attach(folder, 1, NULL);
    shm_remove(shm);
    g_autoptr(Store) store = store_new(folder, NULL, NULL);
    Services services = { .settings = &settings, .shm = shm, .store = store };
    g_autoptr(Exchange) exchange = exchange_new(&services, visitors[_i].variables, "");
    g_autoptr(GError) error = NULL;
    int status = auth_require(&exchange->request, USER_ADMIN, &error) ? 200 : error_kind(error)->status;
    ck_assert_int_eq(status, visitors[_i].status);
    ck_assert_pstr_eq(exchange->request.user.name, visitors[_i].user);
}
END_TEST

static const struct {
    const char *variables;
    gboolean allowed;
} origins[] = {
    { "HTTP_HOST=a.example", TRUE },
    { "HTTP_SEC_FETCH_SITE=none", TRUE },
    { "HTTP_SEC_FETCH_SITE=same-origin\nHTTP_HOST=backend\nHTTP_ORIGIN=https://a.example", TRUE },
    { "HTTP_SEC_FETCH_SITE=same-site\nHTTP_HOST=a.example\nHTTP_ORIGIN=https://a.example", FALSE },
    { "HTTP_SEC_FETCH_SITE=cross-site", FALSE },
    { "HTTP_HOST=a.example\nHTTP_ORIGIN=https://A.example", TRUE },
    { "HTTP_HOST=a.example\nHTTP_ORIGIN=http://a.example:8080", TRUE },
    { "HTTP_HOST=a.example:443\nHTTP_ORIGIN=https://a.example", TRUE },
    { "HTTP_HOST=[::1]:8080\nHTTP_ORIGIN=http://[::1]:8080", TRUE },
    { "HTTP_HOST=a.example:8080\nHTTP_ORIGIN=http://a.example:9090", FALSE },
    { "HTTP_HOST=a.example\nHTTP_ORIGIN=https://a.example.b.example", FALSE },
    { "HTTP_HOST=a.example\nHTTP_ORIGIN=null", FALSE },
    { "HTTP_ORIGIN=https://a.example", FALSE },
};

START_TEST(only_the_same_origin_may_post)
{
    g_autoptr(Exchange) exchange = exchange_new(NULL, origins[_i].variables, "");
    ck_assert_msg(auth_require_same_origin(&exchange->request, NULL) == origins[_i].allowed, "%s",
                  origins[_i].variables);
}
END_TEST

UNIT_CASE(auth)
{
    unit_add_table(tests, role_follows_the_verified_user, visitors);
    unit_add_table(tests, only_the_same_origin_may_post, origins);
}
