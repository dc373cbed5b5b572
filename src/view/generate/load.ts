import { chooseTemplate } from '../templates/choose.ts';
import { LOADERS } from '../templates/loaders.ts';
import type { Recipe } from './compose.ts';
import { isProvenPool, type Subject } from './subject.ts';

export function loadGeneral(): Promise<typeof import('./general/finish.ts')> {
  return import('./general/finish.ts');
}

export async function loadRecipe(subject: Subject): Promise<Recipe> {
  // Most templates are chosen by shape alone, and so load beside the classifier rather than after it.
  const [byShape, usualKind = 'other'] = chooseTemplate(subject) ?? [];
  const [general, template] = await Promise.all([
    isProvenPool(subject) ? undefined : loadGeneral(),
    byShape && LOADERS[byShape](),
  ]);
  if (!general) return { kind: usualKind, template };
  const kind = general.kindFor(subject);
  const [name] = chooseTemplate(subject, kind) ?? [];
  return { kind, template: name && (await LOADERS[name]()), finish: general.finish };
}
