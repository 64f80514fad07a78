librowsay_a_SOURCES += \
	src/search/dictionary.c src/search/dictionary.h \
	src/search/english.c \
	src/search/words.c src/search/words.h

check_PROGRAMS += tests/unit/check_search
tests_unit_check_search_LDADD = $(unit_libs)
tests_unit_check_search_SOURCES = $(unit_main) \
	tests/unit/search/words.c
