import { FEATURES, isBuiltIn, ROLES, type EventData, type Feature } from '@stagedoor/kernel';

/** The rest of a sentence whose subject is the actor. `member` is the name of the person whom the event is about. */
type Phrase = string | ((data: EventData, member: string) => string);

const onOff = (on: unknown): string => (on ? 'on' : 'off');
const feature = ({ feature: name }: EventData): string => FEATURES[name as Feature];
const role = ({ role: id }: EventData): string =>
  isBuiltIn(String(id)) ? `the role ${ROLES[id as keyof typeof ROLES].title}` : 'a custom role';

const ENDINGS: Partial<Record<string, string>> = {
  disconnected: 'disconnected APP',
  replaced: 'replaced a connection to APP',
  app_signed_out: 'ended the connection of APP, which signed out',
};

function sponsored(title: string, thing: string): Record<string, Phrase> {
  return {
    [`${title}Created`]: `created ${thing}`,
    [`${title}Changed`]: `changed ${thing}`,
    [`${title}Switched`]: ({ enabled }) => `switched ${thing} ${onOff(enabled)}`,
    [`${title}Deleted`]: `deleted ${thing}`,
    [`${title}Kept`]: `kept ${thing} as their own`,
    [`${title}Restored`]: `restored ${thing}`,
    [`${title}ShutDown`]: `switched off ${thing} that APP had left`,
    [`${title}HandedOver`]: `handed over ${thing} that APP had left`,
    [`${title}CarriedOver`]: `carried ${thing} over to APP`,
    [`${title}Erased`]: `erased ${thing}`,
  };
}

/** APP stands for the event's app. Calls are worded from their tools' titles. */
export const PHRASES: Partial<Record<string, Phrase>> = {
  InstanceSetUp: 'set this Stagedoor up',
  SignUpSwitched: 'changed who may sign up',
  ProviderSaved: 'saved a sign-in provider',
  ProviderRemoved: 'removed a sign-in provider',
  PersonRegistered: 'created an account',
  PersonRenamed: 'changed their name',
  EmailVerified: 'verified their address',
  PasswordSet: 'set a password',
  PasswordReset: 'reset their password',
  AccountLinked: 'linked a sign-in account',
  AccountUnlinked: 'unlinked a sign-in account',
  FactorAdded: 'added a second factor',
  FactorRemoved: 'removed a second factor',
  RecoveryCodesMade: 'made recovery codes',
  AdminSwitched: ({ admin }, member) =>
    admin ? `made ${member} an admin` : `made ${member} no longer an admin`,
  PersonDisabled: (_, member) => `disabled the account of ${member}`,
  PersonEnabled: (_, member) => `enabled the account of ${member}`,
  PersonDeleted: 'deleted an account',
  SignedIn: ({ method }) => `signed in by ${String(method)}`,
  IdentityConfirmed: ({ method }) => `confirmed who they are by ${String(method)}`,
  ResetLinkMade: (_, member) => `made a link that resets the password of ${member}`,

  ChannelCreated: 'created the channel',
  ChannelRenamed: 'renamed the channel',
  ChannelDeleted: 'deleted the channel',
  RoleGiven: (data, member) =>
    data.invitedBy === undefined
      ? `gave ${member} ${role(data)}`
      : `accepted an invitation from ${member} to ${role(data)}`,
  MemberLeft: 'left the team',
  MemberRemoved: (_, member) => `removed ${member} from the team`,
  RoleSaved: 'saved a role',
  RoleDeleted: 'deleted a role',
  ConnectingSwitched: (data) => `switched connecting apps ${onOff(data.on)} for ${role(data)}`,
  FeatureSwitched: (data) => `switched ${feature(data)} ${onOff(data.on)}`,
  FeatureWithheld: (data) => `${data.withheld ? 'withheld' : 'ceased to withhold'} ${feature(data)}`,
  AppsPaused: 'paused all apps',
  AppsResumed: 'resumed all apps',

  ConsentGiven: 'let APP in',
  ConsentDenied: 'turned an app away',
  AccessGranted: 'fetched its first tokens',
  TokensRefreshed: 'refreshed its tokens',
  RefreshRepeated: 'repeated a refresh of its tokens',
  WriteSwitched: ({ write }) => `switched Write & change ${onOff(write)} for APP`,
  SourcePicked: ({ on }) => (on ? 'gave APP a source' : 'took a source from APP'),
  ChannelAdded: 'gave APP the channel',
  ChannelRemoved: 'took the channel from APP',
  AppPutOut: 'put APP out',
  EndAnnounced: 'warned that the connection of APP will end',
  ConnectionPaused: 'paused APP',
  ConnectionResumed: 'resumed APP',
  ApprovalSwitched: 'changed which calls of APP need approval',
  ConnectionRevoked: ({ reason }) =>
    ENDINGS[String(reason)] ?? `cut APP off (${String(reason).replaceAll('_', ' ')})`,
  ConnectionExpired: 'noted that the connection of APP has run out',
  ConnectionDistrusted: 'distrusted APP',
  CascadeCompleted: 'finished stopping what APP had left',
  ConnectionErased: 'erased the text of a connection',
  AppBlocked: 'blocked an app',
  AppUnblocked: 'unblocked an app',
  AddressVerified: 'marked an app’s address as verified',
  AddressUnverified: 'took an address off the verified list',
  ApprovalAsked: ({ tool }) => `asked for approval to call ${String(tool)}`,
  ApprovalGiven: ({ tool }) => `approved a call of APP to ${String(tool)}`,
  ApprovalDenied: ({ tool }) => `denied a call of APP to ${String(tool)}`,
  UndoStarted: 'began to undo the changes of APP',
  UndoFinished: ({ undone }) => `undid ${String(undone)} of the changes of APP`,

  ...sponsored('Automation', 'an automation'),
  ...sponsored('BotRule', 'a bot rule'),
  ExtensionInstalled: 'installed an extension',
  ExtensionConfigured: 'configured an extension',
  ExtensionUninstalled: 'uninstalled an extension',
  ExtensionCarriedOver: 'carried an extension over to APP',
  ExtensionErased: 'erased an extension’s data',
  PackageSaved: 'saved an extension in the catalogue',
  PackageTermsSet: 'changed the terms of an extension',
  PackageRemoved: 'took an extension out of the catalogue',
  LicenceSet: ({ held }) => (held ? 'gave a channel a licence' : 'took a channel’s licence back'),

  SourceAdded: 'added a source',
  SourceSwitched: ({ enabled }) => `switched a source ${onOff(enabled)}`,
  CredentialsChanged: 'changed a source’s credentials',
  SignInRequired: 'had a source ask for each person’s sign-in',
  ToolsPinned: 'accepted a source’s tools',
  ToolsClassed: 'classed a source’s tools',
  ToolsDrifted: 'noted a change in a source’s tools',
  SourceRemoved: 'removed a source',
  PlatformConnected: ({ platform }) => `connected ${String(platform)}`,
  PlatformDisconnected: ({ platform }) => `disconnected ${String(platform)}`,
  PlatformLapsed: ({ platform }) => `lost the connection to ${String(platform)}`,
  PlatformAppSaved: 'entered a platform’s app credentials',

  OverlayCreated: 'created an overlay',
  OverlayRenamed: 'renamed an overlay',
  OverlayArranged: 'arranged an overlay',
  OverlayDeleted: 'deleted an overlay',
  WidgetCreated: 'created a widget',
  WidgetChanged: 'changed a widget',
  WidgetDeleted: 'deleted a widget',
  OverlayUrlMade: 'made an overlay URL',
  OverlayUrlGiven: 'got an overlay URL',
  OverlayUrlRotated: 'rotated an overlay URL',
  OverlayUrlRevoked: 'revoked an overlay URL',
  MediaUploaded: 'uploaded a file',
  MediaDeleted: 'deleted an upload',
};

const IRREGULAR: Partial<Record<string, string>> = {
  ban: 'banned',
  get: 'got',
  read: 'read',
  run: 'ran',
  send: 'sent',
  set: 'set',
  skip: 'skipped',
  take: 'took',
  unban: 'unbanned',
  undo: 'undid',
  write: 'wrote',
};

/** A tool's title, such as “Time a viewer out”, as something that was done. */
export function inThePast(deed: string): string {
  return deed.replace(
    /^\w+/,
    (verb) => IRREGULAR[verb] ?? `${verb.replace(/(?<=[^aeiou])y$/, 'i').replace(/e$/, '')}ed`,
  );
}
