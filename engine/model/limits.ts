const MEGABYTE = 1024 * 1024;

export const MODEL_LIMITS = {
  files: 200,
  fileMegabytes: 10,
  deploymentMegabytes: 30,
  /** Tasks, events and gateways in one process. */
  nodes: 5000,
  flows: 10_000,
  subProcessDepth: 20,
  /** Nodes and flows of a process without a diagram. Laying out more would hold up requests. */
  laidOutElements: 600,
  /** Process ids and file names are index keys, which PostgreSQL bounds. */
  nameLength: 255,
} as const;

export const inBytes = (megabytes: number): number => megabytes * MEGABYTE;
