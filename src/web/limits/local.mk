librowsay_a_SOURCES += \
	src/web/limits/admit.c src/web/limits/admit.h \
	src/web/limits/usage.c src/web/limits/usage.h
