import { uniqBy } from 'es-toolkit';
import { useSyncExternalStore, type ReactNode } from 'react';
import type { Mention } from '@/lib/comments/schemas';
import { useApiMutation } from '../api/use-api-mutation';
import { useMe } from '../api/use-me';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { MentionBox } from './mention-box';
import { stillMentioned } from './mentions';
import {
  postComment,
  readWriting,
  setWriting,
  watchWritings,
  type Writing,
} from './unposted-comment';

export function CommentForm({ taskId }: { taskId: string }): ReactNode {
  const me = useMe();
  const read = (): Writing => readWriting(me.id, taskId);
  const { text, picked } = useSyncExternalStore(watchWritings, read, read);
  const mentioned = stillMentioned(text, picked);
  const post = useApiMutation(() => postComment(me.id, taskId), {
    invalidates: [`/tasks/${taskId}/comments`],
    inlineError: true,
  });

  function change(newText: string, person?: Mention): void {
    const people = uniqBy(person ? [...mentioned, person] : picked, ({ id }) => id);
    setWriting(me.id, taskId, { text: newText, picked: people });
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
          {text.trim() && ' It is also posted if you complete the task or pass it on.'}
        </p>
        <Button busy={post.isPending} disabled={!text.trim()} onClick={send}>
          Comment
        </Button>
      </div>
    </div>
  );
}
