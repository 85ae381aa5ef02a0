import { MANAGERS_GROUP } from '@/engine/base/actor';
import { EVERYBODY, groupPrincipal, userPrincipal } from '@/engine/tasks/principals';

/** The ids inside those principals of a `text[]` that have this prefix. */
const idsIn = (principals: string, prefix: string): string =>
  `ARRAY(SELECT substr(p, ${prefix.length + 1}) FROM unnest(${principals}) p WHERE starts_with(p, '${prefix}'))`;

/** SQL for "one of the principals of `users u` is in this `text[]`": `principalsOf`, from the other side. */
export const personMatchesSql = (principals: string): string => `(
  '${EVERYBODY}' = ANY (${principals})
  OR u.id = ANY (${idsIn(principals, userPrincipal(''))})
  OR u.groups && ${idsIn(principals, groupPrincipal(''))}
  OR (u.access <> 'worker' AND '${groupPrincipal(MANAGERS_GROUP)}' = ANY (${principals}))
)`;
