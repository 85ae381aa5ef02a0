/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  serverExternalPackages: ['@electric-sql/pglite'],
  // `npm test` checks types; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
};
