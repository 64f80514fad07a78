#include "link/guesses.h"

#include "english/names.h"

const char *
guess_put_in(const Utterance *question, const Mention *guess, const char *value)
{
    return arena_printf(question->arena, "%.*s%s%s", (int)question->words[guess->start].start, question->text,
                        value, question->text + question->words[guess->end - 1].end);
}

const char *
guess_question(const Utterance *question, const Mention *guess)
{
    Arena *arena = question->arena;
    const char *typed = mention_phrase(question, guess->start, guess->end);
    guint count = guess->values.len;
    const char *table = arena_take(arena, name_in_plural(guess->table->name));
    if (guess->is_whole)
        return arena_printf(arena, "I did not find “%s”. Did you mean “%s”?", typed,
                            (const char *)guess->values.pdata[0]);
    if (count == 1)
        return arena_printf(arena, "“%s” is part of a name among the %s. Did you mean “%s”?", typed, table,
                            (const char *)guess->values.pdata[0]);
    return arena_printf(arena, "“%s” is part of %s%u names among the %s. %s", typed,
                        guess->may_have_more ? "at least " : "", count, table,
                        count > GUESS_MAX_OFFERS ? "Pick one of these, or type the whole name."
                                                 : "Which do you mean?");
}
