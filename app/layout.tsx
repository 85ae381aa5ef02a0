import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import './globals.css';

export const metadata: Metadata = { title: { default: 'Baton', template: '%s · Baton' } };

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    // The theme is put on <html> before React starts.
    <html lang="en" suppressHydrationWarning>
      <body>
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
