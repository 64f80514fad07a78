librowsay_a_SOURCES += \
	src/english/names.c src/english/names.h \
	src/english/numbers.c src/english/numbers.h \
	src/english/period_spans.c \
	src/english/period_words.c \
	src/english/periods.c src/english/periods.h \
	src/english/synonyms.c src/english/synonyms.h \
	src/english/today.c src/english/today.h \
	src/english/utterance.c src/english/utterance.h \
	src/english/why.c src/english/why.h \
	src/english/why_baseline.c \
	src/english/why_change.c \
	src/english/why_reader.c src/english/why_reader.h \
	src/english/word_lists.c \
	src/english/word_runs.c src/english/word_runs.h \
	src/english/words.c src/english/words.h
