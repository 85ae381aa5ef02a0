// A worker on Camunda 7's own client. Only its address and its credentials are Baton's.
//
//   npm install camunda-external-task-client-js
//   BATON_URL=http://127.0.0.1:3000 BATON_USER=<service id> BATON_TOKEN=<token> node worker.mjs
import { pathToFileURL } from 'node:url';
import { BasicAuthInterceptor, Client, logger, Variables } from 'camunda-external-task-client-js';

const CARD_LIMIT = 1000;

/** @param {Client} client */
export function subscribe(client) {
  client.subscribe('charge-card', async ({ task, taskService }) => {
    if (task.variables.get('amount') > CARD_LIMIT) {
      await taskService.handleBpmnError(task, 'DECLINED', 'The amount is over the limit.');
      return;
    }
    await taskService.complete(task, new Variables().set('receipt', `R-${task.id}`));
  });
}

function main() {
  const { BATON_URL = 'http://127.0.0.1:3000', BATON_USER, BATON_TOKEN } = process.env;
  if (!BATON_USER || !BATON_TOKEN) {
    console.error(
      'Set BATON_USER to a service, and BATON_TOKEN to its token for jobs:charge-card.',
    );
    process.exit(1);
  }
  const client = new Client({
    baseUrl: `${BATON_URL}/engine-rest`,
    interceptors: new BasicAuthInterceptor({ username: BATON_USER, password: BATON_TOKEN }),
    asyncResponseTimeout: 20_000,
    use: logger,
  });
  subscribe(client);
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? '').href) main();
