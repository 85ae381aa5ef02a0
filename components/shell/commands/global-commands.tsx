import { useState, type ReactNode } from 'react';
import { dialogOnDemand } from '../../ui/on-demand';
import { useCommands } from './registry';
import { useShortcuts } from './use-shortcuts';

const DIALOGS = {
  newTask: dialogOnDemand(async () => (await import('../../task/new-task-dialog')).NewTaskDialog),
  startProcess: dialogOnDemand(async () => (await import('../../inbox/start-dialog')).StartDialog),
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
