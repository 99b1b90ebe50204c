import { Injectable } from '@nestjs/common';
import { SECOND, type CallerKind, type RefusalCode } from '@stagedoor/kernel';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/** This process's figures for Prometheus. No label holds a name that a person, an app or a source chose. */
@Injectable()
export class Metrics {
  readonly registry = new Registry();

  private readonly calls = new Counter({
    name: 'stagedoor_calls_total',
    help: 'Calls through the gate.',
    labelNames: ['caller', 'outcome'],
    registers: [this.registry],
  });

  private readonly refusals = new Counter({
    name: 'stagedoor_refusals_total',
    help: 'Calls that the gate refused.',
    labelNames: ['code'],
    registers: [this.registry],
  });

  private readonly shed = new Counter({
    name: 'stagedoor_shed_requests_total',
    help: 'Requests that were turned away before the gate, because too many were under way.',
    labelNames: ['code'],
    registers: [this.registry],
  });

  private readonly durations = new Histogram({
    name: 'stagedoor_call_duration_seconds',
    help: 'How long calls took, with the wait for a source or an approval.',
    labelNames: ['caller'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30],
    registers: [this.registry],
  });

  countCall(caller: CallerKind, outcome: RefusalCode | 'answered' | 'failed', milliseconds: number): void {
    const refused = outcome !== 'answered' && outcome !== 'failed';
    this.calls.inc({ caller, outcome: refused ? 'refused' : outcome });
    if (refused) this.refusals.inc({ code: outcome });
    this.durations.observe({ caller }, milliseconds / SECOND);
  }

  countShed(code: RefusalCode): void {
    this.shed.inc({ code });
  }

  /** A figure for each value of a label, read at each scrape. While it cannot be read it is absent. */
  gauge(name: string, help: string, label: string, read: () => Promise<Record<string, number>>): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      labelNames: [label],
      registers: [this.registry],
      async collect(): Promise<void> {
        const figures = await read().catch(() => ({}));
        gauge.reset();
        for (const [value, figure] of Object.entries<number>(figures)) gauge.set({ [label]: value }, figure);
      },
    });
  }
}
