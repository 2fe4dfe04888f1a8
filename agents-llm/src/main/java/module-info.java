/** Clients for Anthropic Messages, OpenAI Responses and OpenAI-compatible Chat Completions. */
module dev.watchpost.llm {
    requires transitive dev.watchpost.core;
    requires kotlin.stdlib;
    requires okhttp3;
    requires okio;

    exports dev.watchpost.llm;
}
