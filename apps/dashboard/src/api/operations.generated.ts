// Written by `npm run generate` from the operations’ declarations.

export interface Operations {
  setup_complete: {
    input: { token: string; name: string; email: string; password: string };
    output: { id: string };
  };
  sign_up_request: { input: { email: string }; output: Record<string, never> };
  account_create: {
    input: { invitation?: string; name: string; email: string; password: string };
    output: { id: string; channel: string | null };
  };
  admin_sign_up_set: { input: { open: boolean }; output: Record<string, never> };
  admin_person_invite: { input: { email?: string }; output: { id: string; link: string | null } };
  session_get: {
    input: Record<string, never>;
    output: {
      awaitsCode: boolean;
      setUp: boolean;
      openSignUp: boolean;
      mail: boolean;
      providers: { id: string; name: string }[];
      person: { id: string; name: string; email: string | null; admin: boolean } | null;
    };
  };
  session_start: { input: { email: string; password: string }; output: { awaitsCode: boolean } };
  session_finish: {
    input: { code?: string; passkey?: { id: string; [k: string]: unknown } };
    output: Record<string, never>;
  };
  session_end: { input: Record<string, never>; output: Record<string, never> };
  identity_confirm: {
    input: {
      request?: string;
      password?: string;
      code?: string;
      passkey?: { id: string; [k: string]: unknown };
    };
    output: Record<string, never>;
  };
  password_change: { input: { password: string }; output: Record<string, never> };
  password_forgot: { input: { email: string }; output: Record<string, never> };
  password_reset: { input: { token: string; password: string }; output: Record<string, never> };
  authenticator_begin: {
    input: Record<string, never>;
    output: { ticket: string; secret: string; uri: string };
  };
  authenticator_add: { input: { ticket: string; code: string }; output: { recoveryCodes: string[] } };
  passkey_begin: { input: Record<string, never>; output: { options: Record<string, unknown> } };
  passkey_add: {
    input: { name: string; passkey: { id: string; [k: string]: unknown } };
    output: { recoveryCodes: string[] };
  };
  passkey_challenge: { input: Record<string, never>; output: { options: Record<string, unknown> } };
  factor_remove: { input: { factor: string }; output: Record<string, never> };
  recovery_codes_renew: { input: Record<string, never>; output: { recoveryCodes: string[] } };
  platform_sign_in_begin: {
    input: {
      provider: string;
      purpose: 'sign_in' | 'link' | 'confirm';
      request?: string;
      invitation?: string;
    };
    output: { url: string; ticket: string };
  };
  platform_sign_in_finish: {
    input: { ticket: string; provider: string; query: string };
    output: { signedUp: boolean };
  };
  account_unlink: { input: { account: string }; output: Record<string, never> };
  device_list: {
    input: { limit?: number; after?: string };
    output: {
      items: {
        id: string;
        device: string;
        address: string;
        startedAt: string;
        seenAt: string;
        current: boolean;
      }[];
      next?: string;
    };
  };
  device_sign_out: { input: { device?: string }; output: Record<string, never> };
  email_change: { input: { email: string }; output: Record<string, never> };
  email_verify: { input: { token: string }; output: { email: string } };
  channel_list: {
    input: { limit?: number; after?: string };
    output: {
      items: {
        id: string;
        name: string;
        role: string;
        write: boolean;
        appsPaused: boolean;
        rights: string[];
        features: string[];
        tools: string[];
      }[];
      next?: string;
    };
  };
  account_get: {
    input: Record<string, never>;
    output: {
      name: string;
      email: string | null;
      emailVerified: boolean;
      hasPassword: boolean;
      accounts: { id: string; provider: string; label: string }[];
      factors: { id: string; kind: 'passkey' | 'authenticator'; name: string }[];
      recoveryCodes: number;
    };
  };
  account_rename: { input: { name: string }; output: Record<string, never> };
  login_connections: {
    input: { limit?: number; after?: string };
    output: { items: { id: string; provider: string; account: string }[]; next?: string };
  };
  account_delete: { input: Record<string, never>; output: Record<string, never> };
  notice_list: {
    input: { limit?: number; after?: string };
    output: {
      items: {
        id: string;
        kind:
          | 'security_revocation'
          | 'restored'
          | 'connection_made'
          | 'connection_ending'
          | 'connection_ended'
          | 'channel_changed'
          | 'source_changed'
          | 'platform_lapsed'
          | 'account_changed';
        locked: boolean;
        title: string;
        text: string;
        page: string;
        connections: string[];
        at: string;
        read: boolean;
      }[];
      next?: string;
      unread: number;
    };
  };
  notice_mark_read: { input: { notices: string[] }; output: Record<string, never> };
  notice_delete: { input: { notice: string }; output: Record<string, never> };
  notice_kinds: {
    input: Record<string, never>;
    output: {
      kinds: {
        kind:
          | 'security_revocation'
          | 'restored'
          | 'connection_made'
          | 'connection_ending'
          | 'connection_ended'
          | 'channel_changed'
          | 'source_changed'
          | 'platform_lapsed'
          | 'account_changed';
        title: string;
        locked: boolean;
        muted: boolean;
      }[];
    };
  };
  notice_mute: {
    input: {
      kind:
        | 'security_revocation'
        | 'restored'
        | 'connection_made'
        | 'connection_ending'
        | 'connection_ended'
        | 'channel_changed'
        | 'source_changed'
        | 'platform_lapsed'
        | 'account_changed';
      muted: boolean;
    };
    output: Record<string, never>;
  };
  channel_create: { input: { name: string }; output: { id: string } };
  channel_rename: { input: { channel: string; name: string }; output: Record<string, never> };
  channel_transfer: { input: { channel: string; member: string }; output: Record<string, never> };
  channel_delete: { input: { channel: string }; output: Record<string, never> };
  feature_list: {
    input: { channel: string };
    output: {
      features: {
        feature:
          | 'feature:mcp_server'
          | 'feature:connections'
          | 'feature:chat'
          | 'feature:events'
          | 'feature:music'
          | 'feature:bot'
          | 'feature:automations'
          | 'feature:overlays'
          | 'feature:widgets'
          | 'feature:extensions'
          | 'feature:sources';
        title: string;
        on: boolean;
        withheld: boolean;
      }[];
    };
  };
  feature_set: {
    input: {
      channel: string;
      feature:
        | 'feature:mcp_server'
        | 'feature:connections'
        | 'feature:chat'
        | 'feature:events'
        | 'feature:music'
        | 'feature:bot'
        | 'feature:automations'
        | 'feature:overlays'
        | 'feature:widgets'
        | 'feature:extensions'
        | 'feature:sources';
      on: boolean;
    };
    output: Record<string, never>;
  };
  admin_channel_list: {
    input: { limit?: number; after?: string };
    output: {
      items: {
        id: string;
        name: string;
        owner: string;
        members: number;
        features: {
          feature:
            | 'feature:mcp_server'
            | 'feature:connections'
            | 'feature:chat'
            | 'feature:events'
            | 'feature:music'
            | 'feature:bot'
            | 'feature:automations'
            | 'feature:overlays'
            | 'feature:widgets'
            | 'feature:extensions'
            | 'feature:sources';
          title: string;
          on: boolean;
          withheld: boolean;
        }[];
      }[];
      next?: string;
    };
  };
  admin_feature_withhold: {
    input: {
      channel: string;
      feature:
        | 'feature:mcp_server'
        | 'feature:connections'
        | 'feature:chat'
        | 'feature:events'
        | 'feature:music'
        | 'feature:bot'
        | 'feature:automations'
        | 'feature:overlays'
        | 'feature:widgets'
        | 'feature:extensions'
        | 'feature:sources';
      withheld: boolean;
    };
    output: Record<string, never>;
  };
  member_list: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: { id: string; name: string; email: string | null; role: string; roleTitle: string }[];
      next?: string;
    };
  };
  member_set_role: {
    input: { channel: string; member: string; role: string };
    output: Record<string, never>;
  };
  member_remove: { input: { channel: string; member: string }; output: Record<string, never> };
  channel_leave: { input: { channel: string }; output: Record<string, never> };
  role_list: {
    input: { channel: string };
    output: {
      roles: {
        id: string;
        title: string;
        rights: (
          | 'channel:read'
          | 'connections:read'
          | 'automations:read'
          | 'overlays:read'
          | 'widgets:read'
          | 'extensions:read'
          | 'bot:read'
          | 'chat:read'
          | 'events:read'
          | 'music:read'
          | 'sources:read'
          | 'chat:send'
          | 'music:control'
          | 'playlists:edit'
          | 'overlays:edit'
          | 'widgets:edit'
          | 'bot:edit'
          | 'events:create'
          | 'sources:write'
          | 'automations:create'
          | 'automations:execute'
          | 'chat:delete'
          | 'chat:timeout'
          | 'chat:ban'
          | 'automations:edit'
          | 'extensions:install'
          | 'sources:risky'
          | 'apikeys:create'
          | 'apps:manage'
          | 'connections:edit'
          | 'sources:manage'
          | 'extensions:run'
          | 'members:manage'
          | 'roles:edit'
          | 'channel:edit'
          | 'channel:own'
        )[];
        builtIn: boolean;
        members: number;
        withinReach: boolean;
      }[];
      rights: {
        right:
          | 'channel:read'
          | 'connections:read'
          | 'automations:read'
          | 'overlays:read'
          | 'widgets:read'
          | 'extensions:read'
          | 'bot:read'
          | 'chat:read'
          | 'events:read'
          | 'music:read'
          | 'sources:read'
          | 'chat:send'
          | 'music:control'
          | 'playlists:edit'
          | 'overlays:edit'
          | 'widgets:edit'
          | 'bot:edit'
          | 'events:create'
          | 'sources:write'
          | 'automations:create'
          | 'automations:execute'
          | 'chat:delete'
          | 'chat:timeout'
          | 'chat:ban'
          | 'automations:edit'
          | 'extensions:install'
          | 'sources:risky'
          | 'apikeys:create'
          | 'apps:manage'
          | 'connections:edit'
          | 'sources:manage'
          | 'extensions:run'
          | 'members:manage'
          | 'roles:edit'
          | 'channel:edit'
          | 'channel:own';
        words: string;
      }[];
    };
  };
  role_create: {
    input: {
      channel: string;
      title: string;
      rights: (
        | 'channel:read'
        | 'connections:read'
        | 'automations:read'
        | 'overlays:read'
        | 'widgets:read'
        | 'extensions:read'
        | 'bot:read'
        | 'chat:read'
        | 'events:read'
        | 'music:read'
        | 'sources:read'
        | 'chat:send'
        | 'music:control'
        | 'playlists:edit'
        | 'overlays:edit'
        | 'widgets:edit'
        | 'bot:edit'
        | 'events:create'
        | 'sources:write'
        | 'automations:create'
        | 'automations:execute'
        | 'chat:delete'
        | 'chat:timeout'
        | 'chat:ban'
        | 'automations:edit'
        | 'extensions:install'
        | 'sources:risky'
        | 'apikeys:create'
        | 'apps:manage'
        | 'connections:edit'
        | 'sources:manage'
        | 'extensions:run'
        | 'members:manage'
        | 'roles:edit'
        | 'channel:edit'
        | 'channel:own'
      )[];
    };
    output: { id: string };
  };
  role_update: {
    input: {
      channel: string;
      role: string;
      title?: string;
      rights?: (
        | 'channel:read'
        | 'connections:read'
        | 'automations:read'
        | 'overlays:read'
        | 'widgets:read'
        | 'extensions:read'
        | 'bot:read'
        | 'chat:read'
        | 'events:read'
        | 'music:read'
        | 'sources:read'
        | 'chat:send'
        | 'music:control'
        | 'playlists:edit'
        | 'overlays:edit'
        | 'widgets:edit'
        | 'bot:edit'
        | 'events:create'
        | 'sources:write'
        | 'automations:create'
        | 'automations:execute'
        | 'chat:delete'
        | 'chat:timeout'
        | 'chat:ban'
        | 'automations:edit'
        | 'extensions:install'
        | 'sources:risky'
        | 'apikeys:create'
        | 'apps:manage'
        | 'connections:edit'
        | 'sources:manage'
        | 'extensions:run'
        | 'members:manage'
        | 'roles:edit'
        | 'channel:edit'
        | 'channel:own'
      )[];
    };
    output: Record<string, never>;
  };
  role_delete: { input: { channel: string; role: string }; output: Record<string, never> };
  invitation_create: {
    input: { channel: string; role: string; email?: string };
    output: { id: string; link: string | null };
  };
  invitation_list: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: { id: string; email: string | null; roleTitle: string; expiresAt: string }[];
      next?: string;
    };
  };
  invitation_withdraw: { input: { channel: string; invitation: string }; output: Record<string, never> };
  invitation_get: {
    input: { token: string };
    output: {
      email: string | null;
      seat: { channelName: string; roleTitle: string; inviter: string } | null;
    };
  };
  invitation_accept: { input: { token: string }; output: { channel: string | null } };
  admin_person_list: {
    input: { limit?: number; after?: string };
    output: {
      items: {
        id: string;
        name: string;
        email: string | null;
        emailVerified: boolean;
        admin: boolean;
        disabled: boolean;
        twoFactor: boolean;
      }[];
      next?: string;
    };
  };
  admin_person_update: {
    input: { person: string; admin?: boolean; disabled?: boolean };
    output: Record<string, never>;
  };
  admin_person_reset: { input: { person: string; dropTwoFactor?: boolean }; output: { link: string } };
  admin_provider_list: {
    input: { limit?: number; after?: string };
    output: {
      items: { id: string; name: string; issuer: string; clientId: string; redirect: string }[];
      next?: string;
    };
  };
  admin_provider_save: {
    input: { provider: string; name?: string; issuer?: string; clientId: string; clientSecret: string };
    output: Record<string, never>;
  };
  admin_provider_remove: { input: { provider: string }; output: Record<string, never> };
  admin_link_list: {
    input: { limit?: number; after?: string };
    output: {
      items: { id: string; to: string; subject: string; link: string; expiresAt: string }[];
      next?: string;
    };
  };
  consent_get: {
    input: { request: string };
    output: {
      appName: string;
      verifiedAs: string | null;
      returnsTo: string;
      local: boolean;
      blocked: boolean;
      channels: {
        id: string;
        name: string;
        role: string;
        own: boolean;
        sources: { id: string; namespace: string; needsSignIn: boolean }[];
        obstacle: string | null;
      }[];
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
      existing: { id: string; connectedAt: string }[];
    };
  };
  consent_preview: {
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
      replace?: string[];
    };
    output: {
      leftovers: {
        id: string;
        kind: string;
        name: string;
        of?: 'overlay' | 'widget';
        channel: string;
        state: 'on' | 'off' | 'stopped' | 'kept' | 'carried' | 'resumed' | 'standing' | 'cleared';
        covered: boolean;
      }[];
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
      replace?: string[];
      carryOver?: boolean;
    };
    output: { redirect: string };
  };
  consent_deny: { input: { request: string }; output: { redirect: string } };
  connection_list: {
    input: { ended?: boolean; limit?: number; after?: string };
    output: {
      items: {
        appName: string;
        verifiedAs: string | null;
        returnsTo: string;
        local: boolean;
        id: string;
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
        paused: boolean;
        approval: 'none' | 'high_risk' | 'writes';
        channels: {
          id: string;
          name: string;
          write: boolean;
          sources: { id: string; namespace: string; needsSignIn: boolean; picked: boolean }[];
          obstacle: string | null;
        }[];
        connectedAt: string;
        lastUsedAt: string | null;
        expiresAt: string;
        endsAt: string;
        ending:
          | (
              | 'disconnected'
              | 'replaced'
              | 'app_signed_out'
              | 'account_deleted'
              | 'code_reused'
              | 'token_reused'
              | 'password_reset'
              | 'disowned'
              | 'app_blocked'
              | 'person_disabled'
              | 'expired'
              | 'lapsed'
              | 'abandoned'
            )
          | null;
        distrusted: boolean;
      }[];
      next?: string;
    };
  };
  connection_get: {
    input: { connection: string };
    output: {
      appName: string;
      verifiedAs: string | null;
      returnsTo: string;
      local: boolean;
      id: string;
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
      paused: boolean;
      approval: 'none' | 'high_risk' | 'writes';
      channels: {
        id: string;
        name: string;
        write: boolean;
        sources: { id: string; namespace: string; needsSignIn: boolean; picked: boolean }[];
        obstacle: string | null;
      }[];
      connectedAt: string;
      lastUsedAt: string | null;
      expiresAt: string;
      endsAt: string;
      ending:
        | (
            | 'disconnected'
            | 'replaced'
            | 'app_signed_out'
            | 'account_deleted'
            | 'code_reused'
            | 'token_reused'
            | 'password_reset'
            | 'disowned'
            | 'app_blocked'
            | 'person_disabled'
            | 'expired'
            | 'lapsed'
            | 'abandoned'
          )
        | null;
      distrusted: boolean;
    };
  };
  connection_disconnect: {
    input: {
      connection: string;
      switchOffAutomations?: boolean;
      uninstallExtensions?: boolean;
      rotateUrls?: boolean;
      clear?: string[];
      keep?: string[];
    };
    output: Record<string, never>;
  };
  connection_disown: { input: { connection: string }; output: Record<string, never> };
  connection_set_write: {
    input: { connection: string; channel: string; write: boolean };
    output: Record<string, never>;
  };
  connection_set_source: {
    input: { connection: string; channel: string; source: string; on: boolean };
    output: Record<string, never>;
  };
  connection_add_channel: { input: { connection: string; channel: string }; output: Record<string, never> };
  connection_remove_channel: {
    input: { connection: string; channel: string };
    output: Record<string, never>;
  };
  connection_pause: { input: { connection: string }; output: Record<string, never> };
  connection_resume: { input: { connection: string }; output: Record<string, never> };
  channel_apps_pause: { input: { channel: string }; output: Record<string, never> };
  channel_apps_resume: { input: { channel: string }; output: Record<string, never> };
  connection_set_approval: {
    input: { connection: string; approval: 'none' | 'high_risk' | 'writes' };
    output: Record<string, never>;
  };
  connection_leftovers: {
    input: { connection: string; limit?: number; after?: string };
    output: {
      items: {
        id: string;
        kind: string;
        name: string;
        of?: 'overlay' | 'widget';
        channel: string;
        state: 'on' | 'off' | 'stopped' | 'kept' | 'carried' | 'resumed' | 'standing' | 'cleared';
      }[];
      next?: string;
      settled: boolean;
    };
  };
  connection_adopt: {
    input: { connection: string; ids?: string[] };
    output: { adopted: number; refused: { id: string; reason: string }[] };
  };
  connection_clear: {
    input: { connection: string; ids: string[] };
    output: { cleared: number; refused: { id: string; reason: string }[] };
  };
  channel_app_list: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: {
        appName: string;
        verifiedAs: string | null;
        returnsTo: string;
        local: boolean;
        id: string;
        member: string;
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
        write: boolean;
        reaches: boolean;
        connectedAt: string;
      }[];
      next?: string;
    };
  };
  channel_app_remove: {
    input: { channel: string; connection: string; rotateUrls?: boolean };
    output: Record<string, never>;
  };
  admin_app_list: {
    input: { limit?: number; after?: string };
    output: {
      items: {
        id: string;
        app: string;
        appName: string;
        returnsTo: string;
        verifiedAs: string | null;
        address: string | null;
        blocked: boolean;
        connections: number;
      }[];
      next?: string;
    };
  };
  admin_app_block: { input: { app: string; blocked: boolean }; output: Record<string, never> };
  admin_verified_list: {
    input: Record<string, never>;
    output: { entries: { address: string; name: string }[] };
  };
  admin_verified_set: { input: { address: string; name: string | null }; output: Record<string, never> };
  automation_node_types: {
    input: { channel: string };
    output: {
      items: {
        type: string;
        kind: 'trigger' | 'logic' | 'action';
        title: string;
        summary: string;
        right:
          | (
              | 'channel:read'
              | 'connections:read'
              | 'automations:read'
              | 'overlays:read'
              | 'widgets:read'
              | 'extensions:read'
              | 'bot:read'
              | 'chat:read'
              | 'events:read'
              | 'music:read'
              | 'sources:read'
              | 'chat:send'
              | 'music:control'
              | 'playlists:edit'
              | 'overlays:edit'
              | 'widgets:edit'
              | 'bot:edit'
              | 'events:create'
              | 'sources:write'
              | 'automations:create'
              | 'automations:execute'
              | 'chat:delete'
              | 'chat:timeout'
              | 'chat:ban'
              | 'automations:edit'
              | 'extensions:install'
              | 'sources:risky'
              | 'apikeys:create'
              | 'apps:manage'
              | 'connections:edit'
              | 'sources:manage'
              | 'extensions:run'
              | 'members:manage'
              | 'roles:edit'
              | 'channel:edit'
              | 'channel:own'
            )
          | null;
        allowed: boolean;
        settings: Record<string, unknown>;
        takesVariables: string[];
        gives: string[];
        forks: boolean;
      }[];
      next?: string;
    };
  };
  automation_dry_run: {
    input: {
      channel: string;
      nodes: {
        id: string;
        type:
          | 'timer'
          | 'manual'
          | 'event'
          | 'cron'
          | 'chat_command'
          | 'keyword'
          | 'condition'
          | 'branch'
          | 'delay'
          | 'cooldown'
          | 'counter'
          | 'list'
          | 'chat_send'
          | 'chat_delete'
          | 'chat_timeout'
          | 'chat_ban'
          | 'alert'
          | 'widget_update'
          | 'music'
          | 'webhook'
          | 'obs'
          | 'streamerbot'
          | 'source_tool'
          | 'run_automation'
          | 'extension_function';
        settings?: Record<string, unknown>;
        position?: { x: number; y: number };
      }[];
      edges?: { from: string; to: string; when?: 'yes' | 'no' }[];
      sample?: {
        trigger?: string;
        event?: 'follow' | 'subscription' | 'gift' | 'cheer' | 'raid' | 'online' | 'offline';
        user?: string;
        message?: string;
        amount?: number;
        level?: 'viewer' | 'subscriber' | 'vip' | 'moderator' | 'broadcaster';
        test?: boolean;
        show_on_stream?: boolean;
      };
    };
    output: {
      starts: boolean;
      obstacles: string[];
      steps: {
        node: string;
        type: string;
        status:
          | 'running'
          | 'succeeded'
          | 'failed'
          | 'unknown'
          | 'skipped'
          | 'stopped'
          | 'waiting'
          | 'left_out'
          | 'not_reached';
        detail: string | null;
        wouldSend?: Record<string, unknown>;
      }[];
    };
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
        createdBy: { person: string; app: string | null };
        changedAt: string;
        changedBy: { person: string; app: string | null };
        extension: string | null;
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
      createdBy: { person: string; app: string | null };
      changedAt: string;
      changedBy: { person: string; app: string | null };
      extension: string | null;
      nodes: {
        id: string;
        type: string;
        settings: Record<string, unknown>;
        position?: { x: number; y: number };
      }[];
      edges: { from: string; to: string; when?: 'yes' | 'no' }[];
      revision: string;
    };
  };
  automation_create: {
    input: {
      channel: string;
      name: string;
      nodes: {
        id: string;
        type:
          | 'timer'
          | 'manual'
          | 'event'
          | 'cron'
          | 'chat_command'
          | 'keyword'
          | 'condition'
          | 'branch'
          | 'delay'
          | 'cooldown'
          | 'counter'
          | 'list'
          | 'chat_send'
          | 'chat_delete'
          | 'chat_timeout'
          | 'chat_ban'
          | 'alert'
          | 'widget_update'
          | 'music'
          | 'webhook'
          | 'obs'
          | 'streamerbot'
          | 'source_tool'
          | 'run_automation'
          | 'extension_function';
        settings?: Record<string, unknown>;
        position?: { x: number; y: number };
      }[];
      edges?: { from: string; to: string; when?: 'yes' | 'no' }[];
    };
    output: { id: string };
  };
  automation_update: {
    input: {
      channel: string;
      automation: string;
      name?: string;
      nodes?: {
        id: string;
        type:
          | 'timer'
          | 'manual'
          | 'event'
          | 'cron'
          | 'chat_command'
          | 'keyword'
          | 'condition'
          | 'branch'
          | 'delay'
          | 'cooldown'
          | 'counter'
          | 'list'
          | 'chat_send'
          | 'chat_delete'
          | 'chat_timeout'
          | 'chat_ban'
          | 'alert'
          | 'widget_update'
          | 'music'
          | 'webhook'
          | 'obs'
          | 'streamerbot'
          | 'source_tool'
          | 'run_automation'
          | 'extension_function';
        settings?: Record<string, unknown>;
        position?: { x: number; y: number };
      }[];
      edges?: { from: string; to: string; when?: 'yes' | 'no' }[];
      revision?: string;
    };
    output: { revision: string };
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
        cause: 'timer' | 'manual' | 'event' | 'chat' | 'automation';
        test: boolean;
        status: 'running' | 'succeeded' | 'failed' | 'unknown' | 'skipped' | 'stopped';
        reason: string | null;
        startedAt: string;
        finishedAt: string | null;
        steps: {
          node: string;
          type: string;
          status:
            | 'running'
            | 'succeeded'
            | 'failed'
            | 'unknown'
            | 'skipped'
            | 'stopped'
            | 'waiting'
            | 'left_out'
            | 'not_reached';
          detail: string | null;
        }[];
        untrusted: Record<string, string | number | null> | null;
      }[];
      next?: string;
    };
  };
  extension_catalogue: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: {
        title: string;
        version: string;
        summary: string;
        rights: {
          right:
            | 'channel:read'
            | 'connections:read'
            | 'automations:read'
            | 'overlays:read'
            | 'widgets:read'
            | 'extensions:read'
            | 'bot:read'
            | 'chat:read'
            | 'events:read'
            | 'music:read'
            | 'sources:read'
            | 'chat:send'
            | 'music:control'
            | 'playlists:edit'
            | 'overlays:edit'
            | 'widgets:edit'
            | 'bot:edit'
            | 'events:create'
            | 'sources:write'
            | 'automations:create'
            | 'automations:execute'
            | 'chat:delete'
            | 'chat:timeout'
            | 'chat:ban'
            | 'automations:edit'
            | 'extensions:install'
            | 'sources:risky'
            | 'apikeys:create'
            | 'apps:manage'
            | 'connections:edit'
            | 'sources:manage'
            | 'extensions:run'
            | 'members:manage'
            | 'roles:edit'
            | 'channel:edit'
            | 'channel:own';
          words: string;
        }[];
        features: (
          | 'feature:mcp_server'
          | 'feature:connections'
          | 'feature:chat'
          | 'feature:events'
          | 'feature:music'
          | 'feature:bot'
          | 'feature:automations'
          | 'feature:overlays'
          | 'feature:widgets'
          | 'feature:extensions'
          | 'feature:sources'
        )[];
        settingsSchema: Record<string, unknown>;
        functions: { name: string; title: string; description?: string }[];
        id: string;
        installed: boolean;
        obstacle: string | null;
      }[];
      next?: string;
    };
  };
  extension_list: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: {
        title: string;
        version: string;
        summary: string;
        rights: {
          right:
            | 'channel:read'
            | 'connections:read'
            | 'automations:read'
            | 'overlays:read'
            | 'widgets:read'
            | 'extensions:read'
            | 'bot:read'
            | 'chat:read'
            | 'events:read'
            | 'music:read'
            | 'sources:read'
            | 'chat:send'
            | 'music:control'
            | 'playlists:edit'
            | 'overlays:edit'
            | 'widgets:edit'
            | 'bot:edit'
            | 'events:create'
            | 'sources:write'
            | 'automations:create'
            | 'automations:execute'
            | 'chat:delete'
            | 'chat:timeout'
            | 'chat:ban'
            | 'automations:edit'
            | 'extensions:install'
            | 'sources:risky'
            | 'apikeys:create'
            | 'apps:manage'
            | 'connections:edit'
            | 'sources:manage'
            | 'extensions:run'
            | 'members:manage'
            | 'roles:edit'
            | 'channel:edit'
            | 'channel:own';
          words: string;
        }[];
        features: (
          | 'feature:mcp_server'
          | 'feature:connections'
          | 'feature:chat'
          | 'feature:events'
          | 'feature:music'
          | 'feature:bot'
          | 'feature:automations'
          | 'feature:overlays'
          | 'feature:widgets'
          | 'feature:extensions'
          | 'feature:sources'
        )[];
        settingsSchema: Record<string, unknown>;
        functions: { name: string; title: string; description?: string }[];
        id: string;
        package: string;
        upgrade: string | null;
        restorableUntil: string | null;
        settings: Record<string, string | number | boolean>;
        automations: string[];
        widgets: string[];
        data: {
          name: string;
          title: string;
          description?: string;
          type: 'counter' | 'list';
          value: number;
        }[];
      }[];
      next?: string;
    };
  };
  extension_read_list: {
    input: { channel: string; extension: string; list: string; limit?: number; after?: string };
    output: { items: { number: number; untrusted: { text: string } }[]; next?: string };
  };
  extension_runs: {
    input: { channel: string; extension: string; limit?: number; after?: string };
    output: {
      items: {
        id: string;
        cause: 'timer' | 'manual' | 'event' | 'chat' | 'automation';
        test: boolean;
        status: 'running' | 'succeeded' | 'failed' | 'unknown' | 'skipped' | 'stopped';
        reason: string | null;
        startedAt: string;
        finishedAt: string | null;
        steps: {
          node: string;
          type: string;
          status:
            | 'running'
            | 'succeeded'
            | 'failed'
            | 'unknown'
            | 'skipped'
            | 'stopped'
            | 'waiting'
            | 'left_out'
            | 'not_reached';
          detail: string | null;
        }[];
        untrusted: Record<string, string | number | null> | null;
      }[];
      next?: string;
    };
  };
  extension_install: {
    input: { channel: string; package: string; settings?: Record<string, string | number | boolean> };
    output: { id: string };
  };
  extension_configure: {
    input: { channel: string; extension: string; settings: Record<string, string | number | boolean> };
    output: Record<string, never>;
  };
  extension_uninstall: { input: { channel: string; extension: string }; output: Record<string, never> };
  extension_upgrade: { input: { channel: string; extension: string }; output: Record<string, never> };
  extension_restore: { input: { channel: string; extension: string }; output: Record<string, never> };
  extension_run: { input: { channel: string; extension: string; function: string }; output: { id: string } };
  admin_extension_list: {
    input: { limit?: number; after?: string };
    output: {
      items: {
        id: string;
        title: string;
        version: string;
        summary: string;
        rights: (
          | 'channel:read'
          | 'connections:read'
          | 'automations:read'
          | 'overlays:read'
          | 'widgets:read'
          | 'extensions:read'
          | 'bot:read'
          | 'chat:read'
          | 'events:read'
          | 'music:read'
          | 'sources:read'
          | 'chat:send'
          | 'music:control'
          | 'playlists:edit'
          | 'overlays:edit'
          | 'widgets:edit'
          | 'bot:edit'
          | 'events:create'
          | 'sources:write'
          | 'automations:create'
          | 'automations:execute'
          | 'chat:delete'
          | 'chat:timeout'
          | 'chat:ban'
          | 'automations:edit'
          | 'extensions:install'
          | 'sources:risky'
          | 'apikeys:create'
          | 'apps:manage'
          | 'connections:edit'
          | 'sources:manage'
          | 'extensions:run'
          | 'members:manage'
          | 'roles:edit'
          | 'channel:edit'
          | 'channel:own'
        )[];
        shipped: boolean;
        published: boolean;
        needsLicence: boolean;
        licensees: string[];
      }[];
      next?: string;
    };
  };
  admin_extension_save: {
    input: {
      manifest: {
        id: string;
        version: string;
        title: string;
        summary: string;
        rights: (
          | 'channel:read'
          | 'connections:read'
          | 'automations:read'
          | 'overlays:read'
          | 'widgets:read'
          | 'extensions:read'
          | 'bot:read'
          | 'chat:read'
          | 'events:read'
          | 'music:read'
          | 'sources:read'
          | 'chat:send'
          | 'music:control'
          | 'playlists:edit'
          | 'overlays:edit'
          | 'widgets:edit'
          | 'bot:edit'
          | 'events:create'
          | 'sources:write'
          | 'automations:create'
          | 'automations:execute'
          | 'chat:delete'
          | 'chat:timeout'
          | 'chat:ban'
          | 'automations:edit'
          | 'extensions:install'
          | 'sources:risky'
          | 'apikeys:create'
          | 'apps:manage'
          | 'connections:edit'
          | 'sources:manage'
          | 'extensions:run'
          | 'members:manage'
          | 'roles:edit'
          | 'channel:edit'
          | 'channel:own'
        )[];
        settings?: (
          | { name: string; title: string; description?: string; type: 'text'; default: string }
          | {
              name: string;
              title: string;
              description?: string;
              type: 'number';
              default: number;
              min?: number;
            }
          | { name: string; title: string; description?: string; type: 'boolean'; default: boolean }
          | {
              name: string;
              title: string;
              description?: string;
              type: 'choice';
              default: string;
              choices: string[];
            }
        )[];
        data?: { name: string; title: string; type: 'counter' | 'list' }[];
        widgets?: { name: string; title: string; settings: Record<string, unknown> }[];
        commands?: {
          name: string;
          title: string;
          description?: string;
          nodes: {
            id: string;
            type:
              | 'timer'
              | 'manual'
              | 'event'
              | 'cron'
              | 'chat_command'
              | 'keyword'
              | 'condition'
              | 'branch'
              | 'delay'
              | 'cooldown'
              | 'counter'
              | 'list'
              | 'chat_send'
              | 'chat_delete'
              | 'chat_timeout'
              | 'chat_ban'
              | 'alert'
              | 'widget_update'
              | 'music'
              | 'webhook'
              | 'obs'
              | 'streamerbot'
              | 'source_tool'
              | 'run_automation'
              | 'extension_function';
            settings?: Record<string, unknown>;
            position?: { x: number; y: number };
          }[];
          edges?: { from: string; to: string; when?: 'yes' | 'no' }[];
          command: string;
          aliases?: string[];
          level?: string;
        }[];
        automations?: {
          name: string;
          title: string;
          description?: string;
          nodes: {
            id: string;
            type:
              | 'timer'
              | 'manual'
              | 'event'
              | 'cron'
              | 'chat_command'
              | 'keyword'
              | 'condition'
              | 'branch'
              | 'delay'
              | 'cooldown'
              | 'counter'
              | 'list'
              | 'chat_send'
              | 'chat_delete'
              | 'chat_timeout'
              | 'chat_ban'
              | 'alert'
              | 'widget_update'
              | 'music'
              | 'webhook'
              | 'obs'
              | 'streamerbot'
              | 'source_tool'
              | 'run_automation'
              | 'extension_function';
            settings?: Record<string, unknown>;
            position?: { x: number; y: number };
          }[];
          edges?: { from: string; to: string; when?: 'yes' | 'no' }[];
        }[];
        functions?: {
          name: string;
          title: string;
          description?: string;
          nodes: {
            id: string;
            type:
              | 'timer'
              | 'manual'
              | 'event'
              | 'cron'
              | 'chat_command'
              | 'keyword'
              | 'condition'
              | 'branch'
              | 'delay'
              | 'cooldown'
              | 'counter'
              | 'list'
              | 'chat_send'
              | 'chat_delete'
              | 'chat_timeout'
              | 'chat_ban'
              | 'alert'
              | 'widget_update'
              | 'music'
              | 'webhook'
              | 'obs'
              | 'streamerbot'
              | 'source_tool'
              | 'run_automation'
              | 'extension_function';
            settings?: Record<string, unknown>;
            position?: { x: number; y: number };
          }[];
          edges?: { from: string; to: string; when?: 'yes' | 'no' }[];
        }[];
      };
    };
    output: { id: string };
  };
  admin_extension_set: {
    input: { package: string; published?: boolean; needsLicence?: boolean };
    output: Record<string, never>;
  };
  admin_licence_set: {
    input: { package: string; channel: string; held: boolean };
    output: Record<string, never>;
  };
  admin_extension_remove: { input: { package: string }; output: Record<string, never> };
  source_list: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: {
        id: string;
        namespace: string;
        place: string;
        stdio: boolean;
        enabled: boolean;
        status: 'ok' | 'unreachable' | 'needs_sign_in' | 'refused' | 'not_mcp' | 'timed_out' | 'over_limit';
        detail: string;
        inspectedAt: string;
        signedIn: boolean | null;
        waiting: number;
      }[];
      next?: string;
      programs: string[];
    };
  };
  source_get: {
    input: { channel: string; source: string };
    output: {
      id: string;
      namespace: string;
      place: string;
      stdio: boolean;
      enabled: boolean;
      status: 'ok' | 'unreachable' | 'needs_sign_in' | 'refused' | 'not_mcp' | 'timed_out' | 'over_limit';
      detail: string;
      inspectedAt: string;
      signedIn: boolean | null;
      waiting: number;
      headerNames: string[];
      tools: {
        name: string;
        exposedAs: string | null;
        description: string;
        class: 'read' | 'write' | 'high_risk' | 'hidden';
        classed: boolean;
        suggestion: ('read' | 'write' | 'high_risk' | 'hidden') | null;
        state: 'pinned' | 'new' | 'changed' | 'gone' | 'malformed';
        flaw: string | null;
        digest: string | null;
        pinned: string | null;
        offered: string | null;
      }[];
    };
  };
  source_add: {
    input: { channel: string; namespace: string; url: string; headers?: Record<string, string> };
    output: { id: string };
  };
  source_add_program: {
    input: { channel: string; namespace: string; program: string };
    output: { id: string };
  };
  source_inspect: { input: { channel: string; source: string }; output: Record<string, never> };
  source_set_credentials: {
    input: {
      channel: string;
      source: string;
      headers?: Record<string, string>;
      client?: { id: string; secret?: string };
    };
    output: Record<string, never>;
  };
  source_disable: { input: { channel: string; source: string }; output: Record<string, never> };
  source_remove: { input: { channel: string; source: string }; output: Record<string, never> };
  source_import: {
    input: { channel: string; text: string };
    output: {
      added: { name: string; id: string; namespace: string }[];
      skipped: { name: string; reason: string }[];
    };
  };
  source_enable: { input: { channel: string; source: string }; output: Record<string, never> };
  source_accept: {
    input: { channel: string; source: string; digests: string[] };
    output: Record<string, never>;
  };
  source_class_tools: {
    input: {
      channel: string;
      source: string;
      tools: { name: string; class: 'read' | 'write' | 'high_risk' | 'hidden' }[];
    };
    output: Record<string, never>;
  };
  source_sign_in_begin: { input: { channel: string; source: string }; output: { url: string } };
  source_sign_in_finish: {
    input: { channel: string; source: string; query: string };
    output: Record<string, never>;
  };
  source_sign_out: { input: { channel: string; source: string }; output: Record<string, never> };
  channel_connections: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: {
        platform: 'twitch' | 'irc';
        title: string;
        place: string;
        state: 'connected' | 'connecting' | 'needs_reconnection';
        detail: string | null;
        supports: string[];
      }[];
      next?: string;
    };
  };
  channel_status: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: {
        platform: 'twitch' | 'irc';
        live: boolean | null;
        viewers: number | null;
        startedAt: string | null;
        reportedAt: string;
        untrusted: { title: string | null; category: string | null };
      }[];
      next?: string;
    };
  };
  platform_connect_irc: {
    input: {
      channel: string;
      host: string;
      port: number;
      tls: boolean;
      nick: string;
      room: string;
      account?: string;
      password?: string;
    };
    output: Record<string, never>;
  };
  platform_disconnect: {
    input: { channel: string; platform: 'twitch' | 'irc' };
    output: Record<string, never>;
  };
  admin_twitch_get: { input: Record<string, never>; output: { clientId: string | null; redirect: string } };
  admin_twitch_save: { input: { clientId: string; clientSecret: string }; output: Record<string, never> };
  platform_twitch_begin: { input: { channel: string }; output: { url: string } };
  platform_twitch_finish: {
    input: { channel: string; code: string; state: string };
    output: Record<string, never>;
  };
  chat_read: {
    input: {
      channel: string;
      platform?: 'twitch' | 'irc' | 'practice';
      since?: string;
      limit?: number;
      after?: string;
    };
    output: {
      items: {
        id: string;
        platform: 'twitch' | 'irc' | 'practice';
        at: string;
        level: 'viewer' | 'subscriber' | 'vip' | 'moderator' | 'broadcaster';
        ours: boolean;
        deleted: boolean;
        untrusted: { name: string; text: string | null };
      }[];
      next?: string;
    };
  };
  chat_search: {
    input: {
      channel: string;
      text?: string;
      viewer?: string;
      platform?: 'twitch' | 'irc' | 'practice';
      limit?: number;
      after?: string;
    };
    output: {
      items: {
        id: string;
        platform: 'twitch' | 'irc' | 'practice';
        at: string;
        level: 'viewer' | 'subscriber' | 'vip' | 'moderator' | 'broadcaster';
        ours: boolean;
        deleted: boolean;
        untrusted: { name: string; text: string | null };
      }[];
      next?: string;
    };
  };
  chat_send: {
    input: { channel: string; text: string; platform?: 'twitch' | 'irc' | 'practice' };
    output: { sent: { platform: 'twitch' | 'irc' | 'practice'; id: string }[] };
  };
  chat_reply: {
    input: { channel: string; message: string; text: string };
    output: { platform: 'twitch' | 'irc' | 'practice'; id: string };
  };
  chat_delete: { input: { channel: string; message: string }; output: Record<string, never> };
  chat_timeout: {
    input: {
      channel: string;
      message?: string;
      viewer?: string;
      platform?: 'twitch' | 'irc' | 'practice';
      seconds: number;
      reason?: string;
    };
    output: { platform: 'twitch' | 'irc' | 'practice' };
  };
  chat_ban: {
    input: {
      channel: string;
      message?: string;
      viewer?: string;
      platform?: 'twitch' | 'irc' | 'practice';
      reason?: string;
    };
    output: { platform: 'twitch' | 'irc' | 'practice' };
  };
  chat_unban: {
    input: { channel: string; message?: string; viewer?: string; platform?: 'twitch' | 'irc' | 'practice' };
    output: { platform: 'twitch' | 'irc' | 'practice' };
  };
  chat_ban_list: {
    input: { channel: string; platform: 'twitch' | 'irc' | 'practice'; limit?: number; after?: string };
    output: { items: { until: string | null; untrusted: { name: string } }[]; next?: string };
  };
  practice_say: {
    input: {
      channel: string;
      viewer: string;
      level?: 'viewer' | 'subscriber' | 'vip' | 'moderator';
      text: string;
    };
    output: { id: string };
  };
  event_list: {
    input: {
      channel: string;
      type?: 'follow' | 'subscription' | 'gift' | 'cheer' | 'raid' | 'online' | 'offline';
      limit?: number;
      after?: string;
    };
    output: {
      items: {
        id: string;
        type: 'follow' | 'subscription' | 'gift' | 'cheer' | 'raid' | 'online' | 'offline';
        platform: 'twitch' | 'irc' | 'practice';
        at: string;
        amount: number | null;
        tier: number | null;
        test: boolean;
        untrusted: { name: string | null; message: string | null };
      }[];
      next?: string;
    };
  };
  event_test: {
    input: {
      channel: string;
      type: 'follow' | 'subscription' | 'gift' | 'cheer' | 'raid' | 'online' | 'offline';
      show_on_stream?: boolean;
      amount?: number;
    };
    output: { id: string };
  };
  bot_rule_list: {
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
        createdBy: { person: string; app: string | null };
        changedAt: string;
        changedBy: { person: string; app: string | null };
        settings:
          | {
              type: 'command';
              command: string;
              aliases: string[];
              text: string;
              level: 'viewer' | 'subscriber' | 'vip' | 'moderator' | 'broadcaster';
              cooldownSeconds: number;
              viewerCooldownSeconds: number;
            }
          | {
              type: 'timed_message';
              text: string;
              everyMinutes: number;
              minLines: number;
              onlyWhenLive: boolean;
            }
          | {
              type: 'event_reply';
              event: 'follow' | 'subscription' | 'gift' | 'cheer' | 'raid' | 'online' | 'offline';
              text: string;
              minAmount: number;
              reactToTests: boolean;
            }
          | {
              type: 'link_filter';
              allowedDomains: string[];
              action: 'delete' | 'timeout' | 'ban';
              timeoutSeconds: number;
              warning?: string;
              exemptLevel: 'subscriber' | 'vip' | 'moderator';
              exemptViewers: string[];
            }
          | {
              type: 'word_filter';
              words: string[];
              action: 'delete' | 'timeout' | 'ban';
              timeoutSeconds: number;
              warning?: string;
              exemptLevel: 'subscriber' | 'vip' | 'moderator';
              exemptViewers: string[];
            }
          | {
              type: 'spam_filter';
              maxCapitalsPercent: number;
              maxSymbolsPercent: number;
              maxRun: number;
              maxRepeats: number;
              action: 'delete' | 'timeout' | 'ban';
              timeoutSeconds: number;
              warning?: string;
              exemptLevel: 'subscriber' | 'vip' | 'moderator';
              exemptViewers: string[];
            };
        problem: string | null;
      }[];
      next?: string;
    };
  };
  bot_rule_create: {
    input: {
      channel: string;
      name?: string;
      settings:
        | {
            type: 'command';
            command: string;
            aliases?: string[];
            text: string;
            level?: 'viewer' | 'subscriber' | 'vip' | 'moderator' | 'broadcaster';
            cooldownSeconds?: number;
            viewerCooldownSeconds?: number;
          }
        | {
            type: 'timed_message';
            text: string;
            everyMinutes: number;
            minLines?: number;
            onlyWhenLive?: boolean;
          }
        | {
            type: 'event_reply';
            event: 'follow' | 'subscription' | 'gift' | 'cheer' | 'raid' | 'online' | 'offline';
            text: string;
            minAmount?: number;
            reactToTests?: boolean;
          }
        | {
            type: 'link_filter';
            allowedDomains?: string[];
            action?: 'delete' | 'timeout' | 'ban';
            timeoutSeconds?: number;
            warning?: string;
            exemptLevel?: 'subscriber' | 'vip' | 'moderator';
            exemptViewers?: string[];
          }
        | {
            type: 'word_filter';
            words: string[];
            action?: 'delete' | 'timeout' | 'ban';
            timeoutSeconds?: number;
            warning?: string;
            exemptLevel?: 'subscriber' | 'vip' | 'moderator';
            exemptViewers?: string[];
          }
        | {
            type: 'spam_filter';
            maxCapitalsPercent?: number;
            maxSymbolsPercent?: number;
            maxRun?: number;
            maxRepeats?: number;
            action?: 'delete' | 'timeout' | 'ban';
            timeoutSeconds?: number;
            warning?: string;
            exemptLevel?: 'subscriber' | 'vip' | 'moderator';
            exemptViewers?: string[];
          };
    };
    output: { id: string };
  };
  bot_rule_update: {
    input: {
      channel: string;
      rule: string;
      name?: string;
      settings?:
        | {
            type: 'command';
            command: string;
            aliases?: string[];
            text: string;
            level?: 'viewer' | 'subscriber' | 'vip' | 'moderator' | 'broadcaster';
            cooldownSeconds?: number;
            viewerCooldownSeconds?: number;
          }
        | {
            type: 'timed_message';
            text: string;
            everyMinutes: number;
            minLines?: number;
            onlyWhenLive?: boolean;
          }
        | {
            type: 'event_reply';
            event: 'follow' | 'subscription' | 'gift' | 'cheer' | 'raid' | 'online' | 'offline';
            text: string;
            minAmount?: number;
            reactToTests?: boolean;
          }
        | {
            type: 'link_filter';
            allowedDomains?: string[];
            action?: 'delete' | 'timeout' | 'ban';
            timeoutSeconds?: number;
            warning?: string;
            exemptLevel?: 'subscriber' | 'vip' | 'moderator';
            exemptViewers?: string[];
          }
        | {
            type: 'word_filter';
            words: string[];
            action?: 'delete' | 'timeout' | 'ban';
            timeoutSeconds?: number;
            warning?: string;
            exemptLevel?: 'subscriber' | 'vip' | 'moderator';
            exemptViewers?: string[];
          }
        | {
            type: 'spam_filter';
            maxCapitalsPercent?: number;
            maxSymbolsPercent?: number;
            maxRun?: number;
            maxRepeats?: number;
            action?: 'delete' | 'timeout' | 'ban';
            timeoutSeconds?: number;
            warning?: string;
            exemptLevel?: 'subscriber' | 'vip' | 'moderator';
            exemptViewers?: string[];
          };
    };
    output: Record<string, never>;
  };
  bot_rule_set_enabled: {
    input: { channel: string; rule: string; enabled: boolean };
    output: Record<string, never>;
  };
  bot_rule_delete: { input: { channel: string; rule: string }; output: Record<string, never> };
  bot_rule_keep: { input: { channel: string; rule: string }; output: Record<string, never> };
  music_player_get: { input: { channel: string }; output: { place: string | null } };
  music_connect_mpd: {
    input: { channel: string; host: string; port?: number; password?: string };
    output: Record<string, never>;
  };
  music_disconnect: { input: { channel: string }; output: Record<string, never> };
  music_now_playing: {
    input: { channel: string };
    output: {
      state: 'playing' | 'paused' | 'stopped';
      volume: number | null;
      elapsedSeconds: number | null;
      position: number | null;
      track: {
        seconds: number | null;
        untrusted: { file: string; title: string | null; artist: string | null; album: string | null };
      } | null;
    };
  };
  music_search: {
    input: { channel: string; text?: string; limit?: number; after?: string };
    output: {
      items: {
        seconds: number | null;
        untrusted: { file: string; title: string | null; artist: string | null; album: string | null };
      }[];
      next?: string;
    };
  };
  music_queue: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: {
        seconds: number | null;
        untrusted: { file: string; title: string | null; artist: string | null; album: string | null };
        position: number;
      }[];
      next?: string;
    };
  };
  music_queue_add: { input: { channel: string; files: string[] }; output: Record<string, never> };
  music_queue_remove: { input: { channel: string; position: number }; output: Record<string, never> };
  music_play: { input: { channel: string; playlist?: string }; output: Record<string, never> };
  music_pause: { input: { channel: string }; output: Record<string, never> };
  music_skip: { input: { channel: string }; output: Record<string, never> };
  music_set_volume: { input: { channel: string; volume: number }; output: Record<string, never> };
  playlist_list: {
    input: { channel: string; limit?: number; after?: string };
    output: { items: { untrusted: { name: string } }[]; next?: string };
  };
  playlist_get: {
    input: { channel: string; playlist: string; limit?: number; after?: string };
    output: {
      items: {
        seconds: number | null;
        untrusted: { file: string; title: string | null; artist: string | null; album: string | null };
        position: number;
      }[];
      next?: string;
    };
  };
  playlist_create: { input: { channel: string; name: string }; output: Record<string, never> };
  playlist_rename: {
    input: { channel: string; playlist: string; name: string };
    output: Record<string, never>;
  };
  playlist_add: {
    input: { channel: string; playlist: string; files: string[] };
    output: Record<string, never>;
  };
  playlist_remove: {
    input: { channel: string; playlist: string; position: number };
    output: Record<string, never>;
  };
  playlist_delete: { input: { channel: string; playlist: string }; output: Record<string, never> };
  remote_list: {
    input: { channel: string };
    output: {
      items: {
        remote: 'obs' | 'streamerbot';
        title: string;
        usualPort: number;
        connected: boolean;
        place: string | null;
      }[];
      next?: string;
    };
  };
  remote_connect: {
    input: { channel: string; remote: 'obs' | 'streamerbot'; host: string; port?: number; password?: string };
    output: Record<string, never>;
  };
  remote_disconnect: {
    input: { channel: string; remote: 'obs' | 'streamerbot' };
    output: Record<string, never>;
  };
  remote_names: {
    input: { channel: string; remote: 'obs' | 'streamerbot' };
    output: { untrusted: { scenes?: string[]; sources?: string[]; actions?: string[] } };
  };
  overlay_list: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: {
        id: string;
        title: string;
        layers: { x: number; y: number; width: number; height: number; widget: string }[];
        hasUrl: boolean;
        givenTo: string[];
      }[];
      next?: string;
    };
  };
  overlay_create: {
    input: { channel: string; title: string };
    output: { url: string; warning: string; id: string };
  };
  overlay_rename: {
    input: { channel: string; overlay: string; title: string };
    output: { id: string; title: string };
  };
  overlay_arrange: {
    input: {
      channel: string;
      overlay: string;
      layers: { x: number; y: number; width: number; height: number; widget: string }[];
      before?: { x: number; y: number; width: number; height: number; widget: string }[];
    };
    output: Record<string, never>;
  };
  overlay_delete: { input: { channel: string; overlay: string }; output: Record<string, never> };
  widget_types: {
    input: { channel: string };
    output: {
      items: {
        type: string;
        title: string;
        allowed: boolean;
        box: { x: number; y: number; width: number; height: number };
        settings: Record<string, unknown>;
      }[];
      next?: string;
    };
  };
  widget_list: {
    input: { channel: string; limit?: number; after?: string };
    output: {
      items: {
        id: string;
        title: string;
        type: string;
        settings: Record<string, unknown>;
        untrusted: { value: string | number | null };
        hasUrl: boolean;
        givenTo: string[];
      }[];
      next?: string;
    };
  };
  widget_create: {
    input: {
      channel: string;
      title?: string;
      settings:
        | {
            type: 'alerts';
            image?: string;
            sound?: string;
            seconds?: number;
            volume?: number;
            fontSize?: number;
            align?: 'left' | 'center' | 'right';
            color?: string;
            accent?: string;
            background?: string;
          }
        | {
            type: 'chat';
            lines?: number;
            showCommands?: boolean;
            fontSize?: number;
            align?: 'left' | 'center' | 'right';
            color?: string;
            accent?: string;
            background?: string;
          }
        | {
            type: 'events';
            events?: ('follow' | 'subscription' | 'gift' | 'cheer' | 'raid')[];
            lines?: number;
            fontSize?: number;
            align?: 'left' | 'center' | 'right';
            color?: string;
            accent?: string;
            background?: string;
          }
        | {
            type: 'goal';
            label?: string;
            target?: number;
            start?: number;
            fontSize?: number;
            align?: 'left' | 'center' | 'right';
            color?: string;
            accent?: string;
            background?: string;
          }
        | {
            type: 'countdown';
            label?: string;
            until?: string;
            doneText?: string;
            fontSize?: number;
            align?: 'left' | 'center' | 'right';
            color?: string;
            accent?: string;
            background?: string;
          }
        | {
            type: 'text';
            text?: string;
            fontSize?: number;
            align?: 'left' | 'center' | 'right';
            color?: string;
            accent?: string;
            background?: string;
          }
        | { type: 'image'; image: string; fit?: 'contain' | 'cover' | 'fill' }
        | {
            type: 'now_playing';
            fontSize?: number;
            align?: 'left' | 'center' | 'right';
            color?: string;
            accent?: string;
            background?: string;
          };
      overlay?: string;
      box?: { x: number; y: number; width: number; height: number };
    };
    output: { url: string; warning: string; id: string };
  };
  widget_update: {
    input: { channel: string; widget: string; title?: string; settings?: Record<string, unknown> };
    output: Record<string, never>;
  };
  widget_delete: { input: { channel: string; widget: string }; output: Record<string, never> };
  alert_show: {
    input: {
      channel: string;
      title: string;
      text?: string;
      image?: string;
      sound?: string;
      seconds?: number;
    };
    output: Record<string, never>;
  };
  widget_set_value: {
    input: { channel: string; widget: string; text?: string; set?: number; add?: number };
    output: Record<string, never>;
  };
  overlay_url: { input: { channel: string; overlay: string }; output: { url: string; warning: string } };
  overlay_url_rotate: {
    input: { channel: string; overlay: string };
    output: { url: string; warning: string };
  };
  overlay_url_revoke: { input: { channel: string; overlay: string }; output: Record<string, never> };
  overlay_preview: {
    input: { channel: string; overlay: string };
    output: {
      at: string;
      alone: boolean;
      layers: {
        x: number;
        y: number;
        width: number;
        height: number;
        widget: string;
        settings:
          | {
              type: 'alerts';
              image?: string;
              sound?: string;
              seconds: number;
              volume: number;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | {
              type: 'chat';
              lines: number;
              showCommands: boolean;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | {
              type: 'events';
              events: ('follow' | 'subscription' | 'gift' | 'cheer' | 'raid')[];
              lines: number;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | {
              type: 'goal';
              label: string;
              target: number;
              start: number;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | {
              type: 'countdown';
              label: string;
              until?: string;
              doneText: string;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | {
              type: 'text';
              text: string;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | { type: 'image'; image: string; fit: 'contain' | 'cover' | 'fill' }
          | {
              type: 'now_playing';
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            };
        data: {
          alerts?: {
            id: string;
            title: string;
            text: string;
            image: string | null;
            sound: string | null;
            seconds: number | null;
          }[];
          messages?: {
            id: string;
            name: string;
            level: 'viewer' | 'subscriber' | 'vip' | 'moderator' | 'broadcaster';
            text: string;
          }[];
          events?: {
            id: string;
            type: 'follow' | 'subscription' | 'gift' | 'cheer' | 'raid' | 'online' | 'offline';
            name: string | null;
            amount: number | null;
          }[];
          progress?: number;
          endsAt?: string;
          text?: string;
          track?: { title: string; artist: string | null };
        };
      }[];
    };
  };
  widget_url: { input: { channel: string; widget: string }; output: { url: string; warning: string } };
  widget_url_rotate: { input: { channel: string; widget: string }; output: { url: string; warning: string } };
  widget_url_revoke: { input: { channel: string; widget: string }; output: Record<string, never> };
  widget_preview: {
    input: { channel: string; widget: string };
    output: {
      at: string;
      alone: boolean;
      layers: {
        x: number;
        y: number;
        width: number;
        height: number;
        widget: string;
        settings:
          | {
              type: 'alerts';
              image?: string;
              sound?: string;
              seconds: number;
              volume: number;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | {
              type: 'chat';
              lines: number;
              showCommands: boolean;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | {
              type: 'events';
              events: ('follow' | 'subscription' | 'gift' | 'cheer' | 'raid')[];
              lines: number;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | {
              type: 'goal';
              label: string;
              target: number;
              start: number;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | {
              type: 'countdown';
              label: string;
              until?: string;
              doneText: string;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | {
              type: 'text';
              text: string;
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            }
          | { type: 'image'; image: string; fit: 'contain' | 'cover' | 'fill' }
          | {
              type: 'now_playing';
              fontSize: number;
              align: 'left' | 'center' | 'right';
              color: string;
              accent: string;
              background: string;
            };
        data: {
          alerts?: {
            id: string;
            title: string;
            text: string;
            image: string | null;
            sound: string | null;
            seconds: number | null;
          }[];
          messages?: {
            id: string;
            name: string;
            level: 'viewer' | 'subscriber' | 'vip' | 'moderator' | 'broadcaster';
            text: string;
          }[];
          events?: {
            id: string;
            type: 'follow' | 'subscription' | 'gift' | 'cheer' | 'raid' | 'online' | 'offline';
            name: string | null;
            amount: number | null;
          }[];
          progress?: number;
          endsAt?: string;
          text?: string;
          track?: { title: string; artist: string | null };
        };
      }[];
    };
  };
  media_list: {
    input: { channel: string; limit?: number; after?: string };
    output: { items: { id: string; name: string; kind: 'image' | 'sound'; size: number }[]; next?: string };
  };
  media_get: { input: { channel: string; media: string }; output: { dataUrl: string } };
  media_upload: { input: { channel: string; name: string; base64: string }; output: { id: string } };
  media_delete: { input: { channel: string; media: string }; output: Record<string, never> };
  activity_list: {
    input: {
      connection?: string;
      channel?: string;
      by?: 'app' | 'automation' | 'bot';
      limit?: number;
      after?: string;
    };
    output: {
      items: {
        id: string;
        at: string;
        title: string | null;
        code: string | null;
        by: 'person' | 'app' | 'automation' | 'bot' | 'system' | 'visitor';
        automation: string | null;
        channel: string | null;
        channelName: string | null;
        tool: string;
        outcome: 'ok' | 'refused' | 'failed' | 'unknown' | 'pending';
        connection: string | null;
        appName: string | null;
      }[];
      next?: string;
    };
  };
  audit_list: {
    input: {
      view?: 'mine' | 'channel' | 'instance';
      channel?: string;
      person?: string;
      app?: string;
      connection?: string;
      tool?: string;
      outcome?: 'ok' | 'refused' | 'failed' | 'unknown';
      from?: string;
      until?: string;
      limit?: number;
      after?: string;
    };
    output: {
      items: {
        id: string;
        at: string;
        sentence: string;
        tool: string | null;
        title: string | null;
        outcome: ('ok' | 'refused' | 'failed' | 'unknown' | 'pending') | null;
        code: string | null;
        by: 'person' | 'app' | 'automation' | 'bot' | 'system' | 'visitor';
        automation: string | null;
        person: string | null;
        personName: string | null;
        connection: string | null;
        appName: string | null;
        channel: string | null;
        channelName: string | null;
        event: Record<string, unknown>;
      }[];
      next?: string;
    };
  };
  audit_count: {
    input: {
      view?: 'mine' | 'channel' | 'instance';
      channel?: string;
      person?: string;
      app?: string;
      connection?: string;
      tool?: string;
      outcome?: 'ok' | 'refused' | 'failed' | 'unknown';
      from?: string;
      until?: string;
    };
    output: { count: number };
  };
  audit_choices: {
    input: { view?: 'mine' | 'channel' | 'instance'; channel?: string };
    output: {
      people: { value: string; label: string }[];
      apps: { value: string; label: string }[];
      channels: { value: string; label: string }[];
      tools: { value: string; label: string }[];
    };
  };
  audit_chain: {
    input: { view?: 'mine' | 'channel' | 'instance'; channel?: string; entry: string };
    output: {
      links: {
        kind: 'run' | 'change' | 'creation' | 'call' | 'consent';
        words: string;
        entry: {
          id: string;
          at: string;
          sentence: string;
          tool: string | null;
          title: string | null;
          outcome: ('ok' | 'refused' | 'failed' | 'unknown' | 'pending') | null;
          code: string | null;
          by: 'person' | 'app' | 'automation' | 'bot' | 'system' | 'visitor';
          automation: string | null;
          person: string | null;
          personName: string | null;
          connection: string | null;
          appName: string | null;
          channel: string | null;
          channelName: string | null;
          event: Record<string, unknown>;
        } | null;
        page: string | null;
      }[];
    };
  };
  audit_overview: {
    input: {
      view?: 'mine' | 'channel' | 'instance';
      channel?: string;
      connection?: string;
      days?: 1 | 7 | 30;
    };
    output: {
      points: { at: string; calls: number; refusals: number; errors: number }[];
      apps: { name: string; count: number }[];
      tools: { name: string; count: number }[];
    };
  };
  audit_unused_rights: {
    input: { view?: 'mine' | 'instance'; connection: string };
    output: {
      rights: {
        right:
          | 'channel:read'
          | 'connections:read'
          | 'automations:read'
          | 'overlays:read'
          | 'widgets:read'
          | 'extensions:read'
          | 'bot:read'
          | 'chat:read'
          | 'events:read'
          | 'music:read'
          | 'sources:read'
          | 'chat:send'
          | 'music:control'
          | 'playlists:edit'
          | 'overlays:edit'
          | 'widgets:edit'
          | 'bot:edit'
          | 'events:create'
          | 'sources:write'
          | 'automations:create'
          | 'automations:execute'
          | 'chat:delete'
          | 'chat:timeout'
          | 'chat:ban'
          | 'automations:edit'
          | 'extensions:install'
          | 'sources:risky'
          | 'apikeys:create'
          | 'apps:manage'
          | 'connections:edit'
          | 'sources:manage'
          | 'extensions:run'
          | 'members:manage'
          | 'roles:edit'
          | 'channel:edit'
          | 'channel:own';
        words: string;
      }[];
    };
  };
  audit_access_at: {
    input: {
      view?: 'mine' | 'channel' | 'instance';
      channel?: string;
      connection: string;
      at?: string;
      entry?: string;
    };
    output: {
      at: string;
      channels: {
        id: string;
        name: string;
        tools: {
          tool: string;
          title: string;
          allowed: boolean;
          code: string | null;
          message: string | null;
          cause: string | null;
        }[];
      }[];
      causes: { id: string; at: string; type: string; sentence: string }[];
    };
  };
  approval_list: {
    input: { limit?: number; after?: string };
    output: {
      items: {
        id: string;
        connection: string;
        appName: string;
        channelName: string | null;
        tool: string;
        title: string | null;
        highRisk: boolean;
        arguments: unknown;
        askedAt: string;
        lapsesAt: string;
      }[];
      next?: string;
    };
  };
  approval_answer: { input: { approval: string; approve: boolean }; output: Record<string, never> };
  undo_preview: {
    input: { connection: string; since?: string };
    output: {
      id: string;
      willUndo: {
        noun: string;
        name: string;
        channelName: string | null;
        action: 'remove' | 'bring_back' | 'revert' | 'lift';
        reason: string | null;
      }[];
      kept: {
        noun: string;
        name: string;
        channelName: string | null;
        action: 'remove' | 'bring_back' | 'revert' | 'lift';
        reason: string | null;
      }[];
      notAllowed: {
        noun: string;
        name: string;
        channelName: string | null;
        action: 'remove' | 'bring_back' | 'revert' | 'lift';
        reason: string | null;
      }[];
      cannotUndo: { tool: string; title: string; count: number }[];
    };
  };
  undo_apply: {
    input: { connection: string; preview: string };
    output: {
      undone: {
        noun: string;
        name: string;
        channelName: string | null;
        action: 'remove' | 'bring_back' | 'revert' | 'lift';
        reason: string | null;
      }[];
      moved: {
        noun: string;
        name: string;
        channelName: string | null;
        action: 'remove' | 'bring_back' | 'revert' | 'lift';
        reason: string | null;
      }[];
      refused: {
        noun: string;
        name: string;
        channelName: string | null;
        action: 'remove' | 'bring_back' | 'revert' | 'lift';
        reason: string | null;
      }[];
    };
  };
  admin_seals: {
    input: Record<string, never>;
    output: {
      publicKey: string;
      newest: { number: number; at: string } | null;
      verification: { intact: boolean; finding: string; at: string } | null;
    };
  };
  admin_verify: { input: Record<string, never>; output: { intact: boolean; finding: string } };
  admin_health: {
    input: Record<string, never>;
    output: {
      jobs: { job: string; reason: string; count: number; at: string }[];
      signIns: {
        app: string;
        step:
          'address' | 'registration' | 'identification' | 'authorization' | 'consent' | 'code' | 'refresh';
        reason: string;
        count: number;
        at: string;
      }[];
    };
  };
}
