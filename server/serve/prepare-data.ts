import { prepareAuth } from '@/lib/people/sign-in/prepare-auth';
import { migrate } from '@/lib/platform/db/migrate';
import { loadDemo } from '@/lib/installation/demo/load-demo';
import { recompileDeployments } from '@/lib/processes/deployments/recompile';
import { listUpgradeNotices } from '@/lib/processes/deployments/upgrade-notices';
import { logger } from '@/lib/platform/logging/logger';

async function upgradeNotes(): Promise<string[]> {
  const { items } = await listUpgradeNotices();
  if (items.length === 0) return [];
  const heading = 'The upgrade changed these. An admin dismisses them on the Processes screen.';
  return ['', heading, ...items.map(({ message }) => `- ${message}`), ''];
}

/** Makes the open database ready to serve from, and answers with what to tell the operator. */
export async function prepareData(): Promise<string[]> {
  const migrations = await migrate();
  if (migrations.length > 0) logger.info({ applied: migrations.length }, 'database migrated');
  const recompiled = await recompileDeployments();
  if (recompiled > 0) logger.info({ deployments: recompiled }, 'models compiled again');
  return [...(await upgradeNotes()), ...(await loadDemo()), ...(await prepareAuth())];
}
