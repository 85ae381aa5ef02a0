import { children, extensions } from '../../../base/xml/xml-element';
import type { Dialect } from '../../reading/context';
import { control } from './control';
import { data } from './data';
import { readForm } from './forms';
import { listeners } from './listeners';
import { FAMILY } from './namespaces';
import { people } from './people';
import { work } from './work';

/** Camunda 7, Operaton, Activiti and Flowable. */
export const camunda: Dialect = {
  ...people,
  ...data,
  ...work,
  ...control,
  form: readForm,
  listeners,
  properties: (_, task) =>
    extensions(task, 'properties', FAMILY).flatMap((all) => children(all, 'property', FAMILY)),
};
