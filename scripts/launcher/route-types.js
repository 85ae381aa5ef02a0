// Lists the API's routes for the compiler, which cannot read a folder. Run it after adding one.
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '../..');
const entries = fs
  .readdirSync(path.join(root, 'app/api/v1'), { recursive: true, encoding: 'utf8' })
  .filter((file) => path.basename(file) === 'route.ts' && !file.includes('[...'))
  .map((file) => path.dirname(file).replaceAll(path.sep, '/'))
  .sort()
  .map((folder) => {
    const pattern = folder.replaceAll(/\[\w+]/g, '*');
    return `  '/${pattern}': typeof import('./app/api/v1/${folder}/route');\n`;
  });

fs.writeFileSync(
  path.join(root, 'api-routes.d.ts'),
  `// Written by \`npm run route-types\`.\ninterface ApiRoutes {\n${entries.join('')}}\n`,
);
