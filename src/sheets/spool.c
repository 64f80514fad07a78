#include "sheets/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"

struct RowSpool {
    FILE *file;
    guint64 written, read; /* rows */
    guint32 tables, wanted;
    char buffer[1 << 16];
};

typedef struct {
    guint32 table, number, count, size;
} SpooledRow;

static gboolean
fail_to_keep(GError **error)
{
    return fail_with(error, ERROR_STORE, "cannot keep the rows in a temporary file: %s", g_strerror(errno));
}

RowSpool *
row_spool_new(const char *beside, GError **error)
{
    g_autofree char *path = g_strconcat(beside, ".XXXXXX", NULL);
    int fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (fd < 0) {
        fail_to_keep(error);
        return NULL;
    }
    unlink(path);
    RowSpool *spool = g_new0(RowSpool, 1);
    spool->file = fdopen(fd, "w+");
    setvbuf(spool->file, spool->buffer, _IOFBF, sizeof spool->buffer);
    return spool;
}

void
row_spool_free(RowSpool *spool)
{
    fclose(spool->file);
    g_free(spool);
}

gboolean
row_spool_write(RowSpool *spool, SpoolMark *mark, const SheetRow *row, GError **error)
{
    if (mark->table == 0)
        *mark = (SpoolMark){ ++spool->tables, ftello(spool->file) };
    SpooledRow head = { mark->table, row->number, row->count, (guint32)row->bytes->len };
    spool->written++;
    return (fwrite_unlocked(&head, sizeof head, 1, spool->file) == 1 &&
            fwrite_unlocked(row->bytes->str, 1, head.size, spool->file) == head.size) ||
           fail_to_keep(error);
}

gboolean
row_spool_rewind(RowSpool *spool, SpoolMark mark, GError **error)
{
    spool->wanted = mark.table;
    return fseeko(spool->file, mark.offset, SEEK_SET) == 0 || fail_to_keep(error);
}

gboolean
row_spool_read(RowSpool *spool, SheetRow *row, GError **error)
{
    SpooledRow head;
    do {
        if (fread_unlocked(&head, sizeof head, 1, spool->file) != 1)
            return fail_to_keep(error);
        g_string_set_size(row->bytes, head.size);
        if (fread_unlocked(row->bytes->str, 1, head.size, spool->file) != head.size)
            return fail_to_keep(error);
    } while (head.table != spool->wanted);
    row->number = head.number;
    row->count = head.count;
    for (guint32 i = 0, start = 0; i < head.count; i++) {
        row->starts[i] = start;
        start += strlen(row->bytes->str + start + 1) + 2;
    }
    spool->read++;
    return TRUE;
}

double
row_spool_share_read(const RowSpool *spool)
{
    return (double)spool->read / (double)MAX(spool->written, 1);
}
