import { fileURLToPath } from 'node:url';

const NO_FEELIN = './components/kit/forms/viewer/no-feelin.ts';

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  turbopack: {
    // Otherwise Next takes any folder above with a lock file for the project's root.
    root: fileURLToPath(new URL('.', import.meta.url)),
    resolveAlias: { '@bpmn-io/feelin': NO_FEELIN, feelers: NO_FEELIN },
  },
  images: { unoptimized: true },
  serverExternalPackages: ['@electric-sql/pglite'],
  // `npm test` checks types; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
};
