import { dialogOnDemand } from '@/components/ui/on-demand';

export const ReassignDialog = dialogOnDemand(
  async () => (await import('./reassign-dialog')).ReassignDialog,
);
export const SnoozeDialog = dialogOnDemand(
  async () => (await import('./snooze-dialog')).SnoozeDialog,
);
export const EditDialog = dialogOnDemand(async () => (await import('./edit-dialog')).EditDialog);
export const RouteDialog = dialogOnDemand(async () => (await import('./route-dialog')).RouteDialog);
export const CancelDialog = dialogOnDemand(
  async () => (await import('./cancel-dialog')).CancelDialog,
);
export const WhyDialog = dialogOnDemand(async () => (await import('./why-dialog')).WhyDialog);
export const ConsultDialog = dialogOnDemand(
  async () => (await import('./consult-dialog')).ConsultDialog,
);
export const SendBackDialog = dialogOnDemand(
  async () => (await import('./send-back-dialog')).SendBackDialog,
);
