import SCIMMY from 'scimmy';
import type { Problem } from '@/lib/platform/requests/problem';
import { serveProtocol } from '../protocol/serve-protocol';
import { CONTENT_TYPE, PREFIX } from './answers';
import { discoveryEndpoints } from './discovery';
import { groups } from './groups';
import { resourceEndpoints } from './resource-endpoints';
import { users } from './users';

/** What RFC 7644 lets a server leave out, if it says so with 501. */
const OPTIONAL = /^\/scim\/v2\/(Bulk|Me|\.search)$/;

function scimTypeOf(problem: Problem): unknown {
  if ('scimType' in problem) return problem.scimType;
  if (problem.status !== 400) return undefined;
  const [fault] = (problem.errors ?? []) as readonly { path?: string }[];
  return !fault?.path || fault.path.startsWith('operations') ? 'invalidSyntax' : 'invalidValue';
}

export const serveScim = serveProtocol({
  prefix: PREFIX,
  manual: 'People and groups',
  // RFC 7644, section 3.4.2. Entra ID's switches are part of the address that it is given.
  endpoints: [...resourceEndpoints(users), ...resourceEndpoints(groups), ...discoveryEndpoints].map(
    (endpoint) => ({ ...endpoint, ignoresOtherParameters: true }),
  ),
  refuse(problem, request) {
    const isOptional = problem.status === 404 && OPTIONAL.test(new URL(request.url).pathname);
    const status = isOptional ? 501 : problem.status;
    const body = {
      schemas: [SCIMMY.Messages.ErrorResponse.id],
      status: String(status),
      scimType: scimTypeOf(problem),
      detail: problem.detail,
    };
    return { status, body, contentType: CONTENT_TYPE };
  },
});
