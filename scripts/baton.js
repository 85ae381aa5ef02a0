#!/usr/bin/env node
// Plain JavaScript with no dependencies, like launcher/: it runs before anything is installed.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { prepareCommand } from './launcher/prepare.js';
import { findWorkshop } from './launcher/workshop.js';

const root = findWorkshop();
process.env.BATON_ROOT = root;
await prepareCommand(root);
await import(pathToFileURL(path.join(root, 'dist', 'main.js')).href);
