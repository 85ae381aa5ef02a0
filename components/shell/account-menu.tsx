import { ChevronsUpDown, LogOut } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { useMe } from '../api/use-me';
import { Avatar } from '../ui/avatar';
import { Button } from '../ui/button';
import { Menu, MenuChoices, MenuItem, MenuSeparator } from '../ui/menu';
import { ACCOUNT } from './destinations';

export const THEMES = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

async function signOut(): Promise<void> {
  const auth = await import('next-auth/react');
  await auth.signOut({ redirect: false });
  // A full load, so that nothing of this person's stays in memory.
  location.assign('/sign-in');
}

export function AccountMenu(): ReactNode {
  const me = useMe();
  const { theme, setTheme } = useTheme();
  const trigger = (
    <Button
      variant="ghost"
      aria-label={`${me.name}: account menu`}
      className="h-9 min-w-0 shrink grow gap-2 px-1.5"
    >
      <Avatar name={me.name} />
      <span className="grow truncate text-left text-ink">{me.name}</span>
      <ChevronsUpDown className="size-3.5" />
    </Button>
  );
  return (
    <Menu align="start" trigger={trigger}>
      {ACCOUNT.map(({ href, label, icon }) => (
        <MenuItem key={href} href={href} icon={icon}>
          {label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuChoices label="Theme" value={theme} options={THEMES} onChange={setTheme} />
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={signOut}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
