import { CircleAlert, CircleCheck, Info, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { TONES, type Tone } from './badge';
import { cn } from './cn';

const ICONS: Partial<Record<Tone, LucideIcon>> = {
  danger: CircleAlert,
  warning: CircleAlert,
  success: CircleCheck,
};

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A message that stays on the page. */
export function Notice({
  tone = 'neutral',
  icon,
  action,
  className,
  children,
}: NoticeProps): ReactNode {
  const Icon = icon ?? ICONS[tone] ?? Info;
  return (
    <div
      role={tone === 'danger' ? 'alert' : 'status'}
      className={cn('flex items-start gap-2.5 rounded-lg px-3 py-2.5', TONES[tone], className)}
    >
      <Icon className="mt-0.5" />
      <div className="min-w-0 grow wrap-anywhere">{children}</div>
      {action && <div className="-my-1 shrink-0 text-ink">{action}</div>}
    </div>
  );
}
