#include "db/sqlite/memory.h"

#include <sqlite3.h>
#include <stdatomic.h>

#define ALL_QUERIES_BYTES ((gssize)512 << 20)
/*
 * A query that uses less than this is exempt from the shared limit, so heavy queries cannot make light ones
 * fail.
 */
#define ASSURED_BYTES ((gssize)16 << 20)

static sqlite3_mem_methods plain;
static _Thread_local MemoryBudget *current;
static _Atomic gssize used_by_all;

static gboolean
may_grow(gssize bytes)
{
    if (current == NULL || bytes <= 0)
        return TRUE;
    gssize wanted = current->used + bytes;
    if (wanted > current->limit) {
        current->is_exceeded = TRUE;
        return FALSE;
    }
    return wanted <= ASSURED_BYTES || used_by_all + bytes <= MAX(ALL_QUERIES_BYTES, current->limit);
}

static void
count(gssize bytes)
{
    if (current == NULL)
        return;
    current->used += bytes;
    used_by_all += bytes;
}

static void *
counted_malloc(int bytes)
{
    void *block = may_grow(bytes) ? plain.xMalloc(bytes) : NULL;
    if (block != NULL)
        count(plain.xSize(block));
    return block;
}

static void
counted_free(void *block)
{
    count(-plain.xSize(block));
    plain.xFree(block);
}

static void *
counted_realloc(void *block, int bytes)
{
    gssize before = plain.xSize(block);
    void *moved = may_grow(bytes - before) ? plain.xRealloc(block, bytes) : NULL;
    if (moved != NULL)
        count(plain.xSize(moved) - before);
    return moved;
}

/*
 * Runs before main(), because SQLite accepts an allocator only before its first use, which may be by the
 * store.
 */
__attribute__((constructor)) static void
install_allocator(void)
{
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &plain);
    sqlite3_mem_methods counted = plain;
    counted.xMalloc = counted_malloc;
    counted.xFree = counted_free;
    counted.xRealloc = counted_realloc;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &counted);
}

void
memory_budget_begin(MemoryBudget *budget)
{
    current = budget;
}

void
memory_budget_end(MemoryBudget *budget)
{
    used_by_all -= budget->used;
    current = NULL;
}
