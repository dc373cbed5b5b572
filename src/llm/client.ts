import { SanctumError } from '../base/error.ts';
import type { Model, Question } from './model.ts';

/** For the whole call, retries included. A local model may first have to be loaded from disk. */
const TIME_LIMIT_MS = 90_000;

/** The model's reply as text. It fails with a `model_…` code, and a message that quotes nothing from the exchange. */
export async function askModel(model: Model, question: Question, timeLimitMs: number = TIME_LIMIT_MS): Promise<string> {
  const { generate } = await import('./generate.ts');
  const text = await generate(model, question, AbortSignal.timeout(timeLimitMs));
  if (text.trim() === '') throw new SanctumError('model_bad_reply', 'The model’s reply was empty.');
  return text;
}

/** Proves that the endpoint, key and name work, and tells the model nothing. */
export async function testModel(model: Model): Promise<void> {
  // A reasoning model spends tokens before its first word.
  await askModel(model, { system: 'This is a connection test.', prompt: 'Reply with the word OK.', maxTokens: 1_000 });
}
