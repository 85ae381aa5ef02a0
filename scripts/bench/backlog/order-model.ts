/** Two steps, routed by the order's own variables. Whoever checks an order may not approve it. */
export const STEPS = [
  { id: 'check', name: 'Check order', excluded: '=requester' },
  { id: 'approve', name: 'Approve order', excluded: '=RUNTIME.COMPLETED_BY.check' },
] as const;

export const processIdOf = (number: number): string => `orders-${number}`;

const userTask = ({ id, name, excluded }: (typeof STEPS)[number], hasQueue: boolean): string => `
  <userTask id="${id}" name="${name}"><extensionElements>
    <z:assignmentDefinition candidateGroups="=team"/>
    <z:taskSchedule dueDate="=due"/>
    <z:priorityDefinition priority="=urgency"/>
    <z:properties>
      <z:property name="summary" value="=customer"/>
      <z:property name="excludedUsers" value="${excluded}"/>
      ${hasQueue ? '<z:property name="queue" value="=desk"/>' : ''}
    </z:properties>
  </extensionElements></userTask>`;

/** The odd-numbered processes put their tasks in a queue. */
export const orderModel = (number: number): string => `
  <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:z="http://camunda.org/schema/zeebe/1.0">
    <process id="${processIdOf(number)}" name="Orders ${number}" isExecutable="true">
      <startEvent id="start"/>
      <sequenceFlow id="to_check" sourceRef="start" targetRef="check"/>
      ${STEPS.map((step) => userTask(step, number % 2 === 1)).join('')}
      <sequenceFlow id="to_approve" sourceRef="check" targetRef="approve"/>
      <sequenceFlow id="to_end" sourceRef="approve" targetRef="end"/>
      <endEvent id="end"/>
    </process>
  </definitions>`;
