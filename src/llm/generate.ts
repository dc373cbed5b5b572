// The only file that imports the AI SDK, which is large. `client.ts` loads it at the first question.
import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { APICallError, generateText, type LanguageModel, RetryError } from 'ai';
import { SanctumError } from '../base/error.ts';
import { boundedFetch } from './fetch.ts';
import { DEFAULT_URLS, type Model, type Question } from './model.ts';

const MAX_RETRIES = 2;

export async function generate(model: Model, question: Question, abortSignal: AbortSignal): Promise<string> {
  try {
    const { system, prompt, maxTokens: maxOutputTokens } = question;
    const limits = { maxOutputTokens, maxRetries: MAX_RETRIES, abortSignal };
    return (await generateText({ model: languageModelOf(model), system, prompt, ...limits })).text;
  } catch (error) {
    throw abortSignal.aborted
      ? new SanctumError('model_timeout', 'The model did not answer in time.')
      : explain(RetryError.isInstance(error) ? error.lastError : error);
  }
}

function languageModelOf({ provider, url, key, name }: Model): LanguageModel {
  const address = url || DEFAULT_URLS[provider];
  if (!URL.canParse(address)) throw new SanctumError('model_unreachable', 'The model’s endpoint is not a URL.');
  // The SDK appends its path to the base, so a query is put back afterwards.
  const { origin, pathname, search } = new URL(address);
  const options = { baseURL: origin + pathname, apiKey: key, fetch: boundedFetch(search) };
  return provider === 'anthropic'
    ? createAnthropic({ ...options, headers: { 'anthropic-dangerous-direct-browser-access': 'true' } })(name)
    : createOpenAICompatible({ ...options, name: provider })(name);
}

/** The SDK's errors hold the URL, and a provider's can quote the key, so neither is kept, even as a cause. */
function explain(error: unknown): SanctumError {
  if (error instanceof SanctumError) return error;
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  if (status === 401 || status === 403)
    return new SanctumError('model_refused', `The endpoint refused the key, or this page (HTTP ${status}).`);
  if (status === 404)
    return new SanctumError('model_not_found', 'The endpoint has no such model, or its path is wrong (HTTP 404).');
  if (status === 429) return new SanctumError('model_busy', 'The endpoint is limiting requests (HTTP 429).');
  if (status !== undefined && status >= 300)
    return new SanctumError('model_failed', `The endpoint answered HTTP ${status}.`);
  return new SanctumError('model_bad_reply', 'The endpoint’s answer is not in this provider’s format.');
}
