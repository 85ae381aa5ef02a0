import { Fragment, type ReactNode } from 'react';
import { Menu, MenuChoices, MenuSeparator } from '@/components/ui/menu';
import type { PopupProps } from '@/components/ui/on-demand';

interface ChoicesMenuProps extends PopupProps {
  groups: { key: string; label: string; options: readonly { value: string; label: string }[] }[];
  chosen: Partial<Record<string, string>>;
  onChange: (choice: Record<string, string>) => void;
}

export function ChoicesMenu({ groups, chosen, onChange, ...popup }: ChoicesMenuProps): ReactNode {
  return (
    <Menu {...popup}>
      {groups.map(({ key, label, options }, index) => (
        <Fragment key={key}>
          {index > 0 && <MenuSeparator />}
          <MenuChoices
            label={label}
            options={options}
            value={chosen[key] ?? ''}
            onChange={(value) => onChange({ [key]: value })}
          />
        </Fragment>
      ))}
    </Menu>
  );
}
