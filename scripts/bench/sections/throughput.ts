import { hasPeer, startPeer } from '../peer/start-peer';
import { inDatabase } from '../servers/cluster';
import { hireClerks } from '../support/fixtures';
import { progress, race } from '../support/measure';
import { headline, note, perSecond } from '../support/report';
import type { Section } from './section';
import { serve } from '../servers/server';
import { overHttp, throughLib } from '../servers/work-orders';

export const throughput: Section = async ({ cluster, peer: installed }) => {
  const url = await cluster.scratch();
  const clerks = await inDatabase(url, hireClerks);
  const ids = clerks.map(({ id }) => id);
  await using server = await serve(url, ids);
  await using peer = installed && hasPeer(installed) ? await startPeer(installed) : null;
  if (!peer) {
    progress(
      'The peer is skipped: install it as docs/performance.md says, and name it with --peer.',
    );
  }

  const runners = [throughLib(clerks), overHttp(clerks, server), ...(peer ? [peer.run] : [])];
  const [lib = 0, http = 0, theirs] = await inDatabase(url, () => race(runners));
  note('tasks through lib/', perSecond(lib));
  note('tasks over HTTP', perSecond(http));
  if (theirs === undefined) return;
  headline('throughputVsPeer', lib / theirs, `${perSecond(lib)} against ${perSecond(theirs)}`);
  headline('httpVsPeer', http / theirs, `${perSecond(http)} against ${perSecond(theirs)}`);
};
