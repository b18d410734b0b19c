name: scholarweb

x-scholarweb: &scholarweb
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://scholarweb:${POSTGRES_PASSWORD:?set it in docker/.env}@postgresql/scholarweb
    REDIS_URL: redis://redis/0
    SCHOLARWEB_ALLOWED_HOSTS: ${SCHOLARWEB_ALLOWED_HOSTS:-127.0.0.1,localhost}
    SCHOLARWEB_HTTPS: ${SCHOLARWEB_HTTPS:-false}
    SCHOLARWEB_OPENALEX_KEY: ${SCHOLARWEB_OPENALEX_KEY:-}
  volumes:
    - data:/data # uploads, caches and the generated secret key
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  migrate:
    <<: *scholarweb
    command: scholarweb migrate
    restart: "no"
    depends_on:
      postgresql:
        condition: service_healthy

  web:
    <<: *scholarweb
    ports:
      - 127.0.0.1:${SCHOLARWEB_PORT:-8000}:8000
    healthcheck:
      # A static file is served whatever host names are allowed.
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/static/admin/css/base.css')"]
      start_period: 30s

  worker:
    <<: *scholarweb
    command: celery --app=scholarweb.celery:app worker --loglevel=INFO
    healthcheck:
      test: celery --app=scholarweb.celery:app inspect ping --timeout=10 --destination=celery@$$(hostname)
      interval: 60s
      start_period: 30s

  postgresql:
    image: postgres:18
    restart: unless-stopped
    command: postgres --jit=off --max_wal_size=4GB --work_mem=64MB --default_toast_compression=lz4
    shm_size: 1gb
    environment:
      POSTGRES_USER: scholarweb
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    volumes:
      - postgresql:/var/lib/postgresql
    healthcheck:
      # Over TCP, which the image's temporary first-start server does not listen on.
      test: pg_isready --host=127.0.0.1 --username=scholarweb
      interval: 5s
      start_period: 60s

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""] # the state of all work is in PostgreSQL
    healthcheck:
      test: redis-cli ping
      interval: 5s

volumes:
  data:
  postgresql:
