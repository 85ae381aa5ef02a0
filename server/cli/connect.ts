import { OperatorError } from '@/lib/platform/basics/operator-error';
import { localAddress, settings } from '@/lib/platform/settings/settings';
import { apiClient, type Api } from './io/api-client';

export interface ServerOptions {
  url?: string;
  token?: string;
}

export function connect({ url, token }: ServerOptions): Api {
  if (!token?.trim()) {
    throw new OperatorError(
      'Set BATON_TOKEN to an API token. You can make one on your account page.',
    );
  }
  const address = url?.trim() || localAddress(settings());
  if (!/^https?:\/\//i.test(address))
    throw new OperatorError(`The address ${address} must start with http:// or https://.`);
  return apiClient(address, token.trim());
}
