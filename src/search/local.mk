librowsay_a_SOURCES += \
	src/search/bm25.c src/search/bm25.h \
	src/search/dictionary.c src/search/dictionary.h \
	src/search/qdrant.c src/search/qdrant.h \
	src/search/ranking.c src/search/ranking.h \
	src/search/vector_file.h \
	src/search/vector_index.c src/search/vector_index.h \
	src/search/vector_search.h \
	src/search/vector_store.c src/search/vector_store.h \
	src/search/vector_writer.c \
	src/search/vocabulary.c src/search/vocabulary.h

check_PROGRAMS += tests/unit/check_search
tests_unit_check_search_LDADD = $(unit_libs)
tests_unit_check_search_SOURCES = $(unit_main) \
	tests/unit/search/ranking.c \
	tests/unit/search/vocabulary.c \
	tests/unit/search/words.c
