import { LogOut } from 'lucide-react';
import { useTheme } from 'next-themes';
import type { ReactNode } from 'react';
import { Menu, MenuChoices, MenuItem, MenuSeparator } from '../ui/menu';
import type { PopupProps } from '../ui/on-demand';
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

export function AccountMenu(popup: PopupProps): ReactNode {
  const { theme, setTheme } = useTheme();
  return (
    <Menu align="start" {...popup}>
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
