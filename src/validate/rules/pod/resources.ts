// Requests and limits, of a container and of a whole pod.
import { must, Quantity } from '../../../kube/index.ts';
import {
  child,
  getIn,
  isMap,
  mapOf,
  mapsOf,
  textOf,
  type Value,
  type ValueMap,
} from '../../../value/index.ts';
import {
  all,
  amount,
  amountOf,
  canOvercommit,
  containerResourceName,
  dnsLabel,
  dnsSubdomain,
  exactlyOne,
  exceeds,
  fields,
  forbidden,
  HUGE_PAGES,
  isExtended,
  isFilled,
  isSet,
  list,
  nonNegativeAmount,
  required,
  show,
  text,
  unique,
  wholeAmount,
  type Cursor,
  type Relation,
  type Rule,
} from '../vocabulary/index.ts';

const ZERO = Quantity.of(0);

function wholePages(name: string): Rule {
  const size = Quantity.parse(name.slice(HUGE_PAGES.length))?.toInt64() ?? 0n;
  return amount(
    `be a whole number of pages of ${name.slice(HUGE_PAGES.length)}`,
    (total) => size > 0n && (total.roundedUp(0).toInt64() ?? 0n) % size === 0n,
  );
}

function amounts(name: Rule): Rule {
  return (value, at) => {
    if (!isMap(value)) return;
    for (const key in value) {
      const given = value[key] ?? 0;
      at.visit(key, given, nonNegativeAmount);
      if (key === 'cpu' || key === 'memory') continue;
      at.visit(key, key, name);
      if (canOvercommit(key)) continue;
      at.visit(key, given, isExtended(key) ? wholeAmount : wholePages(key));
    }
  };
}

const requestsWithinLimits: Relation = (resources, at) => {
  const requests = mapOf(resources.requests);
  for (const name in requests) {
    const request = requests[name];
    const limit = child(resources.limits, name);
    if (exceeds(request, limit)) {
      at.fail(
        'invalid',
        `${show(request)} must not exceed the ${name} limit of ${show(limit)}`,
        'requests',
        name,
      );
    } else if (!canOvercommit(name) && (limit === undefined || exceeds(limit, request))) {
      const message = `${name} cannot be overcommitted: its limit must equal its request of ${show(request)}`;
      at.fail(limit === undefined ? 'required' : 'invalid', message, 'limits', name);
    }
  }
};

function checkHugePagesAreNotAlone(names: readonly string[], at: Cursor): void {
  if (names.includes('cpu') || names.includes('memory')) return;
  if (names.some((name) => name.startsWith(HUGE_PAGES))) {
    at.fail('forbidden', 'huge pages need cpu or memory beside them');
  }
}

const containerAmounts = amounts(containerResourceName);

export const overhead = all(containerAmounts, (value, at) =>
  checkHugePagesAreNotAlone(Object.keys(mapOf(value)), at),
);

export const containerResources = fields(
  { limits: containerAmounts, requests: containerAmounts },
  requestsWithinLimits,
  ({ limits, requests }, at) => {
    if (child(requests, 'memory') !== undefined) return;
    checkHugePagesAreNotAlone(Object.keys({ ...mapOf(limits), ...mapOf(requests) }), at);
  },
);

const podAmounts = amounts(
  text(must('be cpu, memory or hugepages-SIZE for a whole pod', /^(cpu$|memory$|hugepages-)/)),
);

export const podResources = fields(
  { limits: podAmounts, requests: podAmounts, claims: forbidden('for a whole pod') },
  requestsWithinLimits,
);

/**
 * The most that a pod's containers request at one time. Sidecars run beside all later ones. With
 * `takesLimits`, a missing request is the container's limit.
 */
export function peakRequest(pod: ValueMap, name: string, takesLimits: boolean): Quantity {
  const requestOf = ({ resources }: ValueMap): Quantity => {
    const fallback = takesLimits ? getIn(resources, ['limits', name]) : undefined;
    return amountOf(getIn(resources, ['requests', name]) ?? fallback) ?? ZERO;
  };
  const larger = (a: Quantity, b: Quantity): Quantity => (a.compare(b) > 0 ? a : b);
  let [running, peak] = [ZERO, ZERO];
  for (const container of mapsOf(pod.initContainers)) {
    const total = running.add(requestOf(container));
    if (container.restartPolicy === 'Always') running = total;
    peak = larger(peak, total);
  }
  return larger(
    peak,
    mapsOf(pod.containers).reduce((total, container) => total.add(requestOf(container)), running),
  );
}

export const containersFitPodResources: Relation = (pod, at) => {
  if (!isSet(pod.resources)) return;
  const [requests, limits] = [
    mapOf(child(pod.resources, 'requests')),
    mapOf(child(pod.resources, 'limits')),
  ];
  const isPod = at.resource.kind === 'Pod';
  // In a Pod, the containers' requests are the defaults of the pod's.
  const inherited = isPod
    ? ['cpu', 'memory'].filter((name) => peakRequest(pod, name, isPod).sign > 0)
    : [];
  at.visit('resources', pod.resources, () =>
    checkHugePagesAreNotAlone([...Object.keys({ ...requests, ...limits }), ...inherited], at),
  );
  for (const [name, bound] of Object.entries({ ...limits, ...requests })) {
    // A limit stands in for a missing request in a Pod, and for huge pages in a template too.
    const takesLimits = isPod || (name.startsWith(HUGE_PAGES) && Object.hasOwn(limits, name));
    if (!takesLimits && !Object.hasOwn(requests, name)) continue;
    const peak = peakRequest(pod, name, takesLimits);
    if (peak.compare(amountOf(bound) ?? peak) <= 0) continue;
    const message = `${show(bound)} must cover what the containers request together, which is ${peak.toNumber()}`;
    at.fail(
      'invalid',
      message,
      'resources',
      Object.hasOwn(requests, name) ? 'requests' : 'limits',
      name,
    );
  }
  at.each(pod, 'containers', (container) => {
    for (const [name, limit] of Object.entries(limits)) {
      const path = ['resources', 'limits', name];
      const own = getIn(container, path);
      if (exceeds(own, limit)) {
        at.fail(
          'invalid',
          `${show(own)} must not exceed the pod's limit of ${show(limit)}`,
          ...path,
        );
      }
    }
  });
};

export const resourceClaims = list(
  fields(
    {
      name: required(dnsLabel),
      resourceClaimName: dnsSubdomain,
      resourceClaimTemplateName: dnsSubdomain,
    },
    exactlyOne(['resourceClaimName', 'resourceClaimTemplateName']),
  ),
  unique('name'),
);

/** A container may name each of the pod's claims once, or once for each of the claim's requests. */
export function checkClaimsAreDeclared(container: ValueMap, pod: ValueMap, at: Cursor): void {
  const resources = mapOf(container.resources);
  if (!isFilled(resources.claims) || !at.release.has('DynamicResourceAllocation')) return;
  const declared = new Set(mapsOf(pod.resourceClaims).map(({ name }) => name));
  const used = new Map<Value | undefined, Set<string>>();
  const checkClaim: Relation = ({ name, request }) => {
    if (!declared.has(name)) {
      at.fail('not-found', `${show(name)} is not among the pod's resourceClaims`, 'name');
    }
    if (isFilled(request)) at.visit('request', request ?? '', dnsLabel);
    const [part, parts = new Set<string>()] = [textOf(request), used.get(name)];
    if (parts.has('') || parts.has(part) || (part === '' && parts.size > 0)) {
      at.fail('duplicate', `${show(name)} appears more than once in claims`, 'name');
    }
    used.set(name, parts.add(part));
  };
  at.below(['resources', 'claims'], resources.claims ?? [], list(fields({}, checkClaim)));
}
