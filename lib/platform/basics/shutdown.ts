import { setMaxListeners } from 'node:events';
import { singleton } from './singleton';

/** Aborted when the server is asked to stop. A request that is only waiting should then answer. */
export const shutdown: AbortController = singleton('shutdown', () => {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
});
