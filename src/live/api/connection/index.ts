export { loadEndpoint, type Endpoint } from './endpoint.ts';
export type { KubeconfigOptions } from './kubeconfig.ts';
export { roundTrip, type OutgoingRequest, type Response } from './round-trip.ts';
export type { Route } from './route.ts';
