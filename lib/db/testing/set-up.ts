import { afterAll } from 'vitest';
import { logger } from '@/lib/operations/logger';
import { removeDatabase, resetDatabase } from './test-database';

logger.level = process.env.LOG_LEVEL ?? 'error';
await resetDatabase();
afterAll(removeDatabase);
