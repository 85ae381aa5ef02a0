import type { ReactNode } from 'react';

export function SettingRows({ children }: { children: ReactNode }): ReactNode {
  return <ul className="divide-y rounded-lg border">{children}</ul>;
}

/** How something stands, beside the button that changes it. */
export function SettingRow({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="flex items-center justify-between gap-4 px-4 py-3">
      <div className="min-w-0 wrap-anywhere">
        <p className="font-medium">{title}</p>
        <p className="text-muted">{children}</p>
      </div>
      {action}
    </li>
  );
}
