// Why Baton did something is stored as a code with parameters, and put into words only here.
import { ownValue, type JsonObject } from '../base/json';

/** The API gives these moves by their code. Their words go inside a sentence. */
const MOVES = {
  absence: 'its holder is away',
  absence_ended: 'its holder is back',
  offboarding: 'its holder has left',
  untouched: 'it was left untouched for too long',
  deadline: 'it was not done in time',
};

/** Why a process withdrew a task. */
const WITHDRAWALS = {
  process_moved_on: () => 'The process moved on.',
  timer_ran_out: () => 'A timer ran out.',
  message_arrived: ({ name }) => `The message "${name}" arrived.`,
  signal_arrived: ({ name }) => `The signal "${name}" arrived.`,
  question_lapsed: () => 'The task that it was asked about has closed.',
  case_withdrawn: ({ reason }) => `Its starter withdrew the case${reason ? `: ${reason}` : '.'}`,
  sent_back: () => 'The case was sent back to an earlier step.',
  token_moved: ({ reason }) => `The case was moved to another step${reason ? `: ${reason}` : '.'}`,
  created_afresh: ({ reason }) => `The step was created afresh${reason ? `: ${reason}` : '.'}`,
  migrated: ({ reason }) => `The case went to another version${reason ? `: ${reason}` : '.'}`,
  instance_cancelled: ({ reason }) => `The instance was cancelled${reason ? `: ${reason}` : '.'}`,
} satisfies Record<string, (parameters: JsonObject) => string>;

/** A cause as a fact's `detail` holds it. */
export type Cause = {
  cause: keyof typeof MOVES | keyof typeof WITHDRAWALS;
  causeParameters?: JsonObject;
};

/** For the `cause` of an answer, which is in words already unless it is a move's. */
export const describeCause = (cause: string): string => ownValue(MOVES, cause) ?? cause;

/** The codes whose words, their parameters aside, pass a test. */
export const causesWith = (test: (words: string) => boolean): string[] => [
  ...Object.entries(MOVES).flatMap(([code, words]) => (test(words) ? code : [])),
  ...Object.entries(WITHDRAWALS).flatMap(([code, words]) =>
    test(words({ name: '' })) ? code : [],
  ),
];

/** A stored `detail` as the API gives it, with `names` by id. Older facts hold sentences, which pass as they are. */
export function withWords(detail: JsonObject, names: JsonObject = {}): JsonObject {
  const { cause, causeParameters = {} } = detail as Partial<Cause>;
  if (cause === undefined) return detail;
  const words = ownValue(WITHDRAWALS, cause);
  if (words) return { ...detail, cause: words(causeParameters), causeCode: cause };
  if (!Object.hasOwn(MOVES, cause)) return detail;
  const { owner, approver } = causeParameters;
  const nameOf = (id: unknown): unknown => ownValue(names, String(id)) ?? id;
  const grant: JsonObject = approver
    ? { reason: `Cover for ${nameOf(owner)}, approved by ${nameOf(approver)}` }
    : {};
  return { ...detail, ...grant, causeCode: cause };
}
