const options = (...labels: string[]) =>
  labels.map((label) => ({ label, value: label.toLowerCase() }));
const validate = { required: true };
const inRow = (row: string, columns?: number) => ({ layout: { row, columns } });

/** A form with each kind of component, and data to show in it. */
export const everyComponent = {
  form: [
    {
      type: 'text',
      text: '## Order from {{supplier}}\nCheck it against the [buying policy](https://example.com/policy):\n\n- the **total** is within budget\n- somebody will take delivery',
    },
    { type: 'textfield', key: 'supplier', label: 'Supplier', readonly: true, ...inRow('a', 10) },
    {
      type: 'number',
      key: 'total',
      label: 'Total',
      validate,
      appearance: { prefixAdorner: '€' },
      ...inRow('a'),
    },
    {
      type: 'textfield',
      key: 'contact',
      label: 'Contact',
      description: 'We send the order here.',
      validate: { ...validate, validationType: 'email' },
    },
    { type: 'textarea', key: 'note', label: 'Note' },
    { type: 'datetime', subtype: 'date', key: 'day', dateLabel: 'Needed by', ...inRow('b') },
    { type: 'datetime', subtype: 'time', key: 'time', timeLabel: 'Not before', ...inRow('b') },
    {
      type: 'datetime',
      subtype: 'datetime',
      key: 'call',
      dateLabel: 'Call',
      timeSerializingFormat: 'utc_normalized',
      ...inRow('b'),
    },
    { type: 'separator' },
    {
      type: 'radio',
      key: 'speed',
      label: 'Delivery',
      values: options('Standard', 'Express'),
      validate,
      ...inRow('c'),
    },
    {
      type: 'checklist',
      key: 'extras',
      label: 'Extras',
      values: options('Assembly', 'Insurance'),
      ...inRow('c'),
    },
    { type: 'select', key: 'site', label: 'Site', values: options('Leeds', 'Lyon'), ...inRow('d') },
    {
      type: 'taglist',
      key: 'teams',
      label: 'Teams',
      values: options('Design', 'Sales', 'Legal'),
      ...inRow('d'),
    },
    { type: 'filepicker', key: 'quotes', label: 'Quotes', multiple: true },
    {
      type: 'group',
      path: 'address',
      label: 'Address',
      components: [
        { type: 'textfield', key: 'street', label: 'Street', ...inRow('e') },
        { type: 'textfield', key: 'city', label: 'City', ...inRow('e') },
      ],
    },
    {
      type: 'dynamiclist',
      path: 'lines',
      label: 'Lines',
      components: [
        { type: 'textfield', key: 'item', label: 'Item', ...inRow('f', 11) },
        { type: 'number', key: 'count', label: 'Count', ...inRow('f') },
      ],
    },
    {
      type: 'table',
      label: 'Earlier orders',
      dataSource: '=earlier',
      rowCount: 2,
      columns: [
        { key: 'month', label: 'Month' },
        { key: 'total', label: 'Total' },
      ],
    },
    {
      type: 'html',
      content: '<blockquote>Prices from <em>{{supplier}}</em> hold for 30 days.</blockquote>',
    },
    { type: 'image', source: 'https://example.com/chair.png', alt: 'The chair' },
    { type: 'spacer', height: 8 },
    { type: 'expression', key: 'lineCount', expression: '=count(lines)' },
    { type: 'checkbox', key: 'checked', label: 'I have checked the budget' },
    { type: 'button', action: 'reset', label: 'Start again' },
  ],
  data: {
    supplier: 'Acme Furniture',
    total: 1200,
    teams: ['design'],
    address: { street: '1 Mill Lane', city: 'Leeds', country: 'GB' },
    lines: [
      { item: 'Chair', count: 4 },
      { item: 'Desk', count: 2 },
    ],
    earlier: ['January', 'March', 'May'].map((month, index) => ({
      month,
      total: 300 * (index + 1),
    })),
  },
};
