librowsay_a_SOURCES += \
	src/web/links/handlers.h \
	src/web/links/open.c \
	src/web/links/share.c

assets += \
	templates/pages/link.cs \
	templates/pages/links.cs
