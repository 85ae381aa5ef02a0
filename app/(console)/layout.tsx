import type { ReactNode } from 'react';
import { AppFrame } from '@/components/shell/app-frame';

export default function ConsoleLayout({ children }: { children: ReactNode }): ReactNode {
  return <AppFrame>{children}</AppFrame>;
}
