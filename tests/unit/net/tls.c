#include "net/tls.h"

#include "unit.h"

static const struct {
    const char *host;
    gboolean loopback;
} hosts[] = {
    { "LocalHost", TRUE },
    { "127.0.0.1", TRUE },
    { "127.8.9.10", TRUE },
    { "::1", TRUE },
    { "::ffff:127.0.0.1", TRUE },
    { "128.0.0.1", FALSE },
    { "::ffff:10.0.0.127", FALSE },
    { "::", FALSE },
    { "localhost.example", FALSE },
    { "127.0.0.1.example", FALSE },
    { "127.0.0.1,db.example", FALSE },
};

START_TEST(only_loopback_is_this_machine)
{
    ck_assert_msg(tls_host_is_loopback(hosts[_i].host) == hosts[_i].loopback, "%s", hosts[_i].host);
}
END_TEST

UNIT_CASE(tls)
{
    unit_add_table(tests, only_loopback_is_this_machine, hosts);
}
