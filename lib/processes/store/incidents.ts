import { PLACE_COLUMNS, type AtElement } from './name-elements';
import { HEADER_TABLES } from './instances';
import type { Incident } from '@/lib/processes/incidents/schemas';

export type IncidentRow = Omit<Incident, 'elementName'> & AtElement;

/** Only admins get the detail, which may quote variables (rule D1). */
export const selectIncidents = (withDetail: boolean, moreColumns = ''): string => `
  SELECT n.id, ${PLACE_COLUMNS}, n.element_id AS "elementId", n.created_at AS "createdAt",
    ${withDetail ? "concat_ws(' ', n.message, n.detail)" : 'n.message'} AS message ${moreColumns}
  FROM ${HEADER_TABLES} JOIN incidents n ON n.instance_id = i.id`;
