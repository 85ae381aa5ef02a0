import { route } from '@/lib/http/route';
import { notificationSettings, settingsBody } from '@/lib/notifications/schemas';
import { changeNotificationSettings, readNotificationSettings } from '@/lib/notifications/settings';

export const GET = route(
  { summary: 'Read how the caller is notified', access: 'worker', response: notificationSettings },
  ({ actor }) => readNotificationSettings(actor),
);

export const PATCH = route(
  {
    summary: 'Change how the caller is notified',
    access: 'worker',
    body: settingsBody,
    response: notificationSettings,
  },
  ({ actor, body }) => changeNotificationSettings(actor, body.choices),
);
