import { serveCamunda8 } from '@/lib/api/camunda8/protocol';

export {
  serveCamunda8 as DELETE,
  serveCamunda8 as GET,
  serveCamunda8 as PATCH,
  serveCamunda8 as POST,
  serveCamunda8 as PUT,
};
