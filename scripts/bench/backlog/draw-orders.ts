import { GROUPS, memberSql, OUTSIDER_GROUP, PEOPLE, QUEUES, RARE_GROUPS } from './company';

export const PROCESSES = 20;
const DAYS = 90;
const RARE_ORDERS = 420;

const NAMES =
  `Alder Birch Cedar Dogwood Elder Fir Ginkgo Hazel Ironwood Juniper Kapok Larch Maple Nutmeg
  Olive Poplar Quince Rowan Spruce Teak Umbra Viburnum Walnut Yew Zelkova Acacia Baobab Cypress Damson Ebony
  Feijoa Guava Hickory Ilex Jarrah Kauri Linden Myrtle Neem Osier`.split(/\s+/);
const TRADES =
  `Bakery Logistics Foundry Textiles Optics Dairy Freight Pottery Brewing Joinery Printing Motors
  Farms Marine Aviation Plastics Software Catering Mining Glazing Roofing Clinics Studios Packaging Cycles`.split(
    /\s+/,
  );

/** A whole number below `limit`, which depends only on the order's number and on `seed`. */
const draw = (seed: number, limit: number): string =>
  `((hashint8extended(n, ${seed}) & 2147483647) % ${limit})`;

const oneOf = (seed: number, words: string[]): string =>
  `('{${words}}'::text[])[1 + ${draw(seed, words.length)}]`;

/** Of every seven orders three are finished, two are at each step, and so twice as many tasks are closed as open. */
export const ordersFor = (openTasks: number): number => (openTasks * 7) / 4;

/**
 * Makes the table `orders`, from which every other row follows. A fifth of them crowd queue 0, where
 * the outsider may take 3%: 70% are for other groups, and 27% exclude the outsider. The rest go to
 * groups in proportion to their size.
 */
export function drawOrdersSql(openTasks: number, now: Date): string {
  const count = ordersFor(openTasks);
  const rareEvery = 7 * Math.floor(count / RARE_ORDERS / 7) + 1;
  return `
    CREATE UNLOGGED TABLE orders AS
    SELECT n, steps_done, 'orders-' || process AS process_id, 'Orders ' || process AS process_name,
      'PO-' || 1000000 + n AS business_key, 'team-' || team AS team, 'desk-' || team % ${QUEUES} AS desk,
      process % 2 = 1 AS is_queued, ${draw(1, 10)} = 0 AS is_held, (10 * ${draw(2, 10)})::int4 AS urgency,
      ${oneOf(3, NAMES)} || ' ' || ${oneOf(4, TRADES)} AS customer,
      CASE WHEN bars_outsider AND steps_done = 0 THEN 'outsider' ELSE 'buyer-' || ${draw(5, PEOPLE)} END AS requester,
      CASE WHEN bars_outsider THEN CASE steps_done WHEN 0 THEN member ELSE 'outsider' END ELSE member END AS checker,
      ${memberSql('team', `(${draw(6, 1e6)} + 1)`)} AS approver,
      started_at, started_at + pace AS checked_at, started_at + 2 * pace AS approved_at, pace,
      date_trunc('minute', started_at + ${draw(7, 120 * 1440)} * interval '1 minute') AS due_at
    FROM (
      SELECT *, ${memberSql('team', draw(6, 1e6))} AS member,
        date_trunc('second', least(('${now.toISOString()}' - started_at) / 3, (1 + ${draw(8, 2880)}) * interval '1 minute')) AS pace
      FROM (
        SELECT n, (ARRAY[2, 0, 1, 2, 0, 1, 2])[1 + n % 7] AS steps_done,
          CASE WHEN n % ${rareEvery} = 0 THEN ${RARE_GROUPS[0]} + n / ${rareEvery} % 2
            WHEN lot < 60 THEN ${OUTSIDER_GROUP}
            WHEN lot < 200 THEN ${QUEUES} * (2 + ${draw(9, 8)})
            ELSE floor(${GROUPS - 1}::float8 ^ (${draw(9, 1e6)} / 1e6::float8))::int4 END AS team,
          CASE WHEN lot < 200 THEN 1 + 2 * ${draw(10, PROCESSES / 2)} ELSE ${draw(10, PROCESSES)} END AS process,
          lot < 54 AS bars_outsider,
          date_trunc('second', '${now.toISOString()}'::timestamptz - (1 - n / ${count}::float8) * interval '${DAYS} days') AS started_at
        FROM generate_series(1, ${count}::int8) n, LATERAL (SELECT ${draw(11, 1000)} AS lot) lots OFFSET 0
      ) drawn OFFSET 0
    ) paced`;
}
