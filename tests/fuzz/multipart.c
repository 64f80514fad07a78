/* A form with a file in it. */
#include "web/multipart.h"

#include "target.h"

#define TYPE "multipart/form-data; boundary=x"
#define WINDOW_BYTES (64 << 10)

static const char *const seeds[] = {
    "--x\r\nContent-Disposition: form-data; name=file; filename=\"a;b\"\r\n\r\na,b\r\n--x--\r\n",
    "before\r\n--x\r\ncontent-disposition: form-data; name=other\r\n\r\n\r\n--x\r\n\r\n\r\n--x--",
    "--x\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\ncut short\r\n--",
    "\r\n-\r\n--y\r\r\n--",
    NULL,
};

/* Any bytes arrive unchanged, also where they or the divider after them straddle the reader's window. */
static void
check_delivery(const char *bytes, gsize length, gsize padding)
{
    g_autofree char *filler = g_strnfill(padding, 'a');
    g_autoptr(GString) file = g_string_append_len(g_string_new(filler), bytes, (gssize)length);
    g_autoptr(GString) body = g_string_new("--x\r\nContent-Disposition: form-data; name=\"file\"\r\n\r\n");
    g_string_append(g_string_append_len(body, file->str, (gssize)file->len), "\r\n--x--\r\n");
    g_autoptr(GBytes) sent = g_bytes_new_static(file->str, file->len);
    g_autoptr(GBytes) found = multipart_field(TYPE, body, "file", NULL);
    require(found != NULL && g_bytes_equal(found, sent), "the file arrives as it was sent");
}

static void
check(const char *input, gsize length)
{
    g_autoptr(GString) body = g_string_new_len(input, (gssize)length);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) found = multipart_field(TYPE, body, "file", &error);
    require_explained(found != NULL, error);
    if (memmem(input, length, "\r\n--x", strlen("\r\n--x")) != NULL || length > WINDOW_BYTES / 2)
        return;
    check_delivery(input, length, 0);
    for (gsize short_by = 48; short_by < 64; short_by++)
        check_delivery(input, length, WINDOW_BYTES - length - short_by);
}

const Target target_multipart = { "multipart", seeds, .takes_any_bytes = TRUE, .check = check };
