import { hasPeer, startPeer } from '../peer/start-peer';
import { inDatabase } from '../servers/cluster';
import { deployModel, hireClerks } from '../support/fixtures';
import { progress, race, type Runner } from '../support/measure';
import { REALISTIC } from '../support/realistic';
import { headline, note, perSecond } from '../support/report';
import type { Section } from './section';
import { serve } from '../servers/server';
import { overHttp, throughLib } from '../servers/work-orders';

const FIGURES = [
  ['throughputVsPeer', 'through lib/', 'by the peer'],
  ['httpVsPeer', 'over HTTP', 'by the peer'],
  ['realisticVsPeer', 'through lib/, realistic', 'by the peer, realistic'],
] as const;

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

  await inDatabase(url, () => deployModel(REALISTIC));
  const theirs =
    (run: Runner): Runner =>
    (seconds) =>
      cluster.idleDuring(() => run(seconds));
  const rates = await inDatabase(url, () =>
    race<string>({
      'through lib/': throughLib(clerks),
      ...(peer && { 'by the peer': theirs(peer.runner('plain')) }),
      'over HTTP': overHttp(clerks, server),
      'over HTTP, with idempotency keys': overHttp(clerks, server, true),
      'through lib/, realistic': throughLib(clerks, 'realistic'),
      ...(peer && { 'by the peer, realistic': theirs(peer.runner('realistic')) }),
    }),
  );
  for (const [name, rate] of Object.entries(rates)) note(`tasks ${name}`, perSecond(rate));
  for (const [figure, ourName, theirName] of peer ? FIGURES : []) {
    const [our = 0, their = 0] = [rates[ourName], rates[theirName]];
    headline(figure, our / their, `${perSecond(our)} against ${perSecond(their)}`);
  }
};
