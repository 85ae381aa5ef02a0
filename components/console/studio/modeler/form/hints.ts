import { h } from 'preact';
import { t } from '@/components/ui/language';

/** By the id of the setting. Some ids begin with their field's, and a hyphen. */
const HINTS: [id: RegExp, hint: string][] = [
  [/^key$/, t('The variable that it shows and sets. A dot reaches into an object.')],
  [/^path$/, t('The variable that holds the values of the fields inside.')],
  [/^readonly$/, t('It is shown, and keeps the value that it has.')],
  [/^conditional-hide$/, t('A hidden field is not required, and its value is dropped.')],
  [/^source$/, t('Only a picture that is embedded as a data: address shows in a task.')],
  [/^text$/, t('Markdown, with variables in double curly brackets.')],
  [/^serialize-to-string$/, t('For numbers of 16 digits or more, which would be rounded.')],
  [/^accept$/, t('Endings or media types with commas between them, such as .pdf,image/*')],
  [/^dataSource$/, t('A list of objects, one for each row.')],
  [/-columnsExpression$/, t('A list of objects, each with a key and a label.')],
  [
    /^(dynamicOptions-key|optionsExpression-expression)$/,
    t('A list of values, or of objects with a value and a label.'),
  ],
];

const Hint = ({ text }: { text: string }): unknown =>
  h('div', { class: 'baton-entry bio-properties-panel-description' }, text);

/** Puts a line of help under each setting that needs one. */
export function withHints(entries: { id: string }[]): { id: string }[] {
  return entries.flatMap((entry) => {
    const [, text] = HINTS.find(([id]) => id.test(entry.id)) ?? [];
    return text ? [entry, { id: `hint-for-${entry.id}`, component: Hint, text }] : entry;
  });
}
