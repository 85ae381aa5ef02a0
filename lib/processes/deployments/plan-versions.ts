import { createHash } from 'node:crypto';
import { uniq } from 'es-toolkit';
import type { CompiledProcess } from '@/engine/model/compile/compile-process';
import type { Report } from '@/engine/model/diagnostic';
import type { SourceFile } from '@/engine/model/files/read-files';
import { query } from '@/lib/platform/db/query';
import { LATEST_DECISIONS } from '@/lib/processes/store/decisions';
import { LATEST_PROCESSES } from '@/lib/processes/store/definitions';
import { decisionIdsOf, type Compiled } from './compile-files';
import { planForms, type PlannedForm } from './plan-forms';
import type { DeployedVersion } from './schemas';

interface Content {
  id: string;
  name: string;
  hash: string;
}

export type Planned<More = unknown> = DeployedVersion & Content & More;

export interface Plan extends Report, Pick<Compiled, 'borrowed'> {
  processes: Planned<{ process: CompiledProcess }>[];
  decisions: Planned<{ file: string; versionTag: string | null }>[];
  forms: PlannedForm[];
}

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

/** Gives each process, decision and form its version: the latest, if that has the same content. */
export async function planVersions(compiled: Compiled, files: SourceFile[]): Promise<Plan> {
  const fileHashes = new Map(files.map(({ name, bytes }) => [name, sha256(bytes)]));
  const hashOf = (file: string): string => fileHashes.get(file) ?? '';
  // A decision may draw on anything in its file.
  const decisions = compiled.decisionFiles.flatMap(({ name: file, decisions, versionTags }) =>
    decisions.map(({ id, name }) => ({
      id,
      name,
      file,
      hash: hashOf(file),
      versionTag: versionTags.get(id) ?? null,
    })),
  );
  const decisionHashes = new Map([
    ...compiled.decisionHashes,
    ...decisions.map(({ id, hash }) => [id, hash] as const),
  ]);
  // The JSON holds its forms; the file holds its diagram.
  const contentOf = ({ definition, file }: CompiledProcess): string => {
    const used = decisionIdsOf(definition).flatMap((id) =>
      id === null ? decisions.map(({ hash }) => hash) : (decisionHashes.get(id) ?? []),
    );
    return sha256(JSON.stringify([definition, hashOf(file), uniq(used).sort()]));
  };
  const contents = new Map(compiled.processes.map((one) => [one, contentOf(one)]));
  const processes = compiled.processes.map((process) => {
    const { processId: id, name } = process.definition;
    const bound = withBound(process, compiled.processes).map((one) => contents.get(one));
    return { id, name, hash: sha256(bound.sort().join()), process };
  });
  const report = { errors: [...compiled.errors], warnings: [...compiled.warnings] };
  return {
    forms: await planForms(compiled.forms, hashOf, report),
    processes: await number(processes, LATEST_PROCESSES),
    decisions: await number(decisions, LATEST_DECISIONS),
    borrowed: compiled.borrowed,
    ...report,
  };
}
