import { startServer } from '@/scripts/testing/run-baton';

/** Starts the server that the tests share, unless E2E_BASE_URL and ADMIN_TOKEN name a running one. */
export default async function serve() {
  if (process.env.E2E_BASE_URL) {
    if (!process.env.ADMIN_TOKEN)
      throw new Error("With E2E_BASE_URL, set that server's ADMIN_TOKEN too.");
    return;
  }
  const server = await startServer({ PORT: process.env.E2E_PORT, LOG_LEVEL: 'warn' });
  Object.assign(process.env, { E2E_BASE_URL: server.url, ADMIN_TOKEN: server.adminToken });
  return async () => {
    const { stdout, stderr } = await server.stop();
    const complaints = stdout.split('\n').filter((line) => line.includes('"level":"error"'));
    if (stderr || complaints.length > 0)
      console.log(['The server printed:', stderr, ...complaints].join('\n'));
  };
}
