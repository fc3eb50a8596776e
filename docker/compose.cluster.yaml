# Three nodes, with PostgreSQL and NATS. In this folder:
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" >> .env
#   docker compose -f compose.cluster.yaml up -d --build
# GAME, PUBLISH, TLS and PUBLISH_IN_CLEAR are as for compose.yaml.
name: passerby-cluster

x-node: &node
  image: passerby
  environment:
    - PASSERBY_DATABASE=postgresql://passerby:${POSTGRES_PASSWORD:?put one in .env}@postgres/passerby
    - PASSERBY_NATS=nats://nats:4222
    # The containers' network is private. What is published beyond this host gets TLS, or does not start.
    - PASSERBY_PRIVATE_NETWORK=true
    - PASSERBY_TLS_CERTIFICATE${PUBLISH:+=/tls/fullchain.pem}
    - PASSERBY_TLS_KEY${PUBLISH:+=/tls/privkey.pem}
    # For Prometheus on this network. It has no port on the host.
    - PASSERBY_ADMIN_BIND=0.0.0.0
    - PASSERBY_ADMIN_PORT=8081
  depends_on:
    postgres: {condition: service_healthy}
    nats: {condition: service_started}
  # `on-failure` would leave it down after a reboot. `docker compose stop` drains a node and keeps it away.
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

services:
  node1:
    <<: *node
    build:
      context: ..
      dockerfile: docker/Dockerfile
    command: [serve, --node-name, node1]
    ports:
      - ${PUBLISH:-${PUBLISH_IN_CLEAR:-127.0.0.1}}:7777:7777
      - ${PUBLISH:-${PUBLISH_IN_CLEAR:-127.0.0.1}}:8080:8080
    volumes: ["node1:/data", "${GAME:-..}:/game:ro", "${TLS:-/dev/null}:/tls:ro"]
  node2:
    <<: *node
    pull_policy: never
    command: [serve, --node-name, node2]
    ports:
      - ${PUBLISH:-${PUBLISH_IN_CLEAR:-127.0.0.1}}:7778:7777
      - ${PUBLISH:-${PUBLISH_IN_CLEAR:-127.0.0.1}}:8081:8080
    volumes: ["node2:/data", "${GAME:-..}:/game:ro", "${TLS:-/dev/null}:/tls:ro"]
  node3:
    <<: *node
    pull_policy: never
    command: [serve, --node-name, node3]
    ports:
      - ${PUBLISH:-${PUBLISH_IN_CLEAR:-127.0.0.1}}:7779:7777
      - ${PUBLISH:-${PUBLISH_IN_CLEAR:-127.0.0.1}}:8082:8080
    volumes: ["node3:/data", "${GAME:-..}:/game:ro", "${TLS:-/dev/null}:/tls:ro"]

  # Neither of these has a port on the host.
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: passerby
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, passerby]
      interval: 2s
      retries: 30
    restart: unless-stopped
  nats:
    image: nats:2
    restart: unless-stopped

volumes:
  node1:
  node2:
  node3:
  postgres:
