import path from 'node:path';

/** A file that ships with Baton. The `baton` command may run far from where it is installed. */
export function packagePath(...segments: string[]): string {
  return path.join(
    /* turbopackIgnore: true */ process.env.BATON_ROOT ?? process.cwd(),
    ...segments,
  );
}
