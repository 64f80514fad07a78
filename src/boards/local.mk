librowsay_a_SOURCES += \
	src/boards/board.c src/boards/board.h \
	src/boards/choices.c src/boards/choices.h \
	src/boards/filters.c src/boards/filters.h \
	src/boards/narrow.c src/boards/narrow.h \
	src/boards/pace.c src/boards/pace.h \
	src/boards/quoting.c src/boards/quoting.h \
	src/boards/tile.c src/boards/tile.h
