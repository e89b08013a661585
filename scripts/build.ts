import { rmSync } from 'node:fs';
import { buildCommand } from './build/command.ts';
import { buildLibrary } from './build/library.ts';

rmSync('dist', { recursive: true, force: true });
await Promise.all([buildLibrary(), buildCommand()]);
