# Put POSTGRES_PASSWORD (letters and digits) and any QUIZGEN_ settings in a file named .env; see docs/deployment.md.
x-quizgen: &quizgen
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    QUIZGEN_DATA_DIR: /data
    DATABASE_URL: postgresql://quizgen:${POSTGRES_PASSWORD:?set it in .env}@postgres/quizgen
    CELERY_BROKER_URL: redis://redis:6379/0
    QUIZGEN_PUBLIC_URL: ${QUIZGEN_PUBLIC_URL:-http://127.0.0.1:8000}
  volumes:
    - data:/data
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *quizgen
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
      start_period: 2m

  worker:
    <<: *quizgen
    command: [worker]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: quizgen
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, quizgen]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:
