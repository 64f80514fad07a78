librowsay_a_SOURCES += \
	src/teach/teach.h
