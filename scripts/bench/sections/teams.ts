import { mapValues, range } from 'es-toolkit';
import { MANAGER, personId } from '../backlog/company';
import { processIdOf } from '../backlog/order-model';
import { getting, spreadOf } from '../servers/probes';
import { serve } from '../servers/server';
import { p95, sample } from '../support/measure';
import { judge, note } from '../support/report';
import type { Section } from './section';

const SAMPLES = 40;

/** From a team with no work, for which a filter would read everything, to one with a quarter of it. */
const TEAMS = {
  'no work': { lead: personId(0), processes: [], groups: ['team-400'] },
  'one process': { lead: personId(1), processes: [processIdOf(19)], groups: ['team-200'] },
  'five processes': {
    lead: personId(2),
    processes: range(5).map(processIdOf),
    groups: ['team-4', 'team-5'],
  },
};

const PATHS = {
  overview: '/overview',
  'all tasks': '/tasks?view=all&status=open',
  '30-day report by process': '/reports?by=process',
  '30-day report by person': '/reports?by=person',
};

/** These have no target: the first two narrow by a filter, and not by an index of their own. */
const OTHER_PATHS = {
  'all tasks by due date': '/tasks?view=all&status=open&sort=due',
  'attention list': '/attention',
  instances: '/instances',
};

export const teams: Section = async ({ cluster }) => {
  const leads = Object.values(TEAMS).map(({ lead }) => lead);
  await using server = await serve(await cluster.backlog('large'), [MANAGER, ...leads]);
  for (const { lead, ...work } of Object.values(TEAMS))
    await server.call('system', 'PUT', `/teams/${lead}`, { leads: { users: [lead] }, ...work });

  for (const [name, path] of Object.entries({ ...PATHS, ...OTHER_PATHS })) {
    const asLeads = mapValues(TEAMS, ({ lead }) => getting(server, lead, path));
    const { manager, ...others } = await sample(
      { manager: getting(server, MANAGER, path), ...asLeads },
      SAMPLES,
    );
    note(`${name}: manager`, spreadOf(manager));
    for (const [team, own] of Object.entries(others)) {
      if (name in PATHS)
        judge(`${name}: ${team}`, p95(own) / p95(manager), { atMost: 2 }, spreadOf(own));
      else note(`${name}: ${team}`, spreadOf(own));
    }
  }
  for (const lead of leads) await server.call('system', 'DELETE', `/teams/${lead}`);
};
