# Stagedoor behind a TLS proxy, with PostgreSQL and Redis. See docs/deploying.md.
name: stagedoor

x-node: &node
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped
  init: true
  stop_grace_period: 60s
  cap_drop: [ALL]
  volumes: ['seals:/data']
  env_file: [{ path: settings.env, required: false }]
  environment:
    PUBLIC_URL: ${PUBLIC_URL:?Set PUBLIC_URL, such as https://door.example.com}
    STAGEDOOR_SECRET: ${STAGEDOOR_SECRET:?Set STAGEDOOR_SECRET}
    DATABASE_URL: postgres://stagedoor:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}@postgres/stagedoor
    REDIS_URL: redis://redis
    STAGEDOOR_PROXIES: 172.28.47.2
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  api:
    <<: *node
    command: ['start', '--role', 'api']

  worker:
    <<: *node
    command: ['start', '--role', 'worker']

  proxy:
    image: nginx:1.28
    restart: unless-stopped
    ports: ['443:443']
    volumes: ['./nginx.conf:/etc/nginx/conf.d/default.conf:ro', './tls:/etc/nginx/tls:ro']
    networks:
      default: { ipv4_address: 172.28.47.2 }
    depends_on: [api]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stagedoor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: ['CMD', 'pg_isready', '--host', '127.0.0.1', '--username', 'stagedoor']
      interval: 5s

  # No volume: the database says what is owed, so a lost queue only delays work.
  redis:
    image: redis:8
    restart: unless-stopped
    command: ['redis-server', '--maxmemory-policy', 'noeviction']
    healthcheck:
      test: ['CMD', 'redis-cli', 'ping']
      interval: 5s

networks:
  default:
    # The proxy has an address outside the range that the others draw from, so that it alone is believed.
    ipam:
      config: [{ subnet: 172.28.47.0/24, ip_range: 172.28.47.128/25 }]

volumes:
  postgres:
  seals:
