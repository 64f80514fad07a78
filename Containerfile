# Rowsay with nginx in front of it. container/start lists the variables that it takes.
#
#   podman build --file Containerfile --tag rowsay .
#   podman run --name rowsay --publish 127.0.0.1:8080:8080 --volume rowsay:/var/lib/rowsay \
#       --env ROWSAY_DATABASE=sample rowsay

# Any image of Debian 12 or 13.
ARG BASE=debian:13-slim

FROM ${BASE} AS build
WORKDIR /source
# These come first, so that a change to the sources does not install the packages again.
COPY scripts/common.sh scripts/install-packages scripts/packages scripts/
RUN scripts/install-packages run deb
COPY . .
RUN scripts/package && examples/shop/generate.py sqlite | sqlite3 -bail shop.db

FROM ${BASE}
COPY --from=build /source/build-package/rowsay_*.deb /tmp/
# The account has a fixed number, so that a volume still belongs to it in the next image.
RUN groupadd --system --gid 999 rowsay \
    && useradd --system --uid 999 --gid rowsay --home-dir /var/lib/rowsay --shell /usr/sbin/nologin rowsay \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/rowsay_*.deb curl nginx spawn-fcgi \
    && apt-get clean \
    && rm -r /tmp/rowsay_*.deb /var/lib/apt/lists/*
COPY --from=build /source/shop.db /source/examples/shop/app-schema.md /source/examples/shop/board \
    /usr/share/rowsay/examples/shop/
COPY container/ /usr/share/rowsay/container/
# Whatever the umask of the clone was.
RUN chmod -R a+rX /usr/share/rowsay

ENV ROWSAY_CONFIG=/var/lib/rowsay/rowsay.conf G_SLICE=always-malloc LANG=C.UTF-8
USER 999:999
WORKDIR /var/lib/rowsay
VOLUME /var/lib/rowsay
EXPOSE 8080
CMD ["/usr/share/rowsay/container/start"]
