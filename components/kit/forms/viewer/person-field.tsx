/** @jsxImportSource preact */
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { controlProps, FieldFrame, useService } from './field-frame';
import type { FieldProps, ViewerContext } from './viewer-types';

/** form-js draws with Preact, so this only keeps a place for the picker that React draws. */
export function PersonField(props: FieldProps): VNode {
  const { domId, value, readonly, onChange } = props;
  const { placePicker } = useService<ViewerContext>('baton');
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!place.current) return;
    placePicker(domId, {
      element: place.current,
      control: controlProps(props),
      personId: typeof value === 'string' && value ? value : null,
      readOnly: readonly,
      onChange: (id) => onChange({ value: id ?? '' }),
    });
  });
  useEffect(() => () => placePicker(domId, null), [placePicker, domId]);
  return (
    <FieldFrame {...props}>
      <div ref={place} />
    </FieldFrame>
  );
}
