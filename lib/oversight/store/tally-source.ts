import { queryOnce } from '@/lib/platform/db/query';
import { COMPLETION_COLUMNS, WITH_UNFOLDED_COMPLETIONS } from './fold-sql';
import { mergeHistograms, percentile, type Histogram } from './histogram';
import { MOST_FIRST, type Measured, type Source, type Spread } from './report-source';

const IN_PERIOD = 'work = ANY ($5) AND dimension = $1 AND day >= $2 AND day < $3';

const MOST_OF_ANY_FIRST = `HAVING sum(completed) > 0 ${MOST_FIRST}`;

const RANK = `${WITH_UNFOLDED_COMPLETIONS}
  SELECT key, element FROM (SELECT ${COMPLETION_COLUMNS} FROM completion_tallies UNION ALL TABLE unfolded) c
  WHERE ${IN_PERIOD} AND ($4::text IS NULL OR key = $4) GROUP BY 1, 2 ${MOST_OF_ANY_FIRST}`;

// Naming each day lets the index go straight to a subject's rows, among thousands of people's.
const MEASURE = `${WITH_UNFOLDED_COMPLETIONS}
  SELECT key, element, sum(completed)::int4 AS completed, sum(on_time)::int4 AS "onTime", sum(late)::int4 AS late,
    json_agg(waiting) AS waiting, json_agg(handling) AS handling
  FROM (
    SELECT c.* FROM jsonb_to_recordset($4) AS s (key text, element text), LATERAL (
      SELECT ${COMPLETION_COLUMNS} FROM completion_tallies
      WHERE work = ANY ($5) AND dimension = $1 AND key = s.key AND element = s.element AND day = ANY (ARRAY(
        SELECT generate_series(min(day), max(day), '1 day') FROM completion_tallies WHERE ${IN_PERIOD}
      )) OFFSET 0
    ) c
    UNION ALL
    SELECT * FROM unfolded
    WHERE ${IN_PERIOD} AND (key, element) IN (SELECT * FROM jsonb_to_recordset($4) AS s (key text, element text))
  ) c GROUP BY 1, 2 ${MOST_OF_ANY_FIRST}`;

type Row = Omit<Measured, 'waiting' | 'handling'> & Record<'waiting' | 'handling', Histogram[]>;

function spreadOf(days: Histogram[]): Spread {
  const histogram = mergeHistograms(days);
  return { median: percentile(histogram, 0.5), p90: percentile(histogram, 0.9) };
}

/** From the daily tallies, so the cost does not grow with the number of tasks. */
export const tallySource: Source = {
  rank: ({ by, from, before, key, work }) => queryOnce(RANK, [by, from, before, key, work]),
  async measure({ by, from, before, work }, subjects) {
    const rows = await queryOnce<Row>(MEASURE, [by, from, before, JSON.stringify(subjects), work]);
    return rows.map((row) => ({
      ...row,
      waiting: spreadOf(row.waiting),
      handling: spreadOf(row.handling),
    }));
  },
};
