# PostgreSQL and Redis for a Stagedoor that runs on this machine. See docs/running.md.
name: stagedoor

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: stagedoor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    ports: ['127.0.0.1:5432:5432']
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: ['CMD', 'pg_isready', '--username', 'stagedoor']
      interval: 5s

  # No volume: the database says what is owed, so a lost queue only delays work.
  redis:
    image: redis:8
    restart: unless-stopped
    command: ['redis-server', '--maxmemory-policy', 'noeviction']
    ports: ['127.0.0.1:6379:6379']
    healthcheck:
      test: ['CMD', 'redis-cli', 'ping']
      interval: 5s

volumes:
  postgres:
