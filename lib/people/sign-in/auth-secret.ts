import { settings } from '@/lib/platform/settings/settings';
import { singleton } from '@/lib/platform/basics/singleton';
import { storedSecret } from './stored-secret';

const cache = singleton('authSecret', (): { secret?: string } => ({}));

/** What session cookies are encrypted with. */
export async function authSecret(): Promise<string> {
  return settings().AUTH_SECRET ?? (cache.secret ??= await storedSecret('auth-secret'));
}
