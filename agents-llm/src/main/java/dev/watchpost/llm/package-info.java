/**
 * Clients for Anthropic Messages and for OpenAI's Chat Completions and Responses.
 *
 * <p>A provider's {@code x-should-retry} header overrides what its status implies. The wait is read from {@code
 * retry-after-ms}, {@code Retry-After}, Google's {@code retryDelay} or the error's words. If a gateway sends an error
 * inside a 200 response, the status in its body counts, or for OpenRouter that of the error that it wraps. A 401 is
 * worth another try only if the key's supplier has a newer token, and its explanation is never kept, because providers
 * quote the key there.
 *
 * <p>A reply of more than a million JSON tokens or 96 levels is a failure. A tool call with more than 1,048,576
 * characters of arguments is not run.
 */
@NullMarked
package dev.watchpost.llm;

import org.jspecify.annotations.NullMarked;
