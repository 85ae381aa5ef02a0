services:
  baton:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:${PORT:-3000}:3000
    env_file:
      - path: .env
        required: false
    # These outrank .env, whose PORT is the one on this machine.
    environment:
      HOST: 0.0.0.0
      PORT: 3000
      DATABASE_URL: ${DATABASE_URL:-postgresql://baton@postgres/baton}
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD, for example in a .env file}
      PUBLIC_URL: ${PUBLIC_URL:-http://127.0.0.1:${PORT:-3000}}
    # `baton backup` writes to its working directory, which must outlive the container.
    working_dir: /backups
    volumes:
      - ./backups:/backups
    post_start:
      - command: chown node /backups
        user: root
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
