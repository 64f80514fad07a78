#include "net/mime.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"

#define PLAIN_HEADER_MAX_BYTES 900 /* a line of mail may have 998 */
#define ENCODED_WORD_BYTES 39      /* keeps "Subject: " and one encoded word within 76 characters */

char *
mime_header_text(const char *text)
{
    g_autofree char *line = text_one_line(text);
    /* A mail client would decode what looks like an encoded word, so that is encoded too. */
    if (g_str_is_ascii(line) && strstr(line, "=?") == NULL && strlen(line) <= PLAIN_HEADER_MAX_BYTES)
        return g_steal_pointer(&line);

    GString *encoded = g_string_new(NULL);
    for (const char *start = line, *end = line; *start != '\0'; start = end) {
        while (*end != '\0' && g_utf8_next_char(end) - start <= ENCODED_WORD_BYTES)
            end = g_utf8_next_char(end);
        g_autofree char *word = g_base64_encode((const guchar *)start, (gsize)(end - start));
        g_string_append_printf(encoded, "%s=?UTF-8?B?%s?=", start == line ? "" : "\r\n ", word);
    }
    return g_string_free(encoded, FALSE);
}

G_GNUC_PRINTF(2, 3)
static void
add_header(struct curl_slist **headers, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *header = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    *headers = curl_slist_append(*headers, header);
}

struct curl_slist *
mime_headers(const Mail *mail, const char *from)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%a, %d %b %Y %T +0000");
    g_autofree char *subject = mime_header_text(mail->subject);
    struct curl_slist *headers = NULL;
    add_header(&headers, "Date: %s", date);
    add_header(&headers, "From: Rowsay <%s>", from);
    add_header(&headers, "To: <%s>", mail->to);
    add_header(&headers, "Subject: %s", subject);
    add_header(&headers, "Message-ID: <%s%s>", mail->id, strchr(from, '@'));
    add_header(&headers, "Auto-Submitted: auto-generated"); /* so that nobody's holiday notice answers it */
    add_header(&headers, "List-Unsubscribe: <%s>", mail->stop_url);
    add_header(&headers, "List-Unsubscribe-Post: List-Unsubscribe=One-Click");
    return headers;
}

static void
add_text(curl_mime *parts, const char *media_type, const char *text)
{
    g_autoptr(GString) lines = g_string_new(text);
    g_string_replace(lines, "\n", "\r\n", 0);
    curl_mimepart *part = curl_mime_addpart(parts);
    curl_mime_data(part, lines->str, lines->len);
    curl_mime_type(part, media_type);
    curl_mime_encoder(part, "quoted-printable");
}

static void
add_file(curl_mime *parts, const MailFile *file)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(file->content, &size);
    curl_mimepart *part = curl_mime_addpart(parts);
    curl_mime_data(part, bytes, size);
    curl_mime_type(part, file->media_type);
    curl_mime_encoder(part, "base64");

    /* libcurl would write the name's bytes as they are, and a header must be ASCII (RFC 2231). */
    g_autofree char *name = g_uri_escape_string(file->name, NULL, FALSE);
    struct curl_slist *headers = NULL;
    if (g_str_equal(name, file->name))
        add_header(&headers, "Content-Disposition: attachment; filename=\"%s\"", name);
    else
        add_header(&headers, "Content-Disposition: attachment; filename*=UTF-8''%s", name);
    curl_mime_headers(part, headers, TRUE);
}

curl_mime *
mime_body(CURL *curl, const Mail *mail)
{
    curl_mime *versions = curl_mime_init(curl);
    add_text(versions, "text/plain; charset=utf-8", mail->text);
    add_text(versions, "text/html; charset=utf-8", mail->html);

    curl_mime *body = curl_mime_init(curl);
    curl_mimepart *message = curl_mime_addpart(body);
    curl_mime_subparts(message, versions);
    curl_mime_type(message, "multipart/alternative");
    FOR_EACH (const MailFile, file, mail->files)
        add_file(body, file);
    return body;
}
