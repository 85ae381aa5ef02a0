import { fileURLToPath } from 'node:url';

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // Otherwise Next takes any folder above with a lock file for the project's root.
  turbopack: { root: fileURLToPath(new URL('.', import.meta.url)) },
  images: { unoptimized: true },
  serverExternalPackages: ['@electric-sql/pglite'],
  // `npm test` checks types; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
};
