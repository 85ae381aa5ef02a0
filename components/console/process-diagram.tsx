import type { ComponentProps, ReactNode } from 'react';
import type { Diagram } from '@/lib/deployments/schemas';
import { useApiQuery } from '../api/use-api-query';
import { DiagramViewer } from '../diagram/diagram-viewer';
import { Notice } from '../ui/notice';
import { Loaded } from '../ui/states';
import { processPath } from './pages';

type ProcessDiagramProps = Omit<ComponentProps<typeof DiagramViewer>, 'xml'> & {
  processId: string;
  /** By default the latest. */
  version?: number;
};

export function ProcessDiagram({ processId, version, ...viewer }: ProcessDiagramProps): ReactNode {
  const diagram = useApiQuery<Diagram>(`${processPath(processId)}/diagram`, { version });
  return (
    <Loaded query={diagram}>
      {({ xml }) =>
        xml === null ? (
          <Notice>This process has no diagram.</Notice>
        ) : (
          <DiagramViewer xml={xml} className="h-72 md:h-96" {...viewer} />
        )
      }
    </Loaded>
  );
}
