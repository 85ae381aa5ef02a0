import type { Actor } from '@/engine/base/actor';
import { routingLabel } from '@/engine/tasks/audience';
import { seesData } from '@/engine/tasks/permissions';
import type { TaskHeader } from './schemas';
import type { StoredTask } from './task-row';

/** A task as one caller may see it in a list (rule D1). */
export function toHeader(task: StoredTask, actor: Actor): TaskHeader {
  return {
    id: task.id,
    version: task.version,
    status: task.status,
    name: task.filledName !== null && seesData(task, actor) ? task.filledName : task.name,
    description: task.description,
    summary: task.summary !== null && seesData(task, actor) ? task.summary : null,
    priority: task.priority,
    dueAt: task.dueAt,
    followUpAt: task.followUpAt,
    createdAt: task.createdAt,
    createdBy: task.createdBy,
    closedAt: task.closedAt,
    completedBy: task.completedBy,
    completedByName: task.completedByName,
    processId: task.processId,
    processName: task.processName,
    instanceId: task.instanceId,
    elementId: task.elementId,
    businessKey: task.businessKey,
    holder: task.holder,
    holderName: task.holderName,
    assignedBy: task.assignedBy,
    assignedAt: task.assignedAt,
    coveringFor: task.coveringFor,
    coveringForName: task.coveringForName,
    role: task.role,
    queue: task.queue,
    queueName: task.queueName,
    queuedAt: task.queuedAt,
    routing: routingLabel(task),
    locked: task.locked,
    escalatedAt: task.escalatedAt,
  };
}
