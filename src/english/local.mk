librowsay_a_SOURCES += \
	src/english/word_lists.c \
	src/english/word_runs.c src/english/word_runs.h \
	src/english/words.c src/english/words.h
