import { query } from './query';

/** A small value that Baton keeps for itself, such as the working calendar. */
export async function readStored<Value>(name: string): Promise<Value | null> {
  const [row] = await query<{ value: Value }>('SELECT value FROM stored_settings WHERE name = $1', [
    name,
  ]);
  return row?.value ?? null;
}

export async function writeStored(name: string, value: object): Promise<void> {
  await query(
    'INSERT INTO stored_settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2',
    [name, JSON.stringify(value)],
  );
}
