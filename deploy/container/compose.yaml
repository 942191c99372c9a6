# docker compose -f deploy/container/compose.yaml up --detach
name: fracas

services:
  server:
    image: fracas-server
    build:
      context: ../..
      dockerfile: deploy/container/Containerfile
    environment:
      FRACAS_CONFIG: /etc/fracas/server.toml
    ports:
      - 7460:7460/tcp
      - 7460:7460/udp
    volumes:
      - data:/var/lib/fracas
      - ../server.toml:/etc/fracas/server.toml:ro
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
