import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { httpApi } from '../testing/http-api';
import { scratchFolder, serverForTest } from './testing/resources';

const npm = (cwd: string, ...args: string[]) => promisify(execFile)('npm', args, { cwd });

test(
  'installed from `npm pack` or from git, `npx baton start` serves the demo',
  { timeout: 1_800_000 },
  async () => {
    const base = scratchFolder();
    const packed = await npm('.', 'pack', '--silent', `--pack-destination=${base}`);
    // The git URL gives the last commit, not the working tree.
    const sources = [path.join(base, packed.stdout.trim()), `git+file://${process.cwd()}`];

    for (const [index, source] of sources.entries()) {
      const project = path.join(base, `project-${index}`);
      fs.mkdirSync(project);
      fs.writeFileSync(path.join(project, 'package.json'), '{}');
      await npm(project, 'install', '--ignore-scripts', '--prefer-offline', '--no-audit', source);

      const variables = {
        XDG_CACHE_HOME: path.join(base, 'cache'),
        DEMO: undefined,
        DATA_DIR: '.baton',
      };
      const server = await serverForTest(variables, {
        command: ['npx', '--no', 'baton', 'start'],
        cwd: project,
      });
      const page = await (await fetch(`${server.url}/sign-in`)).text();
      const script = await fetch(server.url + page.match(/<script src="([^"]+)"/)![1]);
      expect(script.status).toBe(200);
      const { items } = await httpApi(server.url, server.adminToken).get(
        '/tasks?view=all&status=open',
      );
      expect(items.length).toBeGreaterThan(0);
      expect(fs.existsSync(path.join(project, '.baton/database'))).toBe(true);
      await server.stop();
    }
  },
);
