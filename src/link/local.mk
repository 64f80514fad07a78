librowsay_a_SOURCES += \
	src/link/complete/complete.c src/link/complete/complete.h \
	src/link/complete/offers.c src/link/complete/offers.h \
	src/link/guesses.c src/link/guesses.h \
	src/link/lexicon.c src/link/lexicon.h \
	src/link/mentions.h \
	src/link/name_parts.c \
	src/link/names.c \
	src/link/prose_names.c src/link/prose_names.h \
	src/link/schemas.c src/link/schemas.h \
	src/link/values.c \
	src/link/word_forms.c src/link/word_forms.h
