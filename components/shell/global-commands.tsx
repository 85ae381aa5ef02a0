import { useState, type ReactNode } from 'react';
import { dialogOnDemand } from '@/components/ui/on-demand';
import { useCommands } from '@/components/kit/commands/registry';
import { useShortcuts } from '@/components/kit/commands/use-shortcuts';

const DIALOGS = {
  newTask: dialogOnDemand(
    async () => (await import('@/components/task/dialogs/new-task-dialog')).NewTaskDialog,
  ),
  startProcess: dialogOnDemand(
    async () => (await import('@/components/inbox/lists/start-dialog')).StartDialog,
  ),
  palette: dialogOnDemand(async () => (await import('./palette')).Palette),
  help: dialogOnDemand(async () => (await import('./help-sheet')).HelpSheet),
};

/** The keyboard, and the commands that work on every page. */
export function GlobalCommands(): ReactNode {
  const [shown, show] = useState<keyof typeof DIALOGS | null>(null);
  useShortcuts();
  useCommands({
    newTask: () => show('newTask'),
    startProcess: () => show('startProcess'),
    palette: () => show('palette'),
    help: () => show('help'),
  });
  const Dialog = shown && DIALOGS[shown];
  return Dialog && <Dialog onClose={() => show(null)} />;
}
