import type { ReactNode } from 'react';
import type { Draft } from '@/lib/collaboration/drafts/schemas';
import { useMe } from '@/components/client/api/use-me';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/kit/widgets/time';

interface NewerDraftProps {
  draft: Draft;
  onTake: () => void;
  onKeepOwn: () => void;
}

/** The choice between what is on screen and a draft that was saved elsewhere since. */
export function NewerDraft({ draft, onTake, onKeepOwn }: NewerDraftProps): ReactNode {
  const isMine = draft.author === useMe().id;
  return (
    <Notice tone="warning">
      <p>
        {isMine
          ? 'You saved a newer draft in another tab or on another device.'
          : `${draft.authorName} has worked on this since you did.`}{' '}
        It is from <Time value={draft.updatedAt} format="dateTime" />. Choose which to keep.
      </p>
      <div className="mt-2 flex flex-wrap gap-2 text-ink">
        <Button size="sm" onClick={onTake}>
          {isMine ? 'Use the newer draft' : 'Use their draft'}
        </Button>
        <Button size="sm" onClick={onKeepOwn}>
          Keep what is on screen
        </Button>
      </div>
    </Notice>
  );
}
