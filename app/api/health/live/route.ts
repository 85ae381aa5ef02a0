/** Answers while the process runs, also when the database is down. */
export function GET(): Response {
  return Response.json({ status: 'ok' });
}
