#!/usr/bin/env node
import { CommanderError } from 'commander';
import { messageOf, SanctumError } from '../base/error.ts';
import { neutralise } from '../terminal/cells/glyphs.ts';
import { printJson } from './output.ts';
import { createProgram } from './program.ts';

// A reader such as `head` may stop early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  console.error(`sanctum: The output could not be written: ${error.message}`);
  process.exitCode = 1;
});

const program = createProgram();
try {
  await program.parseAsync();
} catch (failure) {
  // Help and the version also end by throwing.
  if (!(failure instanceof CommanderError && failure.exitCode === 0)) report(failure);
}

function report(failure: unknown): void {
  const code = failure instanceof CommanderError ? 'usage' : failure instanceof SanctumError ? failure.code : 'failed';
  const error = messageOf(failure).replace(/^error: /, '');
  if (program.opts().json) printJson({ success: false, code, error });
  else console.error(`sanctum: ${error}`.split('\n').map(neutralise).join('\n'));
  process.exitCode = code === 'usage' ? 2 : 1;
}
