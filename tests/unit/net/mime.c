#include "net/mime.h"

#include "base/address.h"
#include "unit.h"

static const struct {
    const char *text, *header;
} subjects[] = {
    { "Weekly sales", "Weekly sales" },
    { "Sales\r\nBcc: someone@example.com", "Sales Bcc: someone@example.com" },
    { "Año", "=?UTF-8?B?QcOxbw==?=" },
    { "=?a?=", "=?UTF-8?B?PT9hPz0=?=" },
    { "€€€€€€€€€€€€€€",
      "=?UTF-8?B?4oKs4oKs4oKs4oKs4oKs4oKs4oKs4oKs4oKs4oKs4oKs4oKs4oKs?=\r\n =?UTF-8?B?4oKs?=" },
};

START_TEST(text_stays_text_in_a_header)
{
    g_autofree char *header = mime_header_text(subjects[_i].text);
    ck_assert_str_eq(header, subjects[_i].header);
}
END_TEST

static const struct {
    const char *text;
    gboolean is_valid;
} addresses[] = {
    { "ana@example.com", TRUE },
    { "o'neil+sales@mail.example.co.uk", TRUE },
    { "ana", FALSE },
    { "ana@example.com\n", FALSE },
    { "Ana <ana@example.com>", FALSE },
    { "ana@other.example@example.com", FALSE },
    { "ana%other.example@example.com", FALSE },
    { "ana@example.com,ben@example.com", FALSE },
    { "ana@example..com", FALSE },
    { "año@example.com", FALSE },
};

START_TEST(only_a_plain_address_is_valid)
{
    ck_assert_msg(address_is_valid(addresses[_i].text) == addresses[_i].is_valid, "%s", addresses[_i].text);
}
END_TEST

static const struct {
    MailSettings settings;
    gboolean uses_tls;
} servers[] = {
    { { .url = "smtp://mail.example.com" }, TRUE },
    { { .url = "smtp://localhost" }, FALSE },
    { { .url = "smtp://localhost", .user = "rowsay" }, TRUE },
    { { .url = "smtps://127.0.0.1" }, TRUE },
};

START_TEST(only_a_local_relay_with_no_login_goes_without_tls)
{
    ck_assert_int_eq(mail_uses_tls(&servers[_i].settings), servers[_i].uses_tls);
}
END_TEST

UNIT_CASE(mime)
{
    unit_add_table(tests, text_stays_text_in_a_header, subjects);
    unit_add_table(tests, only_a_plain_address_is_valid, addresses);
    unit_add_table(tests, only_a_local_relay_with_no_login_goes_without_tls, servers);
}
