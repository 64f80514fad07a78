librowsay_a_SOURCES += \
	src/server/cgi.c \
	src/server/child.c src/server/child.h \
	src/server/fastcgi.c src/server/fastcgi.h \
	src/server/pool.c src/server/pool.h \
	src/server/server.h \
	src/server/socket.c src/server/socket.h \
	src/server/supervisor.c

nginxdir = $(pkgdatadir)/nginx
dist_nginx_DATA = nginx/site.conf nginx/snippet.conf nginx/snippet-sign-in.conf nginx/snippet-auth-request.conf \
	nginx/oauth2-proxy.cfg
