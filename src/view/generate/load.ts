import { chooseTemplate } from '../templates/choose.ts';
import { LOADERS } from '../templates/loaders.ts';
import type { Recipe } from './compose.ts';
import type { SchemaDraft } from './draft.ts';
import { addGetters, MAX_VISIBLE } from './getters.ts';
import { isProvenPool, type Subject } from './subject.ts';

export function loadGeneral(): Promise<typeof import('./general/finish.ts')> {
  return import('./general/finish.ts');
}

/** A hurried recipe does without the kind classifier and the rules for other values, and takes its template's kind. */
export async function loadRecipe(subject: Subject, isHurried = false): Promise<Recipe> {
  // Most templates are chosen by shape alone, and so load beside the classifier rather than after it.
  const [byShape, usualKind = 'other'] = chooseTemplate(subject) ?? [];
  const [general, template] = await Promise.all([
    isHurried || isProvenPool(subject) ? undefined : loadGeneral(),
    byShape && LOADERS[byShape](),
  ]);
  if (!general) return { kind: usualKind, template, finish: template ? addGetters : showSomeGetters };
  const kind = general.kindFor(subject);
  const [name] = chooseTemplate(subject, kind) ?? [];
  return { kind, template: name && (await LOADERS[name]()), finish: general.finish };
}

function showSomeGetters(draft: SchemaDraft): void {
  for (const { field } of addGetters(draft).slice(0, MAX_VISIBLE))
    Object.assign(field, { prominence: 'primary', group: 'Values' });
}
