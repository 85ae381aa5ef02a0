import {
  AtSign,
  Clock,
  Flag,
  Inbox,
  KeyRound,
  MessageCircleReply,
  MessagesSquare,
  Siren,
  TriangleAlert,
  Undo2,
  UserRoundCheck,
  type LucideIcon,
} from 'lucide-react';
import type { NewsKind } from '@/engine/tasks/notifications';

export const KINDS: Record<NewsKind, { icon: LucideIcon; label: string; hint: string }> = {
  assigned: { icon: UserRoundCheck, label: 'Assigned', hint: 'A task is given to you.' },
  offered: { icon: Inbox, label: 'Offered', hint: 'There is a task that you could claim.' },
  due: { icon: Clock, label: 'Due', hint: 'A task of yours, or an unclaimed one, falls due.' },
  escalated: { icon: Siren, label: 'Escalated', hint: 'A late task is escalated to your group.' },
  mentioned: { icon: AtSign, label: 'Mentioned', hint: 'Somebody names you in a comment.' },
  returned: { icon: Undo2, label: 'Sent back', hint: 'A step that you did comes back to you.' },
  answered: {
    icon: MessageCircleReply,
    label: 'Answered',
    hint: 'A colleague answers your question.',
  },
  message: {
    icon: MessagesSquare,
    label: 'Messages',
    hint: 'Somebody writes about a case of yours.',
  },
  ended: { icon: Flag, label: 'Ended', hint: 'A case that you started ends or is cancelled.' },
  stranded: {
    icon: TriangleAlert,
    label: 'Stranded',
    hint: 'A task reaches nobody. Only admins are told.',
  },
  token: { icon: KeyRound, label: 'Token', hint: 'Somebody else makes a token for you.' },
};
