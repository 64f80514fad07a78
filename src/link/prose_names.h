/* The names that descriptions give in passing. docs/knowledge.md lists their sentences. */
#pragma once

#include "link/lexicon.h"

/* Each adds them to a lexicon that is being built. */
void prose_name_table(Lexicon *lexicon, const Table *table);
void prose_name_column(Lexicon *lexicon, const Registry *registry, const Column *column);
void prose_name_term(Lexicon *lexicon, Name meaning);

/* The name and the rest in a sentence such as "Margin is this as a percentage of sales", as groups 1 and 2;
 * or NULL. */
GStrv term_derivation(const Term *term);
