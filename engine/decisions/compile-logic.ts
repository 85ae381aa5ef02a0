import { variablesReadBy } from '../expressions/expression';
import { descendants, nameOf, type XmlElement } from '../model/files/xml-element';
import { MODEL_LIMITS } from '../model/limits';
import { compileValueCell } from './compile-cells';
import { compileTable, readsOfTable } from './compile-table';
import type { Bindings, Logic } from './decision';
import { cellText, part, parts, unusable, type DmnFile } from './dmn-file';
import { typeOf } from './value-types';

interface Place {
  file: DmnFile;
  /** Names a table's only output, if that has no name. */
  resultName: string;
  /** The knowledge models whose invocations lead here. */
  invoked: XmlElement[];
}

const MAX_INVOCATION_DEPTH = 10;

const BOXED =
  /^(decisionTable|literalExpression|context|list|relation|invocation|functionDefinition|conditional|filter|for|every|some)$/;

const boxesIn = (holder: XmlElement): XmlElement[] =>
  holder.children.filter(({ uri, name }) => uri === holder.uri && BOXED.test(name));

/** The logic inside a decision, a context entry, a binding or a knowledge model. */
export function compileLogic(place: Place, holder: XmlElement): Logic {
  const [box] = boxesIn(holder);
  if (box) return compileBox(place, box);
  const problem = 'It has no logic. Give it a decision table or a literal expression.';
  return unusable(place.file, holder, problem);
}

function compileBox(place: Place, box: XmlElement): Logic {
  switch (box.name) {
    case 'decisionTable':
      return compileTable(place.file, box, place.resultName);
    case 'literalExpression': {
      const type = typeOf(part(box.parent ?? undefined, 'variable'));
      return { kind: 'expression', expression: compileValueCell(place.file, box), type };
    }
    case 'context':
      return compileContext(place, box);
    case 'list':
      return { kind: 'list', items: boxesIn(box).map((item) => compileBox(place, item)) };
    case 'relation':
      return compileRelation(place, box);
    case 'invocation':
      return compileInvocation(place, box);
    default:
      return unusable(
        place.file,
        box,
        `A <${box.name}> is not supported. Write it in FEEL, as a literal expression.`,
      );
  }
}

/** Those of the holders that have a name and some logic. */
function entriesOf(place: Place, holders: XmlElement[], label: string): Bindings['entries'] {
  return holders.flatMap((holder) => {
    const name = nameOf(part(holder, label));
    const [box] = boxesIn(holder);
    return name && box ? { name, logic: compileBox(place, box) } : [];
  });
}

function compileContext(place: Place, context: XmlElement): Logic {
  const all = parts(context, 'contextEntry');
  // Editors write an empty result entry where there is none.
  const [result] = all
    .filter((entry) => !nameOf(part(entry, 'variable')))
    .flatMap(boxesIn)
    .filter((box) => box.name !== 'literalExpression' || cellText(box));
  return {
    kind: 'bindings',
    entries: entriesOf(place, all, 'variable'),
    chained: true,
    result: result ? compileBox(place, result) : null,
  };
}

function compileRelation(place: Place, relation: XmlElement): Logic {
  const columns = parts(relation, 'column').map(nameOf);
  const items = parts(relation, 'row').map((row): Logic => {
    const entries = boxesIn(row).map((cell, at) => ({
      name: columns[at] ?? String(at + 1),
      logic: compileBox(place, cell),
    }));
    return { kind: 'bindings', entries, chained: false, result: null };
  });
  return { kind: 'list', items };
}

/** The knowledge model's logic is copied in, so that a compiled decision needs nothing else. */
function compileInvocation(place: Place, invocation: XmlElement): Logic {
  const { file, invoked } = place;
  const name = cellText(part(invocation, 'literalExpression'));
  const model = parts(file.root, 'businessKnowledgeModel').find((one) => nameOf(one) === name);
  const body = part(model, 'encapsulatedLogic');
  if (!body) {
    const problem = `It invokes "${name}", which is no knowledge model of this file. Add it.`;
    return unusable(file, invocation, problem);
  }
  if (file.copied <= MODEL_LIMITS.xmlElements) file.copied += descendants(body).length;
  const isTooDeep = invoked.includes(body) || invoked.length >= MAX_INVOCATION_DEPTH;
  if (isTooDeep || file.copied > MODEL_LIMITS.xmlElements) {
    const problem = `Invoking "${name}" goes round in a circle, or takes in too much logic. Use required decisions.`;
    return unusable(file, invocation, problem);
  }
  return {
    kind: 'bindings',
    entries: entriesOf(place, parts(invocation, 'binding'), 'parameter'),
    chained: false,
    result: compileLogic({ ...place, invoked: [...invoked, body] }, body),
  };
}

/** The variables that it may read. Names that it binds itself may be among them. */
export function readsOfLogic(logic: Logic): string[] {
  switch (logic.kind) {
    case 'table':
      return readsOfTable(logic);
    case 'expression':
      return variablesReadBy(logic.expression);
    case 'list':
      return logic.items.flatMap(readsOfLogic);
    case 'bindings':
      return [...logic.entries.map((entry) => entry.logic), logic.result ?? []]
        .flat()
        .flatMap(readsOfLogic);
  }
}
