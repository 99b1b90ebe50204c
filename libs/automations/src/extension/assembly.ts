import { requireInput, type WidgetSupply } from '@stagedoor/gate';
import { featureFor, Refusal, type Feature, type Need } from '@stagedoor/kernel';
import { z } from 'zod';
import { checkGraph } from '../graph/check-graph';
import { Edges, nameOf, Nodes, type Graph } from '../graph/graph';
import { fixedNeedsOf } from '../graph/node-needs';
import { mapStrings } from '../graph/variables';
import { settingsSchemaOf, type Manifest, type Part, type SettingValues } from './manifest';

/** The id of the trigger that a command or a function is given. */
export const START = 'start';

const BLANK = /\{\{\s*((?:settings|widgets)\.\w+)\s*\}\}/g;

/** These name something of one channel, or would let an extension reach past its rights. */
const BARRED = ['source_tool', 'run_automation', 'extension_function'];

const GraphInput = z.object({ nodes: Nodes, edges: Edges });

interface Piece {
  readonly title: string;
  readonly graph: Graph;
}

/** A manifest with a channel's settings and widgets filled in. Each part is under its name. */
export class Assembly {
  readonly settings: SettingValues;

  /** Refuses settings that the manifest does not take. */
  constructor(
    readonly manifest: Manifest,
    given: SettingValues,
  ) {
    this.settings = within(
      'settings',
      () => requireInput(settingsSchemaOf(manifest), given) as SettingValues,
    );
  }

  get features(): Feature[] {
    return [
      ...new Set([
        'feature:extensions' as const,
        ...this.manifest.rights.flatMap((right) => featureFor(right) ?? []),
      ]),
    ];
  }

  /** What it takes to install it or to change its settings. */
  get needs(): Need[] {
    return this.manifest.rights.map((right) => ({
      right,
      feature: featureFor(right),
      neededBy: `The extension “${this.manifest.title}”`,
    }));
  }

  widgets(supply: Pick<WidgetSupply, 'needsOf'>): { name: string; title: string; settings: unknown }[] {
    return this.manifest.widgets.map((widget) =>
      within(`The widget ${widget.name}`, () => {
        const settings = this.filled(widget.settings, {});
        this.requireDeclared([{ right: 'widgets:edit' }, ...supply.needsOf(settings)]);
        return { ...widget, settings };
      }),
    );
  }

  automations(widgets: Record<string, string>): Map<string, Piece> {
    const { commands, automations } = this.manifest;
    return new Map([
      ...commands.map(({ command, aliases, level, ...part }) =>
        this.piece('command', part, widgets, {
          id: START,
          type: 'chat_command',
          settings: { command, aliases, level },
        }),
      ),
      ...automations.map((part) => this.piece('automation', part, widgets)),
    ]);
  }

  functionCalled(name: string, widgets: Record<string, string>): Graph | undefined {
    const part = this.manifest.functions.find((one) => one.name === name);
    return (
      part && this.piece('function', part, widgets, { id: START, type: 'manual', settings: {} })[1].graph
    );
  }

  /** Refuses unless every part can be built. */
  check(supply: Pick<WidgetSupply, 'needsOf'>): void {
    const widgets = Object.fromEntries(this.widgets(supply).map(({ name }) => [name, name]));
    this.automations(widgets);
    for (const { name } of this.manifest.functions) this.functionCalled(name, widgets);
  }

  private piece(
    kind: string,
    part: Part,
    widgets: Record<string, string>,
    start?: Part['nodes'][number],
  ): [string, Piece] {
    return within(`The ${kind} ${part.name}`, () => {
      const nodes = [...(start ? [start] : []), ...part.nodes].map((node) => ({
        ...node,
        settings: this.filled(node.settings, widgets),
      }));
      const edges = part.edges ?? nodes.slice(1).map(({ id }, index) => ({ from: nodes[index]?.id, to: id }));
      const graph = requireInput(GraphInput, { nodes, edges });
      checkGraph(graph);
      this.requireOwnMeans(graph, Object.values(widgets));
      this.requireDeclared([{ right: 'automations:execute' }, ...fixedNeedsOf(graph.nodes)]);
      return [
        `${kind}.${part.name}`,
        { title: `${this.manifest.title}: ${part.title}`.slice(0, 100).toWellFormed(), graph },
      ];
    });
  }

  /** A string that is one blank alone becomes the value itself, so that a number stays a number. */
  private filled(value: unknown, widgets: Record<string, string>): unknown {
    const blanks = new Map<string, SettingValues[string]>(
      Object.entries({ settings: this.settings, widgets }).flatMap(([group, values]) =>
        Object.entries(values).map(([name, one]) => [`${group}.${name}`, one] as const),
      ),
    );
    const valueOf = (name = ''): SettingValues[string] => {
      const found = blanks.get(name);
      if (found === undefined) throw new Refusal('invalid_input', `{{${name}}} is not declared.`);
      return found;
    };
    return mapStrings(value, (text) => {
      const [first] = text.matchAll(BLANK);
      return first?.[0] === text
        ? valueOf(first[1])
        : text.replace(BLANK, (_, name: string) => String(valueOf(name)));
    });
  }

  private requireOwnMeans({ nodes }: Graph, widgets: readonly string[]): void {
    for (const node of nodes) {
      const { type, settings } = node;
      const refuse = (flaw: string): never => {
        throw new Refusal('invalid_input', `${nameOf(node)} ${flaw}.`);
      };
      if (BARRED.includes(type)) refuse('is of a type that an extension cannot have');
      if (type === 'widget_update' && !widgets.includes(String(settings.widget)))
        refuse('names a widget that is not the extension’s own');
      const stores = type === 'counter' || type === 'list';
      if (stores && !this.manifest.data.some((kept) => kept.type === type && kept.name === settings.name))
        refuse(`uses a ${type} that is not declared under data`);
    }
  }

  private requireDeclared(needs: readonly Need[]): void {
    const stray = needs.find(({ right }) => !this.manifest.rights.includes(right));
    if (stray)
      throw new Refusal(
        'invalid_input',
        `${stray.neededBy ?? 'It'} needs ${stray.right}, which is not declared under rights.`,
      );
  }
}

/** Says in which part a refusal arose. */
function within<Result>(part: string, build: () => Result): Result {
  try {
    return build();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.code, `${part}: ${error.message}`) : error;
  }
}
