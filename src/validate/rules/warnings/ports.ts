import { textOf, type ValueMap } from '../../../value/index.ts';
import { isFilled, show, type Relation } from '../vocabulary/index.ts';

/** How two declarations of one container port get in each other's way, if they do. */
function clashOf(port: ValueMap, other: ValueMap): string | undefined {
  const [hostPort, otherHostPort] = [port.hostPort || 0, other.hostPort || 0];
  const [hostIp, otherHostIp] = [textOf(port.hostIP), textOf(other.hostIP)];
  if (hostPort === otherHostPort && hostIp === otherHostIp) return 'is declared twice in this pod';
  if (hostPort === 0 || otherHostPort === 0) return 'is declared both with and without a host port';
  const isAmbiguous = hostPort === otherHostPort && (hostIp === '') !== (otherHostIp === '');
  return isAmbiguous ? 'has the same host port on one address and on all' : undefined;
}

/**
 * The containers of a pod share its network, and a Service finds a named port in the first that has
 * it.
 */
export const repeatedPorts: Relation = (pod, at) => {
  const earlier: ValueMap[] = [];
  const check: Relation = (port) => {
    const protocol = textOf(port.protocol) || 'TCP';
    if (isFilled(port.hostIP) && !isFilled(port.hostPort)) {
      at.warn('doubtful', 'hostIP is ignored without a hostPort', 'hostIP');
    }
    for (const other of earlier) {
      const isSame =
        other.containerPort === port.containerPort && (other.protocol || 'TCP') === protocol;
      const clash = isSame && clashOf(port, other);
      if (clash) at.warn('doubtful', `port ${show(port.containerPort)}/${protocol} ${clash}`);
      if (at.minor >= 33 && isFilled(port.name) && port.name === other.name) {
        at.warn(
          'doubtful',
          `${show(port.name)} names an earlier port too, which Services and probes will use`,
          'name',
        );
      }
    }
    earlier.push(port);
  };
  const checkContainer: Relation = (container) => at.each(container, 'ports', check);
  at.each(pod, 'initContainers', checkContainer);
  at.each(pod, 'containers', checkContainer);
};
