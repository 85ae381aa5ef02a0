'use client';

import { Check, type LucideIcon } from 'lucide-react';
import Link from 'next/link';
import * as Radix from 'radix-ui/dropdown-menu';
import type { ReactElement, ReactNode } from 'react';
import { cn } from './cn';
import { Kbd } from './kbd';

interface MenuProps {
  trigger: ReactElement;
  defaultOpen?: boolean;
  align?: 'start' | 'end';
  children: ReactNode;
}

export function Menu({ trigger, defaultOpen, align = 'end', children }: MenuProps): ReactNode {
  return (
    <Radix.Root modal={false} defaultOpen={defaultOpen}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className="overlay-panel max-h-(--radix-popper-available-height) min-w-52 overflow-y-auto p-1"
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  href?: string;
  shortcut?: string;
  danger?: boolean;
  disabled?: boolean;
  onSelect?: () => void;
  children: ReactNode;
}

export function MenuItem({
  icon: Icon,
  href,
  shortcut,
  danger,
  children,
  ...item
}: MenuItemProps): ReactNode {
  const content = (
    <>
      {Icon && <Icon className={danger ? undefined : 'text-muted'} />}
      <span className="grow">{children}</span>
      {shortcut && <Kbd decorative>{shortcut}</Kbd>}
    </>
  );
  return (
    <Radix.Item asChild className={cn('menu-item', danger && 'text-danger')} {...item}>
      {href ? <Link href={href}>{content}</Link> : <div>{content}</div>}
    </Radix.Item>
  );
}

interface MenuChoicesProps<Value> {
  label: string;
  value: Value | undefined;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

export function MenuChoices<Value extends string>({
  label,
  value,
  options,
  onChange,
}: MenuChoicesProps<Value>): ReactNode {
  return (
    <Radix.RadioGroup aria-label={label} value={value}>
      <Radix.Label className="px-2 py-1 text-xs text-muted">{label}</Radix.Label>
      {options.map((option) => (
        <Radix.RadioItem
          key={option.value}
          value={option.value}
          className="menu-item justify-between"
          onSelect={() => onChange(option.value)}
        >
          {option.label}
          {option.value === value && <Check />}
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 h-px bg-line" />;
}
