import { uniqBy } from 'es-toolkit';
import { useState, type ReactNode } from 'react';
import type { Mention } from '@/lib/comments/schemas';
import { api } from '../api/client';
import { useApiMutation } from '../api/use-api-mutation';
import { useMe } from '../api/use-me';
import { dropUnsent, keepUnsent, readUnsent, unsentKey } from '../drafts/unsent';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { MentionBox } from './mention-box';
import { stillMentioned } from './mentions';

interface Writing {
  text: string;
  picked: Mention[];
}

const BLANK: Writing = { text: '', picked: [] };

export function CommentForm({ taskId }: { taskId: string }): ReactNode {
  const key = unsentKey(useMe().id, 'comment', taskId);
  const [{ text, picked }, setWriting] = useState(() => readUnsent<Writing>(key)?.value ?? BLANK);
  const mentioned = stillMentioned(text, picked);
  const path = `/tasks/${taskId}/comments`;
  const post = useApiMutation(
    async () => {
      await api.post(path, { text, mentions: mentioned.map(({ id }) => id) });
      dropUnsent(key);
      setWriting(BLANK);
    },
    { invalidates: [path], inlineError: true },
  );

  function change(newText: string, person?: Mention): void {
    const writing = {
      text: newText,
      picked: uniqBy(person ? [...mentioned, person] : picked, ({ id }) => id),
    };
    setWriting(writing);
    keepUnsent(key, writing);
  }

  function send(): void {
    if (text.trim() && !post.isPending) post.mutate();
  }

  return (
    <div
      className="space-y-2"
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
        // Anywhere else on the page these keys complete the task.
        event.preventDefault();
        send();
      }}
    >
      <MentionBox taskId={taskId} text={text} readOnly={post.isPending} onChange={change} />
      {post.error && <Notice tone="danger">{post.error.message}</Notice>}
      <div className="flex items-center justify-between gap-3">
        <p className="text-xs text-muted">
          {mentioned.length
            ? `Notifies ${mentioned.map(({ name }) => name).join(', ')}.`
            : 'Seen by everybody who works on this case.'}
        </p>
        <Button busy={post.isPending} disabled={!text.trim()} onClick={send}>
          Comment
        </Button>
      </div>
    </div>
  );
}
