import { prepareAuth } from '@/lib/auth/prepare-auth';
import { migrate } from '@/lib/db/migrate';
import { loadDemo } from '@/lib/demo/load-demo';
import { logger } from '@/lib/operations/logger';

/** Makes the open database ready to serve from, and answers with what to tell the operator. */
export async function prepareData(): Promise<string[]> {
  const migrations = await migrate();
  if (migrations.length > 0) logger.info({ applied: migrations.length }, 'database migrated');
  return [...(await loadDemo()), ...(await prepareAuth())];
}
