librowsay_a_SOURCES += \
	src/sheets/corrections.c \
	src/sheets/sheets.h
