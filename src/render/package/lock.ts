// Keeps two runs from writing in one folder at once. Node has no flock(), so a run that writes puts
// an empty file in the folder, named for its process, and then looks for those of other runs.
import { existsSync, readdirSync, statSync, unlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../value/index.ts';
import { sleep } from './descriptor.ts';
import { attempt } from './file-errors.ts';
import { ancestorsOf } from './paths.ts';

const LOCK_NAME = /^\.preapply-(\d+)@(.*)\.lock$/;
const LONGEST_WAIT_MS = 20_000;
/** A lock this old is from a run that was killed, even if we cannot ask whether it is alive. */
const STALE_AFTER_MS = 600_000;
const READ_ATTEMPTS = 3;

/** Runs `write` while no other run writes in `folders`, or in or above the folders of `files`. */
export function withLock(
  folders: readonly string[],
  files: readonly string[],
  write: () => void,
): void {
  const own = folders.map((folder) => resolve(folder, `.preapply-${process.pid}@${host()}.lock`));
  const written = new Set([...own, ...files].map(dirname));
  const watched = new Set([...written].flatMap((folder) => ancestorsOf(resolve(folder))));
  const release = (): void => own.forEach(removeIfAllowed);
  try {
    waitUntilFree(() => {
      own.forEach(take);
      const locks = [...watched].flatMap(locksIn).filter((lock) => !own.includes(lock));
      const rival = locks.find(isHeld);
      // Two runs may each see the other's lock. Both step back, and come back at different times.
      if (rival !== undefined) release();
      else for (const lock of locks) removeIfAllowed(lock);
      return rival;
    });
    write();
  } finally {
    release();
  }
}

/** Calls `read` again if another run wrote in `folders` meanwhile, which would give half of each. */
export async function readBetweenWrites<T>(
  folders: readonly string[],
  read: () => Promise<T>,
): Promise<T> {
  // Taking or releasing a lock changes its folder's time.
  const stamp = (): string =>
    folders.map((folder) => attempt('read', folder, () => statSync(folder).mtimeMs)).join();
  for (let attempts = 1; ; attempts++) {
    let before = '';
    waitUntilFree(() => {
      before = stamp();
      return folders.flatMap(locksIn).find(isHeld);
    });
    const result = await read();
    if (stamp() === before || attempts === READ_ATTEMPTS) return result;
  }
}

function waitUntilFree(findRival: () => string | undefined): void {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let rival; (rival = findRival()) !== undefined; sleep(5 + Math.random() * 50)) {
    if (Date.now() < deadline) continue;
    const reason = 'another run is writing here; run again, or delete this file if there is none';
    throw new InputError(reason, { file: rival });
  }
}

function take(lock: string): void {
  attempt('write', dirname(lock), () => {
    try {
      writeFileSync(lock, '');
    } catch (problem) {
      // A read-only folder may have writable ones below it. If not, the write itself will say so.
      if (!isForbidden(problem)) throw problem;
    }
  });
}

function removeIfAllowed(lock: string): void {
  try {
    unlinkSync(lock);
  } catch (problem) {
    if (!isForbidden(problem) && existsSync(lock)) throw problem;
  }
}

function isForbidden(problem: unknown): boolean {
  return ['EACCES', 'EPERM', 'EROFS'].includes((problem as NodeJS.ErrnoException).code ?? '');
}

function locksIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => LOCK_NAME.test(name))
      .map((name) => join(folder, name));
  } catch {
    // It does not exist yet, or it is a folder above ours that we may not list.
    return [];
  }
}

function isHeld(lock: string): boolean {
  const [, pid, owner] = LOCK_NAME.exec(basename(lock)) ?? [];
  const takenAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - takenAt > STALE_AFTER_MS) return false;
  return owner !== host() || (Number(pid) !== process.pid && isAlive(Number(pid)));
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (problem) {
    return isForbidden(problem);
  }
}

/** Containers that share a folder have process ids of their own, and host names too. */
function host(): string {
  return encodeURIComponent(process.getBuiltinModule('node:os').hostname());
}
