import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { create } from 'tar';
import { expect, test } from 'vitest';
import { withScratchDirectory } from '../children.ts';
import { checkIntegrity, unpack } from './tarball.ts';

test('only bytes with the pinned hash pass', () => {
  const pin = {
    spec: 'example@1.0.0',
    integrity: 'sha512-3a81oZNherrMQXNJriBBMRLm+k6JqX6iCp7u5ktV05ohkpkqJ0/BqDa6PCOj/uu9RU1EI2Q86A4qmslPpUyknw==',
  };
  expect(() => checkIntegrity(pin, Buffer.from('abc'))).not.toThrow();
  expect(() => checkIntegrity(pin, Buffer.from('abd'))).toThrow('example@1.0.0 does not match its pinned hash');
});

test('unpacking keeps only the wanted files', async () => {
  const tarball = await withScratchDirectory(async (cwd) => {
    await mkdir(join(cwd, 'package/build'), { recursive: true });
    await writeFile(join(cwd, 'package/build/Token.json'), '{}');
    await writeFile(join(cwd, 'package/install.js'), 'unwanted');
    return create({ cwd, gzip: true }, ['package']).concat();
  });
  expect([...(await unpack(tarball, (path) => path.endsWith('.json')))]).toEqual([
    ['build/Token.json', Buffer.from('{}')],
  ]);
});
