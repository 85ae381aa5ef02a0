// The words of the audit screen. The server has them too, so that a search finds what is shown.
import { lowerCase, upperFirst } from 'es-toolkit';

const ACTION_WORDS = new Map([
  ['task.announced', 'Task created'],
  ['task.taken', 'Task opened'],
  ['task.refused', 'Completion refused'],
  ['task.read', 'Task data read'],
  ['instance.read', 'Variables read'],
  ['instance.variables_set', 'Variables changed'],
  ['user.created', 'Account created'],
  ['user.updated', 'Account changed'],
  ['user.erased', 'Person erased'],
  ['user.signed_in', 'Signed in'],
  ['user.sign_in_failed', 'Sign-in failed'],
  ['user.signed_out', 'Signed out'],
]);

export const describeAction = (action: string): string =>
  ACTION_WORDS.get(action) ?? upperFirst(lowerCase(action.replace(/^distributor/, 'integration')));

export const AUDIT_KINDS = { 'sign-ins': 'Sign-ins and sign-outs', rights: 'Changes of rights' };

/** The keys of a detail that hold somebody's id. */
export const PERSON_KEYS = ['from', 'to', 'holder', 'substitute', 'successor'];
