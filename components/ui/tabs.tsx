'use client';

import * as Radix from 'radix-ui/tabs';
import type { ReactNode } from 'react';

interface TabsProps extends Omit<Radix.TabsProps, 'children'> {
  label: string;
  /** Only the chosen tab's content is mounted. */
  tabs: { value: string; label: ReactNode; content: ReactNode }[];
}

export function Tabs({ label, tabs, ...root }: TabsProps): ReactNode {
  return (
    <Radix.Root defaultValue={tabs[0]?.value} {...root}>
      <Radix.List
        aria-label={label}
        className="flex gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]"
      >
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.value}
            value={tab.value}
            className="flex h-9 shrink-0 items-center justify-center gap-1.5 rounded-t-md border-b-2 border-transparent px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:text-ink touch:h-11 touch:min-w-11"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.value} value={tab.value} className="mt-4">
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
