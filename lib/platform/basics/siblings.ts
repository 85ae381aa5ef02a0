import cluster from 'node:cluster';
import { noop } from 'es-toolkit';

// With WORKERS, a node is several processes. Their parent passes on what one tells the others.

export function tellSiblings(topic: string, content: unknown): void {
  if (cluster.isWorker) process.send?.({ topic, content }, noop);
}

/** Answers with a function that stops listening. */
export function hearSiblings<Content>(topic: string, hear: (content: Content) => void): () => void {
  const listener = (message: { topic?: string; content: Content }): void => {
    if (message.topic === topic) hear(message.content);
  };
  cluster.worker?.setMaxListeners(0).on('message', listener);
  return () => void cluster.worker?.off('message', listener);
}
