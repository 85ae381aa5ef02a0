import { drawProcess } from '@/engine/model/diagram/draw-process';
import { decodeFile } from '@/engine/model/files/decode-file';
import { parseXml } from '@/engine/base/xml/parse-xml';
import { attribute, children, descendants } from '@/engine/base/xml/xml-element';

/**
 * The diagram of a file that is not deployed, and may never be: the first process in it that has
 * one of these elements, else its first. Null for a form, a decision or a file that cannot be read.
 */
export async function drawUpload(file: File, elementIds: string[]): Promise<string | null> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = decodeFile(bytes);
  const parsed = text.ok ? parseXml(text.value.text) : text;
  const processes = parsed.ok ? children(parsed.value.root, 'process') : [];
  const process =
    processes.find((one) =>
      descendants(one).some((element) => elementIds.includes(attribute(element, 'id') ?? '')),
    ) ?? processes[0];
  return process ? drawProcess(bytes, attribute(process, 'id') ?? '') : null;
}
