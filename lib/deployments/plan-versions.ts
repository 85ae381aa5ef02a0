import { createHash } from 'node:crypto';
import type { CompiledDeployment } from '@/engine/model/compile-deployment';
import type { CompiledProcess } from '@/engine/model/compile-process';
import type { SourceFile } from '@/engine/model/files/read-files';
import { withRequired } from '@/engine/model/select-decisions';
import { query } from '@/lib/db/query';
import type { DeployedVersion } from './schemas';

interface Content {
  id: string;
  name: string;
  json: string;
  hash: string;
}

export type Planned<More = unknown> = DeployedVersion & Content & More;

export interface Plan {
  processes: Planned<{ process: CompiledProcess }>[];
  decisions: Planned[];
}

const LATEST_PROCESSES = `
  SELECT DISTINCT ON (process_id) process_id AS id, version, content_hash AS hash
  FROM definitions WHERE process_id = ANY($1) ORDER BY process_id, version DESC`;

const LATEST_DECISIONS = `
  SELECT DISTINCT ON (decision_id) decision_id AS id, version, content_hash AS hash
  FROM deployed_decisions WHERE decision_id = ANY($1) ORDER BY decision_id, version DESC`;

const sha256 = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex');

async function number<Item extends Content>(items: Item[], sql: string): Promise<Planned<Item>[]> {
  const rows = await query<{ id: string; version: number; hash: string }>(sql, [
    items.map(({ id }) => id),
  ]);
  const latest = new Map(rows.map((row) => [row.id, row]));
  return items.map((item) => {
    const { version = 0, hash } = latest.get(item.id) ?? {};
    const changed = hash !== item.hash;
    return { ...item, changed, version: changed ? version + 1 : version };
  });
}

/** A process and those that it calls from its own deployment, which are part of its version. */
function withBound(process: CompiledProcess, all: CompiledProcess[]): CompiledProcess[] {
  const found = new Set([process]);
  for (const { definition } of found) {
    for (const node of Object.values(definition.nodes)) {
      if (node.kind !== 'callActivity' || node.binding.to !== 'deployment') continue;
      const target = node.processId;
      all
        .filter((one) => target.language !== 'literal' || target.value === one.definition.processId)
        .forEach((one) => found.add(one));
    }
  }
  return [...found];
}

/** Gives each process and decision its version: the latest, if that has the same content. */
export async function planVersions(
  compiled: CompiledDeployment,
  files: SourceFile[],
): Promise<Plan> {
  const fileHashes = new Map(files.map(({ name, bytes }) => [name, sha256(bytes)]));
  // The JSON holds its forms and decisions; the file holds its diagram.
  const contents = new Map(
    compiled.processes.map((one) => [
      one,
      sha256(JSON.stringify(one.definition) + fileHashes.get(one.file)),
    ]),
  );
  const processes = compiled.processes.map((process) => {
    const { processId: id, name } = process.definition;
    const json = JSON.stringify(process.definition);
    const hash = sha256(
      withBound(process, compiled.processes)
        .map((one) => contents.get(one))
        .sort()
        .join(),
    );
    return { id, name, json, hash, process };
  });
  const decisions = compiled.decisions.map(({ id, name }) => {
    const json = JSON.stringify(withRequired([id], compiled.decisions));
    return { id, name, json, hash: sha256(json) };
  });
  return {
    processes: await number(processes, LATEST_PROCESSES),
    decisions: await number(decisions, LATEST_DECISIONS),
  };
}
