import { clock } from '@/lib/platform/basics/clock';
import { Parameters } from '@/lib/platform/db/parameters';
import type { Page } from '@/lib/platform/requests/paging';
import { nameElements, PLACE_COLUMNS, type AtElement } from '@/lib/processes/store/name-elements';
import { HEADER_TABLES } from '@/lib/processes/store/instances';
import { pageById } from '@/lib/processes/store/page-by-id';
import { jobConditions } from '@/lib/processes/store/jobs';
import type { JobsQuery, ListedJob } from './schemas';

export async function listJobs(filters: JobsQuery): Promise<Page<ListedJob>> {
  const parameters = new Parameters();
  const select = `SELECT j.id, j.type, ${PLACE_COLUMNS}, j.element_id AS "elementId", j.retries,
      CASE WHEN j.available_at <= ${parameters.add(clock.now(), 'timestamptz')} THEN 'available'
        WHEN j.lease_id IS NULL THEN 'backing_off' ELSE 'leased' END AS status,
      j.available_at AS "availableAt", j.last_failure AS "lastFailure", j.created_at AS "createdAt"
    FROM ${HEADER_TABLES} JOIN jobs j ON j.instance_id = i.id`;
  const conditions = jobConditions(filters, parameters);
  const listing = { select, idColumn: 'j.id', conditions, parameters };
  const page = await pageById<Omit<ListedJob, 'elementName'> & AtElement>(listing, filters);
  return { ...page, items: await nameElements(page.items) };
}
