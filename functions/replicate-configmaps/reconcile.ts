import { info, warning, type Resource, type RunContext } from '../../src/krm/index.ts';
import {
  checkMetadataMaps,
  isLabelledCopy,
  isReplica,
  PROPAGATION_LABEL,
  REPLICATED_BY,
  REPLICATED_FROM,
} from '../../src/kube/index.ts';
import { groupBy } from '../../src/value/index.ts';
import { createCopy, madeAs, updateCopy } from './copy.ts';
import type { Evidence } from './evidence.ts';
import { REPLICA_FOLDER, type Folders } from './folders.ts';
import { copyKeyOf, isManaged, type CopyPlan, type PlannedCopy } from './plan.ts';
import type { Replication } from './request.ts';

const COPY_LABEL = `the label ${PROPAGATION_LABEL}: copy`;

/** Makes the items agree with a plan: it updates, creates and prunes copies. */
export class Reconciler {
  readonly #plan: CopyPlan;
  readonly #replication: Replication;
  readonly #evidence: Evidence;
  readonly #folders: Folders;

  constructor(plan: CopyPlan, replication: Replication, evidence: Evidence, folders: Folders) {
    this.#plan = plan;
    this.#replication = replication;
    this.#evidence = evidence;
    this.#folders = folders;
  }

  /** Items keep their order, and new copies go last. */
  reconcile(items: readonly Resource[], { unselected, hostMayHideItems }: RunContext): Resource[] {
    const { config } = this.#replication;
    const known = [...items, ...unselected].filter((item) => isManaged(item, config));
    const taken = new Set(known.map((item) => copyKeyOf(item, config)));
    const moved = groupBy(
      known.filter((item) => this.#isMoved(item)),
      (item) => madeAs(item).identity,
    );
    /** A copy in another namespace stands for the one that was made, unless there are several. */
    const isSole = (identity: string): boolean =>
      !taken.has(identity) && moved.get(identity)?.length === 1;

    const kept = items.flatMap((item) => {
      if (!isManaged(item, config)) return item;
      const planned = this.#plan.get(copyKeyOf(item, config));
      if (!isLabelledCopy(item)) return this.#leave(item, planned);
      if (this.#isRenamed(item, planned)) return this.#leaveRenamed(item);
      if (planned !== undefined) return this.#update(item, planned);
      if (!isReplica(item)) return item;
      if (!this.#isMoved(item)) return this.#prune(item);
      return isSole(madeAs(item).identity) ? this.#followMove(item) : this.#releaseDuplicate(item);
    });
    const missing = [...this.#plan].filter(([id]) => !taken.has(id) && !isSole(id));
    return kept.concat(missing.flatMap(([, planned]) => this.#create(planned, hostMayHideItems)));
  }

  /** Whether it is a copy with the name that we gave it, in a namespace that gets no such copy. */
  #isMoved(item: Resource): boolean {
    if (!isReplica(item)) return false;
    const made = madeAs(item);
    const identity = copyKeyOf(item, this.#replication.config);
    return made.name === item.name && made.identity !== identity && !this.#plan.has(identity);
  }

  /** A step that renames an original along with its copies leaves them ours. */
  #isRenamed(item: Resource, planned: PlannedCopy | undefined): boolean {
    if (!isReplica(item) || madeAs(item).name === item.name) return false;
    if (planned === undefined) return true;
    return (this.#evidence.originalOf(item) ?? planned.original) !== planned.original;
  }

  #create(planned: PlannedCopy, hostMayHideItems: boolean): Resource | [] {
    const existing = this.#evidence.copyOutside(planned);
    if (existing !== undefined) return this.#leaveOutside(existing, planned);
    const copy = createCopy(planned, this.#folders.recordFor(planned));
    const message = `copied from ${String(planned.original)}`;
    const doubt = `${message}; the selectors must select this copy too, or each run makes it again`;
    const { notes } = this.#replication;
    notes.push(hostMayHideItems ? warning('created', doubt, copy) : info('created', message, copy));
    return copy;
  }

  #leaveOutside(copy: Resource, planned: PlannedCopy): [] {
    const updated = updateCopy(copy, planned, copy.annotation(REPLICA_FOLDER));
    const where = `its copy ${String(copy)} is in ${copy.placeOf().file}, outside the folder that this step runs on`;
    const advice = 'run this function on a folder that holds both, or delete that copy';
    this.#replication.notes.push(
      updated !== copy && isLabelledCopy(copy)
        ? warning('copy-outside', `${where}, and is out of date; ${advice}`, planned.original)
        : info('copy-outside', where, planned.original),
    );
    return [];
  }

  #update(item: Resource, planned: PlannedCopy): Resource {
    const updated = updateCopy(item, planned, this.#folders.recordFor(planned, item));
    if (updated === item) return item;
    this.#replication.results.push(...checkMetadataMaps(item));
    this.#replication.notes.push(info('updated', `updated from ${String(planned.original)}`, item));
    return updated;
  }

  #followMove(item: Resource): Resource | [] {
    const { identity } = madeAs(item);
    const planned = this.#plan.get(identity);
    if (planned === undefined) return this.#prune(item);
    const message = `this copy was made as ${identity} and has been moved; it is kept current here. Delete it to have it made there again`;
    this.#replication.results.push(warning('moved', message, item));
    return this.#update(item, planned);
  }

  #prune(item: Resource): Resource | [] {
    const { config, results, notes } = this.#replication;
    const doubt = this.#evidence.doubtAbout(item);
    const reason = `${item.annotation(REPLICATED_BY)} is gone or no longer asks for it`;
    if (doubt !== undefined) {
      const report = config.prune ? warning : info;
      notes.push(report('not-pruned', `left as it is, because ${doubt}`, item));
      return item;
    }
    if (!config.prune) {
      notes.push(info('stale', `kept because of prune=false: ${reason}`, item));
      return item;
    }
    results.push(info('pruned', `removed: ${reason}`, item));
    return [];
  }

  /** What is not labelled as a copy is not ours, and at most loses its `replicated-by`. */
  #leave(item: Resource, planned: PlannedCopy | undefined): Resource {
    const left = item.withAnnotation(REPLICATED_BY, undefined);
    const wasCopy = item.annotation(REPLICATED_FROM) !== undefined;
    if (left !== item || (planned !== undefined && wasCopy)) {
      const message = `left as it is until ${COPY_LABEL} is put back`;
      this.#replication.notes.push(info('abandoned', message, item));
    } else if (planned !== undefined) {
      const message = `left as it is, so ${String(planned.original)} is not copied here; give it ${COPY_LABEL} to have it overwritten`;
      this.#replication.results.push(warning('name-taken', message, item));
    }
    return left;
  }

  #leaveRenamed(item: Resource): Resource {
    const message = `it was made as ${madeAs(item).identity} and has been renamed, so it is yours and is left as it is; take ${COPY_LABEL} off it. If a step renames it, run that step before this one`;
    this.#replication.results.push(warning('renamed', message, item));
    return item;
  }

  /** It loses our marks, or it would pass for a moved copy once the real one has gone. */
  #releaseDuplicate(item: Resource): Resource {
    const message = `it is a duplicate of ${madeAs(item).identity}, so it is yours from now on`;
    this.#replication.results.push(warning('renamed', message, item));
    return item.withAnnotation(REPLICATED_BY, undefined).withLabel(PROPAGATION_LABEL, undefined);
  }
}
