import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { temporaryFolder } from '@/lib/platform/db/testing/create-database';
import { httpApi } from '@/scripts/testing/http-api';
import { scratchFolder, serverForTest } from './testing/resources';

const BROWSER_ONLY = /form-js|bpmn-js|@carbon|@ibm|radix|recharts|@tanstack/;

const npm = (cwd: string, ...args: string[]) => promisify(execFile)('npm', args, { cwd });

// The second package replaces the first, as an upgrade does. They hold the same files, unless there
// are uncommitted changes, so they are built once.
const [project, cache] = [temporaryFolder(), temporaryFolder()];
fs.writeFileSync(path.join(project, 'package.json'), '{}');
afterAll(() => [project, cache].forEach((folder) => fs.rmSync(folder, { recursive: true })));

const SOURCES = {
  async '`npm pack`'() {
    const folder = scratchFolder();
    const { stdout } = await npm('.', 'pack', '--silent', `--pack-destination=${folder}`);
    return path.join(folder, stdout.trim());
  },
  'a git URL': async () => `git+file://${process.cwd()}`,
};

test.each(Object.entries(SOURCES))(
  'installed from %s, `npx baton start` serves the demo',
  async (_, findSource) => {
    // Or the first package's demo would pass for the second's.
    fs.rmSync(path.join(project, '.baton'), { recursive: true, force: true });
    const source = await findSource();
    const flags = ['--ignore-scripts', '--prefer-offline', '--no-audit'];
    await npm(project, 'install', ...flags, source);

    // So a plain `npm install` has nothing to run either.
    const lock = JSON.parse(fs.readFileSync(path.join(project, 'package-lock.json'), 'utf8'));
    expect(lock.packages['node_modules/baton'].resolved).toContain(path.basename(source));
    const installed = Object.keys(lock.packages);
    expect(installed).toContain('node_modules/next');
    expect(installed.filter((place) => lock.packages[place].hasInstallScript)).toEqual([]);
    expect(installed.filter((place) => BROWSER_ONLY.test(place))).toEqual([]);

    const server = await serverForTest(
      {
        XDG_CACHE_HOME: cache,
        npm_config_prefer_offline: 'true',
        DEMO: undefined,
        DATA_DIR: undefined,
      },
      { command: ['npx', '--no', 'baton', 'start'], cwd: project },
    );
    expect(server.printed.stdout).toContain('Every demo account has the password');
    const page = await (await fetch(`${server.url}/sign-in`)).text();
    expect(page).toContain('priya');
    const script = await fetch(server.url + page.match(/<script src="([^"]+)"/)![1]);
    expect(script.status).toBe(200);
    const admin = httpApi(server.url, server.adminToken);
    expect((await admin.get('/tasks?view=all&status=open')).items).not.toEqual([]);
    expect(fs.existsSync(path.join(project, '.baton/database'))).toBe(true);
    expect((await server.stop()).stdout).toContain('"msg":"stopped"');
  },
);
