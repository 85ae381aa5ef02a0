import { serveCamunda7 } from '@/lib/api/camunda7/protocol';

export {
  serveCamunda7 as DELETE,
  serveCamunda7 as GET,
  serveCamunda7 as PATCH,
  serveCamunda7 as POST,
  serveCamunda7 as PUT,
};
