import { localAddress, settings } from './settings';

/** The origins that pages of this server have: PUBLIC_URL, and on its default `localhost` too. */
export function ownOrigins(): string[] {
  const { PUBLIC_URL, HOST, PORT } = settings();
  const addresses = [PUBLIC_URL];
  if (PUBLIC_URL === localAddress({ HOST, PORT })) addresses.push(`http://localhost:${PORT}`);
  return addresses.map((address) => new URL(address).origin);
}
