import { readExpression } from '../../read-expression';
import type { Dialect } from '../dialect';
import { setting } from './namespaces';

/** Skip expressions count only in an instance that has switched them on. */
const SKIPPING_IS_ON =
  '${vars:getOrDefault(_ACTIVITI_SKIP_EXPRESSION_ENABLED, vars:get(_FLOWABLE_SKIP_EXPRESSION_ENABLED)) == true}';

/** Settings that change what runs. */
export const control: Dialect = {
  skipIf(context, activity) {
    const text = setting(activity, 'skipExpression');
    if (!text) return null;
    return [SKIPPING_IS_ON, text].map((test) =>
      readExpression(context, activity, test, { position: 'condition' }),
    );
  },

  reach(_, definition) {
    if (setting(definition, 'terminateAll') === 'true') return 'instance';
    return setting(definition, 'terminateMultiInstance') === 'true' ? 'loop' : null;
  },

  binding(_, activity) {
    const isTogether = setting(activity, 'sameDeployment') === 'true';
    const kind = isTogether ? 'deployment' : setting(activity, 'calledElementBinding');
    const value = setting(
      activity,
      kind === 'version' ? 'calledElementVersion' : 'calledElementVersionTag',
    );
    return kind ? { kind, value } : null;
  },

  versionTag: (_, process) => setting(process, 'versionTag'),
};
