import { MAX_FILE_BYTES, tooLargeMessage } from '@/engine/attachments';
import type { Attachment } from '@/lib/attachments/schemas';
import { api, apiUrl } from '../api/client';
import type { FileHooks } from '../forms/form-props';

/** Where a task's files go; with null, a start form's. The live stream refreshes the list. */
export function fileHooks(taskId: string | null): Required<FileHooks> {
  const path = taskId === null ? '/attachments' : `/tasks/${taskId}/attachments`;
  return {
    async uploadFile(file) {
      if (file.size > MAX_FILE_BYTES) throw new Error(tooLargeMessage(file.name));
      const body = new FormData();
      body.append('files', file);
      const { id, name } = await api.post<Attachment>(path, body);
      return { id, name };
    },
    // The id comes from a process variable, which may hold anything.
    fileUrl: ({ id }) => apiUrl(`${path}/${/^\d+$/.test(id) ? id : 0}`),
  };
}
