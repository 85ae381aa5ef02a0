import { compact } from 'es-toolkit';
import { clock } from '@/lib/platform/basics/clock';
import type { Parameters } from '@/lib/platform/db/parameters';
import { withCalled } from './instances';
import type { JobFilters } from '@/lib/processes/jobs/schemas';

/** SQL conditions on `jobs j`. */
export function jobConditions(filters: JobFilters, parameters: Parameters): string[] {
  const { type, instanceId, elementId } = filters;
  return compact([
    type && `j.type = ${parameters.add(type, 'text')}`,
    elementId && `j.element_id = ${parameters.add(elementId, 'text')}`,
    instanceId && `j.instance_id = ANY (ARRAY ${withCalled(parameters.add(instanceId, 'bigint'))})`,
  ]);
}

/** The jobs that can be leased now, longest waiting first. */
export function selectAvailable(filters: JobFilters, parameters: Parameters): string {
  const isFree = `j.available_at <= ${parameters.add(clock.now(), 'timestamptz')}`;
  const where = [isFree, ...jobConditions(filters, parameters)].join(' AND ');
  return `SELECT j.id FROM jobs j WHERE ${where} ORDER BY j.available_at, j.id`;
}
