import type { Actor } from '@/engine/base/actor';
import { recordAudit } from '@/lib/platform/audit/record-audit';
import { clock } from '@/lib/platform/basics/clock';
import { Parameters } from '@/lib/platform/db/parameters';
import { query } from '@/lib/platform/db/query';
import { transaction } from '@/lib/platform/db/transaction';
import type { Page } from '@/lib/platform/requests/paging';
import { Problem } from '@/lib/platform/requests/problem';
import { pageById } from '@/lib/processes/store/page-by-id';
import type { KeptMessage, KeptMessageDetail, KeptMessagesQuery } from './schemas';

const COLUMNS = `id, name, nullif(correlation_key, '') AS "correlationKey", message_id AS "messageId",
  instance_id AS "instanceId", sent_by AS "sentBy", sender_id AS "thrownBy", reached,
  sent_at AS "sentAt", expires_at AS "expiresAt"`;

const isKeptAt = (now: string): string => `variables IS NOT NULL AND expires_at > ${now}`;

const notKept = (id: string): Problem =>
  new Problem('not_found', `Message ${id} is not kept. It may have been taken, or have expired.`);

/** Newest first. */
export function listKeptMessages({ q, ...page }: KeptMessagesQuery): Promise<Page<KeptMessage>> {
  const parameters = new Parameters();
  const conditions = [
    isKeptAt(parameters.add(clock.iso(), 'timestamptz')),
    !!q && `strpos(lower(name || ' ' || correlation_key), lower(${parameters.add(q, 'text')})) > 0`,
  ];
  const select = `SELECT ${COLUMNS} FROM kept_messages`;
  return pageById({ select, idColumn: 'id', conditions, parameters }, page);
}

/** Reading its variables is logged, as reading an instance's is. */
export async function readKeptMessage(actor: Actor, id: string): Promise<KeptMessageDetail> {
  const [message] = await query<KeptMessageDetail>(
    `SELECT ${COLUMNS}, variables FROM kept_messages WHERE id = $1 AND ${isKeptAt('$2')}`,
    [id, clock.now()],
  );
  if (!message) throw notKept(id);
  await recordAudit(actor, 'message.variables_read', `message:${id}`, { name: message.name });
  return message;
}

export function discardMessage(actor: Actor, id: string): Promise<void> {
  return transaction(async () => {
    const [message] = await query<{ name: string }>(
      `DELETE FROM kept_messages WHERE id = $1 AND ${isKeptAt('$2')} RETURNING name`,
      [id, clock.now()],
    );
    if (!message) throw notKept(id);
    await recordAudit(actor, 'message.discarded', `message:${id}`, message);
  });
}
