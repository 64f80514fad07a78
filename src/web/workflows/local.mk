librowsay_a_SOURCES += \
	src/web/workflows/handlers.h \
	src/web/workflows/schedules.c \
	src/web/workflows/viewer.h \
	src/web/workflows/workflows.c
