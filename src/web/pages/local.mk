librowsay_a_SOURCES += \
	src/web/pages/answer.c src/web/pages/answer.h \
	src/web/pages/ask.c \
	src/web/pages/diagram.c src/web/pages/diagram.h \
	src/web/pages/grid.c src/web/pages/grid.h \
	src/web/pages/highlight.c src/web/pages/highlight.h \
	src/web/pages/page.c src/web/pages/page.h \
	src/web/pages/source.c \
	src/web/pages/table.c src/web/pages/table.h

assets += \
	static/icon.svg \
	static/rowsay.css \
	templates/pages/answer.cs \
	templates/pages/ask_form.cs \
	templates/pages/asked.cs \
	templates/pages/bottom.cs \
	templates/pages/diagram.cs \
	templates/pages/error.cs \
	templates/pages/grid.cs \
	templates/pages/home.cs \
	templates/pages/macros.cs \
	templates/pages/source.cs \
	templates/pages/sources.cs \
	templates/pages/table.cs \
	templates/pages/top.cs \
	templates/pages/work.cs
