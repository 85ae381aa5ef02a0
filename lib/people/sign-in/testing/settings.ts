import { onTestFinished, vi } from 'vitest';
import { forgetSettings } from '@/lib/platform/settings/settings';

/** Sets environment variables until the test ends. */
export function useSettings(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  forgetSettings();
  onTestFinished(() => {
    vi.unstubAllEnvs();
    forgetSettings();
  });
}
