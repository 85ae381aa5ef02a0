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
  experimental: {
    // Filling the cache slows a build, and most folders are built only once. The launcher knows.
    turbopackFileSystemCacheForBuild: process.env.BATON_BUILT_BEFORE === 'true',
    // Nothing reads the built server's source maps, which are twice its size.
    turbopackSourceMaps: process.env.NODE_ENV !== 'production',
  },
  images: { unoptimized: true },
  serverExternalPackages: ['@electric-sql/pglite'],
  // `npm test` checks types; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
};
