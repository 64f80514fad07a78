librowsay_a_SOURCES += \
	src/analysis/dimensions.c src/analysis/dimensions.h
