import NavigatedViewer from 'bpmn-js/lib/NavigatedViewer';
import type Canvas from 'diagram-js/lib/core/Canvas';
import type ElementRegistry from 'diagram-js/lib/core/ElementRegistry';
import type Overlays from 'diagram-js/lib/features/overlays/Overlays';
import { clamp } from 'es-toolkit';
import 'bpmn-js/dist/assets/diagram-js.css';
import './diagram.css';
import type { DiagramMarks, DrawnDiagram } from './marks';

const MARGIN = 40;
/** Below this, labels cannot be read. */
const READABLE_SCALE = 0.7;

const THEME = {
  defaultFillColor: 'var(--color-surface)',
  defaultStrokeColor: 'var(--color-control)',
  defaultLabelColor: 'var(--color-ink)',
};

type Viewer = NavigatedViewer<{
  canvas: Canvas;
  elementRegistry: ElementRegistry;
  overlays: Overlays;
}>;

function paint(
  viewer: Viewer,
  { current = [], passed = [], faulty = [], heat = {} }: DiagramMarks,
): void {
  const heatOf = new Map(Object.entries(heat));
  viewer.get('elementRegistry').forEach(({ id }, graphics) => {
    graphics.classList.toggle('is-passed', passed.includes(id));
    graphics.classList.toggle('is-current', current.includes(id));
    graphics.classList.toggle('is-faulty', faulty.includes(id));
    graphics.classList.toggle('is-heated', heatOf.has(id));
    graphics.style.setProperty('--heat', String(heatOf.get(id) ?? 0));
  });
}

function label(viewer: Viewer, { badges = {}, faulty = [] }: DiagramMarks): void {
  viewer.get('overlays').remove({ type: 'badge' });
  for (const [id, text] of Object.entries(badges)) {
    if (!viewer.get('elementRegistry').get(id)) continue;
    const html = Object.assign(document.createElement('span'), {
      className: faulty.includes(id) ? 'diagram-badge is-faulty' : 'diagram-badge',
      textContent: text,
    });
    viewer.get('overlays').add(id, 'badge', { html, position: { top: -12, left: -8 } });
  }
}

/** Shows all of it; but where that would be too small to read, the part around `focusId`. */
function fit(viewer: Viewer, focusId?: string): void {
  const canvas = viewer.get('canvas');
  canvas.resized();
  const { inner, outer } = canvas.viewbox();
  if (!outer.width || !inner.width) return;
  const whole = Math.min(
    1,
    outer.width / (inner.width + MARGIN),
    outer.height / (inner.height + MARGIN),
  );
  const focus =
    focusId && whole < READABLE_SCALE ? viewer.get('elementRegistry').get(focusId) : null;
  const scale = focus ? READABLE_SCALE : whole;
  const span = (start: 'x' | 'y', size: 'width' | 'height'): [number, number] => {
    const length = outer[size] / scale;
    const spare = Math.max(0, inner[size] + MARGIN - length) / 2;
    const middle = inner[start] + inner[size] / 2;
    const wanted = focus ? focus[start] + focus[size] / 2 : middle;
    return [clamp(wanted, middle - spare, middle + spare) - length / 2, length];
  };
  const [[x, width], [y, height]] = [span('x', 'width'), span('y', 'height')];
  canvas.viewbox({ x, y, width, height });
}

export async function createViewer(
  container: HTMLElement,
  xml: string,
  onSelect: (elementId: string) => void,
): Promise<DrawnDiagram> {
  const font = { fontFamily: getComputedStyle(container).fontFamily };
  const viewer: Viewer = new NavigatedViewer({
    container,
    bpmnRenderer: THEME,
    textRenderer: { defaultStyle: font, externalStyle: font },
  });
  await viewer.importXML(xml).catch((error) => {
    viewer.destroy();
    throw error;
  });
  viewer.on('element.click', ({ element }: { element: { businessObject: { id: string } } }) =>
    onSelect(element.businessObject.id),
  );
  const canvas = viewer.get('canvas');
  return {
    mark(marks) {
      paint(viewer, marks);
      label(viewer, marks);
    },
    fit: (focusId) => fit(viewer, focusId),
    zoom: (factor) => void canvas.zoom(clamp(canvas.zoom() * factor, 0.1, 4)),
    destroy: () => viewer.destroy(),
  };
}
