// The generator with every template at hand, for commands and tests. The app goes through load.ts.
import { TEMPLATES } from '../templates/all.ts';
import { chooseTemplate } from '../templates/choose.ts';
import { compose, type Generated } from './compose.ts';
import type { Known } from './draft.ts';
import { finish, kindFor } from './general/finish.ts';
import { isProvenPool, type Source, subjectOf } from './subject.ts';

export type GenerateInput = Source & Partial<Known>;

export function generateSchema(input: GenerateInput): Generated {
  const { facts = {}, tokens = [] } = input;
  const subject = subjectOf(input, facts);
  const isPool = isProvenPool(subject);
  const kind = isPool ? 'dex' : kindFor(subject);
  const [name] = chooseTemplate(subject, kind) ?? [];
  return compose(
    subject,
    { kind, template: name && TEMPLATES[name], finish: isPool ? undefined : finish },
    { facts, tokens },
  );
}
