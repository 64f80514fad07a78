librowsay_a_SOURCES += \
	src/web/pages/answer.c src/web/pages/answer.h \
	src/web/pages/ask.c \
	src/web/pages/citations.c src/web/pages/citations.h \
	src/web/pages/conversation.c \
	src/web/pages/diagram.c src/web/pages/diagram.h \
	src/web/pages/failure.c \
	src/web/pages/feedback.c \
	src/web/pages/grid.c src/web/pages/grid.h \
	src/web/pages/highlight.c src/web/pages/highlight.h \
	src/web/pages/history.c \
	src/web/pages/memory.c \
	src/web/pages/page.c src/web/pages/page.h \
	src/web/pages/review.c \
	src/web/pages/sorting.c src/web/pages/sorting.h \
	src/web/pages/source.c \
	src/web/pages/suggestions.c src/web/pages/suggestions.h \
	src/web/pages/table.c src/web/pages/table.h \
	src/web/pages/viewpoint.c src/web/pages/viewpoint.h

assets += \
	static/icon.svg \
	static/rowsay.css \
	static/rowsay.js \
	templates/pages/answer.cs \
	templates/pages/ask_form.cs \
	templates/pages/bottom.cs \
	templates/pages/chat.cs \
	templates/pages/diagram.cs \
	templates/pages/early_rows.cs \
	templates/pages/error.cs \
	templates/pages/exports.cs \
	templates/pages/feedback.cs \
	templates/pages/grid.cs \
	templates/pages/history.cs \
	templates/pages/icons.cs \
	templates/pages/macros.cs \
	templates/pages/manage.cs \
	templates/pages/memory.cs \
	templates/pages/navigation.cs \
	templates/pages/result.cs \
	templates/pages/review.cs \
	templates/pages/source.cs \
	templates/pages/sources.cs \
	templates/pages/table.cs \
	templates/pages/top.cs \
	templates/pages/work.cs

EXTRA_DIST += static/jsconfig.json
