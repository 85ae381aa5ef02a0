export interface CommandInfo {
  label: string;
  group: 'Task' | 'List' | 'General';
  /** One key, or `mod+` one key, where `mod` is ⌘ on a Mac and Ctrl elsewhere. */
  key?: string;
}

const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9] as const;

export const OUTCOME_COMMANDS = DIGITS.map((digit) => `outcome${digit}` as const);

const OUTCOMES = Object.fromEntries(
  OUTCOME_COMMANDS.map((id) => [id, { label: 'Choose an outcome', group: 'Task', key: id.at(-1) }]),
) as Record<(typeof OUTCOME_COMMANDS)[number], CommandInfo>;

/** Everything that the keyboard, the palette and the help sheet know about. */
export const COMMANDS = {
  // First, because the palette runs its first entry on a bare Enter.
  fill: { label: 'Fill in the form', group: 'Task', key: 'f' },
  claim: { label: 'Claim', group: 'Task', key: 'c' },
  release: { label: 'Release', group: 'Task', key: 'r' },
  complete: { label: 'Complete', group: 'Task', key: 'mod+enter' },
  ...OUTCOMES,
  snooze: { label: 'Snooze…', group: 'Task', key: 's' },
  wake: { label: 'End the snooze', group: 'Task' },
  reassign: { label: 'Hand over or reassign…', group: 'Task', key: 'h' },
  consult: { label: 'Ask a colleague…', group: 'Task', key: 'q' },
  sendBack: { label: 'Send back…', group: 'Task', key: 'b' },
  openCase: { label: 'Open the case', group: 'Task', key: 'o' },
  edit: { label: 'Edit…', group: 'Task', key: 'e' },
  route: { label: 'Move to a queue or role…', group: 'Task', key: 'm' },
  lock: { label: 'Lock', group: 'Task' },
  unlock: { label: 'Unlock', group: 'Task' },
  reopen: { label: 'Reopen', group: 'Task' },
  why: { label: 'Who can do this task?', group: 'Task' },
  copyLink: { label: 'Copy link', group: 'Task' },
  cancel: { label: 'Cancel task…', group: 'Task' },

  down: { label: 'Move down the list', group: 'List', key: 'j' },
  up: { label: 'Move up the list', group: 'List', key: 'k' },
  next: { label: 'Claim the next task', group: 'List', key: 'n' },
  search: { label: 'Search this list', group: 'List', key: '/' },
  select: { label: 'Select or deselect', group: 'List', key: 'x' },
  selectAll: { label: 'Select all', group: 'List', key: 'a' },
  deselect: { label: 'Clear the selection', group: 'List', key: 'escape' },

  newTask: { label: 'New task…', group: 'General', key: 't' },
  startProcess: { label: 'Start a process…', group: 'General', key: 'p' },
  palette: { label: 'Command palette', group: 'General', key: 'mod+k' },
  help: { label: 'Keyboard shortcuts', group: 'General', key: '?' },
} as const satisfies Record<string, CommandInfo>;

export type CommandId = keyof typeof COMMANDS;

const KEY_NAMES: Record<string, string> = { enter: '↵', escape: 'Esc' };

/** A command's key as it is printed on this keyboard. */
export function keyLabel(id: CommandId): string | undefined {
  const { key }: CommandInfo = COMMANDS[id];
  const modifier = navigator.userAgent.includes('Macintosh') ? '⌘' : 'Ctrl';
  return key
    ?.split('+')
    .map((part) => (part === 'mod' ? modifier : (KEY_NAMES[part] ?? part.toUpperCase())))
    .join(' ');
}
