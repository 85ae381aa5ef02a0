import { onTestFinished, vi } from 'vitest';
import { clock } from '@/lib/clock';
import { forgetSettings } from '@/lib/settings/settings';

/** Sets environment variables until the test ends. */
export function useSettings(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  forgetSettings();
  onTestFinished(() => {
    vi.unstubAllEnvs();
    forgetSettings();
  });
}

/** Stops the clock until the test ends, and gives a way to move it on. */
export function useClock() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  return (ms: number) => vi.setSystemTime(clock.ms() + ms);
}
