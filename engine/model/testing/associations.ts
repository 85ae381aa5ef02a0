/** A task whose data inputs are constants or `@variables`, and whose outputs go to variables. */
export function withData(
  name: string,
  inputs: Record<string, string>,
  outputs: Record<string, string | null> = {},
  inner = '',
) {
  const declared = [
    ...Object.keys(inputs).map((input) => `<dataInput id="in_${input}" name="${input}"/>`),
    ...Object.keys(outputs).map((output) => `<dataOutput id="out_${output}" name="${output}"/>`),
  ];
  const fed = Object.entries(inputs).map(([input, value]) => {
    const source = value.startsWith('@')
      ? `<sourceRef>${value.slice(1)}</sourceRef>`
      : `<assignment><from>${value}</from><to>in_${input}</to></assignment>`;
    return `<dataInputAssociation>${source}<targetRef>in_${input}</targetRef></dataInputAssociation>`;
  });
  const carried = Object.entries(outputs)
    .filter(([, target]) => target)
    .map(
      ([output, target]) =>
        `<dataOutputAssociation><sourceRef>out_${output}</sourceRef><targetRef>${target}</targetRef></dataOutputAssociation>`,
    );
  return `<${name} id="t"><ioSpecification>${declared.join('')}</ioSpecification>${fed.join('')}${carried.join('')}${inner}</${name}>`;
}

export const role = (name: string, text: string) =>
  `<${name}><resourceAssignmentExpression><formalExpression>${text}</formalExpression></resourceAssignmentExpression></${name}>`;
