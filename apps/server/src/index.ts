export { catalogue, events, projections } from './areas';
export { startServer, type RunningServer, type ServerOptions } from './server';
export { documentation, Environment, readEnvironment } from './settings/environment';
