# In this folder: echo GAME=/path/to/my-game > .env && docker compose up -d --build
name: passerby

services:
  passerby:
    image: passerby
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "7777:7777"
      - "8080:8080"
      # The operator's page and API, for this host alone.
      - "127.0.0.1:8081:8081"
    environment:
      PASSERBY_ADMIN_BIND: 0.0.0.0
      PASSERBY_ADMIN_PORT: 8081
    volumes:
      - data:/data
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
