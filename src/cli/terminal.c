#include "cli/terminal.h"

#include <stdio.h>
#include <unistd.h>

#include "base/text.h"

#define BAR_CELLS 24
#define ERASE_LINE "\r\033[K"

char *
terminal_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    for (const char *c = valid; *c != '\0'; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        if (character == '\n')
            g_string_append(safe, "\\n");
        else if (g_unichar_iscntrl(character))
            g_string_append_printf(safe, "\\x%02x", character);
        else
            g_string_append_unichar(safe, character);
    }
    return g_string_free(safe, FALSE);
}

void
terminal_print(FILE *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = terminal_text(line);
    fprintf(out, "%s\n", safe);
}

static void
draw_bar(G_GNUC_UNUSED gpointer data, const char *what, gsize done, gsize total)
{
    if (!isatty(STDERR_FILENO))
        return;
    g_autoptr(GString) line = g_string_new(ERASE_LINE);
    if (done < total) {
        g_autofree char *safe = terminal_text(what);
        g_autofree char *label = text_shorten(safe, 36);
        for (gsize cell = 0; cell < BAR_CELLS; cell++)
            g_string_append(line, cell < BAR_CELLS * done / total ? "█" : "░");
        g_string_append_printf(line, " %zu/%zu %s", done, total, label);
    }
    fputs(line->str, stderr);
}

const Progress terminal_progress = { .report = draw_bar };

void
terminal_erase_progress(void)
{
    draw_bar(NULL, "", 0, 0);
}
