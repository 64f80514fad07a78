#include "exchange.h"

static gsize
read_body(gpointer context, char *bytes, gsize size)
{
    Exchange *exchange = context;
    gsize count = strnlen(exchange->unread, size);
    memcpy(bytes, exchange->unread, count);
    exchange->unread += count;
    return count;
}

static void
write_reply(gpointer context, const char *bytes, gsize size)
{
    g_string_append_len(((Exchange *)context)->sent, bytes, (gssize)size);
}

static void
mark_flush(gpointer context)
{
    g_string_append(((Exchange *)context)->sent, "<flush>");
}

Exchange *
exchange_new(Services *services, const char *variables, const char *body)
{
    Exchange *exchange = g_new(Exchange, 1);
    exchange->unread = body;
    exchange->sent = g_string_new(NULL);
    exchange->transport =
        (Transport){ g_strsplit(variables, "\n", -1), -1, read_body, write_reply, mark_flush, exchange };
    request_begin(&exchange->request, services, &exchange->transport);
    return exchange;
}

void
exchange_free(Exchange *exchange)
{
    request_end(&exchange->request);
    g_strfreev(exchange->transport.variables);
    g_string_free(exchange->sent, TRUE);
    g_free(exchange);
}
