import { createHash } from 'node:crypto';
import { cache } from 'react';
import type { Actor } from '@/engine/base/actor';
import { changeDirectory } from '@/lib/people/store/change-directory';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { readStored, writeStored } from '@/lib/platform/db/stored-settings';
import type { Company } from './schemas';

/** What every page needs. The logo is stored apart, and its address changes with it. */
export interface Brand {
  name: string | null;
  logoUrl: string | null;
}

const NO_BRAND: Brand = { name: null, logoUrl: null };

export const readBrand = async (): Promise<Brand> => (await readStored<Brand>('brand')) ?? NO_BRAND;

/** Without the database a page must still load, to say what is wrong. */
export const pageBrand = cache((): Promise<Brand> => readBrand().catch(() => NO_BRAND));

export async function readCompany(): Promise<Company> {
  const [{ name }, stored] = await Promise.all([
    readBrand(),
    readStored<Pick<Company, 'logo'>>('logo'),
  ]);
  return { name, logo: stored?.logo ?? null };
}

/** What is left out stays as it is. */
export function saveCompany(admin: Actor, changes: Partial<Company>): Promise<Company> {
  return changeDirectory(async () => {
    const { name, logo } = { ...(await readCompany()), ...changes };
    const logoUrl = logo && `/logo?${createHash('sha256').update(logo).digest('hex').slice(0, 12)}`;
    await writeStored('brand', { name, logoUrl });
    await writeStored('logo', { logo });
    await recordAudit(admin, 'company.saved', 'company', { name, hasLogo: logo !== null });
    return { name, logo };
  });
}
