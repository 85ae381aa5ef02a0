FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN node scripts/baton.js build && npm prune --omit=dev --ignore-scripts --no-save && rm -rf .next/cache

FROM node:24-bookworm-slim
COPY --from=build --chown=node /app /app
RUN ln -s /app/scripts/baton.js /usr/local/bin/baton && install -d -o node -m 700 /data
ENV HOST=0.0.0.0 DATA_DIR=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD node -e "fetch('http://127.0.0.1:' + (process.env.PORT || 3000) + '/api/health').then((answer) => process.exit(answer.ok ? 0 : 1))"
ENTRYPOINT ["baton"]
CMD ["start"]
