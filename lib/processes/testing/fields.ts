import { catchUpBatch, fillBatch } from '@/lib/processes/instances/fill-fields';
import { ok, type Client } from '@/lib/testing/api';

export const AMOUNT = { name: 'amount', label: 'Amount', type: 'money', currency: 'EUR' };

/** Does what the chores would, until nothing is due. */
export async function settleFields() {
  while ((await fillBatch()) || (await catchUpBatch()));
}

export async function declareFields(admin: Client, processId: string, fields: object[]) {
  await ok(admin.put(`/processes/${processId}/fields`, { fields }));
  await settleFields();
}
