import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { apiUrl, type Query } from '@/components/client/api/client';
import { buttonClass } from '@/components/ui/button';

export function ExportLink({ path, query }: { path: string; query: Query }): ReactNode {
  return (
    <a href={apiUrl(path, query)} download className={buttonClass()}>
      <Download />
      Export CSV
    </a>
  );
}
