import type { Definition } from '@/engine/model/definition';
import { itemKeysIn } from '@/engine/runtime/core/keys';
import { nothingLoaded, type Checkpoint, type State } from '@/engine/runtime/core/state';
import { query } from '@/lib/platform/db/query';
import { loadDefinition } from './load-definition';
import { Problem } from '@/lib/platform/requests/problem';
import { loadParts } from './parts';

/** The wait of the call activity that started an instance. */
export interface Caller {
  id: string;
  key: string;
}

export interface Instance extends State {
  id: string;
  rootId: string;
  caller: Caller | null;
  definitionId: string;
  definition: Definition;
  /** The key of the message that started it. */
  startKey: string | null;
}

interface Row {
  root_id: string;
  parent_id: string | null;
  parent_key: string;
  definition_id: string;
  start_key: string | null;
  checkpoint: Checkpoint;
}

const COLUMNS = 'i.root_id, i.parent_id, i.parent_key, i.definition_id, i.start_key, i.checkpoint';
const READ = `SELECT ${COLUMNS} FROM instances i WHERE i.id = $1`;
// The root is locked first, so that commands going up and down a tree of calls can't deadlock.
const LOCK = `SELECT ${COLUMNS} FROM instances i JOIN instances root ON root.id = i.root_id
  WHERE i.id = $1 FOR NO KEY UPDATE OF root, i`;

export const noSuchInstance = (id: string): Problem =>
  new Problem('not_found', `There is no instance ${id}.`);

async function load(sql: string, id: string, waitKey: string): Promise<Instance> {
  const [row] = await query<Row>(sql, [id]);
  if (!row) throw noSuchInstance(id);
  const loaded = nothingLoaded();
  // A statement of its own, so that it sees what the lock's last holder wrote.
  await loadParts(id, itemKeysIn(waitKey), loaded);
  return {
    id,
    rootId: row.root_id,
    caller: row.parent_id ? { id: row.parent_id, key: row.parent_key } : null,
    startKey: row.start_key,
    definitionId: row.definition_id,
    definition: await loadDefinition(row.definition_id),
    checkpoint: row.checkpoint,
    loaded,
  };
}

/** Reads an instance to look at, with the items around a wait. */
export const loadInstance = (id: string, waitKey = ''): Promise<Instance> =>
  load(READ, id, waitKey);

/** Reads an instance to change, with the items around a wait. Call it in a transaction. */
export const lockInstance = (id: string, waitKey = ''): Promise<Instance> =>
  load(LOCK, id, waitKey);
