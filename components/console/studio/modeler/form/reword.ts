// form-js has no seam for translation, so its texts are replaced where it has drawn them.
import { t } from '@/components/ui/language';
import { translate } from './labels';

/** Only the editor's own words stand in these. A default's other options are the form's. */
const OWN_WORDS = `
  .bio-properties-panel-label, .bio-properties-panel-error, .bio-properties-panel-header-type,
  .bio-properties-panel-placeholder-text, .bio-properties-panel-popup__title,
  [class*='editor__popup-placeholder'], [class*='editor__open-popup-placeholder'],
  .bio-properties-panel-select select:not([name=defaultValue]) option,
  select[name=defaultValue]:has([value=true] + [value=false]:last-child) option,
  select[name=defaultValue] option:first-child,
  .fjs-empty-editor, .fjs-empty-component, .fjs-repeat-render-footer, .fjs-table-td,
  .fjs-form-field-placeholder, .fjs-select-placeholder, .fjs-filepicker-button`;

const OWN_TITLES =
  ':is(.fjs-palette, .fjs-context-pad, .bio-properties-panel, .bio-properties-panel-popup) button[title]';

/** Its sentences, by what tells them apart. None of the answers matches a pattern itself. */
const SENTENCES: [pattern: RegExp, reword: (part: string) => string][] = [
  [/^Must not be empty/, () => t('Fill this in.')],
  [/^Must be unique/, () => t('Another one has this already.')],
  [/^Must not (conflict|cause)/, () => t('Another field uses this variable, or a part of it.')],
  [/^Must not be a prohibited/, () => t('This name is reserved.')],
  [
    /^Must (not contain|be (a variable|empty|a valid QName))/,
    () => t('Use letters, digits and _, and start with a letter.'),
  ],
  [/^Should be an integer/, () => t('Enter a whole number.')],
  [/^(Must|Should) be (a valid )?number/, () => t('Enter a number.')],
  [/^Should be greater than zero/, () => t('Enter more than 0.')],
  [/^Should be greater than or/, () => t('Enter at least {least}.', { least: '0' })],
  [/^Should be at least (.+)\.$/, (least) => t('Enter at least {least}.', { least })],
  [/^Should be at most (.+)\.$/, (most) => t('Enter at most {most}.', { most })],
  [
    /^Should not contain more than (\d+)/,
    (most) => t('Too many decimal places: the limit is {most}.', { most }),
  ],
  [/^(Select a|Multiple) form field/, () => t('Choose one field to set it up.')],
  [/^Build your form/, () => t('This form is empty')],
  [/^Drag and drop/, () => t('Drag fields here.')],
  [/^Opened in popup/, () => t('Opened in editor')],
  [/^Expression (is empty|for)/, () => t('A computed value, which is not shown')],
  [/^(Text|Html) view is empty/, () => t('No text yet')],
  [/^(Text|Html) view is/, () => t('Text that depends on the data')],
  [/^Select$/, () => t('Choose…')],
  [/^Browse$/, () => t('Choose a file')],
  [/^Click to set a/, () => t('Use an expression')],
  [/^Click to remove/, () => t('Use a fixed value')],
  [/^Create an? (.+) element$/, (name) => t('Add: {name}', { name })],
  [/^Remove /, () => t('Take out of the form')],
  [/^<none>$/, () => t('None')],
  // A pop-up's title.
  [/^\w+ \/ (.+)$/, translate],
];

function reworded(text: string): string {
  const [pattern, reword] = SENTENCES.find(([one]) => one.test(text)) ?? [];
  return pattern && reword ? reword(pattern.exec(text)?.[1] ?? '') : translate(text);
}

/** Preact keeps its text nodes and sets only their data, so it is not upset by this. */
function rewordAll(editor: HTMLElement): void {
  for (const place of editor.querySelectorAll(OWN_WORDS)) {
    const texts = document.createTreeWalker(place, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode())
      text.nodeValue = reworded(text.nodeValue ?? '');
  }
  for (const button of editor.querySelectorAll<HTMLElement>(OWN_TITLES))
    button.title = reworded(button.title);
  for (const field of editor.querySelectorAll('.cm-content[aria-label]'))
    field.ariaLabel = reworded(field.ariaLabel ?? '');
}

/** Answers with the function that stops it. */
export function keepReworded(editor: HTMLElement): () => void {
  const observer = new MutationObserver(() => {
    rewordAll(editor);
    observer.takeRecords();
  });
  observer.observe(editor, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['title', 'aria-label'],
  });
  return () => observer.disconnect();
}
