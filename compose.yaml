services:
  baton:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:3000:3000
    environment:
      DATABASE_URL: postgresql://baton@postgres/baton
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, for example in a .env file}
      PUBLIC_URL: ${PUBLIC_URL:-}
      TRUSTED_PROXIES: ${TRUSTED_PROXIES:-}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: baton
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, for example in a .env file}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username baton
      interval: 2s
      retries: 30

volumes:
  postgres:
