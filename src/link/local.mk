librowsay_a_SOURCES += \
	src/link/lexicon.c src/link/lexicon.h \
	src/link/mentions.h \
	src/link/names.c \
	src/link/values.c
