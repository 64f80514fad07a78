#include "sheets/values/months.h"

#include "base/calendar.h"

#define SHORTEST_NAME 3
#define INITIALS "adefgjlmnos" /* of all the names, so that other words need no search */

static const char *const other_names[12][7] = {
    { "januar", "janvier", "enero", "gennaio", "janeiro", "januari" },
    { "februar", "février", "febrero", "febbraio", "fevereiro", "februari" },
    { "märz", "mars", "marzo", "março", "maart", "mrz", "mrt" },
    { "avril", "abril", "aprile" },
    { "mai", "mayo", "maggio", "maio", "mei" },
    { "juni", "juin", "junio", "giugno", "junho" },
    { "juli", "juillet", "julio", "luglio", "julho" },
    { "août", "agosto", "augustus" },
    { "septembre", "septiembre", "settembre", "setembro" },
    { "oktober", "octobre", "octubre", "ottobre", "outubro" },
    { "novembre", "noviembre", "novembro" },
    { "dezember", "décembre", "diciembre", "dicembre", "dezembro" },
};

static gboolean
shortens(const char *word, gsize length, const char *name)
{
    return (*word | 0x20) == (*name | 0x20) && length >= SHORTEST_NAME &&
           g_ascii_strncasecmp(word, name, length) == 0;
}

int
month_of_word(const char *word, gsize length)
{
    if (length < SHORTEST_NAME || strchr(INITIALS, *word | 0x20) == NULL)
        return 0;
    for (int month = 0; month < 12; month++) {
        if (shortens(word, length, month_names[month]))
            return month + 1;
    }
    int found = 0;
    for (int month = 0; month < 12; month++) {
        for (gsize i = 0; i < G_N_ELEMENTS(*other_names) && other_names[month][i] != NULL; i++) {
            if (!shortens(word, length, other_names[month][i]))
                continue;
            if (found != 0 && found != month + 1)
                return 0;
            found = month + 1;
        }
    }
    return found;
}

gboolean
word_may_stand_in_date(const char *word, gsize length)
{
    static const char *const fillers[] = { "t",  "st", "nd", "rd", "th", "of", "at", "de",
                                           "er", "年", "月", "日", "년", "월", "일" };
    for (gsize i = 0; i < G_N_ELEMENTS(fillers); i++) {
        if (strlen(fillers[i]) == length && g_ascii_strncasecmp(word, fillers[i], length) == 0)
            return TRUE;
    }
    for (const char *const *name = weekday_names; *name != NULL; name++) {
        if (shortens(word, length, *name))
            return TRUE;
    }
    return FALSE;
}
