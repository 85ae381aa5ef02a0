import type { ComponentProps, ReactNode } from 'react';

/** A link to a task or a case that opens it at once, beside the list that is showing. */
export function PaneLink(props: ComponentProps<'a'> & { href: string }): ReactNode {
  return (
    <a
      {...props}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        history.pushState(null, '', props.href + location.search);
      }}
    />
  );
}
