#include "base/arena.h"

#include <string.h>

/* Blocks grow, as a thousand waiting questions each hold a few arenas that are nearly empty. */
#define FIRST_BLOCK_BYTES 1000
#define LARGEST_BLOCK_BYTES 16384

struct Arena {
    GPtrArray *blocks;
    char *next;
    gsize left;
    gsize allocated;
};

Arena *
arena_new(void)
{
    Arena *arena = g_new0(Arena, 1);
    arena->blocks = g_ptr_array_new_with_free_func(g_free);
    return arena;
}

void
arena_free(Arena *arena)
{
    g_ptr_array_unref(arena->blocks);
    g_free(arena);
}

gpointer
arena_alloc(Arena *arena, gsize size)
{
    size = (size / G_MEM_ALIGN + 1) * G_MEM_ALIGN;
    if (size > arena->left) {
        arena->left = MAX(size, CLAMP(arena->allocated, FIRST_BLOCK_BYTES, LARGEST_BLOCK_BYTES));
        arena->allocated += arena->left;
        arena->next = g_malloc(arena->left);
        g_ptr_array_add(arena->blocks, arena->next);
    }
    arena->left -= size;
    arena->next += size;
    return memset(arena->next - size, 0, size);
}

gpointer
arena_memdup(Arena *arena, gconstpointer data, gsize size)
{
    return memcpy(arena_alloc(arena, size), data, size);
}

const char *
arena_strndup(Arena *arena, const char *text, gsize length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

const char *
arena_take(Arena *arena, char *text)
{
    if (text != NULL)
        g_ptr_array_add(arena->blocks, text);
    return text;
}

const char *
arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_take(arena, text);
}

List
list_concat(Arena *arena, List first, List second)
{
    if (first.len == 0 && second.len == 0)
        return first;
    List both = { arena_alloc(arena, (first.len + second.len) * sizeof(gpointer)), first.len + second.len };
    for (guint i = 0; i < both.len; i++)
        both.pdata[i] = i < first.len ? first.pdata[i] : second.pdata[i - first.len];
    return both;
}

List
list_append(Arena *arena, List list, gconstpointer item)
{
    return list_concat(arena, list, (List){ &item, 1 });
}

List
list_without(Arena *arena, List list, guint index)
{
    return list_concat(arena, (List){ list.pdata, index },
                       (List){ list.pdata + index + 1, list.len - index - 1 });
}

gboolean
list_has(List list, gconstpointer item)
{
    for (guint i = 0; i < list.len; i++) {
        if (list.pdata[i] == item)
            return TRUE;
    }
    return FALSE;
}
