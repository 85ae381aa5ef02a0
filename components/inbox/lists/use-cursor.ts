import { useState } from 'react';

export interface Cursor {
  above: string | undefined;
  below: string | undefined;
}

/** `place` is where the open task last stood: once it has left the list, its successor is there. */
export function neighbours(ids: string[], openId: string | null, place: number): Cursor {
  if (openId === null) return { above: ids[0], below: ids[0] };
  const index = ids.indexOf(openId);
  if (index >= 0) return { above: ids[index - 1], below: ids[index + 1] };
  const gap = Math.min(place, ids.length);
  return { above: ids[gap - 1], below: ids[gap] };
}

/** The open task's neighbours, even after claiming or completing has taken it off the list. */
export function useCursor(ids: string[], openId: string | null, listName: string): Cursor {
  const key = `${openId} ${listName}`;
  const [last, setLast] = useState({ key, place: 0 });
  const place = openId === null ? -1 : ids.indexOf(openId);
  if (place >= 0 && (place !== last.place || key !== last.key)) setLast({ key, place });
  return neighbours(ids, openId, last.key === key ? last.place : 0);
}
