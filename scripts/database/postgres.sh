#!/usr/bin/env bash
# A throw-away PostgreSQL on loopback, for tests.
#   postgres.sh start [FOLDER]   prints its URL
#   postgres.sh crash [FOLDER]   stops it without warning and keeps its data for the next start
#   postgres.sh stop [FOLDER]    stops it and deletes its data
set -euo pipefail

action=${1:-}
folder=${2:-${TMPDIR:-/tmp}/baton-postgres}
# Debian keeps the server's programs off the PATH, and runuser in /usr/sbin.
PATH=$PATH:/usr/sbin:$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -1)

# PostgreSQL refuses to run as root.
as_owner() {
  if [ "$(id -u)" = 0 ]; then (cd / && runuser -u postgres -- "$(command -v "$1")" "${@:2}"); else "$@"; fi
}

create() {
  mkdir -p "$folder"
  chmod 700 "$folder"
  node -p 'crypto.randomUUID()' >"$folder/password"
  node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })' >"$folder/port"
  if [ "$(id -u)" = 0 ]; then chown -R postgres "$folder"; fi
  as_owner initdb --pgdata "$folder/data" --username baton --pwfile "$folder/password" \
    --auth scram-sha-256 --encoding UTF8 --locale C.UTF-8 --no-sync >/dev/null
}

case $action in
  start)
    [ -d "$folder/data" ] || create
    as_owner pg_ctl status --pgdata "$folder/data" >/dev/null ||
      as_owner pg_ctl start --silent --pgdata "$folder/data" --log "$folder/log" --options \
        "-h 127.0.0.1 -p $(cat "$folder/port") -k '' -c max_connections=300 ${POSTGRES_OPTIONS:-}" >/dev/null
    echo "postgresql://baton:$(cat "$folder/password")@127.0.0.1:$(cat "$folder/port")/postgres"
    ;;
  crash)
    as_owner pg_ctl stop --silent --pgdata "$folder/data" --mode immediate
    ;;
  stop)
    [ -f "$folder/data/PG_VERSION" ] || exit 0
    [ ! -f "$folder/data/postmaster.pid" ] || "$0" crash "$folder"
    rm -rf "$folder"
    ;;
  *)
    echo "Usage: $0 start|crash|stop [FOLDER]" >&2
    exit 2
    ;;
esac
