import type { Cluster } from '../servers/cluster';

export interface Bench {
  cluster: Cluster;
  /** The folder that the peer is installed in. */
  peer?: string;
}

export type Section = (bench: Bench) => Promise<void>;
