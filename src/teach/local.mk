librowsay_a_SOURCES += \
	src/teach/audit.c src/teach/audit.h \
	src/teach/change.c src/teach/change.h \
	src/teach/check.c src/teach/check.h \
	src/teach/check_record.c \
	src/teach/from_answer.c src/teach/from_answer.h \
	src/teach/markdown.c src/teach/markdown.h \
	src/teach/markdown_export.c \
	src/teach/intake.c src/teach/intake.h \
	src/teach/mine/aliases.c \
	src/teach/mine/expressions.c \
	src/teach/mine/filters.c \
	src/teach/mine/joins.c \
	src/teach/mine/mine.c src/teach/mine/mine.h \
	src/teach/mine/miner.h \
	src/teach/mine/tallies.c \
	src/teach/obvious/events.c \
	src/teach/obvious/guesser.h \
	src/teach/obvious/money.c \
	src/teach/obvious/obvious.c src/teach/obvious/obvious.h \
	src/teach/obvious/revenue.c \
	src/teach/obvious/roles.c \
	src/teach/obvious/states.c \
	src/teach/preview.c src/teach/preview.h \
	src/teach/shelf.c src/teach/shelf.h \
	src/teach/teach.c src/teach/teach.h

librowsay_a_SOURCES += \
	src/teach/rehearsal.c src/teach/rehearsal.h \
	src/teach/ways.c src/teach/ways.h \
	src/teach/fixes/fixes.c src/teach/fixes/fixes.h \
	src/teach/fixes/guesses.c src/teach/fixes/guesses.h \
	src/teach/fixes/recurring.c \
	src/teach/inbox/inbox.h \
	src/teach/inbox/questions.c \
	src/teach/inbox/topics.c \
	src/teach/regression/cases.c \
	src/teach/regression/regression.h \
	src/teach/regression/run.c
