# Copy .env.example to .env and fill it in. Then:
#   docker compose up -d --build
#   docker compose logs prepare     (the link that makes the first staff account)
#   docker compose exec web warroom discord_register     (if .env sets up the Discord bot)

x-environment: &environment
  WARROOM_SECRET_KEY: ${WARROOM_SECRET_KEY:?Set WARROOM_SECRET_KEY in .env}
  DATABASE_URL: postgres://warroom:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/warroom
  REDIS_URL: redis://:${REDIS_PASSWORD:?Set REDIS_PASSWORD in .env}@redis/0

x-app: &app
  build: .
  env_file: .env
  environment: *environment
  init: true
  volumes:
    # Shared, so that the worker can finish what a web process owed Discord when it died.
    - data:/data
  restart: unless-stopped
  depends_on:
    prepare:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-timing: &timing
  interval: 30s
  timeout: 20s
  retries: 3
  start_period: 60s

services:
  # Migrates and exits before the others start, however many of them there are.
  prepare:
    <<: *app
    command: warroom prepare
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *app
    command: >-
      uvicorn warroom.asgi:application --host 0.0.0.0 --port 8000
      --http h11 --no-proxy-headers --timeout-keep-alive 120 --log-level warning
    environment:
      <<: *environment
      WEB_CONCURRENCY: ${WEB_CONCURRENCY:-2}
    ports:
      - "${WARROOM_BIND:-127.0.0.1:8000}:8000"
    healthcheck:
      <<: *timing
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=10)"

  worker:
    <<: *app
    command: celery --app warroom worker --concurrency 1 --without-gossip --without-mingle --loglevel INFO
    healthcheck:
      <<: *timing
      test: celery --app warroom inspect ping --timeout 5 --destination "celery@$$(hostname)"

  beat:
    <<: *app
    command: celery --app warroom beat
    healthcheck:
      <<: *timing
      test: find "$$WARROOM_DATA_DIR/last-queued" -mmin -1 | grep -q .

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: warroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that fills a new volume listens only on its socket.
      test: pg_isready --host 127.0.0.1 --username warroom
      interval: 5s
      retries: 24

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--requirepass", "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
      retries: 24

volumes:
  data:
  postgres:
  redis:
