# In this folder: docker compose up -d --build
# docs/operations.md says what .env may have: GAME, PUBLISH, TLS and PUBLISH_IN_CLEAR.
name: passerby

services:
  passerby:
    image: passerby
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - ${PUBLISH:-${PUBLISH_IN_CLEAR:-127.0.0.1}}:7777:7777
      - ${PUBLISH:-${PUBLISH_IN_CLEAR:-127.0.0.1}}:8080:8080
      # The operator's page and API, for this host alone.
      - "127.0.0.1:8081:8081"
    environment:
      # The container's network is private. What is published beyond this host gets TLS, or does not start.
      - PASSERBY_PRIVATE_NETWORK=true
      - PASSERBY_TLS_CERTIFICATE${PUBLISH:+=/tls/fullchain.pem}
      - PASSERBY_TLS_KEY${PUBLISH:+=/tls/privkey.pem}
      - PASSERBY_ADMIN_BIND=0.0.0.0
      - PASSERBY_ADMIN_PORT=8081
    volumes:
      - data:/data
      - ${TLS:-/dev/null}:/tls:ro
      # Edits on the host are live. Without GAME, it is the sample.
      - ${GAME:-..}:/game:ro
    restart: unless-stopped
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536

volumes:
  data:
