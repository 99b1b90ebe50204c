export type { Area } from './area';
export { ChannelEvents } from './channel-events';
export { enforce, findChannel } from './calls/admission';
export {
  CallAnswered,
  callEvents,
  CallFailed,
  CallRefused,
  EffectFinished,
  EffectStarted,
} from './calls/call.events';
export { AppCallers, BrowserCallers, type AppCaller, type Browser, type Caller } from './calls/caller';
export { ApprovalGone, Approvals, type ApprovalRequest } from './calls/approvals';
export { requireOwnOrigin } from './rest/api.controller';
export { browserOf } from './rest/session-cookie';
export { Gate } from './calls/gate';
export { describeIssues, requireInput } from './calls/input';
export { Metrics } from './health/metrics';
export { Mishaps, SIGN_IN_STEPS, type SignInStep } from './health/mishaps';
export { REQUEST_ID, requestIdOf } from './http/request-id';
export { Budgets, type Budget, type Charge } from './limits/budgets';
export { CallLimits } from './limits/call-limits';
export { Crowd } from './limits/crowd';
export { GateModule } from './gate.module';
export { readForm, readJson, SMALL_BODY, tooLarge } from './http/body';
export { isLoopback, isOwnOrigin, originAsAsked } from './http/origins';
export { asRefusal, sendProblem } from './http/problem';
export { digestOf, Keyring, randomToken, sameSecret } from './keyring';
export { McpEndpoint } from './mcp/mcp-endpoint';
export { Catalogue, type AnyOperation } from './operations/catalogue';
export type { CallContext } from './operations/context';
export { command, effect, query } from './operations/declare';
export { jsonSchemaOf } from './operations/json-schema';
export { isListed, networkOf, parseAllowedHost, type AllowedHost } from './outbound/addresses';
export { Outbound } from './outbound/outbound';
export { OutboundError, PrivateAddress } from './outbound/outbound-error';
export { ListenStreams } from './mcp/listen-streams';
export { Relay, type Exchange, type Listings, type LogLine } from './mcp/relay';
export { Abort, OutboundStreams, type StreamResponse } from './outbound/outbound-streams';
export { socketGuard } from './outbound/socket-guard';
export { Settings, type Program } from './settings';
export { WidgetSupply } from './widget-supply';
