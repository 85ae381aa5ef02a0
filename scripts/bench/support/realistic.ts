// A model with a form, a boundary timer, a condition and a job, in each side's own dialect.

export type Workload = 'plain' | 'realistic';

export const REVIEW = { decision: 'accept', costCentre: 'CC-410', note: 'Price agreed by phone.' };
export const JOB_TYPE = 'book';
export const BOOKING = { booking: 'B-2041' };

interface Dialect {
  namespace: string;
  process: string;
  /** The rest of an element, from its last attribute on. */
  review: string;
  book: string;
  approve: string;
  condition: string;
}

const flow = (from: string, to: string, inside = ''): string =>
  `<bpmn:sequenceFlow id="${from}_${to}" sourceRef="${from}" targetRef="${to}">${inside}</bpmn:sequenceFlow>`;

const extended = (xml: string): string => `<bpmn:extensionElements>${xml}</bpmn:extensionElements>`;

const model = (dialect: Dialect): string => `<?xml version="1.0" encoding="UTF-8"?>
<bpmn:definitions xmlns:bpmn="http://www.omg.org/spec/BPMN/20100524/MODEL" ${dialect.namespace}
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" id="definitions" targetNamespace="urn:baton:bench">
  <bpmn:process id="realistic" isExecutable="true">
    ${dialect.process}
    <bpmn:startEvent id="start"/>
    <bpmn:userTask id="review" name="Review order" ${dialect.review}</bpmn:userTask>
    <bpmn:boundaryEvent id="late" attachedToRef="review">
      <bpmn:timerEventDefinition>
        <bpmn:timeDuration xsi:type="bpmn:tFormalExpression">PT48H</bpmn:timeDuration>
      </bpmn:timerEventDefinition>
    </bpmn:boundaryEvent>
    <bpmn:exclusiveGateway id="accepted" default="accepted_dropped"/>
    <bpmn:serviceTask id="book" name="Book order" ${dialect.book}</bpmn:serviceTask>
    <bpmn:userTask id="approve" name="Approve order" ${dialect.approve}</bpmn:userTask>
    <bpmn:endEvent id="end"/>
    <bpmn:endEvent id="dropped"/>
    ${flow('start', 'review')}
    ${flow('review', 'accepted')}
    ${flow('late', 'dropped')}
    ${flow('accepted', 'book', `<bpmn:conditionExpression xsi:type="bpmn:tFormalExpression">${dialect.condition}</bpmn:conditionExpression>`)}
    ${flow('accepted', 'dropped')}
    ${flow('book', 'approve')}
    ${flow('approve', 'end')}
  </bpmn:process>
</bpmn:definitions>`;

const DECISIONS = ['accept', 'reject'];

const FORM = {
  type: 'default',
  id: 'review',
  components: [
    { type: 'textfield', key: 'customer', label: 'Customer', readonly: true },
    { type: 'number', key: 'amount', label: 'Amount', readonly: true },
    {
      ...{ type: 'radio', key: 'decision', label: 'Decision', validate: { required: true } },
      values: DECISIONS.map((value) => ({ value, label: value })),
    },
    { type: 'textfield', key: 'costCentre', label: 'Cost centre', validate: { required: true } },
    { type: 'textarea', key: 'note', label: 'Note', validate: { maxLength: 500 } },
  ],
};

const FOR_CLERKS = '<zeebe:assignmentDefinition candidateGroups="clerks"/>';

export const REALISTIC = model({
  namespace: 'xmlns:zeebe="http://camunda.org/schema/zeebe/1.0"',
  process: extended(`<zeebe:userTaskForm id="form">${JSON.stringify(FORM)}</zeebe:userTaskForm>`),
  review: `>${extended(`${FOR_CLERKS}<zeebe:formDefinition formKey="camunda-forms:bpmn:form"/>`)}`,
  book: `>${extended(`<zeebe:taskDefinition type="${JOB_TYPE}"/>`)}`,
  approve: `>${extended(FOR_CLERKS)}`,
  condition: '=decision = "accept" and amount &gt; 100',
});

const PEER_FIELDS = FORM.components.map(
  ({ key, label, type }) =>
    `<camunda:formField id="${key}" label="${label}" type="${type === 'number' ? 'long' : 'string'}"/>`,
);

export const REALISTIC_FOR_PEER = model({
  namespace: 'xmlns:camunda="http://camunda.org/schema/1.0/bpmn"',
  process: '',
  review: `camunda:candidateGroups="clerks">${extended(`<camunda:formData>${PEER_FIELDS.join('')}</camunda:formData>`)}`,
  book: `implementation="${JOB_TYPE}">`,
  approve: 'camunda:candidateGroups="clerks">',
  condition: '$(data.decision === "accept" &amp;&amp; data.amount &gt; 100)',
});
