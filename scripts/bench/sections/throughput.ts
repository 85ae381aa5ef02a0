import { hasPeer, measurePeer } from '../peer/measure-peer';
import { inDatabase, type Cluster } from '../support/cluster';
import { hireClerks } from '../support/fixtures';
import { progress } from '../support/progress';
import { headline, note, perSecond } from '../support/report';
import type { Section } from '../support/section';
import { serve } from '../support/server';
import { workOverHttp, workThroughLib } from '../support/work-orders';

async function overHttp(cluster: Cluster): Promise<number> {
  const url = await cluster.scratch();
  const clerks = await inDatabase(url, hireClerks);
  const ids = clerks.map(({ id }) => id);
  await using server = await serve(url, ids);
  return await inDatabase(url, () => workOverHttp(clerks, server));
}

export const throughput: Section = async ({ cluster, peer }) => {
  const lib = await inDatabase(await cluster.scratch(), async () =>
    workThroughLib(await hireClerks()),
  );
  note('tasks through lib/', perSecond(lib));
  const http = await overHttp(cluster);
  note('tasks over HTTP', perSecond(http));

  if (!peer || !hasPeer(peer)) {
    progress(
      'The peer is skipped: install it as docs/performance.md says, and name it with --peer.',
    );
    return;
  }
  const theirs = await measurePeer(peer);
  headline('throughputVsPeer', lib / theirs, `${perSecond(lib)} against ${perSecond(theirs)}`);
  headline('httpVsPeer', http / theirs, `${perSecond(http)} against ${perSecond(theirs)}`);
};
