/** @jsxImportSource preact */
import { Description, Errors, FormContext, Label } from '@bpmn-io/form-js-viewer';
import { clsx } from 'clsx';
import type { ComponentChildren, Context, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { FieldProps } from './viewer-types';

export function useService<Service>(name: string): Service {
  const { getService } = useContext(
    FormContext as Context<{ getService: (name: string) => unknown }>,
  );
  return getService(name) as Service;
}

/** Ties a control to the label, description and errors of its frame. */
export function controlProps({ domId, field, errors }: FieldProps): object {
  return {
    id: domId,
    'aria-required': field.validate?.required,
    'aria-invalid': errors.length > 0,
    'aria-describedby': `${domId}-description ${domId}-error-message`,
  };
}

/** The markup that form-js puts around its own inputs. */
export function FieldFrame(
  props: FieldProps & { label?: string; children: ComponentChildren },
): VNode {
  const { field, domId, errors, readonly, disabled, label = field.label, children } = props;
  const state = { 'fjs-has-errors': errors.length > 0, 'fjs-readonly': readonly || disabled };
  return (
    <div class={clsx('fjs-form-field', state)}>
      <Label
        id={`${domId}-label`}
        htmlFor={domId}
        label={label}
        required={field.validate?.required}
      />
      {children}
      <Description id={`${domId}-description`} description={field.description} />
      <Errors id={`${domId}-error-message`} errors={errors} />
    </div>
  );
}
