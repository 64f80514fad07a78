#include "catalog/values/spelling.h"

#include <string.h>

#include "base/text.h"

#define LEAST_LETTERS 3
#define LONGEST_SHORT 11
#define BANDS 12
#define BAND_ROWS 2
#define SKETCH_LENGTH_BITS 7
#define SKETCH_LETTER_BITS (32 - SKETCH_LENGTH_BITS)

G_STATIC_ASSERT(VALUE_MAX_CHARS < 1 << SKETCH_LENGTH_BITS);
G_STATIC_ASSERT(LONGEST_SHORT + 2 + BANDS <= SPELLING_MAX_SIGNATURES);

static guint32
mix(guint32 hash, guint32 value)
{
    hash = (hash ^ value) * 0x9e3779b1U;
    return (hash ^ hash >> 15) * 0x85ebca6bU + 1;
}

static gboolean
is_letter(gunichar character)
{
    /* "C", "C#" and "C++" are three things. */
    if (character < 0x80)
        return g_ascii_isalpha(character) || character == '+' || character == '#';
    return g_unichar_isalnum(character) || g_unichar_ismark(character);
}

void
spelling_init(Spelling *spelling, const char *folded)
{
    spelling->length = spelling->letters = spelling->digits = 0;
    guint32 present = 0;
    for (const char *c = folded; *c != '\0' && spelling->length < VALUE_MAX_CHARS; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        gboolean between_digits = c > folded && g_ascii_isdigit(c[-1]) && g_ascii_isdigit(c[1]);
        if (is_letter(character)) {
            spelling->letters++;
            present |= 1U << character % SKETCH_LETTER_BITS;
        } else if (g_ascii_isdigit(*c) || between_digits) {
            spelling->digits = mix(spelling->digits, character);
        } else {
            continue;
        }
        spelling->characters[spelling->length++] = character;
    }
    spelling->sketch = present << SKETCH_LENGTH_BITS | spelling->length;
}

static guint
typos_allowed(const Spelling *spelling)
{
    return (spelling->letters > LEAST_LETTERS) + (spelling->letters > LONGEST_SHORT);
}

static guint
add_deletions(const Spelling *spelling, guint32 *signatures)
{
    /* The last round leaves nothing out. */
    for (guint left_out = 0; left_out <= spelling->length; left_out++) {
        guint32 hash = 0;
        for (guint i = 0; i < spelling->length; i++)
            hash = i == left_out ? hash : mix(hash, spelling->characters[i]);
        signatures[left_out] = hash ^ hash >> 16;
    }
    return spelling->length + 1;
}

static guint
add_bands(const Spelling *spelling, guint32 *signatures)
{
    guint32 least[BANDS * BAND_ROWS];
    memset(least, 0xff, sizeof least);
    gunichar first = 0;
    gunichar second = 0;
    for (guint i = 0; i < spelling->length + 2; i++) {
        gunichar third = i < spelling->length ? spelling->characters[i] : 0;
        guint32 trigram = mix(mix(mix(0, first), second), third);
        for (guint32 row = 0; row < G_N_ELEMENTS(least); row++)
            least[row] = MIN(least[row], mix(trigram, row * 0x61c88647U));
        first = second;
        second = third;
    }
    for (guint band = 0; band < BANDS; band++) {
        guint32 hash = spelling->digits;
        for (guint row = 0; row < BAND_ROWS; row++)
            hash = mix(hash, least[band * BAND_ROWS + row]);
        signatures[band] = hash ^ hash >> 16;
    }
    return BANDS;
}

guint
spelling_stored_signatures(const Spelling *spelling, guint32 *signatures)
{
    if (spelling->letters < LEAST_LETTERS)
        return 0;
    return (spelling->length <= LONGEST_SHORT ? add_deletions : add_bands)(spelling, signatures);
}

guint
spelling_stored_count(const Spelling *spelling)
{
    if (spelling->letters < LEAST_LETTERS)
        return 0;
    return spelling->length <= LONGEST_SHORT ? spelling->length + 1 : BANDS;
}

guint
spelling_sought_signatures(const Spelling *spelling, guint32 *signatures)
{
    if (spelling->letters < LEAST_LETTERS)
        return 0;
    /* A typo may have moved the text across the line between short and long. */
    guint count = spelling->length <= LONGEST_SHORT + 1 ? add_deletions(spelling, signatures) : 0;
    return spelling->length >= LONGEST_SHORT ? count + add_bands(spelling, signatures + count) : count;
}

gboolean
spelling_may_match(const Spelling *sought, guint32 sketch)
{
    int typos = (int)typos_allowed(sought);
    int longer_by = (int)(sketch % (1U << SKETCH_LENGTH_BITS)) - (int)sought->length;
    return ABS(longer_by) <= typos &&
           __builtin_popcount((sketch ^ sought->sketch) >> SKETCH_LENGTH_BITS) <= 2 * typos;
}

double
spelling_score(const Spelling *sought, const char *folded)
{
    Spelling stored;
    spelling_init(&stored, folded);
    if (stored.digits != sought->digits)
        return 0;
    g_autofree char *a = g_ucs4_to_utf8(sought->characters, sought->length, NULL, NULL, NULL);
    g_autofree char *b = g_ucs4_to_utf8(stored.characters, stored.length, NULL, NULL, NULL);
    guint typos = text_distance(a, b);
    if (typos == 0)
        return VALUE_SCORE_PUNCTUATED;
    if (typos > typos_allowed(sought))
        return 0;
    return MIN(VALUE_SCORE_TYPO, 1 - (double)typos / MAX(sought->letters, stored.letters));
}
