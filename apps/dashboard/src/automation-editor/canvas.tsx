import '@xyflow/react/dist/style.css';
import './canvas.css';
import { Group, Text, ThemeIcon, useComputedColorScheme } from '@mantine/core';
import {
  Background,
  Controls,
  Handle,
  Position,
  ReactFlow,
  useNodesInitialized,
  useReactFlow,
  type Edge,
  type NodeProps,
  type ReactFlowProps,
} from '@xyflow/react';
import { useEffect, type ReactNode } from 'react';
import { lookOf } from '../automations/node-looks';
import { leadingTo, type FlowNode, type NodeType } from './flow';

const COLOURS: Record<NodeType['kind'], string> = { trigger: 'orange', logic: 'teal', action: 'violet' };
const FIT = { maxZoom: 1, padding: 0.15 };

function Step({ id, data: { kind, settings }, isConnectable }: NodeProps<FlowNode>): ReactNode {
  const { Icon, words } = lookOf({ type: kind.type, settings });
  return (
    <div className="step">
      {kind.kind !== 'trigger' && (
        <Handle type="target" position={Position.Top} isConnectable={isConnectable} />
      )}
      <Group gap="xs" wrap="nowrap" align="flex-start">
        <ThemeIcon variant="light" color={COLOURS[kind.kind]} size={28}>
          <Icon size={16} aria-hidden />
        </ThemeIcon>
        <div>
          <Text size="sm" fw={600}>
            {kind.title}
          </Text>
          <Text size="xs" c="dimmed" lineClamp={2}>
            {words}
          </Text>
          <Text fz={10} ff="monospace" c="dimmed" truncate>
            {id}
          </Text>
        </div>
      </Group>
      {(kind.forks ? ['yes', 'no'] : ['yes']).map((answer) => (
        <Handle
          key={answer}
          id={answer}
          type="source"
          position={Position.Bottom}
          isConnectable={isConnectable}
          className={kind.forks ? `answer answer-${answer}` : undefined}
        >
          {kind.forks && answer}
        </Handle>
      ))}
    </div>
  );
}

const NODE_TYPES = { step: Step };

/** Keeps a node that was just added in view. */
function Refit({ count }: { count: number }): ReactNode {
  const { fitView } = useReactFlow();
  const measured = useNodesInitialized();
  useEffect(() => {
    if (measured) void fitView(FIT);
  }, [count, measured, fitView]);
  return null;
}

type Props = Required<Pick<ReactFlowProps<FlowNode>, 'onNodesChange' | 'onEdgesChange' | 'onConnect'>> & {
  nodes: FlowNode[];
  edges: Edge[];
  editable: boolean;
};

export function Canvas({ editable, ...flow }: Props): ReactNode {
  return (
    <div className="canvas">
      <ReactFlow
        {...flow}
        nodeTypes={NODE_TYPES}
        forceColorMode={useComputedColorScheme()}
        nodesDraggable={editable}
        nodesConnectable={editable}
        deleteKeyCode={editable ? ['Backspace', 'Delete'] : null}
        onBeforeDelete={() => Promise.resolve(document.activeElement?.closest('.canvas') instanceof Element)}
        isValidConnection={({ source, target }) => !leadingTo(source, flow.edges).has(target)}
        minZoom={0.1}
        fitView
        fitViewOptions={FIT}
      >
        <Background />
        <Controls showInteractive={false} />
        <Refit count={flow.nodes.length} />
      </ReactFlow>
    </div>
  );
}
