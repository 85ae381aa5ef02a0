import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { ApiReference } from '@/components/console/settings/api-reference/api-reference';

export const metadata: Metadata = { title: 'API reference' };

export default function ApiReferencePage(): ReactNode {
  return <ApiReference />;
}
