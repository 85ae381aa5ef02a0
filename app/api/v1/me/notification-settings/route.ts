import { route } from '@/lib/api/route/route';
import { notificationSettings, settingsBody } from '@/lib/collaboration/notifications/schemas';
import {
  changeNotificationSettings,
  readNotificationSettings,
} from '@/lib/collaboration/notifications/settings';

export const GET = route(
  {
    summary: 'Read how the caller is notified',
    permission: 'inbox.work',
    response: notificationSettings,
  },
  ({ actor }) => readNotificationSettings(actor),
);

export const PATCH = route(
  {
    summary: 'Change how the caller is notified',
    permission: 'inbox.work',
    body: settingsBody,
    response: notificationSettings,
  },
  ({ actor, body }) => changeNotificationSettings(actor, body.choices),
);
