librowsay_a_SOURCES += \
	src/web/workflows/board.c \
	src/web/workflows/handlers.h \
	src/web/workflows/pins.c \
	src/web/workflows/schedules.c \
	src/web/workflows/workflows.c

assets += templates/pages/board.cs
