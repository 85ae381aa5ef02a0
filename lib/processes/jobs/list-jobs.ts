import { Parameters } from '@/lib/platform/db/parameters';
import type { Page } from '@/lib/platform/requests/paging';
import { nameElements, type AtElement } from '@/lib/processes/store/name-elements';
import { pageById } from '@/lib/processes/store/page-by-id';
import { jobConditions, selectJobs } from '@/lib/processes/store/jobs';
import type { JobsQuery, ListedJob } from './schemas';

export async function listJobs(filters: JobsQuery): Promise<Page<ListedJob>> {
  const parameters = new Parameters();
  const select = selectJobs(parameters);
  const conditions = jobConditions(filters, parameters);
  const listing = { select, idColumn: 'j.id', conditions, parameters };
  const page = await pageById<Omit<ListedJob, 'elementName'> & AtElement>(listing, filters);
  return { ...page, items: await nameElements(page.items) };
}
