import { attribute, children, type XmlElement } from '../../../base/xml/xml-element';
import { declares, type Context, type Dialect } from '../../reading/context';
import { isMarkedAsExpression, readExpression, readValue } from '../../reading/read-expression';
import { FAMILY, setting } from './namespaces';
import { fieldsOf } from './work';

/** Skip expressions count only in an instance that has switched them on. */
const SKIPPING_IS_ON =
  '${vars:getOrDefault(_ACTIVITI_SKIP_EXPRESSION_ENABLED, vars:get(_FLOWABLE_SKIP_EXPRESSION_ENABLED)) == true}';

/** Where its own deployment lacks the process or decision, Flowable takes the latest. */
function asksForSameDeployment({ sources }: Context, element: XmlElement): boolean {
  const { sameDeployment = setting(element, 'sameDeployment'), decisionTableReferenceKey } =
    fieldsOf(element);
  if (sameDeployment !== 'true') return false;
  const target = decisionTableReferenceKey ?? attribute(element, 'calledElement');
  return (
    target === null ||
    isMarkedAsExpression(target) ||
    sources.decisionFiles.some(({ decisions }) => decisions.some(({ id }) => id === target)) ||
    sources.models.some(({ root }) =>
      children(root, 'process').some((one) => attribute(one, 'id') === target),
    )
  );
}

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

  binding(context, element) {
    for (const target of ['calledElement', 'decisionRef', 'formRef']) {
      const kind = setting(element, `${target}Binding`);
      const which = kind === 'version' ? 'Version' : 'VersionTag';
      if (kind) return { kind, value: setting(element, target + which) };
    }
    const isTogether =
      /^[\w-]+:deployment:/.test(setting(element, 'formKey') ?? '') ||
      asksForSameDeployment(context, element);
    return isTogether ? { kind: 'deployment', value: null } : null;
  },

  watched: (_, definition) => setting(definition, 'variableName'),
  watchedEvents: (_, definition) => setting(definition, 'variableEvents'),

  cronStyle: (context) => (declares(context, FAMILY) ? 'quartz' : null),
  timerEnd: (context, cycle) => readValue(context, cycle, setting(cycle, 'endDate')),

  historyTimeToLive: (_, process) => setting(process, 'historyTimeToLive'),
  versionTag: (_, process) => setting(process, 'versionTag'),
};
