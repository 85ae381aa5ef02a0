import type { Context } from '../../context';
import { attribute, extension, extensions, type XmlElement } from '../../files/xml-element';
import { FAMILY, setting } from './namespaces';

const EXTENSIONS = {
  connector: "Its connector's own parameters are ignored. Have the job's worker make the call.",
  mapException: "Its exception mapping is ignored. Have the job's worker throw a BPMN error.",
  errorEventDefinition:
    "Its error conditions are ignored. Have the job's worker throw a BPMN error.",
  customResource: 'Its custom identity links are ignored. Use candidate users or groups.',
  eventType: 'Its event registry settings are ignored. Use a message event.',
};

const VARIABLE_FILTER = 'Its variable filter is ignored: any change tests the condition.';
const VARIABLE_MAPPER = 'Its variable mapping delegate is ignored. Use in and out mappings.';

const ATTRIBUTES = {
  businessCalendarName: 'Its business calendar is ignored: times run by the clock.',
  endDate: "Its timer's end date is ignored. Limit the cycle's repetitions instead.",
  variableName: VARIABLE_FILTER,
  variableEvents: VARIABLE_FILTER,
  variableMappingClass: VARIABLE_MAPPER,
  variableMappingDelegateExpression: VARIABLE_MAPPER,
};

function ignoredOn(element: XmlElement): string[] {
  const sendsAll =
    element.name === 'signalEventDefinition' &&
    extensions(element, 'in', FAMILY).some((one) => attribute(one, 'variables'));
  return [
    ...Object.entries(EXTENSIONS).filter(([name]) => extension(element, name, FAMILY)),
    ...Object.entries(ATTRIBUTES).filter(
      ([name]) => (setting(element, name) ?? 'false') !== 'false',
    ),
  ]
    .map(([, message]) => message)
    .concat(sendsAll ? ['Its signal carries only the variables that it names. List them.'] : []);
}

export function ignored(_: Context, element: XmlElement): string[] {
  const definitions = element.children.filter(({ name }) => name.endsWith('EventDefinition'));
  const timers = definitions.flatMap((definition) => definition.children);
  return [
    ...[element, ...definitions, ...timers].flatMap(ignoredOn),
    ...(element.name === 'sequenceFlow' && setting(element, 'skipExpression')
      ? ['Its skip expression is ignored. Make it part of the condition.']
      : []),
  ];
}
