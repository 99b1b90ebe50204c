// Written by `npm run generate` from the operations’ declarations.

export interface Operations {
  setup_complete: {
    input: { token: string; name: string; email: string; password: string };
    output: { id: string };
  };
  session_get: {
    input: Record<string, never>;
    output: { setUp: boolean; person: { id: string; name: string; email: string | null } | null };
  };
  session_start: { input: { email: string; password: string }; output: Record<string, never> };
  session_end: { input: Record<string, never>; output: Record<string, never> };
  identity_confirm: { input: { request?: string; password: string }; output: Record<string, never> };
  channel_create: { input: { name: string }; output: { id: string } };
  channel_list: {
    input: { limit?: number; after?: string };
    output: {
      items: { id: string; name: string; role: string; write: boolean; rights: string[]; tools: string[] }[];
      next?: string;
    };
  };
  login_connections: {
    input: { limit?: number; after?: string };
    output: { items: { id: string; provider: string; account: string }[]; next?: string };
  };
  consent_get: {
    input: { request: string };
    output: {
      appName: string;
      returnsTo: string;
      local: boolean;
      channels: { id: string; name: string; role: string; own: boolean; obstacle: string | null }[];
      groups: {
        name:
          | 'read'
          | 'chat_read'
          | 'events_read'
          | 'music_read'
          | 'sources_read'
          | 'chat_send'
          | 'music_control'
          | 'overlays'
          | 'bot'
          | 'events_test'
          | 'sources_write'
          | 'automations'
          | 'moderation'
          | 'automations_admin'
          | 'extensions'
          | 'sources_risky';
        kind: 'default' | 'read' | 'write' | 'high_risk';
        title: string;
        summary: string;
        requested: boolean;
        tools: { name: string; title: string }[];
      }[];
      alwaysTools: { name: string; title: string }[];
      lifetimes: {
        ordinary: { days: number; idleDays: number };
        highRisk: { days: number; idleDays: number };
      };
    };
  };
  consent_allow: {
    input: {
      request: string;
      groups: (
        | 'read'
        | 'chat_read'
        | 'events_read'
        | 'music_read'
        | 'sources_read'
        | 'chat_send'
        | 'music_control'
        | 'overlays'
        | 'bot'
        | 'events_test'
        | 'sources_write'
        | 'automations'
        | 'moderation'
        | 'automations_admin'
        | 'extensions'
        | 'sources_risky'
      )[];
      channels: { id: string; write: boolean; sources?: string[] }[];
    };
    output: { redirect: string };
  };
  consent_deny: { input: { request: string }; output: { redirect: string } };
  connection_list: {
    input: { ended?: boolean; limit?: number; after?: string };
    output: {
      items: {
        id: string;
        appName: string;
        returnsTo: string;
        groups: {
          name:
            | 'read'
            | 'chat_read'
            | 'events_read'
            | 'music_read'
            | 'sources_read'
            | 'chat_send'
            | 'music_control'
            | 'overlays'
            | 'bot'
            | 'events_test'
            | 'sources_write'
            | 'automations'
            | 'moderation'
            | 'automations_admin'
            | 'extensions'
            | 'sources_risky';
          kind: 'default' | 'read' | 'write' | 'high_risk';
          title: string;
          summary: string;
        }[];
        highRisk: boolean;
        channels: { id: string; name: string; write: boolean }[];
        connectedAt: string;
        lastUsedAt: string | null;
        expiresAt: string;
        endsAt: string;
        ending:
          | (
              | 'disconnected'
              | 'app_signed_out'
              | 'code_reused'
              | 'token_reused'
              | 'expired'
              | 'lapsed'
              | 'abandoned'
            )
          | null;
      }[];
      next?: string;
    };
  };
  connection_get: {
    input: { connection: string };
    output: {
      id: string;
      appName: string;
      returnsTo: string;
      groups: {
        name:
          | 'read'
          | 'chat_read'
          | 'events_read'
          | 'music_read'
          | 'sources_read'
          | 'chat_send'
          | 'music_control'
          | 'overlays'
          | 'bot'
          | 'events_test'
          | 'sources_write'
          | 'automations'
          | 'moderation'
          | 'automations_admin'
          | 'extensions'
          | 'sources_risky';
        kind: 'default' | 'read' | 'write' | 'high_risk';
        title: string;
        summary: string;
      }[];
      highRisk: boolean;
      channels: { id: string; name: string; write: boolean }[];
      connectedAt: string;
      lastUsedAt: string | null;
      expiresAt: string;
      endsAt: string;
      ending:
        | (
            | 'disconnected'
            | 'app_signed_out'
            | 'code_reused'
            | 'token_reused'
            | 'expired'
            | 'lapsed'
            | 'abandoned'
          )
        | null;
    };
  };
  connection_set_write: {
    input: { connection: string; channel: string; write: boolean };
    output: Record<string, never>;
  };
  connection_leftovers: {
    input: { connection: string; limit?: number; after?: string };
    output: {
      items: {
        id: string;
        kind: string;
        name: string;
        channel: string;
        state: 'on' | 'off' | 'stopped' | 'kept';
      }[];
      next?: string;
      settled: boolean;
    };
  };
  connection_disconnect: {
    input: {
      connection: string;
      switchOffAutomations?: boolean;
      uninstallExtensions?: boolean;
      keep?: string[];
    };
    output: Record<string, never>;
  };
  automation_list: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: {
        id: string;
        name: string;
        enabled: boolean;
        blocked: string | null;
        own: boolean;
        sponsors: string[];
        stoppedWith: string | null;
        createdAt: string;
        changedAt: string;
      }[];
      next?: string;
    };
  };
  automation_get: {
    input: { channel: string; automation: string };
    output: {
      id: string;
      name: string;
      enabled: boolean;
      blocked: string | null;
      own: boolean;
      sponsors: string[];
      stoppedWith: string | null;
      createdAt: string;
      changedAt: string;
      nodes: { id: string; type: string; settings: Record<string, unknown> }[];
      edges: { from: string; to: string }[];
    };
  };
  automation_create: {
    input: {
      channel: string;
      name: string;
      nodes: (
        | { id: string; type: 'timer'; settings: { everySeconds: number } }
        | { id: string; type: 'manual'; settings?: Record<string, never> }
        | { id: string; type: 'delay'; settings: { seconds: number } }
        | { id: string; type: 'webhook'; settings: { url: string; body?: Record<string, unknown> } }
      )[];
      edges?: { from: string; to: string }[];
    };
    output: { id: string };
  };
  automation_update: {
    input: {
      channel: string;
      automation: string;
      name?: string;
      nodes?: (
        | { id: string; type: 'timer'; settings: { everySeconds: number } }
        | { id: string; type: 'manual'; settings?: Record<string, never> }
        | { id: string; type: 'delay'; settings: { seconds: number } }
        | { id: string; type: 'webhook'; settings: { url: string; body?: Record<string, unknown> } }
      )[];
      edges?: { from: string; to: string }[];
    };
    output: Record<string, never>;
  };
  automation_set_enabled: {
    input: { channel: string; automation: string; enabled: boolean };
    output: Record<string, never>;
  };
  automation_delete: { input: { channel: string; automation: string }; output: Record<string, never> };
  automation_keep: { input: { channel: string; automation: string }; output: Record<string, never> };
  automation_run: { input: { channel: string; automation: string }; output: { id: string } };
  automation_runs: {
    input: { channel: string; automation: string; limit?: number; after?: string };
    output: {
      items: {
        id: string;
        cause: 'timer' | 'manual';
        status: 'running' | 'succeeded' | 'failed' | 'unknown' | 'skipped' | 'stopped';
        reason: string | null;
        startedAt: string;
        finishedAt: string | null;
        steps: {
          node: string;
          type: string;
          status: 'running' | 'succeeded' | 'failed' | 'unknown' | 'skipped' | 'stopped' | 'waiting';
          detail: string | null;
        }[];
      }[];
      next?: string;
    };
  };
  activity_list: {
    input: {
      connection?: string;
      channel?: string;
      by?: 'app' | 'automation';
      limit?: number;
      after?: string;
    };
    output: {
      items: {
        id: string;
        at: string;
        tool: string;
        title: string | null;
        outcome: 'ok' | 'refused' | 'failed' | 'unknown' | 'pending';
        code: string | null;
        by: 'app' | 'automation';
        automation: string | null;
        connection: string | null;
        appName: string | null;
        channel: string | null;
        channelName: string | null;
      }[];
      next?: string;
    };
  };
}
