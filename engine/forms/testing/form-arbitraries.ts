import fc from 'fast-check';

const pick = <T>(...values: T[]) => fc.constantFrom(...values);
const some = (shape: Record<string, fc.Arbitrary<unknown>>) =>
  fc.record(shape, { requiredKeys: [], noNullPrototype: true });
const required = pick(true, false, false);
const options = fc.oneof(
  fc.constant({ values: ['a', 'b'].map((value) => ({ value, label: value })) }),
  fc.constant({ valuesKey: 'choices' }),
  fc.constant({ valuesExpression: '=for c in choices return c' }),
);

const input = (type: string, settings: fc.Arbitrary<any>, values: unknown[], rules = {}) =>
  fc.record({
    component: fc
      .tuple(settings, some({ required, ...rules }))
      .map(([chosen, validate]) => ({ type, ...chosen, validate })),
    values: fc.array(pick(...values), { minLength: 2, maxLength: 2 }),
  });

const TEXTS = [
  '',
  ' ',
  'a',
  ' ab ',
  'abcdef',
  'C-12',
  'ann@example.com',
  'ann@',
  '+4930123456',
  '030 1',
];
const textRules = {
  minLength: pick<unknown>(0, 2, '=limit', '=missing'),
  maxLength: pick<unknown>(3, 20, '=limit * 2'),
  pattern: pick('^C-\\d+$', '[a-z]'),
  validationType: pick('email', 'phone', 'custom'),
};

/** A component with its settings, and values that the viewer could hold for it. */
const anyInput = fc.oneof(
  input('textfield', some({}), TEXTS, textRules),
  input('textarea', some({}), TEXTS, {
    minLength: textRules.minLength,
    maxLength: textRules.maxLength,
  }),
  input(
    'number',
    some({
      decimalDigits: pick(0, 1, 2),
      increment: pick('0.1', '0.25', '5'),
      serializeToString: fc.boolean(),
    }),
    [null, 0, 0.3, 0.25, -5, 3, 10, 1.005],
    { min: pick<unknown>(0, 1, '=limit'), max: pick<unknown>(0, 5, '=limit + 1') },
  ),
  input('checkbox', some({}), [true, false]),
  input('radio', options, [null, 'a', 'b']),
  input('select', options, [null, 'a', 'b']),
  input('checklist', options, [[], ['a'], ['b', 'a']]),
  input('taglist', options, [[], ['b'], ['a', 'b']]),
  input('datetime', fc.constant({ subtype: 'date' }), [null, '2030-02-28']),
  input('datetime', fc.constant({ subtype: 'time' }), [null, '09:30', '23:15Z', '00:00+05:30']),
  input('datetime', fc.constant({ subtype: 'datetime' }), [null, '2030-02-28T09:30Z']),
);

const hide = pick(
  '=urgent',
  '=not(urgent)',
  '=size > 5',
  '=size = null',
  '=missing',
  '=this.note = "skip"',
  '=i[1] = 2',
);
const visibility = some({
  conditional: fc.record({ hide }, { noNullPrototype: true }),
  disabled: pick(true, false, false),
});

/** A form of such inputs (plain, under dotted keys, in groups, in lists), and data to fill it. */
export const filledForm = fc
  .record({
    fields: fc.array(fc.tuple(anyInput, visibility, pick('plain', 'dotted', 'group', 'list')), {
      minLength: 1,
      maxLength: 4,
    }),
    urgent: fc.boolean(),
    size: pick(null, 1, 9),
  })
  .map(({ fields, urgent, size }) => {
    const components: object[] = [
      { type: 'checkbox', key: 'urgent' },
      { type: 'number', key: 'size' },
    ];
    const entered: Record<string, unknown> = { urgent, size };
    for (const [index, [{ component, values }, shown, place]] of fields.entries()) {
      const name = `f${index}`;
      const inner = { ...component, ...shown, key: 'x' };
      const rows = values.map((x, row) => ({ x, note: row ? 'skip' : '' }));
      const row = [inner, { type: 'textfield', key: 'note' }];
      const [placed, value] = {
        plain: [{ ...inner, key: name }, values[0]],
        dotted: [{ ...inner, key: `${name}.x` }, { x: values[0] }],
        group: [
          { type: 'group', path: name, conditional: shown.conditional, components: row },
          rows[0],
        ],
        list: [{ type: 'dynamiclist', path: name, components: row }, rows],
      }[place]!;
      components.push(placed as object);
      entered[name] = value;
    }
    return {
      components,
      entered,
      stored: { limit: 3, choices: ['a', { value: 'b', label: 'B' }] },
    };
  });
