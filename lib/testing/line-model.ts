import { escape } from 'es-toolkit';

export interface Step {
  id: string;
  name?: string;
  assignee?: string;
  candidateUsers?: string;
  candidateGroups?: string;
  dueDate?: string;
  followUpDate?: string;
  /** Baton's extension properties. */
  properties?: Record<string, string>;
  /** form-js components. */
  form?: object[];
  /** The ISO duration of an interrupting boundary timer. */
  timeout?: string;
}

/** Nothing, when no attribute has a value. */
function element(name: string, attributes: Record<string, string | undefined>) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return given.length
    ? `<${name} ${given.map(([key, value]) => `${key}="${escape(value!)}"`).join(' ')}/>`
    : '';
}

const flow = (sourceRef: string, targetRef: string) =>
  element('sequenceFlow', { id: `${sourceRef}_to_${targetRef}`, sourceRef, targetRef });

function timer({ id, timeout }: Step) {
  return `
    <boundaryEvent id="${id}_late" attachedToRef="${id}">
      <timerEventDefinition><timeDuration>${timeout}</timeDuration></timerEventDefinition>
    </boundaryEvent>
    <endEvent id="${id}_expired"/>${flow(`${id}_late`, `${id}_expired`)}`;
}

function userTask(step: Step) {
  const { id, name = id, assignee, candidateUsers, candidateGroups, dueDate, followUpDate } = step;
  const properties = Object.entries(step.properties ?? {}).map(([name, value]) =>
    element('z:property', { name, value }),
  );
  return `
    <userTask id="${id}" name="${escape(name)}"><extensionElements>
      ${element('z:assignmentDefinition', { assignee, candidateUsers, candidateGroups })}
      ${element('z:taskSchedule', { dueDate, followUpDate })}
      ${element('z:formDefinition', { formId: step.form && `${id}_form` })}
      <z:properties>${properties.join('')}</z:properties>
    </extensionElements></userTask>${step.timeout ? timer(step) : ''}`;
}

/** The files of a process that is one user task after another. */
export function lineModel(processId: string, steps: Step[]): Record<string, string> {
  const ids = ['start', ...steps.map(({ id }) => id), 'end'];
  const bpmn = `<definitions id="test" targetNamespace="urn:baton:test"
      xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:z="http://camunda.org/schema/zeebe/1.0">
    <process id="${processId}" isExecutable="true">
      <startEvent id="start"/>${steps.map(userTask).join('')}<endEvent id="end"/>
      ${ids
        .slice(1)
        .map((id, index) => flow(ids[index], id))
        .join('')}
    </process>
  </definitions>`;
  const forms = steps
    .filter(({ form }) => form)
    .map(({ id, form }) => [
      `${id}.form`,
      JSON.stringify({ id: `${id}_form`, type: 'default', components: form }),
    ]);
  return { [`${processId}.bpmn`]: bpmn, ...Object.fromEntries(forms) };
}
