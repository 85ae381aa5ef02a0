import { dialogOnDemand } from '@/components/ui/on-demand';

export const RetryDialog = dialogOnDemand(async () => (await import('./retry-dialog')).RetryDialog);
export const MessageDialog = dialogOnDemand(
  async () => (await import('./message-dialog')).MessageDialog,
);
export const CompleteJobDialog = dialogOnDemand(
  async () => (await import('./job-dialogs')).CompleteJobDialog,
);
export const FailJobDialog = dialogOnDemand(
  async () => (await import('./job-dialogs')).FailJobDialog,
);
