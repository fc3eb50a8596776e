# From the project's root: docker build -f docker/Dockerfile -t passerby .

FROM docker.io/library/debian:12-slim AS build
# For npm, behind a proxy that has certificates of its own.
ARG NODE_EXTRA_CA_CERTS
WORKDIR /src
COPY . .
RUN ./dev package && mkdir /package && cp build/passerby_*.deb /package/passerby.deb

FROM docker.io/library/debian:12-slim
RUN --mount=type=bind,from=build,source=/package,target=/package \
    apt-get update -qq \
 && apt-get install -y -qq --no-install-recommends /package/passerby.deb \
 && apt-get clean && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --no-create-home --no-log-init passerby \
 && install -d -o passerby -g passerby -m 700 /data \
 && cp -r /usr/share/passerby/sample /game

USER 10001:10001
ENV PASSERBY_BIND=0.0.0.0 PASSERBY_DATA=/data
WORKDIR /game
VOLUME /data
EXPOSE 7777 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["passerby", "ctl", "ready"]
ENTRYPOINT ["passerby"]
CMD ["serve"]
