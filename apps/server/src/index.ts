export { catalogue, events } from './areas';
export { startServer, type RunningServer, type ServerOptions } from './server';
export { documentation, Environment, readEnvironment } from './settings/environment';
