export * from './control';
export * from './extension-id';
export * from './naming';
export * from './port-transport';
export * from './probe';
export * from './tool-server';
export * from './within';
