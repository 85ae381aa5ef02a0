import { sharePacket } from './pool';
import { prepared, query } from './query';
import { currentScope } from './scope';
import { afterCommit } from './transaction';

/**
 * A write that its transaction does not wait for: it goes out with the next statement or the COMMIT,
 * and its error becomes the transaction's. In a savepoint, or outside any, it is a plain `query`.
 */
export async function writeBehind<Row>(
  sql: string,
  values: unknown[],
  onCommitted?: (rows: Row[]) => void,
): Promise<void> {
  const scope = currentScope();
  let rows: Row[] = [];
  if (scope && !scope.failsAlone) {
    const { session } = scope;
    sharePacket(session.connection);
    // A callback, so that a value which the driver refuses is known of before any COMMIT is sent.
    session.connection.query(prepared(sql, values), (error, result) => {
      if (error) session.failure ??= error;
      else rows = result.rows;
    });
  } else {
    rows = await query(sql, values);
  }
  if (onCommitted) afterCommit(() => onCommitted(rows));
}
