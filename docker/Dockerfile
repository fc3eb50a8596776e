# From the project's root:
#   docker build -f docker/Dockerfile -t passerby .
#   docker run -p 7777:7777 -p 8080:8080 -v passerby-data:/data passerby
FROM debian:12-slim AS build
WORKDIR /src
COPY dev CMakeLists.txt CMakePresets.json ./
COPY protocol protocol
COPY server server
COPY scripts/lib scripts/lib
RUN ./dev build

FROM debian:12-slim
RUN apt-get update -qq \
 && apt-get install -y -qq --no-install-recommends \
      libfmt9 libicu72 libprotobuf32 libpugixml1v5 libsodium23 libspdlog1.10 libsqlite3-0 libssl3 libzstd1 zlib1g \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --system passerby \
 && install -d -o passerby -m 700 /data
COPY --from=build /src/build/passerby /usr/local/bin/passerby
COPY config /game/config
COPY scripts /game/scripts
USER passerby
ENV PASSERBY_BIND=0.0.0.0 PASSERBY_DATA=/data
WORKDIR /game
VOLUME /data
EXPOSE 7777 8080
ENTRYPOINT ["passerby"]
CMD ["serve"]
