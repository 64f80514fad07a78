librowsay_a_SOURCES += \
	src/teach/audit.c src/teach/audit.h \
	src/teach/change.c src/teach/change.h \
	src/teach/check.c src/teach/check.h \
	src/teach/check_record.c \
	src/teach/from_answer.c src/teach/from_answer.h \
	src/teach/markdown.c src/teach/markdown.h \
	src/teach/preview.c src/teach/preview.h \
	src/teach/shelf.c src/teach/shelf.h \
	src/teach/teach.c src/teach/teach.h
