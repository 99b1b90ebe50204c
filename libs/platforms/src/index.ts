export type * from './chat-platform';
export { PlatformFault, type FaultKind } from './fault';
export { irc, type IrcSettings } from './irc/irc';
export { Mpd, type MpdSettings } from './music/mpd';
export type { NowPlaying, Player, Track } from './music/player';
export { dial, type SocketGuard } from './sockets';
export { twitch, type TwitchSettings } from './twitch/twitch';
export { authorizationUrl, checkApp, redeem, revoke, type TwitchApp } from './twitch/authorization';
