import { expect, test } from 'vitest';
import { compile, extended } from '../testing/models';

const OTHERS =
  'xmlns:acme="https://acme.example/bpmn" xmlns:bioc="http://bpmn.io/schema/bpmn/biocolor/1.0"';
const on = (name: string, attributes: string, inner = '') =>
  `<${name} id="t" ${attributes}>${inner && extended(inner)}</${name}>`;
const call = (inner: string) => on('callActivity', 'calledElement="c"', inner);
const meta = (name: string, value: string) =>
  `<drools:metaData name="${name}"><drools:metaValue>${value}</drools:metaValue></drools:metaData>`;
const warningsOf = async (body: string) =>
  (await compile(body, { definitions: OTHERS })).about('t');

test.each([
  [on('serviceTask', 'camunda:neverHeardOf="1"'), '"neverHeardOf"'],
  [on('serviceTask', 'acme:timeout="false"'), '"timeout"'],
  [on('serviceTask', '', '<acme:guard/>'), '"guard"'],
  [on('serviceTask', 'flowable:triggerable="true"'), '"triggerable"'],
  [on('serviceTask', 'camunda:assignee="ann"'), '"assignee"'],
  [
    on('serviceTask', '', '<zeebe:taskDefinition type="a" lane="fast"/>'),
    '"lane" of "taskDefinition"',
  ],
  [
    on('serviceTask', '', '<zeebe:linkedResources><zeebe:linkedResource/></zeebe:linkedResources>'),
    '"linkedResources"',
  ],
  [on('task', '', meta('customAutoStart', 'true')), '"customAutoStart"'],
  [on('userTask', 'flowable:formFieldValidation="false"'), 'always validated'],
  [call('<flowable:in source="a" target="b" transient="true"/>'), '"transient" of "in"'],
  [
    on('callActivity', 'calledElement="c" camunda:calledElementTenantId="x"'),
    '"calledElementTenantId"',
  ],
  [
    '<task id="t"><multiInstanceLoopCharacteristics flowable:noWaitStatesAsyncLeave="true"/></task>',
    '"noWaitStatesAsyncLeave"',
  ],
])('%s is a warning', async (body, named) => {
  expect(await warningsOf(body)).toContain(named);
});

test.each([
  on('serviceTask', 'camunda:asyncBefore="true" camunda:exclusive="false" bioc:fill="red"'),
  on(
    'serviceTask',
    'camunda:type="external" camunda:topic="a" flowable:triggerable="false" camunda:class=""',
  ),
  on(
    'serviceTask',
    'camunda:class="A"',
    '<camunda:field name="a"><camunda:string>b</camunda:string></camunda:field>',
  ),
  on('task', '', meta('elementname', 'A') + meta('customAutoStart', 'false')),
  on('task', '', '<camunda:properties><camunda:property name="a" value="b"/></camunda:properties>'),
  on(
    'task',
    '',
    '<camunda:inputOutput><camunda:inputParameter name="a"><camunda:list><camunda:map/><camunda:value>1</camunda:value></camunda:list></camunda:inputParameter></camunda:inputOutput>',
  ),
  call(
    '<camunda:in businessKey="#{execution.processBusinessKey}"/><camunda:in variables="all"/><camunda:out source="a" target="b" local="true"/>',
  ),
])('%s is none', async (body) => {
  expect(await warningsOf(body)).toBe('');
});
