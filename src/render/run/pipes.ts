// Node gives a child sockets for its standard streams. Linux cannot open a socket by name, so a
// program that opens /dev/stdin or /dev/stderr fails. Node has no pipe(), and a named pipe would
// block a reader that opens it after we have written, so a shell makes the pipes for us.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { Socket } from 'node:net';

/** Prints the id of a process that holds a new pipe on each of descriptors 3, 4 and 5, and waits. */
const HOLD_THREE_PIPES = `exec 6<&0; : | { exec 3<&0; : | { exec 4<&0; : | { exec 5<&0
  read pid rest < /proc/self/stat && echo $pid && read rest <&6; }; }; }`;

export interface Pipes {
  /** The child's ends, for the `stdio` option of `spawn`. Close them once it has started. */
  readonly descriptors: readonly number[];
  readonly stdin: Socket;
  readonly stdout: Socket;
  readonly stderr: Socket;
}

/** Undefined where sockets serve as well, and where there is no shell or no /proc. */
export async function openPipes(): Promise<Pipes | undefined> {
  if (process.platform !== 'linux') return undefined;
  const holder = spawn('/bin/sh', ['-c', HOLD_THREE_PIPES], { stdio: ['pipe', 'pipe', 'ignore'] });
  const opened: number[] = [];
  try {
    const [printed] = await Promise.race([once(holder.stdout, 'data'), once(holder, 'close')]);
    if (!Buffer.isBuffer(printed)) return undefined;
    // Each opening is an end of its own, whichever end the holder has.
    const open = (descriptor: number, flags: 'r' | 'w'): number => {
      const end = openSync(`/proc/${Number(printed)}/fd/${descriptor}`, flags);
      opened.push(end);
      return end;
    };
    const descriptors = [open(3, 'r'), open(4, 'w'), open(5, 'w')];
    const input = open(3, 'w');
    const output = open(4, 'r');
    const errors = open(5, 'r');
    return {
      descriptors,
      stdin: new Socket({ fd: input, readable: false }),
      stdout: new Socket({ fd: output, writable: false }),
      stderr: new Socket({ fd: errors, writable: false }),
    };
  } catch {
    opened.forEach((end) => closeSync(end));
    return undefined;
  } finally {
    holder.stdin.destroy();
  }
}
